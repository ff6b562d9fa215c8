//! Edits of tiles and of whole grids. The tile tools work out each new track; this stores it.

use std::collections::{BTreeMap, BTreeSet};

use chicane_scene::{
    Asset, Content, DVec3, Edit, Id, Value,
    tiles::{Boundary, Brick, Cell, Grid, TileSet, TileTrack},
};
use chicane_tiles::{brick, set};

use super::{Done, Draft, refuse, tidy};
use crate::source::{Piece, Shape, Tiles};

/// The columns, and the rows, of a new grid.
const USUAL_SIDE: i32 = 30;

impl<'a> Draft<'a> {
    pub fn track(&self, piece: u32) -> Done<&'a TileTrack> {
        let grids = self.map.tracks().map(|track| Id::Piece(track.number));
        match (self.map.track(piece), &Vec::from_iter(grids)[..]) {
            (Some(track), _) => Ok(track),
            (None, []) => refuse("the map has no grid of tiles; add one of the sort tiles"),
            (None, grids) => refuse(format!(
                "piece:{piece} is not a grid of tiles; {} is",
                grids[0]
            )),
        }
    }

    pub fn tiles(&mut self, piece: u32) -> Done<&mut Tiles> {
        let tiles = self.edit::<Piece>(piece)?.tiles_mut();
        tiles.map_or_else(
            || refuse(format!("piece:{piece} is not a grid of tiles")),
            Ok,
        )
    }

    /// Makes an edit of one grid's tiles.
    pub fn change_tiles(&mut self, piece: u32, edit: &Edit) -> Done {
        let old = self.track(piece)?;
        let new = brick::plan(old, edit)?;
        let size = |track: &TileTrack| (track.grid.columns(), track.grid.rows());
        let rows: BTreeSet<_> = match size(old) == size(&new) {
            true => old.grid.differences(&new.grid).map(|it| it.1).collect(),
            false => (0..new.grid.rows()).collect(),
        };
        let tiles = self.tiles(piece)?;
        tiles.position = tidy::moved(tiles.position, new.origin - old.origin);
        tiles.rewrite(&new, rows);
        Ok(())
    }

    /// Makes an edit on those of its ids that are tiles, grid by grid, and returns it with the
    /// others. Tiles whose grid is there whole go with that, unless a field is being set.
    pub fn take_tiles(&mut self, edit: &Edit) -> Done<Option<Edit>> {
        let mut rest = edit.clone();
        let Some(ids) = ids_of(&mut rest) else {
            return Ok(Some(rest));
        };
        let wholes = self.ungrouped(&self.existing(ids)?);
        let mut grids = BTreeMap::<u32, Vec<Id>>::new();
        for &id in &wholes {
            if let Id::Tile(grid, ..) = id
                && (matches!(edit, Edit::Set { .. }) || !wholes.contains(&Id::Piece(grid)))
            {
                grids.entry(grid).or_default().push(id);
            }
        }
        ids.retain(|id| !matches!(id, Id::Tile(..)));
        let has_rest = !ids.is_empty();
        for (grid, tiles) in grids {
            let mut part = rest.clone();
            ids_of(&mut part)
                .into_iter()
                .for_each(|it| it.clone_from(&tiles));
            self.change_tiles(grid, &part)?;
        }
        Ok(has_rest.then_some(rest))
    }

    /// Copied tiles go into the grid that `at` is over, or else into the first.
    pub fn paste_tiles(&mut self, edit: &Edit, at: Option<DVec3>) -> Done {
        let is_under = |track: &&TileTrack| {
            let cell = at.map(|at| track.cell_at(at));
            cell.is_some_and(|cell| track.grid.contains(cell.column, cell.row))
        };
        let found = (self.map.tracks().find(is_under)).or(self.map.tracks().next());
        self.change_tiles(found.map_or(0, |track| track.number), edit)
    }

    /// Gives a grid so many `columns` or `rows`, keeping its north-west corner.
    pub fn set_side(&mut self, grid: u32, field: &str, value: &Value) -> Done {
        let (old, wanted) = (&self.track(grid)?.grid, whole(value));
        let (east, south) = match field {
            "columns" => (wanted - old.columns(), 0),
            _ => (0, wanted - old.rows()),
        };
        let (west, north) = (0, 0);
        let resize = Edit::ResizeGrid {
            grid,
            west,
            east,
            north,
            south,
        };
        self.change_tiles(grid, &resize)
    }

    /// Turns a grid about its position, which then moves to the new north-west corner.
    pub fn turn_grid(&mut self, piece: u32, quarters: u8) -> Done {
        let old = self.track(piece)?;
        let mut new = brick::turned_grid(old, quarters);
        let last = Cell::new(old.grid.columns() - 1, old.grid.rows() - 1, 0).turned(quarters);
        let first = Cell::new(last.column.min(0), last.row.min(0), 0);
        let tiles = self.tiles(piece)?;
        new.origin = tidy::moved(tiles.position, old.floor(first) - old.origin);
        tiles.lay(&new);
        Ok(())
    }

    /// Adds a grid of grass with our own set. Its start tile is in the middle, at `at`.
    pub fn new_grid(&mut self, at: DVec3, given: &mut BTreeMap<String, Value>) -> Done<u32> {
        let number = self.add(Piece::from(Shape::Tiles(Tiles::default())));
        let mut side = |field: &str| match given.remove(field) {
            Some(value) => self
                .map
                .accept(Id::Piece(number), field, &value)
                .map(|it| whole(&it.1)),
            None => Ok(USUAL_SIDE),
        };
        let (columns, rows) = (side("columns")?, side("rows")?);
        let file = Asset::new("standard.ron", set::STANDARD.as_bytes());
        let set = self.load_set(number, &file, &[], "")?;
        let middle = Cell::new(columns / 2, rows / 2, 0);
        let mut track = TileTrack {
            number,
            grid: meadow(&set, columns, rows, middle)?,
            set: set.into(),
            origin: DVec3::ZERO,
        };
        track.origin = tidy::moved(at, -track.floor(middle));
        self.tiles(number)?.lay(&track);
        Ok(number)
    }
}

