//! Edits change few bytes, store the routes, and can be undone.

use chicane_scene::{Axis, Changes, Content, DVec3, Edit, Id, Kind, Value, tiles::NamedBrick};
use chicane_stunts::{Library, Track};
use proptest::prelude::RngCore;
use proptest::test_runner::{RngAlgorithm, TestRng};

use crate::{data::RING, game, library, read};

pub fn seeded(seed: u8) -> impl FnMut(usize) -> usize {
    let mut random = TestRng::from_seed(RngAlgorithm::ChaCha, &[seed; 32]);
    move |below| random.next_u32() as usize % below
}

fn text(track: &Track) -> String {
    String::from_utf8(track.encode()).unwrap()
}

fn tile(column: u16, row: u16) -> Id {
    Id::Tile(0, column, row, 0)
}

fn add(name: &str, [column, row, height]: [i32; 3], rotation: u8) -> Edit {
    let add = vec![NamedBrick(name.into(), column, row, height, rotation)];
    let (grid, label, remove) = Default::default();
    Edit::Tiles {
        grid,
        label,
        remove,
        add,
    }
}

fn swap(track: &Track, name: &str, [column, row]: [i32; 2], rotation: u8) -> Edit {
    let tiles = track.tiles();
    let old = tiles.grid.bricks_at(column, row).map(|it| tiles.named(it));
    let add = vec![NamedBrick(name.into(), column, row, 0, rotation)];
    Edit::Tiles {
        grid: 0,
        label: String::new(),
        remove: old.collect(),
        add,
    }
}

fn resize([west, east, north, south]: [i32; 4]) -> Edit {
    Edit::ResizeGrid {
        grid: 0,
        west,
        east,
        north,
        south,
    }
}

/// The game must load the track, and find the derived routes in it.
#[track_caller]
fn assert_game_agrees(track: &Track) {
    let flags = |name: &str| {
        let mut tiles = track.catalogue().descriptions.iter();
        let found = tiles
            .find(|it| it.file == name)
            .map(|it| [(it.is_start, 's'), (it.is_finish, 'f')]);
        found
            .into_iter()
            .flatten()
            .filter(|it| it.0)
            .map(|it| it.1)
            .collect()
    };
    let loaded = game::load(&track.encode(), flags).unwrap();
    let places = track.routes().routes.iter().map(|route| {
        let cells = route.iter().map(|stop| stop.brick.cell);
        Vec::from_iter(cells.map(|it| (it.column, it.height, it.row)))
    });
    assert_eq!(loaded.routes, Vec::from_iter(places));
    assert!(loaded.can_race || track.routes().obstacle().is_some());
}

#[track_caller]
fn make(track: &mut Track, edit: &Edit) {
    let (before, mut undone) = (track.encode(), track.clone());
    let patch = track.edit(edit, &mut Changes::default()).unwrap();
    undone.apply(&patch).unwrap();
    undone.apply(&patch.reversed()).unwrap();
    assert_eq!(undone.encode(), before);
}

#[test]
fn a_new_kind_is_appended_and_only_its_cell_changes() {
    for end in ["\n", "\r\n", "\r"] {
        let mut track = read(&RING.replace('\n', end));
        let edit = swap(&track, "lake", [0, 4], 1);
        let patch = track.plan(&edit).unwrap();
        assert!(patch.splices.iter().map(|it| it.new.len()).sum::<usize>() < 30);
        make(&mut track, &edit);
        let expected = RING
            .replace("roadhoriz.conf\n", "roadhoriz.conf\ntiles/lake.conf\n")
            .replace(
                "\t1/0/0\t1/0/0\t1/0/0\t01/0/+0",
                "\t5/1/0\t1/0/0\t1/0/0\t01/0/+0",
            );
        assert_eq!(text(&track), expected.replace('\n', end));
        make(&mut track, &Edit::set([tile(0, 0)], "tile", "lake"));
        assert_eq!(text(&track).matches("lake").count(), 1);
    }
}

#[test]
fn a_full_column_grows_a_layer() {
    let mut track = read(RING);
    make(&mut track, &add("lake", [1, 2, -1], 0));
    assert!(text(&track).starts_with("TRACKFILE\n4\n5\n2\n"));
    // The start has moved up a layer, and its checkpoints keep their times.
    assert!(text(&track).contains("#Route 0\n1,2,1:0.0\n1,1,0:2.0\n"));
    assert!(text(&track).ends_with("1,2,1:9 End\nEND\n# Bye"));
    assert_game_agrees(&track);
}

