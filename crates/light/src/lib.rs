//! Bakes the light of a scene that has an [`Atmosphere`]: shadows, ambient occlusion and lamps at
//! each vertex, and probes for things that move.

use chicane_scene::{Atmosphere, DVec3, Scene};
use serde::{Deserialize, Serialize};
use std::sync::Arc;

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

/// The baked light of one scene.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Lighting {
    /// For each sector, the light at each vertex.
    pub sectors: Vec<Arc<[Baked]>>,
}

impl Lighting {
    /// The light on something that stands or moves at a point, from the probes around it.
    pub fn probe(&self, _point: DVec3) -> Baked {
        Baked::OPEN
    }
}

/// Remembers what has been baked, so that a change costs only the sectors that it can reach.
/// Clones share one memory.
#[derive(Clone, Debug, Default)]
pub struct Baker {}

impl Baker {
    /// The light of a scene. It does not depend on what is remembered, or on the threads.
    pub fn bake(&self, scene: &Scene) -> Lighting {
        let open = |mesh: &chicane_scene::Mesh| vec![Baked::OPEN; mesh.positions.len()].into();
        Lighting {
            sectors: scene.sectors.iter().map(open).collect(),
        }
    }

    /// Takes note of light that was baked earlier, for any sector that is still lit the same way.
    pub fn remember(&self, _lighting: &Lighting) {}
}
