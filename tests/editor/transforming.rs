//! The gizmo, typed transforms, snapping, nudges and the drop to the ground.

use chicane_scene::DMat3;

use crate::support::{track::PROPS, *};

#[test]
fn an_arrow_moves_a_prop_live_and_makes_one_step() {
    let mut editor = Editor::new();
    editor
        .click(PROPS[0] + DVec3::Z)
        .pull_handle(Handle::Arrow(Axis::X), |at| at + DVec3::X * 7.0);
    assert_near(editor.position(Id::Prop(0)), point(22, 15, 0), 0.02);
    assert_eq!(editor.release().steps(), ["Move prop:0"]);
    assert_eq!(editor.title(), "*TEST.BL4 - Chicane");
    let moved = editor.bytes();
    assert!(editor.keys("Ctrl+Z").bytes() == track::bytes());
    assert_eq!(editor.title(), "TEST.BL4 - Chicane");
    assert!(editor.keys("Ctrl+Shift+Z").bytes() == moved);
}

#[test]
fn a_prop_is_dragged_along_the_ground_by_its_body() {
    let mut editor = Editor::new();
    let grabbed = PROPS[1] + point(0, -1, 2);
    editor
        .pull(
            editor.on_screen(grabbed),
            editor.on_screen(grabbed + point(6, -9, 0)),
        )
        .release();
    assert_near(editor.position(Id::Prop(1)), point(31, 16, 0), 0.02);
    assert_eq!(editor.selection(), [Id::Prop(1)]);
}

#[test]
fn lights_and_sectors_move_and_a_vertex_takes_its_twin_along() {
    let mut editor = Editor::new();
    let lift = |editor: &mut Editor, id| {
        _ = editor
            .select([id])
            .pull_handle(Handle::Arrow(Axis::Z), |at| at + DVec3::Z * 3.0)
            .release()
    };
    editor.keys("S");
    lift(&mut editor, Id::Light(0));
    assert_eq!(editor.position(Id::Light(0)), track::LIGHT + DVec3::Z * 3.0);
    lift(&mut editor, Id::Vertex(0, 9));
    assert_eq!(
        [Id::Vertex(0, 9), Id::Vertex(1, 5)].map(|id| editor.position(id)),
        [point(40, 10, 3); 2]
    );
    lift(&mut editor, Id::Sector(0));
    assert_eq!(
        [Id::Vertex(0, 4), Id::Vertex(1, 0)].map(|id| editor.position(id).z),
        [3.0, 0.0]
    );
}

#[test]
fn ctrl_snaps_a_drag_to_the_grid_and_to_whole_angles() {
    let mut editor = Editor::new();
    editor
        .select([Id::Prop(0)])
        .pull_handle(Handle::Square(Axis::Z), |at| at + point(3.3, -4.8, 0));
    assert_eq!(
        editor.hold("Ctrl", true).release().position(Id::Prop(0)),
        point(18, 10, 0)
    );
    let turned = |at: DVec3| {
        point(18, 10, 0) + DMat3::from_rotation_z(41_f64.to_radians()) * (at - point(18, 10, 0))
    };
    editor
        .hold("Ctrl", false)
        .keys("E")
        .pull_handle(Handle::Ring(Axis::Z), turned)
        .hold("Ctrl", true)
        .release();
    assert!((editor.field(Id::Prop(0), "heading").to_numbers().unwrap()[0] - 45.0).abs() < 0.01);
    assert_eq!(editor.position(Id::Prop(0)), point(18, 10, 0));
}

#[test]
fn an_axis_and_a_number_give_an_exact_value_in_a_drag_or_without_one() {
    let mut editor = Editor::new();
    editor
        .select([Id::Prop(0)])
        .pull_handle(Handle::Arrow(Axis::X), |at| at + DVec3::X)
        .type_text("y-2.5")
        .release();
    assert_eq!(editor.position(Id::Prop(0)), point(15, 12.5, 0));
    editor.type_text("z3").keys("Enter");
    assert_eq!(editor.position(Id::Prop(0)), point(15, 12.5, 3));
    assert_eq!(
        editor
            .keys("E")
            .type_text("z90")
            .keys("Enter")
            .field(Id::Prop(0), "heading"),
        90.into()
    );
    assert_eq!(
        editor.steps(),
        ["Move prop:0", "Move prop:0", "Turn prop:0"]
    );
}

#[test]
fn arrow_keys_nudge_as_the_camera_sees_it_and_end_drops_to_the_ground() {
    let mut editor = Editor::new();
    assert_eq!(
        editor
            .select([Id::Prop(0)])
            .keys("Right Up Up PageUp")
            .position(Id::Prop(0)),
        point(16, 17, 1)
    );
    editor.look(point(-40, 15, 20), PROPS[0]);
    assert_eq!(
        editor.keys("Up Right").position(Id::Prop(0)),
        point(17, 16, 1)
    );
    assert_eq!(editor.keys("End").position(Id::Prop(0)), point(17, 16, 0));
}

#[test]
fn the_selection_is_brought_to_the_ground_under_the_pointer() {
    let mut editor = Editor::new();
    let there = editor
        .select([Id::Prop(0), Id::Prop(1)])
        .keys("PageUp")
        .on_screen(point(30, 10, 0));
    editor.move_to(there).keys("P");
    assert_near(editor.position(Id::Prop(0)), point(25, 5, 0), 0.01);
    assert_near(editor.position(Id::Prop(1)), point(35, 15, 0), 0.01);
}

#[test]
fn the_gizmo_works_in_an_orthographic_view() {
    let mut editor = Editor::new();
    editor
        .select([Id::Prop(0)])
        .keys("8 S")
        .settle()
        .pull_handle(Handle::Square(Axis::Y), |at| at + point(5, 0, 4))
        .release();
    assert_eq!(editor.position(Id::Prop(0)), point(20, 15, 4));
}
