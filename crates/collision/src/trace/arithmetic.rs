//! The engine's operations on single vectors and planes. `Vec3` is scalar on every platform, and
//! sums its dot product from the left.

use std::ops::Neg;

use glam::{Vec3, Vec4};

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

#[inline]
pub(super) fn middle(a: Vec3, b: Vec3) -> Vec3 {
    (a + b) * 0.5
}

#[inline]
pub(super) fn between(a: Vec3, b: Vec3, part: f32) -> Vec3 {
    a + (b - a) * part
}

/// Whether a distance counts while a patch is built.
pub(super) fn beyond(distance: f32) -> bool {
    f64::from(distance) > 0.1
}

/// When moves that start at heights `from` and end at `to` are at the heights `at`.
#[inline(always)]
pub(super) fn times_at(at: Vec4, from: Vec4, to: Vec4) -> Vec4 {
    ((from.as_dvec4() - at.as_dvec4()) / (from - to).as_dvec4()).as_vec4()
}

impl Plane {
    #[inline]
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
