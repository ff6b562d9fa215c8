//! The triangles that cast shadows, and rays against them.

use std::array;

use glam::{Vec3, Vec3A, Vec4};

use crate::tree::{Boxes, Extent, Searches, Tree, bits};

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

/// A ray, but for its start. It goes `reach` times its `way`.
#[derive(Clone, Copy)]
pub(crate) struct Ray {
    pub way: Vec3,
    pub reach: f32,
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

    /// Which rays something stops. `passes` gives those that pass through a sort of triangle.
    pub fn block<const N: usize>(
        &self,
        from: Vec3,
        rays: &[Ray; N],
        passes: impl Fn(u8) -> Searches,
    ) -> Searches {
        self.cast(from, rays, passes, |_, _, _| true)
    }

    /// Which rays meet a face that is drawn from their side.
    pub fn hide<const N: usize>(&self, from: Vec3, rays: &[Ray; N]) -> Searches {
        let stops = |sort, _, is_back: bool| !is_back || sort & sort::SHEET != 0;
        self.cast(from, rays, |_| 0, stops)
    }

    /// Whether the first thing that a ray meets is the inside of something.
    pub fn enclose(&self, from: Vec3, ray: Ray) -> bool {
        let mut nearest = [ray.reach; 2];
        let note = |_, distance: f32, is_back| {
            let nearest = &mut nearest[usize::from(is_back)];
            *nearest = distance.min(*nearest);
            false
        };
        self.cast(from, &[ray], |sort| (sort != 0).into(), note);
        // Where two solids touch, the ray leaves one as it enters the other.
        let [front, back] = nearest;
        back < ray.reach && back < front + 0.01
    }

    /// Rays from one point cross much the same boxes, so they go through the tree together.
    /// `stops` is given a triangle's sort, its distance, and whether its back was met.
    #[inline(always)]
    fn cast<const N: usize>(
        &self,
        from: Vec3,
        rays: &[Ray; N],
        passes: impl Fn(u8) -> Searches,
        mut stops: impl FnMut(u8, f32, bool) -> bool,
    ) -> Searches {
        let fan = Fan::new(from, rays);
        let stopped = |triangle: &Triangle, offered: Searches| {
            let mut stopped = 0;
            for index in bits(offered & !passes(triangle.sort)) {
                let Ray { way, reach } = rays[index];
                let hit = triangle.meet(from, way).filter(|hit| hit.0 < reach);
                let is_stopped = hit.is_some_and(|hit| stops(triangle.sort, hit.0, hit.1));
                stopped |= Searches::from(is_stopped) << index;
            }
            stopped
        };
        let all = Searches::MAX >> (Searches::BITS as usize - N);
        (self.0).search(all, |boxes, open| fan.crossing(boxes, open), stopped)
    }
}

/// Rays from one point, made ready to be tested against boxes.
struct Fan<const N: usize> {
    from: Boxes,
    /// Around all of the rays.
    around: Boxes,
    /// For each, the inverse of its way, and then its reach.
    rays: [Vec4; N],
}

impl<const N: usize> Fan<N> {
    #[inline(always)]
    fn new(from: Vec3, rays: &[Ray; N]) -> Self {
        let ends = rays.iter().map(|it| from + it.way * it.reach);
        let inverse = |way: Vec3A| way.abs().max(Vec3A::splat(1e-20)).copysign(way).recip();
        Self {
            from: Boxes::splat(Extent::of([from])),
            around: Boxes::splat(Extent::of(ends.chain([from])).grown(0.0)),
            rays: rays.map(|it| inverse(it.way.into()).extend(it.reach)),
        }
    }

    /// Which of some rays cross each box.
    #[inline(always)]
    fn crossing(&self, boxes: &Boxes, rays: Searches) -> [Searches; 4] {
        // High in the tree a box mostly holds the start, or is out of all reach.
        let holds = boxes.touch(&self.from);
        if N > 1 && boxes.touch(&self.around) == holds {
            return <[u32; 4]>::from(holds).map(|it| it & rays);
        }
        let sides = |it: usize| [boxes.min[it], boxes.max[it]].map(|side| side - self.from.min[it]);
        let (sides, mut crossing) = ([sides(0), sides(1), sides(2)], [0; 4]);
        for index in bits(rays) {
            let ray = self.rays[index];
            let (mut near, mut far) = (Vec4::ZERO, Vec4::splat(ray.w));
            for (axis, [low, high]) in sides.into_iter().enumerate() {
                let (low, high) = (low * ray[axis], high * ray[axis]);
                (near, far) = (near.max(low.min(high)), far.min(low.max(high)));
            }
            // As a float, the ray's bit stays in the same registers.
            let bit = Vec4::splat(f32::from_bits(1 << index));
            let marks = Vec4::select(near.cmple(far), bit, Vec4::ZERO).to_array();
            crossing = array::from_fn(|it| crossing[it] | marks[it].to_bits());
        }
        crossing
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Points all over a cube of side 2, with no pattern that a tree could gain from.
    fn scattered(number: usize) -> Vec3 {
        let hash = blake3::hash(&(number as u32).to_le_bytes());
        Vec3::from(array::from_fn(|it| {
            f32::from(hash.as_bytes()[it]) / 128.0 - 1.0
        }))
    }

    #[test]
    fn a_fan_is_stopped_where_trying_every_triangle_says() {
        let corners =
            |it: usize| [1, 2, 3].map(|at| scattered(4 * it) * 40.0 + scattered(4 * it + at) * 6.0);
        let mut stopped = 0;
        for count in [0, 1, 4, 5, 17, 600] {
            let triangles = Vec::from_iter((0..count).map(corners));
            let occluders = Occluders::new(triangles.iter().map(|&it| (it, 0)));
            for fan in 0..50 {
                let from = scattered(5000 + fan) * 40.0;
                let rays: [Ray; 20] = array::from_fn(|it| Ray {
                    way: Vec3::AXES
                        .get(it)
                        .copied()
                        .unwrap_or(scattered(6000 + fan * 20 + it)),
                    reach: fan as f32,
                });
                let blocked = occluders.block(from, &rays, |_| 0);
                for (index, ray) in rays.iter().enumerate() {
                    let is_met = triangles.iter().any(|&[corner, b, c]| {
                        let (edges, sort) = ([b - corner, c - corner], 0);
                        let hit = Triangle {
                            corner,
                            edges,
                            sort,
                        }
                        .meet(from, ray.way);
                        hit.is_some_and(|hit| hit.0 < ray.reach)
                    });
                    assert_eq!(blocked >> index & 1 == 1, is_met, "{count} {fan} {index}");
                }
                stopped += blocked.count_ones();
            }
        }
        assert!(stopped > 100, "{stopped}");
    }
}
