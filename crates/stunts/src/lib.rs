//! Ultimate Stunts: its tracks, which are patched in place, and their tiles, models and pictures.
//!
//! The game's x is our x, its -z our y and its y our z. The readers convert, so nothing past them
//! knows the game's axes.

mod conf;
mod data;
mod description;
mod infer;
mod layout;
mod library;
mod mesh;
pub mod model;
mod pictures;
mod routes;
mod sgi;
mod text;
mod track;
mod trk;

pub use data::{DataError, DataFolder, Disk};
pub use description::{Description, Passage, Skin};
pub use layout::{TrackError, is_track};
pub use library::{Catalogue, Library};
pub use routes::{Routes, Stop};
pub use sgi::read_sgi;
pub use track::{EXTENSION, Track};
pub use trk::{Imported, MAX_TRK_BYTES, TRK_EXTENSION, import_trk};

/// The extent of a cell, in metres.
pub(crate) const TILE_SIZE: chicane_scene::DVec3 = chicane_scene::DVec3::new(60.0, 60.0, 18.0);
