//! The sun and sky of a map. Colours are linear red, green and blue.

use glam::DVec3;
use serde::{Deserialize, Serialize};

use crate::Picture;

/// What lights a map and surrounds it. A matt white face that looks at the sun shows `sun`, and
/// one under the open sky shows `ambient`.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Atmosphere {
    /// The unit vector towards the sun or, at night, the moon.
    pub to_sun: DVec3,
    /// The sun's light.
    pub sun: [f32; 3],
    /// The light from the whole sky.
    pub ambient: [f32; 3],
    /// The light that the ground throws back on what faces down.
    pub bounce: [f32; 3],
    /// The sky overhead.
    pub zenith: [f32; 3],
    /// The sky at the horizon, and so the fog.
    pub haze: [f32; 3],
    /// How much of the sky is cloud, from 0 to 1.
    pub cloud: f32,
    /// What falls from it.
    pub weather: Weather,
    /// Repeats across a ceiling far above, in place of the colours and the cloud.
    pub sky_picture: Option<Picture>,
    /// Runs once around the horizon, and is clear where the sky shows.
    pub horizon_picture: Option<Picture>,
}

/// What the sky does.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
#[allow(missing_docs)]
pub enum Weather {
    #[default]
    Clear,
    Overcast,
    Rain,
    Snow,
}
