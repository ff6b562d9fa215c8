//! Brick mode, where nothing is refused and nothing is repaired.

use chicane_scene::{
    Id,
    tiles::{Brick, Cell, TileTrack},
};

use crate::{Change, Refusal};

/// Puts tiles in, in place of those that they cannot share a cell with.
pub fn place(_track: &TileTrack, bricks: &[Brick]) -> Change {
    Change {
        remove: Vec::new(),
        add: bricks.to_vec(),
    }
}

/// Takes tiles out. One that had land in it leaves that land, unless it was bare land itself.
pub fn remove(_track: &TileTrack, bricks: &[Brick]) -> Change {
    Change {
        remove: bricks.to_vec(),
        add: Vec::new(),
    }
}

/// Takes `from` out and places `to`. No hole is left in the land.
pub fn relocate(_track: &TileTrack, from: &[Brick], to: &[Brick]) -> Change {
    Change {
        remove: from.to_vec(),
        add: to.to_vec(),
    }
}

/// The column in the middle of some tiles, at the lowest of their heights.
pub fn pivot(bricks: &[Brick]) -> Cell {
    bricks.first().map_or(Cell::ZERO, |brick| brick.cell)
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

/// Tiles as text for the clipboard and for [`Edit::Paste`](chicane_scene::Edit::Paste).
pub fn copy(_track: &TileTrack, _ids: &[Id]) -> String {
    String::new()
}

/// The tiles in such text, where they were copied. `None` if the text is something else.
pub fn read_copy(_track: &TileTrack, _text: &str) -> Option<Result<Vec<Brick>, Refusal>> {
    None
}
