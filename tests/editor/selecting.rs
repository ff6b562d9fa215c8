//! Picking, boxes, selecting by likeness, and hiding.

use bevy::prelude::Visibility;
use chicane_core::Hover;
use chicane_scene_plugin::Entities;

use crate::support::*;

#[test]
fn a_click_picks_a_face_a_prop_a_light_a_vertex_or_a_sector() {
    let mut editor = Editor::new();
    editor.keys("Q");
    assert_eq!(editor.click(point(35, 5, 0)).selection(), [Id::Face(0, 3)]);
    assert_eq!(
        editor.click(track::PROPS[1] + DVec3::Z).selection(),
        [Id::Prop(1)]
    );
    assert_eq!(editor.click(track::LIGHT).selection(), [Id::Light(0)]);
    assert_eq!(
        editor.keys("3").click(point(28, 9, 0)).selection(),
        [Id::Vertex(0, 8)]
    );
    assert_eq!(
        editor.keys("1").selection(),
        [Id::Sector(0)],
        "the selection follows the mode"
    );
    assert_eq!(editor.click(point(45, 5, 0)).selection(), [Id::Sector(1)]);
    assert_eq!(editor.click(point(20, -4, 0)).selection(), []);
}

#[test]
fn shift_adds_and_drops_and_escape_clears() {
    let mut editor = Editor::new();
    editor.keys("Q").click(point(35, 5, 0)).hold("Shift", true);
    assert_eq!(
        editor.click(point(25, 5, 0)).selection(),
        [Id::Face(0, 2), Id::Face(0, 3)]
    );
    assert_eq!(editor.click(point(35, 5, 0)).selection(), [Id::Face(0, 2)]);
    assert_eq!(editor.hold("Shift", false).keys("Escape").selection(), []);
}

#[test]
fn a_box_selects_what_has_its_middle_inside() {
    let mut editor = Editor::new();
    editor.keys("Q 7").settle();
    let (from, to) = (
        editor.on_screen(point(11, 11, 0)),
        editor.on_screen(point(31, 29, 0)),
    );
    assert_eq!(
        editor.pull(from, to).release().selection(),
        [5, 6, 9, 10].map(|face| Id::Face(0, face))
    );
    assert_eq!(
        editor.keys("3").pull(from, to).release().selection(),
        [Id::Vertex(0, 12), Id::Vertex(0, 13)]
    );
    assert_eq!(
        editor.keys("4").pull(from, to).release().selection(),
        [Id::Prop(0), Id::Prop(1)]
    );
}

#[test]
fn faces_are_selected_by_page_and_by_surface() {
    let mut editor = Editor::new();
    let mut sectors = |action| {
        let found = editor.select([Id::Face(0, 0)]).act(action).selection();
        (
            found.len(),
            found
                .iter()
                .filter_map(|id| id.sector())
                .collect::<std::collections::BTreeSet<_>>(),
        )
    };
    assert_eq!(sectors(Action::SelectSamePage), (48, [0, 1, 2].into()));
    assert_eq!(sectors(Action::SelectSameSurface), (48, [0, 1, 3].into()));
    assert_eq!(sectors(Action::SelectAll), (80, [0, 1, 2, 3, 4].into()));
}

#[test]
fn what_is_cut_away_hidden_or_undrawn_is_not_picked() {
    let mut editor = Editor::new();
    let under_pointer =
        |editor: &mut Editor| editor.frames(3).get::<Hover>().id.and_then(Id::sector);
    editor.look(point(100, 19, 80), point(100, 20, 0));
    let middle = editor.on_screen(point(103, 23, 0));
    assert_eq!(under_pointer(editor.move_to(middle)), Some(4));
    assert_eq!(
        under_pointer(editor.keys("C")),
        Some(2),
        "the cut lifts the roof off"
    );
    assert_eq!(
        under_pointer(editor.keys("C").select([Id::Face(4, 0)]).keys("H")),
        Some(2)
    );
    assert_eq!(under_pointer(editor.keys("Alt+H")), Some(4));

    editor.look(point(-20, 20, 15), point(35, 22, 0));
    let middle = editor.on_screen(point(35, 22, 0));
    assert_eq!(under_pointer(editor.move_to(middle)), Some(0));
    assert_eq!(under_pointer(editor.act(Action::ShowWalls)), Some(5));
    editor.look(point(35, 20, -40), point(35, 22, 0));
    assert_eq!(
        under_pointer(editor.move_to(middle)),
        None,
        "the road has one side"
    );
}

#[test]
fn isolating_hides_the_entities_of_all_else_and_changes_no_byte() {
    let mut editor = Editor::new();
    editor.select([Id::Face(1, 0), Id::Prop(1)]).keys("Shift+H");
    let shows = |id| {
        editor
            .app
            .world()
            .get(editor.get::<Entities>().get(id).unwrap())
            != Some(&Visibility::Hidden)
    };
    assert_eq!(
        [Id::Sector(0), Id::Sector(1), Id::Prop(0), Id::Prop(1)].map(shows),
        [false, true, false, true]
    );
    assert!(!editor.document().is_modified());
}
