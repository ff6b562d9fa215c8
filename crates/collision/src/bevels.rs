//! The planes that a box is traced against. A trace pushes each plane out by the box's size, which
//! overshoots at sharp edges unless further planes trim it.

use chicane_scene::{Bounds, DVec3};

use crate::{Brush, Plane};

/// A part of a normal that is smaller than this is rounding.
const NO_TILT: f64 = 1e-6;
/// An axial plane this near to a whole number lies on it.
const WHOLE: f64 = 0.005;
/// Normals that differ by less than this are one.
const SAME_NORMAL: f64 = 5e-5;
/// A plane through an edge is a bevel if no corner is further than this in front of it.
const TOUCHING: f64 = 0.1;
/// A brush that is thinner than this is no solid.
const THINNEST: f64 = 1e-3;
/// Of the two directions of an edge, exactly one runs along this.
const ASKEW: DVec3 = DVec3::new(1.0, std::f64::consts::E, std::f64::consts::PI);
const DIRECTIONS: [DVec3; 6] = [
    DVec3::NEG_X,
    DVec3::X,
    DVec3::NEG_Y,
    DVec3::Y,
    DVec3::NEG_Z,
    DVec3::Z,
];

/// A [`Brush`] as a Quake level holds it, in that game's units.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Bevelled {
    /// Those that face −x, +x, −y, +y, −z and +z, then the other sides, then the edges' bevels.
    pub planes: Vec<Plane>,
    /// For each plane, the side that it is or, for a bevel, the side that is most like it.
    pub sides: Vec<usize>,
    /// The box that the first six planes make.
    pub bounds: Bounds,
}

impl Brush {
    /// Its planes with their bevels. `None` if it is not a closed solid.
    pub fn bevelled(&self) -> Option<Bevelled> {
        let polygons = self.polygons();
        let corners = polygons.concat();
        let face = |(side, polygon): (usize, &Vec<DVec3>)| {
            let normal = self.sides[side].plane()?.normal;
            Some((side, tidy(normal, *polygon.first()?)))
        };
        let faces = Vec::from_iter(polygons.iter().enumerate().filter_map(face));
        let has_depth = |plane: Plane| corners.iter().any(|&it| plane.height(it) < -THINNEST);
        if faces.len() < 4 || !faces.iter().all(|it| has_depth(it.1)) || self.is_open(&corners) {
            return None;
        }

        let touching = |normal: DVec3| {
            let height = |corner: &&DVec3| normal.dot(**corner);
            let furthest = corners
                .iter()
                .max_by(|a, b| height(a).total_cmp(&height(b)));
            let likeness = |face: &&(usize, Plane)| face.1.normal.dot(normal);
            let likest = faces
                .iter()
                .max_by(|a, b| likeness(a).total_cmp(&likeness(b)));
            Some((likest?.0, tidy(normal, *furthest?)))
        };
        let mut all = Vec::from_iter(DIRECTIONS.into_iter().filter_map(touching));
        all.extend(faces.iter().filter(|face| !is_axial(face.1.normal)));
        for (corner, edge) in polygons.iter().flat_map(|it| slanting_edges(it)) {
            for across in DIRECTIONS.map(|direction| edge.cross(direction)) {
                if across.length() < 0.5 {
                    continue;
                }
                let Plane { normal, distance } = tidy(across.normalize(), corner);
                let is_known = |it: &(usize, Plane)| it.1.normal.abs_diff_eq(normal, SAME_NORMAL);
                let is_behind = |it: &DVec3| normal.dot(*it) - distance <= TOUCHING;
                if corners.iter().all(is_behind) && !all.iter().any(is_known) {
                    all.extend(touching(normal));
                }
            }
        }
        let (sides, planes): (_, Vec<Plane>) = all.into_iter().unzip();
        let distances = |places: [usize; 3]| DVec3::from(places.map(|it| planes[it].distance));
        let (min, max) = (-distances([0, 2, 4]), distances([1, 3, 5]));
        Some(Bevelled {
            planes,
            sides,
            bounds: Bounds { min, max },
        })
    }
}

fn is_axial(vector: DVec3) -> bool {
    let parts = vector.to_array();
    parts.iter().filter(|it| it.abs() >= NO_TILT).count() == 1
}

/// The plane through a point, without the dust of rounding.
fn tidy(normal: DVec3, point: DVec3) -> Plane {
    let normal = normal.map(|part| if part.abs() < NO_TILT { 0.0 } else { part });
    let normal = normal / normal.length();
    let mut distance = normal.dot(point);
    if is_axial(normal) && (distance - distance.round()).abs() < WHOLE {
        distance = distance.round();
    }
    distance += 0.0;
    Plane { normal, distance }
}

/// A corner and the direction of each edge that follows no axis. Two polygons share an edge, and
/// only one of them gives it.
fn slanting_edges(polygon: &[DVec3]) -> impl Iterator<Item = (DVec3, DVec3)> {
    let edges = polygon.iter().zip(polygon.iter().cycle().skip(1));
    let edges = edges.filter_map(|(&from, &to)| Some((from, (to - from).try_normalize()?)));
    edges.filter(|&(_, edge)| edge.dot(ASKEW) > 0.0 && !is_axial(edge))
}
