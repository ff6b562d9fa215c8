//! Turns a scene's mesh into one Bevy mesh for each texture that it uses.

use bevy::{
    asset::RenderAssetUsages,
    mesh::{Indices, MeshVertexAttribute, PrimitiveTopology, VertexAttributeValues, VertexFormat},
    prelude::*,
};
use chicane_core::to_bevy;
use chicane_light::Baked;
use chicane_scene::{Collision, DVec3, Face, Paint};

/// The face's own colour, and in the last channel half its light.
pub(crate) const TINT: MeshVertexAttribute =
    MeshVertexAttribute::new("Tint", 0xC41C_A001, VertexFormat::Unorm8x4);
/// One channel for each edge, 0 along it. The shader draws outlines from it.
pub(crate) const EDGES: MeshVertexAttribute =
    MeshVertexAttribute::new("Edges", 0xC41C_A002, VertexFormat::Unorm8x4);
/// The bits that `track.wgsl` lists.
pub(crate) const TRAITS: MeshVertexAttribute =
    MeshVertexAttribute::new("Traits", 0xC41C_A003, VertexFormat::Uint32);

/// In a map, the normal, and in the last channel how much of the sun is in view.
pub(crate) const NORMAL: MeshVertexAttribute =
    MeshVertexAttribute::new("Facing", 0xC41C_A004, VertexFormat::Snorm8x4);
/// In a map, the light of lamps, and in the last channel how much of the sky is in view.
pub(crate) const BAKED: MeshVertexAttribute =
    MeshVertexAttribute::new("Baked", 0xC41C_A005, VertexFormat::Unorm8x4);

/// The place on a lightmap.
pub(crate) const LIGHTMAP: MeshVertexAttribute =
    MeshVertexAttribute::new("Lightmap", 0xC41C_A006, VertexFormat::Float32x2);

const QUAD_EDGES: [[u8; 4]; 4] = [
    [0, 0, 255, 255],
    [255, 0, 0, 255],
    [255, 255, 0, 0],
    [0, 255, 255, 0],
];
const TRIANGLE_EDGES: [[u8; 4]; 3] = [[255, 0, 0, 255], [0, 255, 0, 255], [0, 0, 255, 255]];

/// How one mesh is highlighted.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Marks {
    /// The sector is selected.
    pub whole: bool,
    /// Something in it is selected.
    pub within: bool,
    /// It is drawn from the selected sector.
    pub seen: bool,
    /// Its selected faces, in order.
    pub faces: Vec<u32>,
}

/// Which material a batch needs. Flat colours share one.
pub(crate) fn material_key(paint: Paint) -> Paint {
    if let Paint::Colour(_) = paint {
        Paint::Colour([255; 3])
    } else {
        paint
    }
}

/// The batches of a mesh. `sector` chooses its colour in the view by sector.
pub(crate) fn build(
    mesh: &chicane_scene::Mesh,
    sector: Option<u32>,
    marks: &Marks,
    baked: &[Baked],
) -> Vec<(Paint, Mesh)> {
    let mut order: Vec<(Paint, u32)> = (0..)
        .zip(&mesh.faces)
        .filter(|(_, face)| face.corner_count > 0)
        .map(|(index, face)| (material_key(face.paint), index))
        .collect();
    order.sort_unstable();
    // Steps of about the golden ratio keep the hues of neighbours apart.
    let hue = sector.map_or(0, |sector| 1 + (sector % 255) * 157 % 255);
    let shared = hue << 16
        | u32::from(marks.within) << 6
        | u32::from(marks.whole) << 7
        | u32::from(marks.seen) << 24;
    // Light that was baked for another shape would fall on the wrong vertices.
    let baked = Some(baked).filter(|baked| baked.len() == mesh.positions.len());
    let batch = |faces: &[(Paint, u32)]| {
        let mut batch = Batch::with_capacity(faces.len());
        for &(_, index) in faces {
            let selected = marks.faces.binary_search(&index).is_ok();
            batch.push(
                mesh,
                &mesh.faces[index as usize],
                shared | u32::from(selected) << 5,
            );
            batch.push_light(mesh, &mesh.faces[index as usize], baked);
        }
        (faces[0].0, batch.into_mesh())
    };
    order.chunk_by(|a, b| a.0 == b.0).map(batch).collect()
}

struct Batch {
    positions: Vec<Vec3>,
    uvs: Vec<[f32; 2]>,
    tints: Vec<[u8; 4]>,
    edges: Vec<[u8; 4]>,
    traits: Vec<u32>,
    normals: Vec<[i8; 4]>,
    baked: Vec<[u8; 4]>,
    lightmap: Vec<[f32; 2]>,
    indices: Vec<u32>,
}

