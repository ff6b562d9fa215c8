//! A* over the ends of roads.

use std::{
    cmp::Reverse,
    collections::{BTreeSet, BinaryHeap, HashMap},
    hash::{BuildHasherDefault, Hasher},
    iter::successors,
};

use chicane_scene::tiles::{Boundary, Brick, Grid, TileTrack};

use super::{
    ends::{End, Gap},
    moves::{CELL, Moves, Prices, TURN},
};
use crate::{land::ground::place_of, repair::Rules, trial::Trial};

/// So many ends are looked at first from each side, which shows if either is closely walled in.
const MOST_NEARBY: usize = 500;
/// The search for the cheapest road looks at this many ends. Then a hastier one takes over.
const MOST_CAREFUL: usize = 12_000;
/// All searches together look at no more than this.
const MOST_ENDS: usize = 400_000;
/// A trial is about as much work as this many ends.
const ENDS_PER_TRIAL: usize = 10;
/// How far above the highest tile a road may climb.
const HEADROOM: i32 = 2;
/// A road keeps out of the columns of this many of its own last tiles. Wider loops are rare, and
/// are caught when it is laid.
const OWN_TILES: usize = 12;

/// Why no road was found.
#[derive(Clone, Copy)]
pub(super) enum Lost {
    CursorShutIn,
    GoalShutIn,
    Tired,
}

#[derive(Clone, Copy)]
struct Node {
    end: Boundary,
    joint: usize,
    cost: u32,
    /// The node before, and the tile since.
    from: Option<(usize, Brick)>,
}

impl Node {
    /// Its end and joint, as one number.
    fn key(&self) -> u64 {
        let cell = self.end.cell;
        let parts = [cell.column, cell.row, cell.height].map(|it| u64::from(it as u16));
        let rest = (self.joint as u64) << 3 | self.end.side as u64;
        parts[0] << 48 | parts[1] << 32 | parts[2] << 16 | rest
    }
}

/// Hashes a [`Node::key`]. The map is never walked, so its order does not matter.
#[derive(Default)]
struct KeyHasher(u64);

impl Hasher for KeyHasher {
    fn write(&mut self, bytes: &[u8]) {
        bytes.iter().for_each(|&byte| self.write_u64(byte.into()));
    }

    fn write_u64(&mut self, key: u64) {
        let mixed = u128::from(self.0 ^ key) * 0x9E37_79B9_7F4A_7C15;
        self.0 = mixed as u64 ^ (mixed >> 64) as u64;
    }

    fn finish(&self) -> u64 {
        self.0
    }
}

enum Outcome {
    Found(Vec<Brick>),
    NoRoad,
    Tired,
}

pub(super) struct Finder<'a> {
    moves: Moves<'a>,
    prices: Prices<'a>,
    ceiling: i32,
    ruled_out: BTreeSet<Brick>,
    ends_seen: usize,
}

impl<'a> Finder<'a> {
    pub fn new(track: &'a TileTrack, trial: &'a Trial<'a>, rules: &Rules) -> Self {
        let highest = track.grid.bricks().map(|brick| brick.cell.height).max();
        Self {
            moves: Moves::new(&track.set, rules),
            prices: Prices::new(track, trial),
            ceiling: (highest.unwrap_or(0) + HEADROOM).min(Grid::MAX_HEIGHT),
            ruled_out: BTreeSet::new(),
            ends_seen: 0,
        }
    }

    pub fn rule_out(&mut self, brick: Brick) {
        self.ruled_out.insert(brick);
    }

    fn work(&self) -> usize {
        self.ends_seen + self.prices.trials * ENDS_PER_TRIAL
    }

    /// The tiles that close a gap.
    pub fn road(&mut self, gap: &Gap) -> Result<Vec<Brick>, Lost> {
        let (from, to) = (&[gap.from][..], &gap.to[..]);
        for (from, to, haste, most, lost) in [
            (from, to, 100, MOST_NEARBY, Lost::CursorShutIn),
            (to, from, 100, MOST_NEARBY, Lost::GoalShutIn),
            (from, to, 100, MOST_CAREFUL, Lost::CursorShutIn),
            (to, from, 130, MOST_CAREFUL, Lost::GoalShutIn),
            (from, to, 200, MOST_ENDS / 2, Lost::CursorShutIn),
            (to, from, 200, MOST_ENDS / 2, Lost::GoalShutIn),
        ] {
            match self.search(from, to, haste, most) {
                Outcome::Found(bricks) => return Ok(bricks),
                Outcome::NoRoad => return Err(lost),
                Outcome::Tired => {}
            }
        }
        Err(Lost::Tired)
    }

