//! Every curve is a set of upright columns, each a convex plan under a flat top.

use std::collections::HashSet;

use chicane_scene::{DVec2, DVec3, Surface};

use super::running;
use crate::{Brush, Side};

/// A corner of the top of a column.
#[derive(Clone, Copy, Debug, Default)]
pub struct Point {
    /// Whole numbers.
    pub position: DVec3,
    /// Its place on the unrolled top.
    pub uv: DVec2,
    /// The length of the closed ring that `uv.x` or `along` measures.
    pub girth: Option<f64>,
    /// The round wall that it stands on, and its place along that.
    pub wall: Option<(Sheet, f64)>,
}

impl From<DVec3> for Point {
    fn from(position: DVec3) -> Self {
        Self {
            position,
            ..Self::default()
        }
    }
}

/// The faces that are shaded as one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Sheet {
    Flat,
    Top,
    Under,
    Inner,
    Outer,
}

#[derive(Debug, Default)]
pub struct Columns {
    /// The tops that are the running face, each anticlockwise from above.
    pub running: Vec<Vec<Point>>,
    /// The level tops.
    pub level: Vec<Vec<Point>>,
    /// Without one, every column reaches down to 0.
    pub thickness: Option<f64>,
    /// Fewer faces that stand for the undersides of all columns, anticlockwise from above.
    pub underside: Vec<Vec<DVec3>>,
}

/// A face of a column.
pub struct HullFace {
    pub corners: Vec<Point>,
    pub sheet: Sheet,
    pub surface: Surface,
    /// For a wall against another column, a whole step that is as long as its own column is deep.
    pub buried: Option<DVec3>,
}

/// The faces of a column: its top, its underside and then its walls.
pub struct Hull(pub Vec<HullFace>);

fn is_convex(plan: &[DVec3]) -> bool {
    let corner = |index: usize| plan[index % plan.len()].truncate();
    (0..plan.len()).all(|index| {
        let [a, b, c] = [0, 1, 2].map(|step| corner(index + step));
        (b - a).perp_dot(c - b) > 0.0
    })
}

pub fn key(point: DVec3) -> [i64; 3] {
    point.to_array().map(|it| it as i64)
}

fn edges(top: &[Point]) -> impl Iterator<Item = (usize, Point, Point)> {
    (0..top.len()).map(|index| (index, top[index], top[(index + 1) % top.len()]))
}

impl Columns {
    fn tops(&self) -> impl Iterator<Item = &Vec<Point>> {
        self.running.iter().chain(&self.level)
    }

    /// Whether rounding has left every column with some room, and turned none over.
    pub fn is_sound(&self) -> bool {
        let has_room = |top: &Vec<Point>| {
            let plan = Vec::from_iter(top.iter().map(|it| it.position));
            is_convex(&plan) && plan.iter().any(|it| it.z > 0.0)
        };
        self.tops().next().is_some()
            && self.tops().all(has_room)
            && self.underside.iter().all(|plan| is_convex(plan))
    }

    pub fn hulls(&self) -> Vec<Hull> {
        let all = self.tops().flat_map(|top| edges(top));
        let all = HashSet::from_iter(all.map(|(_, a, b)| [key(a.position), key(b.position)]));
        let hull =
            |(index, top): (usize, &Vec<Point>)| self.hull(top, index < self.running.len(), &all);
        self.tops().enumerate().map(hull).collect()
    }

    fn hull(&self, top: &[Point], is_running: bool, all: &HashSet<[[i64; 3]; 2]>) -> Hull {
        let below = |mut point: Point| {
            let floor = self.thickness.map_or(0.0, |it| point.position.z - it);
            point.position.z = floor.max(0.0);
            point
        };
        let face = |corners, sheet, is_running| HullFace {
            corners,
            sheet,
            surface: running(is_running),
            buried: None,
        };
        let over = if is_running { Sheet::Top } else { Sheet::Flat };
        let under = self.thickness.map_or(Sheet::Flat, |_| Sheet::Under);
        // It starts at the top's first corner, so that halves of a quad pair off below as above.
        let bottom = top[..1].iter().chain(top[1..].iter().rev());
        let mut faces = vec![
            face(top.to_vec(), over, is_running),
            face(bottom.copied().map(below).collect(), under, false),
        ];
        for (index, a, b) in edges(top) {
            let mut corners = vec![a, below(a), below(b), b];
            corners.dedup_by_key(|corner| corner.position);
            if corners.len() < 3 {
                continue;
            }
            let round = a.wall.zip(b.wall).filter(|(a, b)| a.0 == b.0);
            let sheet = round.map_or(Sheet::Flat, |it| it.0.0);
            for corner in &mut corners {
                corner.uv = DVec2::new(corner.wall.map_or(0.0, |it| it.1), -corner.position.z);
            }
            let is_shared = all.contains(&[key(b.position), key(a.position)]);
            let depth = a.position - top[(index + 2) % top.len()].position;
            faces.push(HullFace {
                buried: is_shared.then_some(depth.with_z(0.0)),
                // One drives on the inside of a tube.
                ..face(corners, sheet, sheet == Sheet::Inner && !is_running)
            });
        }
        Hull(faces)
    }
}

impl HullFace {
    pub fn side(&self) -> Side {
        Side {
            points: [0, 1, 2].map(|corner| self.corners[corner].position),
            surface: self.surface,
        }
    }
}

impl Hull {
    pub fn brush(&self) -> Brush {
        Brush {
            sides: self.0.iter().map(HullFace::side).collect(),
        }
    }
}
