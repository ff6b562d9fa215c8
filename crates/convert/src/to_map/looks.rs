//! A track's meshes as models, and its pages as materials.

use std::collections::{BTreeMap, HashMap};

use chicane_map::{
    Source,
    source::{self, Geometry, Model, Polygon},
};
use chicane_scene::{Collision, DVec3, Face, Mesh, PictureError, Scene, Surface};

use crate::{
    material::{Material, texture_name},
    object::distinct_corners,
};

/// Faces whose normals agree better than this are shaded as one curve.
const SMOOTH: f64 = 0.75;
/// At a vertex with more faces than this, only these count.
const MOST_AT_A_VERTEX: usize = 32;

pub(super) struct Looks<'a> {
    scene: &'a Scene,
    /// BL7 does not say which faces collide.
    has_flags: bool,
    materials: BTreeMap<Material, u32>,
}

impl<'a> Looks<'a> {
    pub fn new(scene: &'a Scene) -> Self {
        let mut faces = scene.sectors.iter().flat_map(|it| &it.faces);
        Self {
            scene,
            has_flags: faces.any(|it| it.collision != Collision::None),
            materials: BTreeMap::new(),
        }
    }

    /// Returns the model's number, unless the mesh has no face.
    pub fn add_model(
        &mut self,
        source: &mut Source,
        name: &str,
        mesh: &Mesh,
        origin: DVec3,
    ) -> Result<Option<u32>, PictureError> {
        let faces = mesh
            .faces
            .iter()
            .map(|face| (face, Vec::from_iter(distinct_corners(face))));
        let faces = Vec::from_iter(faces.filter(|it| it.1.len() >= 3));
        let flat = |face: &Face| {
            let at = |corner: usize| mesh.positions[face.vertices()[corner] as usize];
            let last = face.vertices().len() - 1;
            (at(2) - at(0))
                .cross(at(last) - at(1))
                .normalize_or(DVec3::Z)
        };
        let mut around = vec![Vec::new(); mesh.positions.len()];
        for (face, _) in &faces {
            face.vertices()
                .iter()
                .for_each(|&it| around[it as usize].push(flat(face)));
        }
        let (mut geometry, mut materials, mut known) =
            (Geometry::default(), Vec::new(), HashMap::new());
        for (face, corners) in faces {
            let (material, own) = (self.material(source, face)?, flat(face));
            let vertices = Vec::from_iter(corners.into_iter().map(|corner| {
                let (vertex, uv) = (face.corners[corner] as usize, face.uv[corner]);
                let others = around[vertex].iter().take(MOST_AT_A_VERTEX);
                let sum: DVec3 = others.filter(|it| it.dot(own) > SMOOTH).sum();
                let normal = sum.normalize_or(own).as_vec3().to_array();
                let entry = known.entry((vertex, uv.map(f32::to_bits), normal.map(f32::to_bits)));
                *entry.or_insert_with(|| {
                    geometry
                        .positions
                        .push((mesh.positions[vertex] - origin).as_vec3().into());
                    geometry.normals.push(normal);
                    geometry.uvs.push(uv);
                    geometry.uvs.len() as u32 - 1
                })
            }));
            geometry.polygons.push(Polygon {
                corners: [vertices[0], vertices[1], vertices[2]],
                fourth: vertices.get(3).copied(),
                slot: crate::number(&mut materials, material) as u32,
            });
        }
        if geometry.polygons.is_empty() {
            return Ok(None);
        }
        let file = format!("model_{}.mesh", source.next.model);
        source.files.insert(file.clone(), geometry.write().into());
        Ok(Some(source.add_model(Model {
            name: name.into(),
            geometry: file,
            materials,
            ..Model::default()
        })))
    }

    fn material(&mut self, source: &mut Source, face: &Face) -> Result<u32, PictureError> {
        let shared = Material::of(face);
        if let Some(&known) = self.materials.get(&shared) {
            return Ok(known);
        }
        let material = source::Material {
            // It spells out the number of the surface, which compiling reads back.
            name: shared.name(self.scene),
            colour: shared
                .colour(self.scene)
                .map(|it| (it * 255.0).round() as u8),
            picture: self.picture(source, shared.texture())?,
            see_through: shared.see_through,
            two_sided: shared.two_sided,
            drawn: face.drawn,
            solid: shared.collision.is_some() || !self.has_flags,
            surface: shared
                .collision
                .and_then(Surface::from_word)
                .unwrap_or_default(),
            ..source::Material::default()
        };
        Ok(*self
            .materials
            .entry(shared)
            .or_insert(source.add_material(material)))
    }

    /// The name of the file that holds a texture.
    fn picture(
        &self,
        source: &mut Source,
        texture: Option<u32>,
    ) -> Result<Option<String>, PictureError> {
        let Some(texture) = texture else {
            return Ok(None);
        };
        let name = format!("{}.png", texture_name(self.scene, texture));
        if !source.files.contains_key(&name) {
            source.files.insert(
                name.clone(),
                self.scene.textures[texture as usize].to_png()?.into(),
            );
        }
        Ok(Some(name))
    }

    pub fn add_sky(&self, source: &mut Source) -> Result<(), PictureError> {
        let sky = self.scene.sky;
        source.environment.sky_picture = self.picture(source, sky.clouds)?;
        source.environment.horizon_picture = self.picture(source, sky.horizon)?;
        source.environment.fog_distance = sky.fog_distance.unwrap_or(0.0);
        Ok(())
    }
}