    /// The estimate counts for `haste` per cent, so at 100 the road is the cheapest.
    fn search(&mut self, from: &[End], to: &[End], haste: u32, most: usize) -> Outcome {
        let mut node = |end: &End| Node {
            end: end.end,
            joint: self.moves.joint(end.brick, end.end),
            cost: 0,
            from: None,
        };
        let mut nodes = Vec::from_iter(from.iter().map(&mut node));
        let goals = Vec::from_iter(to.iter().map(node));
        let useful = (self.moves).useful(&Vec::from_iter(goals.iter().map(|it| it.joint)));
        let rank = |node: &Node, index: usize| {
            let left = goals.iter().map(|goal| estimate(node.end, goal.end)).min();
            let left = left.unwrap_or(0);
            Reverse((node.cost + left * haste / 100, left, index))
        };
        let mut queue = BinaryHeap::from_iter(nodes.iter().zip(0..).map(|(it, n)| rank(it, n)));
        // The least cost of each end so far, or 0 once the search has gone on from it.
        let mut costs = HashMap::<u64, u32, BuildHasherDefault<KeyHasher>>::default();
        let last = self.ends_seen + most;

        while let Some(Reverse((.., index))) = queue.pop() {
            let node = nodes[index];
            if costs.insert(node.key(), 0) == Some(0) {
                continue;
            }
            let entry = node.end.opposite();
            if (goals.iter()).any(|it| it.end == entry && self.moves.fit(node.joint, it.joint)) {
                return Outcome::Found(way_back(&nodes, index).collect());
            }
            self.ends_seen += 1;
            if self.ends_seen > last || self.work() > MOST_ENDS {
                return Outcome::Tired;
            }
            for &number in self.moves.following(node.joint, node.end.side) {
                let next = &self.moves.all[number];
                if !useful[number] || !self.prices.keeps_land(next, entry.cell) {
                    continue;
                }
                let cell = entry.cell + next.brick.cell;
                let brick = Brick { cell, ..next.brick };
                let mut reached = Node {
                    end: Boundary::new(entry.cell + next.exit.cell, next.exit.side),
                    joint: next.exit_joint,
                    cost: node.cost + next.cost,
                    from: Some((index, brick)),
                };
                let known = costs.get(&reached.key()).copied().unwrap_or(u32::MAX);
                if reached.cost >= known || reached.end.cell.height > self.ceiling {
                    continue;
                }
                let Some(price) = self.prices.of(number, next, entry.cell) else {
                    continue;
                };
                reached.cost += price;
                let beyond = reached.end.opposite();
                let is_ahead = |it| place_of(it) == (beyond.cell.column, beyond.cell.row);
                if reached.cost < known
                    && !self.ruled_out.contains(&brick)
                    && (goals.iter().any(|goal| goal.end == beyond)
                        || !way_back(&nodes, index).take(OWN_TILES).any(is_ahead))
                {
                    costs.insert(reached.key(), reached.cost);
                    queue.push(rank(&reached, nodes.len()));
                    nodes.push(reached);
                }
            }
        }
        Outcome::NoRoad
    }
}

/// The tiles that lead to a node, from the last.
fn way_back(nodes: &[Node], index: usize) -> impl Iterator<Item = Brick> {
    successors(nodes[index].from, |&(before, _)| nodes[before].from).map(|(_, brick)| brick)
}

/// The least that a road from one open end to another can cost.
fn estimate(end: Boundary, goal: Boundary) -> u32 {
    let (apart, ahead) = (goal.cell - end.opposite().cell, end.side.step());
    let (along, aside) = (
        apart.column * ahead.column + apart.row * ahead.row,
        apart.column * ahead.row - apart.row * ahead.column,
    );
    let turns = match goal.side {
        side if side == end.side => 2,
        side if side != end.side.opposite() => 1,
        _ if along < 0 => 4,
        _ => 2 * u32::from(aside != 0),
    };
    let cells = (along.abs() + aside.abs()).max(apart.height.abs());
    cells as u32 * CELL + turns * TURN
}
