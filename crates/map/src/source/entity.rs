//! The typed things that stand in a map.

use chicane_scene::DVec3;
use serde::{Deserialize, Serialize};

use super::{Inline, Keys, text::is_default};

/// One placed thing. Its own +x is ahead.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Entity {
    /// Its name, which may be empty. Nothing links by it.
    #[serde(skip_serializing_if = "is_default")]
    pub name: String,
    /// The group that it is in.
    #[serde(skip_serializing_if = "is_default")]
    pub group: Option<u32>,
    /// Where it stands; for a box or gate, the middle of its underside.
    pub position: DVec3,
    /// Its turn about x, then y, then z, in degrees.
    #[serde(skip_serializing_if = "is_default")]
    pub angles: DVec3,
    /// What it is.
    pub purpose: Purpose,
    /// The model of the level that is its exact shape.
    #[serde(skip_serializing_if = "is_default")]
    pub inline: Option<Inline>,
    /// What else a game knows of it.
    #[serde(skip_serializing_if = "is_default")]
    pub keys: Keys,
}

/// What an [`Entity`] is. A `size` is that of the box that it fills.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
#[allow(missing_docs)]
pub enum Purpose {
    /// Where a player starts, or the front of a grid.
    #[default]
    Spawn,
    /// What routes are timed by.
    Gate {
        width: f64,
        height: f64,
    },
    /// Sets off other entities.
    Trigger {
        size: DVec3,
        by: Activation,
        targets: Vec<u32>,
    },
    /// Puts a player at another entity.
    Teleporter {
        size: DVec3,
        to: Option<u32>,
    },
    /// Throws a player along its own axes, in units a second.
    Pad {
        size: DVec3,
        velocity: DVec3,
    },
    RepairZone {
        size: DVec3,
    },
    /// A model that is not solid.
    Prop {
        model: u32,
        scale: f64,
    },
    Light {
        colour: [u8; 3],
        radius: f64,
        strength: f64,
    },
    /// Something to pick up, in a game's own word.
    Bonus {
        item: String,
        amount: f64,
    },
    Secret {
        size: DVec3,
    },
    /// Where one of the map's files plays.
    SoundZone {
        size: DVec3,
        sound: Option<String>,
        volume: f64,
    },
    /// One of a game's own, which means nothing here.
    Other {
        class: String,
        targets: Vec<u32>,
    },
}

/// What sets off a trigger.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
#[allow(missing_docs)]
pub enum Activation {
    #[default]
    Touched,
    Shot,
}
