//! The records of the collision layer.

use chicane_scene::{DVec3, Surface};
use serde::{Deserialize, Serialize};

/// One solid, and where it came from.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Part {
    /// The number of the piece that it was compiled from.
    pub piece: u32,
    /// What fills it.
    pub contents: Contents,
    /// Its shape, in the map's coordinates.
    pub solid: Solid,
}

/// The shape of a [`Part`].
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
#[allow(missing_docs)]
pub enum Solid {
    Brush(Brush),
    Patch(Patch),
    Triangles(Triangles),
}

/// What fills a [`Part`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
#[allow(missing_docs)]
pub enum Contents {
    #[default]
    Solid,
    /// Stops players and cars, and is not seen.
    PlayerClip,
    Water,
    Slime,
    Lava,
    Trigger,
}

impl Contents {
    /// Whether a car or player cannot enter it.
    pub fn stops_cars(self) -> bool {
        matches!(self, Self::Solid | Self::PlayerClip)
    }
}

/// The convex space behind all of some sides.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[allow(missing_docs)]
pub struct Brush {
    pub sides: Vec<Side>,
}

/// A plane of a [`Brush`].
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Side {
    /// Three points of it, anticlockwise from outside. Whole numbers stay exact this way.
    pub points: [DVec3; 3],
    /// What it is like.
    pub surface: Surface,
}

/// A sheet of quadratic Bézier patches.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Patch {
    /// How many control points a row has. It is odd, and so is the number of rows.
    pub width: u32,
    /// The control points, row by row.
    pub points: Vec<DVec3>,
    /// What it is like.
    pub surface: Surface,
}

/// A triangle mesh.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Triangles {
    /// Each vertex's position.
    pub positions: Vec<DVec3>,
    /// Each triangle's vertices, anticlockwise from the front, and what it is like.
    pub triangles: Vec<([u32; 3], Surface)>,
}
