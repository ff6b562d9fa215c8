//! The entities of the scene, and how they follow its changes.

use std::collections::BTreeSet;

use bevy::{
    camera::{primitives::Aabb, visibility::NoAutoAabb},
    ecs::system::SystemParam,
    math::Affine3A,
    prelude::*,
};
use chicane_core::{Hidden, Identity, from_bevy, to_bevy};
use chicane_scene::{Bounds, Changes, Id, Paint, Scene};

use crate::{
    batch::{self, Marks},
    material::Materials,
};

/// Finds the entities of things by id.
#[derive(Resource, Default)]
pub struct Entities {
    sectors: Vec<Sector>,
    props: Vec<Prop>,
    lights: Vec<Entity>,
    models: Vec<Vec<(Paint, Handle<Mesh>)>>,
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

struct Prop {
    entity: Entity,
    model: Option<u32>,
    batches: Vec<Entity>,
}

impl Entities {
    /// The entity of a sector, face, prop or light.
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
            _ => None,
        }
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

impl Spawner<'_, '_> {
    /// Makes the entities match `scene`, touching only what `changes` names.
    pub fn respawn(&mut self, scene: &Scene, changes: &Changes) {
        if changes.everything {
            self.despawn_past(&Scene::default());
            self.materials.replace(scene);
            let batches =
                |model: &chicane_scene::Model| batch::build(&model.mesh, None, &Marks::default());
            let handles = |batches: Vec<_>| {
                batches
                    .into_iter()
                    .map(|(paint, mesh)| (paint, self.meshes.add(mesh)))
                    .collect()
            };
            self.entities.models = scene.models.iter().map(batches).map(handles).collect();
        }
        self.despawn_past(scene);
        // What changed among the things that have entities, and then all that have none yet.
        let due = |changed: &BTreeSet<u32>, spawned: usize, wanted: usize| -> Vec<u32> {
            changed
                .range(..spawned as u32)
                .copied()
                .chain(spawned as u32..wanted as u32)
                .collect()
        };
        for index in due(
            &changes.sectors,
            self.entities.sectors.len(),
            scene.sectors.len(),
        ) {
            self.respawn_sector(scene, index);
        }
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

    /// Highlights a sector, if it is not highlighted so already.
    pub(crate) fn mark(&mut self, scene: &Scene, index: u32, marks: Marks) {
        if let Some(sector) = self.entities.sectors.get_mut(index as usize)
            && sector.marks != marks
        {
            sector.marks = marks;
            self.respawn_sector(scene, index);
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

    fn respawn_sector(&mut self, scene: &Scene, index: u32) {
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

        let mut old = std::mem::take(&mut sector.batches);
        for (paint, built) in batch::build(mesh, Some(index), &sector.marks) {
            let batch = old
                .extract_if(.., |batch| batch.paint == paint)
                .next()
                .unwrap_or_else(|| {
                    let mesh = self.meshes.reserve_handle();
                    let parts = (
                        Mesh3d(mesh.clone()),
                        self.materials.get(paint),
                        ChildOf(sector.entity),
                        NoAutoAabb,
                    );
                    Batch {
                        paint,
                        entity: self.commands.spawn(parts).id(),
                        mesh,
                    }
                });
            self.meshes
                .insert(&batch.mesh, built)
                .expect("the batch holds its handle");
            self.commands.entity(batch.entity).insert(aabb(mesh.bounds));
            sector.batches.push(batch);
        }
        for unused in old {
            self.commands.entity(unused.entity).despawn();
        }
    }

    fn respawn_prop(&mut self, scene: &Scene, index: u32) {
        if index as usize == self.entities.props.len() {
            let entity = self.spawn_owner(Id::Prop(index));
            self.entities.props.push(Prop {
                entity,
                model: None,
                batches: Vec::new(),
            });
        }
        let Entities { props, models, .. } = &mut *self.entities;
        let (prop, spawned) = (&scene.props[index as usize], &mut props[index as usize]);

        let [x, y, z] = Vec3::AXES.map(|axis| to_bevy(prop.rotation * from_bevy(axis)));
        let turn = Affine3A::from_mat3(Mat3::from_cols(x, y, z));
        // A file may hold any nine numbers; those that flatten the model leave it unturned.
        let turn = if turn.matrix3.determinant().abs() > 1e-6 {
            turn
        } else {
            Affine3A::IDENTITY
        };
        let (scale, rotation, _) = turn.to_scale_rotation_translation();
        let place = Transform {
            translation: to_bevy(prop.position),
            rotation: rotation.normalize(),
            scale,
        };
        self.commands.entity(spawned.entity).insert(place);

        if spawned.model == prop.model {
            return;
        }
        spawned.model = prop.model;
        for batch in spawned.batches.drain(..) {
            self.commands.entity(batch).despawn();
        }
        let Some(model) = prop.model else { return };
        let bounds = (aabb(scene.models[model as usize].mesh.bounds), NoAutoAabb);
        for (paint, mesh) in &models[model as usize] {
            let parts = (
                Mesh3d(mesh.clone()),
                self.materials.get(*paint),
                ChildOf(spawned.entity),
                bounds.clone(),
            );
            spawned.batches.push(self.commands.spawn(parts).id());
        }
    }
}

fn aabb(bounds: Bounds) -> Aabb {
    Aabb {
        center: to_bevy(bounds.centre()).into(),
        half_extents: to_bevy(bounds.size() / 2.0).abs().into(),
    }
}
