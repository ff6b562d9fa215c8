//! Tracks made of tiles, whatever file they come from.
//!
//! Columns run east, along +x. Rows run south, along -y, so that a grid reads like a map. A tile's
//! origin is the middle of its floor, and its rotation counts quarter turns anticlockwise from above.

mod cell;
mod grid;
mod set;
mod track;

pub use cell::{Boundary, Cell, Side};
pub use grid::{Brick, Grid, Slot};
pub use set::{Claim, Flag, Land, Tile, TileRole, TileSet, Way};
pub use track::{NamedBrick, TileTrack};
