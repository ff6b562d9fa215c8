//! Reads, edits and writes the tracks of POD: Planet of Death.

mod container;
pub mod draft;

mod error;
mod variant;

pub use error::{MAX_FILE_BYTES, ReadError};
pub use variant::Variant;
