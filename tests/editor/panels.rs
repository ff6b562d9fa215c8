//! The outliner, inspector, history, map, menus and palette.

use bevy::{ecs::message::Messages, window::RequestRedraw};
use chicane_core::{Hidden, ViewMode, ViewOptions};

use crate::support::*;

/// The first number to the right of a field's name in the inspector.
fn control(editor: &Editor, name: &str) -> Vec2 {
    Vec2::new(1210.0, editor.place_of(name).center().y)
}

#[test]
fn the_outliner_searches_selects_and_hides() {
    let mut editor = Editor::new();
    assert_eq!(editor.click_words("prop:1").selection(), [Id::Prop(1)]);
    editor
        .click_words("Search")
        .type_text("face:2/5")
        .keys("Enter")
        .settle();
    assert_eq!(
        editor.selection(),
        [Id::Face(2, 5)],
        "typing ran no shortcut"
    );
    assert_near(editor.viewpoint().focus, point(95, 15, 0), 0.01);
    assert!(!editor.shows("prop:1"));

    let mut editor = Editor::new();
    let eye = Vec2::new(192.0, editor.place_of("prop:0").center().y);
    assert_eq!(editor.click_at(eye).get::<Hidden>().0, [Id::Prop(0)].into());
}

#[test]
fn the_inspector_takes_typed_and_dragged_values_for_several_things() {
    let mut editor = Editor::new();
    editor.select([Id::Prop(0), Id::Prop(1)]);
    assert!(editor.shows("mixed") && editor.shows("2 props"));
    editor
        .click_at(control(&editor, "Position"))
        .type_text("7.5")
        .keys("Enter");
    assert_eq!(
        [0, 1].map(|prop| editor.position(Id::Prop(prop))),
        [point(7.5, 15, 0), point(7.5, 25, 0)]
    );

    let radius = control(editor.select([Id::Light(0)]), "Radius");
    editor.pull(radius, radius - Vec2::X * 50.0);
    assert!(
        editor.scene().lights[0].radius < 10.0,
        "it follows the drag"
    );
    assert_eq!(
        editor.release().steps(),
        ["Set position of 2 props", "Set radius of light:0"]
    );

    let ambient = control(
        editor
            .click_words("Surroundings")
            .click_words("global-light"),
        "Ambient",
    );
    assert_eq!(
        editor
            .click_at(ambient)
            .type_text("44")
            .keys("Enter")
            .field(Id::GlobalLight, "ambient"),
        44.into()
    );
}

#[test]
fn a_typed_value_goes_to_the_old_selection_and_an_untouched_one_is_not_rounded() {
    let mut editor = Editor::new();
    editor
        .edit(Edit::Move {
            ids: vec![Id::Prop(0)],
            by: DVec3::X / 65536.0,
        })
        .select([Id::Prop(0)]);
    let x = control(&editor, "Position");
    assert_eq!(editor.click_at(x).keys("Enter").steps().len(), 1);
    editor
        .click_at(x)
        .type_text("12")
        .click(track::PROPS[1] + DVec3::Z);
    assert_eq!(
        [0, 1].map(|prop| editor.position(Id::Prop(prop)).x),
        [12.0, 25.0]
    );
    assert_eq!(editor.selection(), [Id::Prop(1)]);

    editor.click_at(x).type_text("31").keys("Ctrl+S").settle();
    assert_eq!(
        (
            editor.position(Id::Prop(1)).x,
            editor.document().is_modified()
        ),
        (31.0, false)
    );
}

#[test]
fn undo_in_a_drag_of_the_inspector_ends_it() {
    let mut editor = Editor::new();
    let x = control(editor.select([Id::Prop(0)]), "Position");
    editor
        .pull(x, x - Vec2::X * 40.0)
        .keys("Ctrl+Z")
        .move_to(x - Vec2::X * 60.0)
        .release();
    assert!(editor.bytes() == track::bytes());
}

#[test]
fn the_history_marks_the_saved_state_and_jumps_on_a_click() {
    let mut editor = Editor::new();
    editor
        .select([Id::Prop(0)])
        .keys("Right Ctrl+S")
        .settle()
        .keys("R");
    let row = |editor: &Editor, words| editor.place_of(words).center().y;
    assert!((row(&editor, "saved") - row(&editor, "Move prop:0")).abs() < 5.0);
    assert!(editor.click_words("Opened").bytes() == track::bytes());
    assert_eq!(editor.click_words("Turn prop:0").steps().len(), 2);
}

#[test]
fn a_click_on_the_map_goes_there() {
    let mut editor = Editor::new();
    let tab = editor.place_of("Map").center();
    let focus = editor
        .click_at(Vec2::new(180.0, (tab.y + 700.0) / 2.0))
        .settle()
        .viewpoint()
        .focus;
    assert_near(focus, point(107, 20, 0), 5.0);
    assert!(focus.z.abs() < 1e-3, "on the road, not the roof");
}

#[test]
fn menus_and_the_palette_run_commands() {
    let mut editor = Editor::new();
    editor.click_words("Select").click_words("Select all");
    assert_eq!(editor.selection().len(), 80);
    editor.keys("Ctrl+P").type_text("wiref").keys("Enter");
    assert_eq!(editor.get::<ViewOptions>().mode, ViewMode::Wireframe);
}

#[test]
fn every_command_runs_with_and_without_a_selection_and_the_window_then_sleeps() {
    let mut editor = Editor::new();
    let everything = [
        Id::Sector(2),
        Id::Face(0, 1),
        Id::Vertex(1, 1),
        Id::Prop(0),
        Id::Light(0),
        Id::GlobalLight,
    ];
    // These leave the track, or keep the window awake.
    let apart = [
        Action::Quit,
        Action::NewTrack,
        Action::NewJumpMap,
        Action::OpenDemo,
        Action::TogglePlay,
    ];
    for &action in Action::ALL.iter().filter(|action| !apart.contains(action)) {
        for selection in [&[][..], &everything] {
            editor
                .select(selection.iter().copied())
                .send(action)
                .frames(3)
                .keys("Escape")
                .settle();
        }
    }
    assert_eq!(editor.scene(), &editor.document().content().read_scene());
    editor
        .move_to(editor.get::<View>().rect.center())
        .frames(40);
    assert!(editor.get::<Messages<RequestRedraw>>().is_empty());
}
