//! Work that a dead editor left is offered back. `window` kills a real one.

use std::{fs, sync::Arc};

use chicane_document::{Document, Template};
use tempfile::TempDir;

use crate::support::*;

#[test]
fn an_untitled_track_comes_back_with_its_history_even_after_a_second_crash() {
    let folder = Arc::new(TempDir::new().unwrap());
    let start = || {
        Editor::on(
            Document::from_template(Template::Empty, "BL3").unwrap(),
            folder.clone(),
        )
    };
    let work = start().select([Id::Face(0, 0)]).keys("PageUp R").bytes();
    fs::write(folder.path().join("home/recovery/stray"), "not a journal").unwrap();
    for _ in 0..2 {
        let mut editor = start();
        assert!(editor.shows("2 steps"));
        assert!(editor.click_words("Recover").settle().bytes() == work);
        assert_eq!(
            (editor.title(), editor.steps().len()),
            ("*Untitled - Chicane", 2)
        );
    }
}

#[test]
fn work_that_is_put_off_stays_until_it_is_discarded_twice_over() {
    let mut editor = Editor::new();
    editor.select([Id::Prop(0)]).keys("Right");
    let mut editor = editor.restart();
    editor.click_words("Not now");
    let mut editor = editor.restart();
    editor.click_words("Discard").click_words("Really discard");
    assert!(!editor.restart().shows("Recover"));
}

#[test]
fn two_editors_leave_each_others_journals_alone() {
    let mut first = Editor::new();
    first.select([Id::Prop(0)]).keys("Right");
    let mut second = Editor::on_file(first.path(), first.folder.clone());
    assert!(
        !second.shows("Recover"),
        "a living editor's work is not offered"
    );
    second
        .select([Id::Prop(1)])
        .keys("Up Ctrl+Q")
        .click_words("Discard changes");
    drop(second);
    assert_eq!(
        first
            .restart()
            .click_words("Recover")
            .position(Id::Prop(0))
            .x,
        16.0
    );
}

#[test]
fn a_journal_that_cannot_be_written_is_reported() {
    let mut editor = Editor::new();
    fs::write(editor.folder.path().join("home/recovery"), "in the way").unwrap();
    editor.select([Id::Prop(0)]).keys("Right");
    editor.until("the error", |editor| {
        editor
            .notices()
            .iter()
            .any(|notice| notice.level == Level::Error)
    });
}
