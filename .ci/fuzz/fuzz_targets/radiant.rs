//! Radiant's sources with their entities, zipped with shader scripts.

#![no_main]

use chicane_convert::from_quake3::from_radiant;
use chicane_fuzz::{exercise, mutate, target};
use chicane_quake3::{entities, pk3::Files, shader};

target!(mutate::zip, run);

fn run(input: &[u8]) {
    let mut files = Files::default();
    files.add_bytes("input.zip", input).ok();
    let Ok(Some(text)) = files.read("input.map") else {
        return;
    };
    entities::read(&text).ok();
    shader::read(&text);
    if let Ok(mut imported) = from_radiant("input", &text, &files) {
        exercise(&mut imported.map, input);
    }
}
