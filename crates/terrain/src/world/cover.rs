//! What covers each face, and the mesh that is being built.

use chicane_scene::{Collision, DVec2, DVec3, Face, Mesh, Paint, Surface};

use super::Chunk;
use crate::{Biome, Sample, land::Random};

/// Ground is bare rock where the z of its normal is below this: about 39°.
const BARE: f64 = 0.78;
/// The length over which a picture of the land repeats. It divides every chunk's side.
const REPEAT_METRES: f64 = 32.0;

/// What a face of the world is made of.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Cover {
    /// The ground of a biome; for [`Biome::Sea`] and [`Biome::Ice`], the water's surface. Steep
    /// ground is [`Biome::Rock`], and the sea bed [`Biome::Beach`].
    Biome(Biome),
    /// The side of a building.
    Wall,
    /// The top of a building.
    Roof,
}

impl Cover {
    /// Its plain colour, in sRGB.
    pub fn colour(self) -> [u8; 3] {
        match self {
            Self::Biome(biome) => biome.colour(),
            Self::Wall => [196, 190, 180],
            Self::Roof => [120, 116, 116],
        }
    }

    /// The name of the material in Chicane's library whose picture suits it.
    pub fn library_material(self) -> &'static str {
        match self {
            Self::Biome(Biome::Sea) => "water",
            Self::Biome(Biome::Ice) => "ice",
            Self::Biome(Biome::Beach | Biome::Desert) => "sand",
            Self::Biome(Biome::Rock | Biome::Crater) => "rock",
            Self::Biome(Biome::Snow) => "snow",
            Self::Biome(Biome::Wasteland | Biome::Tundra) => "dirt",
            Self::Biome(_) => "grass",
            Self::Wall => "windows",
            Self::Roof => "concrete",
        }
    }
}

pub(super) struct Skin<'a> {
    pub mesh: Mesh,
    /// Each vertex's biome. The ground's vertices come first, and only they have one.
    biomes: Vec<Biome>,
    corner: DVec3,
    seed: u64,
    paint: &'a dyn Fn(Cover) -> Paint,
}

/// Random numbers that belong to one square of a grid.
pub(super) fn dice(seed: u64, purpose: u64, square: DVec2) -> Random {
    let [x, y] = square.to_array().map(|it| it as i64 as u64 & 0xff_ffff);
    Random::new(seed, purpose << 48 | x << 24 | y)
}

impl<'a> Skin<'a> {
    pub fn new(chunk: Chunk, seed: u64, paint: &'a dyn Fn(Cover) -> Paint) -> Self {
        Self {
            mesh: Mesh::default(),
            biomes: Vec::new(),
            corner: chunk.corner().extend(0.0),
            seed,
            paint,
        }
    }

    pub fn vertex(&mut self, position: DVec3, normal: DVec3, light: f64) -> u32 {
        self.mesh.positions.push(position);
        self.mesh.normals.push(normal.as_vec3().to_array());
        self.mesh.light.push(light as f32);
        self.mesh.positions.len() as u32 - 1
    }

    /// Patches from -0.5 to 0.5, which hide that a picture repeats.
    fn mottle(&self, point: DVec2, metres: f64) -> f64 {
        let square = (point / metres).floor();
        let t = point / metres - square;
        let t = t * t * (3.0 - 2.0 * t);
        let at = |x, y| dice(self.seed, metres as u64, square + DVec2::new(x, y)).share();
        let line = |y| at(0.0, y) * (1.0 - t.x) + at(1.0, y) * t.x;
        line(0.0) * (1.0 - t.y) + line(1.0) * t.y - 0.5
    }

    pub fn land_vertex(&mut self, position: DVec3, normal: DVec3, land: &Sample) -> u32 {
        self.biomes.push(match land.biome {
            Biome::Sea => Biome::Beach,
            Biome::Ice => Biome::Snow,
            dry => dry,
        });
        let point = position.truncate();
        let light = 1.0 + 0.16 * self.mottle(point, 110.0) + 0.1 * self.mottle(point, 27.0);
        self.vertex(position, normal, light)
    }

    fn normal(&self, vertex: u32) -> DVec3 {
        self.mesh.normals[vertex as usize].map(f64::from).into()
    }

    pub fn land_polygon(&mut self, vertices: &[u32]) {
        let count = vertices.len();
        if count <= 4 {
            for it in 2..count {
                self.land_triangle([vertices[0], vertices[it - 1], vertices[it]]);
            }
            return;
        }
        // Some corners may be in line, and a fan from one of those would have slivers.
        let all = || vertices.iter().map(|&it| it as usize);
        let position = all().map(|it| self.mesh.positions[it]).sum::<DVec3>() / count as f64;
        let light = all().map(|it| f64::from(self.mesh.light[it])).sum::<f64>() / count as f64;
        let normal = vertices.iter().map(|&it| self.normal(it)).sum::<DVec3>();
        self.biomes.push(self.biomes[vertices[0] as usize]);
        let middle = self.vertex(position, normal.normalize_or(DVec3::Z), light);
        for it in 0..count {
            self.land_triangle([middle, vertices[it], vertices[(it + 1) % count]]);
        }
    }

    fn land_triangle(&mut self, vertices: [u32; 3]) {
        let [a, b, c] = vertices.map(|it| self.biomes[it as usize]);
        let up = vertices.iter().map(|&it| self.normal(it).z).sum::<f64>() / 3.0;
        let biome = match up {
            ..BARE => Biome::Rock,
            _ if b == c => b,
            _ => a,
        };
        self.triangle(vertices, Cover::Biome(biome));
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
            Cover::Biome(Biome::Sea) => (Surface::empty(), Collision::None),
            Cover::Biome(Biome::Ice) => (Surface::ROAD | Surface::ICY, Collision::Road),
            _ => {
                let flags = Surface::empty().on_slope(normal.z);
                (flags, flags.collision())
            }
        };
        self.mesh.faces.push(face);
    }
}
