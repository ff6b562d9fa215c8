//! A tile's triangles, and what a knife finds in them. Lengths are in metres.

use std::collections::{BTreeMap, BTreeSet};

use chicane_scene::{DVec2, DVec3, Paint, Surface, tiles::Side};

use crate::{Description, model::Touch};

/// From a tile's middle to its side.
pub const HALF: f64 = 30.0;
/// A step of height.
pub const STEP: f64 = 18.0;
/// Places this close are the same, since models are drawn by hand.
pub const NEAR: f64 = 0.6;
/// A smaller triangle faces no way that can be trusted.
const LEAST_AREA: f64 = 0.01;
/// The four upright sides.
pub const SIDES: [Side; 4] = [Side::North, Side::West, Side::South, Side::East];

#[derive(Clone, Copy)]
pub struct Triangle {
    pub corners: [DVec3; 3],
    pub normal: DVec3,
    pub paint: Paint,
}

/// A tile's triangles, by what they do to a car.
#[derive(Default)]
pub struct Shape {
    pub floors: Vec<Triangle>,
    pub walls: Vec<Triangle>,
    pub intangible: Vec<Triangle>,
    /// The paints that have the usual grip.
    pub asphalts: BTreeSet<Paint>,
}

/// An upright plane, and the view through it.
#[derive(Clone, Copy)]
pub struct Knife {
    pub at: DVec2,
    pub ahead: DVec2,
}

/// A line in a [`Knife`]'s plane. Its points are (to the right, up), from left to right.
#[derive(Clone, Debug)]
pub struct Strip {
    pub points: Vec<DVec2>,
    pub paint: Paint,
    pub faces_up: bool,
}

impl Triangle {
    pub fn area(&self) -> f64 {
        let [a, b, c] = self.corners;
        (b - a).cross(c - a).length() / 2.0
    }

    pub fn is_level(&self) -> bool {
        self.normal.z.abs() > 0.999
    }
}

impl Shape {
    /// It is taken from the model and not the mesh, whose missing pictures all look alike.
    /// `pictures` numbers the names of a set's pictures.
    pub fn of<'a>(description: &'a Description, pictures: &mut BTreeMap<&'a str, u32>) -> Self {
        let mut shape = Self::default();
        let Some(model) = &description.model else {
            return shape;
        };
        let is_old = model.is_text && model.objects.iter().all(|it| it.touch != Touch::Ground);
        for object in &model.objects {
            let skin = object.slot.and_then(|slot| description.skins.get(slot));
            let paint = skin.map_or(Paint::Colour(object.colour), |skin| {
                let next = pictures.len() as u32;
                Paint::Texture(*pictures.entry(&skin.picture).or_insert(next))
            });
            if skin.is_some_and(|it| (it.friction, it.drag) == (1.0, 1.0)) {
                shape.asphalts.insert(paint);
            }
            for triangle in &object.triangles {
                let corners = triangle.map(|it| object.vertices[it as usize].position);
                let [a, b, c] = corners;
                let area = (b - a).cross(c - a);
                let normal = area.normalize_or_zero();
                let is_gentle = || Surface::empty().on_slope(normal.z).contains(Surface::ROAD);
                let list = match object.touch {
                    _ if area.length() < LEAST_AREA => continue,
                    Touch::Ground => &mut shape.floors,
                    Touch::Obstacle if is_old && is_gentle() => &mut shape.floors,
                    Touch::Obstacle => &mut shape.walls,
                    _ if object.is_detailed => &mut shape.intangible,
                    _ => continue,
                };
                list.push(Triangle {
                    corners,
                    normal,
                    paint,
                });
            }
        }
        shape
    }
}

/// The way out of a side.
pub fn outward(side: Side) -> DVec2 {
    let step = side.step();
    DVec2::new(step.column.into(), (-step.row).into())
}

