//! Turns each piece into what is solid and what is seen. The same source gives the same bits on
//! every platform, because the content hash covers them.

pub mod bezier;
mod block;
mod brush;
mod curve;
mod level;
pub mod line;
mod placed;
pub mod road;
mod skin;
pub(crate) mod terrain;
pub(crate) mod tile_set;
pub(crate) mod tiles;

use chicane_collision::Part;
use chicane_scene::{Id, Marker, Mesh};
pub(crate) use skin::{CELL_METRES, MOST_CELLS};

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
/// Grids and land have nothing here: see [`Map::track`](crate::Map::track) and
/// [`Map::terrain`](crate::Map::terrain).
pub fn piece(source: &Source, number: u32, branches: &[u32]) -> Compiled {
    let Some(piece) = source.pieces.get(&number) else {
        return Compiled::default();
    };
    match &piece.shape {
        Shape::Road(road) => {
            let lands = terrain::Sculpted::all_of(source);
            let lands = Vec::from_iter(lands.iter().map(|it| &it.ground));
            road::compile(
                &mut road::Family::new(source),
                number,
                road,
                branches,
                &lands,
            )
        }
        Shape::Mesh(placed) => placed::compile(source, number, placed),
        Shape::Brush(brush) => brush::compile(source, number, brush),
        Shape::Patch(sheet) => brush::compile_sheet(source, number, sheet),
        Shape::Level(level) => level::compile(source, level),
        Shape::Tiles(_) | Shape::Terrain(_) => Compiled::default(),
        shape => block::compile(source, number, shape),
    }
}
