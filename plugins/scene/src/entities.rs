//! The entities of the scene, and how they follow its changes.

use std::collections::{BTreeSet, HashMap};

use bevy::{
    camera::visibility::NoAutoAabb,
    ecs::system::SystemParam,
    prelude::*,
    tasks::{ComputeTaskPool, ParallelSlice},
};
use chicane_core::{Ghost, Hidden, Identity, Selection, to_bevy};
use chicane_light::{Baked, Baker, Lighting};
use chicane_scene::{Bounds, Changes, DVec3, Id, Paint, Scene};

use crate::{
    batch::{self, Marks},
    instance::{Instance, Shapes, aabb, placement, tag},
    land::Lands,
    material::Materials,
    tiles::{Grids, Yard},
};

/// Finds the entities of things by id.
#[derive(Resource, Default)]
pub struct Entities {
    sectors: Vec<Sector>,
    props: Vec<Instance>,
    lights: Vec<Entity>,
    markers: HashMap<Id, Marker>,
    models: Shapes,
    clips: Vec<Shapes>,
    grids: Grids,
    lands: Lands,
    /// The light that was last baked, which may be a few edits old.
    lighting: Lighting,
}

fn baked_in(lighting: &Lighting, sector: u32) -> &[Baked] {
    lighting
        .sectors
        .get(sector as usize)
        .map_or(&[], |baked| baked)
}

struct Sector {
    entity: Entity,
    /// They only carry identity. They are not children, which transforms would visit each frame.
    faces: Vec<Entity>,
    batches: Vec<Batch>,
    marks: Marks,
}

struct Batch {
    paint: Paint,
    entity: Entity,
    mesh: Handle<Mesh>,
}

struct Marker {
    entity: Entity,
    /// For an animation, its clip and the parts that show.
    clip: Option<u32>,
    parts: Vec<Instance>,
}

impl Entities {
    /// The entity of a sector, face, prop, tile, terrain, light or marker.
    pub fn get(&self, id: Id) -> Option<Entity> {
        match id {
            Id::Sector(sector) => Some(self.sectors.get(sector as usize)?.entity),
            Id::Face(sector, face) => self
                .sectors
                .get(sector as usize)?
                .faces
                .get(face as usize)
                .copied(),
            Id::Prop(prop) => Some(self.props.get(prop as usize)?.entity),
            Id::Light(light) => self.lights.get(light as usize).copied(),
            Id::Tile(..) => self.grids.entity(id),
            Id::Piece(number) if let Some(land) = self.lands.entity(number) => Some(land),
            _ => Some(self.markers.get(&id)?.entity),
        }
    }

    /// Whether chunks of land are still being made for the view.
    pub fn land_is_due(&self) -> bool {
        self.lands.are_due()
    }

    /// How many chunks of land show.
    pub fn chunk_count(&self) -> usize {
        self.lands.chunk_count()
    }
}

/// Spawns the entities and meshes of a scene.
#[derive(SystemParam)]
pub struct Spawner<'w, 's> {
    commands: Commands<'w, 's>,
    entities: ResMut<'w, Entities>,
    meshes: ResMut<'w, Assets<Mesh>>,
    materials: Materials<'w>,
    hidden: Res<'w, Hidden>,
}

