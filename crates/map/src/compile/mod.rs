//! Turns each piece into what is solid and what is seen. The same source gives the same bits on
//! every platform, because the content hash covers them.

mod block;
mod curve;
pub mod line;
mod placed;
pub mod road;
mod skin;
pub(crate) mod tile_set;
pub(crate) mod tiles;

use chicane_collision::Part;
use chicane_scene::{Id, Marker, Mesh};

pub use placed::model;

use crate::source::{Shape, Source};

/// One piece, compiled.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Compiled {
    /// Its part of the collision layer. No change of looks alters it.
    pub collision: Vec<Part>,
    /// Its faces in the scene. A solid face that nothing visible stands for is not `drawn`.
    pub mesh: Mesh,
    /// What it is shaped by: its handles, edges or sides.
    pub handles: Vec<(Id, Marker)>,
}

/// Compiles the piece with this number. `branches` are the roads that fork from it or join it.
/// A grid has nothing here: see [`Map::track`](crate::Map::track).
pub fn piece(source: &Source, number: u32, branches: &[u32]) -> Compiled {
    let Some(piece) = source.pieces.get(&number) else {
        return Compiled::default();
    };
    match &piece.shape {
        Shape::Road(road) => road::compile(source, number, road, branches),
        Shape::Mesh(placed) => placed::compile(source, number, placed),
        Shape::Tiles(_) => Compiled::default(),
        shape => block::compile(source, number, shape),
    }
}
