//! Building with tiles. Each tool looks at a [`TileTrack`](chicane_scene::tiles::TileTrack) and
//! answers with a [`Change`], which becomes an edit that holds every choice made.

pub mod brick;
mod change;
mod circuit;
mod faults;
pub mod fields;
pub mod land;
mod nearby;
pub mod race;
pub mod repair;
mod retract;
pub mod road;
pub mod set;
mod shape;
mod trial;

pub use change::{Change, Refusal};
pub use circuit::close_circuit;
pub use faults::{Fault, faults, faults_around};
pub use nearby::Overhang;
pub use retract::retract;
