//! Grids as pieces, and their tiles.

use std::sync::Arc;

use chicane_map::{package, source::Row};
use chicane_scene::{
    Axis, Kind,
    tiles::{Brick, NamedBrick, TileTrack},
};
use chicane_tiles::faults;

use super::*;

pub const GRID: Id = Id::Piece(0);

impl Editor {
    /// A grid of 7 × 5, `piece:0`, with its start at column 3 and row 2, on the origin.
    pub fn grid() -> Self {
        let mut editor = Self::new();
        editor.create("tiles", DVec3::ZERO, &[("columns", "7"), ("rows", "5")]);
        editor
    }

    pub fn track(&self) -> &TileTrack {
        &self.scene.grids[&0]
    }

    pub fn tile_names(&self, column: i32, row: i32) -> Vec<&str> {
        let bricks = self.track().grid.bricks_at(column, row);
        bricks.map(|it| &*self.track().tile(it).name).collect()
    }
}

pub fn added(tile: &str, column: i32, row: i32, height: i32) -> Edit {
    Edit::Tiles {
        grid: 0,
        label: String::new(),
        remove: Vec::new(),
        add: vec![NamedBrick(tile.into(), column, row, height, 1)],
    }
}

fn turned(id: Id, degrees: f64, pivot: Option<DVec3>) -> Edit {
    Edit::Turn {
        ids: vec![id],
        degrees,
        axis: Axis::Z,
        pivot,
    }
}

/// Each tile's name, its place, and the way that it faces.
fn in_the_world(track: &TileTrack) -> Vec<(String, DVec3, DVec3)> {
    let placed = |it: Brick| {
        (
            track.tile(it).name.clone(),
            track.floor(it.cell),
            it.turn().x_axis,
        )
    };
    track.grid.bricks().map(placed).collect()
}

#[test]
fn a_new_grid_is_sound_and_is_shown_as_a_grid_and_not_as_a_sector() {
    let editor = Editor::grid();
    assert_eq!(faults(editor.track()), []);
    let column = [1, 2, 3].map(|row| editor.tile_names(3, row).concat());
    assert_eq!(column, ["dead-end", "start", "dead-end"]);
    assert_eq!(
        editor.get(Id::Tile(0, 3, 2, 0), "position"),
        Value::from(DVec3::ZERO).to_string()
    );
    assert!(editor.scene.sectors[0].faces.is_empty() && editor.scene.contains(GRID));
    assert_eq!(editor.map.ids(Kind::Tile), editor.scene.ids(Kind::Tile));
    assert_eq!(
        (editor.map.warnings(), editor.scene.routes.len()),
        (vec![], 1)
    );
    let huge = [("columns", 4096.into()), ("rows", 4096.into())];
    Editor::new().refuses(Edit::create("tiles", DVec3::ZERO, huge), "4096 × 4096");
}

#[test]
fn an_edit_of_a_large_grid_touches_only_what_it_changes() {
    let (mut map, mut changes) = (Map::default(), Changes::default());
    let sides = [("columns", 300.into()), ("rows", 300.into())];
    (map.edit(&Edit::create("tiles", DVec3::ZERO, sides), &mut changes)).unwrap();
    let old = map.track(0).unwrap().clone();
    let far_apart = Edit::All(vec![added("bridge", 5, 2, 1), added("pillar", 290, 297, 0)]);
    let mut changes = Changes::default();
    let patch = map.edit(&far_apart, &mut changes).unwrap();
    let held = patch.splices.iter().map(|it| it.old.len() + it.new.len());
    assert!(held.sum::<usize>() < 120, "{patch:?}");
    assert!(bytes(&map)["pieces/0.ron"].len() < 10_000);

    let mut expected = Changes::default();
    (expected.grids, expected.routes, expected.fields) = ([0].into(), true, true);
    assert_eq!(changes, expected);
    let new = map.track(0).unwrap();
    assert!(Arc::ptr_eq(&old.set, &new.set));
    let is_shared = |row: &i32| std::ptr::eq(old.grid.stack(0, *row), new.grid.stack(0, *row));
    assert_eq!((0..300).filter(is_shared).count(), 298);
    assert!(Map::new(map.source()).unwrap().buffers() == map.buffers());
}

