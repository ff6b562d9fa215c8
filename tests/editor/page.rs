//! The editor behind a browser's page, which the tests play.

use std::{
    fs,
    path::PathBuf,
    sync::{Arc, Mutex},
};

use chicane_core::{Action, Reply};
use chicane_persistence::{Choice, Delivery, FileAccess, FileRequest, Page, Task};

use crate::support::*;

#[derive(Default)]
struct Played {
    folder: PathBuf,
    choices: Mutex<Vec<Choice>>,
    delivery: Mutex<Option<Reply<Result<Delivery, String>>>>,
}

impl Page for Played {
    fn writes_in_place(&self) -> bool {
        false
    }

    fn folders(&self) -> Vec<PathBuf> {
        Vec::new()
    }

    fn choose(&self, choice: Choice, reply: Reply<PathBuf>) {
        if let Choice::Download(name) = &choice {
            reply.send(self.folder.join(name));
        }
        self.choices.lock().unwrap().push(choice);
    }

    fn deliver(&self, reply: Reply<Result<Delivery, String>>) {
        *self.delivery.lock().unwrap() = Some(reply);
    }
}

impl Played {
    fn around(editor: &mut Editor) -> Arc<Self> {
        let folder = editor.folder.path().into();
        let page = Arc::new(Self {
            folder,
            ..Self::default()
        });
        editor.app.insert_resource(FileAccess(Some(page.clone())));
        page
    }

    /// As a page does, it unwrites what it fails to deliver.
    fn answer(&self, editor: &mut Editor, answer: Result<Delivery, String>) {
        editor.until("the delivery", |_| self.delivery.lock().unwrap().is_some());
        assert!(editor.frames(3).get::<Task>().is_running());
        if answer.is_err() {
            fs::write(editor.path(), track::bytes()).unwrap();
        }
        self.delivery.lock().unwrap().take().unwrap().send(answer);
        editor.settle();
    }
}

#[test]
fn work_is_not_saved_until_the_page_has_delivered_it() {
    let mut editor = Editor::new();
    let page = Played::around(&mut editor);
    editor.select([Id::Prop(0)]).keys("Right").keys("Ctrl+S");
    page.answer(&mut editor, Err("the disk is full".into()));
    assert!(editor.document().is_modified());
    assert!(editor.shows("Saving TEST.BL4 failed: the disk is full"));

    page.answer(editor.settle().keys("Ctrl+S"), Ok(Delivery::Download));
    assert!(!editor.document().is_modified());
    assert!(editor.shows("Saved TEST.BL4 as a download"));
}

#[test]
fn an_export_asks_for_its_format_and_a_cancelled_picker_leaves_no_dialog() {
    let mut editor = Editor::new();
    let page = Played::around(&mut editor);
    editor.act(Action::Open).frames(4).keys("Ctrl+E").frames(4);
    editor.click_words("BL9").click_words("Download");
    page.answer(&mut editor, Ok(Delivery::Download));
    let choices = [Choice::Document, Choice::Download("TEST.BL9".into())];
    assert_eq!(*page.choices.lock().unwrap(), choices);
    assert!(editor.folder.path().join("TEST.BL9").is_file());
}

#[test]
fn of_several_files_the_user_chooses_one() {
    let mut editor = Editor::new();
    let files = ["A.BL4", "B.BL4"].map(|name| editor.folder.path().join(name));
    fs::write(&files[1], track::bytes()).unwrap();
    editor.send(FileRequest::OpenOneOf(files.into())).frames(4);
    assert_eq!(
        editor.click_words("B.BL4").settle().title(),
        "B.BL4 - Chicane"
    );
}
