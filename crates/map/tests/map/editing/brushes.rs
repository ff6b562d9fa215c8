//! Brushes, patches and levels, and the entities that they shape.

use chicane_map::{
    Source,
    package::{read_manifest, source_hash, unpack},
    source::{Block, Shape, Sheet},
};
use chicane_scene::{Axis, Kind};

use super::*;

/// A small level with an entity of each sort, a brush and a patch.
fn frozen() -> Vec<u8> {
    std::fs::read("tests/map/fixtures/version-3-game.chicane").unwrap()
}

fn turn(id: Id, degrees: f64) -> Edit {
    Edit::Turn {
        ids: vec![id],
        degrees,
        axis: Axis::Z,
        pivot: None,
    }
}

#[test]
fn the_frozen_map_opens_whole_and_keeps_its_content_hash() {
    let (map, manifest) = (
        unpack(&frozen()).unwrap(),
        read_manifest(&*frozen()).unwrap(),
    );
    assert_eq!((manifest.version, map.hash()), (3, manifest.hash));
    assert_eq!(
        source_hash(&Map::new(map.source()).unwrap()),
        manifest.index.hash
    );
    let sorts = map.ids(Kind::Piece).into_iter().map(|it| map.sort(it));
    assert!(sorts.eq(["level", "brush", "patch"]));
    assert_eq!(map.hull().unwrap().models.len(), 7);
    let scene = map.read_scene();
    assert!(scene.sectors.iter().all(|it| !it.faces.is_empty()));
    assert_eq!(scene.routes[0].timing.as_ref().unwrap().cancels.len(), 1);
}

#[test]
fn version_3_is_stated_only_while_its_records_are_used() {
    let mut editor = Editor::new();
    let version = |editor: &Editor| read_manifest(&*editor.map.encode()).unwrap().version;
    let (spawn, hash) = (editor.create("spawn", DVec3::ZERO, &[]), editor.map.hash());
    editor.set(spawn, "keys", "team = red");
    assert!(version(&editor) == 3 && editor.map.hash() != hash);
    editor.set(spawn, "keys", "");
    assert_eq!((version(&editor), editor.map.hash()), (1, hash));
}

#[test]
fn a_brush_is_shaped_by_its_sides_and_takes_its_picture_along() {
    let mut editor = Editor::new();
    let brush = editor.create("brush", DVec3::ZERO, &[("surface", "slick")]);
    let volume = |editor: &Editor| {
        editor.map.source().pieces[&0]
            .brush()
            .unwrap()
            .shape()
            .volume()
    };
    assert_eq!(volume(&editor), 256.0);
    editor.shift(&[Id::Side(0, 5)], at(9.0, 0.0, 4.0));
    assert_eq!(volume(&editor), 512.0);
    editor.shift(&[Id::Side(0, 1)], at(-99.0, 0.0, 0.0));
    assert_eq!(volume(&editor), 8.0);

    editor.set(Id::Side(0, 5), "uvs", "0,0, 1,0, 0,2");
    editor.set(Id::Side(0, 5), "material", "asphalt");
    let places = |editor: &Editor| {
        let source = editor.map.source();
        let side = source.pieces[&0].brush().unwrap().sides[5];
        side.axes(source)
            .map(|it| (it.dot(side.points[2].extend(1.0)) * 1e6).round())
    };
    editor.edit(turn(brush, 30.0));
    editor.set(brush, "position", at(50.0, 0.0, 1.0));
    assert_eq!(places(&editor), [0.0, 2e6]);
    assert!(
        editor.scene.sectors[0]
            .bounds
            .centre()
            .abs_diff_eq(at(50.0, 0.0, 5.0), 1e-5)
    );
    editor.refuses(
        Edit::set([Id::Side(0, 0)], "points", "0,0,0, 1,1,1, 2,2,2"),
        "in a line",
    );
}

#[test]
fn a_patch_bends_with_its_control_points() {
    let mut editor = Editor::new();
    editor.create("patch", DVec3::ZERO, &[]);
    assert_eq!(editor.scene.sectors[0].faces.len(), 2);
    editor.shift(&[Id::Handle(0, 4)], DVec3::Z * 4.0);
    assert_eq!(editor.scene.sectors[0].bounds.max.z, 1.0);
    assert!(editor.scene.sectors[0].normals.iter().all(|it| it[2] > 0.0));
    editor.set(Id::Handle(0, 4), "position", DVec3::Z * 8.0);
    assert_eq!(editor.scene.sectors[0].bounds.max.z, 2.0);
    editor.refuses(
        Edit::Remove {
            ids: vec![Id::Handle(0, 4)],
        },
        "patch",
    );
}

