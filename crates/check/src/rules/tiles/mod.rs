//! The rules for a grid of tiles, in a map or in a game's track.

mod broken_boundary;
mod missing_tile;
mod open_road;
mod starts;

use chicane_scene::{
    Id, Scene,
    tiles::{Brick, TileTrack},
};

use crate::Problem;

/// In the order of the list.
pub const ALL: &[fn(&Scene, &TileTrack) -> Vec<Problem>] = &[
    missing_tile::check,
    broken_boundary::check,
    starts::none,
    starts::several,
    starts::several_finishes,
    open_road::check,
];

/// A warning about a tile, at the middle of its floor.
fn about(rule: &'static str, track: &TileTrack, brick: Brick, message: String) -> Problem {
    let id = track.id_of(brick).unwrap_or(Id::Piece(track.number));
    Problem::warning(rule, id, message).at(track.floor(brick.cell))
}
