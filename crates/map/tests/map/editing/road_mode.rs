//! Random offered moves, made on a real map.

use std::collections::BTreeSet;

use chicane_scene::{
    Patch, Splice,
    tiles::{Boundary, TileTrack},
};
use chicane_tiles::{
    faults,
    land::{self, Earthwork},
    race,
    road::{self, Offer},
};
use proptest::{
    prelude::RngCore,
    test_runner::{RngAlgorithm, TestRng},
};

use super::*;

const SIDE: i32 = 12;
const MOVES: usize = 2000;
const STEPS: usize = 30;
const TRIES: usize = 16;
const PIECE: &str = "pieces/0.ron";

fn ways(track: &TileTrack) -> BTreeSet<BTreeSet<Boundary>> {
    let all = track.grid.bricks().flat_map(|brick| {
        let ways = track.tile(brick).ways.iter();
        ways.map(move |way| way.ends.map(|end| brick.boundary_at(end)).into())
    });
    all.collect()
}

fn heights(track: &TileTrack) -> Vec<Option<i32>> {
    let corners = (0..=SIDE).flat_map(|row| (0..=SIDE).map(move |column| (column, row)));
    corners.map(|it| land::corner_height(track, it)).collect()
}

/// The grid and the routes, read from the piece's bytes alone. The set, which is slow to build and
/// which no move changes, comes from the map's second grid.
fn read_afresh(map: &Map) -> Scene {
    let removal = Patch::from_iter([Splice {
        buffer: PIECE.into(),
        at: 0,
        old: piece_bytes(map),
        new: Vec::new(),
    }]);
    let mut map = map.clone();
    map.apply(&removal).unwrap();
    let (changes, mut scene) = (map.apply(&removal.reversed()).unwrap(), Scene::default());
    map.refresh_parts(&mut scene, &changes);
    scene
}

fn piece_bytes(map: &Map) -> Vec<u8> {
    let mut buffers = map.buffers().into_iter();
    buffers.find(|it| it.0 == PIECE).unwrap().1.into()
}

/// The patch of an offer, which has been made and undone on a copy of the map.
fn checked_move(before: &Map, offer: &Offer, land: &[Option<i32>]) -> Patch {
    let (mut map, old) = (before.clone(), before.track(0).unwrap());
    let (mut scene, mut changes) = (Scene::default(), Changes::default());
    let patch = map.edit(&offer.change.edit(old, ""), &mut changes).unwrap();
    map.refresh(&mut scene, changes);
    let (new, fresh) = (&scene.grids[&0], read_afresh(&map));
    assert!(*new == offer.change.applied(old).unwrap(), "{offer:?}");
    assert_eq!(faults(new), [], "{offer:?}");
    assert!(ways(new).is_superset(&ways(old)), "{offer:?}");
    assert!(heights(new) == land, "{offer:?}");
    assert!(
        *new == fresh.grids[&0] && scene.routes == fresh.routes,
        "{offer:?}"
    );
    assert!(
        scene.routes.first() == race::route(new).as_ref(),
        "{offer:?}"
    );
    map.apply(&patch.reversed()).unwrap();
    assert!(map.buffers() == before.buffers() && map.track(0) == Some(old));
    patch
}

#[test]
fn after_each_offered_move_all_holds_and_undo_restores_the_bytes() {
    let mut first = Map::default();
    for side in [SIDE, 3] {
        let sides = ["columns", "rows"].map(|name| (name, f64::from(side).into()));
        let grid = Edit::create("tiles", DVec3::ZERO, sides);
        first.edit(&grid, &mut Changes::default()).unwrap();
    }
    let mut random = TestRng::from_seed(RngAlgorithm::ChaCha, &[6; 32]);
    let mut below = |count: usize| random.next_u32() as usize % count.max(1);
    let (mut moves, mut kinds) = (0, BTreeSet::new());
    for _ in 0..MOVES / STEPS {
        let (mut map, mut patches) = (first.clone(), Vec::new());
        for work in [Earthwork::Raise, Earthwork::Raise, Earthwork::Flood] {
            let (column, row) = (below(12) as i32, below(12) as i32);
            let (track, corners) = (map.track(0).unwrap(), [(column, row), (column + 1, row)]);
            if let Ok(change) = land::reshape(track, &corners, work) {
                let edit = change.edit(track, "");
                patches.push(map.edit(&edit, &mut Changes::default()).unwrap());
            }
        }
        let mut scene = map.read_scene();
        let land = heights(&scene.grids[&0]);
        for _ in 0..STEPS {
            let old = scene.grids[&0].clone();
            let cursors = road::cursors(&old);
            let cursor = cursors.get(below(cursors.len()));
            let offers = cursor.map_or(Vec::new(), |&it| road::offers(&old, it));
            // Finding the offers is the slow part, so several are tried before one is kept.
            let picks = (0..TRIES.min(offers.len())).map(|_| below(offers.len()));
            let picks = BTreeSet::from_iter(picks);
            let mut tried = Vec::new();
            for offer in picks.into_iter().map(|index| &offers[index]) {
                tried.push(checked_move(&map, offer, &land));
                kinds.extend(offer.change.add.iter().map(|brick| brick.tile));
            }
            moves += tried.len();
            if let Some(patch) = tried.get(below(tried.len())) {
                let changes = map.apply(patch).unwrap();
                map.refresh(&mut scene, changes);
                patches.push(patch.clone());
            }
        }
        assert!(scene == map.read_scene());
        for patch in patches.iter().rev() {
            map.apply(&patch.reversed()).unwrap();
        }
        assert!(map.buffers() == first.buffers());
        if moves >= MOVES {
            return assert!(kinds.len() >= 25, "only {} kinds were placed", kinds.len());
        }
    }
    panic!("only {moves} moves were offered");
}
