//! A race needs one start, and a game's track one finish.

use std::collections::BTreeSet;

use chicane_scene::{
    Edit, Scene,
    tiles::{Brick, Side, Tile, TileRole, TileTrack},
};
use chicane_tiles::{Change, race};

use super::about;
use crate::Problem;

const MAKE_PLAIN: &str = "Make it a plain road";

/// In a map, a grid may be mere land, or scenery beside a route of the map's own.
pub fn none(scene: &Scene, track: &TileTrack) -> Vec<Problem> {
    if !scene.routes.is_empty() || race::starts(track).next().is_some() {
        return Vec::new();
    }
    let mut roads = (track.grid.bricks()).filter(|&it| !track.tile(it).ways.is_empty());
    let road = roads.next();
    let Some(first) = road.or_else(|| track.grid.bricks().find(|_| scene.only_tiles)) else {
        return Vec::new();
    };
    let mut kinds = BTreeSet::new();
    let roads = road.into_iter().chain(roads);
    let label = "Make a straight the start";
    let edit = (roads.filter(|it| kinds.insert(it.tile)))
        .find_map(|it| swap(track, it, label, |tile| tile.is_start && tile.is_finish));
    let message = "No tile is a start, so there is no race".into();
    let problem = about("no-start", track, first, message).error_if(scene.only_tiles);
    vec![problem.fix(label, edit)]
}

pub fn several(_: &Scene, track: &TileTrack) -> Vec<Problem> {
    surplus(track, "several-starts", "start", race::starts(track))
}

/// A map's race ends at the nearest.
pub fn several_finishes(scene: &Scene, track: &TileTrack) -> Vec<Problem> {
    if !scene.only_tiles {
        return Vec::new();
    }
    let start = race::starts(track).filter(|&it| track.tile(it).is_finish);
    let is_other = |tile: &Tile| tile.is_finish && !tile.is_start;
    let others = track.grid.bricks().filter(|&it| is_other(track.tile(it)));
    let finishes = start.take(1).chain(others);
    surplus(track, "several-finishes", "finish", finishes)
}

fn surplus(
    track: &TileTrack,
    rule: &'static str,
    word: &str,
    mut bricks: impl Iterator<Item = Brick>,
) -> Vec<Problem> {
    let Some(first) = bricks.next() else {
        return Vec::new();
    };
    let problems = bricks.map(|brick| {
        let (cell, other) = (brick.cell, first.cell);
        let message = format!("There is a {word} at {cell}, besides the one at {other}");
        let edit = swap(track, brick, MAKE_PLAIN, |it| !it.is_start && !it.is_finish);
        (about(rule, track, brick, message).error_if(true)).fix(MAKE_PLAIN, edit)
    });
    problems.collect()
}

/// Puts in a tile's place the first wanted road that fits wherever that does.
fn swap(track: &TileTrack, old: Brick, label: &str, is_wanted: fn(&Tile) -> bool) -> Option<Edit> {
    let fit = |tile: &Tile| {
        let ends = BTreeSet::from_iter(tile.ways.iter().flat_map(|way| way.ends));
        let sides = tile.claims.iter().filter(|it| it.boundary.side < Side::Top);
        (
            ends,
            tile.ways.len(),
            BTreeSet::from_iter(sides.copied()),
            tile.land,
        )
    };
    let wanted = fit(track.tile(old));
    let suits = |it: &Tile| it.role == TileRole::Road && is_wanted(it) && fit(it) == wanted;
    let tile = track.set.tiles.iter().position(suits)? as u16;
    let (remove, add) = (vec![old], vec![Brick { tile, ..old }]);
    Some(Change { remove, add }.edit(track, label))
}
