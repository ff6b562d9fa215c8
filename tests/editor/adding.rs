//! Adding, copying and deleting things, and models from another track.

use chicane_core::Hidden;
use chicane_scene::Kind;

use crate::support::*;

#[test]
fn a_model_from_the_palette_stands_where_the_view_is_clicked() {
    let mut editor = Editor::new();
    let before = editor.bytes();
    editor
        .keys("Shift+A")
        .click_words("light")
        .click_words("cone")
        .click(point(32, 8, 0));
    let [new] = editor.selection()[..] else {
        panic!("the new prop is selected")
    };
    assert_near(editor.position(new), point(32, 8, 0), 0.02);
    assert_eq!(editor.scene().props.len(), 3);

    editor.keys("Escape").click(point(5, 35, 0));
    assert_eq!(editor.steps(), ["Add prop"], "Esc stopped the adding");
    assert_eq!(editor.keys("Ctrl+Z").bytes(), before);
}

#[test]
fn lights_sounds_and_repair_zones_are_added_and_picked() {
    let mut editor = Editor::new();
    for (action, kind, x) in [
        (Action::AddLight, Kind::Light, 12),
        (Action::AddSound, Kind::Sound, 20),
        (Action::AddRepairZone, Kind::RepairZone, 32),
    ] {
        let added = editor.act(action).click(point(x, 6, 0)).selection();
        assert_eq!(added.iter().map(|id| id.kind()).collect::<Vec<_>>(), [kind]);
        let handle = editor.position(added[0]);
        assert_near(handle.with_z(0.0), point(x, 6, 0), 0.02);
        assert!(editor.keys("Escape Escape").selection().is_empty());
        assert_eq!(editor.click(handle).selection(), added);
    }
}

#[test]
fn a_copy_stands_beside_its_original_and_is_selected() {
    let mut editor = Editor::new();
    let [copy] = editor.select([Id::Prop(0)]).keys("Ctrl+D").selection()[..] else {
        panic!("the copy is selected")
    };
    assert_eq!(editor.position(copy), point(21, 15, 0));
    assert_eq!(editor.position(Id::Prop(0)), point(15, 15, 0));
}

#[test]
fn what_is_selected_or_hidden_stays_so_when_things_are_renumbered() {
    let mut editor = Editor::new();
    editor.get_mut::<Hidden>().insert(Id::Prop(1));
    assert!(
        editor
            .select([Id::Prop(0)])
            .keys("Delete")
            .selection()
            .is_empty()
    );
    assert_eq!(editor.position(Id::Prop(0)), track::PROPS[1]);
    assert_eq!(editor.get::<Hidden>().0, [Id::Prop(0)].into());
    assert_eq!(
        editor.select([Id::Prop(0)]).keys("Ctrl+Z").selection(),
        [Id::Prop(1)]
    );
    assert_eq!(editor.get::<Hidden>().0, [Id::Prop(1)].into());

    assert!(
        editor
            .select([Id::Face(0, 0)])
            .keys("Delete")
            .shows("cannot be copied or deleted")
    );
}

#[test]
fn a_model_is_copied_from_another_track_and_placed() {
    let mut editor = Editor::new();
    let mut other = track::draft();
    other.models[0].name = "bollard".into();
    std::fs::write(
        editor.folder.path().join("OTHER.BL3"),
        other.write(chicane_pod::Variant::Bl3).unwrap(),
    )
    .unwrap();
    editor
        .act(Action::CopyModels)
        .open_file("OTHER.BL3")
        .click_words("bollard")
        .click_words("Done");
    editor.click(point(32, 8, 0));
    assert_eq!(
        editor.field(editor.selection()[0], "name"),
        "bollard".into()
    );
}
