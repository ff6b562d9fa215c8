//! Why a car cannot go on.

use std::fmt;

use chicane_scene::{DVec3, Id};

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
    /// The entity number of the gate that was missed.
    pub gate: Option<u32>,
    /// Whether it happened to a player, and not to a car.
    pub is_on_foot: bool,
}

/// What went wrong.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Cause {
    /// It tries to move and cannot, or lies on its roof.
    Stuck,
    /// It dropped off the track.
    Fell,
    /// A player touched lava, slime or a volume that hurts.
    Hurt,
    /// The autopilot ended up far from the racing line.
    Strayed,
    /// The autopilot's run reached its time limit.
    TimedOut,
    /// The autopilot's way led past a gate that the route requires.
    MissedGate,
    /// The autopilot came to the end of a road of tiles that reaches no finish.
    RoadEnds,
    /// It is under the sea.
    Sank,
}

impl Cause {
    /// Its name in reports.
    pub fn name(self) -> &'static str {
        match self {
            Self::Stuck => "stuck",
            Self::Fell => "fell",
            Self::Hurt => "hurt",
            Self::Strayed => "strayed",
            Self::TimedOut => "timed-out",
            Self::MissedGate => "missed-gate",
            Self::RoadEnds => "road-ends",
            Self::Sank => "sank",
        }
    }
}

impl fmt::Display for Trouble {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let what = match self.cause {
            Cause::Stuck => "got stuck",
            Cause::Fell if self.is_on_foot => "fell off the course",
            Cause::Hurt => "was killed",
            Cause::Fell => "fell off the road",
            Cause::Strayed => "lost the racing line",
            Cause::TimedOut => "ran out of time",
            Cause::MissedGate => "had missed the gate",
            Cause::RoadEnds => "came to the end of the unfinished road",
            Cause::Sank => "sank in the sea",
        };
        let gate = self.gate.map(|gate| format!(" {}", Id::Entity(gate)));
        let gate = gate.unwrap_or_default();
        // Whole numbers, so that nothing prints as -0.
        let [x, y, z] = self.position.round().as_i64vec3().to_array();
        let seconds = self.seconds;
        let who = if self.is_on_foot { "player" } else { "car" };
        write!(
            out,
            "the {who} {what}{gate} at ({x}, {y}, {z}) after {seconds:.1} s"
        )
    }
}
