//! Changes the tiles around a change until every boundary holds.
//!
//! A repair makes no new fault, keeps every way with its kind of road, keeps every start, finish and
//! stunt, and keeps each column's land. It puts no pillar under the lowest tile of a column.
//! It never makes a fork, since joining two roads is the user's choice. Of all such repairs it takes
//! one that lays the fewest tiles of new road, at most [`MOST_NEW_ROAD`], and of those one that
//! takes out and puts in the fewest tiles. A viaduct in place of a straight is not new road. In a tie
//! the search keeps the first that it finds, and it tries tiles in the set's order.

mod needs;
mod obstacle;
mod rules;
mod search;
mod site;

use chicane_scene::tiles::TileTrack;

use crate::{Change, Refusal};

pub(crate) use obstacle::Obstacle;
pub(crate) use rules::{Rules, Shape, ends_at_rim, meets};
pub(crate) use search::Search;
pub(crate) use site::{Moment, Site};

/// The most tiles of new road that a repair lays.
pub const MOST_NEW_ROAD: usize = 4;

/// A change together with its repair.
///
/// The roads and the land that `change` removes may go, and a column that it takes land from gets
/// the land that it adds. Elsewhere it need only add: what is in the way makes room, as in a repair.
/// What it adds is then treated like the rest of the track, so its straight may become a viaduct.
pub fn after(track: &TileTrack, change: &Change) -> Result<Change, Refusal> {
    let rules = Rules::new(&track.set);
    let repaired = Search::new(&mut Site::new(&rules, track)).after(change);
    repaired.map_err(|obstacle| Refusal(obstacle.describe(track)))
}
