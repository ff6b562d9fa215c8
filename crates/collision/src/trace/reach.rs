//! Boxes outside which a solid cannot change a result, so that whole subtrees can be passed over.
//!
//! A box hits a solid, or starts in it, only at a time when it is within 1/8 unit of being behind
//! every one of the solid's planes. So the planes that face along the axes bound where that can be.
//! The engine has no such test, and these bounds are wide enough for it never to show.

use glam::{Vec3, Vec3A, Vec3Swizzles, Vec4};

use super::{Plane, arithmetic::MARGIN};

/// Queries that stay within this of the origin round by less than `SLACK`. Others test everything.
const WORLD: f32 = 65536.0;
const SLACK: f32 = 0.125;
const EVERYWHERE: f32 = 4.0 * WORLD;

#[derive(Clone, Copy, Debug)]
pub(super) struct Reach {
    min: Vec3A,
    max: Vec3A,
}

impl Reach {
    pub const NOWHERE: Self = Self {
        min: Vec3A::splat(EVERYWHERE),
        max: Vec3A::splat(-EVERYWHERE),
    };

    /// Of what lies behind all these planes.
    pub fn behind(planes: impl Iterator<Item = Plane>) -> Self {
        let mut farthest = [Vec3A::splat(EVERYWHERE); 2];
        for plane in planes {
            let size = plane.facing().abs();
            let axis = size.max_position();
            let tilt = size[(axis + 1) % 3] + size[(axis + 2) % 3];
            if (0.99..1.01).contains(&size[axis]) && tilt < 0.01 {
                let bound = (plane.distance + tilt * WORLD + MARGIN + SLACK) / size[axis];
                let known = &mut farthest[usize::from(plane.normal[axis] > 0.0)][axis];
                *known = known.min(bound).max(-EVERYWHERE);
            }
        }
        let (min, max) = (-farthest[0], farthest[1]);
        Self { min, max }
    }

    pub fn with(self, other: Self) -> Self {
        let (min, max) = (self.min.min(other.min), self.max.max(other.max));
        Self { min, max }
    }
}

/// Four reaches, one in each lane.
#[derive(Clone, Copy, Debug)]
pub(super) struct Reaches {
    min: [Vec4; 3],
    max: [Vec4; 3],
}

impl Reaches {
    pub fn new(reaches: [Reach; 4]) -> Self {
        let lanes = |corner: fn(Reach) -> Vec3A| {
            [0, 1, 2].map(|axis| Vec4::from(reaches.map(|reach| corner(reach)[axis])))
        };
        let (min, max) = (lanes(|it| it.min), lanes(|it| it.max));
        Self { min, max }
    }
}

/// Tells what a query might touch in the part of its move before `fraction`.
pub(super) trait Sieve {
    fn new(start: Vec3, end: Vec3, half_size: Vec3) -> Self;
    fn passes(&self, reach: &Reach, fraction: f32) -> bool;
    /// A bit for each lane.
    fn lanes(&self, reaches: &Reaches, fraction: f32) -> u32;
}

/// The move and half size to sieve with: outside the world, a still box that covers everything.
#[inline(always)]
fn trusted(start: Vec3, end: Vec3, half_size: Vec3) -> [Vec3A; 3] {
    let (start, end, half_size) = (start.to_vec3a(), end.to_vec3a(), half_size.to_vec3a());
    let is_inside = |point: Vec3A| (point.abs() + half_size).cmple(Vec3A::splat(WORLD)).all();
    match is_inside(start) && is_inside(end) {
        true => [start, end - start, half_size],
        false => [Vec3A::ZERO, Vec3A::ZERO, Vec3A::splat(2.0 * EVERYWHERE)],
    }
}

#[inline(always)]
pub(super) fn spread(vector: Vec3A) -> [Vec4; 3] {
    [vector.xxxx(), vector.yyyy(), vector.zzzz()]
}

/// Compares the box around the whole move. Points need this: one that starts exactly on a facet's
/// border is never held to that border, so only a plane that it stays outside rules a hit out.
pub(super) struct Around {
    min: Vec3A,
    max: Vec3A,
    down: Vec3A,
    up: Vec3A,
}

impl Around {
    #[inline(always)]
    fn until(&self, fraction: f32) -> (Vec3A, Vec3A) {
        (
            self.min + self.down * fraction,
            self.max + self.up * fraction,
        )
    }
}

impl Sieve for Around {
    #[inline(always)]
    fn new(start: Vec3, end: Vec3, half_size: Vec3) -> Self {
        let [start, step, half_size] = trusted(start, end, half_size);
        Self {
            min: start - half_size,
            max: start + half_size,
            down: step.min(Vec3A::ZERO),
            up: step.max(Vec3A::ZERO),
        }
    }

    #[inline(always)]
    fn passes(&self, reach: &Reach, fraction: f32) -> bool {
        let (min, max) = self.until(fraction);
        (min.cmple(reach.max) & max.cmpge(reach.min)).all()
    }

    #[inline(always)]
    fn lanes(&self, reaches: &Reaches, fraction: f32) -> u32 {
        let (min, max) = self.until(fraction);
        let (min, max) = (spread(min), spread(max));
        let meet =
            |axis: usize| min[axis].cmple(reaches.max[axis]) & max[axis].cmpge(reaches.min[axis]);
        (meet(0) & meet(1) & meet(2)).bitmask()
    }
}

/// Follows the line of the move, which passes far less when that is long and slanted.
pub(super) struct Along {
    /// The box's highest and lowest corner at the start.
    max: Vec3A,
    min: Vec3A,
    /// The time that one unit takes on each axis.
    pace: Vec3A,
}

impl Sieve for Along {
    #[inline(always)]
    fn new(start: Vec3, end: Vec3, half_size: Vec3) -> Self {
        let [start, step, half_size] = trusted(start, end, half_size);
        let crawl = Vec3A::splat(1e-6);
        Self {
            max: start + half_size,
            min: start - half_size,
            pace: Vec3A::ONE / Vec3A::select(step.abs().cmplt(crawl), crawl, step),
        }
    }

    #[inline(always)]
    fn passes(&self, reach: &Reach, fraction: f32) -> bool {
        let low = (reach.min - self.max) * self.pace;
        let high = (reach.max - self.min) * self.pace;
        let enters = low.min(high).max(Vec3A::ZERO).max_element();
        let leaves = low.max(high).min(Vec3A::splat(fraction));
        Vec3A::splat(enters).cmple(leaves).all()
    }

    #[inline(always)]
    fn lanes(&self, reaches: &Reaches, fraction: f32) -> u32 {
        let (min, max, pace) = (spread(self.min), spread(self.max), spread(self.pace));
        let (mut enters, mut leaves) = (Vec4::ZERO, Vec4::splat(fraction));
        for axis in 0..3 {
            let low = (reaches.min[axis] - max[axis]) * pace[axis];
            let high = (reaches.max[axis] - min[axis]) * pace[axis];
            enters = enters.max(low.min(high));
            leaves = leaves.min(low.max(high));
        }
        enters.cmple(leaves).bitmask()
    }
}

/// The lanes whose bits are set, in order.
#[inline(always)]
pub(super) fn set_lanes(mut bits: u32) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lane = (bits != 0).then_some(bits.trailing_zeros() as usize & 3);
        bits &= bits.wrapping_sub(1);
        lane
    })
}
