//! A boundary that does not hold, or two tiles in one cell.

use chicane_scene::{
    Edit, Scene,
    tiles::{Brick, TileTrack},
};
use chicane_tiles::{Change, Fault, faults, repair};

use super::about;
use crate::{Problem, flood::MOST_LINES};

const MEND: &str = "Repair the tiles around it";

pub fn check(scene: &Scene, track: &TileTrack) -> Vec<Problem> {
    // A game that has no flags does not mind, and those of its tiles were worked out from their shapes.
    let are_inferred = scene.only_tiles || track.set.flags.iter().any(|it| it.may_stay_open);
    let problem = |(place, fault): (usize, Fault)| {
        // Two repairs that are made at once may clash, so those that are summed up have none.
        let is_listed = !are_inferred && place < MOST_LINES - 1;
        let edit = is_listed.then(|| mend(track, fault.brick)).flatten();
        let message = fault.message.trim_end_matches('.').to_owned();
        about("broken-boundary", track, fault.brick, message)
            .at(track.boundary_bounds(fault.boundary).centre())
            .error_if(!are_inferred)
            .fix(MEND, edit)
    };
    faults(track).into_iter().enumerate().map(problem).collect()
}

/// What a repair would have done, had the tile been placed in road mode.
fn mend(track: &TileTrack, brick: Brick) -> Option<Edit> {
    let (mut lift, mut put) = (Change::default(), Change::default());
    (lift.remove, put.add) = (vec![brick], vec![brick]);
    lift.then(repair::after(&lift.applied(track).ok()?, &put).ok()?);
    (!lift.is_empty()).then(|| lift.edit(track, MEND))
}
