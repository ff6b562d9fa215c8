//! The rules that are worked out from models and descriptions.

mod own_tiles;
mod real_tiles;
mod workshop;

use chicane_scene::{
    Changes, Content,
    tiles::{Boundary, Brick},
};
use chicane_stunts::Track;
use chicane_tiles::{Change, faults, road};

fn apply(track: &mut Track, change: &Change) {
    let edit = change.edit(track.tiles(), "Test");
    track.edit(&edit, &mut Changes::default()).unwrap();
}

/// Takes each offer in turn, at the end of the road that leaves the start.
fn build(track: &mut Track, ids: &str) {
    for id in ids.split_whitespace() {
        let cursor = road::cursors(track.tiles())[0];
        let offer = road::extend(track.tiles(), cursor, id).unwrap_or_else(|it| panic!("{it}"));
        apply(track, &offer.change);
    }
}

/// Closes the circuit, after which every boundary must hold and the game must find its route.
fn finish(track: &mut Track) {
    let cursor = road::cursors(track.tiles())[0];
    let change = chicane_tiles::close_circuit(track.tiles(), cursor).unwrap();
    apply(track, &change);
    assert_eq!(messages(track), [""; 0]);
    assert_eq!(track.routes().obstacle(), None);
    assert_eq!(road::cursors(track.tiles()), []);
}

fn messages(track: &Track) -> Vec<String> {
    let faults = faults(track.tiles()).into_iter();
    faults.map(|it| it.message).collect()
}

/// The faults other than a road's open end.
fn breaks(track: &Track) -> Vec<(Boundary, String)> {
    let open = road::cursors(track.tiles());
    let faults = faults(track.tiles()).into_iter();
    let faults = faults.filter(|it| open.iter().all(|open| open.end != it.boundary));
    faults.map(|it| (it.boundary, it.message)).collect()
}

fn named<'a>(track: &'a Track, name: &'a str) -> impl Iterator<Item = Brick> + 'a {
    let tiles = track.tiles();
    (tiles.grid.bricks()).filter(move |&it| tiles.tile(it).name == name)
}
