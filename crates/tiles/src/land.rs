//! Landscape mode. Corner (c, r) is the north-west corner of column c in row r.
//!
//! First the corners move, and with them as many others as the set's slopes need. Then each column
//! whose land has changed is built again around the ways that it had.

pub(crate) mod ground;
mod rebuild;
mod relief;

use chicane_scene::tiles::TileTrack;

use crate::{
    Change, Refusal,
    repair::Rules,
    trial::{self, Trial},
};
use ground::BareLand;
use relief::Relief;

/// The most corners that one change may move, with those that follow.
pub(crate) const MOST_CORNERS: usize = 20_000;

/// What is done to a corner.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Earthwork {
    /// One step up. A flooded corner comes out of the water.
    #[default]
    Raise,
    /// One step down. Water beside it flows in, and a flooded corner stays as it is.
    Lower,
    /// Under water, whose bed is one step below its banks.
    Flood,
}

/// The height of the land at a corner, if there is any. Under water it is that of the bed, and at a
/// cliff that of the top.
pub fn corner_height(track: &TileTrack, corner: (i32, i32)) -> Option<i32> {
    relief::levels(track, corner).map(|it| it.height).max()
}

/// Whether a corner is under water.
pub fn is_flooded(track: &TileTrack, corner: (i32, i32)) -> bool {
    relief::levels(track, corner)
        .max()
        .is_some_and(|it| it.is_wet)
}

/// Does the work to some corners at once, with the slopes and repairs that it needs. Corners that
/// have no land are passed over, unless all are such.
pub fn reshape(
    track: &TileTrack,
    corners: &[(i32, i32)],
    work: Earthwork,
) -> Result<Change, Refusal> {
    let mut bare = BareLand::new(&track.set);
    let lands = Relief::new(track).worked(corners, work, &mut bare)?;
    let (trial, mut plan) = (Trial::new(&track.set), Change::default());
    for ((column, row), land) in lands {
        let stack = rebuild::column(track, &trial, &mut bare, (column, row), land)?;
        let new = stack.iter().map(|slot| slot.at(column, row)).collect();
        plan.replace(track.grid.bricks_at(column, row), new);
    }
    let confirmed = trial::confirm(&Rules::new(&track.set), track, &plan);
    confirmed.map_err(|obstacle| {
        let cause = obstacle.describe(track);
        Refusal(format!("the tiles would no longer fit: {cause}"))
    })
}
