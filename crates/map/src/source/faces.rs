//! Estimates how many faces a map has without compiling it. A hundred bytes of road can stand for
//! tens of megabytes of them.

use chicane_scene::DVec3;

use super::{Piece, Shape, Source, limits};
use crate::{
    MapError,
    compile::{CELL_METRES, MOST_CELLS},
};

const ROAD_FACES_PER_METRE: f64 = 0.5;
const HANDLE_FACES: f64 = 32.0;
/// A longer road is coarser.
const MOST_ROAD_METRES: f64 = 100_000.0;
const MESH_FACE_BYTES: usize = 40;

impl Source {
    /// Those of a road, block or placed mesh. Other pieces have limits of their own.
    pub(crate) fn faces_of(&self, piece: &Piece) -> u64 {
        let unit = self.identity.metres_per_unit;
        match &piece.shape {
            Shape::Road(road) => {
                let stretches = road.handles.windows(2);
                let length: f64 = stretches
                    .map(|it| it[0].position.distance(it[1].position))
                    .sum();
                let along = (length * unit).min(MOST_ROAD_METRES) * ROAD_FACES_PER_METRE;
                (along + road.handles.len() as f64 * HANDLE_FACES) as u64
            }
            Shape::Box(block) | Shape::Ramp(block) | Shape::Curve { block, .. } => {
                let cells = (block.size * unit / CELL_METRES).ceil();
                let DVec3 { x, y, z } = cells.min(DVec3::splat(MOST_CELLS));
                2 * (x * y + y * z + z * x) as u64
            }
            Shape::Mesh(placed) => {
                let model = self.models.get(&placed.model);
                let file = model.and_then(|it| self.files.get(&it.geometry));
                file.map_or(0, |it| it.len() / MESH_FACE_BYTES) as u64
            }
            _ => 0,
        }
    }

    pub(crate) fn faces(&self) -> u64 {
        self.pieces.values().map(|it| self.faces_of(it)).sum()
    }
}

pub(crate) fn check_faces(faces: u64) -> Result<(), MapError> {
    let most = limits::FACES;
    if faces > most {
        let cause = format!("they would have about {faces} faces, past the limit of {most}");
        return Err(MapError::new("pieces", cause));
    }
    Ok(())
}
