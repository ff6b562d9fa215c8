//! Queries that do not move: what holds a box, and what fills a point.

use glam::Vec3;

use super::{
    Tracer,
    clip::Moving,
    contents::ALL,
    reach::{Around, Sieve},
    tracer::{Kind, SLANTED, is_new},
};

/// The engine looks at no more.
const MAX_LEAVES: usize = 1024;

struct Search<'a> {
    tracer: &'a Tracer,
    moving: &'a Moving,
    sieve: Around,
    mask: u32,
    bounds: [Vec3; 2],
    leaves_left: usize,
    /// A bit for each solid.
    tested: &'a mut [u64],
}

impl Search<'_> {
    fn visit(&mut self, mut cell: usize) -> Option<u32> {
        let [min, max] = self.bounds;
        while self.leaves_left > 0 {
            let (plane, axis, back) = match self.tracer.cells[cell].kind {
                Kind::Node { plane, axis, back } => (plane, axis, back as usize),
                Kind::Leaf { members } => {
                    self.leaves_left -= 1;
                    let solids = &self.tracer.solids;
                    return (self.tracer.sifted(members, self.mask, &self.sieve, 1.0))
                        .filter(|&index| is_new(self.tested, index))
                        .map(|index| &solids.list[index])
                        .find(|solid| solids.holds(solid, self.moving, &self.sieve))
                        .map(|solid| solid.contents);
                }
            };
            let (normal, distance) = (plane.facing(), plane.distance);
            let is_negative = normal.cmplt(Vec3::ZERO);
            let foremost = normal.dot(Vec3::select(is_negative, min, max));
            let hindmost = normal.dot(Vec3::select(is_negative, max, min));
            let reaches_front = match axis {
                SLANTED => foremost >= distance,
                _ => hindmost >= distance || foremost > distance,
            };
            cell = match (reaches_front, hindmost < distance) {
                (true, true) => match self.visit(cell + 1) {
                    None => back,
                    found => return found,
                },
                (true, false) => cell + 1,
                (false, true) => back,
                (false, false) => break,
            };
        }
        None
    }
}

impl Tracer {
    /// The contents of the first solid found to hold a box.
    pub(super) fn holder(
        &self,
        root: usize,
        moving: &Moving,
        mask: u32,
        tested: &mut [u64],
    ) -> Option<u32> {
        let mut search = Search {
            tracer: self,
            moving,
            sieve: Around::new(moving.start, moving.end, moving.half_size()),
            mask,
            bounds: [
                moving.start + moving.low - 1.0,
                moving.start + moving.high + 1.0,
            ],
            leaves_left: MAX_LEAVES,
            tested,
        };
        search.visit(root)
    }

    /// The [`contents`](super::contents) of all of a model's brushes that have a point.
    pub fn contents(&self, point: [f32; 3], model: u32) -> u32 {
        let (Some(mut cell), point) = (self.root(model), Vec3::from(point)) else {
            return 0;
        };
        let members = loop {
            cell = match self.cells[cell].kind {
                Kind::Node { plane, back, .. } if plane.height(point) < 0.0 => back as usize,
                Kind::Node { .. } => cell + 1,
                Kind::Leaf { members } => break members,
            }
        };
        let sieve = Around::new(point, point, Vec3::ZERO);
        (self.sifted(members, ALL, &sieve, 1.0))
            .map(|index| &self.solids.list[index])
            .filter(|solid| self.solids.contains(solid, point))
            .fold(0, |all, solid| all | solid.contents)
    }
}
