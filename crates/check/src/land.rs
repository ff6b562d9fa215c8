//! The faces of generated land. A chunk is meshed when a search first reaches it.

use std::{cell::RefCell, collections::BTreeMap};

use chicane_scene::{Bounds, ChunkId, Collision, Hierarchy, Id, Mesh, Terrain};

use crate::ground::{Piece, tree_of, triangles};

/// Past this many, the chunks that were meshed are forgotten.
const MOST_REMEMBERED: usize = 256;
/// A search of more chunks than this gets coarser ones.
const MOST_SEARCHED: usize = 64;

pub struct Land<'a> {
    pub number: u32,
    pub terrain: &'a Terrain,
    chunks: RefCell<BTreeMap<ChunkId, (Mesh, Hierarchy)>>,
}

impl<'a> Land<'a> {
    pub fn new((&number, terrain): (&u32, &'a Terrain)) -> Self {
        Self {
            number,
            terrain,
            chunks: RefCell::default(),
        }
    }

    /// The triangles that collide, of the faces whose boxes touch a box.
    pub fn pieces_in(&self, bounds: Bounds) -> Vec<Piece> {
        let levels = (0..6).map(|level| self.terrain.chunks_over(bounds, level));
        let near = levels.into_iter().find(|it| it.len() <= MOST_SEARCHED);
        let (mut chunks, mut pieces) = (self.chunks.borrow_mut(), Vec::new());
        if chunks.len() > MOST_REMEMBERED {
            chunks.clear();
        }
        for chunk in near.unwrap_or_default() {
            let (mesh, tree) = chunks.entry(chunk).or_insert_with(|| {
                let mesh = self.terrain.mesh(chunk);
                let tree = tree_of(&mesh);
                (mesh, tree)
            });
            let faces = tree.touching(bounds).into_iter();
            let faces = faces.map(|it| &mesh.faces[it as usize]);
            for face in faces.filter(|it| it.collision != Collision::None) {
                pieces.extend(triangles(mesh, face).map(|triangle| Piece {
                    id: Id::Piece(self.number),
                    face: *face,
                    triangle,
                    is_road: face.collision == Collision::Road,
                }));
            }
        }
        pieces
    }
}
