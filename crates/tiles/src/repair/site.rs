//! The part of a track that a search has looked at, indexed by cell. Changes to it can be undone.
//! Columns are read when first needed, so the size of the grid costs nothing.

use std::{
    collections::HashMap,
    hash::{BuildHasherDefault, Hasher},
};

use chicane_scene::tiles::{Boundary, Brick, Cell, Side, TileTrack};

use super::{Rules, Shape};
use crate::Change;

/// What a tile has in a cell.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Mark {
    Origin,
    Room,
    Land(u32),
    Flag { side: Side, flag: u16, turn: u8 },
    End(Side),
}

/// A brick, and how it stands in the repair.
#[derive(Clone, Copy)]
pub(super) struct Piece {
    pub brick: Brick,
    /// It was there before the change, so its faults are old.
    pub was: bool,
    /// It is there now.
    pub is: bool,
    /// Its ways and land are to be kept. Only such a piece may be taken out.
    pub is_given: bool,
}

/// A point in a site's history.
#[derive(Clone, Copy)]
pub(crate) struct Moment(usize);

enum Undo {
    Marked(usize),
    Added(usize),
    Changed(usize, Piece),
}

#[derive(Default)]
struct Column {
    is_read: bool,
    /// Every column that can reach it has been read.
    is_whole: bool,
    layers: usize,
    /// The height of its lowest tile, leaving out those of a repair.
    lowest: Option<i32>,
}

/// The maps are never walked, so their order does not matter.
type Map<K, V> = HashMap<K, V, BuildHasherDefault<Mixer>>;

#[derive(Default)]
struct Mixer(u64);

impl Hasher for Mixer {
    fn write(&mut self, bytes: &[u8]) {
        bytes.iter().for_each(|&byte| self.write_i32(byte.into()));
    }

    fn write_i32(&mut self, number: i32) {
        self.0 = (self.0 ^ u64::from(number as u32)).wrapping_mul(0x9E37_79B9_7F4A_7C15);
        self.0 ^= self.0 >> 32;
    }

    fn finish(&self) -> u64 {
        self.0
    }
}

/// See the module.
pub(crate) struct Site<'a> {
    pub rules: &'a Rules,
    pub track: &'a TileTrack,
    /// How many cells and marks have been looked at, which is the measure of a search's effort.
    pub work: u64,
    pub(super) pieces: Vec<Piece>,
    unused: Vec<usize>,
    columns: Map<(i32, i32), Column>,
    /// For each cell its place in `marks`, and whether its column is whole.
    cells: Map<Cell, (usize, bool)>,
    marks: Vec<Vec<(usize, Mark)>>,
    latest: Option<(Cell, usize)>,
    history: Vec<Undo>,
}

fn marks_of(shape: &Shape) -> impl Iterator<Item = (Cell, Mark)> {
    let flags = shape.claims.iter().map(|claim| {
        let (side, flag, turn) = (claim.boundary.side, claim.flag, claim.turn);
        (claim.boundary.cell, Mark::Flag { side, flag, turn })
    });
    let ends = shape.ways.iter().flat_map(|way| way.0);
    [(Cell::ZERO, Mark::Origin)]
        .into_iter()
        .chain(shape.land.map(|(form, cell)| (cell, Mark::Land(form))))
        .chain(shape.room.iter().map(|&cell| (cell, Mark::Room)))
        .chain(flags)
        .chain(ends.map(|end| (end.cell, Mark::End(end.side))))
}

impl<'a> Site<'a> {
    pub fn new(rules: &'a Rules, track: &'a TileTrack) -> Self {
        Self {
            rules,
            track,
            work: 0,
            pieces: Vec::new(),
            unused: Vec::new(),
            columns: Map::default(),
            cells: Map::default(),
            marks: Vec::new(),
            latest: None,
            history: Vec::new(),
        }
    }

    fn entry(&mut self, cell: Cell) -> &mut (usize, bool) {
        self.cells.entry(cell).or_insert_with(|| {
            self.marks.push(Vec::new());
            (self.marks.len() - 1, false)
        })
    }

    fn read_around(&mut self, cell: Cell) {
        let column = self.columns.entry((cell.column, cell.row)).or_default();
        if std::mem::replace(&mut column.is_whole, true) {
            return;
        }
        let (rules, grid) = (self.rules, &self.track.grid);
        self.work += rules.reach.len() as u64;
        for from in rules.reach.iter().map(|&step| cell - step) {
            let column = self.columns.entry((from.column, from.row)).or_default();
            if std::mem::replace(&mut column.is_read, true) {
                continue;
            }
            let stack = grid.stack(from.column, from.row);
            (column.layers, column.lowest) = (stack.len(), stack.iter().map(|it| it.height).min());
            for brick in grid.bricks_at(from.column, from.row) {
                for (local, mark) in marks_of(rules.shape(brick)) {
                    let list = self.entry(brick.cell + local).0;
                    self.marks[list].push((self.pieces.len(), mark));
                }
                self.pieces.push(Piece {
                    brick,
                    was: true,
                    is: true,
                    is_given: true,
                });
            }
        }
    }

    fn list(&mut self, cell: Cell) -> usize {
        if let Some((_, list)) = self.latest.filter(|it| it.0 == cell) {
            return list;
        }
        let entry = self.entry(cell);
        let (list, is_whole) = *entry;
        entry.1 = true;
        if !is_whole {
            self.read_around(cell);
        }
        self.latest = Some((cell, list));
        list
    }

