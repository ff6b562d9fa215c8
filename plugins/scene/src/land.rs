//! Land, meshed in chunks around the camera on other threads. Chunks of one view meet without
//! cracks, so all that a new view lacks are made first, and then shown in one frame.

use std::collections::{BTreeMap, BTreeSet};

use bevy::{
    camera::visibility::NoAutoAabb,
    prelude::*,
    tasks::{AsyncComputeTaskPool, Task, futures::check_ready},
};
use chicane_core::{CurrentScene, Frames, Identity, View, ViewOptions, Viewpoint};
use chicane_scene::{Bounds, ChunkId, DVec3, Id, Paint, Scene, Terrain};

use crate::{
    Spawner,
    batch::{self, Marks},
    instance::aabb,
    picture::PictureCamera,
    tiles::Yard,
};

/// The camera moves this far before the chunks are chosen again.
const STRIDE_METRES: f64 = 6.0;

/// The entities of every terrain.
#[derive(Default)]
pub(crate) struct Lands(BTreeMap<u32, Land>);

struct Land {
    entity: Entity,
    /// What `shown` was made from.
    terrain: Terrain,
    shown: BTreeMap<ChunkId, Vec<Entity>>,
    /// The eye and radius that the newest chunks were chosen for.
    chosen_for: Option<(DVec3, f64)>,
    next: Option<Next>,
}

/// A view that is being made.
struct Next {
    terrain: Terrain,
    kept: BTreeSet<ChunkId>,
    running: Vec<Task<Meshed>>,
    done: Vec<Meshed>,
}

struct Meshed {
    chunk: ChunkId,
    bounds: Bounds,
    batches: Vec<(Paint, Mesh)>,
}

fn mesh(terrain: &Terrain, chunk: ChunkId) -> Meshed {
    let mesh = terrain.mesh(chunk);
    Meshed {
        chunk,
        bounds: mesh.bounds,
        batches: batch::build(&mesh, None, &Marks::default(), &[]),
    }
}

impl Land {
    fn begin(&mut self, terrain: &Terrain, (eye, radius): (DVec3, f64)) {
        let differs = terrain.changes_since(&*self.terrain);
        let is_good = |chunk: &ChunkId| self.shown.contains_key(chunk) && !differs(*chunk);
        let wanted = terrain.chunks_in_view(eye, radius).into_iter();
        let (kept, lacking): (Vec<_>, Vec<_>) = wanted.partition(is_good);
        let start = |chunk| {
            let terrain = terrain.clone();
            AsyncComputeTaskPool::get().spawn(async move {
                chicane_core::take_turn().await;
                mesh(&terrain, chunk)
            })
        };
        self.chosen_for = Some((eye, radius));
        self.next = Some(Next {
            terrain: terrain.clone(),
            kept: kept.into_iter().collect(),
            running: lacking.into_iter().map(start).collect(),
            done: Vec::new(),
        });
    }

    fn advance(&mut self, yard: &mut Yard) {
        let Some(next) = &mut self.next else { return };
        next.running.retain_mut(|task| {
            let meshed = check_ready(task);
            meshed.map(|meshed| next.done.push(meshed)).is_none()
        });
        // With nothing old to clash with, chunks show as they come.
        if next.running.is_empty() || self.shown.len() == next.kept.len() {
            let stale = self.shown.extract_if(.., |it, _| !next.kept.contains(it));
            for entity in stale.flat_map(|it| it.1) {
                yard.commands.entity(entity).despawn();
            }
            for meshed in next.done.drain(..) {
                let batches = meshed.batches.into_iter().map(|(paint, mesh)| {
                    let shape = (
                        Mesh3d(yard.meshes.add(mesh)),
                        aabb(meshed.bounds),
                        NoAutoAabb,
                    );
                    let parts = (shape, yard.materials.get(paint), ChildOf(self.entity));
                    yard.commands.spawn(parts).id()
                });
                self.shown.insert(meshed.chunk, batches.collect());
                next.kept.insert(meshed.chunk);
            }
        }
        if let Some(next) = self.next.take_if(|next| next.running.is_empty()) {
            self.terrain = next.terrain;
        }
    }
}

impl Lands {
    pub fn entity(&self, number: u32) -> Option<Entity> {
        Some(self.0.get(&number)?.entity)
    }

    /// Whether some chunks are on their way.
    pub fn are_due(&self) -> bool {
        (self.0.values()).any(|land| land.next.is_some() || land.chosen_for.is_none())
    }

    pub fn chunk_count(&self) -> usize {
        self.0.values().map(|land| land.shown.len()).sum()
    }

    /// Gives each of the scene's terrains an entity. `afresh` says that the materials are new.
    pub fn follow(&mut self, scene: &Scene, afresh: bool, commands: &mut Commands) {
        let is_gone = |number: &u32, _: &mut Land| afresh || !scene.terrains.contains_key(number);
        for (_, land) in self.0.extract_if(.., is_gone) {
            commands.entity(land.entity).despawn();
        }
        for (&number, terrain) in &scene.terrains {
            let root = (Identity(Id::Piece(number)), Transform::IDENTITY);
            self.0.entry(number).or_insert_with(|| Land {
                entity: commands.spawn((root, Visibility::default())).id(),
                terrain: terrain.clone(),
                shown: default(),
                chosen_for: None,
                next: None,
            });
        }
    }

    fn stream(&mut self, scene: &Scene, (eye, radius): (DVec3, f64), yard: &mut Yard) {
        let stride = STRIDE_METRES * scene.units_per_metre();
        for (land, terrain) in self.0.values_mut().zip(scene.terrains.values()) {
            land.advance(yard);
            let is_near = |old: (DVec3, f64)| old.0.distance(eye) < stride && old.1 == radius;
            if land.next.is_none()
                && !(land.terrain == *terrain && land.chosen_for.is_some_and(is_near))
            {
                land.begin(terrain, (eye, radius));
            }
        }
    }
}

/// Where detail is wanted, and how far from there land is.
fn reach(viewpoint: Viewpoint, options: &ViewOptions, scene: &Scene) -> (DVec3, f64) {
    let eye = match viewpoint.orthographic {
        true => viewpoint.focus + DVec3::Z * viewpoint.distance,
        false => viewpoint.eye(),
    };
    let radius = options.land_radius_metres.unwrap_or(f64::INFINITY) * scene.units_per_metre();
    // A view from far off would otherwise hold no land at all.
    (eye, radius.max(2.0 * viewpoint.distance))
}

pub(crate) fn stream(
    (scene, view, options): (Res<CurrentScene>, Res<View>, Res<ViewOptions>),
    pictures: Query<&PictureCamera>,
    mut frames: ResMut<Frames>,
    mut spawner: Spawner,
) {
    if scene.terrains.is_empty() {
        return;
    }
    let viewpoint = (pictures.iter().next()).map_or(view.viewpoint, |it| it.viewpoint);
    let (lands, mut yard) = spawner.lands();
    lands.stream(&scene, reach(viewpoint, &options, &scene), &mut yard);
    if lands.are_due() {
        frames.request();
    }
}
