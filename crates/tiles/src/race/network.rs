//! Every road from the start to the finish, and the shortest of them.

use std::{
    cmp::Reverse,
    collections::{BinaryHeap, HashMap},
};

use chicane_scene::tiles::{Brick, TileTrack};

use super::{Leg, leg::Joints, starts};

/// The road is followed for no more legs than this.
const MOST_LEGS: usize = 200_000;
/// A leap counts as this many tiles, so that a whole road is preferred.
const LEAP_TILES: f64 = 20.0;

/// Where the road from the start leads.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Ending {
    /// Back to the start.
    Circuit,
    /// To another tile, which is a finish.
    Finish,
    /// Nowhere yet.
    Open,
}

/// The legs that lie on some road from the start to the end. The first is the start and the last is
/// the end, so a circuit has its start twice.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Race {
    /// Each leg.
    pub legs: Vec<Leg>,
    /// For each leg, those that may follow it.
    pub next: Vec<Vec<usize>>,
    /// The legs of the shortest road, from the first to the last.
    pub main: Vec<usize>,
    /// What the last leg is.
    pub ending: Ending,
}

/// All that can be reached from the start.
#[derive(Default)]
struct Search {
    legs: Vec<Leg>,
    next: Vec<Vec<usize>>,
    /// The leg before each on the shortest road to it.
    before: Vec<usize>,
    /// The legs, from the nearest.
    order: Vec<usize>,
}

impl Search {
    /// It stops at a finish, and where it comes back to the start.
    fn from(track: &TileTrack, start: Leg) -> Self {
        let (joints, mut search) = (Joints::new(track), Self::default());
        let (mut known, mut distances) = (HashMap::new(), vec![0.0]);
        (search.legs, search.next, search.before) = (vec![start], vec![Vec::new()], vec![0]);
        // Distances are not negative, so their bits are in order.
        let mut queue = BinaryHeap::from([Reverse((0_f64.to_bits(), 0))]);
        while let Some(Reverse((bits, index))) = queue.pop() {
            if bits != f64::to_bits(distances[index]) {
                continue;
            }
            search.order.push(index);
            let leg = search.legs[index];
            let is_end = index > 0 && (leg == start || is_finish(track, leg, start));
            if is_end || search.legs.len() > MOST_LEGS {
                continue;
            }
            let (following, leaps) = joints.after(leg);
            let leap = f64::from(u8::from(leaps)) * LEAP_TILES * track.set.size.x;
            let distance = distances[index] + leg.length(track) + leap;
            for leg in following.into_iter().filter(|&it| it != start.reversed()) {
                let next = *known.entry(leg).or_insert_with(|| {
                    search.legs.push(leg);
                    search.next.push(Vec::new());
                    search.before.push(index);
                    distances.push(f64::INFINITY);
                    distances.len() - 1
                });
                search.next[index].push(next);
                if distance < distances[next] {
                    (distances[next], search.before[next]) = (distance, index);
                    queue.push(Reverse((distance.to_bits(), next)));
                }
            }
        }
        search
    }
}

fn is_finish(track: &TileTrack, leg: Leg, start: Leg) -> bool {
    let tile = track.tile(leg.brick);
    tile.is_finish && !tile.is_start && leg.brick != start.brick
}

/// For each leg, those that lead to it.
fn inverted(next: &[Vec<usize>]) -> Vec<Vec<usize>> {
    let mut previous = vec![Vec::new(); next.len()];
    for (from, next) in next.iter().enumerate() {
        next.iter().for_each(|&to| previous[to].push(from));
    }
    previous
}

impl Race {
    /// The race of a grid, if it has a start tile. It ends at the nearest finish tile, or else back
    /// at the start, or else as far away as the road leads.
    pub fn of(track: &TileTrack) -> Option<Self> {
        Self::from_first(track, starts(track))
    }

