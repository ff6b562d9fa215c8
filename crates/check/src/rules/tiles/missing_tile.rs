//! A kind of tile that the set or the data folder lacks, and a placeholder stands for.

use std::collections::BTreeMap;

use chicane_scene::{
    Scene,
    tiles::{TileRole, TileTrack},
};

use super::about;
use crate::Problem;

pub fn check(_: &Scene, track: &TileTrack) -> Vec<Problem> {
    let mut kinds = BTreeMap::new();
    let bricks = track.grid.bricks();
    for brick in bricks.filter(|&it| track.tile(it).role == TileRole::Missing) {
        kinds.entry(brick.tile).or_insert((brick, 0)).1 += 1;
    }
    let problems = kinds.into_values().map(|(first, count)| {
        let name = &track.tile(first).name;
        let places = match count {
            1 => format!("at {}", first.cell),
            _ => format!("in {count} places"),
        };
        let message = format!("The tile {name:?} is missing, so a placeholder stands {places}");
        about("missing-tile", track, first, message)
    });
    problems.collect()
}
