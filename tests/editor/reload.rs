//! The view follows the bytes, and the bytes follow the file.

use std::fs;

use bevy::prelude::{Assets, Mesh, Mesh3d, Transform};
use chicane_core::{Identity, to_bevy};
use chicane_persistence::{Prompt, Question};
use chicane_pod::Variant;
use chicane_reload::LinkedPictures;
use chicane_scene::{Area, Kind};
use chicane_scene_plugin::Entities;

use crate::support::*;

fn with_prop_at(x: f64) -> Vec<u8> {
    let mut draft = track::draft();
    draft.props[1].position.x = x;
    draft.write(Variant::Bl4).unwrap()
}

fn prop_at(x: f64) -> impl Fn(&Editor) -> bool {
    move |editor| editor.position(Id::Prop(1)).x == x
}

fn asks(question: Question) -> impl Fn(&Editor) -> bool {
    move |editor| editor.get::<Prompt>().0.as_ref() == Some(&question)
}

/// Every id that has an entity, and every vertex of every batch.
fn spawned(editor: &mut Editor) -> (Vec<Id>, Vec<Vec<[u32; 3]>>) {
    let world = editor.app.world_mut();
    let mut ids: Vec<Id> = world
        .query::<&Identity>()
        .iter(world)
        .map(|identity| identity.0)
        .collect();
    let mut batches: Vec<Vec<_>> = (world.query::<&Mesh3d>().iter(world))
        .map(|mesh| {
            world
                .resource::<Assets<Mesh>>()
                .get(mesh)
                .unwrap()
                .attribute(Mesh::ATTRIBUTE_POSITION)
                .unwrap()
        })
        .map(|positions| {
            positions
                .as_float3()
                .unwrap()
                .iter()
                .map(|at| at.map(f32::to_bits))
                .collect()
        })
        .collect();
    ids.sort();
    batches.sort();
    (ids, batches)
}

#[test]
fn after_edits_and_undos_the_entities_equal_those_of_a_fresh_read() {
    let mut editor = Editor::new();
    let at_first = spawned(&mut editor);
    let kinds = [Kind::Sector, Kind::Face, Kind::Prop, Kind::Light];
    let mut ids = kinds.map(|kind| editor.scene().ids(kind)).concat();
    ids.extend(editor.scene().markers.keys());
    assert_eq!(at_first.0, ids);

    let area = Area::around(point(40, 20, 0), 25.0);
    editor
        .edit(Edit::Subdivide { area, edge: 3.0 })
        .edit(Edit::Raise { area, height: 4.0 });
    assert!(editor.scene().sectors[0].faces.len() > 100);
    assert_eq!(
        spawned(&mut editor).1.len(),
        at_first.1.len(),
        "more faces need no more draw calls"
    );
    editor
        .edit(Edit::set([Id::Face(0, 3)], "page", 1))
        .edit(Edit::set([Id::Face(1, 3)], "colour", "#102030"));
    editor
        .select([Id::Prop(0), Id::Face(0, 99)])
        .keys("Right Ctrl+S")
        .settle();
    let prop = editor.get::<Entities>().get(Id::Prop(0)).unwrap();
    assert_eq!(
        editor
            .app
            .world()
            .get::<Transform>(prop)
            .unwrap()
            .translation,
        to_bevy(point(16, 15, 0))
    );
    assert!(
        spawned(&mut editor) == spawned(&mut Editor::on_file(editor.path(), editor.folder.clone()))
    );

    editor.click_words("Opened").frames(3);
    assert!(spawned(&mut editor) == at_first);
    assert_eq!(
        editor.selection(),
        [Id::Prop(0)],
        "a face that is gone is no longer selected"
    );
}

#[test]
fn a_change_in_place_or_by_rename_appears_and_keeps_camera_and_selection() {
    let mut editor = Editor::new();
    let (path, viewpoint) = (editor.path(), editor.select([Id::Prop(1)]).viewpoint());
    fs::write(&path, with_prop_at(30.0)).unwrap();
    editor.until("the reload", prop_at(30.0));
    fs::write(path.with_extension("new"), with_prop_at(35.0)).unwrap();
    fs::rename(path.with_extension("new"), &path).unwrap();
    editor.until("the reload", prop_at(35.0)).settle();
    assert_eq!(
        (editor.viewpoint(), editor.selection()),
        (viewpoint, vec![Id::Prop(1)])
    );
    assert!(!editor.document().is_modified());
}

#[test]
fn a_half_written_file_leaves_the_last_good_view() {
    let mut editor = Editor::new();
    fs::write(editor.path(), &with_prop_at(30.0)[..50_000]).unwrap();
    editor.until("the warning", |editor| editor.shows("last good"));
    assert!(editor.bytes() == track::bytes());
    fs::write(editor.path(), with_prop_at(30.0)).unwrap();
    editor.until("the reload", prop_at(30.0));
}

#[test]
fn unsaved_edits_are_never_reloaded_over_and_a_changed_file_is_never_saved_over_unasked() {
    let mut editor = Editor::new();
    let mine = editor.select([Id::Prop(0)]).keys("Right").bytes();
    fs::write(editor.path(), with_prop_at(30.0)).unwrap();
    editor
        .until("the question", asks(Question::LoadOutsideChange))
        .settle()
        .click_words("Keep my edits");
    editor
        .keys("Ctrl+S")
        .until("the question", asks(Question::Overwrite))
        .settle()
        .click_words("Cancel");
    assert!(editor.bytes() == mine && fs::read(editor.path()).unwrap() == with_prop_at(30.0));

    fs::write(editor.path(), with_prop_at(35.0)).unwrap();
    editor
        .until("the question", asks(Question::LoadOutsideChange))
        .settle()
        .click_words("Load the file");
    assert!(editor.bytes() == with_prop_at(35.0));
    assert!(
        editor.keys("Ctrl+Z").bytes() == mine,
        "the edits are an undo away"
    );

    fs::write(editor.path(), with_prop_at(38.0)).unwrap();
    editor
        .until("the question", asks(Question::LoadOutsideChange))
        .settle()
        .keys("Escape Ctrl+S");
    editor
        .until("the question", asks(Question::Overwrite))
        .settle()
        .click_words("Save over it")
        .settle();
    assert!(fs::read(editor.path()).unwrap() == mine);
}

#[test]
fn a_material_follows_its_picture_until_it_is_given_another() {
    let mut editor = Editor::on_empty_map();
    let material = editor.act(Action::AddMaterial).selection()[0];
    let path = editor.folder.path().join("paint.png");
    let paint = |red| {
        image::RgbImage::from_pixel(4, 4, [red, 0, 0].into())
            .save(&path)
            .unwrap()
    };
    let holds_the_file = |it: &Editor| it.buffers().contains(&fs::read(&path).unwrap());
    paint(10);
    (editor.get_mut::<LinkedPictures>()).attach(material, "picture", path.clone());
    editor.until("the picture", holds_the_file).settle();
    paint(20);
    editor.until("the new paint", holds_the_file).settle();

    editor.edit(Edit::set([material], "picture", "none"));
    paint(30);
    // A second link's import shows that the change has been seen.
    let other = editor.act(Action::AddMaterial).selection()[0];
    (editor.get_mut::<LinkedPictures>()).attach(other, "picture", path.clone());
    editor.until("the other material", holds_the_file).settle();
    paint(40);
    editor.until("its new paint", holds_the_file).settle();
    assert_eq!(editor.field(material, "picture"), "none".into());
}
