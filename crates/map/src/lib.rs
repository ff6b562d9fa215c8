//! Maps: Chicane's own source format.
//!
//! A [`Map`] is a set of named buffers, one for each piece, entity and file. Its [`Source`] is read
//! from them, and its collision and scene are compiled from that.

pub mod compile;
mod edit;
mod environment;
mod error;
mod fields;
pub mod import;
mod library;
mod map;
pub mod package;
pub mod source;

pub use edit::SORTS;
pub use error::MapError;
pub use library::library;
pub use map::Map;
pub use source::Source;
