//! Meshes that many things share, and the entities that show one of them.

use bevy::{
    camera::{primitives::Aabb, visibility::NoAutoAabb},
    math::{Affine3A, DMat3, DVec3},
    mesh::MeshTag,
    prelude::*,
};
use chicane_core::{from_bevy, to_bevy};
use chicane_light::Baked;
use chicane_scene::Bounds;

use crate::{
    batch::{self, Marks},
    material::{Materials, TrackMaterial},
};

type Batch = (Mesh3d, MeshMaterial3d<TrackMaterial>, Aabb, NoAutoAabb);

/// The batches of each of some meshes.
#[derive(Default)]
pub(crate) struct Shapes(Vec<Vec<Batch>>);

impl Shapes {
    pub fn new(
        shapes: &mut dyn Iterator<Item = &chicane_scene::Mesh>,
        meshes: &mut Assets<Mesh>,
        materials: &mut Materials,
    ) -> Self {
        let batches = |shape: &chicane_scene::Mesh| {
            let batch = |(paint, mesh)| {
                (
                    Mesh3d(meshes.add(mesh)),
                    materials.get_for(paint, shape),
                    aabb(shape.bounds),
                    NoAutoAabb,
                )
            };
            batch::build(shape, None, &Marks::default(), &[])
                .into_iter()
                .map(batch)
                .collect()
        };
        Self(shapes.map(batches).collect())
    }
}

/// An entity whose children draw one of some [`Shapes`].
pub(crate) struct Instance {
    pub entity: Entity,
    shape: Option<u32>,
    batches: Vec<Entity>,
    light: MeshTag,
}

impl Instance {
    pub fn new(entity: Entity) -> Self {
        Self {
            entity,
            shape: None,
            batches: Vec::new(),
            light: MeshTag(0),
        }
    }

    /// Lights all of it alike, in place of its vertices' own baked light.
    pub fn light(&mut self, commands: &mut Commands, baked: Baked) {
        self.tag(commands, tag(baked));
    }

    pub fn tag(&mut self, commands: &mut Commands, light: MeshTag) {
        if std::mem::replace(&mut self.light, light.clone()) != light {
            for &batch in &self.batches {
                commands.entity(batch).insert(light.clone());
            }
        }
    }

    pub fn show(&mut self, commands: &mut Commands, shapes: &Shapes, shape: Option<u32>) {
        if std::mem::replace(&mut self.shape, shape) == shape {
            return;
        }
        for batch in self.batches.drain(..) {
            commands.entity(batch).despawn();
        }
        for batch in shape.iter().flat_map(|&shape| &shapes.0[shape as usize]) {
            self.batches.push(
                commands
                    .spawn((batch.clone(), self.light.clone(), ChildOf(self.entity)))
                    .id(),
            );
        }
    }
}

/// Packs light as `lit.wgsl` unpacks it. The top bit tells it from no tag at all.
pub(crate) fn tag(Baked { sun, sky, lamps }: Baked) -> MeshTag {
    let [red, green, blue] = lamps.map(|level| u32::from(level >> 3));
    MeshTag(u32::from(sun) | u32::from(sky) << 8 | red << 16 | green << 21 | blue << 26 | 1 << 31)
}

/// The transform of a thing whose points are `rotation * local + position`.
pub fn placement(position: DVec3, rotation: DMat3) -> Transform {
    let [x, y, z] = Vec3::AXES.map(|axis| to_bevy(rotation * from_bevy(axis)));
    let turn = Affine3A::from_mat3(Mat3::from_cols(x, y, z));
    // A file may hold any nine numbers; those that flatten the model leave it unturned.
    let turn = if turn.matrix3.determinant().abs() > 1e-6 {
        turn
    } else {
        Affine3A::IDENTITY
    };
    let (scale, rotation, _) = turn.to_scale_rotation_translation();
    Transform {
        translation: to_bevy(position),
        rotation: rotation.normalize(),
        scale,
    }
}

pub(crate) fn aabb(bounds: Bounds) -> Aabb {
    Aabb {
        center: to_bevy(bounds.centre()).into(),
        half_extents: to_bevy(bounds.size() / 2.0).abs().into(),
    }
}
