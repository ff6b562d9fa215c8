//! Models, as mesh pieces and as the shapes of props.

use chicane_collision::{Contents, Part, Solid, Triangles};
use chicane_scene::{DMat3, DVec3, Mesh, Surface, rotation_of};

use super::{Compiled, skin};
use crate::source::{Geometry, Placed, Source};

/// A model around its own origin, in the map's units, as props show it. One that is missing or
/// damaged has no faces.
pub fn model(source: &Source, number: u32) -> Mesh {
    let placed = Placed {
        model: number,
        solid: false,
        ..Placed::default()
    };
    compile(source, 0, &placed).mesh
}

pub(super) fn compile(source: &Source, number: u32, placed: &Placed) -> Compiled {
    let Some(model) = source.models.get(&placed.model) else {
        return Compiled::default();
    };
    let file = source.files.get(&model.geometry);
    let Some(geometry) = file.and_then(|file| Geometry::read(file).ok()) else {
        return Compiled::default();
    };
    let mut mesh = vertices(&geometry, placed, source.identity.metres_per_unit);
    let mut triangles = Vec::new();
    for polygon in &geometry.polygons {
        let slot = model.materials.get(polygon.slot as usize).copied();
        let material = slot.and_then(|it| source.materials.get(&it));
        let mut face = skin::painted(source, slot);
        face.drawn = material.is_none_or(|it| it.drawn);
        let corners = polygon.corners.into_iter().chain(polygon.fourth);
        for (index, vertex) in corners.enumerate() {
            (face.corners[index], face.uv[index]) = (vertex, geometry.uvs[vertex as usize]);
            face.corner_count += 1;
        }
        let is_solid = placed.solid && material.is_none_or(|it| it.solid);
        if is_solid {
            let halves = face.triangles().iter();
            let halves = halves.map(|half| half.map(|corner| face.corners[corner]));
            let area = |half: [u32; 3]| {
                let [a, b, c] = half.map(|vertex| mesh.positions[vertex as usize]);
                (b - a).cross(c - a)
            };
            let normal = halves.clone().map(area).sum::<DVec3>().normalize_or_zero();
            let surface = material.map_or(Surface::empty(), |it| it.surface);
            let surface = surface.on_slope(normal.z);
            let halves = halves.filter(|&half| area(half) != DVec3::ZERO);
            triangles.extend(halves.map(|half| (half, surface)));
            face = skin::solid(face, surface);
        }
        if is_solid || face.drawn {
            mesh.faces.push(face);
        }
    }
    let part = (!triangles.is_empty()).then(|| Part {
        piece: number,
        contents: Contents::Solid,
        solid: Solid::Triangles(Triangles::welded(&mesh.positions, triangles)),
    });
    Compiled {
        collision: part.into_iter().collect(),
        mesh: skin::finished(mesh),
        handles: Vec::new(),
    }
}

fn vertices(geometry: &Geometry, placed: &Placed, metres_per_unit: f64) -> Mesh {
    let rotation: DMat3 = rotation_of(placed.angles);
    let turned = |vector: &[f32; 3]| rotation * DVec3::from(vector.map(f64::from));
    let scale = placed.scale.abs() / metres_per_unit;
    let position = |local| placed.position + turned(local) * scale;
    let normal = |local| turned(local).normalize_or(DVec3::Z).as_vec3().to_array();
    let mut mesh = Mesh::default();
    mesh.positions = geometry.positions.iter().map(position).collect();
    mesh.normals = geometry.normals.iter().map(normal).collect();
    mesh
}
