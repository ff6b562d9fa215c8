//! The mesh that is being built.

use chicane_scene::{Collision, DVec2, DVec3, Face, Mesh, Paint, Surface};

use super::{Chunk, Cover};
use crate::Biome;

/// The length over which a picture of the land repeats. It divides every chunk's side.
const REPEAT_METRES: f64 = 32.0;

pub(super) struct Skin<'a> {
    pub mesh: Mesh,
    corner: DVec3,
    paint: &'a dyn Fn(Cover) -> Paint,
}

impl<'a> Skin<'a> {
    pub fn new(chunk: Chunk, paint: &'a dyn Fn(Cover) -> Paint) -> Self {
        Self {
            mesh: Mesh::default(),
            corner: chunk.corner().extend(0.0),
            paint,
        }
    }

    pub fn vertex(&mut self, position: DVec3, normal: DVec3, light: f64) -> u32 {
        self.mesh.positions.push(position);
        self.mesh.normals.push(normal.as_vec3().to_array());
        self.mesh.light.push(light as f32);
        self.mesh.positions.len() as u32 - 1
    }

    /// Adds a triangle, unless two of its corners are in one place. Its picture is projected along
    /// the axis that it faces most.
    pub fn triangle(&mut self, vertices: [u32; 3], cover: Cover) {
        let [a, b, c] = vertices.map(|it| self.mesh.positions[it as usize] - self.corner);
        if a == b || b == c || c == a {
            return;
        }
        let normal = (b - a).cross(c - a).normalize_or(DVec3::Z);
        let uv = [a, b, c, c].map(|it| match normal.abs() {
            facing if facing.z >= 0.5 => DVec2::new(it.x, -it.y),
            facing if facing.x > facing.y => DVec2::new(it.y, -it.z),
            _ => DVec2::new(it.x, -it.z),
        });
        self.face(&vertices, uv.map(|it| it / REPEAT_METRES), normal, cover);
    }

    pub fn face(&mut self, vertices: &[u32], uv: [DVec2; 4], normal: DVec3, cover: Cover) {
        let mut face = Face::default();
        face.corners[..vertices.len()].copy_from_slice(vertices);
        face.corner_count = vertices.len() as u8;
        face.uv = uv.map(|it| it.as_vec2().to_array());
        (face.paint, face.smooth, face.drawn) = ((self.paint)(cover), true, true);
        (face.flags, face.collision) = match cover {
            Cover::Biome(Biome::Sea) | Cover::Leaves | Cover::Needles | Cover::Bark => {
                (Surface::empty(), Collision::None)
            }
            Cover::Biome(Biome::Ice) => (Surface::ROAD | Surface::ICY, Collision::Road),
            _ => {
                let flags = Surface::empty().on_slope(normal.z);
                (flags, flags.collision())
            }
        };
        self.mesh.faces.push(face);
    }
}
