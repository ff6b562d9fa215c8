//! Planes, and what is left of a polygon behind them.

use chicane_scene::DVec3;

/// A point this near a plane is on it.
pub(crate) const ON_PLANE: f64 = 1e-7;

/// The points `p` with `normal · p = distance`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Plane {
    /// Of length 1, towards the front.
    pub normal: DVec3,
    /// From the origin, along the normal.
    pub distance: f64,
}

impl Plane {
    /// The plane through points that are anticlockwise from its front, unless they are in a line.
    pub fn through([a, b, c]: [DVec3; 3]) -> Option<Self> {
        let across = (b - a).cross(c - a);
        let normal = across / across.length();
        let distance = normal.dot(a);
        distance.is_finite().then_some(Self { normal, distance })
    }

    /// How far in front of it a point is.
    pub fn height(self, point: DVec3) -> f64 {
        self.normal.dot(point) - self.distance
    }

    /// The same plane, moved forwards.
    pub(crate) fn moved(self, by: f64) -> Self {
        let distance = self.distance + by;
        Self { distance, ..self }
    }

    /// Whether no point is in front of it.
    pub(crate) fn holds(self, points: &[DVec3]) -> bool {
        points.iter().all(|&point| self.height(point) <= ON_PLANE)
    }

    /// Cuts off the part of a convex polygon that is in front. If no area is left, nothing is.
    pub(crate) fn cut(self, polygon: &mut Vec<DVec3>) {
        if self.holds(polygon) {
            return;
        }
        let mut kept = Vec::with_capacity(polygon.len() + 1);
        for (&a, &b) in polygon.iter().zip(polygon.iter().cycle().skip(1)) {
            let (from, to) = (self.height(a), self.height(b));
            if from <= ON_PLANE {
                kept.push(a);
            }
            if from.min(to) < -ON_PLANE && from.max(to) > ON_PLANE {
                kept.push(a + (b - a) * (from / (from - to)));
            }
        }
        if kept.len() < 3 {
            kept.clear();
        }
        *polygon = kept;
    }
}
