//! Bakes the sun, its shadows, the open sky and the lamps into vertex light.

use std::collections::HashMap;

use chicane_pod::draft::Light;
use chicane_scene::{DMat3, DVec2, DVec3};

use crate::noise::{around, ramp};
use crate::shapes::{Polygon, key, normal};

/// Towards the sun.
pub const SUN: DVec3 = DVec3::new(-0.64, -0.656, 0.4);
const CELLS: usize = 128;
const CELL: f64 = 14.0;

/// The solid faces as seen from far away in one direction, sorted into a grid.
pub struct Cover {
    view: DMat3,
    triangles: Vec<[DVec3; 3]>,
    cells: Vec<Vec<usize>>,
}

fn cell(point: DVec3) -> [usize; 2] {
    [point.x, point.y].map(|place| ((place / CELL + CELLS as f64 / 2.0) as usize).min(CELLS - 1))
}

impl Cover {
    pub fn new(polygons: &[Polygon], towards: DVec3) -> Self {
        let towards = towards.normalize();
        let (across, up) = towards.any_orthonormal_pair();
        let view = DMat3::from_cols(across, up, towards).transpose();
        let (mut triangles, mut cells) = (Vec::new(), vec![Vec::new(); CELLS * CELLS]);
        for Polygon { corners, look } in polygons {
            let solid = !look.face.hidden && !look.face.see_through;
            for pair in corners[1..].windows(2).filter(|_| solid) {
                let [a, b, c] = [corners[0], pair[0], pair[1]].map(|corner| view * corner);
                let (low, high) = (cell(a.min(b).min(c)), cell(a.max(b).max(c)));
                for row in low[1]..=high[1] {
                    (low[0]..=high[0])
                        .for_each(|column| cells[row * CELLS + column].push(triangles.len()));
                }
                triangles.push([a, b, c]);
            }
        }
        Self {
            view,
            triangles,
            cells,
        }
    }

    /// How far it is from a point to each face on the line through it.
    fn hits(&self, point: DVec3) -> impl Iterator<Item = f64> {
        let point = self.view * point;
        let [column, row] = cell(point);
        self.cells[row * CELLS + column]
            .iter()
            .filter_map(move |&index| {
                let [a, b, c] = self.triangles[index];
                let (a, b, c) = (a - point, b - point, c - point);
                let weights = DVec3::new(b.cross(c).z, c.cross(a).z, a.cross(b).z);
                let inside = weights.min_element() >= 0.0 || weights.max_element() < 0.0;
                inside.then(|| weights.dot(DVec3::new(a.z, b.z, c.z)) / weights.element_sum())
            })
    }

    /// For a cover seen from above: the highest point over a place, if any.
    pub fn top(&self, place: DVec2) -> Option<DVec3> {
        self.hits(place.extend(0.0))
            .reduce(f64::max)
            .map(|height| place.extend(height))
    }

    fn is_open(&self, point: DVec3) -> bool {
        !self.hits(point).any(|distance| distance > 0.0)
    }
}

type Corner = ([i64; 3], Option<&'static str>);

pub struct Baker<'a> {
    sun: Cover,
    sky: [Cover; 4],
    lamps: &'a [Light],
    /// The summed normals of blended faces, and their light once it is known.
    blended: HashMap<Corner, (DVec3, Option<u8>)>,
}

impl<'a> Baker<'a> {
    pub fn new(polygons: &[Polygon], lamps: &'a [Light]) -> Self {
        let mut blended: HashMap<Corner, (DVec3, Option<u8>)> = HashMap::new();
        for Polygon { corners, look } in polygons.iter().filter(|it| it.look.blend.is_some()) {
            for &corner in corners {
                blended.entry((key(corner), look.blend)).or_default().0 += normal(corners);
            }
        }
        let sky = [0.05, 0.3, 0.55, 0.8].map(|turn| Cover::new(polygons, around(turn).extend(1.1)));
        Self {
            sun: Cover::new(polygons, SUN),
            sky,
            lamps,
            blended,
        }
    }

    pub fn light(&mut self, polygon: &Polygon, corner: DVec3) -> u8 {
        let name = (key(corner), polygon.look.blend);
        match self.blended.get(&name) {
            _ if polygon.look.glows => 84,
            Some(&(_, Some(light))) => light,
            Some(&(sum, None)) => {
                let light = self.gather(corner, sum.normalize());
                self.blended.insert(name, (sum, Some(light)));
                light
            }
            None if polygon.look.face.two_sided => self.gather(corner + DVec3::Z, DVec3::Z),
            // A corner is often buried in the next solid, so look from a little way in.
            None => self.gather(
                corner.lerp(polygon.centre(), 0.15),
                normal(&polygon.corners),
            ),
        }
    }

    fn gather(&self, point: DVec3, normal: DVec3) -> u8 {
        let open = |cover: &Cover, lift: f64| f64::from(cover.is_open(point + normal * lift));
        let sky = self.sky.iter().map(|cover| open(cover, 1.6)).sum::<f64>() / 4.0;
        let facing = ramp(-0.25, 0.95, normal.dot(SUN));
        let sun = if facing > 0.0 {
            facing * (open(&self.sun, 1.6) + open(&self.sun, 3.2)) / 2.0
        } else {
            0.0
        };
        let lamp =
            |lamp: &Light| lamp.strength * ramp(lamp.radius, 0.0, lamp.position.distance(point));
        // Daylight drowns the lamps.
        let lamps = self.lamps.iter().map(lamp).sum::<f64>() * (1.0 - 0.85 * sky);
        (25.0 + 22.0 * sky + 38.0 * sun + 64.0 * lamps).min(127.0) as u8
    }
}
