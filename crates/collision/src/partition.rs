//! The tree that traces walk. Every split is axial, because a box trace takes both sides of any
//! other plane for 2048 units around it. Nothing is cut: a cell lists all that reaches into it.

use chicane_scene::{Bounds, DVec3};

use crate::Plane;

/// What passing a node costs a trace, counted in brushes.
const NODE_COST: f64 = 1.2;
/// About the size of a player, who touches every cell within it.
const TRAVELLER: f64 = 32.0;
/// How many occupants offer their sides as places to split one cell.
const SAMPLES: usize = 12;
const MOST_DEPTH: u32 = 40;

/// Something that a trace may hit, in Quake's units.
#[derive(Clone, Copy, Debug)]
pub struct Occupant<'a> {
    /// The box around it.
    pub bounds: Bounds,
    /// Planes that it lies behind.
    pub planes: &'a [Plane],
    /// What a trace pays to test it, counted in brushes.
    pub cost: f64,
}

/// A part of space.
#[derive(Clone, Debug, PartialEq)]
pub enum Partition {
    /// The numbers of the occupants that reach into it, in rising order.
    Cell(Vec<u32>),
    /// Two halves.
    Split {
        /// 0, 1 or 2 for x, y or z.
        axis: usize,
        /// Where they meet on that axis: a whole number.
        at: f64,
        /// The high half and the low.
        halves: Box<[Partition; 2]>,
    },
}

impl Occupant<'_> {
    /// Whether it may reach into a box. With a brush's bevels among its planes, this is exact.
    pub(crate) fn reaches(&self, cell: Bounds) -> bool {
        let is_clear = |plane: &Plane| {
            let nearest = DVec3::select(plane.normal.cmplt(DVec3::ZERO), cell.max, cell.min);
            plane.height(nearest) > 0.25
        };
        self.bounds.touches(cell) && !self.planes.iter().any(is_clear)
    }
}

impl Partition {
    /// Splits space for as long as that makes the average trace cheaper.
    pub fn new(occupants: &[Occupant]) -> Self {
        let boxes = occupants.iter().map(|it| it.bounds);
        let all = Vec::from_iter(0..occupants.len() as u32);
        divide(occupants, all, boxes.fold(Bounds::EMPTY, Bounds::union), 0)
    }
}

fn divide(occupants: &[Occupant], members: Vec<u32>, cell: Bounds, depth: u32) -> Partition {
    let best = (depth < MOST_DEPTH).then(|| best_split(occupants, &members, cell));
    let Some((axis, at)) = best.flatten() else {
        return Partition::Cell(members);
    };
    let [high, low] = halves(cell, axis, at);
    let half = |half: Bounds, is_on_its_side: &dyn Fn(Bounds) -> bool| {
        let within = members.iter().copied().filter(|&member| {
            let occupant = &occupants[member as usize];
            let Bounds { min, max } = occupant.bounds;
            let is_cut = min[axis] < at && at < max[axis];
            is_on_its_side(occupant.bounds) && (!is_cut || occupant.reaches(half))
        });
        divide(occupants, within.collect(), half, depth + 1)
    };
    let halves = Box::new([
        half(high, &|it| it.max[axis] > at),
        half(low, &|it| it.min[axis] < at),
    ]);
    Partition::Split { axis, at, halves }
}

fn halves(cell: Bounds, axis: usize, at: f64) -> [Bounds; 2] {
    let (mut high, mut low) = (cell, cell);
    (high.min[axis], low.max[axis]) = (at, at);
    [high, low]
}

/// In proportion to how many traces pass through a cell.
fn traffic(cell: Bounds) -> f64 {
    let size = cell.size() + TRAVELLER;
    size.x * size.y + size.y * size.z + size.z * size.x
}

fn best_split(occupants: &[Occupant], members: &[u32], cell: Bounds) -> Option<(usize, f64)> {
    let members = || members.iter().map(|&it| &occupants[it as usize]);
    let whole: f64 = members().map(|it| it.cost).sum();
    let around = members().fold(Bounds::EMPTY, |all, it| all.union(it.bounds));
    let (mut best, mut least) = (None, whole);
    for axis in 0..3 {
        let samples = members().step_by(members().len().div_ceil(SAMPLES).max(1));
        let boxes = samples.map(|it| it.bounds).chain([around]);
        let sides = boxes.flat_map(|it| [it.min[axis].floor(), it.max[axis].ceil()]);
        let mut places = Vec::from_iter(sides.chain([cell.centre()[axis].round()]));
        places.retain(|&at| cell.min[axis] + 1.0 < at && at < cell.max[axis] - 1.0);
        places.sort_by(f64::total_cmp);
        places.dedup();

        // What first reaches below each place, and what no longer reaches above it.
        let mut changes = vec![[0.0; 2]; places.len() + 1];
        for Occupant { bounds, cost, .. } in members() {
            changes[places.partition_point(|&at| at <= bounds.min[axis])][0] += cost;
            changes[places.partition_point(|&at| at < bounds.max[axis])][1] += cost;
        }
        let (mut below, mut above) = (0.0, whole);
        for (at, [arriving, leaving]) in places.into_iter().zip(changes) {
            (below, above) = (below + arriving, above - leaving);
            let [high, low] = halves(cell, axis, at).map(traffic);
            let cost = NODE_COST + (high * above + low * below) / traffic(cell);
            if cost < least {
                (best, least) = (Some((axis, at + 0.0)), cost);
            }
        }
    }
    best
}
