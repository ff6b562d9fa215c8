//! What each edit of tiles does to a track, whatever file holds it.

use std::collections::BTreeSet;

use chicane_scene::{
    Axis, DVec3, Edit, EditError, Id,
    tiles::{Brick, Cell, NamedBrick, TileTrack},
};

use super::{carried, from_named, pivot, place, read_copy, relocate, remove, resized, turned};
use crate::{Change, fields};

/// Far outside any grid, yet far from overflowing.
const FARTHEST: f64 = 1e8;

/// The grid that an edit of tiles is for. A paste has none: see [`is_copy`](super::is_copy).
pub fn grid_of(edit: &Edit) -> Option<u32> {
    match edit {
        Edit::Tiles { grid, .. } | Edit::ResizeGrid { grid, .. } => Some(*grid),
        Edit::Move { ids, .. }
        | Edit::Turn { ids, .. }
        | Edit::Remove { ids }
        | Edit::Duplicate { ids, .. }
        | Edit::Set { ids, .. } => ids.iter().find_map(|id| match id {
            Id::Tile(grid, ..) => Some(*grid),
            _ => None,
        }),
        Edit::Follow(edit) => grid_of(edit),
        _ => None,
    }
}

/// The track after an edit of its tiles or its size.
pub fn plan(track: &TileTrack, edit: &Edit) -> Result<TileTrack, EditError> {
    edit.check()?;
    let change = match edit {
        Edit::Follow(edit) => return plan(track, edit),
        Edit::Tiles { grid, .. } | Edit::ResizeGrid { grid, .. } if *grid != track.number => {
            let own = track.number;
            return refuse(format!("there is no grid {grid}: this one is grid {own}"));
        }
        &Edit::ResizeGrid {
            west,
            east,
            north,
            south,
            ..
        } => return Ok(resized(track, [west, east, north, south])?),
        Edit::Tiles { remove, add, .. } => {
            let read = |named: &[NamedBrick]| {
                Result::from_iter(named.iter().map(|it| from_named(&track.set, it)))
            };
            let (remove, add) = (read(remove)?, read(add)?);
            Change { remove, add }
        }
        Edit::Paste { text, at } => {
            let Some(bricks) = read_copy(track, text).transpose()? else {
                return refuse("only copied tiles can be pasted into a grid");
            };
            let by = at.map(|at| whole_cells(track, at - track.origin) - pivot(&bricks));
            place(track, &shifted(&bricks, by.unwrap_or_default()))
        }
        Edit::Remove { ids } => remove(track, &chosen(track, ids)?),
        Edit::Duplicate { .. } => place(track, &journey(track, edit)?[1]),
        _ => {
            let [from, to] = journey(track, edit)?;
            relocate(track, &from, &to)
        }
    };
    Ok(change.applied(track)?)
}

/// What becomes of the tiles that an edit moves, turns, duplicates or sets a field of.
pub fn destinations(track: &TileTrack, edit: &Edit) -> Option<Vec<Brick>> {
    journey(track, edit).ok().map(|[_, to]| to)
}

/// The tiles that such an edit names, and what becomes of them.
fn journey(track: &TileTrack, edit: &Edit) -> Result<[Vec<Brick>; 2], EditError> {
    let (Edit::Move { ids, .. }
    | Edit::Duplicate { ids, .. }
    | Edit::Turn { ids, .. }
    | Edit::Set { ids, .. }) = edit
    else {
        return refuse(format!("\"{}\" cannot be done to tiles", edit.label()));
    };
    let from = chosen(track, ids)?;
    let to = match edit {
        Edit::Duplicate { by, .. } if whole_cells(track, *by) == Cell::ZERO => {
            let DVec3 { x, z, .. } = track.set.size;
            return refuse(format!(
                "a copy of a tile must be a cell away, which is {x} across or {z} up"
            ));
        }
        Edit::Move { by, .. } | Edit::Duplicate { by, .. } => {
            shifted(&from, whole_cells(track, *by))
        }
        Edit::Turn {
            degrees,
            axis,
            pivot,
            ..
        } => {
            let rotation = quarter_turns(*degrees, *axis)?;
            match pivot.map(|pivot| whole_cells(track, pivot - track.origin)) {
                Some(pivot) => carried(&from, pivot, rotation, Cell::ZERO),
                None => turned(&from, rotation),
            }
        }
        Edit::Set { field, value, .. } => (from.iter().zip(BTreeSet::from_iter(ids)))
            .map(|(&brick, &id)| fields::with(track, id, brick, field, value))
            .collect::<Result<_, _>>()?,
        _ => from.clone(),
    };
    Ok([from, to])
}

fn refuse<T>(cause: impl Into<String>) -> Result<T, EditError> {
    Err(EditError::Refused(cause.into()))
}

fn shifted(bricks: &[Brick], by: Cell) -> Vec<Brick> {
    carried(bricks, Cell::ZERO, 0, by)
}

fn whole_cells(track: &TileTrack, by: DVec3) -> Cell {
    let steps = by / track.set.size;
    let whole = |steps: f64| steps.round().clamp(-FARTHEST, FARTHEST) as i32;
    [steps.x, -steps.y, steps.z].map(whole).into()
}

fn quarter_turns(degrees: f64, axis: Axis) -> Result<u8, EditError> {
    match axis {
        Axis::Z if degrees % 90.0 == 0.0 => Ok((degrees / 90.0).rem_euclid(4.0) as u8),
        Axis::Z => refuse(format!(
            "tiles turn by multiples of 90 degrees, not by {degrees}"
        )),
        _ => refuse("tiles turn only about the z axis"),
    }
}

/// The tiles with these ids, once each, in the order of the ids.
fn chosen(track: &TileTrack, ids: &[Id]) -> Result<Vec<Brick>, EditError> {
    let find = |&id: &Id| match id {
        Id::Tile(grid, column, row, _) if grid == track.number => {
            track.brick(id).ok_or_else(|| {
                let (grid, column, row) = (&track.grid, column.into(), row.into());
                let has = match (grid.contains(column, row), grid.stack(column, row).len()) {
                    (false, _) => format!("grid has {} × {} columns", grid.columns(), grid.rows()),
                    (true, 1) => "column has 1 layer".into(),
                    (true, layers) => format!("column has {layers} layers"),
                };
                let available = format!("the {has}, counted from 0");
                EditError::NoSuchId { id, available }
            })
        }
        _ => refuse(format!(
            "{id} is not a tile of grid {}, so it needs an edit of its own",
            track.number
        )),
    };
    BTreeSet::from_iter(ids).into_iter().map(find).collect()
}
