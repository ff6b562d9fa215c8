//! What a file needs, besides itself, to be opened.

use std::path::{Path, PathBuf};

use chicane_disk as disk;
use chicane_scene::Content;
use chicane_stunts::{Disk, Library, Track};

use crate::replace::folder_of;

/// How to open a file. Start from `default()` and assign.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct OpenOptions {
    /// The data folder of Ultimate Stunts. Without one, it is the folder above the track's.
    /// For a map of Quake 3, a game's folder that supplies textures, besides the map's own folder.
    pub data: Option<PathBuf>,
    /// Whether a mod is applied to whatever track has the name of its base.
    pub any_base: bool,
    /// Where a mod's base and other tracks are looked for, after its own folder.
    pub folders: Vec<PathBuf>,
    /// Which map of a pk3 to open. One that holds only one needs none.
    pub map: Option<String>,
    /// More pk3s, or folders of a game, that supply textures. Later ones win.
    pub archives: Vec<PathBuf>,
}

/// Where a track of Ultimate Stunts gets its tiles. No other format asks.
#[derive(Clone)]
pub(crate) enum Tiles {
    Known(Library),
    In(PathBuf),
    Nowhere,
}

impl OpenOptions {
    pub(crate) fn tiles_for(&self, track: &Path) -> Tiles {
        let folder = folder_of(track);
        let above = || {
            let whole = disk::canonicalize(folder).or_else(|_| disk::absolute(folder))?;
            Ok(whole.parent().unwrap_or(&whole).to_owned())
        };
        let data = self.data.as_ref().map_or_else(above, disk::absolute);
        data.map_or(Tiles::Nowhere, Tiles::In)
    }
}

impl Tiles {
    /// Those that a document has already.
    pub fn of(content: &dyn Content) -> Self {
        Track::of(content).map_or(Self::Nowhere, |track| Self::Known(track.library().clone()))
    }

    pub fn library(&self) -> Library {
        match self {
            Self::Known(library) => library.clone(),
            Self::In(folder) => Library::new(Disk::new(folder)),
            Self::Nowhere => Library::default(),
        }
    }
}

/// The data folder of a track of Ultimate Stunts.
pub(crate) fn data_folder(content: &dyn Content) -> Option<&Path> {
    Track::of(content)?.library().path()
}
