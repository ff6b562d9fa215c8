//! Noticing that a file was written.

#[cfg_attr(target_family = "wasm", path = "watcher/memory.rs")]
#[cfg_attr(not(target_family = "wasm"), path = "watcher/system.rs")]
mod events;

use std::{
    error::Error,
    path::{Path, PathBuf},
};

use crate::{formats, mesh, mods, open};

/// The other kinds of file that a mod may name.
const ASSETS: &[&str] = &[
    "png", "jpg", "jpeg", "mtl", "bin", "ogg", "wav", "mp3", "flac", "webm", "mp4",
];

/// Watches one file until it is dropped.
#[derive(Debug)]
pub struct Watcher {
    _events: events::Watch,
}

/// A file cannot be watched.
#[derive(Debug, thiserror::Error)]
#[error("cannot watch {} for changes: {cause}", .path.display())]
pub struct WatchError {
    path: PathBuf,
    cause: Box<dyn Error + Send + Sync>,
}

impl Watcher {
    /// Calls `on_change`, on another thread, whenever writes to `file` or renames onto it have
    /// gone quiet. Reads do not count. For a mod, so do the pictures and tracks that it may name.
    pub fn new(file: &Path, on_change: impl Fn() + Send + 'static) -> Result<Self, WatchError> {
        events::start(file, on_change)
            .map(|_events| Self { _events })
            .map_err(|cause| WatchError {
                path: file.to_owned(),
                cause: cause.into(),
            })
    }
}

/// Whether a write to `written` may change what `file` opens as. Letter case is ignored, since
/// many disks do.
fn concerns(file: &Path, written: &Path) -> bool {
    let is_asset = formats::named_by(written).is_some()
        || mesh::is_mesh(written)
        || ASSETS.iter().any(|it| open::has_extension(written, it));
    file.as_os_str().eq_ignore_ascii_case(written) || (is_asset && mods::is_mod(file))
}
