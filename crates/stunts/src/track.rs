//! A `.track` file that is patched in place.

mod content;
mod draft;
mod environment;
mod racing;
mod reading;
mod sky;
mod stored_routes;
mod warnings;
mod write;

use std::sync::Arc;

use chicane_scene::{
    Content,
    tiles::{Cell, TileTrack},
};

pub(crate) use self::draft::Draft;
use self::reading::Reading;
use crate::{Catalogue, Library, Routes, TrackError};

/// The extension of a track's file, which is also the name of its format.
pub const EXTENSION: &str = "track";

/// A track's bytes, and all that is read from them. Clones share both.
#[derive(Clone)]
pub struct Track {
    library: Library,
    read: Arc<Reading>,
}

impl Track {
    /// Reads a track. What the library lacks becomes a placeholder and a warning.
    pub fn read(file: &[u8], library: &Library) -> Result<Self, TrackError> {
        Ok(Self {
            read: Reading::of(file.to_vec(), library)?.into(),
            library: library.clone(),
        })
    }

    /// A field of grass with a start tile in its middle.
    pub fn blank(library: &Library) -> Result<Self, TrackError> {
        Draft::blank().finish(library)
    }

    /// The track that a document is, if it is one.
    pub fn of(content: &dyn Content) -> Option<&Self> {
        content.as_any()?.downcast_ref()
    }

    /// Where its tiles come from.
    pub fn library(&self) -> &Library {
        &self.library
    }

    /// The tiles that it may use.
    pub fn catalogue(&self) -> &Catalogue {
        &self.read.catalogue
    }

    /// Its grid.
    pub fn tiles(&self) -> &TileTrack {
        &self.read.tiles
    }

    /// How many layers its file has.
    pub fn layers(&self) -> usize {
        self.read.layout.layers.len()
    }

    /// The files that its tile list names, by id.
    pub fn listed(&self) -> impl Iterator<Item = &str> {
        self.read.layout.entries.iter().map(|it| it.file.as_str())
    }

    /// The routes that its tiles make.
    pub fn routes(&self) -> &Routes {
        &self.read.routes
    }

    /// The routes that its file holds, without any checkpoint that names no tile.
    pub fn stored_routes(&self) -> Vec<Vec<Cell>> {
        self.read.stored_routes()
    }
}

impl std::fmt::Debug for Track {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        out.debug_struct("Track").finish_non_exhaustive()
    }
}
