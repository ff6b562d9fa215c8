//! The six pictures of a sky box, painted as the window shows the sky.

use std::f32::consts::TAU;

use chicane_scene::{Atmosphere, Picture};
use glam::{FloatExt, Vec2, Vec3, Vec4};
use rayon::prelude::*;

use super::pictures::Image;
use crate::compile::sky::{ease, noise};

const SIDE: usize = 512;
/// The slopes, from the eye, of the horizon picture's lower and upper edge.
const HORIZON: [f32; 2] = [-0.04, 0.21];
/// Each picture's suffix, and the ways to its middle, its right and its top.
const FACES: [(&str, [Vec3; 3]); 6] = [
    ("rt", [Vec3::X, Vec3::NEG_Y, Vec3::Z]),
    ("lf", [Vec3::NEG_X, Vec3::Y, Vec3::Z]),
    ("bk", [Vec3::Y, Vec3::X, Vec3::Z]),
    ("ft", [Vec3::NEG_Y, Vec3::NEG_X, Vec3::Z]),
    ("up", [Vec3::Z, Vec3::NEG_Y, Vec3::NEG_X]),
    ("dn", [Vec3::NEG_Z, Vec3::NEG_Y, Vec3::X]),
];

struct Sky<'a> {
    atmosphere: &'a Atmosphere,
    ceiling: Option<Image>,
    horizon: Option<Image>,
}

/// Each picture with its suffix.
pub(super) fn pictures(atmosphere: &Atmosphere) -> impl Iterator<Item = (&'static str, Image)> {
    let image = |it: &Option<Picture>| Some(Image::of(Some(it.as_ref()?.texture().ok()?)));
    let sky = Sky {
        atmosphere,
        ceiling: image(&atmosphere.sky_picture),
        horizon: image(&atmosphere.horizon_picture),
    };
    FACES
        .into_iter()
        .map(move |(suffix, [middle, right, top])| {
            let texel = |index: usize| {
                let [x, y] = [index % SIDE, index / SIDE]
                    .map(|it| it as f32 / (SIDE - 1) as f32 * 2.0 - 1.0);
                sky.towards((middle + right * x - top * y).normalize())
                    .extend(1.0)
            };
            let texels = (0..SIDE * SIDE).into_par_iter().map(texel).collect();
            let size = [SIDE; 2];
            (suffix, Image { size, texels })
        })
}

/// A repeating picture at a place.
fn sample(image: &Image, place: Vec2) -> Vec4 {
    let [width, height] = image.size;
    let at = place.fract_gl() * Vec2::new(width as f32, height as f32);
    let texel = |right, down| {
        image.texels[(at.y as usize + down) % height * width + (at.x as usize + right) % width]
    };
    let [upper, lower] = [0, 1].map(|down| texel(0, down).lerp(texel(1, down), at.x.fract()));
    upper.lerp(lower, at.y.fract())
}

impl Sky<'_> {
    fn towards(&self, ray: Vec3) -> Vec3 {
        let [haze, zenith] = [self.atmosphere.haze, self.atmosphere.zenith].map(Vec3::from);
        let mut light = match &self.ceiling {
            _ if ray.z <= 0.0 => haze.lerp(haze.lerp(zenith, 0.6) * 0.6, ease(-ray.z * 1.5)),
            Some(ceiling) => {
                let place = Vec2::new(ray.x, -ray.y) / (ray.z + 0.2) * 0.45;
                haze.lerp(sample(ceiling, place).truncate(), ease(ray.z / 0.28))
            }
            None => self.open(ray),
        };
        let down = f32::inverse_lerp(HORIZON[1], HORIZON[0], ray.z / ray.truncate().length());
        if let Some(horizon) = self.horizon.as_ref().filter(|_| 0.01 < down && down < 0.99) {
            let texel = sample(horizon, Vec2::new(libm::atan2f(ray.x, ray.y) / TAU, down));
            // It was painted by day, and dims with the sky.
            let painted =
                texel.truncate() / texel.w.max(1e-3) * (haze.element_sum() * 0.8).min(1.0);
            light = light.lerp(painted, texel.w * ease((0.99 - down) / 0.14));
        }
        light
    }

    fn open(&self, ray: Vec3) -> Vec3 {
        let Atmosphere {
            haze, zenith, sun, ..
        } = *self.atmosphere;
        let [haze, zenith, sun] = [haze, zenith, sun].map(Vec3::from);
        let near_sun = ray.dot(self.atmosphere.to_sun.as_vec3()).max(0.0);
        let glare = 0.2 * libm::powf(near_sun, 24.0) + 3.0 * ease((near_sun - 0.9992) / 0.0005);
        let low = (1.0 - ray.z) * (1.0 - ray.z);
        let clear = zenith.lerp(haze, low * low) + sun * glare;
        let place = (ray.truncate() / (ray.z + 0.12) * Vec2::new(1.1, 1.7) / 32.0).fract_gl();
        let depth = noise(place.x, place.y, 32, 4) - 0.8.lerp(0.12, self.atmosphere.cloud);
        let cloud =
            (haze * 0.7 + sun * 0.45).lerp(haze * 0.62 + sun * 0.12, ease((depth - 0.08) / 0.37));
        clear.lerp(cloud, ease(depth / 0.2) * ease(ray.z / 0.14) * 0.9)
    }
}
