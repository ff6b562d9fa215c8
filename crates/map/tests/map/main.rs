//! Maps, from their buffers to their compiled pieces.

mod editing;
mod environment;
mod files;
mod library;
mod road;
mod solids;
