//! What is wrong with a document's tiles. Saving says so, and goes ahead.

use chicane_map::Map;
use chicane_scene::{Content, tiles::TileTrack};
use chicane_stunts::Track;
use chicane_tiles::race::{Ending, Race};

/// A sentence for each grid's broken boundaries, and one for a race that is not complete.
pub fn complaints(content: &dyn Content) -> Vec<String> {
    if let Some(track) = Track::of(content) {
        let both = [
            broken(track.tiles(), "The track"),
            track.routes().obstacle(),
        ];
        return both.into_iter().flatten().collect();
    }
    let of_grid = |track: &TileTrack| {
        let name = format!("The grid piece:{}", track.number);
        // A grid with no start tile is scenery, or part of a route of the map's own.
        let open = Race::of(track).filter(|race| race.ending == Ending::Open);
        let end = open.and_then(|race| Some(race.legs.last()?.brick.cell));
        let end = end
            .map(|end| format!("{name} cannot be raced: the road from the start ends at {end}."));
        [broken(track, &name), end]
    };
    let grids = Map::of(content).into_iter().flat_map(Map::tracks);
    grids.flat_map(of_grid).flatten().collect()
}

fn broken(track: &TileTrack, name: &str) -> Option<String> {
    let faults = chicane_tiles::faults(track);
    let first = faults.first()?.message.trim_end_matches('.');
    Some(match faults.len() {
        1 => format!("{name} has a broken boundary: {first}."),
        count => format!("{name} has {count} broken boundaries. The first: {first}."),
    })
}
