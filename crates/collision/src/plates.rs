//! Brushes for games in which triangles stop nothing.

use std::collections::HashMap;

use chicane_scene::{DVec3, Surface};

use crate::{Brush, Plane, Side};

/// How far a plate reaches behind its face. Traces are swept, so nothing slips through it.
const DEPTH: f64 = 2.0;
/// Corners that agree to this many parts of a unit are one.
const GRAIN: f64 = 256.0;
/// A corner this near to a plane or an edge is on it.
const FLUSH: f64 = 0.004;

/// A flat, convex polygon of triangles that are alike, in Quake's units.
#[derive(Clone, Debug)]
pub struct Plate<T> {
    /// What its triangles have in common.
    pub kind: T,
    corners: Vec<DVec3>,
    plane: Plane,
}

impl<T: PartialEq> Plate<T> {
    /// Joins neighbours in one plane for as long as they stay convex. Triangles are anticlockwise
    /// from the front, and those with no area are dropped.
    pub fn covering(triangles: impl IntoIterator<Item = ([DVec3; 3], T)>) -> Vec<Self> {
        let plate = |(corners, kind): ([DVec3; 3], T)| {
            let plane = Plane::through(corners)?;
            let corners = without_flat_corners(corners.to_vec(), plane.normal)?;
            Some(Some(Self {
                kind,
                corners,
                plane,
            }))
        };
        let mut plates = Vec::from_iter(triangles.into_iter().filter_map(plate));
        while join_pairs(&mut plates) {}
        plates.into_iter().flatten().collect()
    }

    /// A thin brush, whose first side is the polygon. It is extruded along an axis, so its rim
    /// needs no bevels of its own and meets that of its neighbours.
    pub fn brush(&self, surface: Surface) -> Brush {
        let axis = self.plane.normal.abs().max_position();
        let back = DVec3::AXES[axis] * -DEPTH.copysign(self.plane.normal[axis]);
        let fan = self.corners[1..].windows(2);
        let fan = fan.map(|edge| [self.corners[0], edge[0], edge[1]]);
        let area = |[a, b, c]: &[DVec3; 3]| (b - a).cross(c - a).length_squared();
        let widest = fan.max_by(|one, other| area(one).total_cmp(&area(other)));
        let [a, b, c] = widest.unwrap_or_default();
        let rim = edges(&self.corners).map(|(from, to)| [from, from + back, to]);
        let sides = [[a, b, c], [c + back, b + back, a + back]].into_iter();
        let sides = sides.chain(rim).map(|points| Side { points, surface });
        Brush {
            sides: sides.collect(),
        }
    }

    /// The corners of both, if they are one convex polygon. `edges` are the shared one's numbers.
    fn joined(&self, other: &Self, edges: [usize; 2]) -> Option<Vec<DVec3>> {
        let is_flush = |corner: &DVec3| self.plane.height(*corner).abs() <= FLUSH;
        if self.kind != other.kind || !other.corners.iter().all(is_flush) {
            return None;
        }
        let corners = [self, other].into_iter().zip(edges).flat_map(|(it, edge)| {
            let around = it.corners.iter().copied().cycle();
            around.skip(edge + 1).take(it.corners.len() - 1)
        });
        without_flat_corners(corners.collect(), self.plane.normal)
    }
}

fn edges(corners: &[DVec3]) -> impl Iterator<Item = (DVec3, DVec3)> {
    let around = corners.iter().copied();
    around.clone().zip(around.cycle().skip(1))
}

/// `None` if the polygon is not convex, or has no width.
fn without_flat_corners(mut corners: Vec<DVec3>, normal: DVec3) -> Option<Vec<DVec3>> {
    for at in (0..corners.len()).rev() {
        let count = corners.len();
        let [last, own, next] = [count - 1, 0, 1].map(|step| corners[(at + step) % count]);
        let bulge = (own - last).cross(next - last).dot(normal) / last.distance(next);
        if bulge.is_nan() || bulge < -FLUSH || (bulge <= FLUSH && count == 3) {
            return None;
        } else if bulge <= FLUSH {
            corners.remove(at);
        }
    }
    Some(corners)
}

/// Joins each plate with at most one other, along the longest edges first. So a grid of squares
/// doubles into larger rectangles.
fn join_pairs<T: PartialEq>(plates: &mut [Option<Plate<T>>]) -> bool {
    let key = |corner: DVec3| (corner * GRAIN).round().as_i64vec3();
    let (mut owners, mut shared) = (HashMap::new(), Vec::new());
    for (number, plate) in plates.iter().enumerate() {
        for (edge, (from, to)) in plate.iter().flat_map(|it| edges(&it.corners)).enumerate() {
            if let Some(&(other, its_edge)) = owners.get(&[key(to), key(from)]) {
                shared.push((from.distance(to), [other, number], [its_edge, edge]));
            }
            owners.insert([key(from), key(to)], (number, edge));
        }
    }
    shared.sort_by(|one, other| other.0.total_cmp(&one.0));
    let mut is_taken = vec![false; plates.len()];
    for (_, pair, edges) in shared {
        if let Ok([Some(kept), gone]) = plates.get_disjoint_mut(pair)
            && !pair.iter().any(|&it| is_taken[it])
            && let Some(corners) = gone.as_ref().and_then(|it| kept.joined(it, edges))
        {
            (kept.corners, *gone) = (corners, None);
            pair.into_iter().for_each(|it| is_taken[it] = true);
        }
    }
    is_taken.contains(&true)
}
