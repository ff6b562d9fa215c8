//! A car on a track's collision faces, and an autopilot for it. It is a check of the road, not any
//! game's physics.
//!
//! A [`World`] is made from a scene. A window calls [`World::advance`] in each frame; [`World::run`]
//! lets the autopilot drive whole laps as fast as it can. Time passes in fixed steps, so the same
//! track gives the same run. The physics works in metres; all that is public is in the scene's units.

mod autopilot;
mod car;
mod course;
pub mod foot;
mod ground;
mod land;
mod laps;
mod penalties;
mod plot;
mod recording;
mod run;
mod shapes;
mod start;
mod tiles;
mod timer;
mod trouble;
mod world;
mod zones;

use chicane_scene::DVec3;

pub use car::{BODY_SIZE, Controls, Placement, WHEEL_RADIUS};
pub use laps::Laps;
pub use plot::plot;
pub use recording::{Recording, Sample};
pub use run::Run;
pub use timer::{Finish, Timer};
pub use trouble::{Cause, Trouble};
pub use world::{Driver, World};

/// Why a track cannot be driven.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum DriveError {
    /// No face gives drive.
    #[error("none of its faces is marked as road")]
    NoRoad,
    /// The route is missing, or has no grid.
    #[error("it has no start slot for that direction")]
    NoStart,
    /// The car cannot be put at this point.
    #[error("there is no road to start on at ({:.0}, {:.0}, {:.0})", .0.x, .0.y, .0.z)]
    OffRoad(DVec3),
    /// The autopilot has nothing to follow.
    #[error("it has no racing line for the autopilot to follow in that direction")]
    NoLine,
    /// A map has nothing to time.
    #[error("it has no route")]
    NoRoute,
    /// A grid has no race.
    #[error("its tiles have no start")]
    NoStartTile,
    /// A map's route cannot be timed.
    #[error("its route lacks a start gate or a stop gate")]
    IncompleteRoute,
    /// The racing line is past the limit.
    #[error("its racing line is longer than {} units", course::LONGEST)]
    LineTooLong,
    /// A player does not fit at this point.
    #[error("there is no room to stand at ({:.0}, {:.0}, {:.0})", .0.x, .0.y, .0.z)]
    NoRoom(DVec3),
    /// The laps on foot are past the limit.
    #[error("that is more than 62.5 km to walk")]
    TooFarToWalk,
    /// The caller stopped the run.
    #[error("the drive was cancelled")]
    Cancelled,
}
