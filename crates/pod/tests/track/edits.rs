//! Moves, turns and fields, each saved and read back.

use chicane_pod::{Track, Variant};
use chicane_scene::{Axis, Changes, Content, DMat3, DVec3, Edit, FieldType, Id, Kind, Value};

use crate::common::*;

fn turn(ids: &[Id], degrees: f64, axis: Axis, pivot: Option<DVec3>) -> Edit {
    let ids = ids.to_vec();
    Edit::Turn {
        ids,
        degrees,
        axis,
        pivot,
    }
}

#[test]
fn a_move_keeps_every_low_bit_and_reports_only_what_moved() {
    for &variant in Variant::ALL {
        let edit = shift([Id::Prop(1), Id::Light(0), Id::Prop(1)], [0.5, 0.0, -1.0]);
        let moved = edited(&open(variant), &edit);
        assert_eq!(
            position(&moved, Id::Prop(1)),
            DVec3::new(2000.5 + 1.0 / 65536.0, 5.0, -1.0)
        );
        assert_eq!(position(&moved, Id::Light(0)), DVec3::new(30.5, 0.0, 8.0));
        let mut changes = Changes::default();
        open(variant).edit(&edit, &mut changes).unwrap();
        assert_eq!([changes.props, changes.lights], [[1].into(), [0].into()]);
        assert!(changes.sectors.is_empty());
    }
}

#[test]
fn a_moved_vertex_takes_its_bounds_and_normals_along() {
    let moved = edited(&track(), &shift([Id::Vertex(2, 3)], [0.0, 0.0, 20.0]));
    assert_eq!(
        numbers(&moved, Id::Sector(2), "bounds_max"),
        [100.0, 20.0, 75.0]
    );
    let normal = DVec3::from_slice(&numbers(&moved, Id::Face(2, 1), "normal"));
    assert!(normal.abs_diff_eq(DVec3::new(3.0, -1.0, 3.0).normalize(), 1e-5));
    assert_eq!(numbers(&moved, Id::Face(2, 0), "normal"), [0.0, 0.0, 1.0]);
}

#[test]
fn a_vertex_named_many_times_moves_once() {
    let ids = [
        Id::Face(0, 0),
        Id::Vertex(0, 1),
        Id::Sector(0),
        Id::Face(0, 1),
    ];
    let moved = edited(&track(), &shift(ids, [0.0, 0.0, 2.0]));
    assert_eq!(position(&moved, Id::Vertex(0, 1)).z, 2.0);
    assert_eq!(position(&moved, Id::Vertex(1, 1)).z, 4.0);
}

#[test]
fn an_edit_that_changes_nothing_is_an_empty_patch() {
    for edit in [
        shift([Id::Sector(0), Id::Prop(0)], [0.0, 1e-9, 0.0]),
        shift([], [1.0; 3]),
        turn(&[Id::Sector(1), Id::Light(1)], -720.0, Axis::X, None),
        Edit::set([Id::Face(0, 0)], "page", 0),
        Edit::set([Id::Sector(2)], "page", 1),
        Edit::set([Id::Prop(0)], "heading", 360),
    ] {
        assert!(track().plan(&edit).unwrap().is_empty(), "{edit:?}");
    }
}

#[test]
fn a_face_gains_and_loses_its_reflection_word_with_its_area() {
    for &variant in Variant::ALL {
        let has_word = |track: &Track| track.get(Id::Face(2, 2), "reflection").is_some();
        let opened = edited(&open(variant), &shift([Id::Vertex(2, 4)], [0.0, -3.0, 0.0]));
        assert_eq!(
            has_word(&opened),
            matches!(variant, Variant::Bl4 | Variant::Bl7)
        );
        assert_eq!(numbers(&opened, Id::Face(2, 2), "normal"), [0.0, 0.0, 1.0]);
        let closed = edited(&opened, &shift([Id::Vertex(2, 4)], [0.0, 3.0, 0.0]));
        assert!(!has_word(&closed) && closed.encode() == file(variant));
    }
}

