//! The land before any road: height, temperature, sea level and biome, as functions of place.

mod biome;
mod random;
mod shape;

use std::sync::Arc;

use chicane_scene::DVec2;

pub use biome::Biome;
pub(crate) use biome::FREEZING;
pub(crate) use random::Random;
use shape::Shape;

use crate::{GenerateError, HeightMap, Pins, Profile};

/// How much higher the sea stands at the equator than at the ice, as a share of the relief.
const SEA_SWING: f64 = 0.03;

/// A landscape. It holds no grid of its own, so it is quick to make and to clone. Any place may
/// be asked for, also beyond the square.
#[derive(Clone)]
pub struct Land {
    profile: Profile,
    seed: u64,
    pins: Pins,
    shape: Arc<Shape>,
    height_map: Option<HeightMap>,
    crater: Crater,
}

/// Where the impact was.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Crater {
    /// Its middle.
    pub position: DVec2,
    /// The radius of its rim.
    pub radius: f64,
}

/// What the land is like at one place.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Sample {
    /// The height of the ground or the sea bed.
    pub height: f64,
    /// The height of the water's surface, also where the ground is above it.
    pub sea_level: f64,
    /// From 0 at the ice to 1 at the equator.
    pub temperature: f64,
    /// What covers it.
    pub biome: Biome,
}

impl Land {
    /// The generator's version. The same version, profile, seed and pins give the same land in
    /// every release.
    pub const VERSION: u32 = 1;

    /// Land from noise.
    pub fn new(profile: &Profile, seed: u64, pins: &Pins) -> Result<Self, GenerateError> {
        Self::with_height_map(profile, seed, pins, None)
    }

    /// Land whose heights are those of `height_map`, if there is one. No crater is dug into a
    /// height map, but the impact still has its wasteland.
    pub fn with_height_map(
        profile: &Profile,
        seed: u64,
        pins: &Pins,
        height_map: Option<HeightMap>,
    ) -> Result<Self, GenerateError> {
        profile.check()?;
        let mut land = Self {
            profile: profile.clone(),
            seed,
            pins: pins.clone(),
            shape: Arc::new(Shape::new(profile, seed)),
            height_map,
            crater: Crater::default(),
        };
        let radius = profile.crater_radius * profile.scale();
        let position = pins.crater.unwrap_or_else(|| land.north_coast(radius));
        if !land.contains(position) {
            return Err(GenerateError::Pin {
                what: "the crater".into(),
                x: position.x,
                y: position.y,
                cause: format!("the land runs from 0 to {}", profile.size),
            });
        }
        land.crater = Crater { position, radius };
        Ok(land)
    }

    /// The profile that it was made from.
    pub fn profile(&self) -> &Profile {
        &self.profile
    }

    /// The seed that it was made from.
    pub fn seed(&self) -> u64 {
        self.seed
    }

    /// The pins that it was made with.
    pub fn pins(&self) -> &Pins {
        &self.pins
    }

    /// The side of its square.
    pub fn size(&self) -> f64 {
        self.profile.size.into()
    }

    /// Every height lies between 0 and this.
    pub fn relief(&self) -> f64 {
        self.profile.relief * self.profile.scale()
    }

    /// Where the impact was.
    pub fn crater(&self) -> Crater {
        self.crater
    }

    /// The height of the ground or the sea bed.
    pub fn height(&self, x: f64, y: f64) -> f64 {
        let (place, size) = (DVec2::new(x, y), self.size());
        let share = match &self.height_map {
            Some(map) => map.share_at(place / size),
            None => (self.shape).height(
                place / size,
                self.crater.position / size,
                self.crater.radius / size,
            ),
        };
        share * self.relief()
    }

    /// The height of the water's surface. It is a plane that rises gently with the climate, from
    /// the ice in the north to the equator in the south.
    pub fn sea_level(&self, _x: f64, y: f64) -> f64 {
        (self.profile.sea + SEA_SWING * (self.climate(y) - 0.5)) * self.relief()
    }

    /// Everything about one place.
    pub fn sample(&self, x: f64, y: f64) -> Sample {
        let place = DVec2::new(x, y);
        let (height, sea_level) = (self.height(x, y), self.sea_level(x, y));
        let altitude = (height - sea_level) / self.relief();
        let (weather, fray) = self.shape.weather_and_fray(place / self.size());
        let temperature = self.climate(y) + 0.13 * weather - 0.55 * altitude.max(0.0);
        let temperature = temperature.clamp(0.0, 1.0);
        let from_impact = place.distance(self.crater.position);
        let wasteland = self.profile.wasteland_radius * self.profile.scale() * (1.0 + 0.4 * fray);
        let biome = match Biome::of(altitude, temperature, fray) {
            wet @ (Biome::Sea | Biome::Ice) => wet,
            _ if from_impact < self.crater.radius * (1.0 + 0.1 * fray) => Biome::Crater,
            _ if from_impact < wasteland => Biome::Wasteland,
            biome => biome,
        };
        Sample {
            height,
            sea_level,
            temperature,
            biome,
        }
    }

    pub(crate) fn contains(&self, place: DVec2) -> bool {
        (place.to_array().iter()).all(|it| (0.0..=self.size()).contains(it))
    }

    /// The temperature of a latitude, at sea level and with no weather.
    pub(crate) fn climate(&self, y: f64) -> f64 {
        1.0 - 0.95 * y / self.size() + self.profile.warmth
    }

    /// Walks south to the first wide stretch of land, and sometimes a little farther.
    fn north_coast(&self, radius: f64) -> DVec2 {
        let (mut random, size) = (Random::new(self.seed, 1), self.size());
        let x = size * (0.34 + 0.32 * random.share());
        let inland = radius * (2.0 * random.share() - 1.0).max(0.0);
        let is_dry = |y: f64| self.height(x, y) > self.sea_level(x, y);
        let mut southwards = (0..128).map(|step| size * (1.0 - f64::from(step) / 128.0));
        let coast = southwards.find(|y| (0..4).all(|it| is_dry(y - size * 0.02 * f64::from(it))));
        DVec2::new(x, (coast.unwrap_or(0.8 * size) - inland).max(0.0))
    }
}
