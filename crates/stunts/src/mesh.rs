//! A tile's model and skins as the scene's mesh and materials.

use std::collections::BTreeMap;

use chicane_scene::{Bounds, DVec3, Face, Material, Mesh, Paint, Picture, Surface};

use crate::{
    Skin, TILE_SIZE,
    model::{Model, Object, Touch},
    pictures,
};

/// The game does not draw what is fainter.
const LEAST_OPACITY: u8 = 26;

/// What makes one material differ from another.
type Look = (Option<String>, [u8; 3], u8, bool);

/// The materials of a set, each once.
#[derive(Default)]
pub(crate) struct Materials {
    pub by_key: BTreeMap<u32, Material>,
    keys: BTreeMap<Look, u32>,
}

impl Materials {
    fn paint(&mut self, object: &Object, picture: Option<Picture>) -> Paint {
        let name = picture.as_ref().map(|it| it.name().to_owned());
        let is_water = object.touch == Touch::Water;
        let look = (name, object.colour, object.reflectance, is_water);
        let next = self.keys.len() as u32;
        let key = *self.keys.entry(look).or_insert(next);
        self.by_key.entry(key).or_insert_with(|| {
            let file = picture.as_ref().map_or("plain", Picture::name);
            let stem = file.rsplit('/').next().and_then(|it| it.split('.').next());
            let shine = match is_water {
                true => 1.0,
                false => (f32::from(object.reflectance) / 100.0).min(1.0),
            };
            let mut material = Material::default();
            material.name = format!("{}-{key}", stem.unwrap_or_default());
            material.colour = object.colour;
            material.roughness = 0.95 - 0.75 * shine;
            material.see_through = picture.as_ref().is_some_and(pictures::may_have_holes);
            material.picture = picture;
            material
        });
        Paint::Material(key)
    }
}

/// What is drawn at the best level of detail, and what cars touch. `picture_of` gives the picture
/// in a texture slot, if it can be had.
pub(crate) fn build(
    model: &Model,
    skins: &[Skin],
    materials: &mut Materials,
    mut picture_of: impl FnMut(usize) -> Option<Picture>,
) -> Mesh {
    let mut mesh = Mesh::default();
    // The oldest models do not tell ground from obstacles.
    let marks_ground = model.objects.iter().any(|it| it.touch == Touch::Ground);
    let is_old = model.is_text && !marks_ground;
    for object in model.objects.iter().filter(|it| !it.triangles.is_empty()) {
        let mut face = Face::default();
        face.corner_count = 3;
        face.smooth = true;
        face.drawn = object.is_detailed && object.opacity >= LEAST_OPACITY;
        face.paint = match object.slot.filter(|_| face.drawn).map(&mut picture_of) {
            Some(None) => Paint::Missing,
            picture => materials.paint(object, picture.flatten()),
        };
        if let Paint::Material(key) = face.paint {
            face.see_through = materials.by_key[&key].see_through;
        }
        let skin = object.slot.and_then(|slot| skins.get(slot));
        let surface = |up: f64| match object.touch {
            Touch::Obstacle if is_old => Surface::empty().on_slope(up),
            Touch::Obstacle => Surface::WALL,
            Touch::Ground if object.slot.is_none() => Surface::ROAD | Surface::SLICK,
            Touch::Ground => Surface::ROAD | grip(skin.map_or(1.0, |skin| skin.friction)),
            Touch::Nothing | Touch::Water => Surface::empty(),
        };
        if face.drawn || !surface(0.0).is_empty() {
            add(&mut mesh, object, face, surface);
        }
    }
    finished(mesh)
}

fn grip(friction: f64) -> Surface {
    match friction {
        ..0.15 => Surface::SLICK,
        ..0.75 => Surface::ICY,
        ..1.25 => Surface::empty(),
        _ => Surface::GRIP,
    }
}

fn add(mesh: &mut Mesh, object: &Object, mut face: Face, surface: impl Fn(f64) -> Surface) {
    let mut added = vec![None; object.vertices.len()];
    for triangle in &object.triangles {
        let corners = triangle.map(|index| object.vertices[index as usize]);
        let [a, b, c] = corners.map(|vertex| vertex.position.map(snapped));
        let Some(facing) = (b - a).cross(c - a).try_normalize() else {
            continue;
        };
        for (corner, (vertex, position)) in corners.iter().zip([a, b, c]).enumerate() {
            face.uv[corner] = vertex.uv;
            face.corners[corner] = *added[triangle[corner] as usize].get_or_insert_with(|| {
                let normal = vertex.normal.normalize_or(facing);
                mesh.normals.push(normal.as_vec3().into());
                mesh.positions.push(position);
                mesh.positions.len() as u32 - 1
            });
        }
        face.flags = surface(facing.z);
        if !face.flags.is_empty() {
            face.collision = face.flags.collision();
        }
        mesh.faces.push(face);
    }
}

/// The game's model tool left round numbers a millimetre off, which shows as cracks between tiles.
fn snapped(metres: f64) -> f64 {
    match (metres * 2.0).round() / 2.0 {
        round if (round - metres).abs() < 0.0025 => round,
        _ => metres,
    }
}

fn finished(mut mesh: Mesh) -> Mesh {
    mesh.light = vec![1.0; mesh.positions.len()];
    mesh.bounds = Bounds::of(mesh.positions.iter().copied());
    mesh
}

/// A low slab that stands for a tile whose files are missing.
pub(crate) fn placeholder() -> Mesh {
    let half = DVec3::new(TILE_SIZE.x * 0.45, TILE_SIZE.y * 0.45, 0.5);
    let mut mesh = Mesh::default();
    for (axis, sign) in (0..3).flat_map(|axis| [(axis, 1.0), (axis, -1.0)]) {
        let (normal, across) = (DVec3::AXES[axis] * sign, DVec3::AXES[(axis + 1) % 3]);
        let mut face = Face::default();
        (face.corner_count, face.drawn) = (4, true);
        face.uv = [[0.0, 0.0], [1.0, 0.0], [1.0, 1.0], [0.0, 1.0]];
        face.corners = [0, 1, 2, 3].map(|corner| mesh.positions.len() as u32 + corner);
        for [u, v] in face.uv.map(|uv| uv.map(|it| f64::from(it) * 2.0 - 1.0)) {
            let corner = normal + across * u + normal.cross(across) * v;
            mesh.positions.push((corner + DVec3::Z) * half);
            mesh.normals.push(normal.as_vec3().into());
        }
        mesh.faces.push(face);
    }
    finished(mesh)
}
