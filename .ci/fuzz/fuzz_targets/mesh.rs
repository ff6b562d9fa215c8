//! glTF and OBJ, zipped with their buffers, materials and pictures.

#![no_main]

use chicane_fuzz::{edit_and_undo, exercise, mutate, target, zipped};
use chicane_map::{Map, import};
use chicane_scene::{DVec3, Edit};

target!(mutate::zip, run);

fn run(input: &[u8]) {
    let beside = zipped::assets(input);
    beside.iter().for_each(|it| drop(import::named_files(it)));
    let is_mesh = |name: &str| chicane_document::is_mesh(name.as_ref());
    let Some(file) = beside.iter().find(|it| is_mesh(&it.file)).cloned() else {
        return;
    };
    let edit = Edit::ImportMesh {
        file,
        beside,
        source: String::new(),
        at: DVec3::ZERO,
        replace: None,
    };
    let mut map = Map::default();
    if edit_and_undo(&mut map, &edit) {
        exercise(&mut map, input);
    }
}
