//! What the hour and the weather make of a map's sun and sky.

use chicane_scene::{Atmosphere, DVec3, Picture, Weather, sin_cos_degrees, to_linear};
use glam::Vec3;

use crate::source::Environment;

/// A day in May at 35° north: the sun stands 70° high at noon, and sets at a quarter to seven.
const LATITUDE_DEGREES: f64 = 35.0;
const DECLINATION_DEGREES: f64 = 15.0;

/// What level ground gets from the sun, and from the sky, on a clear day.
const SUN_ON_GROUND: f32 = 0.75;
const SKY_ON_GROUND: f32 = 0.4;

/// A low sun is made stronger, as the eye would adapt, until the sine of its height is this.
const ADAPTS_DOWN_TO: f32 = 0.55;

const LOW_SUN_TINT: Vec3 = Vec3::new(1.1, 0.74, 0.42);
const LOW_SUN_HAZE: Vec3 = Vec3::new(1.0, 0.56, 0.28);
const LOW_SUN_ZENITH_TINT: Vec3 = Vec3::new(1.0, 0.75, 0.72);
const LOW_SUN_AMBIENT: Vec3 = Vec3::new(0.42, 0.38, 0.46);

/// Far brighter than a real night, so that the road can be read.
const MOON: Vec3 = Vec3::new(0.13, 0.17, 0.27);
const NIGHT_AMBIENT: Vec3 = Vec3::new(0.08, 0.105, 0.19);
const NIGHT_ZENITH: Vec3 = Vec3::new(0.003, 0.006, 0.025);
const NIGHT_HAZE: Vec3 = Vec3::new(0.02, 0.032, 0.075);

/// The share of its light that the ground throws back.
const GROUND: Vec3 = Vec3::new(0.32, 0.28, 0.23);

impl Environment {
    /// Its light and sky. `picture` finds one of the map's files by name.
    pub fn atmosphere(&self, picture: impl Fn(&str) -> Option<Picture>) -> Atmosphere {
        let to_sun = self.to_sun();
        let height = to_sun.z as f32;
        let (golden, day) = (1.0 - ease(0.1, 0.6, height), ease(-0.22, 0.0, height));
        let (sky, fog) = (linear(self.sky_colour), linear(self.fog_colour));

        // Both fade out at the horizon, so the light never jumps from one to the other.
        let (to_light, light) = if height >= 0.0 {
            let colour = linear(self.sun_colour) * Vec3::ONE.lerp(LOW_SUN_TINT, golden);
            let strength = SUN_ON_GROUND / height.max(ADAPTS_DOWN_TO);
            (to_sun, colour * strength * ease(0.0, 0.08, height))
        } else {
            let to_moon = (DVec3::Z * 0.5 - to_sun).normalize();
            (to_moon, MOON * ease(0.0, 0.2, -height))
        };
        let light = light * self.sun_strength as f32;

        // Shadows take a little of the sky's hue, and none of its darkness.
        let hue = (sky + 0.01) / (brightness(sky) + 0.01);
        let ambient = Vec3::ONE.lerp(hue.min(Vec3::splat(3.0)), 0.15) * SKY_ON_GROUND;
        let ambient = NIGHT_AMBIENT.lerp(ambient.lerp(LOW_SUN_AMBIENT, golden), day);
        let zenith = NIGHT_ZENITH.lerp(sky * Vec3::ONE.lerp(LOW_SUN_ZENITH_TINT, golden), day);
        let glow = LOW_SUN_HAZE * (brightness(fog) / brightness(LOW_SUN_HAZE)).min(1.0);
        let haze = NIGHT_HAZE.lerp(fog.lerp(glow, golden * 0.9), day * day);

        let Cover { share, lightness } = Cover::of(self.weather);
        let greyed = |colour: Vec3, grey: f32| colour.lerp(Vec3::splat(grey * lightness), share);
        let on_ground = light * to_light.z as f32;
        // Cloud scatters about half of the sunlight that it stops.
        let ambient = greyed(ambient, brightness(ambient + on_ground * 0.5));
        let clear = 1.0 - share;

        let mut atmosphere = Atmosphere::default();
        atmosphere.to_sun = to_light;
        atmosphere.sun = (light * clear).into();
        atmosphere.ambient = ambient.into();
        atmosphere.bounce = ((on_ground * clear + ambient) * GROUND).into();
        atmosphere.zenith = greyed(zenith, brightness(haze) * 0.65).into();
        atmosphere.haze = greyed(haze, brightness(haze)).into();
        atmosphere.cloud = (self.cloud as f32).max(share);
        atmosphere.weather = self.weather;
        atmosphere.sky_picture = self.sky_picture.as_deref().and_then(&picture);
        atmosphere.horizon_picture = self.horizon_picture.as_deref().and_then(&picture);
        atmosphere
    }

    /// The way to the sun, which is below the horizon at night.
    fn to_sun(&self) -> DVec3 {
        let (sin_hour, cos_hour) = sin_cos_degrees((self.time_of_day - 12.0) * 15.0);
        let (sin_latitude, cos_latitude) = sin_cos_degrees(LATITUDE_DEGREES);
        let (sin_declination, cos_declination) = sin_cos_degrees(DECLINATION_DEGREES);
        let (y, x) = sin_cos_degrees(self.noon_direction);
        let (south, west) = (DVec3::new(x, y, 0.0), DVec3::new(y, -x, 0.0));
        let pole = DVec3::Z * sin_latitude - south * cos_latitude;
        let equator = DVec3::Z * cos_latitude + south * sin_latitude;
        pole * sin_declination + (equator * cos_hour + west * sin_hour) * cos_declination
    }
}

/// The cloud that a weather brings.
struct Cover {
    /// How much of the sun it stops.
    share: f32,
    /// How light a grey it is.
    lightness: f32,
}

impl Cover {
    fn of(weather: Weather) -> Self {
        let (share, lightness) = match weather {
            Weather::Overcast => (0.8, 0.95),
            Weather::Rain => (0.92, 0.72),
            Weather::Snow => (0.85, 1.1),
            _ => (0.0, 1.0),
        };
        Self { share, lightness }
    }
}

fn linear(colour: [u8; 3]) -> Vec3 {
    colour.map(to_linear).into()
}

fn brightness(colour: Vec3) -> f32 {
    colour.dot(Vec3::new(0.2126, 0.7152, 0.0722))
}

/// Rises smoothly from 0 at `from` to 1 at `to`.
fn ease(from: f32, to: f32, value: f32) -> f32 {
    let share = ((value - from) / (to - from)).clamp(0.0, 1.0);
    share * share * (3.0 - 2.0 * share)
}