#[test]
fn quarter_turns_are_exact() {
    let ids = [Id::Sector(0), Id::Prop(1), Id::Light(0)];
    for axis in Axis::ALL {
        let quarter = turn(&ids, 90.0, axis, Some(DVec3::new(0.3, 7.1, -2.0)));
        let turned = (0..4).fold(track(), |track, _| edited(&track, &quarter));
        assert!(turned.read_scene() == track().read_scene());
    }
    let turned = edited(
        &track(),
        &turn(&[Id::Prop(0)], 90.0, Axis::Z, Some(DVec3::ZERO)),
    );
    let prop = turned.read_scene().props[0];
    assert_eq!(prop.position, DVec3::new(-5.0, 20.0, 0.0));
    assert_eq!(
        prop.rotation,
        DMat3::from_cols(DVec3::Y, -DVec3::X, DVec3::Z)
    );
    assert_eq!(
        numbers(&turned, Id::Prop(0), "rotation")[..3],
        [0.0, -1.0, 0.0]
    );
    let tipped = edited(&track(), &turn(&[Id::Prop(0)], 90.0, Axis::Y, None));
    assert_eq!(tipped.read_scene().props[0].rotation * DVec3::Z, DVec3::X);
}

#[test]
fn things_turn_about_their_middle() {
    let turned = edited(&track(), &turn(&[Id::Prop(1)], -30.0, Axis::Z, None));
    assert_eq!(
        position(&turned, Id::Prop(1)),
        position(&track(), Id::Prop(1))
    );
    assert_eq!(numbers(&turned, Id::Prop(1), "heading"), [-30.0]);
    let swapped = edited(
        &track(),
        &turn(&[Id::Light(0), Id::Light(1)], 180.0, Axis::Z, None),
    );
    assert_eq!(
        position(&swapped, Id::Light(0)),
        position(&track(), Id::Light(1))
    );
}

#[test]
fn a_move_out_of_range_is_refused_and_a_vast_sector_does_not_wrap() {
    for (id, by) in [
        (Id::Prop(1), 31000.0),
        (Id::Sector(0), -32769.0),
        (Id::Light(0), 1e300),
    ] {
        assert!(refusal(&track(), &shift([id], [by, 0.0, 0.0])).contains("out of range"));
    }
    let far = turn(&[Id::Prop(1)], 180.0, Axis::Z, Some(DVec3::X * -20000.0));
    assert!(refusal(&track(), &far).starts_with("prop:1 would go out of range"));

    let place = |vertex, at| Edit::set([Id::Vertex(2, vertex)], "position", DVec3::splat(at));
    let vast = edited(
        &track(),
        &Edit::All(vec![place(0, -32768.0), place(2, 32767.0)]),
    );
    let radius_then_light = [words(&[i32::MAX]), vec![64; 5]].concat();
    assert!(stream(&vast).windows(9).any(|run| run == radius_then_light));
}

#[test]
fn every_writable_field_reads_back_and_leaves_the_others_alone() {
    let before = track();
    for &kind in &Kind::ALL[1..6] {
        let id = before.ids(kind)[0];
        // Setting `sector` gives the thing another id.
        let keeps_id = |field: &&chicane_scene::Field| field.writable && field.name != "sector";
        for field in before.fields(kind).iter().filter(keeps_id) {
            let old = before.get(id, field.name);
            let value = match field.kind {
                FieldType::Bool => Value::Bool(old != Some(true.into())),
                FieldType::Integer { .. } => 1.into(),
                FieldType::Number { .. } => 33.25.into(),
                FieldType::Choice(words) => words[2].into(),
                FieldType::Colour => DVec3::new(1.0, 2.0, 3.0).into(),
                FieldType::Integers { count, .. } | FieldType::Numbers { count, .. } => {
                    Value::List((1..=count as u32).map(f64::from).collect())
                }
                other => panic!("no test value for {other}"),
            };
            let after = edited(&before, &Edit::set([id], field.name, value.clone()));
            assert_ne!(old.as_ref(), Some(&value), "{id} {}", field.name);
            assert_eq!(
                after.get(id, field.name),
                Some(value),
                "{id} {}",
                field.name
            );
            let differs = |name: &&str| after.get(id, name) != before.get(id, name);
            let changed: Vec<_> = before
                .fields(kind)
                .iter()
                .map(|it| it.name)
                .filter(differs)
                .collect();
            let expected = match field.name {
                "colour" => vec!["page", "colour", "shading"],
                "heading" => vec!["heading", "rotation"],
                "model" => vec!["model", "name"],
                name => vec![name],
            };
            assert_eq!(changed, expected);
        }
    }
}

