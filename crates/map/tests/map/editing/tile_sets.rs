//! A grid's own copy of its set, and what the content hash takes from it.

use chicane_map::package;
use chicane_scene::{Paint, tiles::TileRole};

use super::{
    tiles::{GRID, added},
    *,
};

const TINY: &str = include_str!("../fixtures/tiny-set.ron");
const HUT: &str = "v 0 0 0\nv 2 0 0\nv 0 2 0\nf 1 2 3\n";

fn loaded(set: &str, hut: &str, shade: u8) -> Edit {
    Edit::ImportTileSet {
        grid: 0,
        file: Asset::new("sets/tiny.ron", set.as_bytes()),
        beside: vec![
            Asset::new("sets/huts/hut.obj", hut.as_bytes()),
            picture("sets/sign.png", shade),
        ],
        source: "sets/tiny.ron".into(),
    }
}

/// A grid with the tiny set, and a hut in its first column.
pub fn village() -> Editor {
    let mut editor = Editor::grid();
    editor.edit(loaded(TINY, HUT, 1));
    editor.edit(added("hut", 0, 0, 0));
    editor
}

fn material(editor: &Editor, name: &str) -> Id {
    Id::Material(editor.map.source().pieces[&0].tiles().unwrap().materials[name])
}

#[test]
fn a_set_is_read_again_in_place_and_keeps_what_the_user_restyled() {
    let mut editor = village();
    assert_eq!(editor.map.tile_set_file(0), Some(TINY.as_bytes()));
    assert!(!editor.files().contains(&"standard.ron"));
    assert!(editor.edit(loaded(TINY, HUT, 1)).is_empty());

    let (sign, next) = (material(&editor, "sign.png"), editor.map.source().next);
    editor.set(sign, "name", "Billboard");
    editor.set(sign, "two_sided", true);
    editor.edit(loaded(
        &TINY.replace("\"tiny\"", "\"small\""),
        &HUT.replace("2 0 0", "3 0 0"),
        2,
    ));
    assert_eq!(
        (editor.map.source().next, &*editor.track().set.name),
        (next, "small")
    );
    assert_eq!(
        [editor.get(sign, "picture"), editor.get(GRID, "set")],
        ["sign.png", "tiny.ron"]
    );
    assert!(*editor.map.source().files["sign.png"] == *picture("", 2).contents().unwrap());
    let set = &editor.track().set;
    let hut = &set.tile(set.find("hut").unwrap()).mesh;
    assert_eq!(hut.bounds.max.x, 3.0);
    let painted = Paint::Material(sign.index().unwrap());
    assert!(
        hut.faces
            .iter()
            .any(|it| it.paint == painted && it.two_sided)
    );
    editor.refuses(Edit::Remove { ids: vec![sign] }, "used by piece:0");
}

#[test]
fn a_bad_set_is_refused_and_the_map_is_untouched() {
    let mut editor = village();
    for (old, new, words) in [
        ("version: 1", "version: 1 1", "sets/tiny.ron: line 3"),
        ("meets: [\"road\"]", "meets: [\"raod\"]", "raod"),
        (
            "material: \"grass\"",
            "material: \"moss\"",
            "\"moss\" is no material",
        ),
        ("\"cone\"", "\"shed.obj\"", "\"shed.obj\" is no model"),
    ] {
        editor.refuses(loaded(&TINY.replace(old, new), HUT, 1), words);
    }
    editor.refuses(loaded(TINY, "f 1 2 3", 1), "hut.obj");
    editor.refuses(Edit::set([GRID], "set", "none"), "needs a tile set");
}

#[test]
fn a_set_that_extends_ours_is_stored_whole() {
    let mut editor = Editor::grid();
    let text = r#"(version: 1, name: "more", extends: "standard", tiles: [(name: "lawn", like: "grass")])"#;
    let (field, file) = ("set".into(), Asset::new("more.ron", text.as_bytes()));
    editor.edit(Edit::Attach {
        id: GRID,
        field,
        file,
    });
    editor.edit(added("lawn", 0, 0, 0));
    let stored = str::from_utf8(editor.map.tile_set_file(0).unwrap()).unwrap();
    assert!(!stored.contains("extends") && stored.contains("\"viaduct\""));
}

