//! Road mode: a cursor at the road's end, and the tiles that can follow.

mod builder;
mod cursors;
mod entries;
mod leaps;

use chicane_scene::tiles::{Boundary, Brick, TileTrack};

use crate::{Change, Refusal, brick, repair::Rules};

pub(crate) use builder::Builder;
pub use cursors::cursors;
pub(crate) use entries::{Entry, entries};

/// The most tiles that follow an offer because each is the only one possible.
pub const MOST_FOLLOWING: usize = 8;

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
    /// The tile's name and, if it can be entered in several ways, which: `corner:left`. Two with a
    /// `+` between them are a tile that leads to a road, and the fork by which it joins that road.
    /// `leap+` or `drop+` before one means that it lies beyond a gap.
    pub id: String,
    /// The same for people: "Corner, left".
    pub title: String,
    /// The tile itself. For a join, the fork.
    pub brick: Brick,
    /// All that changes: the tile, its repair, and each next tile that is the only one possible.
    pub change: Change,
    /// Where the cursor goes: the open end that the road now leads to. `None` if it leads to the
    /// start, or round in a circle.
    pub next: Option<Cursor>,
    /// The ids of the tiles that follow because each is the only one possible.
    pub following: Vec<String>,
}

/// Each tile whose repair succeeds, in the set's order, and then the ways to join a road nearby.
pub fn offers(track: &TileTrack, cursor: Cursor) -> Vec<Offer> {
    let rules = Rules::new(&track.set);
    let entries = entries(&track.set, &rules);
    let mut builder = Builder::new(&rules, &entries, track);
    let steps = builder.steps(cursor, usize::MAX);
    steps.into_iter().map(|it| builder.advance(it)).collect()
}

/// The same as [`offers`], but with no tile following.
pub fn steps(track: &TileTrack, cursor: Cursor) -> Vec<Offer> {
    let rules = Rules::new(&track.set);
    let entries = entries(&track.set, &rules);
    Builder::new(&rules, &entries, track).steps(cursor, usize::MAX)
}

/// The offer with this id or, for a tile's bare name, its first. A word that names no tile may be a
/// kind, and gives the first of that. Letter case does not matter.
pub fn extend(track: &TileTrack, cursor: Cursor, id: &str) -> Result<Offer, Refusal> {
    let (set, id) = (&track.set, &*brick::shortened(&track.set, id));
    let rules = Rules::new(set);
    let entries = entries(set, &rules);
    let mut builder = Builder::new(&rules, &entries, track);
    if !builder.is_open(cursor) {
        let (cell, side) = (cursor.end.cell, cursor.end.side.name());
        return Err(Refusal(format!(
            "no road has an open end on the {side} side of {cell}"
        )));
    }
    let mut steps = builder.steps(cursor, usize::MAX);
    let tile = set.find(id);
    let has_kind = |it: &Offer| tile.is_none() && same_word(&track.tile(it.brick).kind, id);
    let found = (steps.iter().position(|it| it.id == id))
        .or_else(|| steps.iter().position(|it| same_word(&it.id, id)))
        .or_else(|| steps.iter().position(|it| Some(it.brick.tile) == tile))
        .or_else(|| steps.iter().position(has_kind));
    if let Some(index) = found {
        return Ok(builder.advance(steps.swap_remove(index)));
    }

    let mut meant = (entries.iter()).filter(|it| same_word(&it.id, id) || Some(it.tile) == tile);
    let meant = (meant.clone().find(|it| builder.suits(cursor, it))).or_else(|| meant.next());
    let reason = match (meant, tile.map(|tile| set.tile(tile))) {
        (Some(entry), _) => {
            let obstacle = builder.step(cursor, entry).err();
            let obstacle = obstacle.unwrap_or(crate::repair::Obstacle::TooHard);
            format!("{id} does not fit here: {}", obstacle.describe(track))
        }
        (_, Some(tile)) if tile.is_start => format!("{id} is a start, and a road has only one"),
        (_, Some(_)) => format!("{id} has no road to drive on"),
        _ if set.tiles.iter().any(|it| same_word(&it.kind, id)) => {
            format!("no tile of the kind {id} fits here")
        }
        _ if id.contains(['+', ':']) => format!("{id} is not offered here"),
        _ => format!("the tile set has no tile called {id}"),
    };
    let ids: Vec<_> = steps.iter().map(|it| it.id.as_str()).collect();
    Err(Refusal(match ids.is_empty() {
        true => format!("{reason}. No tile fits here"),
        false => format!("{reason}. These fit: {}", ids.join(", ")),
    }))
}

fn same_word(one: &str, other: &str) -> bool {
    one.to_lowercase() == other.to_lowercase()
}