#[test]
fn tiles_take_every_verb() {
    let mut editor = Editor::grid();
    let (before, bridge) = (bytes(&editor.map), Id::Tile(0, 0, 0, 1));
    editor.edit(added("bridge", 0, 0, 2));
    editor.set(bridge, "tile", "bridge-corner");
    editor.edit(turned(bridge, 90.0, None));
    assert_eq!(editor.get(bridge, "rotation"), "2");
    assert!((editor.map.choices(bridge, "tile").iter()).any(|it| it.0 == "pillar".into()));
    let (ids, by) = (vec![bridge], at(40.0, 0.0, 0.0));
    editor.edit(Edit::Duplicate { ids, by });
    let (text, place) = (editor.map.copy(&[bridge]).unwrap(), at(120.0, -80.0, 12.0));
    editor.edit(Edit::Paste {
        text,
        at: Some(place),
    });
    assert_eq!(editor.tile_names(6, 4), ["grass", "bridge-corner"]);

    let lamp = editor.create("light", DVec3::ZERO, &[]);
    assert!(editor.map.copy(&[bridge, lamp]).is_err());
    editor.shift(&[bridge, lamp], at(0.0, -40.0, 0.0));
    assert_eq!(editor.entity(lamp).position.y, -40.0);
    editor.remove(&[
        Id::Tile(0, 0, 1, 1),
        Id::Tile(0, 1, 0, 1),
        Id::Tile(0, 6, 4, 1),
    ]);
    assert_eq!(bytes(&editor.map)["pieces/0.ron"], before["pieces/0.ron"]);

    editor.refuses(Edit::Remove { ids: vec![bridge] }, "that column has 1 tile");
    editor.refuses(Edit::set([Id::Tile(0, 7, 0, 0)], "height", 1), "7 columns");
    editor.refuses(added("bridge", 0, 5, 0), "outside the grid");
    editor.refuses(added("loop", 0, 0, 0), "loop");
    Editor::new().refuses(added("bridge", 0, 0, 0), "no grid");
}

#[test]
fn a_grid_moves_turns_and_grows_with_its_tiles_in_their_places() {
    let mut editor = Editor::grid();
    editor.edit(added("bridge", 6, 0, 2));
    let (before, old) = (bytes(&editor.map), in_the_world(editor.track()));
    let pivot = at(10.0, 20.0, 0.0);
    for _ in 0..4 {
        let was = in_the_world(editor.track());
        editor.edit(turned(GRID, 90.0, Some(pivot)));
        let (now, left) = (in_the_world(editor.track()), |it: DVec3| {
            at(-it.y, it.x, it.z)
        });
        let mut was = was.into_iter();
        assert!(was.all(|it| now.contains(&(it.0, left(it.1 - pivot) + pivot, left(it.2)))));
    }
    assert!(bytes(&editor.map) == before);
    editor.edit(turned(GRID, 180.0, None));
    assert_eq!(editor.track().origin, old[0].1);
    editor.edit(turned(GRID, -180.0, None));
    editor.refuses(turned(GRID, 45.0, None), "quarter turns");

    editor.set(GRID, "columns", 9);
    let (grid, east, south) = (0, 0, 0);
    editor.edit(Edit::ResizeGrid {
        grid,
        west: 2,
        east,
        north: 1,
        south,
    });
    assert_eq!(
        [editor.get(GRID, "columns"), editor.get(GRID, "rows")],
        ["11", "6"]
    );
    let now = in_the_world(editor.track());
    assert!(old.iter().all(|it| now.contains(it)));
    editor.shift(&[GRID, Id::Tile(0, 0, 0, 0)], at(1.5, 0.0, 0.0));
    assert_eq!(editor.track().origin, at(-198.5, 120.0, 0.0));
}

