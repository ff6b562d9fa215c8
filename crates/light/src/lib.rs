//! Bakes the light of a scene that has an [`Atmosphere`]: shadows, ambient occlusion and lamps at
//! each vertex, and probes for things that move.

mod baker;
mod gather;
mod gauge;
mod lamps;
mod lighting;
mod occluders;
mod places;
mod sight;
mod stage;
mod tree;

pub use baker::Baker;
use chicane_scene::{Atmosphere, DVec3};
pub use gauge::{Gauge, Nearby, Shade};
pub use lighting::Lighting;
use serde::{Deserialize, Serialize};
pub use sight::Sight;

/// The light that reaches a point.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Baked {
    /// How much of the sun is in view, from 0 to 255.
    pub sun: u8,
    /// How much of the sky is in view, from 0 to 255.
    pub sky: u8,
    /// The light of lamps. Each channel is 128 times the square root of a linear amount.
    pub lamps: [u8; 3],
}

impl Baked {
    /// In the open, far from any lamp.
    pub const OPEN: Self = Self {
        sun: 255,
        sky: 255,
        lamps: [0; 3],
    };

    fn mean(weighted: impl Iterator<Item = (Self, f32)>) -> Self {
        let (mut sums, mut total) = ([0.0; 5], 0.0);
        for (light, weight) in weighted {
            let levels = [light.sun, light.sky].into_iter().chain(light.lamps);
            for (sum, level) in sums.iter_mut().zip(levels) {
                *sum += f32::from(level) * weight;
            }
            total += weight;
        }
        let [sun, sky, lamps @ ..] = sums.map(|sum| (sum / total).round() as u8);
        Self { sun, sky, lamps }
    }

    /// What a matt white face with this unit normal shows here, in linear red, green and blue.
    pub fn irradiance(self, atmosphere: &Atmosphere, normal: DVec3) -> [f32; 3] {
        let sun = normal.dot(atmosphere.to_sun).max(0.0) as f32 * f32::from(self.sun) / 255.0;
        let (sky, up) = (f32::from(self.sky) / 255.0, normal.z as f32 * 0.5 + 0.5);
        std::array::from_fn(|channel| {
            let around = atmosphere.ambient[channel] * up + atmosphere.bounce[channel] * (1.0 - up);
            let lamps = f32::from(self.lamps[channel]) / 128.0;
            atmosphere.sun[channel] * sun + around * (0.25 + 0.75 * sky) + lamps * lamps
        })
    }
}
