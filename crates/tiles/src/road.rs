//! Road mode: a cursor at the road's end, and the tiles that can follow.

use chicane_scene::tiles::{Boundary, Brick, TileTrack};

use crate::{Change, Refusal};

/// An open end of a road.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Cursor {
    /// Where the road leaves its last tile, so its side is the way ahead.
    pub end: Boundary,
}

/// A tile that can follow the cursor.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Offer {
    /// The tile's name and, if it can be entered in several ways, which: `corner:left`.
    pub id: String,
    /// The same for people: "Corner, left".
    pub title: String,
    /// The tile itself.
    pub brick: Brick,
    /// All that changes: the tile, its repair, and each next tile that is the only one possible.
    pub change: Change,
    /// Where the cursor goes. `None` if the road has joined another.
    pub next: Option<Cursor>,
}

/// Every open end. The first is that of the road that leaves the start, if it has one; then come
/// those of its branches, and then all others.
pub fn cursors(_track: &TileTrack) -> Vec<Cursor> {
    Vec::new()
}

/// Each tile whose repair succeeds, in the set's order.
pub fn offers(_track: &TileTrack, _cursor: Cursor) -> Vec<Offer> {
    Vec::new()
}

/// The offer with this id or, for a tile's bare name, its first.
pub fn extend(_track: &TileTrack, _cursor: Cursor, id: &str) -> Result<Offer, Refusal> {
    Err(Refusal(format!("{id} is not offered")))
}