#[test]
fn resizing_moves_the_checkpoints_and_keeps_the_comments() {
    let mut track = read(RING);
    make(&mut track, &resize([2, 0, -1, 3]));
    assert!(text(&track).starts_with("TRACKFILE\n6\n7\n1\n\n# Mine\nbare words\n"));
    assert!(text(&track).contains("3,1,0:0.0\n3,0,0:2.0\n4,0,0:\n# Half way\n4,1,0:\n"));
    assert_game_agrees(&track);
    make(&mut track, &resize([-2, 0, 1, -3]));
    assert_eq!(track.stored_routes(), read(RING).stored_routes());
    assert!(text(&track).contains("01/0/+0"));
}

#[test]
fn an_unfinished_route_is_stored_without_its_end() {
    let mut track = read(RING);
    let edit = swap(&track, "horiz", [2, 2], 0);
    make(&mut track, &edit);
    assert!(text(&track).ends_with("1,1,0:2.0\n2,1,0:\n# Half way\nEND\n# Bye"));
    assert!(track.warnings()[0].contains("ends at column 2, row 1"));
    assert_game_agrees(&track);
    let edit = swap(&track, "roadhoriz", [2, 2], 2);
    make(&mut track, &edit);
    assert!(text(&track).contains("1,2,0: end\n"));
    assert_eq!(track.warnings(), [""; 0]);
}

#[test]
fn a_fork_makes_an_alternative_or_a_dead_end() {
    let mut track = read(RING);
    make(&mut track, &resize([0, 0, 0, 2]));
    let mut lay = |tiles: &[(&str, [i32; 2], u8)]| {
        for &(name, place, rotation) in tiles {
            let edit = swap(&track, name, place, rotation);
            make(&mut track, &edit);
            assert_game_agrees(&track);
        }
        let routes = track.read_scene().routes;
        (
            Vec::from_iter(routes.iter().map(|it| it.checkpoints.len())),
            track.warnings(),
        )
    };
    // Straight on leads nowhere, so the main route takes the branch.
    let (lengths, warnings) = lay(&[("right", [2, 3], 0)]);
    assert_eq!(lengths, [7]);
    assert!(
        warnings[0].contains("dead end at column 2, row 3"),
        "{warnings:?}"
    );
    let longer = [
        ("corner", [2, 4], 1),
        ("corner", [1, 4], 0),
        ("left", [1, 3], 0),
    ];
    assert_eq!(lay(&longer), (vec![9, 2], vec![]));
}

#[test]
fn without_its_tiles_a_track_keeps_its_stored_routes() {
    let mut track = Track::read(RING.as_bytes(), &Library::default()).unwrap();
    make(&mut track, &add("horiz", [2, 2, -1], 0));
    make(&mut track, &resize([1, 0, 0, 0]));
    let with_tiles = read(&text(&track));
    assert_eq!(with_tiles.stored_routes()[0].len(), 7);
    assert_game_agrees(&with_tiles);
}

#[test]
fn the_environment_is_set_in_place() {
    let (mut track, id) = (read(RING), Id::Environment);
    assert_eq!(
        track.get(id, "skycol"),
        Some(Value::List(vec![51.0, 102.0, 204.0]))
    );
    make(&mut track, &Edit::set([id], "skycol", "51,102,204"));
    assert_eq!(text(&track), RING);
    make(&mut track, &Edit::set([id], "lightdir", "1,0,0"));
    make(&mut track, &Edit::set([id], "sky", "textures/road.png"));
    let expected = RING
        .replace("0,-1,0", "1.000000,0.000000,0.000000")
        .replace("kept\n", "kept\nsky = textures/road.png\n");
    assert_eq!(text(&track), expected);
    assert_eq!(track.read_scene().atmosphere.unwrap().to_sun, -DVec3::X);
    for name in ["../sky.png", "a\nEND", "two words"] {
        assert!(track.plan(&Edit::set([id], "sky", name)).is_err(), "{name}");
    }
}

#[test]
fn what_a_track_cannot_hold_is_refused() {
    let ids = vec![Id::Prop(0)];
    let error = read(RING).plan(&Edit::Remove { ids }).unwrap_err();
    assert!(error.to_string().starts_with("there is no prop:0"));
    // The game would give a second line for it no id.
    let track = read(&RING.replace("empty", "lake"));
    let error = track.plan(&add("lake", [0, 0, 1], 0)).unwrap_err();
    assert!(error.to_string().contains("means no tile"));
}