#[test]
fn a_grid_is_copied_with_all_it_needs_and_its_set_goes_with_the_last() {
    let mut editor = Editor::grid();
    let (ids, by) = (vec![GRID], at(0.0, 400.0, 0.0));
    editor.edit(Edit::Duplicate { ids, by });
    assert!(Arc::ptr_eq(
        &editor.track().set,
        &editor.scene.grids[&1].set
    ));
    let names = Vec::from_iter(editor.scene.routes.iter().map(|it| &*it.name));
    assert_eq!(names, ["tiles", "tiles of piece:1"]);
    editor.set(Id::Piece(1), "name", "Upper");
    assert_eq!(editor.scene.routes[1].name, "Upper");
    let route = Id::Route(editor.scene.routes[1].timing.as_ref().unwrap().number);
    editor.refuses(Edit::Remove { ids: vec![route] }, "the tiles of piece:1");

    let mut other = Editor::new();
    other.set(Id::Map, "metres_per_unit", 0.25);
    other.create("box", DVec3::ZERO, &[]);
    let text = editor.map.copy(&[GRID]).unwrap();
    assert!(text.contains("chicane_assembly: 2"));
    other.edit(Edit::Paste {
        text,
        at: Some(at(8.0, 0.0, 0.0)),
    });
    let pasted = &other.scene.grids[&1];
    assert_eq!(
        (pasted.set.size, pasted.origin),
        (at(160.0, 160.0, 48.0), at(-472.0, 320.0, 0.0))
    );
    assert_eq!(
        (other.map.warnings(), &pasted.grid),
        (vec![], &editor.track().grid)
    );
    let [ours, theirs] = [editor.track(), pasted].map(|it| &it.set.tiles[0]);
    assert_eq!(theirs.ways[0].width, ours.ways[0].width * 4.0);
    assert!(
        theirs
            .mesh
            .bounds
            .max
            .abs_diff_eq(ours.mesh.bounds.max * 4.0, 1e-6)
    );

    editor.remove(&[GRID]);
    assert!(editor.files().contains(&"standard.ron"));
    editor.remove(&[Id::Piece(1)]);
    assert!(!editor.files().contains(&"standard.ron") && editor.scene.routes.is_empty());
    let file = package::pack_source(&editor.map);
    assert_eq!(package::read_manifest(&*file).unwrap().version, 1);
}

#[test]
fn rows_that_make_no_sense_are_refused_by_number() {
    let map = Editor::grid().map;
    let with = |row: &str| {
        let mut buffers = bytes(&map);
        let text = String::from_utf8(buffers["pieces/0.ron"].clone()).unwrap();
        let (head, tail) = text.rsplit_once("\"0*7\"").unwrap();
        buffers.insert("pieces/0.ron".into(), format!("{head}{row:?}{tail}").into());
        Map::from_buffers(buffers.into_iter().map(|it| (it.0, it.1.into())))
    };
    let typed = with(" 0  0R0 0h0*5 ").unwrap();
    assert_eq!((typed.track(0), typed.hash()), (map.track(0), map.hash()));
    let holed = with(".*6 1r3h-2+0").unwrap();
    let stacks = (0..7).map(|column| holed.track(0).unwrap().grid.stack(column, 4));
    assert_eq!(
        Vec::from_iter(stacks.map(<[_]>::len)),
        [0, 0, 0, 0, 0, 0, 2]
    );
    assert_eq!(Row::of([[].as_slice(); 3]).text(), ".*3");
    for (row, words) in [
        ("0*6", "row 4 has 6 columns, and row 0 has 7"),
        ("9*7", "row 4 has tile 9, which is not listed"),
        ("0r4*7", "row 4: \"0r4*7\" is not a column"),
        ("0h10001*7", "±10000"),
        ("0+*7", "is not a column"),
        ("0*0", "a count from 1"),
        ("0*4096 0*4096", "limit of 4096 columns"),
        (&["0"; 65].join("+"), "limit of 64 tiles"),
    ] {
        let refusal = with(row).unwrap_err().to_string();
        assert!(
            refusal.starts_with("pieces/0.ron") && refusal.contains(words),
            "{refusal}"
        );
    }
}

#[test]
fn a_few_bytes_cannot_ask_for_more_tiles_than_the_limit() {
    let row = format!("\"{}*1024\",", ["0"; 64].join("+"));
    let rows = row.repeat(1024);
    let piece = format!("(shape: Tiles(tiles: {{0: \"a\"}}, rows: [{rows}]))");
    let buffers = [("pieces/0.ron", &*piece), ("next.ron", "(piece: 1)")];
    let read = Map::from_buffers(buffers.map(|it| (it.0.into(), it.1.as_bytes().into())));
    let refusal = read.unwrap_err().to_string();
    assert!(refusal.contains("past the limit of 4194304"), "{refusal}");
}
