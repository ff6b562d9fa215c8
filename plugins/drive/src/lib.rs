//! The test drive in the window: keys, a chase camera, the test on foot, the autopilot's lap, and the last run's
//! trail. The car is never part of the document.

mod author;
mod car;
mod chase;
mod foot;
mod session;
mod trail;

use bevy::prelude::*;
use chicane_core::EditorSystems;
use chicane_drive::{Recording, Trouble, foot::Walker};
use chicane_scene::Id;

/// Drives a car on the open track.
pub struct DrivePlugin;

impl Plugin for DrivePlugin {
    fn build(&self, app: &mut App) {
        app.init_resource::<TestDrive>()
            .add_systems(
                Update,
                (
                    (foot::start, foot::stop, foot::hold_pointer, foot::steer).chain(),
                    session::start,
                    session::stop,
                    session::steer,
                    author::watch_clock,
                    chase::follow,
                    trail::run_actions,
                    author::run_actions,
                )
                    .chain()
                    .in_set(EditorSystems::Edit),
            )
            .add_systems(
                Update,
                (
                    session::follow_track,
                    car::show,
                    trail::draw,
                    trail::draw_next_gate,
                )
                    .chain()
                    .in_set(EditorSystems::Present),
            );
    }
}

/// The drive under way, and the last one.
#[derive(Resource, Default)]
pub struct TestDrive {
    session: Option<session::Session>,
    walk: Option<foot::Walk>,
    /// A walk waits for its collision, and has not been called off.
    is_walk_due: bool,
    last: Option<(Recording, Option<Trouble>)>,
    best: Option<author::Best>,
    /// Whether the last run is drawn.
    pub shows_trail: bool,
}

impl TestDrive {
    /// The car and its track, while it is being driven.
    pub fn world(&self) -> Option<&chicane_drive::World> {
        Some(&self.session.as_ref()?.world)
    }

    /// The player, during a test on foot.
    pub fn walker(&self) -> Option<&Walker> {
        Some(&self.walk.as_ref()?.walker)
    }

    /// Whether the autopilot has the wheel.
    pub fn is_on_autopilot(&self) -> bool {
        self.session
            .as_ref()
            .is_some_and(|session| session.autopilot)
    }

    /// A map's route, and the best time on it since its content hash last changed.
    pub fn best(&self) -> Option<(Id, f64)> {
        self.best.as_ref().map(|best| (best.route, best.seconds))
    }

    /// Where the car went last time.
    pub fn last_run(&self) -> Option<&Recording> {
        Some(&self.last.as_ref()?.0)
    }
}
