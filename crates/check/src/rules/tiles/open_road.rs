//! A road from the start that reaches no finish. Every track is so while it is built.

use chicane_scene::{Scene, tiles::TileTrack};
use chicane_tiles::race::{Ending, Race};

use super::about;
use crate::Problem;

const RULE: &str = "open-road";

pub fn check(_: &Scene, track: &TileTrack) -> Vec<Problem> {
    let Some(race) = Race::of(track) else {
        return Vec::new();
    };
    let last = race.legs[race.legs.len() - 1];
    let problem = match race.ending {
        Ending::Open => {
            let cell = last.brick.cell;
            let message = format!("The road from the start reaches no finish: it ends at {cell}");
            about(RULE, track, last.brick, message).at(last.path(track).pop())
        }
        Ending::Circuit if !track.tile(last.brick).is_finish => {
            let message = "The road comes back to the start, but passes no finish";
            about(RULE, track, last.brick, message.into())
        }
        _ => return Vec::new(),
    };
    vec![problem]
}
