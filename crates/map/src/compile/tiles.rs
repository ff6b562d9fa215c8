//! What is solid in a grid of tiles.

use chicane_collision::{Contents, Part, Solid, Triangles};
use chicane_scene::{
    Collision, DVec3, Face, Surface,
    tiles::{Grid, Slot, Tile, TileTrack},
};
use serde::Serialize;

/// A grid's collision with each kind's triangles once, as a packed map holds it.
#[derive(Serialize)]
pub(crate) struct Instanced {
    piece: u32,
    origin: DVec3,
    size: DVec3,
    columns: i32,
    kinds: Vec<Triangles>,
    /// Row by row: how many columns, and the kind, rotation and height of each tile in them.
    runs: Vec<(u32, Vec<Instance>)>,
}

type Instance = (u16, u8, i32);

/// The solid faces of a tile, around its own origin.
pub(crate) fn solid(tile: &Tile) -> Triangles {
    let of_face = |face: &Face| {
        let (face, halves) = (*face, face.triangles().iter());
        let surface = match face.collision {
            Collision::Road => face.flags | Surface::ROAD,
            _ => face.flags | Surface::WALL,
        };
        halves.map(move |half| (half.map(|corner| face.corners[corner]), surface))
    };
    let faces = tile.mesh.faces.iter();
    let faces = faces.filter(|face| face.collision != Collision::None);
    Triangles::welded(&tile.mesh.positions, faces.flat_map(of_face).collect())
}

/// Each stack of a grid, row by row, with how many times it comes in turn.
pub(crate) fn runs(grid: &Grid) -> Vec<(u32, &[Slot])> {
    let mut runs = Vec::<(u32, &[Slot])>::new();
    for stack in grid.places().map(|(column, row)| grid.stack(column, row)) {
        match runs.last_mut() {
            Some((count, last)) if *last == stack => *count += 1,
            _ => runs.push((1, stack)),
        }
    }
    runs
}

/// A part for each tile that has solid faces, row by row.
pub(crate) fn parts(track: &TileTrack) -> Vec<Part> {
    let kinds = Vec::from_iter(track.set.tiles.iter().map(solid));
    let parts = track.grid.bricks().filter_map(|brick| {
        let mut placed = kinds[usize::from(brick.tile)].clone();
        (placed.positions.iter_mut()).for_each(|it| *it = track.point(brick, *it));
        (!placed.triangles.is_empty()).then_some(Part {
            piece: track.number,
            contents: Contents::Solid,
            solid: Solid::Triangles(placed),
        })
    });
    parts.collect()
}

pub(crate) fn instanced(track: &TileTrack) -> Instanced {
    let (mut kinds, mut places) = (Vec::new(), vec![None; track.set.tiles.len()]);
    let mut placed = |slot: &Slot| {
        let kind = *places[usize::from(slot.tile)].get_or_insert_with(|| {
            kinds.push(solid(track.set.tile(slot.tile)));
            kinds.len() as u16 - 1
        });
        (kind, slot.rotation, slot.height)
    };
    let runs = runs(&track.grid).into_iter();
    let runs = runs.map(|(count, stack)| (count, stack.iter().map(&mut placed).collect()));
    Instanced {
        piece: track.number,
        origin: track.origin,
        size: track.set.size,
        columns: track.grid.columns(),
        runs: runs.collect(),
        kinds,
    }
}
