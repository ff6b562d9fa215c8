//! Cuts the ground that one road covers out of another's faces.

use chicane_scene::{DVec2, DVec3};

use crate::compile::skin::Corner;

/// Quads, anticlockwise from above: back left, back right, front right and front left.
pub(super) struct Footprint {
    pub quads: Vec<[DVec3; 4]>,
    /// How far a new corner may be moved in height to lie on the edge that cut it.
    pub snap: f64,
    /// A corner this near to an edge is on it.
    pub tolerance: f64,
}

fn plan(points: impl Iterator<Item = DVec3>) -> (DVec2, DVec2) {
    points.fold((DVec2::MAX, DVec2::MIN), |(low, high), point| {
        (low.min(point.truncate()), high.max(point.truncate()))
    })
}

impl Footprint {
    /// The convex parts of some convex polygons that lie outside it, seen from above.
    pub fn cut(&self, mut polygons: Vec<Vec<Corner>>) -> Vec<Vec<Corner>> {
        for quad in &self.quads {
            let (low, high) = plan(quad.iter().copied());
            for polygon in std::mem::take(&mut polygons) {
                let own = plan(polygon.iter().map(|corner| corner.position));
                let is_near = own.0.cmplt(high).all() && low.cmplt(own.1).all();
                match is_near.then(|| self.outside(&polygon, quad)).flatten() {
                    Some(parts) => polygons.extend(parts),
                    None => polygons.push(polygon),
                }
            }
        }
        for corner in polygons.iter_mut().flatten() {
            self.settle(&mut corner.position);
        }
        polygons
    }

    /// `None` if the quad covers nothing of the polygon.
    fn outside(&self, polygon: &[Corner], quad: &[DVec3; 4]) -> Option<Vec<Vec<Corner>>> {
        let (mut parts, mut rest) = (Vec::new(), polygon.to_vec());
        // The ends first, so that what is left beside a quad is no longer than the quad.
        for edge in [0, 2, 1, 3] {
            let (from, to) = (quad[edge].truncate(), quad[(edge + 1) % 4].truncate());
            let inwards = (to - from).try_normalize()?.perp();
            let depth = |corner: &Corner| match (corner.position.truncate() - from).dot(inwards) {
                depth if depth.abs() < self.tolerance => 0.0,
                depth => depth,
            };
            if rest.iter().all(|corner| depth(corner) <= 0.0) {
                return None;
            } else if rest.iter().all(|corner| depth(corner) >= 0.0) {
                continue;
            }
            let (mut inside, mut outside) = (Vec::new(), Vec::new());
            for (a, b) in rest.iter().zip(rest.iter().cycle().skip(1)) {
                let (start, end) = (depth(a), depth(b));
                inside.extend((start >= 0.0).then_some(*a));
                outside.extend((start <= 0.0).then_some(*a));
                if start * end < 0.0 {
                    let between = a.towards(*b, start / (start - end));
                    inside.push(between);
                    outside.push(between);
                }
            }
            parts.push(outside);
            rest = inside;
        }
        Some(parts)
    }

    /// Gives a point on the outline the outline's height, so that no step is left.
    fn settle(&self, point: &mut DVec3) {
        let sides = self
            .quads
            .iter()
            .flat_map(|it| [[it[0], it[3]], [it[1], it[2]]]);
        for [from, to] in sides {
            let edge = (to - from).truncate();
            let share = (*point - from).truncate().dot(edge) / edge.length_squared();
            let miss = from + (to - from) * share.clamp(0.0, 1.0) - *point;
            if miss.truncate().length() < 2.0 * self.tolerance && miss.z.abs() < self.snap {
                return point.z += miss.z;
            }
        }
    }
}