/// The step of height that something at `z` is in. What lies on a floor is in the cell above it.
pub fn level(z: f64) -> i32 {
    ((z + NEAR) / STEP).floor().clamp(-64.0, 64.0) as i32
}

impl Knife {
    /// Just inside a side, looking out.
    pub fn along(side: Side) -> Self {
        let ahead = outward(side);
        let at = ahead * (HALF - 0.05);
        Self { at, ahead }
    }

    pub fn right(self) -> DVec2 {
        -self.ahead.perp()
    }

    /// A point as (to the right, ahead, up).
    pub fn view(self, point: DVec3) -> DVec3 {
        let offset = point.truncate() - self.at;
        DVec3::new(offset.dot(self.right()), offset.dot(self.ahead), point.z)
    }

    /// The line through each triangle that it meets, from left to right.
    pub fn cuts(self, triangles: &[Triangle]) -> Vec<Strip> {
        let cut = |triangle: &Triangle| {
            let [a, b, c] = triangle.corners.map(|it| self.view(it));
            let edges = [(a, b), (b, c), (c, a)].into_iter();
            let crossed = edges.filter(|(from, to)| (from.y > 0.0) != (to.y > 0.0));
            let points = crossed.map(|(from, to)| from.lerp(to, from.y / (from.y - to.y)));
            let mut points = Vec::from_iter(points.map(|it| DVec2::new(it.x, it.z)));
            points.sort_by(|a, b| a.x.total_cmp(&b.x));
            (points.len() == 2).then_some(Strip {
                points,
                paint: triangle.paint,
                faces_up: triangle.normal.z > -0.01,
            })
        };
        let mut cuts = Vec::from_iter(triangles.iter().filter_map(cut));
        cuts.sort_by(|a, b| a.left().x.total_cmp(&b.left().x));
        cuts
    }
}

impl Strip {
    /// Cuts joined end to end, where `belong` agrees. Slivers are left out.
    pub fn joined(cuts: Vec<Self>, belong: impl Fn(&Self, &Self) -> bool) -> Vec<Self> {
        let mut strips = Vec::<Self>::new();
        for cut in cuts {
            // A model has few layers, so the search need not go far back.
            let before = strips.iter_mut().rev().take(32).filter(|strip| {
                strip.faces_up == cut.faces_up
                    && strip.right().distance(cut.left()) < NEAR / 2.0
                    && belong(strip, &cut)
            });
            match before.last() {
                Some(strip) if cut.right().x > strip.right().x => strip.points.push(cut.right()),
                Some(_) => {}
                None => strips.push(cut),
            }
        }
        strips.retain(|strip| strip.width() > 2.0 * NEAR);
        strips
    }

    pub fn left(&self) -> DVec2 {
        self.points[0]
    }

    pub fn right(&self) -> DVec2 {
        self.points[self.points.len() - 1]
    }

    pub fn width(&self) -> f64 {
        self.right().x - self.left().x
    }

    pub fn middle(&self) -> DVec2 {
        self.at((self.left().x + self.right().x) / 2.0)
    }

    pub fn spans(&self, x: f64) -> bool {
        (self.left().x..=self.right().x).contains(&x)
    }

    pub fn top(&self) -> f64 {
        self.points.iter().map(|it| it.y).fold(f64::MIN, f64::max)
    }

    /// Whether, cut along a side, it reaches the left (-1) or the right (1) corner.
    pub fn reaches(&self, hand: f64) -> bool {
        (self.left().x * hand).max(self.right().x * hand) > HALF - NEAR
    }

    /// Its point that is nearest to `x`.
    pub fn at(&self, x: f64) -> DVec2 {
        match self.points.iter().position(|point| point.x > x) {
            Some(0) => self.left(),
            Some(after) => {
                let (from, to) = (self.points[after - 1], self.points[after]);
                from.lerp(to, (x - from.x) / (to.x - from.x))
            }
            None => self.right(),
        }
    }
}
