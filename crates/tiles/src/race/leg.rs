//! One way of one tile, and the ways that follow it.

use std::collections::BTreeSet;

use chicane_scene::{
    DVec3,
    tiles::{Boundary, Brick, Cell, TileTrack, Way},
};

/// How many steps a car may drop, where roads may stay open.
const DEEPEST_DROP: i32 = 2;
/// A road that ends steeper than this throws a car over one cell.
const LEAST_RAMP: f64 = 0.05;

/// A way of a tile, driven in one direction.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub struct Leg {
    /// The tile.
    pub brick: Brick,
    /// An index into its ways.
    pub way: usize,
    /// Whether it runs from the way's second end to its first.
    pub backwards: bool,
}

impl Leg {
    /// The same way in the other direction.
    pub(crate) fn reversed(self) -> Self {
        let backwards = !self.backwards;
        Self { backwards, ..self }
    }

    fn shape(self, track: &TileTrack) -> &Way {
        &track.tile(self.brick).ways[self.way]
    }

    /// The boundary that it leaves by.
    pub(crate) fn exit(self, track: &TileTrack) -> Boundary {
        (self.brick).boundary_at(self.shape(track).ends[usize::from(!self.backwards)])
    }

    /// The width of its road.
    pub fn width(self, track: &TileTrack) -> f64 {
        self.shape(track).width
    }

    /// The middle of its road, in driving order. It has at least two points.
    pub fn path(self, track: &TileTrack) -> Vec<DVec3> {
        let way = self.shape(track);
        let mut path = Vec::from_iter(way.path.iter().map(|&it| track.point(self.brick, it)));
        if path.len() < 2 {
            let sills = way.ends.map(|end| self.brick.boundary_at(end));
            let sills = sills.map(|end| track.boundary_bounds(end));
            path = sills.map(|it| it.centre().with_z(it.min.z)).into();
        }
        if self.backwards {
            path.reverse();
        }
        path
    }

    /// The length of its road.
    pub fn length(self, track: &TileTrack) -> f64 {
        match &self.shape(track).path[..] {
            [] | [_] => length(&self.path(track)),
            path => length(path),
        }
    }

    /// The point that lies some way past its middle, and the direction there. It stays on the leg.
    pub fn past_middle(self, track: &TileTrack, distance: f64) -> (DVec3, DVec3) {
        let path = self.path(track);
        let middle = length(&path) / 2.0 + distance;
        let around = track.set.size.x / 40.0;
        let ahead = point_at(&path, middle + around) - point_at(&path, middle - around);
        (point_at(&path, middle), ahead.normalize_or(DVec3::Y))
    }

    fn ends_as_ramp(self, track: &TileTrack) -> bool {
        let path = self.path(track);
        let back = point_at(&path, length(&path) * 0.75);
        (path[path.len() - 1] - back).normalize_or_zero().z > LEAST_RAMP
    }
}

fn length(path: &[DVec3]) -> f64 {
    path.windows(2).map(|it| it[0].distance(it[1])).sum()
}

fn point_at(path: &[DVec3], distance: f64) -> DVec3 {
    let mut left = distance.max(0.0);
    for pair in path.windows(2) {
        let step = pair[0].distance(pair[1]);
        if left < step {
            return pair[0].lerp(pair[1], left / step);
        }
        left -= step;
    }
    path[path.len() - 1]
}

/// Finds the legs that follow each other.
pub(crate) struct Joints<'a> {
    track: &'a TileTrack,
    /// From the column of a way's end to that of its tile, for every way of the set.
    reaches: BTreeSet<(i32, i32)>,
    /// In a set with no dead end, a car leaps off a road that stops.
    has_leaps: bool,
}

impl<'a> Joints<'a> {
    pub fn new(track: &'a TileTrack) -> Self {
        let ways = track.set.tiles.iter().flat_map(|tile| &tile.ways);
        let cells = ways.flat_map(|way| way.ends).map(|end| end.cell);
        let cells = cells.flat_map(|cell| (0..4).map(move |turn| cell.turned(turn)));
        Self {
            track,
            reaches: cells.map(|cell| (cell.column, cell.row)).collect(),
            has_leaps: track.set.flags.iter().any(|flag| flag.may_stay_open),
        }
    }

    /// The legs that a car comes to next, and whether it has to leap.
    pub fn after(&self, leg: Leg) -> (Vec<Leg>, bool) {
        let entry = leg.exit(self.track).opposite();
        let joined = self.in_lane(leg, self.entered_by(entry));
        if !joined.is_empty() || !self.has_leaps {
            return (joined, false);
        }
        let beyond = entry.cell - entry.side.step();
        let cells = [entry.cell, beyond].into_iter();
        let cells = cells.take(1 + usize::from(leg.ends_as_ramp(self.track)));
        let drops = (0..=DEEPEST_DROP).map(|drop| Cell::new(0, 0, drop));
        let landings = drops.flat_map(|drop| cells.clone().map(move |cell| cell - drop));
        let mut landings = landings.map(|cell| self.entered_by(Boundary::new(cell, entry.side)));
        (landings.find(|it| !it.is_empty()).unwrap_or_default(), true)
    }

    /// Of two carriageways, a car keeps to the one that it is on.
    fn in_lane(&self, leg: Leg, mut following: Vec<Leg>) -> Vec<Leg> {
        if following.len() > 1 {
            let end = leg.reversed().path(self.track)[0];
            let is_in_line = |it: &Leg| it.path(self.track)[0].distance(end) < it.width(self.track);
            if following.iter().any(is_in_line) {
                following.retain(is_in_line);
            }
        }
        following
    }

    fn entered_by(&self, entry: Boundary) -> Vec<Leg> {
        let mut legs = Vec::new();
        for &(columns, rows) in &self.reaches {
            let Cell { column, row, .. } = entry.cell - Cell::new(columns, rows, 0);
            for brick in self.track.grid.bricks_at(column, row) {
                for (way, shape) in self.track.tile(brick).ways.iter().enumerate() {
                    let ends = [false, true].into_iter().zip(shape.ends);
                    let entered = ends.filter(|end| brick.boundary_at(end.1) == entry);
                    legs.extend(entered.map(|(backwards, _)| Leg {
                        brick,
                        way,
                        backwards,
                    }));
                }
            }
        }
        legs
    }
}
