//! The triangles that cast shadows, and rays against them.

use glam::{Vec3, Vec3A};

use crate::tree::{Extent, Tree};

/// What a triangle is, as bits. A ray names the bits of the triangles that it passes through.
pub(crate) mod sort {
    /// It has holes, so every other ray passes.
    pub const VEIL: u8 = 1;
    /// It is part of a prop.
    pub const PROP: u8 = 2;
    /// Its back is not the inside of anything.
    pub const SHEET: u8 = 4;
}

struct Triangle {
    corner: Vec3,
    edges: [Vec3; 2],
    sort: u8,
}

impl Triangle {
    /// How far along a ray it lies, and whether the ray meets its back.
    #[inline(always)]
    fn meet(&self, from: Vec3, way: Vec3) -> Option<(f32, bool)> {
        // Neighbours overlap by this share, so that no light leaks between them.
        const OVERLAP: f32 = 1e-5;
        let across = way.cross(self.edges[1]);
        let scale = 1.0 / self.edges[0].dot(across);
        let offset = from - self.corner;
        let u = offset.dot(across) * scale;
        let up = offset.cross(self.edges[0]);
        let (v, distance) = (way.dot(up) * scale, self.edges[1].dot(up) * scale);
        let is_inside = u >= -OVERLAP && v >= -OVERLAP && u + v <= 1.0 + OVERLAP;
        (is_inside && distance > 0.0).then_some((distance, scale < 0.0))
    }
}

pub(crate) struct Occluders(Tree<Triangle>);

impl Occluders {
    pub fn new(triangles: impl Iterator<Item = ([Vec3; 3], u8)>) -> Self {
        Self(Tree::new(triangles.map(|([a, b, c], sort)| {
            let triangle = Triangle {
                corner: a,
                edges: [b - a, c - a],
                sort,
            };
            (Extent::of([a, b, c]).grown(0.0), triangle)
        })))
    }

    /// Whether anything stops a ray within `reach`.
    pub fn block(&self, from: Vec3, way: Vec3, reach: f32, passed: u8) -> bool {
        self.0.any(crossed_by(from, way, reach), |triangle| {
            triangle.sort & passed == 0 && triangle.meet(from, way).is_some_and(|hit| hit.0 < reach)
        })
    }

    /// Whether a face that is drawn from this side lies within `reach`.
    pub fn hide(&self, from: Vec3, way: Vec3, reach: f32) -> bool {
        self.0.any(crossed_by(from, way, reach), |triangle| {
            let hit = triangle.meet(from, way).filter(|hit| hit.0 < reach);
            hit.is_some_and(|(_, is_back)| !is_back || triangle.sort & sort::SHEET != 0)
        })
    }

    /// Whether the first thing that a ray meets is the inside of something.
    pub fn enclose(&self, from: Vec3, way: Vec3, reach: f32) -> bool {
        let (mut front, mut back) = (reach, reach);
        self.0.any(crossed_by(from, way, reach), |triangle| {
            match triangle.meet(from, way).filter(|_| triangle.sort == 0) {
                Some((distance, true)) => back = back.min(distance),
                Some((distance, false)) => front = front.min(distance),
                None => {}
            }
            false
        });
        // Where two solids touch, the ray leaves one as it enters the other.
        back < reach && back < front + 0.01
    }
}

#[inline(always)]
fn crossed_by(from: Vec3, way: Vec3, reach: f32) -> impl Fn(Extent) -> bool {
    let inverse = Vec3A::from(way.map(|part| 1.0 / part.abs().max(1e-20).copysign(part)));
    let from = Vec3A::from(from);
    #[inline(always)]
    move |extent| {
        let (a, b) = ((extent.min - from) * inverse, (extent.max - from) * inverse);
        a.min(b).max(Vec3A::ZERO).max_element() <= a.max(b).min(Vec3A::splat(reach)).min_element()
    }
}
