//! Mod files, and so every edit, on each kind of document.

#![no_main]

use std::fs;

use chicane_demo::Template;
use chicane_document::{Document, Overwrite, Progress};
use chicane_fuzz::{mutate, scratch, stunts, target};
use chicane_map::{Map, package::pack_source};
use chicane_pod::Variant;

target!(mutate::plain, run);

const PICTURE: &[u8] =
    include_bytes!("../../../crates/map/tests/map/fixtures/version-1/files/dot.png");
const TRACK: &[u8] = include_bytes!("../../../crates/document/tests/document/version-1.bl4");
const MAP: &[u8] = include_bytes!("../../../crates/map/tests/map/fixtures/version-1.chicane");
const GRID: &[u8] = include_bytes!("../../../crates/map/tests/map/fixtures/version-2.chicane");

thread_local! {
    static FOLDER: tempfile::TempDir = {
        let folder = scratch();
        stunts::write(folder.path());
        let files = [
            ("version-1.bl4", TRACK),
            ("version-1.chicane", MAP),
            ("version-2.chicane", GRID),
            ("empty.chicane", &pack_source(&Map::default())),
            ("empty.bl3", &Template::Empty.build(Variant::Bl3).unwrap()),
            ("page.png", PICTURE),
        ];
        for (name, bytes) in files {
            fs::write(folder.path().join("tracks").join(name), bytes).unwrap();
        }
        folder
    };
}

fn run(input: &[u8]) {
    let path = FOLDER.with(|it| it.path().join("tracks/input.mod.ron"));
    fs::write(&path, input).unwrap();
    let open = || Document::open(&path, &Progress::default());
    let Ok(mut document) = open() else {
        return;
    };
    let edited = document.content().duplicate();
    edited.read_scene();
    while document.undo() {}
    while document.redo() {}
    assert!(document.content().buffers() == edited.buffers());

    // Saving takes the last edit out of the text, and keeps the rest as it was typed.
    if document.undo() && document.save(&path, Overwrite::IfUnchanged).is_ok() {
        assert!(open().unwrap().content().buffers() == document.content().buffers());
    }
}
