//! Reads, edits and writes the tracks of POD: Planet of Death.
//!
//! A [`Track`] is the decoded bytes of a file and an index of where things lie in them. An edit
//! writes over fields, so all that it does not touch survives, understood or not.
//!
//! ```
//! use chicane_pod::{Track, Variant, draft::Draft};
//! use chicane_scene::Content;
//!
//! let file = Draft::default().write(Variant::Bl4)?;
//! let track = Track::read(&file, Variant::from_extension("bl4"))?;
//! assert_eq!(track.encode(), file);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod apply;
mod bytes;
mod container;
pub mod draft;
mod edit;
mod error;
mod face;
mod fields;
mod index;
mod placement;
mod scene;
mod splicing;
mod texture;
mod thing;
mod track;
mod transfer;
mod variant;

pub use error::{MAX_FILE_BYTES, ReadError};
pub use track::Track;
pub use transfer::{ConvertError, Converted};
pub use variant::Variant;
