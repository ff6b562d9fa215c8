//! The generated land that a car can touch. A chunk is meshed when it is first needed, and forgotten
//! when the car has left it behind, so the size of the land costs nothing.

use std::{
    collections::{BTreeMap, btree_map::Entry},
    sync::{Arc, Mutex, PoisonError},
};

use chicane_scene::{Bounds, ChunkId, DVec3, Surface, Terrain};
use rapier3d::prelude::*;

use crate::{
    ground::{LOAD_RADIUS, narrow, widen, with_surface},
    shapes::{self, Shapes},
};

/// A chunk stays a collider while the car is within this many metres.
const KEEP_RADIUS: f32 = 80.0;
/// Past this many, the chunks that were meshed are forgotten.
const MOST_REMEMBERED: usize = 64;
/// How far under water the middle of a car is when it has sunk, in metres.
const SUNK: f32 = 1.0;

pub(crate) struct Land {
    terrain: Terrain,
    /// That of the physics, in the scene.
    origin: DVec3,
    metres_per_unit: f64,
    meshed: Mutex<BTreeMap<ChunkId, Arc<Shapes>>>,
    loaded: BTreeMap<ChunkId, Vec<ColliderHandle>>,
}

impl Land {
    pub fn new(terrain: &Terrain, origin: DVec3, metres_per_unit: f64) -> Self {
        Self {
            terrain: terrain.clone(),
            origin,
            metres_per_unit,
            meshed: Mutex::default(),
            loaded: BTreeMap::new(),
        }
    }

    fn to_scene(&self, point: Vector) -> DVec3 {
        widen(point) / self.metres_per_unit + self.origin
    }

    /// The finest chunks within `metres` of a point, seen from above.
    fn chunks_near(&self, point: Vector, metres: f32) -> Vec<ChunkId> {
        let corners = [point - metres, point + metres].map(|it| self.to_scene(it));
        self.terrain.chunks_over(Bounds::of(corners), 0)
    }

    fn chunk(&self, id: ChunkId) -> Arc<Shapes> {
        let mut meshed = self.meshed.lock().unwrap_or_else(PoisonError::into_inner);
        if meshed.len() > MOST_REMEMBERED {
            meshed.retain(|id, _| self.loaded.contains_key(id));
        }
        let chunk = meshed.entry(id).or_insert_with(|| {
            let mesh = self.terrain.mesh(id);
            let point = |at: &DVec3| narrow((at - self.origin) * self.metres_per_unit);
            let points = Vec::from_iter(mesh.positions.iter().map(point));
            Arc::new(shapes::by_surface(&mesh, &points))
        });
        chunk.clone()
    }

    /// Gives the physics the chunks around a point, and takes back those that are far from it.
    pub fn load_around(&mut self, point: Vector, physics: &mut PhysicsWorld) {
        let count = self.loaded.len();
        for id in self.chunks_near(point, LOAD_RADIUS) {
            let chunk = self.chunk(id);
            if let Entry::Vacant(entry) = self.loaded.entry(id) {
                let colliders = chunk.iter().map(|(surface, shape)| {
                    let collider = with_surface(ColliderBuilder::new(shape.clone()), *surface);
                    physics.colliders.insert(collider)
                });
                entry.insert(colliders.collect());
            }
        }
        if self.loaded.len() > count {
            let kept = self.chunks_near(point, KEEP_RADIUS);
            let left = self.loaded.extract_if(.., |id, _| !kept.contains(id));
            for collider in left.flat_map(|it| it.1) {
                physics.remove_collider(collider);
            }
        }
    }

    /// The triangles whose boxes touch an upright line.
    pub fn triangles_on(&self, column: Aabb) -> Vec<(Triangle, Surface)> {
        let mut found = Vec::new();
        for id in self.chunks_near(column.mins, 0.0) {
            for (surface, shape) in self.chunk(id).iter() {
                found.extend(shapes::triangles_in(shape, &column).map(|it| (it, *surface)));
            }
        }
        found
    }

    /// Whether the land lies under a point, or around it.
    pub fn reaches(&self, point: Vector) -> bool {
        let point = self.to_scene(point);
        self.terrain.height(point.truncate()).is_some()
    }

    /// Whether a point is deep in the sea, and not in a tunnel below that.
    pub fn is_under_water(&self, point: Vector) -> bool {
        let top = self.to_scene(point + Vector::Z * SUNK);
        let (terrain, place) = (&self.terrain, top.truncate());
        terrain.sea_level(place).is_some_and(|level| level > top.z)
            && terrain.height(place).is_some_and(|bed| bed < top.z)
    }
}
