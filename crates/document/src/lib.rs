//! An open file, whatever its format: a [`Document`] with its [`History`], safe saving
//! ([`SaveJob`]), changes made by other programs ([`Watcher`], [`ReloadJob`]), recovery after a
//! crash ([`Journal`], [`Abandoned`]) and the proof that a file survives all this ([`verify`]).
//! A history is saved and opened as a mod file ([`is_mod`]) by the same means as a track.

mod backup;
mod beginning;
mod compact;
mod complaints;
mod diff;
mod document;
mod export;
mod folder;
mod formats;
mod history;
mod journal;
mod mesh;
mod mods;
mod open;
mod options;
mod origin;
mod progress;
mod quake3;
mod recipe;
mod reload;
mod replace;
mod save;
mod summary;
mod tile_set;
mod verify;
mod watcher;

use std::path::PathBuf;

pub use chicane_demo::Template;
pub use complaints::complaints;
pub use diff::{BlobDifference, Diff, Difference, Fate, FieldDifference, MapDiff, diff, rounded};
pub use document::Document;
pub use export::write_files;
pub use folder::{Unpacked, is_map_folder, write_folder};
pub use formats::{EXTENSIONS, IMPORT_EXTENSIONS, MAX_FILE_BYTES};
pub use history::{History, Step};
pub use journal::{Abandoned, Journal, JournalError};
pub use mesh::{FollowedMesh, MeshFiles, is_mesh, read_mesh};
pub use mods::{
    Applied, ApplyJob, MAX_MOD_BYTES, MOD_EXTENSION, check_mod_name, is_mod, parse_edit, read_asset,
};
pub use open::{OpenCause, OpenError, file_name, read_manifest};
pub use options::OpenOptions;
pub use progress::Progress;
pub use quake3::read_bsp;
pub use reload::{Outside, ReloadJob};
pub use replace::write_file;
pub use save::{Overwrite, SaveError, SaveJob, Saved};
pub use summary::{Counts, RouteSummary, Summary};
pub use tile_set::{FollowedTileSet, is_tile_set, read_tile_set};
pub use verify::{FileReport, Outcome, Report, verify};
pub use watcher::{WatchError, Watcher};

/// Where settings and journals are kept: `$CHICANE_HOME`, or the platform's folder for
/// configuration. It may not exist yet. Journals are in its `recovery` folder.
pub fn user_folder() -> Option<PathBuf> {
    let chosen = std::env::var_os("CHICANE_HOME").filter(|folder| !folder.is_empty());
    chosen.map(PathBuf::from).or_else(|| {
        let folders = directories::ProjectDirs::from("", "", "chicane")?;
        Some(folders.config_dir().to_owned())
    })
}
