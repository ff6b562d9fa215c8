//! Opening, saving and closing.

use std::{fs, sync::Arc};

use bevy::window::{FileDragAndDrop, WindowCloseRequested};
use chicane_document::{Document, Template};
use chicane_persistence::{Answer, FileRequest, Prompt, Question};
use tempfile::TempDir;

use crate::support::*;

fn edited() -> Editor {
    let mut editor = Editor::new();
    editor.select([Id::Prop(0)]).keys("Right");
    editor
}

fn close(editor: &mut Editor) -> &mut Editor {
    editor
        .send(WindowCloseRequested {
            window: editor.window,
        })
        .frames(1)
        .settle()
}

fn answer_and_exit(editor: &mut Editor, button: &str) {
    editor
        .press_at(editor.place_of(button).center())
        .button(MouseButton::Left, false);
    editor.until("the exit", |editor| editor.app.should_exit().is_some());
}

#[test]
fn saving_writes_the_file_keeps_the_original_and_clears_the_star() {
    let mut editor = edited();
    editor.keys("Ctrl+S").settle();
    assert!(fs::read(editor.path()).unwrap() == editor.bytes());
    assert!(fs::read(editor.folder.path().join("TEST.BL4.orig")).unwrap() == track::bytes());
    assert_eq!(editor.title(), "TEST.BL4 - Chicane");
}

#[test]
fn closing_asks_and_does_what_is_answered() {
    let mut editor = edited();
    close(&mut editor).click_words("Cancel");
    assert!(editor.app.should_exit().is_none() && editor.document().is_modified());
    answer_and_exit(close(&mut editor), "Save");
    assert!(fs::read(editor.path()).unwrap() == editor.bytes());

    let mut editor = edited();
    answer_and_exit(close(&mut editor), "Discard changes");
    assert!(fs::read(editor.path()).unwrap() == track::bytes());
    assert!(
        !editor.restart().shows("Recover"),
        "discarded work is not offered back"
    );
}

#[test]
fn a_failed_save_is_shown_and_stops_the_closing() {
    let folder = Arc::new(TempDir::new().unwrap());
    let mut editor = Editor::on(
        Document::from_template(Template::Empty, "BL4").unwrap(),
        folder,
    );
    editor.select([Id::Face(0, 0)]).keys("PageUp");
    close(&mut editor).click_words("Save");
    assert!(
        editor.shows("Save the track"),
        "an untitled track needs a name"
    );
    let nowhere = editor.folder.path().join("no such folder/A.BL4");
    editor.send(Answer::Path(nowhere)).frames(1).settle();
    assert!(editor.shows("Cannot save") && editor.document().is_modified());
    assert_eq!(
        (editor.app.should_exit(), editor.get::<Prompt>().0.clone()),
        (None, None)
    );
}

#[test]
fn a_dropped_file_opens_after_asking_and_a_bad_one_costs_nothing() {
    let mut editor = edited();
    let (window, other) = (editor.window, editor.folder.path().join("öther track.bl4"));
    let dropped = FileDragAndDrop::DroppedFile {
        window,
        path_buf: other.clone(),
    };
    fs::write(&other, b"").unwrap();
    editor.send(dropped.clone()).frames(1).settle();
    assert!(editor.shows("öther track.bl4") && editor.shows("empty"));
    assert_eq!(
        (editor.get::<Prompt>().0.clone(), editor.steps().len()),
        (None, 1)
    );

    fs::write(
        &other,
        Template::Empty.build(chicane_pod::Variant::Bl4).unwrap(),
    )
    .unwrap();
    editor.send(dropped).frames(1).settle();
    assert_eq!(editor.get::<Prompt>().0, Some(Question::SaveFirst));
    editor.keys("Enter").settle();
    assert_eq!(
        (editor.title(), editor.scene().sectors.len()),
        ("öther track.bl4 - Chicane", 1)
    );
    assert_eq!(
        editor
            .click_words("TEST.BL4")
            .settle()
            .position(Id::Prop(0))
            .x,
        16.0,
        "saved, and among the recent files"
    );
}

#[test]
fn a_folder_is_verified_into_a_report() {
    let mut editor = Editor::new();
    let folder = editor.folder.path().into();
    editor.send(FileRequest::Verify(folder)).frames(1).settle();
    let report = chicane_document::verify(
        editor.folder.path(),
        &Default::default(),
        &Default::default(),
    );
    assert!(report.passed() && editor.shows(&report.summary()));
}
