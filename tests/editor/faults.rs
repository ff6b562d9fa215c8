//! Faults that other editors have had. Those about files are in `files`, `reload` and `recovery`.

use bevy::{prelude::Window, window::WindowResized};
use chicane_core::{Hover, InputOwner};

use crate::support::{track::PROPS, *};

fn in_mid_drag() -> Editor {
    let mut editor = Editor::new();
    editor
        .select([Id::Prop(0)])
        .keys("Right")
        .pull_handle(Handle::Arrow(Axis::Z), |at| at + DVec3::Z * 5.0);
    assert!(editor.position(Id::Prop(0)).z > 4.0);
    editor
}

#[test]
fn undo_or_escape_with_the_button_held_ends_the_drag_and_no_more() {
    for key in ["Ctrl+Z", "Escape"] {
        let mut editor = in_mid_drag();
        editor.keys(key).move_to(Vec2::new(500.0, 200.0)).release();
        assert_eq!(
            (editor.position(Id::Prop(0)), editor.selection()),
            (point(16, 15, 0), vec![Id::Prop(0)]),
            "{key}"
        );
        assert!(
            editor.keys("Ctrl+Z").bytes() == track::bytes(),
            "undo still works after {key}"
        );
    }
}

#[test]
fn undo_with_the_button_held_ends_a_stroke() {
    let mut editor = Editor::new();
    let road = editor.keys("B").on_screen(point(30, 10, 0));
    assert!(
        editor
            .press_at(road)
            .frames(4)
            .keys("Ctrl+Z")
            .frames(4)
            .release()
            .bytes()
            == track::bytes()
    );
}

#[test]
fn an_error_ends_the_drag_and_is_shown() {
    let mut editor = in_mid_drag();
    editor.type_text("99999");
    assert_eq!(
        (editor.position(Id::Prop(0)), *editor.get::<InputOwner>()),
        (point(16, 15, 0), InputOwner::Nobody)
    );
    assert_eq!(editor.notices().last().unwrap().level, Level::Error);
    assert!(editor.shows("3276"), "a toast names the limit");
}

#[test]
fn lost_focus_keeps_the_drag_so_far_and_releases_all_input() {
    let mut editor = in_mid_drag();
    let reached = editor.position(Id::Prop(0));
    editor
        .hold("Shift", true)
        .lose_focus()
        .move_to(Vec2::new(500.0, 200.0));
    assert_eq!(
        (editor.position(Id::Prop(0)), editor.steps().len()),
        (reached, 2)
    );

    editor
        .keys("Shift+F")
        .hold("Shift", true)
        .hold("W", true)
        .frames(2)
        .lose_focus();
    let eye = editor.viewpoint().eye();
    assert_eq!(
        editor.keys("Shift+F").frames(4).viewpoint().eye(),
        eye,
        "W is not stuck"
    );
}

#[test]
fn a_drag_that_comes_back_leaves_no_trace() {
    let mut editor = Editor::new();
    let start = editor.on_screen(PROPS[0] + DVec3::Z);
    editor.press_at(start);
    (1..20).for_each(|step| _ = editor.move_to(start + Vec2::new(3.3, 1.7) * step as f32));
    assert!(editor.move_to(start).release().bytes() == track::bytes());
    assert!(editor.steps().is_empty());
}

#[test]
fn a_group_turns_about_one_pivot_and_quarter_turns_are_exact() {
    let mut editor = Editor::new();
    editor.select([Id::Prop(0), Id::Prop(1)]).keys("R");
    assert_eq!(
        [0, 1].map(|prop| editor.position(Id::Prop(prop))),
        [point(25, 15, 0), point(15, 25, 0)]
    );
    assert!(editor.keys("R R R").bytes() == track::bytes());
    assert_eq!(
        editor
            .select([Id::Sector(3)])
            .keys("R")
            .position(Id::Vertex(3, 0)),
        point(80, 0, 55)
    );
}

#[test]
fn merged_points_can_be_drawn_picked_and_undone() {
    let mut editor = Editor::new();
    editor.edit(Edit::set(
        [0, 1, 5, 6].map(|vertex| Id::Vertex(0, vertex)),
        "position",
        point(10, 10, 0),
    ));
    assert_eq!(editor.click(point(18, 8, 0)).selection(), [Id::Face(0, 1)]);
    assert!(editor.select([Id::Face(0, 0)]).keys("F R Ctrl+Z").bytes() == track::bytes());
}

#[test]
fn picking_is_exact_beside_panels_at_any_scale_and_clicks_do_not_fall_through() {
    for scale in [1.0, 2.0] {
        let mut editor = Editor::new();
        let window = editor.window;
        let resolution = &mut editor
            .app
            .world_mut()
            .get_mut::<Window>(window)
            .unwrap()
            .into_inner()
            .resolution;
        resolution.set_scale_factor(scale);
        resolution.set(1280.0, 720.0);
        editor
            .send(WindowResized {
                window,
                width: 1280.0,
                height: 720.0,
            })
            .frames(6)
            .keys("Q");
        assert!(
            editor.get::<View>().rect.min.x > 150.0 && editor.get::<View>().rect.max.x < 1100.0
        );
        for (x, face) in [(29.9, 2), (30.1, 3)] {
            assert_eq!(
                editor.click(point(x, 5, 0)).selection(),
                [Id::Face(0, face)],
                "at scale {scale}"
            );
        }

        editor.look(point(20, 15, 9), point(20, 16, 0));
        let over_the_road = editor.place_of("Perspective").min - Vec2::new(9.0, 0.0);
        assert_eq!(editor.click_at(over_the_road).get::<Hover>().id, None);
        let middle = editor.get::<View>().rect.max - 20.0;
        editor.click_words("File").click_at(middle);
        assert_eq!(
            editor.selection(),
            [Id::Face(0, 3)],
            "the click only closed the menu"
        );
    }
}