#[test]
fn an_entity_and_its_pieces_stay_together() {
    let mut editor = Editor::new();
    let gate = editor.create("gate", DVec3::ZERO, &[]);
    editor.create(
        "brush",
        at(20.0, 0.0, 0.0),
        &[("entity", "entity:0"), ("contents", "trigger")],
    );
    assert_eq!(editor.entity(gate).position, at(20.0, 0.0, 0.0));
    editor.shift(&[Id::Side(0, 5)], DVec3::Z * 2.0);
    assert_eq!(editor.get(gate, "height"), "6");
    editor.set(gate, "position", DVec3::ZERO);
    editor.edit(turn(gate, 90.0));
    assert_eq!(editor.map.source().pieces[&0].position(), DVec3::ZERO);
    editor.refuses(Edit::set([gate], "width", 3.0), "piece:0");

    let text = editor.map.copy(&[gate]).unwrap();
    editor.edit(Edit::Paste {
        text,
        at: Some(DVec3::X * 40.0),
    });
    assert_eq!(editor.get(Id::Piece(1), "entity"), "entity:1");
    editor.remove(&[gate]);
    assert_eq!(editor.map.ids(Kind::Piece), [Id::Piece(1)]);
}

#[test]
fn a_level_stays_put_and_its_models_follow_their_entities() {
    let mut editor = Editor::of(unpack(&frozen()).unwrap());
    let (ids, by, model) = (|| vec![Id::Piece(0)], DVec3::X, Id::Entity(9));
    editor.refuses(Edit::Move { ids: ids(), by }, "compiled level");
    editor.refuses(Edit::set(ids(), "position", by), "compiled level");
    editor.refuses(Edit::Duplicate { ids: ids(), by }, "one level");
    editor.refuses(turn(model, 90.0), "does not turn");
    editor.shift(&[model], DVec3::Z * 1000.0);
    assert_eq!(editor.scene.sectors[0].bounds.max.z, 1032.0);
    editor.set(Id::Material(0), "drawn", false);
    editor.edit(turn(Id::Entity(1), 180.0));
    assert!(editor.entity(Id::Entity(1)).inline.is_some());
    editor.remove(&[Id::Entity(4)]);
    assert_eq!(editor.get(Id::Route(0), "cancels"), "");
    editor.remove(&ids());
    assert!(!editor.files().contains(&"level.bsp") && editor.entity(model).inline.is_none());
}

#[test]
fn patches_that_would_be_cut_into_too_many_triangles_are_refused() {
    // Each of its 225 spans bulges enough to be cut into 512 triangles.
    let point = |at: u32| DVec3::new((at % 31).into(), (at / 31).into(), (at % 2 * 900).into());
    let sheet = Sheet {
        width: 31,
        points: (0..31 * 31).map(point).collect(),
        ..Sheet::default()
    };
    let mut source = Source::default();
    for _ in 0..18 {
        source.add_piece(Shape::Patch(sheet.clone()).into());
    }
    let (ids, by) = (vec![Id::Piece(0)], DVec3::X);
    let mut map = Map::new(&source).unwrap();
    let refusal = map.edit(&Edit::Duplicate { ids, by }, &mut Changes::default());
    assert!(refusal.unwrap_err().to_string().contains("2097152"));
    source.add_piece(Shape::Patch(sheet).into());
    let refusal = Map::new(&source).unwrap_err().to_string();
    assert!(refusal.contains("triangles of patches"), "{refusal}");
}

#[test]
fn pieces_that_add_up_to_too_many_faces_are_refused_uncompiled() {
    // 3,456 faces each, so one more is past the limit.
    let block = Shape::Box(Block {
        size: DVec3::splat(500.0),
        ..Block::default()
    });
    let mut source = Source::default();
    for _ in 0..2427 {
        source.add_piece(block.clone().into());
    }
    let mut map = Map::new(&source).unwrap();
    let mut edit = |edit: Edit| map.edit(&edit, &mut Changes::default());
    let copy = || Edit::Duplicate {
        ids: vec![Id::Piece(0)],
        by: DVec3::X,
    };
    assert!(edit(copy()).unwrap_err().to_string().contains("8388608"));
    edit(Edit::Remove {
        ids: vec![Id::Piece(1)],
    })
    .unwrap();
    edit(copy()).unwrap();
    edit(copy()).unwrap_err();
    source.add_piece(block.into());
    assert!(Map::new(&source).unwrap_err().to_string().contains("faces"));
}
