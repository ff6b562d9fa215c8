//! Tile sets and their shapes.

#![no_main]

use chicane_fuzz::{mutate, target};
use chicane_tiles::set::{BareShelf, SetSource};

target!(mutate::plain, run);

fn run(input: &[u8]) {
    let Ok(source) = SetSource::read(&String::from_utf8_lossy(input)) else {
        return;
    };
    let text = source.write();
    assert!(SetSource::read(&text).unwrap().write() == text);
    source.materials();
    source.models();
    source.build(&BareShelf).ok();
}
