//! How a map is played: what its entities do, and how its routes are timed.

use glam::DVec3;
use serde::{Deserialize, Serialize};

/// What an entity of a map does. Props and lights are not markers, and have none.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
#[allow(missing_docs)]
pub enum Role {
    Spawn,
    Gate,
    Trigger,
    /// Puts what enters it at the marker's `next`, facing as that does.
    Teleporter,
    /// Gives what touches it at least this velocity along its direction, in units a second.
    Pad(DVec3),
    RepairZone,
    Bonus,
    Secret,
    SoundZone,
    /// One of a game's own, which does nothing here.
    Other,
}

impl Role {
    /// The word for its sort of entity.
    pub fn name(self) -> &'static str {
        match self {
            Self::Spawn => "spawn",
            Self::Gate => "gate",
            Self::Trigger => "trigger",
            Self::Teleporter => "teleporter",
            Self::Pad(_) => "pad",
            Self::RepairZone => "repair-zone",
            Self::Bonus => "bonus",
            Self::Secret => "secret",
            Self::SoundZone => "sound-zone",
            Self::Other => "other",
        }
    }
}

/// How a route of a map is timed.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Timing {
    /// The number in the route's id.
    pub number: u32,
    /// Its colour, in sRGB.
    pub colour: [u8; 3],
    /// Crossing it starts the clock.
    pub start: Option<Gate>,
    /// Crossing it stops the clock. A circuit's is its start.
    pub stop: Option<Gate>,
    /// The gates between them.
    pub checkpoints: Vec<Gate>,
    /// Crossing one of them ends a run with no time.
    pub cancels: Vec<Gate>,
    /// Whether the checkpoints must be passed in order.
    pub in_order: bool,
    /// The times to beat.
    pub medals: Medals,
}

/// An upright rectangle to pass through.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Gate {
    /// The number in its entity's id.
    pub number: u32,
    /// Its lower left, lower right, upper right and upper left, to someone who comes towards it.
    pub corners: [DVec3; 4],
    /// Whether a run that misses it is void.
    pub required: bool,
    /// Whether a stage ends at it.
    pub ends_stage: bool,
}

/// The most seconds that earn each medal. Without `finished`, any time finishes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[allow(missing_docs)]
pub struct Medals {
    pub finished: Option<f64>,
    pub bronze: Option<f64>,
    pub silver: Option<f64>,
    pub gold: Option<f64>,
    pub author: Option<f64>,
}

/// What a time earns, from the least.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "lowercase")]
#[allow(missing_docs)]
pub enum Medal {
    Finished,
    Bronze,
    Silver,
    Gold,
    Author,
}

impl Timing {
    /// Whether it ends where it starts.
    pub fn is_circuit(&self) -> bool {
        let number = |gate: Option<Gate>| gate.map(|gate| gate.number);
        self.start.is_some() && number(self.start) == number(self.stop)
    }
}

impl Medals {
    /// The best medal that a time earns.
    pub fn earned(&self, seconds: f64) -> Option<Medal> {
        let limits = [
            (Medal::Author, self.author),
            (Medal::Gold, self.gold),
            (Medal::Silver, self.silver),
            (Medal::Bronze, self.bronze),
            (Medal::Finished, self.finished.or(Some(f64::INFINITY))),
        ];
        let is_met = |limit: &(Medal, Option<f64>)| limit.1.is_some_and(|most| seconds <= most);
        limits.into_iter().find(is_met).map(|limit| limit.0)
    }
}

impl Medal {
    /// Its word.
    pub fn name(self) -> &'static str {
        ["finished", "bronze", "silver", "gold", "author"][self as usize]
    }
}
