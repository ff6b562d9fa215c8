//! Why a car cannot go on.

use std::fmt;

use chicane_scene::DVec3;

/// What went wrong, where and when.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Trouble {
    /// What went wrong.
    pub cause: Cause,
    /// Where the car is; after a fall, where it left the road.
    pub position: DVec3,
    /// When it was there, from the start of the drive.
    pub seconds: f64,
}

/// What went wrong.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Cause {
    /// It tries to move and cannot, or lies on its roof.
    Stuck,
    /// It dropped off the track.
    Fell,
    /// The autopilot ended up far from the racing line.
    Strayed,
    /// The autopilot's run reached its time limit.
    TimedOut,
}

impl Cause {
    /// Its name in reports.
    pub fn name(self) -> &'static str {
        match self {
            Self::Stuck => "stuck",
            Self::Fell => "fell",
            Self::Strayed => "strayed",
            Self::TimedOut => "timed-out",
        }
    }
}

impl fmt::Display for Trouble {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let what = match self.cause {
            Cause::Stuck => "got stuck",
            Cause::Fell => "fell off the road",
            Cause::Strayed => "lost the racing line",
            Cause::TimedOut => "ran out of time",
        };
        // Whole numbers, so that nothing prints as -0.
        let [x, y, z] = self.position.round().as_i64vec3().to_array();
        let seconds = self.seconds;
        write!(
            out,
            "the car {what} at ({x}, {y}, {z}) after {seconds:.1} s"
        )
    }
}
