//! Generated land as plain meshes, for the formats that hold nothing else.

use std::borrow::Cow;

use chicane_scene::{Bounds, ChunkId, Mesh, Scene, Terrain};
use rayon::prelude::*;

/// The land is made coarser until it has no more chunks than this along a side.
const MOST_CHUNKS: f64 = 16.0;
/// The cells along the side of a chunk.
const CELLS: f64 = 32.0;

/// The scene with each land as the sector of its piece, and a sentence on what each has lost.
pub(crate) fn meshed(scene: &Scene) -> (Cow<'_, Scene>, Vec<String>) {
    let (mut meshed, mut lost) = (Cow::Borrowed(scene), Vec::new());
    for (&number, terrain) in &scene.terrains {
        let (level, side) = level(terrain);
        let chunks = terrain.whole(level);
        let meshes: Vec<_> = chunks.par_iter().map(|&it| terrain.mesh(it)).collect();
        let (sectors, index) = (&mut meshed.to_mut().sectors, number as usize);
        sectors.resize(sectors.len().max(index + 1), Mesh::default());
        sectors[index] = joined(meshes);
        let (cell, faces) = (
            side / CELLS / scene.units_per_metre(),
            sectors[index].faces.len(),
        );
        let finer = if level > 0 {
            ", and finer at tunnels"
        } else {
            ""
        };
        lost.push(format!(
            "The land of piece:{number} is a fixed mesh of {faces} faces, with cells of {cell:.0} m{finer}."
        ));
    }
    (meshed, lost)
}

/// The level to mesh a land at, and the side of its chunks.
fn level(terrain: &Terrain) -> (u8, f64) {
    let bounds = terrain.bounds();
    let side = |chunk: &ChunkId| terrain.square(*chunk)[1].x - terrain.square(*chunk)[0].x;
    let middle = terrain.chunks_over(Bounds::of([bounds.centre()]), 0);
    let (mut level, mut side) = (0, middle.first().map_or(f64::INFINITY, side));
    while side * MOST_CHUNKS < bounds.size().x * 0.999 {
        (level, side) = (level + 1, side * 2.0);
    }
    (level, side)
}

fn joined(meshes: Vec<Mesh>) -> Mesh {
    let mut whole = Mesh::default();
    for mut mesh in meshes {
        let corners = mesh.faces.iter_mut().flat_map(|it| &mut it.corners);
        corners.for_each(|it| *it += whole.positions.len() as u32);
        whole.positions.append(&mut mesh.positions);
        whole.normals.append(&mut mesh.normals);
        whole.light.append(&mut mesh.light);
        whole.faces.append(&mut mesh.faces);
        whole.bounds = whole.bounds.union(mesh.bounds);
    }
    whole
}
