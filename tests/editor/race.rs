//! The race's data in the view, what follows the ground, and visibility lists.

use chicane_core::{Overlay, Shape, ViewOptions, colours};
use chicane_scene::{Direction::Forward, Kind, Level};

use crate::support::*;

fn line_point(level: Level, index: u32) -> Id {
    Id::Point(Forward, level, index)
}

fn shows_line(editor: &Editor) -> bool {
    let mut shapes = editor.get::<Overlay>().iter();
    shapes.any(|(shape, colour)| matches!(shape, Shape::Line { .. }) && *colour == colours::LINE)
}

#[test]
fn a_point_of_the_racing_line_is_picked_and_dragged_in_every_level_or_one() {
    let mut editor = Editor::new();
    let (first, start) = (line_point(Level::Easy, 0), point(0, 10, 0));
    assert!(!shows_line(&editor) && shows_line(editor.keys("K")));
    assert_eq!(editor.click(start).selection(), [first]);
    editor
        .pull_handle(Handle::Arrow(Axis::X), |at| at + DVec3::X * 3.0)
        .release();
    for level in Level::ALL {
        assert_near(editor.position(line_point(level, 0)), point(3, 10, 0), 0.02);
    }
    editor
        .keys("Ctrl+Z")
        .click_words("Edit all levels")
        .keys("PageUp");
    assert_eq!(
        Level::ALL.map(|level| editor.position(line_point(level, 0)).z),
        [1.0, 0.0, 0.0]
    );
    editor.act(Action::CopyToAllLevels);
    assert_eq!(editor.position(line_point(Level::Hard, 0)), point(0, 10, 1));
}

#[test]
fn points_are_inserted_and_deleted() {
    let mut editor = Editor::new();
    let before = editor.bytes();
    editor.select([line_point(Level::Medium, 0)]);
    assert_eq!(
        editor.get::<ViewOptions>().level,
        Level::Medium,
        "selecting it shows it"
    );
    assert_eq!(
        editor.keys("N").selection(),
        Level::ALL.map(|level| line_point(level, 1))
    );
    assert_eq!(
        editor.position(line_point(Level::Hard, 1)),
        point(60, 10, 0)
    );
    assert_eq!(editor.keys("Delete").bytes(), before);
}

#[test]
fn a_start_slot_turns_with_the_gizmo() {
    let mut editor = Editor::new();
    editor
        .keys("K")
        .click(point(20, 20, 0.5))
        .keys("E Z 9 0 Enter");
    assert_eq!(editor.selection(), [Id::Start(Forward, 0)]);
    assert_near(editor.scene().routes[0].start.unwrap().1, DVec3::Y, 1e-4);
}

#[test]
fn what_stands_on_the_road_follows_it_once_unless_told_not_to() {
    let mut editor = Editor::new();
    editor.select([Id::Sector(0), Id::Prop(0)]).keys("PageUp");
    assert_eq!(
        [Id::Prop(0), Id::Prop(1), Id::Start(Forward, 0)].map(|id| editor.position(id).z),
        [1.0, 1.0, 1.5]
    );
    editor.keys("Ctrl+Z Escape B").click(point(20, 20, 0));
    let (ground, slot) = (
        editor.position(Id::Vertex(0, 12)).z,
        editor.position(Id::Start(Forward, 0)).z,
    );
    assert!(
        ground > 0.0 && (slot - ground - 0.5).abs() < 1e-3,
        "{ground} {slot}"
    );
    assert_eq!(editor.steps(), ["Raise the ground"]);

    editor
        .keys("Ctrl+Z")
        .act(Action::ToggleFollow)
        .click(point(20, 20, 0));
    assert!(editor.position(Id::Vertex(0, 12)).z > 0.0);
    assert_eq!(editor.position(Id::Start(Forward, 0)).z, 0.5);
}

#[test]
fn ctrl_click_changes_what_a_sector_sees() {
    let mut editor = Editor::new();
    let sees = |editor: &Editor| {
        editor.scene().sectors[0]
            .sees
            .iter()
            .any(|list| list.contains(&1))
    };
    let before = sees(editor.select([Id::Sector(0)]).keys("Q Alt+7"));
    editor.hold("Ctrl", true).click(point(45, 20, 0));
    assert_eq!(
        (sees(&editor), editor.selection()),
        (!before, vec![Id::Sector(0)])
    );
    assert_eq!(sees(editor.click(point(45, 20, 0))), before);
}

#[test]
fn every_kind_of_thing_in_the_demo_has_an_inspector() {
    let mut editor = Editor::on_demo();
    // The kinds from `Map` on are those of maps.
    for &kind in Kind::ALL.iter().filter(|&&kind| kind < Kind::Map) {
        let id = *editor
            .document()
            .content()
            .ids(kind)
            .first()
            .unwrap_or_else(|| panic!("no {kind:?}"));
        assert!(editor.select([id]).frames(2).shows(&id.to_string()), "{id}");
        assert_eq!(editor.selection(), [id]);
    }
    assert!(editor.steps().is_empty(), "showing a field changes nothing");
}

#[test]
fn a_rival_is_renamed_in_the_inspector() {
    let mut editor = Editor::on_demo();
    let rival = Id::Rival(Level::Easy, 0);
    let name = editor
        .select([rival])
        .frames(2)
        .field(rival, "name")
        .to_string();
    editor
        .click_words(&name)
        .keys("Ctrl+A")
        .type_text("zed")
        .keys("Enter");
    assert_eq!(editor.field(rival, "name"), "zed".into());
}

#[test]
fn animations_play_without_changing_the_track() {
    use bevy::prelude::{Children, Transform};
    let mut editor = Editor::on_demo();
    let poses = |editor: &Editor| -> Vec<Transform> {
        let world = editor.app.world();
        let entity = editor
            .get::<chicane_scene_plugin::Entities>()
            .get(Id::Animation(0))
            .unwrap();
        let parts = world.get::<Children>(entity).unwrap();
        parts
            .iter()
            .map(|&part| *world.get::<Transform>(part).unwrap())
            .collect()
    };
    let at_rest = poses(&editor);
    assert_ne!(poses(editor.send(Action::TogglePlay).frames(9)), at_rest);
    assert_eq!(poses(editor.act(Action::TogglePlay)), at_rest);
    assert!(!editor.document().is_modified());
}

#[test]
fn a_new_node_lies_on_the_racing_line_and_can_be_deleted_at_once() {
    let mut editor = Editor::on_demo();
    let nodes = editor.scene().ids(Kind::Node).len();
    let new = editor
        .select([Id::Node(Forward, Level::Easy, 5)])
        .keys("N")
        .selection()[0];
    let mut points = editor.scene().ids(Kind::Point).into_iter();
    assert!(points.any(|id| editor.position(id) == editor.position(new)));
    assert_eq!(editor.keys("Delete").scene().ids(Kind::Node).len(), nodes);
}

#[test]
fn what_is_put_out_of_view_is_no_longer_selected() {
    let mut editor = Editor::new();
    editor
        .select([Id::Prop(0), line_point(Level::Easy, 0)])
        .frames(2);
    assert_eq!(editor.click_words("Reverse").selection(), [Id::Prop(0)]);
}

#[test]
fn a_selected_line_is_drawn_through_its_points() {
    let mut editor = Editor::new();
    let points = editor
        .select([Id::Line(Forward, Level::Easy, 0)])
        .scene()
        .routes[0]
        .line
        .clone();
    let line = (Shape::Line { points, width: 3.5 }, colours::SELECTED);
    assert!(editor.get::<Overlay>().contains(&line));
}
