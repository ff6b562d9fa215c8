//! Orbit, pan, zoom, flight, framing, bookmarks and the fly-along.

use bevy::input::mouse::MouseMotion;
use chicane_camera::FlyAlong;

use crate::support::*;

#[test]
fn z_is_up_the_screen_and_the_top_view_has_x_right_and_y_up() {
    let mut editor = Editor::new();
    let step = |editor: &Editor, way| {
        (editor.on_screen(point(20, 20, 0) + way) - editor.on_screen(point(20, 20, 0))).normalize()
    };
    assert!(step(&editor, DVec3::Z).distance(Vec2::NEG_Y) < 1e-3);
    for (key, right, up) in [
        ("7", DVec3::X, DVec3::Y),
        ("8", DVec3::X, DVec3::Z),
        ("9", DVec3::NEG_Y, DVec3::Z),
    ] {
        assert!(editor.keys(key).settle().viewpoint().orthographic);
        assert!(
            step(&editor, right).distance(Vec2::X) + step(&editor, up).distance(Vec2::NEG_Y) < 1e-3,
            "view {key}"
        );
    }
}

#[test]
fn an_orbit_keeps_its_middle_and_a_pan_and_a_zoom_keep_what_is_under_the_pointer() {
    let mut editor = Editor::new();
    let (before, ground) = (editor.viewpoint(), point(32, 12, 0));
    let start = editor.on_screen(ground);
    editor
        .move_to(start)
        .button(MouseButton::Middle, true)
        .move_to(start + Vec2::X * 50.0)
        .button(MouseButton::Middle, false);
    assert_near(editor.viewpoint().focus, before.focus, 0.01);
    assert!(editor.viewpoint().yaw_radians < before.yaw_radians - 0.2);

    let start = editor.on_screen(ground);
    editor
        .hold("Alt", true)
        .hold("Shift", true)
        .pull(start, start + 40.0)
        .release()
        .hold("Alt", false)
        .hold("Shift", false);
    assert!(editor.on_screen(ground).distance(start + 40.0) < 0.5);
    assert_eq!(editor.selection(), [], "Alt+drag is not a box");

    let distance = editor.viewpoint().eye().distance(ground);
    editor.scroll(2.0).settle();
    assert!(editor.on_screen(ground).distance(start + 40.0) < 0.5);
    assert!(editor.viewpoint().eye().distance(ground) < distance * 0.7);
}

#[test]
fn the_right_button_flies_and_its_keys_run_no_commands() {
    let mut editor = Editor::new();
    editor.keys("B").look(point(60, 20, 4), point(120, 20, 4));
    editor
        .move_to(editor.get::<View>().rect.center())
        .button(MouseButton::Right, true);
    editor.hold("W", true).frames(9).hold("W", false);
    assert_near(editor.viewpoint().eye(), point(100, 20, 4), 0.01);
    editor
        .send(MouseMotion {
            delta: Vec2::X * 100.0,
        })
        .frames(2);
    assert!(
        editor.viewpoint().axes()[2].y < -0.2,
        "the mouse turns it right"
    );
    assert_near(editor.viewpoint().eye(), point(100, 20, 4), 0.01);
    editor.button(MouseButton::Right, false).settle();
    assert_eq!(
        *editor.get::<chicane_tools::Tool>(),
        chicane_tools::Tool::Brush
    );
}

#[test]
fn framing_brings_the_selection_or_everything_into_view() {
    let mut editor = Editor::new();
    assert_near(
        editor
            .select([Id::Face(2, 0)])
            .keys("F")
            .settle()
            .viewpoint()
            .focus,
        point(85, 5, 0),
        0.01,
    );
    let placeless = editor.select([Id::Sky]).keys("F").settle();
    assert_near(placeless.viewpoint().focus, point(85, 5, 0), 0.01);
    editor.keys("Home").settle();
    for corner in [
        point(0, 0, 0),
        point(120, 0, 0),
        point(120, 40, 10),
        point(40, 40, 55),
    ] {
        assert!(
            editor.get::<View>().rect.contains(editor.on_screen(corner)),
            "{corner}"
        );
    }
}

#[test]
fn bookmarks_outlast_the_program() {
    let mut editor = Editor::new();
    editor
        .look(point(1, 2, 30), point(50, 20, 0))
        .keys("Ctrl+B")
        .look(point(90, 2, 30), point(50, 20, 0))
        .keys("Ctrl+B");
    let mut editor = editor.restart();
    for (key, x) in [(".", 1), (".", 90), (",", 1)] {
        assert_near(
            editor.keys(key).settle().viewpoint().eye(),
            point(x, 2, 30),
            0.01,
        );
    }
}

#[test]
fn the_fly_along_follows_the_racing_line_and_its_scrubber() {
    let mut editor = Editor::new();
    let eye = editor.keys("L").frames(6).viewpoint().eye();
    assert!(eye.x > 20.0 && editor.frames(2).viewpoint().eye().x > eye.x);
    assert_near(eye.with_x(0.0), point(0, 10, 3.5), 0.01);

    let (left, right) = (editor.place_of("forward"), editor.place_of("speed"));
    editor
        .click_at(
            left.center()
                .with_x(left.max.x + (right.min.x - left.max.x) * 0.7),
        )
        .settle();
    assert!(!editor.get::<FlyAlong>().playing);
    assert_near(
        editor.viewpoint().eye().with_x(0.0),
        point(0, 30, 3.5),
        0.01,
    );
}