    /// The race from the first of these start tiles that has a way.
    pub(super) fn from_first(
        track: &TileTrack,
        mut starts: impl Iterator<Item = Brick>,
    ) -> Option<Self> {
        let start = Leg {
            brick: starts.find(|&it| !track.tile(it).ways.is_empty())?,
            way: 0,
            backwards: false,
        };
        let search = Search::from(track, start);
        let nearest = |is_end: &dyn Fn(Leg) -> bool, ending| {
            let found = (search.order[1..].iter()).find(|&&it| is_end(search.legs[it]));
            Some((*found?, ending))
        };
        let mut furthest = search.order.iter().rev().copied();
        let (end, ending) = nearest(&|leg| is_finish(track, leg, start), Ending::Finish)
            .or_else(|| nearest(&|leg| leg == start, Ending::Circuit))
            .or_else(|| {
                Some((
                    furthest.find(|&it| search.next[it].is_empty())?,
                    Ending::Open,
                ))
            })
            .or_else(|| Some((*search.order.last()?, Ending::Open)))?;

        let (previous, mut arrives) = (inverted(&search.next), vec![false; search.legs.len()]);
        let mut waiting = vec![end];
        while let Some(index) = waiting.pop() {
            if !std::mem::replace(&mut arrives[index], true) {
                waiting.extend(&previous[index]);
            }
        }
        let kept = search.order.iter().copied();
        let kept = Vec::from_iter(kept.filter(|&it| arrives[it] && it != end).chain([end]));
        let mut places = vec![None; search.legs.len()];
        for (place, &index) in kept.iter().enumerate() {
            places[index] = Some(place);
        }
        let back = std::iter::successors(Some(end), |&it| (it > 0).then(|| search.before[it]));
        let mut main = Vec::from_iter(back.filter_map(|it| places[it]));
        main.reverse();
        let next = |&index: &usize| {
            let next = search.next[index].iter().filter(|_| index != end);
            next.filter_map(|&it| places[it]).collect()
        };
        Some(Self {
            legs: kept.iter().map(|&it| search.legs[it]).collect(),
            next: kept.iter().map(next).collect(),
            main,
            ending,
        })
    }

    /// The same roads, from the end to the start.
    pub fn reversed(&self) -> Self {
        let mirror = |indices: &[usize]| {
            Vec::from_iter(indices.iter().rev().map(|it| self.legs.len() - 1 - it))
        };
        let previous = inverted(&self.next);
        Self {
            legs: self.legs.iter().rev().map(|it| it.reversed()).collect(),
            next: previous.iter().rev().map(|it| mirror(it)).collect(),
            main: mirror(&self.main),
            ending: self.ending,
        }
    }

    /// The legs of the shortest road, with a circuit's start only once.
    pub fn main_legs(&self) -> impl Iterator<Item = Leg> {
        let count = self.main.len() - usize::from(self.ending == Ending::Circuit);
        self.main[..count].iter().map(|&index| self.legs[index])
    }

    /// For each leg of `main`, whether every road goes through it.
    pub(super) fn shared(&self) -> Vec<bool> {
        // The furthest place on the main road that each leg leads to without touching it before.
        let (previous, mut reach) = (inverted(&self.next), vec![None; self.legs.len()]);
        for (place, &index) in self.main.iter().enumerate() {
            reach[index] = Some(place);
        }
        for (place, &index) in self.main.iter().enumerate().rev() {
            let mut waiting = previous[index].clone();
            while let Some(index) = waiting.pop() {
                if reach[index].is_none() {
                    reach[index] = Some(place);
                    waiting.extend(&previous[index]);
                }
            }
        }
        let mut furthest = 0;
        let is_shared = |(place, &index): (usize, &usize)| {
            let is_shared = furthest <= place;
            let reached = self.next[index].iter().filter_map(|&it| reach[it]);
            furthest = reached.fold(furthest, usize::max);
            is_shared
        };
        self.main.iter().enumerate().map(is_shared).collect()
    }
}