#[test]
fn a_tile_that_the_set_has_lost_is_kept_and_shown_as_a_placeholder() {
    let mut editor = village();
    let (hash, lost) = (editor.map.hash(), TINY.replace("\"hut\"", "\"shed\""));
    editor.edit(loaded(&lost, HUT, 1));
    editor.edit(added("shed", 1, 0, 0));
    let [warning] = &editor.map.warnings()[..] else {
        panic!()
    };
    assert!(
        warning.contains("tiny.ron has no tile \"hut\""),
        "{warning}"
    );
    let (track, brick) = editor.scene.brick(Id::Tile(0, 0, 0, 1)).unwrap();
    assert!(
        track.tile(brick).role == TileRole::Missing && !track.tile(brick).mesh.faces.is_empty()
    );
    editor.remove(&[Id::Tile(0, 1, 0, 1)]);
    editor.edit(loaded(TINY, HUT, 1));
    assert_eq!((editor.map.warnings(), editor.map.hash()), (vec![], hash));

    let mut source = editor.map.source().clone();
    source.files.insert("tiny.ron".into(), [b'('].into());
    let mut damaged = Editor::of(Map::new(&source).unwrap());
    assert!(damaged.map.warnings()[0].contains("tiny.ron cannot be read (line 1"));
    damaged.edit(loaded(TINY, HUT, 1));
    assert!(damaged.scene == editor.scene);
}

#[test]
fn the_hash_covers_what_tiles_do_and_not_how_they_look() {
    let village = village();
    let keeps_hash = |edit: Edit| {
        let mut map = village.map.clone();
        assert!(!map.edit(&edit, &mut Changes::default()).unwrap().is_empty());
        map.hash() == village.map.hash()
    };
    let rewritten = |old, new| loaded(&TINY.replace(old, new), HUT, 1);
    assert!(keeps_hash(Edit::set(
        [material(&village, "grass")],
        "size",
        "3,3"
    )));
    assert!(keeps_hash(loaded(TINY, HUT, 2)));
    assert!(keeps_hash(added("flower", 2, 2, 0)));
    assert!(keeps_hash(rewritten(
        "material: \"grass\"",
        "material: \"sand\""
    )));
    assert!(keeps_hash(rewritten(
        "tiles: [",
        "tiles: [(name: \"first\"),"
    )));
    assert!(!keeps_hash(added("hut", 2, 2, 0)));
    assert!(!keeps_hash(Edit::set(
        [Id::Tile(0, 0, 0, 1)],
        "rotation",
        0
    )));
    assert!(!keeps_hash(Edit::set([GRID], "position", DVec3::Z)));
    assert!(!keeps_hash(rewritten("penalty: 2", "penalty: 3")));
    assert!(!keeps_hash(rewritten("road_width: 4", "road_width: 5")));
    assert!(!keeps_hash(loaded(TINY, &HUT.replace("2 0 0", "3 0 0"), 1)));
}

#[test]
fn collision_has_each_tile_in_its_place_and_a_file_has_each_kind_once() {
    let mut editor = village();
    let parts = editor.map.collision();
    let chicane_collision::Solid::Triangles(hut) = &parts[1].solid else {
        panic!()
    };
    assert!(
        parts.len() == 36
            && hut
                .positions
                .contains(&(editor.track().origin + DVec3::Y * 2.0))
    );

    let grow = ["columns", "rows"].map(|side| Edit::set([GRID], side, 300));
    (editor
        .map
        .edit(&Edit::All(grow.into()), &mut Changes::default()))
    .unwrap();
    let manifest = package::read_manifest(&*package::pack(&editor.map)).unwrap();
    assert!(manifest.compiled["tiles"].bytes < 2000 && manifest.counts.triangles > 180_000);
    assert_eq!((manifest.version, manifest.routes.len()), (2, 1));
}
