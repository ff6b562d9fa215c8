//! Reads, edits and writes the tracks of POD: Planet of Death.

mod apply;
mod bytes;
mod container;
pub mod draft;

mod edit;
mod error;
mod face;
mod fields;
mod index;
mod scene;
mod splicing;
mod texture;
mod thing;
mod track;
mod variant;

pub use error::{MAX_FILE_BYTES, ReadError};
pub use track::Track;
pub use variant::Variant;