impl Batch {
    fn with_capacity(faces: usize) -> Self {
        Self {
            positions: Vec::with_capacity(faces * 4),
            uvs: Vec::with_capacity(faces * 4),
            tints: Vec::with_capacity(faces * 4),
            edges: Vec::with_capacity(faces * 4),
            traits: Vec::with_capacity(faces * 4),
            normals: Vec::new(),
            baked: Vec::new(),
            lightmap: Vec::new(),
            indices: Vec::with_capacity(faces * 6),
        }
    }

    fn push(&mut self, mesh: &chicane_scene::Mesh, face: &Face, marks: u32) {
        let first = self.positions.len() as u32;
        self.indices.extend(
            face.triangles()
                .as_flattened()
                .iter()
                .map(|&corner| first + corner as u32),
        );

        let traits = marks
            | u32::from(face.drawn)
            | u32::from(face.two_sided) << 1
            | u32::from(face.see_through) << 2
            | u32::from(face.collision == Collision::Road) << 3
            | u32::from(face.collision == Collision::Wall) << 4
            | u32::from(face.surface) << 8;
        let colour = if let Paint::Colour(colour) = face.paint {
            colour
        } else {
            [255; 3]
        };
        let light_at = |&vertex: &u32| mesh.light.get(vertex as usize).copied().unwrap_or(1.0);
        let even_light =
            || face.vertices().iter().map(light_at).sum::<f32>() / f32::from(face.corner_count);
        let edges: &[_] = if face.corner_count == 4 {
            &QUAD_EDGES
        } else {
            &TRIANGLE_EDGES
        };
        for ((vertex, uv), &edges) in face.vertices().iter().zip(face.uv).zip(edges) {
            let light = if face.smooth {
                light_at(vertex)
            } else {
                even_light()
            };
            self.positions
                .push(to_bevy(mesh.positions[*vertex as usize]));
            self.uvs.push(uv);
            let mut colour = colour;
            if let Some(lightmap) = &mesh.lightmap {
                let vertex = *vertex as usize;
                colour = lightmap.colours.get(vertex).copied().unwrap_or(colour);
                let place = lightmap
                    .uvs
                    .get(vertex)
                    .filter(|_| lightmap.picture.is_some());
                self.lightmap.push(place.copied().unwrap_or([-1.0; 2]));
            }
            let [red, green, blue] = colour;
            self.tints.push([red, green, blue, (light * 128.0) as u8]);
            self.edges.push(edges);
            self.traits.push(traits);
        }
    }

    fn push_light(&mut self, mesh: &chicane_scene::Mesh, face: &Face, baked: Option<&[Baked]>) {
        if mesh.normals.len() != mesh.positions.len() {
            return;
        }
        for &vertex in face.vertices() {
            let Baked {
                sun,
                sky,
                lamps: [red, green, blue],
            } = baked.map_or(Baked::OPEN, |baked| baked[vertex as usize]);
            let normal = to_bevy(DVec3::from(mesh.normals[vertex as usize].map(f64::from)));
            let [x, y, z] = (normal * 127.0).to_array().map(|part| part as i8);
            self.normals.push([x, y, z, (sun / 2) as i8]);
            self.baked.push([red, green, blue, sky]);
        }
    }

    fn into_mesh(self) -> Mesh {
        let mut mesh = Mesh::new(
            PrimitiveTopology::TriangleList,
            RenderAssetUsages::RENDER_WORLD,
        )
        .with_inserted_attribute(Mesh::ATTRIBUTE_POSITION, self.positions)
        .with_inserted_attribute(Mesh::ATTRIBUTE_UV_0, self.uvs)
        .with_inserted_attribute(TINT, VertexAttributeValues::Unorm8x4(self.tints))
        .with_inserted_attribute(EDGES, VertexAttributeValues::Unorm8x4(self.edges))
        .with_inserted_attribute(TRAITS, self.traits)
        .with_inserted_indices(Indices::U32(self.indices));
        if self.normals.is_empty() {
            return mesh;
        }
        if !self.lightmap.is_empty() {
            mesh.insert_attribute(LIGHTMAP, self.lightmap);
        }
        mesh.with_inserted_attribute(NORMAL, VertexAttributeValues::Snorm8x4(self.normals))
            .with_inserted_attribute(BAKED, VertexAttributeValues::Unorm8x4(self.baked))
    }
}
