//! Roads: splines through handles.

use chicane_scene::{DVec3, Surface};
use serde::{Deserialize, Serialize};

use super::text::is_default;

/// A road that passes through its handles, in order.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Road {
    /// At least two, or three if it is closed.
    pub handles: Vec<Handle>,
    /// Whether the last handle leads back to the first.
    #[serde(skip_serializing_if = "is_default")]
    pub closed: bool,
    /// The road that it forks from, where that is nearest to its first handle.
    #[serde(skip_serializing_if = "is_default")]
    pub forks_from: Option<u32>,
    /// The road that it joins, where that is nearest to its last handle.
    #[serde(skip_serializing_if = "is_default")]
    pub joins: Option<u32>,
    /// The height of the ground that embankments and a bridge's supports reach down to.
    pub floor: f64,
    /// What covers the carriageway. Its picture fits the width once.
    #[serde(skip_serializing_if = "is_default")]
    pub material: Option<u32>,
    /// What covers the kerbs.
    #[serde(skip_serializing_if = "is_default")]
    pub kerb_material: Option<u32>,
    /// What covers the walls.
    #[serde(skip_serializing_if = "is_default")]
    pub wall_material: Option<u32>,
    /// What covers tunnels, decks and supports.
    #[serde(skip_serializing_if = "is_default")]
    pub structure_material: Option<u32>,
    /// What covers embankments.
    #[serde(skip_serializing_if = "is_default")]
    pub bank_material: Option<u32>,
}

/// A point of a road, and the stretch from it to the next.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Handle {
    /// The middle of the carriageway.
    pub position: DVec3,
    /// The width of the carriageway, without its kerbs.
    pub width: f64,
    /// Degrees by which the right edge is above the left, as a left turn wants.
    #[serde(skip_serializing_if = "is_default")]
    pub bank: f64,
    /// Where the stretch has kerbs.
    #[serde(skip_serializing_if = "is_both")]
    pub kerbs: Sides,
    /// Where the stretch has walls.
    #[serde(skip_serializing_if = "is_both")]
    pub walls: Sides,
    /// What carries or covers the stretch.
    #[serde(skip_serializing_if = "is_ground")]
    pub structure: Structure,
    /// What the stretch is like, besides being road.
    #[serde(skip_serializing_if = "is_default")]
    pub surface: Surface,
}

impl Default for Handle {
    fn default() -> Self {
        Self {
            position: DVec3::ZERO,
            width: 18.0,
            bank: 0.0,
            kerbs: Sides::Both,
            walls: Sides::Both,
            structure: Structure::Ground,
            surface: Surface::empty(),
        }
    }
}

/// Sides of a road, seen in the order of its handles.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[allow(missing_docs)]
pub enum Sides {
    Neither,
    Left,
    Right,
    Both,
}

/// What carries or covers a stretch of road.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Structure {
    /// An embankment, wherever it is above the road's floor.
    Ground,
    /// A deck on supports.
    Bridge,
    /// A roof.
    Tunnel,
    /// Nothing: a bare deck.
    Floating,
}

fn is_both(sides: &Sides) -> bool {
    *sides == Sides::Both
}

fn is_ground(structure: &Structure) -> bool {
    *structure == Structure::Ground
}
