//! The tiles that a closing road may be made of, and what each costs where.

use std::collections::{BTreeMap, BTreeSet};

use chicane_scene::tiles::{Boundary, Brick, Cell, Land, Side, Slot, TileRole, TileSet, TileTrack};

use crate::{
    land::ground,
    repair::Rules,
    trial::{self, Joint, Trial},
};

/// The cost of going one cell, to which all others relate.
pub(super) const CELL: u32 = 10;
pub(super) const TURN: u32 = 4;
const SUPPORT: u32 = 2;
const CLEARING_SCENERY: u32 = 15;
/// A way that leaves its own column is a part of something larger, which may not fit.
const PART: u32 = 20;

/// Kinds that the autopilot cannot be relied on to get through.
const STUNTS: [&str; 4] = ["jump", "loop", "corkscrew", "obstacle"];

/// A way of a tile, entered from one side. Cells are steps from the cell that the road comes into.
#[derive(Clone, Copy)]
pub(super) struct Move {
    pub brick: Brick,
    pub exit: Boundary,
    /// Indices into [`Moves::joints`].
    pub entry_joint: usize,
    pub exit_joint: usize,
    pub cost: u32,
    land: Option<Land>,
}

pub(super) struct Moves<'a> {
    set: &'a TileSet,
    /// The plainest first.
    pub all: Vec<Move>,
    joints: Vec<Joint>,
    /// For each joint and each side that a road leaves by, the moves that can follow.
    following: Vec<[Vec<usize>; 4]>,
    /// The way ahead, for each move.
    headings: Vec<Side>,
}

pub(super) fn is_level(side: Side) -> bool {
    !matches!(side, Side::Top | Side::Bottom)
}

impl<'a> Moves<'a> {
    pub fn new(set: &'a TileSet, rules: &Rules) -> Self {
        let mut moves = Self {
            set,
            all: Vec::new(),
            joints: Vec::new(),
            following: Vec::new(),
            headings: Vec::new(),
        };
        let mut shapes = Vec::from_iter(rules.shapes.iter().filter(|shape| {
            let is_stunt = STUNTS.contains(&set.tile(shape.tile).kind.as_str());
            shape.role == TileRole::Road && !shape.is_fixed && !shape.is_fork && !is_stunt
        }));
        shapes.sort_by_key(|shape| trial::reluctance(set.tile(shape.tile)));
        let mut twins = BTreeSet::new();
        for shape in shapes.into_iter().filter(|shape| twins.insert(shape.twin)) {
            for &([one, other], _) in &shape.ways {
                if is_level(one.side) && is_level(other.side) {
                    moves.add(shape.at(Cell::ZERO), one, other);
                    moves.add(shape.at(Cell::ZERO), other, one);
                }
            }
        }
        moves.list_following();
        moves
    }

    fn add(&mut self, brick: Brick, entry: Boundary, exit: Boundary) {
        let [entry_joint, exit_joint] = [entry, exit].map(|end| self.number(brick, end));
        let (heading, across) = (entry.side.opposite(), exit.cell - entry.cell);
        let further = (across.column.abs() + across.row.abs()) as u32;
        let cost = CELL
            + further * (CELL + PART)
            + u32::from(exit.side != heading) * TURN
            + trial::reluctance(self.set.tile(brick.tile));
        let cell = Cell::ZERO - entry.cell;
        let brick = Brick { cell, ..brick };
        self.headings.push(heading);
        self.all.push(Move {
            brick,
            exit: Boundary::new(across, exit.side),
            entry_joint,
            exit_joint,
            cost,
            land: ground::of(self.set, brick).filter(|&land| ground::is_whole(land)),
        });
    }

    fn number(&mut self, brick: Brick, end: Boundary) -> usize {
        let joint = trial::joint(self.set, brick, end);
        let known = self.joints.iter().position(|it| *it == joint);
        known.unwrap_or_else(|| {
            self.joints.push(joint);
            self.joints.len() - 1
        })
    }

    fn list_following(&mut self) {
        for joint in self.following.len()..self.joints.len() {
            let mut lists: [Vec<usize>; 4] = Default::default();
            for (index, next) in self.all.iter().enumerate() {
                if self.fit(joint, next.entry_joint) {
                    lists[self.headings[index] as usize].push(index);
                }
            }
            self.following.push(lists);
        }
    }

    /// The number of the joint that a brick has at one of its ends.
    pub fn joint(&mut self, brick: Brick, end: Boundary) -> usize {
        let number = self.number(brick, end);
        self.list_following();
        number
    }

    /// Whether two joints meet each other.
    pub fn fit(&self, one: usize, other: usize) -> bool {
        let is_met = |own: usize, facing: usize| {
            self.joints[own].iter().all(|&flag| {
                let meets = &self.set.flags[usize::from(flag)].meets;
                meets.is_empty() || meets.iter().any(|it| self.joints[facing].contains(it))
            })
        };
        is_met(one, other) && is_met(other, one)
    }

