//! Maps, packed and as a zip of their folder, and assemblies.

#![no_main]

use chicane_fuzz::{edit_and_undo, exercise, mutate, target, zipped};
use chicane_map::{Map, package};
use chicane_scene::Edit;

target!(mutate::archive, run);

fn run(input: &[u8]) {
    package::read_manifest(input).ok();
    let map = package::unpack(input).ok().or_else(|| {
        let files = zipped::read(input)?;
        if let Some(assembly) = files.get("assembly.ron") {
            let (mut map, text) = (Map::default(), String::from_utf8_lossy(assembly).into());
            return edit_and_undo(&mut map, &Edit::Paste { text, at: None }).then_some(map);
        }
        package::from_folder(files.into_iter().map(|(name, it)| (name, it.into()))).ok()
    });
    if let Some(mut map) = map {
        exercise(&mut map, input);
    }
}
