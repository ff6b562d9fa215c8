//! What the targets share. An input is a real file, or a zip of several, so `chicane` opens a finding.

#[allow(dead_code)]
#[path = "../../../crates/pod/src/container.rs"]
mod container;
mod dice;
mod edits;
mod exercise;
pub mod mutate;
pub mod zipped;

// The container's source names these.
use chicane_pod::{MAX_FILE_BYTES, ReadError};
pub use dice::Dice;
pub use exercise::{edit_and_undo, exercise};

/// A small data folder of Ultimate Stunts.
#[path = "../../../tests/fixtures/stunts.rs"]
pub mod stunts;

use std::{env, fs, panic, path::PathBuf, sync::Mutex, sync::Once};

/// Declares a target: how its inputs are changed, and what is done with each.
#[macro_export]
macro_rules! target {
    ($mutate:path, $run:path) => {
        libfuzzer_sys::fuzz_target!(|input: &[u8]| $crate::run(input, $run));
        libfuzzer_sys::fuzz_mutator!(|data: &mut [u8], size: usize, most: usize, seed: u32| {
            let changed = $mutate(&data[..size], &mut $crate::Dice::new(&seed.to_le_bytes()));
            if changed.len() > most {
                return size.min(most);
            }
            data[..changed.len()].copy_from_slice(&changed);
            changed.len()
        });
    };
}

/// With `CHICANE_FINDINGS` set, a panic does not end the run. One input for each kind of
/// panic is kept in that folder, with the message.
pub fn run(input: &[u8], work: fn(&[u8])) {
    static START: Once = Once::new();
    static PANIC: Mutex<(String, String)> = Mutex::new((String::new(), String::new()));
    let findings = env::var_os("CHICANE_FINDINGS").map(PathBuf::from);
    START.call_once(|| {
        // One thread, so that an input always takes the same path.
        let pool = rayon::ThreadPoolBuilder::new().num_threads(1);
        pool.use_current_thread().build_global().unwrap();
        if findings.is_some() {
            panic::set_hook(Box::new(|info| {
                let place = info.location().map(ToString::to_string).unwrap_or_default();
                *PANIC.lock().unwrap() = (place.replace(['/', ':', '.'], "-"), info.to_string());
            }));
        }
    });
    let Some(folder) = findings else {
        return work(input);
    };
    if panic::catch_unwind(|| work(input)).is_err() {
        let (place, message) = PANIC.lock().unwrap().clone();
        let letters = message
            .chars()
            .skip_while(|&it| it != '\n')
            .filter(char::is_ascii_alphabetic);
        let path = folder.join(format!(
            "{}-{}",
            place.trim_start_matches('-'),
            String::from_iter(letters.take(24))
        ));
        if !path.exists() {
            fs::write(path.with_extension("txt"), message).unwrap();
            fs::write(path, input).unwrap();
        }
    }
}

/// An empty folder that only this process uses.
pub fn scratch() -> tempfile::TempDir {
    tempfile::tempdir().unwrap()
}
