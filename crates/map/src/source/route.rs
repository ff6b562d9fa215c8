//! The ways to race a map.

use chicane_scene::{DVec3, Medals};
use serde::{Deserialize, Serialize};

use super::{Keys, text::is_default};

/// A timed way from one gate to another. Routes may share gates.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Route {
    /// Its name.
    pub name: String,
    /// Its colour, in sRGB.
    pub colour: [u8; 3],
    /// The spawn that it begins at. Without one, the spawn nearest to its start.
    #[serde(skip_serializing_if = "is_default")]
    pub spawn: Option<u32>,
    /// The gate that starts the clock.
    pub start: Option<u32>,
    /// The gate that stops it. A circuit's is its start.
    pub stop: Option<u32>,
    /// The gates between them.
    pub checkpoints: Vec<Checkpoint>,
    /// Whether those must be passed in order.
    pub in_order: bool,
    /// How hard it is, from 1.
    pub tier: u32,
    /// The times to beat.
    #[serde(skip_serializing_if = "is_default")]
    pub medals: Medals,
    /// The way to drive it. Without one, that is found along the roads through its gates.
    #[serde(skip_serializing_if = "is_default")]
    pub line: Vec<DVec3>,
    /// The gates that end a run with no time.
    #[serde(skip_serializing_if = "is_default")]
    pub cancels: Vec<u32>,
    /// What else a game knows of it.
    #[serde(skip_serializing_if = "is_default")]
    pub keys: Keys,
}

impl Default for Route {
    fn default() -> Self {
        Self {
            name: String::new(),
            colour: [51, 230, 255],
            spawn: None,
            start: None,
            stop: None,
            checkpoints: Vec::new(),
            in_order: true,
            tier: 1,
            medals: Medals::default(),
            line: Vec::new(),
            cancels: Vec::new(),
            keys: Keys::new(),
        }
    }
}

/// A gate on the way.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Checkpoint {
    /// The gate.
    pub gate: u32,
    /// Whether a run that misses it is void.
    pub required: bool,
    /// Whether a stage ends at it.
    #[serde(default, skip_serializing_if = "is_default")]
    pub ends_stage: bool,
}

impl Checkpoint {
    /// A gate that must be passed.
    pub fn at(gate: u32) -> Self {
        Self {
            gate,
            required: true,
            ends_stage: false,
        }
    }
}
