//! The `.map` files of Radiant, the game's editor.

mod mapping;
mod read;
mod write;

use glam::{DVec2, DVec3};
pub use mapping::Mapping;
pub use read::read;
pub use write::write;

use crate::entities::Entity;

/// An entity with its geometry. A file's first is the world.
#[derive(Clone, Debug, Default, PartialEq)]
#[allow(missing_docs)]
pub struct Object {
    pub entity: Entity,
    pub brushes: Vec<Brush>,
    pub patches: Vec<Patch>,
}

/// The space behind all of some faces.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Brush {
    /// Its faces.
    pub faces: Vec<Face>,
    /// Whether it neither shapes the tree nor seals the map.
    pub detail: bool,
}

/// A plane of a [`Brush`].
#[derive(Clone, Debug, PartialEq)]
pub struct Face {
    /// Three points of it, clockwise from outside.
    pub points: [DVec3; 3],
    /// Its shader, without the leading `textures/`.
    pub shader: String,
    /// How the picture lies on it.
    pub mapping: Mapping,
}

/// A sheet of quadratic Bézier pieces.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Patch {
    /// Its shader, without the leading `textures/`.
    pub shader: String,
    /// How many control points a row has.
    pub width: usize,
    /// The control points row by row, as in a BSP. The text has them column by column.
    pub points: Vec<DVec3>,
    /// The place of each on the picture, in whole pictures.
    pub uvs: Vec<DVec2>,
}

impl Face {
    /// Its unit normal, which is zero if its points are in a line.
    pub fn normal(&self) -> DVec3 {
        let [a, b, c] = self.points;
        (a - b).cross(c - b).normalize_or_zero()
    }
}