impl<'w, 's> Spawner<'w, 's> {
    /// Makes the entities match `scene`, touching only what `changes` names.
    pub fn respawn(&mut self, scene: &Scene, changes: &Changes) {
        if changes.everything {
            self.despawn_past(&Scene::default());
            self.materials.replace(scene);
            for (_, marker) in self.entities.markers.drain() {
                self.commands.entity(marker.entity).despawn();
            }
            let mut shapes = |meshes: &mut dyn Iterator<Item = _>| {
                Shapes::new(meshes, &mut self.meshes, &mut self.materials)
            };
            self.entities.models = shapes(&mut scene.models.iter().map(|model| &model.mesh));
            self.entities.clips = scene
                .clips
                .iter()
                .map(|clip| shapes(&mut clip.meshes.iter()))
                .collect();
            scene
                .markers
                .keys()
                .for_each(|&id| self.respawn_marker(scene, id));
        } else {
            let has_lightmap = || scene.sectors.iter().any(|it| it.lightmap.is_some());
            if changes.looks || (!changes.lights.is_empty() && has_lightmap()) {
                self.materials.follow(scene);
            }
            changes
                .markers
                .iter()
                .for_each(|&id| self.respawn_marker(scene, id));
        }
        self.despawn_past(scene);
        if changes.everything || !changes.grids.is_empty() {
            let (entities, mut yard) = self.yard();
            entities.grids.follow(scene, changes.everything, &mut yard);
        }
        (self.entities.lands).follow(scene, changes.everything, &mut self.commands);
        // What changed among the things that have entities, and then all that have none yet.
        let due = |changed: &BTreeSet<u32>, spawned: usize, wanted: usize| -> Vec<u32> {
            changed
                .range(..spawned as u32)
                .copied()
                .chain(spawned as u32..wanted as u32)
                .collect()
        };
        let sectors = due(
            &changes.sectors,
            self.entities.sectors.len(),
            scene.sectors.len(),
        );
        self.respawn_sectors(scene, &sectors);
        for index in due(&changes.props, self.entities.props.len(), scene.props.len()) {
            self.respawn_prop(scene, index);
        }
        for index in due(
            &changes.lights,
            self.entities.lights.len(),
            scene.lights.len(),
        ) {
            if index as usize == self.entities.lights.len() {
                self.entities
                    .lights
                    .push(self.commands.spawn(Identity(Id::Light(index))).id());
            }
            let place = Transform::from_translation(to_bevy(scene.lights[index as usize].position));
            self.commands
                .entity(self.entities.lights[index as usize])
                .insert(place);
        }
    }

    fn yard(&mut self) -> (&mut Entities, Yard<'_, 'w, 's>) {
        let yard = Yard {
            commands: &mut self.commands,
            meshes: &mut self.meshes,
            materials: &mut self.materials,
        };
        (&mut self.entities, yard)
    }

    pub(crate) fn lands(&mut self) -> (&mut Lands, Yard<'_, 'w, 's>) {
        let (entities, yard) = self.yard();
        (&mut entities.lands, yard)
    }

    pub(crate) fn show_ghost(&mut self, ghost: &Ghost) {
        let (entities, mut yard) = self.yard();
        entities.grids.show_ghost(ghost, &mut yard);
    }

    pub(crate) fn mark_tiles(&mut self, selection: &Selection) {
        self.entities.grids.mark(selection, &mut self.commands);
    }

    /// Shows light that was baked for `scene`, rebuilding only the sectors where it differs.
    pub fn relight(&mut self, scene: &Scene, lighting: Lighting) {
        let old = std::mem::replace(&mut self.entities.lighting, lighting);
        let new = &self.entities.lighting;
        let count = self.entities.sectors.len().min(scene.sectors.len()) as u32;
        let differs = |&sector: &u32| baked_in(&old, sector) != baked_in(new, sector);
        self.respawn_sectors(scene, &Vec::from_iter((0..count).filter(differs)));
        for index in 0..self.entities.props.len().min(scene.props.len()) {
            self.respawn_prop(scene, index as u32);
        }
    }

    /// Bakes a map's light on this thread, and shows it.
    pub fn bake(&mut self, scene: &Scene) {
        if scene.is_map() {
            self.relight(scene, Baker::default().bake(scene));
        }
    }

    /// The component that lights a mesh with normals as the probes at a point say.
    pub fn light_at(&self, point: DVec3) -> impl Component + Clone + use<> {
        tag(self.entities.lighting.probe(point))
    }

    /// Spawns a mesh of plain colours that is no part of the document.
    pub fn spawn_mesh(&mut self, mesh: &chicane_scene::Mesh) -> Entity {
        let mut instance = Instance::new(
            self.commands
                .spawn((Transform::IDENTITY, Visibility::default()))
                .id(),
        );
        let shapes = Shapes::new(
            &mut [mesh].into_iter(),
            &mut self.meshes,
            &mut self.materials,
        );
        instance.show(&mut self.commands, &shapes, Some(0));
        instance.entity
    }

