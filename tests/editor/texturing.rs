//! The texture browser, the eyedropper and the UV editor.

use crate::support::*;

fn uv(numbers: [u8; 8]) -> Value {
    Value::List(numbers.map(f64::from).into())
}

#[test]
fn a_click_in_the_browser_gives_the_selection_a_page_or_a_region() {
    let mut editor = Editor::new();
    editor
        .select([Id::Face(0, 0), Id::Sector(1)])
        .click_words("Page 1");
    assert_eq!(
        [Id::Face(0, 0), Id::Face(0, 1), Id::Face(1, 9)].map(|id| editor.field(id, "page")),
        [1, 0, 1].map(Value::from)
    );

    let lower_right = editor.place_of("Page 1").center() + Vec2::new(20.0, -25.0);
    editor.select([Id::Face(0, 1)]).click_at(lower_right);
    assert_eq!(
        editor.field(Id::Face(0, 1), "uv"),
        uv([128, 255, 255, 255, 255, 128, 128, 128])
    );
    assert_eq!(
        editor.steps(),
        ["Set page of 2 things", "Set page of face:0/1"]
    );
}

#[test]
fn the_eyedropper_picks_a_texture_up_and_a_drag_lays_it_down_in_one_step() {
    let mut editor = Editor::new();
    let tile = uv([0, 63, 63, 63, 63, 0, 0, 0]);
    editor.edit(Edit::All(vec![
        Edit::set([Id::Face(0, 15)], "page", 1),
        Edit::set([Id::Face(0, 15)], "uv", tile.clone()),
    ]));
    editor.keys("I").click(point(33, 33, 0));
    editor
        .pull(
            editor.on_screen(point(15, 5, 0)),
            editor.on_screen(point(35, 5, 0)),
        )
        .release();
    for face in 1..4 {
        assert_eq!(
            ["page", "uv"].map(|name| editor.field(Id::Face(0, face), name)),
            [1.into(), tile.clone()]
        );
    }
    assert_eq!(editor.field(Id::Face(0, 0), "page"), 0.into());
    assert_eq!(editor.steps()[1..], ["Set page of 3 faces"]);
}

#[test]
fn the_uv_editor_drags_corners_turns_and_flips() {
    const TURN_RIGHT: &str = "\u{e036}";
    const FLIP_LEFT_AND_RIGHT: &str = "\u{ed6a}";
    let mut editor = Editor::new();
    let face = Id::Face(0, 0);
    editor.select([face]).act(Action::ShowUvEditor);
    let [a, c] = ["A", "C"].map(|corner| editor.place_of(corner).center());
    editor
        .hold("Ctrl", true)
        .pull(c, a.midpoint(c))
        .release()
        .hold("Ctrl", false);
    assert_eq!(
        editor.field(face, "uv"),
        uv([0, 255, 255, 255, 127, 128, 0, 0])
    );
    assert_eq!(editor.steps(), ["Set uv of face:0/0"]);
    editor.keys("Ctrl+Z").click_words(FLIP_LEFT_AND_RIGHT);
    assert_eq!(
        editor.field(face, "uv"),
        uv([255, 255, 0, 255, 0, 0, 255, 0])
    );
    editor.keys("Ctrl+Z").click_words(TURN_RIGHT);
    assert_eq!(
        editor.field(face, "uv"),
        uv([255, 255, 255, 0, 0, 0, 0, 255])
    );
}
