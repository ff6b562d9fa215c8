//! What the user chooses: the profile, and the places that are pinned.

use std::{collections::BTreeMap, ops::RangeInclusive};

use chicane_scene::DVec2;
use serde::{Deserialize, Serialize};

use crate::GenerateError;

/// The settings of the generator, as stored in RON. `relief` and the two radii of the impact are
/// metres at a size of 4096, and scale with the size. The roads' measures do not.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Profile {
    /// The version of this format.
    pub version: u32,
    /// The side of the square, in metres.
    pub size: u32,
    /// From the deepest sea bed to the highest possible peak.
    pub relief: f64,
    /// The mean sea level, as a share of the relief.
    pub sea: f64,
    /// How much of the interior rises into ranges; 0 is none.
    pub mountains: f64,
    /// How high the hills are; 0 is a plain.
    pub hills: f64,
    /// Added to the temperature, which runs from 0 at the ice to 1 at the equator.
    pub warmth: f64,
    /// The radius of the crater's rim; 0 is no crater.
    pub crater_radius: f64,
    /// The mean radius of the wasteland.
    pub wasteland_radius: f64,
    /// How many towns there are besides the three hubs, if the land has room.
    pub towns: u32,
    /// The highway's width in metres.
    pub road_width: f64,
    /// The radius of the highway's tightest turn in metres.
    pub turn_radius: f64,
    /// The highway's steepest rise over run.
    pub gradient: f64,
    /// What a metre of bridge costs, in metres of level road.
    pub bridge_cost: f64,
    /// What a metre of tunnel costs, in metres of level road.
    pub tunnel_cost: f64,
}

impl Default for Profile {
    fn default() -> Self {
        Self {
            version: Self::VERSION,
            size: 8192,
            relief: 400.0,
            sea: 0.2,
            mountains: 1.0,
            hills: 1.0,
            warmth: 0.0,
            crater_radius: 400.0,
            wasteland_radius: 780.0,
            towns: 15,
            road_width: 16.0,
            turn_radius: 30.0,
            gradient: 0.12,
            bridge_cost: 20.0,
            tunnel_cost: 6.0,
        }
    }
}

macro_rules! presets {
    ($($name:literal),*) => {
        &[$(($name, include_str!(concat!("../../../assets/profiles/", $name, ".ron")))),*]
    };
}

const PRESETS: &[(&str, &str)] = presets!["tiny", "small", "medium", "large", "huge", "alpine"];

/// The ranges of the numbers that shape the land.
#[allow(missing_docs)]
impl Profile {
    pub const SIZE: RangeInclusive<f64> = 512.0..=8192.0;
    pub const RELIEF: RangeInclusive<f64> = 50.0..=1000.0;
    pub const SEA: RangeInclusive<f64> = 0.0..=1.0;
    pub const MOUNTAINS: RangeInclusive<f64> = 0.0..=2.0;
    pub const HILLS: RangeInclusive<f64> = 0.0..=2.0;
    pub const WARMTH: RangeInclusive<f64> = -1.0..=1.0;
    pub const CRATER_RADIUS: RangeInclusive<f64> = 0.0..=1000.0;
    pub const WASTELAND_RADIUS: RangeInclusive<f64> = 0.0..=2000.0;
}

impl Profile {
    /// The newest version that can be read.
    pub(crate) const VERSION: u32 = 1;
    /// The longest text that is read, in bytes.
    pub const MAX_BYTES: usize = 1 << 16;

    /// The default profile at another size.
    pub fn sized(size: u32) -> Self {
        Self {
            size,
            ..Self::default()
        }
    }

    /// The names that [`Profile::preset`] knows.
    pub fn preset_names() -> impl Iterator<Item = &'static str> {
        PRESETS.iter().map(|preset| preset.0)
    }

    /// A built-in profile, by its name in any letter case.
    pub fn preset(name: &str) -> Option<Self> {
        let (_, text) = PRESETS.iter().find(|it| it.0.eq_ignore_ascii_case(name))?;
        Self::from_ron(text).ok()
    }

    /// Reads and checks a profile. What the text leaves out has its default.
    pub fn from_ron(text: &str) -> Result<Self, GenerateError> {
        #[derive(Deserialize)]
        #[serde(rename = "Profile")]
        struct Versioned {
            version: u32,
        }
        if text.len() > Self::MAX_BYTES {
            let cause = format!("it is longer than {} bytes", Self::MAX_BYTES);
            return Err(GenerateError::NotProfile(cause));
        }
        let text = text.trim_start_matches('\u{feff}');
        if text.trim().is_empty() {
            return Err(GenerateError::NotProfile("it is empty".into()));
        }
        // A comment ends only at a line feed.
        let text = &text.replace("\r\n", "\n").replace('\r', "\n");
        // A later version may have new fields, and its number is the better thing to report.
        if let Ok(Versioned { version }) = ron::from_str(text) {
            check_version(version)?;
        }
        let profile: Self =
            ron::from_str(text).map_err(|cause| GenerateError::NotProfile(cause.to_string()))?;
        profile.check()?;
        Ok(profile)
    }

    /// Each number's name, its value and what it may be, as sliders need them.
    pub fn ranges(&self) -> Vec<(&'static str, f64, RangeInclusive<f64>)> {
        vec![
            ("size", self.size.into(), Self::SIZE),
            ("relief", self.relief, Self::RELIEF),
            ("sea", self.sea, Self::SEA),
            ("mountains", self.mountains, Self::MOUNTAINS),
            ("hills", self.hills, Self::HILLS),
            ("warmth", self.warmth, Self::WARMTH),
            ("crater_radius", self.crater_radius, Self::CRATER_RADIUS),
            (
                "wasteland_radius",
                self.wasteland_radius,
                Self::WASTELAND_RADIUS,
            ),
            ("towns", self.towns.into(), 0.0..=60.0),
            ("road_width", self.road_width, 6.0..=30.0),
            ("turn_radius", self.turn_radius, 20.0..=150.0),
            ("gradient", self.gradient, 0.04..=0.3),
            ("bridge_cost", self.bridge_cost, 1.0..=1000.0),
            ("tunnel_cost", self.tunnel_cost, 1.0..=1000.0),
        ]
    }

    /// Refuses a number that is out of its range.
    pub(crate) fn check(&self) -> Result<(), GenerateError> {
        check_version(self.version)?;
        match (self.ranges().into_iter()).find(|(_, value, range)| !range.contains(value)) {
            Some((field, value, range)) => Err(GenerateError::OutOfRange {
                field,
                value,
                range,
            }),
            None => Ok(()),
        }
    }

    /// What a length at a size of 4096 is multiplied by.
    pub fn scale(&self) -> f64 {
        f64::from(self.size) / 4096.0
    }
}

fn check_version(version: u32) -> Result<(), GenerateError> {
    match (1..=Profile::VERSION).contains(&version) {
        true => Ok(()),
        false => Err(GenerateError::Version(version)),
    }
}

/// Places that the user has chosen in the generator's stead, in metres.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Pins {
    /// The point of impact.
    pub crater: Option<DVec2>,
    /// Cities by number: 0 is the capitol, 1 and 2 are the other hubs, and the towns follow.
    pub cities: BTreeMap<usize, DVec2>,
}