#[test]
fn tiles_are_copied_to_a_track_that_does_not_list_them() {
    let (ring, mut blank) = (read(RING), Track::blank(&library()).unwrap());
    assert_game_agrees(&blank);
    let text = ring.copy(&[tile(1, 1), tile(2, 1)]).unwrap();
    make(&mut blank, &Edit::Paste { text, at: None });
    assert_eq!(blank.get(tile(2, 1), "tile"), Some("corner".into()));
    assert_eq!(blank.get(tile(2, 1), "rotation"), Some(2.into()));
    assert!(ring.copy(&[Id::Environment]).is_err());
}

/// After each edit the grid is the planned one, the game loads the file, and the refreshed scene
/// equals a fresh one. Then all are undone.
pub fn edit_at_random(mut track: Track, seed: u8, count: usize) {
    let (mut random, original) = (seeded(seed), track.encode());
    let (mut scene, mut patches) = (track.read_scene(), Vec::new());
    for _ in 0..count {
        let (tiles, all) = (track.tiles().clone(), track.ids(Kind::Tile));
        let ids = Vec::from_iter(all.get(random(all.len() + 1)).copied());
        let place = [tiles.grid.columns(), tiles.grid.rows()].map(|it| random(it as usize) as i32);
        let (name, rotation) = (
            &tiles.set.tiles[random(tiles.set.tiles.len())].name,
            random(4) as u8,
        );
        let edit = match random(8) {
            0 => resize([(); 4].map(|()| [0, 0, 0, 1, -1][random(5)])),
            1 => Edit::Remove { ids },
            2 => Edit::Move {
                ids,
                by: DVec3::new(60.0, 0.0, 18.0),
            },
            3 => Edit::Turn {
                ids,
                degrees: 90.0,
                axis: Axis::Z,
                pivot: None,
            },
            4 => add(name, [place[0], place[1], random(3) as i32 - 1], rotation),
            _ => swap(&track, name, place, rotation),
        };
        let Ok(planned) = chicane_tiles::brick::plan(&tiles, &edit) else {
            continue;
        };
        let mut changes = Changes::default();
        let patch = track.edit(&edit, &mut changes).unwrap();
        assert_eq!(track.tiles().grid, planned.grid, "{edit:?}");
        track.refresh(&mut scene, changes);
        let fresh = Track::read(&track.encode(), track.library()).unwrap();
        assert!(scene == fresh.read_scene());
        if !patch.is_empty() {
            assert_game_agrees(&track);
        }
        patches.push(patch);
    }
    assert!(patches.len() > count / 2);
    let comments = |file: &[u8]| file.iter().filter(|&&byte| byte == b'#').count();
    assert_eq!(comments(&track.encode()), comments(&original));
    for patch in patches.iter().rev() {
        track.apply(&patch.reversed()).unwrap();
    }
    assert_eq!(track.encode(), original);
}

#[test]
fn random_edits_load_in_the_game_and_are_undone() {
    let track = read(RING);
    (0..20).for_each(|seed| edit_at_random(track.clone(), seed, 40));
}

#[test]
fn a_field_of_forks_ends_and_loads() {
    let (mut random, library) = (seeded(1), library());
    for _ in 0..12 {
        let mut track = Track::blank(&library).unwrap();
        let places = (10..20).flat_map(|column| (10..20).map(move |row| [column, row]));
        let swaps = places.filter(|&it| it != [15, 15]).map(|place| {
            let name = ["left", "right", "cross", "cross"][random(4)];
            swap(&track, name, place, random(4) as u8)
        });
        let swaps = Edit::All(swaps.collect());
        make(&mut track, &swaps);
        assert_game_agrees(&track);
    }
}

#[test]
fn a_key_is_set_where_the_game_reads_it() {
    let set = Edit::set([Id::Environment], "lightdir", "1,0,0");
    let line = "lightdir = 1.000000,0.000000,0.000000\n";
    let both = RING.replace("mine", "LightDir = 0,0,1\nmine");
    let only_capitals = RING.replace("lightdir", "LightDir");
    for (expected, file) in [
        (both.replace("lightdir = 0,-1,0\n", line), &both),
        (
            only_capitals.replace("kept\n", &format!("kept\n{line}")),
            &only_capitals,
        ),
    ] {
        let mut track = read(file);
        assert!(track.warnings().concat().contains("capitals"));
        make(&mut track, &set);
        assert_eq!(text(&track), expected);
    }
}
