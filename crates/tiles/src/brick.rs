//! Brick mode, where no boundary is a reason to refuse and nothing is repaired.

mod clipboard;
mod names;
mod place;
mod plan;
mod whole;

use chicane_scene::tiles::{Brick, Cell};

pub use clipboard::{copy, is_copy, read_copy};
pub use names::find;
use names::from_named;
pub(crate) use names::shortened;
use place::relocate;
pub use place::{place, remove};
pub use plan::{destinations, grid_of, plan};
use whole::resized;
pub use whole::turned_grid;

/// The least and the greatest column, row and height of some tiles.
fn extent(bricks: &[Brick]) -> [Cell; 2] {
    [i32::min, i32::max].map(|pick| {
        let cells = bricks.iter().map(|brick| <[i32; 3]>::from(brick.cell));
        let picked = cells.reduce(|a, b| [0, 1, 2].map(|axis| pick(a[axis], b[axis])));
        picked.unwrap_or_default().into()
    })
}

/// The column in the middle of some tiles, at the lowest of their heights.
pub fn pivot(bricks: &[Brick]) -> Cell {
    let [least, most] = extent(bricks);
    let (column, row) = (
        least.column.midpoint(most.column),
        least.row.midpoint(most.row),
    );
    Cell::new(column, row, least.height)
}

/// The tiles after some quarter turns about one column, and then a move.
pub fn carried(bricks: &[Brick], pivot: Cell, rotation: u8, by: Cell) -> Vec<Brick> {
    let carry = |brick: &Brick| Brick {
        cell: (brick.cell - pivot).turned(rotation) + pivot + by,
        tile: brick.tile,
        rotation: (brick.rotation + rotation % 4) % 4,
    };
    bricks.iter().map(carry).collect()
}

/// The tiles after some quarter turns about their own middle. Unlike turns about each new
/// [`pivot`], these never drift: four of them, or one each way, restore the tiles.
fn turned(bricks: &[Brick], rotation: u8) -> Vec<Brick> {
    // In halves of a cell.
    let middle = |bricks: &[Brick]| {
        let [least, most] = extent(bricks);
        least + most
    };
    let mut wanted = middle(bricks);
    if rotation % 2 == 1 {
        // An odd by even box cannot keep its middle. It steps aside, and back at the next turn.
        let aside = (wanted.row & 1) - (wanted.column & 1);
        wanted = wanted + Cell::new(aside, -aside, 0);
    }
    let spun = carried(bricks, Cell::ZERO, rotation, Cell::ZERO);
    let by = wanted - middle(&spun);
    carried(
        &spun,
        Cell::ZERO,
        0,
        Cell::new(by.column / 2, by.row / 2, 0),
    )
}
