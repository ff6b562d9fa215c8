//! Land that is too large to hold as a mesh, and is meshed in chunks when someone needs them.

use std::{any::Any, fmt, ops::Deref, sync::Arc};

use glam::{DVec2, DVec3};

use crate::{Bounds, Mesh, Paint, Ray};

/// A square of a [`Terrain`], at every height. In one terrain, equal chunks have equal meshes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct ChunkId {
    /// 0 is the finest. Each level doubles the side.
    pub level: u8,
    /// Its column and row among the chunks of that level.
    pub place: [i32; 2],
    /// Which of its neighbours are coarser, so that its edges can meet theirs.
    pub seams: u8,
}

/// The land at one place.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Sounding {
    /// On the ground or the sea bed.
    pub position: DVec3,
    /// The level of the sea. The ground may be above it.
    pub sea_level: f64,
    /// What covers the ground.
    pub ground: Paint,
    /// What the sea looks like here, or would.
    pub water: Paint,
    /// Whether that sea is ice.
    pub is_frozen: bool,
}

/// What a chunk holds, for those who make their own faces of the land.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Soundings {
    /// One for each corner of its cells.
    pub samples: Vec<Sounding>,
    /// Each building starts with its walls.
    pub buildings: Mesh,
    /// Whether a tree grows in it.
    pub has_trees: bool,
}

/// What a [`Terrain`] answers, in the document's own coordinates and units.
pub trait Landscape: Any + Send + Sync {
    /// A box around all of it.
    fn bounds(&self) -> Bounds;

    /// The height of the ground or sea bed, if the land reaches there. A tunnel lies below it.
    fn height(&self, point: DVec2) -> Option<f64>;

    /// The level of the sea, if the land reaches there. The ground may be above it.
    fn sea_level(&self, _point: DVec2) -> Option<f64> {
        None
    }

    /// Whether a point is in the ground, and not in the air, the water or a tunnel.
    fn is_solid(&self, point: DVec3) -> bool;

    /// The distance along a ray, up to `limit`, at which it first passes from the air into land.
    fn cast(&self, ray: Ray, limit: f64) -> Option<f64>;

    /// The chunks within `radius` of a camera, nearest first. Far ones are coarser. The last may
    /// stand for what lies beyond the land, such as the open sea.
    fn chunks_in_view(&self, eye: DVec3, radius: f64) -> Vec<ChunkId>;

    /// The chunks of one level that cover a box, seen from above. They meet without cracks.
    fn chunks_over(&self, area: Bounds, level: u8) -> Vec<ChunkId>;

    /// Chunks that cover all of it at one level, but are finer where a tunnel needs that.
    fn whole(&self, level: u8) -> Vec<ChunkId> {
        self.chunks_over(self.bounds(), level)
    }

    /// The south-west and north-east corners of a chunk.
    fn square(&self, chunk: ChunkId) -> [DVec2; 2];

    /// A chunk's ground, water, buildings and trees, painted with the scene's materials.
    fn mesh(&self, chunk: ChunkId) -> Mesh;

    /// A chunk's land, in about half the time that its mesh takes.
    fn soundings(&self, chunk: ChunkId) -> Soundings;

    /// A test for the chunks whose meshes may differ from those of an earlier landscape.
    fn changes_since(&self, old: &dyn Landscape) -> Box<dyn Fn(ChunkId) -> bool>;
}

/// A shared [`Landscape`]. Two are equal if they were made from the same inputs.
#[derive(Clone)]
pub struct Terrain {
    landscape: Arc<dyn Landscape>,
    inputs: [u8; 32],
}

impl Terrain {
    /// `inputs` is a hash of all that the landscape's answers depend on.
    pub fn new(landscape: Arc<dyn Landscape>, inputs: [u8; 32]) -> Self {
        Self { landscape, inputs }
    }
}

impl Deref for Terrain {
    type Target = dyn Landscape;

    fn deref(&self) -> &Self::Target {
        &*self.landscape
    }
}

impl PartialEq for Terrain {
    fn eq(&self, other: &Self) -> bool {
        self.inputs == other.inputs
    }
}

impl fmt::Debug for Terrain {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let inputs = blake3::Hash::from_bytes(self.inputs);
        out.debug_tuple("Terrain").field(&inputs).finish()
    }
}