#[test]
fn a_page_makes_a_coloured_face_textured() {
    let face = Id::Face(2, 0);
    assert_eq!(track().get(face, "page"), None);
    let textured = edited(
        &track(),
        &Edit::set([face, Id::Sector(0), Id::Face(0, 0)], "page", 1),
    );
    assert_eq!(textured.get(face, "shading"), Some("TEXTURE".into()));
    assert_eq!(textured.get(face, "colour"), None);
    assert_eq!(
        numbers(&textured, face, "uv"),
        [0., 255., 255., 255., 255., 0., 0., 0.]
    );
    assert_eq!(numbers(&textured, Id::Sector(0), "page"), [1.0]);
}

#[test]
fn raw_words_are_set_signed_or_unsigned() {
    let set = |id, word, value| Edit::SetWord { id, word, value };
    let light = edited(&track(), &set(Id::Light(1), 13, 3 << 16));
    assert_eq!(numbers(&light, Id::Light(1), "radius"), [3.0]);
    for value in [-1, u32::MAX.into()] {
        let global = edited(&track(), &set(Id::GlobalLight, 10, value));
        assert_eq!(numbers(&global, Id::GlobalLight, "blue_limits"), [255.0; 4]);
    }
    assert!(refusal(&track(), &set(Id::Light(0), 17, 0)).contains("has 17 words"));
    assert!(refusal(&track(), &set(Id::GlobalLight, 11, 0)).contains("has 11 words"));
    assert!(refusal(&track(), &set(Id::Light(0), 0, 1 << 32)).contains("32-bit"));
    assert!(refusal(&track(), &set(Id::Prop(0), 0, 0)).contains("only lights"));
}

#[test]
fn what_does_not_exist_is_refused_with_what_does() {
    let up = |id| shift([Id::Prop(0), id], [0.0, 0.0, 1.0]);
    for (edit, expected) in [
        (up(Id::Prop(2)), "there is no prop:2: the track has 2 props"),
        (
            up(Id::Face(3, 0)),
            "there is no face:3/0: the track has 3 sectors",
        ),
        (
            up(Id::Face(0, 15)),
            "there is no face:0/15: sector 0 has 15 faces",
        ),
        (
            up(Id::Vertex(2, 5)),
            "there is no vertex:2/5: sector 2 has 5 vertices",
        ),
        (up(Id::GlobalLight), "global-light has no position"),
        (
            Edit::set([Id::Sector(0)], "page", 2),
            "there is no page 2: the track has 2 pages",
        ),
        (
            Edit::set([Id::Prop(0)], "model", 9),
            "there is no model 9: the track has 2 models",
        ),
        (
            Edit::set([Id::Vertex(0, 0)], "light", 128),
            "light must be a whole number",
        ),
        (
            Edit::All(vec![up(Id::Sector(0)), up(Id::Light(2))]),
            "there is no light:2",
        ),
    ] {
        let message = refusal(&track(), &edit);
        assert!(message.starts_with(expected), "{message}");
    }
    let flagless = refusal(
        &open(Variant::Bl7),
        &Edit::set([Id::Face(0, 0)], "wall", true),
    );
    assert_eq!(flagless, "this track stores no wall for face:0/0");
}
