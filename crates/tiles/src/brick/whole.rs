//! Changes to a grid as a whole.

use chicane_scene::{
    DVec3,
    tiles::{Cell, Grid, Land, TileTrack},
};

use super::carried;
use crate::{
    Refusal,
    land::ground::{self, BareLand},
};

/// The track with more columns or rows to the west, east, north and south, or with fewer for a
/// negative number. Its tiles stay where they are, and new land continues the rim.
pub(crate) fn resized(track: &TileTrack, sides: [i32; 4]) -> Result<TileTrack, Refusal> {
    let ([west, east, north, south], old) = (sides, &track.grid);
    let grown = |size: i32, one: i32, other: i32| size.saturating_add(one.saturating_add(other));
    let (columns, rows) = (
        grown(old.columns(), west, east),
        grown(old.rows(), north, south),
    );
    let mut grid = Grid::filled(columns, rows, &[]).map_err(Refusal)?;
    if west.min(east) <= -old.columns() || north.min(south) <= -old.rows() {
        let (columns, rows) = (old.columns(), old.rows());
        return Err(Refusal(format!(
            "that would take away all of the grid, which is {columns} × {rows}"
        )));
    }
    let mut bare = BareLand::new(&track.set);
    for (column, row) in grid.places() {
        let from = (column - west, row - north);
        let slots = match old.contains(from.0, from.1) {
            true => old.stack(from.0, from.1).to_vec(),
            false => {
                let (land, like) = beyond_rim(track, from);
                let bricks = bare.nearest(from, land, like);
                bricks.into_iter().map(|brick| brick.slot()).collect()
            }
        };
        if let Some(stack) = grid.stack_mut(column, row) {
            *stack = slots;
        }
    }
    Ok(TileTrack {
        origin: track.floor(Cell::new(-west, -north, 0)),
        grid,
        ..track.clone()
    })
}

/// The land of a column outside the grid, and the tile of the rim that it continues.
fn beyond_rim(track: &TileTrack, (column, row): (i32, i32)) -> (Land, Option<u16>) {
    let nearest = (
        column.clamp(0, track.grid.columns() - 1),
        row.clamp(0, track.grid.rows() - 1),
    );
    let Some(rim) = ground::at(track, nearest) else {
        return (ground::flat(0), None);
    };
    let (own, lowest) = (ground::corners_of(nearest), ground::lowest(rim));
    let corners = ground::corners_of((column, row)).map(|(x, y)| {
        let on_rim = (x.clamp(own[0].0, own[2].0), y.clamp(own[0].1, own[2].1));
        let index = own.iter().position(|&it| it == on_rim);
        index.and_then(|index| rim.corners[index]).or(Some(lowest))
    });
    let water = rim.water && corners.contains(&Some(lowest));
    let mut bricks = track.grid.bricks_at(nearest.0, nearest.1);
    let like = bricks.find(|&brick| track.tile(brick).land.is_some());
    (Land { corners, water }, like.map(|brick| brick.tile))
}

/// The track after some quarter turns about its middle.
pub fn turned_grid(track: &TileTrack, rotation: u8) -> TileTrack {
    let old = &track.grid;
    let last = Cell::new(old.columns() - 1, old.rows() - 1, 0);
    let far = last.turned(rotation);
    let Ok(mut grid) = Grid::filled(far.column.abs() + 1, far.row.abs() + 1, &[]) else {
        return track.clone();
    };
    let back = Cell::new(-far.column.min(0), -far.row.min(0), 0);
    for brick in carried(&Vec::from_iter(old.bricks()), Cell::ZERO, rotation, back) {
        if let Some(stack) = grid.stack_mut(brick.cell.column, brick.cell.row) {
            stack.push(brick.slot());
        }
    }
    let narrower = f64::from(old.columns() - grid.columns()) / 2.0;
    TileTrack {
        origin: track.origin + DVec3::new(narrower, narrower, 0.0) * track.set.size,
        grid,
        ..track.clone()
    }
}
