//! Maps, from their buffers to their compiled pieces.

mod environment;
mod library;
mod road;
mod solids;
