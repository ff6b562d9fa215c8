//! A move's way through the tree. Ties go to what is met first, so the order is the engine's.

use glam::{Vec3, Vec3A};

use super::{
    Run, Trace, Tracer,
    arithmetic::MARGIN,
    clip::Moving,
    reach::{Along, Around, Sieve},
    tracer::{Kind, is_new},
};

/// How far from a slanted plane the engine takes any box to reach.
const SLANTED_RADIUS: f32 = 2048.0;

/// The part of the move that is in a cell.
#[derive(Clone, Copy)]
struct Span {
    points: [Vec3A; 2],
    times: [f32; 2],
}

impl Span {
    #[inline(always)]
    fn at(&self, part: f32) -> (Vec3A, f32) {
        let ([from, to], [early, late]) = (self.points, self.times);
        (from + (to - from) * part, early + (late - early) * part)
    }
}

struct Sweep<'a, S, const IS_POINT: bool> {
    tracer: &'a Tracer,
    moving: &'a Moving,
    sieve: S,
    mask: u32,
    /// For a plane on each axis, and for a slanted one.
    radii: [f32; 4],
    /// A bit for each solid.
    tested: &'a mut [u64],
    trace: &'a mut Trace,
}

impl Tracer {
    pub(super) fn sweep(
        &self,
        root: usize,
        moving: &Moving,
        mask: u32,
        tested: &mut [u64],
        trace: &mut Trace,
    ) {
        match moving.low == Vec3::ZERO {
            true => Sweep::<Around, true>::new(self, moving, mask, tested, trace).run(root),
            false => Sweep::<Along, false>::new(self, moving, mask, tested, trace).run(root),
        }
    }
}

impl<'a, S: Sieve, const IS_POINT: bool> Sweep<'a, S, IS_POINT> {
    #[inline(always)]
    fn new(
        tracer: &'a Tracer,
        moving: &'a Moving,
        mask: u32,
        tested: &'a mut [u64],
        trace: &'a mut Trace,
    ) -> Self {
        Self {
            tracer,
            moving,
            sieve: S::new(moving.start, moving.end, moving.half_size()),
            mask,
            radii: match IS_POINT {
                true => [0.0; 4],
                false => moving.high.extend(SLANTED_RADIUS).into(),
            },
            tested,
            trace,
        }
    }

    #[inline(always)]
    fn run(mut self, root: usize) {
        let points = [self.moving.start.into(), self.moving.end.into()];
        let times = [0.0, 1.0];
        self.visit(root, Span { points, times });
    }

    #[inline(always)]
    fn is_worth(&self, cell: usize) -> bool {
        let cell = &self.tracer.cells[cell];
        (cell.contents & self.mask != 0) & self.sieve.passes(&cell.reach, self.trace.fraction)
    }

    fn visit(&mut self, mut cell: usize, mut span: Span) {
        loop {
            let (plane, axis, back) = match self.tracer.cells[cell].kind {
                Kind::Node { plane, axis, back } => (plane, axis, back as usize),
                Kind::Leaf { members } => return self.clip(members),
            };
            let height = |end: usize| plane.height(span.points[end].into());
            let (from, to) = (height(0), height(1));
            let radius = self.radii[usize::from(axis & 3)];
            let is_in_front = (from >= radius + 1.0) & (to >= radius + 1.0);
            let is_behind = (from < -radius - 1.0) & (to < -radius - 1.0);
            if is_in_front | is_behind {
                cell = if is_in_front { cell + 1 } else { back };
                continue;
            }
            let (first, second) = if from < to {
                (back, cell + 1)
            } else {
                (cell + 1, back)
            };
            let [first_ends, second_starts] = parts(from, to, radius);
            if self.is_worth(first) {
                let (mut early, (point, time)) = (span, span.at(first_ends));
                (early.points[1], early.times[1]) = (point, time);
                self.visit(first, early);
            }
            (span.points[0], span.times[0]) = span.at(second_starts);
            if self.trace.fraction <= span.times[0] || !self.is_worth(second) {
                return;
            }
            cell = second;
        }
    }

    #[inline(never)]
    fn clip(&mut self, members: Run) {
        let solids = &self.tracer.solids;
        for index in self
            .tracer
            .sifted(members, self.mask, &self.sieve, self.trace.fraction)
        {
            if is_new(self.tested, index) {
                solids.clip::<IS_POINT>(&solids.list[index], self.moving, &self.sieve, self.trace);
                if self.trace.fraction == 0.0 {
                    return;
                }
            }
        }
    }
}

/// Where in a span the first child's part ends and the second's starts, from the heights of the
/// span's ends. The two directions do not mirror each other, in the engine either.
#[inline(always)]
fn parts(from: f32, to: f32, radius: f32) -> [f32; 2] {
    let pace = f64::from(1.0 / (from - to));
    let part = |height: f32, margin: f32| {
        (((f64::from(height) + f64::from(margin)) * pace) as f32).clamp(0.0, 1.0)
    };
    if from > to {
        [part(from + radius, MARGIN), part(from - radius, -MARGIN)]
    } else if from < to {
        [part(from - radius, MARGIN), part(from + radius, MARGIN)]
    } else {
        [1.0, 0.0]
    }
}
