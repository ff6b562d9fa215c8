//! The placed meshes of a scene, with y up: what glTF and OBJ have in common.

use std::collections::BTreeMap;

use chicane_scene::{Face, Id, Mesh, Scene};
use glam::{DAffine3, DMat3, DVec3};

use crate::{ExportError, MAX_FACES, material::Material};

/// Takes (x, y, z) to (x, z, −y).
const Y_UP: DMat3 = DMat3::from_cols(DVec3::X, DVec3::NEG_Z, DVec3::Y);

/// The drawn faces of a placed mesh, or its invisible ones.
#[derive(Clone)]
pub(crate) struct Object<'a> {
    pub id: Id,
    pub name: String,
    /// The name of its mesh, which no other mesh has.
    pub shape: String,
    pub transform: DAffine3,
    pub drawn: bool,
    mesh: &'a Mesh,
    metres_per_unit: f64,
}

pub(crate) struct Corner {
    pub vertex: u32,
    pub position: DVec3,
    pub uv: [f32; 2],
    pub light: f32,
    /// Only a map has them.
    pub normal: Option<DVec3>,
}

/// Sectors, tiles, props, and animations in their first frame.
pub(crate) fn all(scene: &Scene) -> Result<Vec<Object<'_>>, ExportError> {
    let owner = |shown: Id| {
        let id = scene.owners.owner_of(shown).unwrap_or(shown);
        (id, id.to_string().replace(':', "_"))
    };
    let sectors = (0..).zip(&scene.sectors).map(|(number, mesh)| {
        let (id, name) = owner(Id::Sector(number));
        Object::new(id, name.clone(), name, mesh)
    });
    let props = (0..).zip(&scene.props).filter_map(|(number, prop)| {
        let model = &scene.models[prop.model? as usize];
        let (id, name) = owner(Id::Prop(number));
        let name = format!("{name}_{}", model.name);
        let shape = format!("model_{}_{}", prop.model?, model.name);
        let object = Object::new(id, name, shape, &model.mesh);
        Some(object.placed(prop.rotation, prop.position))
    });
    let tiles = scene.grids.values().flat_map(|track| {
        track.ids().zip(track.grid.bricks()).map(|(id, brick)| {
            let (tile, place) = (track.tile(brick), id.to_string().replace([':', '/'], "_"));
            let shape = format!("tiles_{}_{}_{}", track.number, brick.tile, tile.name);
            Object::new(id, format!("{place}_{}", tile.name), shape, &tile.mesh)
                .placed(brick.turn(), track.floor(brick.cell))
        })
    });
    let animations = scene.markers.iter();
    let animations = animations.filter_map(|(&id, marker)| Some((id, marker, marker.clip?)));
    let poses = animations.flat_map(|(id, marker, number)| {
        let clip = &scene.clips[number as usize];
        clip.poses_at(0.0).iter().map(move |pose| {
            let part = format!("{}_{}", pose.mesh, clip.name);
            let name = format!("animation_{}_{part}", id.index().unwrap_or_default());
            let mesh = &clip.meshes[pose.mesh as usize];
            Object::new(id, name, format!("clip_{number}_{part}"), mesh)
                .placed(pose.rotation, pose.position)
                .placed(marker.rotation.unwrap_or_default(), marker.position)
        })
    });

    let (mut objects, mut faces) = (Vec::new(), 0);
    for mut object in sectors.chain(tiles).chain(props).chain(poses) {
        object.metres_per_unit = scene.metres_per_unit.unwrap_or(1.0);
        object.transform.translation *= object.metres_per_unit;
        faces += object.mesh.faces.len().max(1);
        if faces > MAX_FACES {
            return Err(ExportError::TooLarge);
        }
        let invisible = Object {
            name: format!("invisible_{}", object.name),
            shape: format!("invisible_{}", object.shape),
            drawn: false,
            ..object.clone()
        };
        let has_faces = |object: &Object| object.faces().next().is_some();
        objects.extend([object, invisible].into_iter().filter(has_faces));
    }
    Ok(objects)
}

/// Whether a face has enough corners, all different, for other programs to take it.
pub(crate) fn is_sound(face: &Face) -> bool {
    distinct_corners(face).count() >= 3
}

/// A quad that names a vertex twice is a triangle.
pub(crate) fn distinct_corners(face: &Face) -> impl Iterator<Item = usize> {
    let vertices = face.vertices();
    (0..vertices.len()).filter(|&corner| !vertices[..corner].contains(&vertices[corner]))
}

impl<'a> Object<'a> {
    fn new(id: Id, name: String, shape: String, mesh: &'a Mesh) -> Self {
        Self {
            id,
            name,
            shape,
            transform: DAffine3::IDENTITY,
            drawn: true,
            mesh,
            metres_per_unit: 1.0,
        }
    }

    fn placed(mut self, rotation: DMat3, position: DVec3) -> Self {
        let rotation = Y_UP * rotation * Y_UP.transpose();
        self.transform =
            DAffine3::from_mat3_translation(rotation, Y_UP * position) * self.transform;
        self
    }

    pub fn faces(&self) -> impl Iterator<Item = &'a Face> {
        let faces = self.mesh.faces.iter();
        faces.filter(|face| face.drawn == self.drawn && is_sound(face))
    }

    /// The corners of its faces by material, moved by `transform`.
    pub fn batches(&self, transform: DAffine3) -> BTreeMap<Material, Vec<Vec<Corner>>> {
        let mut batches = BTreeMap::<_, Vec<_>>::new();
        for face in self.faces() {
            let light = |vertex: &u32| *self.mesh.light.get(*vertex as usize).unwrap_or(&1.0);
            let even =
                face.vertices().iter().map(light).sum::<f32>() / f32::from(face.corner_count);
            let corner = |corner: usize| {
                let vertex = face.corners[corner];
                Corner {
                    vertex,
                    position: transform.transform_point3(
                        Y_UP * self.mesh.positions[vertex as usize] * self.metres_per_unit,
                    ),
                    normal: self.mesh.normals.get(vertex as usize).map(|normal| {
                        let normal = Y_UP * DVec3::from(normal.map(f64::from));
                        transform.transform_vector3(normal).normalize_or(DVec3::Y)
                    }),
                    uv: face.uv[corner],
                    light: if face.smooth { light(&vertex) } else { even }.min(1.0),
                }
            };
            let mut corners: Vec<_> = distinct_corners(face).map(corner).collect();
            // A mirror would turn the face inside out.
            if transform.matrix3.determinant() < 0.0 {
                corners[1..].reverse();
            }
            batches.entry(Material::of(face)).or_default().push(corners);
        }
        batches
    }
}
