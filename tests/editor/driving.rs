//! The test drive, and the autopilot's lap.

use chicane_drive_plugin::TestDrive;

use crate::support::*;

fn car(editor: &Editor) -> DVec3 {
    editor
        .get::<TestDrive>()
        .world()
        .expect("a drive is under way")
        .body()
        .position
}

#[test]
fn the_car_starts_on_the_grid_and_the_keys_drive_it() {
    let mut editor = Editor::new();
    let (view, bytes) = (editor.select([Id::Prop(0)]).viewpoint(), editor.bytes());
    editor.keys("F5");
    assert_near(car(&editor), point(20, 20, 0.7), 0.5);
    editor.hold("Up", true).frames(40).hold("Up", false);
    let reached = car(&editor);
    assert!(
        reached.x > 30.0 && (reached.y - 20.0).abs() < 0.5,
        "{reached}"
    );
    let eye = editor.viewpoint().eye();
    assert!(
        eye.x < reached.x && eye.distance(reached) < 15.0,
        "the camera chases it"
    );
    assert!(editor.shows("km/h") && editor.shows("not POD's physics"));

    editor.keys("Escape").settle();
    assert_near(editor.viewpoint().eye(), view.eye(), 0.01);
    assert_eq!(
        (editor.bytes(), editor.selection()),
        (bytes, vec![Id::Prop(0)]),
        "no key edited"
    );
    assert!(editor.get::<TestDrive>().last_run().unwrap().samples.len() > 20);
}

#[test]
fn the_car_starts_under_the_pointer_and_is_reset_after_a_fall() {
    let mut editor = Editor::new();
    editor.move_to(editor.on_screen(point(30, 8, 0))).keys("F5");
    assert_near(car(&editor), point(30, 8, 0.7), 0.5);
    editor
        .hold("Up", true)
        .until("a fall", |editor| editor.shows("Press R"))
        .hold("Up", false);
    assert!(car(&editor).z < -10.0);
    assert!(car(editor.keys("R")).z > 0.0);
}

#[test]
fn the_autopilot_laps_the_demo_and_leaves_a_trail() {
    let mut editor = Editor::on_demo();
    editor.keys("Home").settle();
    let shapes = editor.get::<chicane_core::Overlay>().len();
    editor.act(Action::RunAutopilot);
    assert!(
        editor.shows("The autopilot finished in"),
        "{:?}",
        editor.notices()
    );
    assert!(editor.get::<chicane_core::Overlay>().len() > shapes);
    assert_eq!(
        editor
            .click_words("Last run")
            .get::<chicane_core::Overlay>()
            .len(),
        shapes
    );
}
