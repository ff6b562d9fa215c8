//! Derives a track's routes from its tiles, as the game's editor does. The game itself only trusts
//! what the file stores.

mod step;

use std::collections::{BTreeMap, BTreeSet, VecDeque};

use chicane_scene::tiles::{Brick, Cell, Grid};

use self::step::Roads;
use crate::Description;

/// Backing up from fork to fork can take for ever, so the search has this many steps, and a few
/// more for each column.
const STEPS: usize = 200_000;

/// A checkpoint of a route.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub struct Stop {
    /// The road tile there.
    pub brick: Brick,
    /// An index into its passages.
    pub passage: usize,
    /// Whether that is driven from its entry to its exit.
    pub forward: bool,
}

/// The routes that a grid's tiles make.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Routes {
    /// The main route, which is the first that works when going straight on, and then the
    /// alternatives. A circuit has its start twice.
    pub routes: Vec<Vec<Stop>>,
    /// Whether the main route ends on a finish.
    pub is_complete: bool,
    /// Where a road ended, each time that it was tried.
    pub dead_ends: Vec<Cell>,
    /// Whether the search ran out of steps.
    pub gave_up: bool,
    /// Where the start tiles are. The game wants exactly one.
    pub starts: Vec<Cell>,
    /// Where the finish tiles are. The game wants exactly one.
    pub finishes: Vec<Cell>,
}

/// What arriving somewhere means for the route.
enum Arrival {
    Onward,
    Complete,
    /// With the place to mark if there is no way back.
    Blocked(Option<Cell>),
}

struct Search<'a> {
    roads: Roads<'a>,
    found: Routes,
    /// The route and index of each inner checkpoint, by its place.
    passed: BTreeMap<Cell, Vec<(usize, usize)>>,
    steps_left: usize,
}

impl Routes {
    /// Those of a grid whose slots are indices into `descriptions`.
    pub(crate) fn derive(grid: &Grid, descriptions: &[Description]) -> Self {
        let roads = Roads { grid, descriptions };
        let flagged = |has: fn(&Description) -> bool| {
            Vec::from_iter(grid.bricks().filter(|&it| has(roads.description(it))))
        };
        let (starts, finishes) = (flagged(|it| it.is_start), flagged(|it| it.is_finish));
        let mut search = Search {
            roads,
            found: Self::default(),
            passed: BTreeMap::new(),
            steps_left: STEPS + 4 * (grid.columns() * grid.rows()) as usize,
        };
        let mut waiting = VecDeque::new();
        match starts[..] {
            [brick] => waiting.push_back(Stop::at(brick, 0)),
            [first, second, ..] => search.found.dead_ends = vec![first.cell, second.cell],
            [] => {}
        }
        while let Some(first) = waiting.pop_front() {
            waiting.extend(search.follow(first));
        }
        Self {
            starts: starts.iter().map(|it| it.cell).collect(),
            finishes: finishes.iter().map(|it| it.cell).collect(),
            ..search.found
        }
    }

    /// Why the game cannot race the track, in a sentence, if it cannot.
    pub fn obstacle(&self) -> Option<String> {
        let last = self.routes.first().and_then(|main| main.last());
        let cause = match (self.starts.len(), self.finishes.len(), last) {
            (0, ..) => "it has no start tile".into(),
            (starts @ 2.., ..) => format!("it has {starts} start tiles"),
            (_, 0, _) => "it has no finish tile".into(),
            (_, finishes @ 2.., _) => format!("it has {finishes} finish tiles"),
            (.., Some(last)) if !self.is_complete => {
                format!("the road from the start ends at {}", last.brick.cell)
            }
            _ => return None,
        };
        Some(format!("The track cannot be raced: {cause}."))
    }
}

impl Stop {
    fn at(brick: Brick, passage: usize) -> Self {
        Self {
            brick,
            passage,
            forward: true,
        }
    }
}

impl Search<'_> {
    /// Follows one route, and returns the first stops of those that fork from it.
    fn follow(&mut self, first: Stop) -> Vec<Stop> {
        let number = self.found.routes.len();
        let (mut route, mut forks) = (vec![first], Vec::new());
        let is_complete = loop {
            if self.steps_left == 0 {
                self.found.gave_up = true;
                let mut known = BTreeSet::new();
                let unrepeated = route.iter().take_while(|&&it| known.insert(it)).count();
                self.cut(&mut route, unrepeated);
                break false;
            }
            self.steps_left -= 1;
            match self.advance(&mut route, &mut forks) {
                Arrival::Onward => {}
                Arrival::Complete => break true,
                Arrival::Blocked(mark) => {
                    let Some(fork) = forks.pop() else {
                        self.found.dead_ends.extend(mark.filter(|_| number == 0));
                        break false;
                    };
                    self.cut(&mut route, fork + 1);
                    route[fork] = Stop::at(route[fork].brick, 1);
                }
            }
        };
        let branches = forks.iter().filter(|_| is_complete);
        let branches = branches.map(|&it| Stop::at(route[it].brick, 1)).collect();
        self.found.is_complete |= is_complete;
        match is_complete || number == 0 {
            true => self.found.routes.push(route),
            false => self.cut(&mut route, 1),
        }
        branches
    }

    fn advance(&mut self, route: &mut Vec<Stop>, forks: &mut Vec<usize>) -> Arrival {
        let (number, index) = (self.found.routes.len(), route.len() - 1);
        let here = route[index].brick.cell;
        let Some(next) = self.roads.after(route[index]) else {
            self.found.dead_ends.push(here);
            return Arrival::Blocked(None);
        };
        if index > 0 {
            self.passed.entry(here).or_default().push((number, index));
        }
        route.push(next);
        let description = self.roads.description(next.brick);
        if description.is_finish {
            return Arrival::Complete;
        }
        if description.is_split && next.forward {
            forks.push(index + 1);
            return Arrival::Onward;
        }
        for &(other, at) in self.passed.get(&next.brick.cell).into_iter().flatten() {
            self.steps_left = self.steps_left.saturating_sub(1);
            let stops = self.found.routes.get(other).unwrap_or(route);
            let [before, after] = [at - 1, at + 1].map(|it| stops[it].brick.cell);
            match self.roads.after(next).map(|it| it.brick.cell) {
                Some(beyond) if beyond == after && other != number => return Arrival::Complete,
                Some(beyond) if beyond != after && beyond != before => {}
                _ => return Arrival::Blocked(Some(here)),
            }
        }
        Arrival::Onward
    }

    /// Shortens the route that is being followed.
    fn cut(&mut self, route: &mut Vec<Stop>, length: usize) {
        while route.len() > length {
            route.pop();
            if let [_, .., last] = route[..] {
                self.passed.entry(last.brick.cell).or_default().pop();
            }
        }
    }
}