    /// For each move, whether a road to these joints has any use for it. Once a road is plain, it
    /// turns into banking, a pipe or the like only to meet its goal.
    pub fn useful(&self, goals: &[usize]) -> Vec<bool> {
        let is_plain = |joint| {
            self.all
                .first()
                .is_some_and(|it| self.fit(joint, it.entry_joint))
        };
        let is_useful = |next: &Move| {
            !is_plain(next.entry_joint)
                || is_plain(next.exit_joint)
                || self.set.tile(next.brick.tile).kind == "tunnel"
                || goals.iter().any(|&goal| self.fit(next.exit_joint, goal))
        };
        self.all.iter().map(is_useful).collect()
    }

    pub fn following(&self, joint: usize, side: Side) -> &[usize] {
        let lists = self.following[joint].get(side as usize);
        lists.map_or(&[], Vec::as_slice)
    }
}

/// Columns that hold the same tiles, at whatever height, and what has been tried in them.
struct Sort {
    /// With its lowest tile at height 0.
    stack: Vec<Slot>,
    land: Option<Land>,
    prices: BTreeMap<(usize, i32), Option<u32>>,
}

/// What each move costs in each column, beyond its own cost.
pub(super) struct Prices<'a> {
    track: &'a TileTrack,
    trial: &'a Trial<'a>,
    /// For each column that has been looked at, its sort and the height of its lowest tile.
    columns: Vec<Option<(u32, i32)>>,
    numbers: BTreeMap<Vec<Slot>, u32>,
    sorts: Vec<Sort>,
    /// How many trials have been made.
    pub trials: usize,
}

impl<'a> Prices<'a> {
    pub fn new(track: &'a TileTrack, trial: &'a Trial<'a>) -> Self {
        Self {
            track,
            trial,
            columns: vec![None; (track.grid.columns() * track.grid.rows()) as usize],
            numbers: BTreeMap::new(),
            sorts: Vec::new(),
            trials: 0,
        }
    }

    fn sort(&mut self, column: i32, row: i32) -> (u32, i32) {
        let grid = &self.track.grid;
        *self.columns[(row * grid.columns() + column) as usize].get_or_insert_with(|| {
            let mut stack = grid.stack(column, row).to_vec();
            let floor = stack.iter().map(|slot| slot.height).min().unwrap_or(0);
            stack.iter_mut().for_each(|slot| slot.height -= floor);
            let number = self.numbers.entry(stack.clone()).or_insert_with(|| {
                let land = ground::at(self.track, (column, row));
                self.sorts.push(Sort {
                    stack,
                    land: land.map(|land| land.placed(0, -floor)),
                    prices: BTreeMap::new(),
                });
                self.sorts.len() as u32 - 1
            });
            (*number, floor)
        })
    }

    /// A quick test, which most moves fail: whether the move keeps the land of its column.
    pub fn keeps_land(&mut self, next: &Move, into: Cell) -> bool {
        let cell = into + next.brick.cell;
        self.track.grid.contains(cell.column, cell.row)
            && next.land.is_none_or(|land| {
                let (sort, floor) = self.sort(cell.column, cell.row);
                Some(land.placed(0, into.height - floor)) == self.sorts[sort as usize].land
            })
    }

    /// `None` if the column cannot take the move with this number, coming into this cell.
    pub fn of(&mut self, number: usize, next: &Move, into: Cell) -> Option<u32> {
        let cell = into + next.brick.cell;
        if !self.track.grid.contains(cell.column, cell.row) {
            return None;
        }
        let (sort, floor) = self.sort(cell.column, cell.row);
        let (sort, height) = (&mut self.sorts[sort as usize], into.height - floor);
        *sort.prices.entry((number, height)).or_insert_with(|| {
            self.trials += 1;
            let cell = Cell::new(0, 0, height + next.brick.cell.height);
            price(
                self.track,
                self.trial,
                &sort.stack,
                Brick { cell, ..next.brick },
            )
        })
    }
}

fn price(track: &TileTrack, trial: &Trial, stack: &[Slot], brick: Brick) -> Option<u32> {
    let change = trial.put(stack, brick)?;
    let count = |bricks: &[Brick]| BTreeSet::from_iter(trial::ends(&track.set, bricks)).len();
    let removed = |role| {
        (change
            .remove
            .iter()
            .filter(|&&it| track.tile(it).role == role))
        .count()
    };
    // Exactly one new way: a crossing needs a road to cross. And other roads keep their dead ends.
    let is_plain =
        count(&change.add) == count(&change.remove) + 2 && removed(TileRole::DeadEnd) == 0;
    let supports = change.add.len().saturating_sub(1) as u32;
    is_plain.then(|| supports * SUPPORT + removed(TileRole::Scenery) as u32 * CLEARING_SCENERY)
}
