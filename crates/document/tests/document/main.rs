//! Documents as the window and the command line use them, on real files.

mod history;
mod journal;
mod maps;
mod mods;
mod outside;
mod pictures;
mod saving;

use std::{
    fs,
    path::{Path, PathBuf},
    sync::LazyLock,
};

use chicane_document::{Document, OpenOptions, Overwrite, Progress, SaveError, Saved, Template};
use chicane_scene::{DVec3, Edit, Id};
use tempfile::TempDir;

/// The frozen canyon circuit, which has something of every kind.
static DEMO: LazyLock<Vec<u8>> =
    LazyLock::new(|| include_bytes!("../../../../tests/fixtures/canyon.bl4").into());

fn template(template: Template, extension: &str) -> Vec<u8> {
    bytes(&Document::from_template(template, extension).unwrap())
}

fn bytes(document: &Document) -> Vec<u8> {
    document.content().encode()
}

fn open(path: &Path) -> Document {
    Document::open(path, &Progress::default()).unwrap()
}

fn open_with(path: &Path, choose: impl FnOnce(&mut OpenOptions)) -> Document {
    let mut options = OpenOptions::default();
    choose(&mut options);
    Document::open_with(path, &options, &Progress::default()).unwrap()
}

/// A folder that holds the canyon circuit as `track.bl4`, and that file opened.
fn opened() -> (TempDir, PathBuf, Document) {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("track.bl4");
    fs::write(&path, &*DEMO).unwrap();
    let document = open(&path);
    (folder, path, document)
}

fn lift(prop: u32, height: f64) -> Edit {
    Edit::Move {
        ids: vec![Id::Prop(prop)],
        by: DVec3::Z * height,
    }
}

/// The canyon circuit after some edits, as another program would write it.
fn demo_with(edits: &[Edit]) -> Vec<u8> {
    let (_folder, _, mut document) = opened();
    for edit in edits {
        document.edit(edit).unwrap();
    }
    bytes(&document)
}

fn save(document: &mut Document, path: &Path) -> Result<Saved, SaveError> {
    let job = document.prepare_save(path);
    let saved = job.run(Overwrite::IfUnchanged, &Progress::default())?;
    document.mark_saved(saved.clone());
    Ok(saved)
}

fn reload(document: &mut Document) {
    let outside = document.prepare_reload().unwrap().run().unwrap();
    document.take_outside(outside.unwrap());
}

fn labels(document: &Document) -> Vec<&str> {
    let steps = document.history().steps().iter();
    steps.map(|step| step.label()).collect()
}

fn names_in(folder: &Path) -> Vec<String> {
    let entries = fs::read_dir(folder).into_iter().flatten().flatten();
    let mut names: Vec<_> = entries
        .map(|entry| entry.file_name().into_string().unwrap())
        .collect();
    names.sort();
    names
}

#[test]
fn documents_and_jobs_can_cross_threads() {
    use chicane_document::{Abandoned, Journal, Outside, ReloadJob, SaveJob, Watcher};
    fn shared<T: Send + Sync>() {}
    shared::<(Document, SaveJob, Saved, ReloadJob, Outside)>();
    shared::<(Journal, Abandoned, Watcher, Progress)>();
    let document = Document::from_template(Template::Empty, "BL3").unwrap();
    let name = std::thread::spawn(move || document.name()).join().unwrap();
    assert_eq!(name, "Untitled");
}
