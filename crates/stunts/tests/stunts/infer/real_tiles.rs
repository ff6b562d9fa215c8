//! On the game's own tiles and tracks.

use std::{collections::BTreeSet, fs};

use chicane_scene::{
    Collision, DVec3,
    tiles::{Boundary, Brick, Cell, Tile, TileTrack},
};
use chicane_stunts::{Disk, Library, Track};
use chicane_tiles::{
    land::{self, Earthwork},
    race::{Ending, Race},
    road,
};

use super::{apply, breaks, build, finish, messages, named};
use crate::sample_folder;

fn library() -> Library {
    Library::new(Disk::new(sample_folder()))
}

fn tracks() -> Vec<(String, Track)> {
    let (files, library) = (
        fs::read_dir(sample_folder().join("tracks")).unwrap(),
        library(),
    );
    let paths = BTreeSet::from_iter(files.map(|it| it.unwrap().path()));
    let read = |path: &std::path::PathBuf| {
        let name = path.file_stem().unwrap().to_string_lossy().into();
        (
            name,
            Track::read(&fs::read(path).unwrap(), &library).unwrap(),
        )
    };
    assert_eq!(paths.len(), 15);
    paths.iter().map(read).collect()
}

/// Whether a floor lies within a hand's breadth of a point, above or below.
fn is_on_floor(tile: &Tile, point: DVec3) -> bool {
    let floors = tile
        .mesh
        .faces
        .iter()
        .filter(|it| it.collision == Collision::Road);
    floors.into_iter().any(|face| {
        let [a, b, c] = [0, 1, 2].map(|it| tile.mesh.positions[face.corners[it] as usize]);
        let area = |p: DVec3, q: DVec3| (p - point).cross(q - point).z;
        let shares = DVec3::new(area(b, c), area(c, a), area(a, b));
        let shares = shares / shares.element_sum();
        shares.min_element() > -0.01
            && (shares.dot(DVec3::new(a.z, b.z, c.z)) - point.z).abs() < 0.2
    })
}

#[test]
#[ignore = "needs the samples"]
fn every_described_road_has_ways_that_lie_on_it() {
    let catalogue = library().catalogue();
    for (tile, description) in catalogue.set.tiles.iter().zip(&catalogue.descriptions) {
        assert!(
            tile.ways.len() >= description.passages.len(),
            "{}",
            tile.name
        );
        let ways = tile
            .ways
            .iter()
            .filter(|_| !["loop", "corkscrew"].contains(&&*tile.kind));
        for &point in ways.flat_map(|way| &way.path) {
            assert!(is_on_floor(tile, point), "{}: {point}", tile.name);
        }
    }
    let first = catalogue.set.tiles.iter().map(|it| it.name.as_str());
    assert_eq!(first.clone().next(), Some("roadhoriz"));
    assert_eq!(first.clone().nth(3), Some("corner"));
}

fn ends(track: &TileTrack, brick: Brick) -> impl Iterator<Item = Boundary> + Clone {
    let ends = track.tile(brick).ways.iter().flat_map(|way| way.ends);
    ends.map(move |end| brick.boundary_at(end))
}

/// Whether two tiles' ways join, directly or through the middle of a wide corner.
fn are_joined(track: &TileTrack, from: Brick, to: Brick) -> bool {
    let touch = |a, b| ends(track, a).any(|end| ends(track, b).any(|it| it == end.opposite()));
    let corners = [
        (from.cell.column, to.cell.row),
        (to.cell.column, from.cell.row),
    ];
    let mut middles = corners
        .into_iter()
        .flat_map(|(x, y)| track.grid.bricks_at(x, y));
    touch(from, to) || middles.any(|it| touch(from, it) && touch(it, to))
}

/// `--nocapture` shows the table in the manual.
#[test]
#[ignore = "needs the samples"]
fn the_games_routes_follow_the_ways_and_few_boundaries_fail() {
    let mut sums = [0; 4];
    for (name, track) in tracks() {
        let tiles = track.tiles();
        let steps = track.routes().routes.iter().flat_map(|it| it.windows(2));
        let steps = BTreeSet::from_iter(steps.map(|it| (it[0].brick, it[1].brick)));
        let joins = steps.iter().filter(|it| are_joined(tiles, it.0, it.1));
        let counts = [
            tiles.grid.bricks().count(),
            steps.len(),
            joins.count(),
            messages(&track).len(),
        ];
        let ending = Race::of(tiles).unwrap().ending;
        println!("{name}: tiles, steps, joins and faults {counts:?}; {ending:?}");
        assert_eq!(ending != Ending::Open, track.routes().is_complete, "{name}");
        (0..4).for_each(|it| sums[it] += counts[it]);
    }
    let [tiles, steps, joins, faults] = sums;
    assert!(
        joins * 100 > steps * 98 && faults * 100 < tiles * 4,
        "{sums:?}"
    );
}

#[test]
#[ignore = "needs the samples"]
fn each_structure_can_be_built_and_raced() {
    let library = library();
    let structures = [
        (
            "corner2x2_inleft-dirt",
            "corner2x2_mid-dirt corner2x2_inright-dirt",
        ),
        ("leftrightcorner_inright", "leftrightcorner_mid"),
        ("bankedroad_in2:in bankedcorner_inleft", "bankedcorner_mid"),
        ("jump1:up bridgeroad1", "bridgehoriz1"),
        ("jump1:up jump2:up jump2:up bridgeroad2", "pillars"),
        (
            "jump1:up bridgeroadcorner2x2_inleft",
            "bridgeroadcorner2x2_mid",
        ),
        ("jump1:up leap+jump1:down", "jump1"),
        ("looping-bottom", "looping-mid looping-top"),
        ("corklr", "corklr"),
        ("pipein1:in pipe1", "pipe1"),
        ("hroade:in hroad hroadj:up heroad", "heroad"),
        (
            "roadhoriz roadhoriz roadhoriz corner:left roadhoriz corner:left roadhoriz corner:left jump1:up bridgeroad1",
            "viaduct1",
        ),
    ];
    for (ids, wanted) in structures {
        println!("{ids}");
        let mut track = Track::blank(&library).unwrap();
        build(&mut track, ids);
        assert_eq!(breaks(&track), [], "{ids}");
        for name in wanted.split(' ') {
            assert!(named(&track, name).next().is_some(), "{ids}: no {name}");
        }
        finish(&mut track);
    }
}

