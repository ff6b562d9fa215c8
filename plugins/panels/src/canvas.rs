//! Small pictures of meshes, drawn on the CPU.

use bevy::math::{DMat3, DVec3, USizeVec2, Vec3};
use bevy_egui::egui::{Color32, ColorImage};
use chicane_core::rasterise;
use chicane_scene::{Face, Mesh, Paint, Scene, Texture};

/// A picture that knows how near each of its pixels is.
pub(crate) struct Canvas {
    pub image: ColorImage,
    nearness: Vec<f32>,
}

impl Canvas {
    pub fn new(size: USizeVec2) -> Self {
        Self {
            image: ColorImage::filled(size.into(), Color32::TRANSPARENT),
            nearness: vec![f32::MIN; size.element_product()],
        }
    }

    /// Draws a mesh that is turned by `turn`. `project` gives a point's pixel and its nearness.
    pub fn mesh(
        &mut self,
        scene: &Scene,
        mesh: &Mesh,
        turn: DMat3,
        project: impl Fn(DVec3) -> Vec3,
    ) {
        let is_sky = |number| scene.materials.get(&number).is_some_and(|it| it.sky);
        let shows = |face: &&Face| {
            face.drawn && !matches!(face.paint, Paint::Material(number) if is_sky(number))
        };
        for face in mesh.faces.iter().filter(shows) {
            for &triangle in face.triangles() {
                let vertices = triangle.map(|corner| face.corners[corner] as usize);
                let points = vertices.map(|vertex| project(turn * mesh.positions[vertex]));
                let light = Vec3::from(vertices.map(|vertex| light_at(scene, mesh, turn, vertex)));
                let uv = [0, 1].map(|axis| Vec3::from(triangle.map(|it| face.uv[it][axis])));
                let nearness = Vec3::from(points.map(|point| point.z));
                let size = self.image.size.into();
                rasterise(points.map(Vec3::truncate), size, |pixel, weights| {
                    if weights.dot(nearness) <= self.nearness[pixel] {
                        return;
                    }
                    let colour = colour_at(scene, face.paint, uv.map(|it| weights.dot(it)));
                    if colour[3] > 127 || !face.see_through {
                        let [red, green, blue, _] =
                            colour.map(|it| (f32::from(it) * weights.dot(light) * 1.15) as u8);
                        self.image.pixels[pixel] = Color32::from_rgb(red, green, blue);
                        self.nearness[pixel] = weights.dot(nearness);
                    }
                });
            }
        }
    }

    /// A square canvas at a fraction of its size, each pixel the mean of those that it covers.
    pub fn shrunk(&self, by: usize) -> Self {
        let side = self.image.width() / by;
        let mut small = Self::new(USizeVec2::splat(side));
        for index in 0..side * side {
            let first = (index / side * side * by + index % side) * by;
            let block = (0..by * by).map(|it| first + it / by * side * by + it % by);
            let drawn = Vec::from_iter(block.filter(|&it| self.nearness[it] > f32::MIN));
            if drawn.len() * 3 >= by * by {
                let [red, green, blue] = [0, 1, 2].map(|channel| {
                    let levels = drawn
                        .iter()
                        .map(|&it| usize::from(self.image.pixels[it][channel]));
                    (levels.sum::<usize>() / drawn.len()) as u8
                });
                small.image.pixels[index] = Color32::from_rgb(red, green, blue);
                small.nearness[index] = self.nearness[drawn[0]];
            }
        }
        small
    }

    /// Draws another canvas with its top left at a pixel, which may be outside, and nearer by `lift`.
    pub fn stamp(&mut self, other: &Self, [left, top]: [isize; 2], lift: f32) {
        let ([width, height], across) = (self.image.size, other.image.width());
        for (index, &nearness) in other.nearness.iter().enumerate() {
            let column = (index % across).wrapping_add_signed(left);
            let row = (index / across).wrapping_add_signed(top);
            if column < width
                && row < height
                && nearness + lift > self.nearness[row * width + column]
            {
                self.nearness[row * width + column] = nearness + lift;
                self.image.pixels[row * width + column] = other.image.pixels[index];
            }
        }
    }
}

fn colour_at(scene: &Scene, paint: Paint, uv: [f32; 2]) -> [u8; 4] {
    let texel = |texture: &Texture, uv: [f32; 2]| {
        let [column, row] = [(uv[0], texture.width), (uv[1], texture.height)]
            .map(|(share, side)| ((share * side as f32) as u32).min(side - 1));
        texture.rgba.as_chunks().0[(row * texture.width + column) as usize]
    };
    match paint {
        Paint::Colour([red, green, blue]) => [red, green, blue, 255],
        Paint::Texture(index) => texel(&scene.textures[index as usize], uv),
        Paint::Material(number) if let Some(material) = scene.materials.get(&number) => {
            let texture = material.picture.as_ref().and_then(|it| it.texture().ok());
            let repeated = uv.map(|part| part.rem_euclid(1.0));
            let mut texel = texture.map_or([255; 4], |it| texel(it, repeated));
            for (level, tint) in texel.iter_mut().zip(material.colour) {
                *level = (u16::from(*level) * u16::from(tint) / 255) as u8;
            }
            texel
        }
        _ => [128, 128, 128, 255],
    }
}

/// How bright a vertex is. In a map the sun stands in for the baked light, to show the hills.
fn light_at(scene: &Scene, mesh: &Mesh, turn: DMat3, vertex: usize) -> f32 {
    let own = mesh.light.get(vertex).copied().unwrap_or(1.0);
    match (&scene.atmosphere, mesh.normals.get(vertex)) {
        (Some(sky), Some(&normal)) => {
            let facing = sky.to_sun.dot(turn * Vec3::from(normal).as_dvec3());
            own * (0.65 + 0.45 * facing.max(0.0) as f32)
        }
        _ => own,
    }
}
