//! The part of `std::fs` that Chicane uses. A browser has no such thing, so there the same names
//! lead to [`memory`], which the page fills and empties. Opening, saving, backups and the journal
//! are thus the same code everywhere.

pub mod memory;
#[cfg(not(target_family = "wasm"))]
pub mod system;

use std::{io, path::Path, path::PathBuf, time::SystemTime};

#[cfg(target_family = "wasm")]
use memory as chosen;
#[cfg(not(target_family = "wasm"))]
use system as chosen;

pub use chosen::{
    File, Metadata, Temporary, absolute, canonicalize, create_dir, create_dir_all, metadata, read,
    read_dir, read_link, read_to_string, remove_file, walk,
};

/// A path that [`walk`] came to, or the one that it could not read and why.
pub type Walked = Result<PathBuf, (PathBuf, io::Error)>;

/// Whether something is at `path`.
pub fn exists(path: impl AsRef<Path>) -> bool {
    metadata(path).is_ok()
}

/// Whether `path` leads to an ordinary file.
pub fn is_file(path: impl AsRef<Path>) -> bool {
    metadata(path).is_ok_and(|found| found.is_file())
}

/// Whether `path` leads to a folder.
pub fn is_dir(path: impl AsRef<Path>) -> bool {
    metadata(path).is_ok_and(|found| found.is_dir())
}

/// The clock that dates files. `SystemTime::now` panics in a browser.
pub fn now() -> SystemTime {
    SystemTime::UNIX_EPOCH + web_time::UNIX_EPOCH.elapsed().unwrap_or_default()
}
