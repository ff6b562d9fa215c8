//! Rays, and where they meet boxes, planes and triangles.

use glam::DVec3;

use crate::Bounds;

/// A half-line. Distances along it are in lengths of `direction`.
#[derive(Clone, Copy, Debug, PartialEq)]
#[allow(missing_docs)]
pub struct Ray {
    pub origin: DVec3,
    pub direction: DVec3,
}

impl Ray {
    /// Straight down from a point.
    pub fn down(origin: DVec3) -> Self {
        Self {
            origin,
            direction: DVec3::NEG_Z,
        }
    }

    /// The point at a distance.
    pub fn at(self, distance: f64) -> DVec3 {
        self.origin + self.direction * distance
    }

    /// Where it meets the plane through `point`.
    pub fn on_plane(self, point: DVec3, normal: DVec3) -> Option<DVec3> {
        let distance = (point - self.origin).dot(normal) / self.direction.dot(normal);
        (distance.is_finite() && distance >= 0.0).then(|| self.at(distance))
    }

    /// The distance at which it enters a box, or infinity.
    pub(crate) fn enters(self, bounds: Bounds) -> f64 {
        // The margin keeps a ray that runs along a side of the box, and avoids 0 / 0.
        const MARGIN: f64 = 1e-6;
        let a = (bounds.min - MARGIN - self.origin) / self.direction;
        let b = (bounds.max + MARGIN - self.origin) / self.direction;
        let (near, far) = (a.min(b).max_element().max(0.0), a.max(b).min_element());
        if near <= far && !bounds.is_empty() {
            near
        } else {
            f64::INFINITY
        }
    }

    /// The distance to a triangle, and whether the ray meets its front.
    pub(crate) fn meets(self, [a, b, c]: [DVec3; 3]) -> Option<(f64, bool)> {
        // A ray through a shared edge must not slip between its two faces.
        const SLACK: f64 = 1e-9;
        let (ab, ac, offset) = (b - a, c - a, self.origin - a);
        let (across, upright) = (self.direction.cross(ac), offset.cross(ab));
        let determinant = ab.dot(across);
        let u = offset.dot(across) / determinant;
        let v = self.direction.dot(upright) / determinant;
        let distance = ac.dot(upright) / determinant;
        (u >= -SLACK && v >= -SLACK && u + v <= 1.0 + SLACK && distance >= 0.0)
            .then_some((distance, determinant > 0.0))
    }
}