    /// Shows every animation as it is at a time, or at rest.
    pub(crate) fn animate(&mut self, scene: &Scene, seconds: Option<f64>) {
        for sector in scene.animated_sectors() {
            let moved = seconds.and_then(|seconds| scene.sector_at(sector, seconds));
            if let Some(mesh) = moved.as_ref().or(scene.sectors.get(sector as usize))
                && let Some(Sector { marks, .. }) = self.entities.sectors.get(sector as usize)
            {
                self.rebatch(sector, mesh, batch::build(mesh, Some(sector), marks, &[]));
            }
        }
        for (&id, _) in scene
            .markers
            .range(Id::Animation(0)..=Id::Animation(u32::MAX))
        {
            self.pose(scene, id, seconds);
        }
    }

    /// Highlights a sector, if it is not highlighted so already.
    pub(crate) fn mark(&mut self, scene: &Scene, index: u32, marks: Marks) {
        if let Some(sector) = self.entities.sectors.get_mut(index as usize)
            && sector.marks != marks
        {
            sector.marks = marks;
            self.respawn_sectors(scene, &[index]);
        }
    }

    fn despawn_past(&mut self, scene: &Scene) {
        fn excess<T>(list: &mut Vec<T>, keep: usize) -> impl Iterator<Item = T> {
            list.drain(keep.min(list.len())..)
        }
        let Entities {
            sectors,
            props,
            lights,
            ..
        } = &mut *self.entities;
        let gone = excess(sectors, scene.sectors.len())
            .flat_map(|sector| sector.faces.into_iter().chain([sector.entity]))
            .chain(excess(props, scene.props.len()).map(|prop| prop.entity))
            .chain(excess(lights, scene.lights.len()));
        for entity in gone {
            self.commands.entity(entity).despawn();
        }
    }

    fn spawn_owner(&mut self, id: Id) -> Entity {
        let visibility = if self.hidden.hides(id) {
            Visibility::Hidden
        } else {
            Visibility::Inherited
        };
        self.commands
            .spawn((Identity(id), Transform::IDENTITY, visibility))
            .id()
    }

    fn respawn_sectors(&mut self, scene: &Scene, indices: &[u32]) {
        /// Fewer are not worth waking another thread for.
        const SHARE: usize = 16;
        indices
            .iter()
            .for_each(|&index| self.respawn_faces(scene, index));
        let Entities {
            sectors, lighting, ..
        } = &*self.entities;
        let build = |_, share: &[u32]| -> Vec<_> {
            let one = |&index: &u32| {
                batch::build(
                    &scene.sectors[index as usize],
                    Some(index),
                    &sectors[index as usize].marks,
                    baked_in(lighting, index),
                )
            };
            share.iter().map(one).collect()
        };
        let built = match indices.len() > SHARE {
            true => indices.par_chunk_map(ComputeTaskPool::get(), SHARE, build),
            false => vec![build(0, indices)],
        };
        for (&index, built) in indices.iter().zip(built.into_iter().flatten()) {
            self.rebatch(index, &scene.sectors[index as usize], built);
        }
    }

    fn respawn_faces(&mut self, scene: &Scene, index: u32) {
        if index as usize == self.entities.sectors.len() {
            let entity = self.spawn_owner(Id::Sector(index));
            self.entities.sectors.push(Sector {
                entity,
                faces: Vec::new(),
                batches: Vec::new(),
                marks: default(),
            });
        }
        let (mesh, sector) = (
            &scene.sectors[index as usize],
            &mut self.entities.sectors[index as usize],
        );

        for face in sector
            .faces
            .drain(mesh.faces.len().min(sector.faces.len())..)
        {
            self.commands.entity(face).despawn();
        }
        for face in sector.faces.len()..mesh.faces.len() {
            sector.faces.push(
                self.commands
                    .spawn(Identity(Id::Face(index, face as u32)))
                    .id(),
            );
        }
    }

