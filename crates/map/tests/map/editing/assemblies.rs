//! Copy and paste, and the files of assemblies.

use chicane_scene::Kind;

use super::*;

/// Written by version 1. It must paste in every later release.
const FROZEN: &str = include_str!("../../fixtures/version-1.assembly.ron");

fn paste(text: &str, at: Option<DVec3>) -> Edit {
    Edit::Paste {
        text: text.into(),
        at,
    }
}

#[test]
fn a_copy_takes_all_that_it_needs_to_another_map() {
    let mut from = Editor::circuit();
    let tree = from.create("prop", at(150.0, 80.0, 0.0), &[("model", "tree")]);
    from.edit(Edit::Group {
        ids: vec![Id::Piece(0), tree],
    });
    let text = from.map.copy(&[Id::Group(0), Id::Route(0)]).unwrap();

    let mut to = Editor::new();
    to.edit(paste(&text, None));
    assert_eq!(to.map.hash(), from.map.hash());
    assert!(to.scene.sectors == from.scene.sectors && to.scene.models == from.scene.models);
    assert_eq!(to.files(), from.files());

    let new = to.edit(paste(&text, Some(at(0.0, 1000.0, 7.0))));
    assert!(!new.everything && !new.looks);
    assert_eq!(to.get(Id::Group(1), "members").split(',').count(), 2);
    assert_eq!(to.get(Id::Piece(1), "floor"), "7");
    let grid = to.scene.routes[1].start.unwrap().0;
    assert!(grid.y > 900.0 && grid.z > 7.0);
}

#[test]
fn a_namesake_that_differs_is_kept_apart_and_not_doubled() {
    let mut editor = Editor::new();
    let block = editor.create("box", DVec3::ZERO, &[]);
    let text = editor.map.copy(&[block]).unwrap();
    editor.set(Id::Material(0), "gloss", 1.0);
    editor.edit(paste(&text, Some(at(3.0, 4.0, 5.0))));
    editor.edit(paste(&text, None));
    assert_eq!(editor.map.ids(Kind::Material).len(), 2);
    assert_eq!(editor.get(Id::Material(1), "name"), "grid 2");
    assert_eq!(editor.get(Id::Piece(1), "position"), "3,4,5");
}

#[test]
fn the_frozen_assembly_pastes_in_any_unit() {
    let mut editor = Editor::new();
    editor.set(Id::Map, "metres_per_unit", 0.5);
    editor.edit(paste(
        &format!("\u{feff}{}", FROZEN.replace('\n', "\r\n")),
        None,
    ));
    assert_eq!(editor.get(Id::Piece(0), "size"), "32,16,8");
    assert_eq!(editor.get(Id::Piece(1), "points"), "0,20,0,120,20,4");
    assert_eq!(editor.get(Id::Entity(1), "to"), "entity:0");
    assert_eq!(editor.get(Id::Group(0), "name"), "jump");
    assert_eq!(editor.get(Id::Route(0), "start"), "entity:2");
    assert_eq!(
        editor.scene.bounds_of(Id::Prop(0)).size(),
        at(2.0, 2.0, 0.0)
    );
    let picture = editor.scene.materials[&0].picture.as_ref().unwrap();
    assert_eq!(picture.texture().unwrap().rgba, [200, 0, 0, 255]);
}

#[test]
fn the_frozen_assemblies_with_tiles_and_land_paste_whole() {
    for (text, hash) in [
        (
            include_str!("../../fixtures/version-2.assembly.ron"),
            "86913247d636998813ab262b2aa38aba6913a3d3b7d3434c53db6a49acf11803",
        ),
        (
            include_str!("../../fixtures/version-3.assembly.ron"),
            "7f260fba37f11e7deca771b542941c652f1ea449c9901be1a0ab81a6d9733e1c",
        ),
    ] {
        let mut editor = Editor::new();
        editor.edit(paste(text, Some(DVec3::ZERO)));
        assert_eq!(editor.map.hash(), hash);
    }
}

#[test]
fn other_text_is_refused() {
    let mut editor = Editor::new();
    let deep = format!("(chicane_assembly: 1, pieces: {}", "{0: ".repeat(100_000));
    for (text, cause) in [
        ("hello", "not an assembly"),
        ("(chicane_assembly: 9, novelty: 1)", "of version 9"),
        (&deep, "line 1"),
        (
            &FROZEN.replace("\"red.png\": \"", "\"red.png\": \"?"),
            "red.png is damaged",
        ),
        (&FROZEN.replace("red.png", "../red.png"), "may not hold"),
        (
            &FROZEN.replace("(16.0, 8.0, 4.0)", "(inf, 8, 4)"),
            "piece:3: size",
        ),
        (&FROZEN.replace("model: 2", "model: 1"), "does not hold it"),
    ] {
        editor.refuses(paste(text, None), cause);
    }
    assert!(editor.map.copy(&[Id::Map]).is_err());
}
