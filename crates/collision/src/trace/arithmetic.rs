//! The engine's operations on single vectors and planes. `Vec3` is scalar on every platform, and
//! sums its dot product from the left.

use std::ops::Neg;

use glam::Vec3;

use super::Plane;

/// How far short of a surface a move stops.
pub(super) const MARGIN: f32 = 0.125;

/// The vector at length 1, and the length that it had.
pub(super) fn unit(vector: Vec3) -> (Vec3, f32) {
    let square = vector.dot(vector);
    if square == 0.0 {
        return (vector, 0.0);
    }
    let inverse = 1.0 / square.sqrt();
    (vector * inverse, square * inverse)
}

pub(super) fn middle(a: Vec3, b: Vec3) -> Vec3 {
    (a + b) * 0.5
}

pub(super) fn between(a: Vec3, b: Vec3, part: f32) -> Vec3 {
    a + (b - a) * part
}

/// Whether a distance counts while a patch is built.
pub(super) fn beyond(distance: f32) -> bool {
    f64::from(distance) > 0.1
}

/// When a move that starts at height `from` and ends at `to` is at height `at`.
#[inline(always)]
pub(super) fn time_at(at: f32, from: f32, to: f32) -> f32 {
    ((f64::from(from) - f64::from(at)) / f64::from(from - to)) as f32
}

impl Plane {
    pub(super) fn new(normal: Vec3, distance: f32) -> Self {
        let normal = normal.to_array();
        Self { normal, distance }
    }

    #[inline]
    pub(super) fn facing(self) -> Vec3 {
        Vec3::from(self.normal)
    }

    #[inline]
    pub(super) fn height(self, point: Vec3) -> f32 {
        point.dot(self.facing()) - self.distance
    }
}

impl Neg for Plane {
    type Output = Self;

    fn neg(self) -> Self {
        Self::new(-self.facing(), -self.distance)
    }
}
