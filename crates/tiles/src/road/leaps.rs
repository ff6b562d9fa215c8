//! Jumps, in a set whose roads may stay open and which so needs no tile for the gap.

use chicane_scene::tiles::{Boundary, Brick, Claim, TileTrack};

/// Where a car that leaves a brick by `end` may come down. A ramp says so with a restriction, one
/// column further on, that asks for nothing and that an open road is content to meet.
pub(super) fn landings(
    track: &TileTrack,
    brick: Brick,
    end: Boundary,
) -> impl Iterator<Item = Boundary> {
    let (flags, gap) = (&track.set.flags, end.opposite().cell);
    let is_landing = move |claim: &&Claim| {
        let Boundary { cell, side } = brick.boundary_at(claim.boundary);
        (cell.column, cell.row, side) == (gap.column, gap.row, end.side)
            && flags[usize::from(claim.flag)].meets.is_empty()
            && (flags.iter()).any(|it| it.may_stay_open && it.meets.contains(&claim.flag))
    };
    let claims = track.tile(brick).claims.iter().filter(is_landing);
    claims.map(move |claim| brick.boundary_at(claim.boundary))
}
