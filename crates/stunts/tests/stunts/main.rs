//! The readers and the track, on files that the tests write and on the game's own.

mod building;
#[path = "../../../../tests/fixtures/stunts.rs"]
mod data;
mod editing;
mod game;
mod infer;
mod reading;
mod samples;

use std::path::PathBuf;

use chicane_stunts::{Library, Track};

/// The game's data folder.
fn sample_folder() -> PathBuf {
    let samples = std::env::var_os("CHICANE_SAMPLES").expect("CHICANE_SAMPLES is set");
    PathBuf::from(samples).join("ultimate-stunts")
}

fn library() -> Library {
    Library::new(data::files())
}

fn read(track: &str) -> Track {
    Track::read(track.as_bytes(), &library()).unwrap()
}
