//! The uniforms of the shaders: how the scene is shown, its daylight, and a material's finish.

use bevy::{prelude::*, render::render_resource::ShaderType};
use chicane_core::{ViewOptions, to_bevy};
use chicane_scene::{Material, Scene, Weather, to_linear, to_srgb};

use crate::{RenderSettings, sky};

/// The distance at which a map without fog has half of its haze.
const HAZE_METRES: f64 = 2500.0;
/// Marks a material whose faces are openings to the sky.
const SKY: u32 = 100;
/// Only so many of the newest lights show on a lightmap.
const MOST_LAMPS: usize = 32;

#[derive(ShaderType, Clone, Copy)]
pub(crate) struct Look {
    mode: u32,
    shows_undrawn: u32,
    filtered: u32,
    relief: u32,
    cut: f32,
    fog_distance: f32,
    /// Half the width of a tile whose rim is drawn, or 0.
    cell: f32,
    fog_colour: Vec3,
    daylight: Daylight,
    lamp_count: u32,
    lamps: [Lamp; MOST_LAMPS],
}

/// A light that is added to a lightmap in each pixel, since that cannot be baked again.
#[derive(ShaderType, Clone, Copy, Default)]
struct Lamp {
    position: Vec3,
    radius: f32,
    shine: Vec3,
}

impl Look {
    pub fn new(options: &ViewOptions, scene: &Scene) -> Self {
        let fog = scene.sky.fog_distance;
        let fog = fog.filter(|&distance| options.fog && distance > 0.0);
        let fog_colour = match &scene.atmosphere {
            Some(atmosphere) => Vec3::from(atmosphere.haze.map(to_srgb).map(f32::from)) / 255.0,
            None => fog
                .map(|_| sky::colour(scene).lerp(Vec3::ONE, 0.18))
                .unwrap_or_default(),
        };
        let tiles = scene.grids.values().next().filter(|_| options.cells);
        let mut lamps = [Lamp::default(); MOST_LAMPS];
        for (lamp, light) in lamps.iter_mut().zip(scene.lights.iter().rev()) {
            (lamp.position, lamp.radius) = (to_bevy(light.position), light.radius as f32);
            lamp.shine = light.shine.into();
        }
        Self {
            lamps,
            lamp_count: scene.lights.len().min(MOST_LAMPS) as u32,
            fog_distance: fog.map_or(f32::MAX, |distance| distance as f32),
            fog_colour,
            cell: tiles.map_or(0.0, |track| track.set.size.x as f32 / 2.0),
            mode: options.mode as u32,
            shows_undrawn: options.shows_undrawn().into(),
            filtered: options.filtered.into(),
            relief: options.relief.into(),
            cut: options.cut.map_or(f32::MAX, |cut| cut as f32),
            daylight: Daylight::of(scene),
        }
    }
}

#[derive(ShaderType, Clone, Copy, Default)]
pub(crate) struct Daylight {
    to_sun: Vec3,
    wet: f32,
    sun: Vec3,
    snow: f32,
    ambient: Vec3,
    haze_distance: f32,
    bounce: Vec3,
    zenith: Vec3,
    haze: Vec3,
}

impl Daylight {
    pub fn of(scene: &Scene) -> Self {
        let Some(atmosphere) = &scene.atmosphere else {
            return Self {
                haze_distance: 1e30,
                ..default()
            };
        };
        let fallen = |weather, amount: f32| amount * f32::from(atmosphere.weather == weather);
        Self {
            to_sun: to_bevy(atmosphere.to_sun),
            wet: fallen(Weather::Rain, 0.8),
            sun: atmosphere.sun.into(),
            snow: fallen(Weather::Snow, 0.55),
            ambient: atmosphere.ambient.into(),
            haze_distance: (HAZE_METRES * scene.units_per_metre()) as f32,
            bounce: atmosphere.bounce.into(),
            zenith: atmosphere.zenith.into(),
            haze: atmosphere.haze.into(),
        }
    }
}

#[derive(ShaderType, Clone, Copy)]
pub(crate) struct Finish {
    colour: Vec3,
    roughness: f32,
    emissive: Vec3,
    metal: f32,
    gloss: f32,
    frost: f32,
    /// A bit for each picture that is bound.
    pictures: u32,
    /// 1 where the adapter cannot afford anisotropic filtering.
    sharpening: f32,
    /// A [`Blend`](chicane_scene::Blend), in order, or [`SKY`].
    blend: u32,
}

impl Default for Finish {
    fn default() -> Self {
        Self {
            colour: Vec3::ONE,
            roughness: 0.6,
            emissive: Vec3::ZERO,
            metal: 0.0,
            gloss: 0.0,
            frost: 0.0,
            pictures: 0,
            sharpening: 0.0,
            blend: 0,
        }
    }
}

impl Finish {
    /// `loaded` tells which pictures are ready: colour, normals, roughness and metal, emissive.
    pub fn new(material: &Material, loaded: [bool; 4], settings: RenderSettings) -> Self {
        /// What stands in for a picture that is on its way.
        const GREY: f32 = 0.25;
        let awaited = |picture: &Option<_>, index: usize| picture.is_some() && !loaded[index];
        let shade = if awaited(&material.picture, 0) {
            GREY
        } else {
            1.0
        };
        let glow = f32::from(!awaited(&material.emissive_picture, 3));
        Self {
            colour: Vec3::from(material.colour.map(to_linear)) * shade,
            roughness: material.roughness,
            emissive: Vec3::from(material.emissive) * glow,
            metal: material.metal * f32::from(!awaited(&material.roughness_metal_picture, 2)),
            sharpening: settings.software.into(),
            blend: if material.sky {
                SKY
            } else {
                material.blend as u32
            },
            gloss: material.gloss,
            frost: material.frost,
            pictures: (0..)
                .zip(loaded)
                .map(|(bit, ready)| u32::from(ready) << bit)
                .sum(),
        }
    }
}
