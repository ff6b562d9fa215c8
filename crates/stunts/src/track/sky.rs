//! A track's environment as the scene's sun and sky.

use chicane_scene::{Atmosphere, DVec3, to_linear};

use crate::{Library, layout::Layout, model, text};

/// In the game this is the player's setting. A track of 30 columns is 1,800 m across.
pub(super) const FOG_METRES: f64 = 6000.0;

/// What level ground gets from a white sun, and from its sky.
const SUN_ON_GROUND: f64 = 0.8;
const SKY_ON_GROUND: f64 = 0.45;
/// The share of its light that the ground throws back.
const GROUND: DVec3 = DVec3::new(0.3, 0.32, 0.24);

pub(super) fn atmosphere(layout: &Layout, library: &Library) -> Atmosphere {
    let value = |key| layout.setting(key).map(|setting| setting.value.as_str());
    let colour = |key, usual: [f64; 3]| {
        DVec3::from(value(key).map_or(usual, text::vector)).clamp(DVec3::ZERO, DVec3::ONE)
    };
    let as_light = |srgb: DVec3| (srgb.to_array()).map(|it| to_linear((it * 255.0).round() as u8));
    let travel = model::from_game(text::vector(value("lightdir").unwrap_or_default()));
    let to_sun = (-travel).normalize_or(DVec3::Z);
    let light = colour("lightcol", [1.0; 3]);
    // The game leaves shadows black. Here even a night track must be seen to be edited.
    let hue = light.lerp(DVec3::splat(light.element_sum() / 3.0), 0.6);
    let ambient = (hue * 0.7 + 0.3) * SKY_ON_GROUND + colour("ambientcol", [0.0; 3]) * 0.5;
    let sun = light * SUN_ON_GROUND / to_sun.z.max(0.55);
    let haze = colour("horizonskycol", [0.9; 3]).lerp(colour("fogcol", [0.7; 3]), 0.25);

    let mut atmosphere = Atmosphere::default();
    atmosphere.to_sun = to_sun;
    atmosphere.sun = sun.as_vec3().into();
    atmosphere.ambient = ambient.as_vec3().into();
    atmosphere.bounce = ((sun * to_sun.z.max(0.0) + ambient) * GROUND)
        .as_vec3()
        .into();
    atmosphere.zenith = as_light(colour("skycol", [0.3, 0.5, 0.9]));
    atmosphere.haze = as_light(haze);
    atmosphere.cloud = value("sky")
        .and_then(|it| cover(library, it))
        .unwrap_or(0.0);
    atmosphere.horizon_picture = value("horizon").and_then(|name| library.horizon(name));
    atmosphere
}

/// How much of the sky a picture of clouds hides. The scene's own sky picture would hide it all,
/// colours included.
fn cover(library: &Library, clouds: &str) -> Option<f32> {
    let picture = library.picture(clouds).ok()?;
    let texels = picture.texture().ok()?.rgba.as_chunks::<4>().0;
    let sum: u64 = texels.iter().map(|texel| u64::from(texel[3])).sum();
    Some(((sum / texels.len() as u64) as f32 / 255.0).min(0.7))
}