#[test]
#[ignore = "needs the samples"]
fn no_tile_is_offered_that_needs_a_road_to_nowhere() {
    let track = Track::blank(&library()).unwrap();
    let cursor = road::cursors(track.tiles())[0];
    for id in ["viaduct1", "canyonit"] {
        let refusal = road::extend(track.tiles(), cursor, id).unwrap_err();
        assert!(refusal.0.contains("would join no road"), "{refusal}");
    }
}

#[test]
#[ignore = "needs the samples"]
fn hills_get_their_inner_corners_and_tunnels_and_lakes_their_shores() {
    let mut track = Track::blank(&library()).unwrap();
    let Cell { column, row, .. } = named(&track, "startfinish").next().unwrap().cell;
    let block = |x: i32, y: i32| (0..12).map(move |it| (column + x + it % 4, row + y - it / 4));
    let hill = Vec::from_iter(block(-1, -1).chain([(column + 3, row - 1)]));
    let lake = Vec::from_iter(block(-1, -7).chain([(column + 3, row - 7)]));
    for (corners, work) in [(hill, Earthwork::Raise), (lake, Earthwork::Flood)] {
        let change = land::reshape(track.tiles(), &corners, work).unwrap();
        apply(&mut track, &change);
    }
    for name in "diag1 diag2 diag3 diag4 water1 wateredge1 wateredge2 wateredge3".split(' ') {
        assert!(named(&track, name).next().is_some(), "no {name}");
    }
    build(
        &mut track,
        "tunnelin1 tunnelhoriz tunnelhoriz tunnelin1 roadhoriz roadhoriz",
    );
    build(
        &mut track,
        "bridgeroad2 bridgeroad2 bridgeroad2 bridgeroad2",
    );
    assert!(named(&track, "pillars").any(|it| it.cell.height == -1));
    finish(&mut track);
}

#[test]
#[ignore = "needs the samples"]
fn random_roads_break_nothing_and_the_game_follows_them() {
    let mut state = 7_u64;
    let mut below = |count: usize| {
        state = state
            .wrapping_mul(6_364_136_223_846_793_005)
            .wrapping_add(1);
        (state >> 33) as usize % count
    };
    let (mut moves, mut closed) = (0, 0);
    for (name, original) in tracks()
        .into_iter()
        .filter(|it| it.1.tiles().grid.rows() >= 20 && it.0 != "mcp")
    {
        for _ in 0..6 {
            let mut track = cleared(&original);
            let old = breaks(&track);
            let (mut ids, mut history) = (Vec::new(), Vec::new());
            for _ in 0..25 {
                let Some(&cursor) = road::cursors(track.tiles()).first() else {
                    break;
                };
                let mut offers = road::offers(track.tiles(), cursor);
                // While the road is unfinished, the game backs up to a fork and ends on its other branch.
                offers
                    .retain(|it| it.next.is_some() && track.tiles().tile(it.brick).kind != "fork");
                offers.retain(|it| !track.tiles().tile(it.brick).is_finish);
                if offers.is_empty() {
                    break;
                }
                let offer = offers.swap_remove(below(offers.len()));
                apply(&mut track, &offer.change);
                ids.push(offer.id);
                history.push(track.clone());
                moves += 1;
                let is_new = |it: &(Boundary, _)| {
                    old.iter()
                        .all(|old| old.0 != it.0 && old.0 != it.0.opposite())
                };
                assert_eq!(
                    breaks(&track).into_iter().find(is_new),
                    None,
                    "{name}: {ids:?}"
                );
                let reached = track.routes().routes[0].last().unwrap().brick.cell;
                let end = offer.next.unwrap().end.cell;
                let gap = (reached.column - end.column).abs() + (reached.row - end.row).abs();
                // After two ramps back to back, the game's next checkpoint is the tile beyond.
                assert!(
                    gap <= 1,
                    "{name}: {ids:?} is followed to {reached}, not {end}"
                );
            }
            // A random road often walls itself in, so steps are taken back until it can be closed.
            let closing = history.into_iter().rev().find_map(|track: Track| {
                let cursor = *road::cursors(track.tiles()).first()?;
                let change = chicane_tiles::close_circuit(track.tiles(), cursor).ok()?;
                Some((track, change))
            });
            if let Some((mut track, change)) = closing {
                apply(&mut track, &change);
                assert_eq!(track.routes().obstacle(), None, "{name}: {ids:?}");
                closed += 1;
            }
        }
    }
    println!("{moves} moves, {closed} circuits");
    assert!(moves > 500 && closed > 40);
}

/// A track's land and scenery, with no road but its start and finish.
fn cleared(original: &Track) -> Track {
    let (mut track, tiles) = (original.clone(), original.tiles());
    let is_built = |tile: &Tile| {
        !tile.is_start
            && !tile.is_finish
            && (!tile.ways.is_empty() || ["support", "loop"].contains(&&*tile.kind))
    };
    let roads = Vec::from_iter(tiles.grid.bricks().filter(|&it| is_built(tiles.tile(it))));
    apply(&mut track, &chicane_tiles::brick::remove(tiles, &roads));
    track
}
