//! Finds the boundaries that do not hold.

use chicane_scene::tiles::{Boundary, Brick, TileTrack};

/// A boundary that does not hold, or two tiles that take the same cell.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Fault {
    /// The tile that is let down.
    pub brick: Brick,
    /// Where, seen from that tile's side. For an overlap, the floor of the cell.
    pub boundary: Boundary,
    /// What is wrong, in a sentence.
    pub message: String,
}

/// Every fault of a track, once each, in the order of their bricks' rows and columns.
pub fn faults(_track: &TileTrack) -> Vec<Fault> {
    Vec::new()
}

/// Brings the [`faults`] of a track up to date after these columns and rows have changed.
pub fn faults_around(_track: &TileTrack, _changed: &[(i32, i32)], _faults: &mut Vec<Fault>) {}
