//! Tells a valid lap of a tile track from a short cut. The penalty is that of the cheapest road from
//! the start to the car, on which the tiles that it has driven through cost nothing. So every branch
//! of a fork is valid, and going back for a tile takes its penalty away.

use std::{cmp::Reverse, collections::BinaryHeap};

use chicane_scene::{Bounds, DVec3, Direction, Hierarchy, Id, tiles::TileTrack};
use chicane_tiles::race::{Ending, Leg, Race};

/// As a share of a tile's side: how far beside the middle of its road a car is still on the tile.
const REACH: f64 = 0.45;
/// As a share of a tile's height: how far above or below its road a car is still on it.
const HEIGHT: f64 = 0.5;
/// A tile with no penalty time is still not skipped for nothing.
const LEAST_COST: f64 = 1e-6;

/// The middle of a leg, which a car must pass in the leg's direction.
#[derive(Clone, Debug)]
struct Mark {
    tile: Option<Id>,
    penalty_seconds: f64,
    middle: DVec3,
    ahead: DVec3,
    reach: f64,
}

#[derive(Clone, Debug)]
pub(crate) struct Penalties {
    /// The first is the start and the last the end, which have gates instead.
    marks: Vec<Mark>,
    tree: Hierarchy,
    next: Vec<Vec<usize>>,
    height: f64,
    passed: Vec<bool>,
    latest: usize,
    pub is_unfinished: bool,
    pub seconds: f64,
    pub skipped: Vec<Id>,
}

impl Penalties {
    pub fn new(track: &TileTrack, direction: Direction) -> Option<Self> {
        let mut race = Race::of(track)?;
        if direction == Direction::Reverse {
            race = race.reversed();
        }
        let mark = |leg: &Leg| {
            let (middle, ahead) = leg.past_middle(track, 0.0);
            Mark {
                tile: track.id_of(leg.brick),
                penalty_seconds: track.tile(leg.brick).penalty_seconds.max(0.0),
                middle,
                ahead,
                reach: (track.set.size.x * REACH).max(leg.width(track) / 2.0),
            }
        };
        let marks = Vec::from_iter(race.legs.iter().map(mark));
        // A car may fly over a tile at any height.
        let sky = DVec3::Z * track.set.size.x * 10.0;
        let around = |it: &Mark| Bounds::of([it.middle - it.reach, it.middle + it.reach + sky]);
        let mut penalties = Self {
            tree: Hierarchy::new(marks.iter().map(around)),
            passed: vec![false; marks.len()],
            marks,
            next: race.next,
            height: track.set.size.z * HEIGHT,
            latest: 0,
            is_unfinished: race.ending == Ending::Open,
            seconds: 0.0,
            skipped: Vec::new(),
        };
        penalties.restart();
        Some(penalties)
    }

    pub fn restart(&mut self) {
        self.passed.fill(false);
        (self.passed[0], self.latest, self.seconds) = (true, 0, 0.0);
        self.skipped.clear();
    }

    /// Notes a move of the car.
    pub fn pass(&mut self, [from, to]: [DVec3; 2]) {
        for index in self.tree.touching(Bounds::of([to])) {
            let index = index as usize;
            let mark = &self.marks[index];
            let [before, after] = [from, to].map(|it| (it - mark.middle).dot(mark.ahead));
            if before > 0.0 || after <= 0.0 || index == 0 || index == self.marks.len() - 1 {
                continue;
            }
            let left = DVec3::Z.cross(mark.ahead).normalize_or(DVec3::X);
            let height = (to - mark.middle).dot(mark.ahead.cross(left));
            let is_next = self.next[self.latest].contains(&index);
            if (to - mark.middle).dot(left).abs() <= mark.reach
                && height >= -self.height
                && (is_next || height <= self.height)
            {
                self.reach(index);
            }
        }
    }

    /// Notes that the car has gone through the last gate.
    pub fn finish(&mut self) {
        self.reach(self.marks.len() - 1);
    }

    fn reach(&mut self, index: usize) {
        let is_clean = self.skipped.is_empty() && self.next[self.latest].contains(&index);
        (self.passed[index], self.latest) = (true, index);
        if !is_clean {
            let skipped = self.cheapest_road(index).into_iter();
            let skipped = skipped
                .filter(|&it| !self.passed[it])
                .map(|it| &self.marks[it]);
            self.seconds = (skipped.clone()).fold(0.0, |sum, it| sum + it.penalty_seconds);
            self.skipped = skipped.filter_map(|it| it.tile).collect();
        }
    }

    fn cheapest_road(&self, end: usize) -> Vec<usize> {
        let mut before = vec![None; self.marks.len()];
        // Costs are not negative, so their bits are in order.
        let mut queue = BinaryHeap::from([Reverse((0_f64.to_bits(), 0, 0))]);
        while let Some(Reverse((cost, index, from))) = queue.pop()
            && before[end].is_none()
        {
            if before[index].is_some() {
                continue;
            }
            before[index] = Some(from);
            for &next in &self.next[index] {
                let more = match self.passed[next] {
                    true => 0.0,
                    false => self.marks[next].penalty_seconds.max(LEAST_COST),
                };
                queue.push(Reverse((
                    (f64::from_bits(cost) + more).to_bits(),
                    next,
                    index,
                )));
            }
        }
        let back = std::iter::successors(Some(end), |&it| before[it].filter(|_| it > 0));
        let mut road = Vec::from_iter(back);
        road.reverse();
        road
    }
}
