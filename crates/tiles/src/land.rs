//! Landscape mode. Corner (c, r) is the north-west corner of column c in row r.

pub(crate) mod ground;

use chicane_scene::tiles::TileTrack;

use crate::{Change, Refusal};

/// What is done to a corner.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Earthwork {
    /// One step up. A flooded corner comes out of the water.
    #[default]
    Raise,
    /// One step down.
    Lower,
    /// Under water.
    Flood,
}

/// The height of the land at a corner, if there is any.
pub fn corner_height(_track: &TileTrack, _corner: (i32, i32)) -> Option<i32> {
    None
}

/// Does the work to some corners at once, with the slopes and repairs that it needs.
pub fn reshape(
    _track: &TileTrack,
    _corners: &[(i32, i32)],
    _work: Earthwork,
) -> Result<Change, Refusal> {
    Err(Refusal("the land cannot change".into()))
}
