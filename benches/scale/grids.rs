//! A circuit of tiles that winds over a whole grid, as a map and as a track of Ultimate Stunts.

use anyhow::{Context, Result};
use chicane_demo::Template;
use chicane_document::Document;
use chicane_map::package;
use chicane_scene::{
    Changes, Content, Edit, Id,
    tiles::{Brick, Cell, Side, TileTrack},
};
use chicane_tiles::Change;

use crate::documents::{Built, options};

/// That of a new grid.
const USUAL_SIDE: i32 = 30;
/// The columns from one pass of the road to the next. The large lap is then within the 30 km
/// that POD holds.
const PITCH: i32 = 16;

pub fn map(times: u32) -> Result<Built> {
    let mut map = Template::Tiles.map();
    let built = lay(&mut map, times, ["start", "straight", "corner"])?;
    let bytes = package::pack_source(&map);
    Ok(Built { bytes, ..built })
}

pub fn stunts(times: u32) -> Result<Built> {
    let blank = Document::from_template_for(Template::Tiles, "new.track".as_ref(), &options()?)?;
    let mut track = blank.content().duplicate();
    let built = lay(&mut *track, times, ["startfinish", "roadhoriz", "corner"])?;
    let bytes = track.encode();
    Ok(Built { bytes, ..built })
}

/// Leaves the bytes to its caller.
fn lay(
    content: &mut dyn Content,
    times: u32,
    [start, straight, corner]: [&str; 3],
) -> Result<Built> {
    let side = (f64::from(USUAL_SIDE) * f64::from(times).sqrt()).round() as i32;
    let grow = Edit::ResizeGrid {
        grid: 0,
        west: 0,
        east: side - USUAL_SIDE,
        north: 0,
        south: side - USUAL_SIDE,
    };
    content.edit(&grow, &mut Changes::default())?;
    let (scene, lap) = (content.read_scene(), lap(side));
    let track = &scene.grids[&0];

    let grass = track.grid.bricks().next().context("the grid is empty")?;
    let remove = Vec::from_iter(track.grid.bricks().filter(|it| it.tile != grass.tile));
    let add = Vec::from_iter(
        remove
            .iter()
            .map(|&Brick { cell, .. }| Brick { cell, ..grass }),
    );
    let mut change = Change { remove, add };
    for (index, &cell) in lap.iter().enumerate() {
        let ends = [lap.len() - 1, 1].map(|step| lap[(index + step) % lap.len()] - cell);
        let name = match ends[0] + ends[1] == Cell::ZERO {
            true if index == 4 => start,
            true => straight,
            false => corner,
        };
        let add = vec![joining(track, name, cell, ends)?];
        let remove = vec![Brick { cell, ..grass }];
        change.then(Change { remove, add });
    }
    content.edit(&change.edit(track, ""), &mut Changes::default())?;
    Ok(Built {
        bytes: Vec::new(),
        size: f64::from(side * side),
        edit: Edit::set([Id::Tile(0, 0, 0, 0)], "rotation", 1),
    })
}

/// The cells of a comb: down and up the grid from west to east, and back along its north.
fn lap(side: i32) -> Vec<Cell> {
    let mut turns = Vec::new();
    for west in (1..side - 1 - PITCH).step_by(2 * PITCH as usize) {
        let (east, south) = (west + PITCH, side - 2);
        turns.extend([[west, 3], [west, south], [east, south], [east, 3]]);
    }
    turns.extend([[turns[turns.len() - 1][0], 1], [1, 1], [1, 3]]);
    let (mut cells, mut here) = (Vec::new(), Cell::new(1, 3, 0));
    for [column, row] in turns {
        let step = Cell::new(
            (column - here.column).signum(),
            (row - here.row).signum(),
            0,
        );
        while here != Cell::new(column, row, 0) {
            cells.push(here);
            here = here + step;
        }
    }
    cells
}

/// A tile, turned so that its way leads to two neighbours.
fn joining(track: &TileTrack, name: &str, cell: Cell, neighbours: [Cell; 2]) -> Result<Brick> {
    let tile = track.set.find(name).with_context(|| format!("no {name}"))?;
    let ends = track.set.tile(tile).ways[0].ends;
    let leads = |side: Side, rotation| neighbours.contains(&side.turned(rotation).step());
    let rotation = (0..4).find(|&rotation| ends.iter().all(|it| leads(it.side, rotation)));
    Ok(Brick {
        cell,
        tile,
        rotation: rotation.with_context(|| format!("{name} does not fit at {cell}"))?,
    })
}
