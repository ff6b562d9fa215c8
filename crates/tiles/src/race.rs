//! The race that a grid's ways make.

use chicane_scene::{Route, tiles::TileTrack};

/// The route from the start tile to the finish, with its line, gates and grid.
pub fn route(_track: &TileTrack) -> Option<Route> {
    None
}
