//! Generated land, with its cities and roads. All lengths are in metres; x is east, y north and z
//! up, and the land covers the square from 0 to its size.

mod blueprint;
mod error;
mod height_map;
mod land;
mod preview;
mod profile;
pub mod sizes;
mod world;

pub use blueprint::{Blueprint, City, Limits, Road, RoadPoint, Structure, Tier};
pub use error::GenerateError;
pub use height_map::HeightMap;
pub use land::{Biome, Crater, Land, Sample};
pub use preview::preview;
pub use profile::{Pins, Profile};
pub use world::{CentreLine, CentrePoint, Chunk, Cover, Dirty, Stroke, World, WorldError};
