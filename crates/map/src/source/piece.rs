//! The pieces that a map is built of.

use chicane_collision::{Contents, Curve};
use chicane_scene::{DVec3, Surface};
use serde::{Deserialize, Serialize};

use super::text::{is_default, is_true};
use super::{Brush, Level, Road, Sheet, Terrain, Tiles};

/// One piece.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Piece {
    /// Its name, which may be empty.
    #[serde(default, skip_serializing_if = "is_default")]
    pub name: String,
    /// The group that it is in.
    #[serde(default, skip_serializing_if = "is_default")]
    pub group: Option<u32>,
    /// What it is.
    pub shape: Shape,
}

/// What a [`Piece`] is.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
#[allow(missing_docs)]
pub enum Shape {
    Road(Road),
    Box(Block),
    /// The half of its block that rises towards the block's +x.
    Ramp(Block),
    Curve {
        curve: Curve,
        block: Block,
    },
    Mesh(Placed),
    Tiles(Tiles),
    Terrain(Terrain),
    Brush(Brush),
    Patch(Sheet),
    Level(Level),
}

impl From<Shape> for Piece {
    fn from(shape: Shape) -> Self {
        Self {
            name: String::new(),
            group: None,
            shape,
        }
    }
}

/// The box that a piece of brushes fills, and what the brushes are like.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Block {
    /// The middle of its underside.
    pub position: DVec3,
    /// Its turn about x, then y, then z, in degrees.
    #[serde(skip_serializing_if = "is_default")]
    pub angles: DVec3,
    /// Its extent along its own axes.
    pub size: DVec3,
    /// What covers it.
    #[serde(skip_serializing_if = "is_default")]
    pub material: Option<u32>,
    /// False for decoration.
    #[serde(skip_serializing_if = "is_true")]
    pub solid: bool,
    /// What fills it.
    #[serde(skip_serializing_if = "is_default")]
    pub contents: Contents,
    /// What it is like. With neither road nor wall, each side's slope decides.
    #[serde(skip_serializing_if = "is_default")]
    pub surface: Surface,
    /// Sides of a box or ramp that are otherwise, in the order -x, +x, -y, +y, -z, +z.
    #[serde(skip_serializing_if = "is_default")]
    pub sides: [Option<Surface>; 6],
}

impl Default for Block {
    fn default() -> Self {
        Self {
            position: DVec3::ZERO,
            angles: DVec3::ZERO,
            size: DVec3::splat(8.0),
            material: None,
            solid: true,
            contents: Contents::Solid,
            surface: Surface::empty(),
            sides: [None; 6],
        }
    }
}

/// A model in the map.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Placed {
    /// The model.
    pub model: u32,
    /// Where its origin is.
    pub position: DVec3,
    /// Its turn about x, then y, then z, in degrees.
    #[serde(skip_serializing_if = "is_default")]
    pub angles: DVec3,
    /// 1 is the model's own size.
    pub scale: f64,
    /// False for decoration.
    #[serde(skip_serializing_if = "is_true")]
    pub solid: bool,
}

impl Default for Placed {
    fn default() -> Self {
        Self {
            model: 0,
            position: DVec3::ZERO,
            angles: DVec3::ZERO,
            scale: 1.0,
            solid: true,
        }
    }
}
