//! Generated land, as a piece holds it: only what it is made from.

use std::collections::BTreeMap;

use chicane_scene::DVec3;
use chicane_terrain::{City, Cover, Land, Pins, Profile, Stroke};
use serde::{Deserialize, Serialize};

use super::{Piece, Shape, text::is_default};

/// A square of land, which the map's roads carve. All but its position is in metres from there.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Terrain {
    /// The version of the generator. It comes first, so that a newer one is refused before
    /// whatever else that adds.
    #[serde(deserialize_with = "known_generator")]
    pub generator: u32,
    /// Its south-west corner, at the height of the deepest sea bed.
    pub position: DVec3,
    /// Chooses the land.
    pub seed: u64,
    /// The generator's settings.
    pub profile: Profile,
    /// The places that were chosen by hand.
    #[serde(skip_serializing_if = "is_default")]
    pub pins: Pins,
    /// The map's file whose heights it has, in place of the seed's.
    #[serde(skip_serializing_if = "is_default")]
    pub height_map: Option<String>,
    /// Where buildings stand.
    #[serde(skip_serializing_if = "is_default")]
    pub cities: Vec<City>,
    /// The map's material for each name in [`Cover::ALL`]. A cover with none has a plain colour.
    pub materials: BTreeMap<String, u32>,
    /// What the brushes did, in order.
    #[serde(skip_serializing_if = "is_default")]
    pub strokes: Vec<Stroke>,
}

impl Default for Terrain {
    fn default() -> Self {
        Self {
            generator: 1,
            position: DVec3::ZERO,
            seed: 0,
            profile: Profile::default(),
            pins: Pins::default(),
            height_map: None,
            cities: Vec::new(),
            materials: BTreeMap::new(),
            strokes: Vec::new(),
        }
    }
}

fn known_generator<'de, D: serde::Deserializer<'de>>(input: D) -> Result<u32, D::Error> {
    match u32::deserialize(input)? {
        known @ 1..=Land::VERSION => Ok(known),
        other => Err(serde::de::Error::custom(format!(
            "the land needs version {other} of the generator, and this Chicane has up to version {}",
            Land::VERSION
        ))),
    }
}

impl Terrain {
    /// Checks what the generator knows the limits of.
    pub(super) fn check_land(&self) -> Result<(), String> {
        Land::new(&self.profile, self.seed, &self.pins).map_err(|it| it.to_string())?;
        Stroke::check_all(&self.strokes).map_err(|it| it.to_string())?;
        if !self.pins.cities.values().all(|it| it.is_finite()) {
            return Err("a city's pin must be finite".into());
        }
        let is_cover = |name: &String| Cover::ALL.iter().any(|it| it.1 == name);
        match self.materials.keys().find(|name| !is_cover(name)) {
            Some(name) => Err(format!("land has no cover {name:.40}")),
            None => Ok(()),
        }
    }
}

impl Piece {
    /// The land that it is.
    pub fn terrain(&self) -> Option<&Terrain> {
        match &self.shape {
            Shape::Terrain(terrain) => Some(terrain),
            _ => None,
        }
    }

    pub(crate) fn terrain_mut(&mut self) -> Option<&mut Terrain> {
        match &mut self.shape {
            Shape::Terrain(terrain) => Some(terrain),
            _ => None,
        }
    }
}
