//! The same gestures do the same in every sort of document.

use std::fs;

use chicane_drive_plugin::TestDrive;
use chicane_persistence::{Prompt, Question};

use crate::support::*;

crate::for_each_sort!(is_worked_on_like_the_others);

fn is_worked_on_like_the_others(sort: Sort) {
    let (mut editor, path) = sort.open();
    let thing = sort.thing(&editor);
    let changed_file = sort.changed_file(&editor);
    let (before, bounds) = (editor.buffers(), editor.scene().bounds_of(thing));
    let (middle, size) = (bounds.centre(), bounds.size().length());
    let steps = editor.steps().len();

    editor
        .look(middle + point(0, -1, 4) * size, middle)
        .click(middle);
    assert_eq!(editor.selection(), [thing], "a click selects");

    let selected = editor.keys("Right").selection();
    let moved = editor.scene().bounds_of(selected[0]);
    assert!(moved.centre().x > middle.x, "an arrow moves");
    assert!(editor.document().is_modified() && editor.keys("Ctrl+Z").buffers() == before);
    assert!(!editor.document().is_modified());

    let beside = editor.on_screen(middle.with_z(bounds.min.z) + point(size, 0, 0));
    for keys in ["Ctrl+D", "Delete", "Ctrl+X", "Ctrl+V"] {
        editor.select([thing]).move_to(beside).keys(keys).settle();
        if keys == "Ctrl+V" && matches!(thing, Id::Tile(..)) {
            // Tiles replace what they land on, so they show a ghost first.
            editor.click_at(beside).keys("W");
        }
        let notices = editor.notices();
        assert_eq!(editor.steps().len(), steps + 1, "{keys}: {notices:?}");
        assert!(editor.keys("Ctrl+Z").buffers() == before, "{keys}");
    }

    let verdicts = ["No problems", "warning", "error"];
    editor.until("the checks", |it| {
        verdicts.iter().any(|words| it.shows(words))
    });

    let view = editor.select([thing]).keys("F").settle().viewpoint();
    editor.keys("Shift+F5");
    assert!(
        editor.get::<TestDrive>().world().is_some(),
        "{:?}",
        editor.notices()
    );
    assert_near(
        editor.keys("Escape").settle().viewpoint().eye(),
        view.eye(),
        0.1,
    );

    let (view, original) = (editor.viewpoint(), fs::read(&path).unwrap());
    fs::write(&path, changed_file).unwrap();
    editor
        .until("the reload", |it| it.buffers() != before)
        .settle();
    assert!(!editor.document().is_modified() && editor.viewpoint() == view);

    let thing = sort.thing(&editor);
    let mine = editor.select([thing]).keys("Up").buffers();
    fs::write(&path, original).unwrap();
    let asks = |it: &Editor| it.get::<Prompt>().0 == Some(Question::LoadOutsideChange);
    editor
        .until("the question", asks)
        .settle()
        .click_words("Load the file");
    assert!(editor.buffers() == before && editor.keys("Ctrl+Z").buffers() == mine);
}