    /// What lies in a cell or has lain there, each with its piece and that piece's number.
    pub(super) fn marks(
        &mut self,
        cell: Cell,
    ) -> impl Iterator<Item = (Mark, &Piece, usize)> + Clone {
        let list = self.list(cell);
        let (marks, pieces) = (&self.marks[list], &self.pieces);
        self.work += 1 + marks.len() as u64 / 16;
        (marks.iter()).map(|&(number, mark)| (mark, &pieces[number], number))
    }

    /// The flags on one side of a boundary, each with its turn, its piece and that piece's number.
    pub(super) fn flags(
        &mut self,
        boundary: Boundary,
    ) -> impl Iterator<Item = (u16, u8, &Piece, usize)> + Clone {
        (self.marks(boundary.cell)).filter_map(move |(mark, piece, number)| match mark {
            Mark::Flag { side, flag, turn } if side == boundary.side => {
                Some((flag, turn, piece, number))
            }
            _ => None,
        })
    }

    /// The flags that one side of a boundary has now, each with its turn.
    pub fn flags_on(&mut self, boundary: Boundary) -> impl Iterator<Item = (u16, u8)> {
        (self.flags(boundary)).filter_map(|(flag, turn, piece, _)| piece.is.then_some((flag, turn)))
    }

    /// The brick that has a way with this end.
    pub fn road_at(&mut self, end: Boundary) -> Option<Brick> {
        let mut marks = self.marks(end.cell);
        let found = marks.find(|(mark, piece, _)| *mark == Mark::End(end.side) && piece.is);
        found.map(|it| it.1.brick)
    }

    /// Whether a way runs through a cell, from one of its sides.
    pub fn has_road(&mut self, cell: Cell) -> bool {
        (self.marks(cell)).any(|(mark, piece, _)| matches!(mark, Mark::End(_)) && piece.is)
    }

    /// The number of the piece that is this brick.
    pub(super) fn find(&mut self, brick: Brick) -> Option<usize> {
        let mut marks = self.marks(brick.cell);
        let found = marks.find(|(_, piece, _)| piece.is && piece.brick == brick);
        found.map(|it| it.2)
    }

    /// How many tiles a column has.
    pub(super) fn layers(&mut self, cell: Cell) -> &mut usize {
        let column = self.columns.entry((cell.column, cell.row)).or_default();
        &mut column.layers
    }

    /// Whether a cell is lower than everything in its column.
    pub(super) fn is_below_all(&mut self, cell: Cell) -> bool {
        self.list(cell);
        let column = self.columns.entry((cell.column, cell.row)).or_default();
        column.lowest.is_none_or(|lowest| cell.height < lowest)
    }

    /// Puts a brick in, whatever is there, and gives its number.
    pub(super) fn add(&mut self, brick: Brick, is_given: bool) -> usize {
        let piece = Piece {
            brick,
            was: false,
            is: true,
            is_given,
        };
        let number = self.unused.pop().unwrap_or(self.pieces.len());
        match self.pieces.get_mut(number) {
            Some(unused) => *unused = piece,
            None => self.pieces.push(piece),
        }
        self.history.push(Undo::Added(number));
        for (local, mark) in marks_of(self.rules.shape(brick)) {
            let list = self.list(brick.cell + local);
            self.marks[list].push((number, mark));
            self.history.push(Undo::Marked(list));
            self.work += 1;
        }
        let Cell {
            column,
            row,
            height,
        } = brick.cell;
        let column = self.columns.entry((column, row)).or_default();
        column.layers += 1;
        if is_given {
            column.lowest = Some(column.lowest.map_or(height, |it| it.min(height)));
        }
        number
    }

    /// Changes how a piece stands.
    pub(super) fn update(&mut self, number: usize, change: impl FnOnce(&mut Piece)) {
        let mut piece = self.pieces[number];
        self.history.push(Undo::Changed(number, piece));
        change(&mut piece);
        self.replace(number, piece);
    }

    fn replace(&mut self, number: usize, piece: Piece) {
        let old = std::mem::replace(&mut self.pieces[number], piece);
        if old.is != piece.is {
            let layers = self.layers(piece.brick.cell);
            *layers = *layers + usize::from(piece.is) - usize::from(old.is);
        }
    }

    /// Makes a change that a search has found, as if the track had always been so.
    pub fn commit(&mut self, change: &Change) {
        for &brick in &change.remove {
            if let Some(number) = self.find(brick) {
                self.update(number, |it| [it.was, it.is, it.is_given] = [false; 3]);
            }
        }
        for &brick in &change.add {
            let number = self.add(brick, true);
            self.pieces[number].was = true;
        }
    }

    pub fn now(&self) -> Moment {
        Moment(self.history.len())
    }

    /// Undoes everything since a moment.
    pub fn rewind(&mut self, moment: Moment) {
        while self.history.len() > moment.0 {
            match self.history.pop() {
                Some(Undo::Marked(list)) => drop(self.marks[list].pop()),
                Some(Undo::Changed(number, piece)) => self.replace(number, piece),
                Some(Undo::Added(number)) => {
                    *self.layers(self.pieces[number].brick.cell) -= 1;
                    self.unused.push(number);
                }
                None => {}
            }
        }
    }

    /// What has been taken out and put in since a moment.
    pub(super) fn change_since(&self, moment: Moment) -> Change {
        let (mut remove, mut add) = (Vec::new(), Vec::new());
        for undo in &self.history[moment.0..] {
            match *undo {
                Undo::Added(number) if self.pieces[number].is => {
                    add.push(self.pieces[number].brick)
                }
                Undo::Changed(_, piece) if piece.was && piece.is => remove.push(piece.brick),
                _ => {}
            }
        }
        let mut change = Change::default();
        change.then(Change { remove, add });
        change
    }
}
