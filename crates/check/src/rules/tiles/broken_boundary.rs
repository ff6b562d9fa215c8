//! A boundary that does not hold, or two tiles in one cell.

use chicane_scene::{Scene, tiles::TileTrack};
use chicane_tiles::{Fault, faults};

use super::about;
use crate::Problem;

pub fn check(scene: &Scene, track: &TileTrack) -> Vec<Problem> {
    // A game that has no flags does not mind, and those of its tiles were worked out from their shapes.
    let are_inferred = scene.only_tiles || track.set.flags.iter().any(|it| it.may_stay_open);
    let problem = |fault: Fault| {
        let message = fault.message.trim_end_matches('.').to_owned();
        about("broken-boundary", track, fault.brick, message)
            .at(track.boundary_bounds(fault.boundary).centre())
            .error_if(!are_inferred)
    };
    faults(track).into_iter().map(problem).collect()
}