    fn rebatch(&mut self, index: u32, shape: &chicane_scene::Mesh, built: Vec<(Paint, Mesh)>) {
        let sector = &mut self.entities.sectors[index as usize];
        let mut old = std::mem::take(&mut sector.batches);
        for (paint, built) in built {
            let batch = old
                .extract_if(.., |batch| batch.paint == paint)
                .next()
                .unwrap_or_else(|| {
                    let mesh = self.meshes.reserve_handle();
                    let parts = (Mesh3d(mesh.clone()), ChildOf(sector.entity), NoAutoAabb);
                    Batch {
                        paint,
                        entity: self.commands.spawn(parts).id(),
                        mesh,
                    }
                });
            self.meshes
                .insert(&batch.mesh, built)
                .expect("the batch holds its handle");
            let material = self.materials.get_for(paint, shape);
            (self.commands.entity(batch.entity)).insert((aabb(shape.bounds), material));
            sector.batches.push(batch);
        }
        for unused in old {
            self.commands.entity(unused.entity).despawn();
        }
    }

    fn respawn_prop(&mut self, scene: &Scene, index: u32) {
        if index as usize == self.entities.props.len() {
            let entity = self.spawn_owner(Id::Prop(index));
            self.entities.props.push(Instance::new(entity));
        }
        let Entities {
            props,
            models,
            lighting,
            ..
        } = &mut *self.entities;
        let (prop, spawned) = (&scene.props[index as usize], &mut props[index as usize]);
        self.commands
            .entity(spawned.entity)
            .insert(placement(prop.position, prop.rotation));
        if scene.is_map() {
            let middle = Bounds::of(scene.prop_box(prop)).centre();
            spawned.light(&mut self.commands, lighting.probe(middle));
        }
        spawned.show(&mut self.commands, models, prop.model);
    }

    fn respawn_marker(&mut self, scene: &Scene, id: Id) {
        let marker = scene.markers.get(&id);
        let is_stale = |spawned: &Marker| marker.is_none_or(|marker| marker.clip != spawned.clip);
        if self.entities.markers.get(&id).is_some_and(is_stale)
            && let Some(stale) = self.entities.markers.remove(&id)
        {
            self.commands.entity(stale.entity).despawn();
        }
        let Some(marker) = marker else { return };
        if !self.entities.markers.contains_key(&id) {
            // Like faces, markers with no shape only carry identity.
            let entity = match marker.clip {
                Some(_) => self.spawn_owner(id),
                None => self.commands.spawn(Identity(id)).id(),
            };
            self.entities.markers.insert(
                id,
                Marker {
                    entity,
                    clip: marker.clip,
                    parts: Vec::new(),
                },
            );
        }
        self.pose(scene, id, None);
    }

    fn pose(&mut self, scene: &Scene, id: Id, seconds: Option<f64>) {
        let Entities { markers, clips, .. } = &mut *self.entities;
        let (Some(marker), Some(spawned)) = (scene.markers.get(&id), markers.get_mut(&id)) else {
            return;
        };
        let Some(index) = marker.clip.map(|clip| clip as usize) else {
            return;
        };
        let clip = &scene.clips[index];
        // At rest, the first frame that shows anything.
        let at_rest = || {
            clip.frames
                .iter()
                .find(|poses| !poses.is_empty())
                .map_or(&[][..], |poses| poses)
        };
        let poses = seconds.map_or_else(at_rest, |seconds| clip.poses_at(seconds));
        self.commands.entity(spawned.entity).insert(placement(
            marker.position,
            marker.rotation.unwrap_or_default(),
        ));
        while spawned.parts.len() < poses.len() {
            let part = self.commands.spawn((
                Transform::IDENTITY,
                Visibility::default(),
                ChildOf(spawned.entity),
            ));
            spawned.parts.push(Instance::new(part.id()));
        }
        for (number, part) in spawned.parts.iter_mut().enumerate() {
            let pose = poses.get(number);
            part.show(
                &mut self.commands,
                &clips[index],
                pose.map(|pose| pose.mesh),
            );
            if let Some(pose) = pose {
                self.commands
                    .entity(part.entity)
                    .insert(placement(pose.position, pose.rotation));
            }
        }
    }
}
