//! The readers and the track, on files that the tests write and on the game's own.

mod samples;

use std::path::PathBuf;

/// The game's data folder.
fn sample_folder() -> PathBuf {
    let samples = std::env::var_os("CHICANE_SAMPLES").expect("CHICANE_SAMPLES is set");
    PathBuf::from(samples).join("ultimate-stunts")
}
