//! Maps, compiled to POD tracks and exported, and POD tracks as maps.

mod build;
mod circuits;
mod exporting;
mod from_tiles;
mod land;
mod promises;
mod scenery;
mod stunts;
mod tiles;
mod tracks;
