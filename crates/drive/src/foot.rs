//! A player on foot, moved by the traces of Quake 3. It is a check of the course, not Urban
//! Terror's movement: there is no sprint, wall jump, ledge grab or stamina.
//!
//! An [`Arena`] is made from a tracer and a scene, and a [`Walker`] is put in it. A window calls
//! [`Walker::advance`] in each frame; [`Walker::run`] lets the autopilot take a whole route. Time
//! passes in fixed steps, so the same inputs give the same run. The movement works in Quake's units,
//! 32 to a metre; all that is public is in the scene's.

mod arena;
mod body;
mod path;
mod pilot;
mod run;
mod slide;
mod volume;
mod walker;

pub use arena::Arena;
pub use body::{Input, Stance};
pub use chicane_collision::trace::Tracer;
pub use walker::{Event, Walker};

/// How often a walker moves.
pub const STEPS_PER_SECOND: u32 = 125;
const STEP_SECONDS: f32 = 1.0 / STEPS_PER_SECOND as f32;