/// Whether an edit names a tile among its ids.
pub(super) fn names_tiles(edit: &Edit) -> bool {
    match edit {
        Edit::Move { ids, .. }
        | Edit::Turn { ids, .. }
        | Edit::Set { ids, .. }
        | Edit::Duplicate { ids, .. }
        | Edit::Remove { ids } => ids.iter().any(|id| matches!(id, Id::Tile(..))),
        _ => false,
    }
}

fn ids_of(edit: &mut Edit) -> Option<&mut Vec<Id>> {
    match edit {
        Edit::Move { ids, .. }
        | Edit::Turn { ids, .. }
        | Edit::Set { ids, .. }
        | Edit::Duplicate { ids, .. }
        | Edit::Remove { ids } => Some(ids),
        _ => None,
    }
}

fn whole(value: &Value) -> i32 {
    value.to_numbers().into_iter().flatten().sum::<f64>() as i32
}

/// Grass around a start tile, whose ends are capped.
fn meadow(set: &TileSet, columns: i32, rows: i32, cell: Cell) -> Done<Grid> {
    let brick = |name: &str, cell, rotation| match set.find(name) {
        Some(tile) => Ok(Brick {
            cell,
            tile,
            rotation,
        }),
        None => refuse(format!("the tile set has no {name}")),
    };
    let flags = |brick: Brick, at: Boundary| {
        let claims = set.tile(brick.tile).claims.iter();
        let there = claims.filter(|claim| brick.boundary_at(claim.boundary) == at);
        BTreeSet::from_iter(there.map(|claim| claim.flag))
    };
    let grass = brick("grass", Cell::ZERO, 0)?.slot();
    let mut grid = Grid::filled(columns, rows, &[grass]).or_else(refuse)?;
    let start = brick("start", cell, 0)?;
    let mut bricks = vec![start];
    for end in set.tile(start.tile).ways.iter().flat_map(|way| way.ends) {
        let end = start.boundary_at(end);
        for rotation in 0..4 {
            let cap = brick("dead-end", end.opposite().cell, rotation)?;
            bricks.extend((flags(cap, end.opposite()) == flags(start, end)).then_some(cap));
        }
    }
    for brick in bricks {
        if let Some(stack) = grid.stack_mut(brick.cell.column, brick.cell.row) {
            *stack = vec![brick.slot()];
        }
    }
    Ok(grid)
}
