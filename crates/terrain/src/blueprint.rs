//! The plan of a land's cities and roads.

mod cities;
mod curve;
mod grade;
mod highway;
mod lesser;
mod mainland;
mod merge;
mod names;
mod road;
mod search;
mod survey;

use chicane_scene::DVec3;
use serde::{Deserialize, Serialize};

use crate::{Crater, GenerateError, Land};
pub use road::{Limits, Road, RoadPoint, Structure, Tier};
use survey::Survey;

/// A land's cities and roads.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Blueprint {
    /// The capitol, the other two hubs, and then the towns.
    pub cities: Vec<City>,
    /// The highway, and then the lesser roads, each after the road that it joins.
    pub roads: Vec<Road>,
    /// Where the impact was.
    pub crater: Crater,
}

impl Blueprint {
    /// Places the cities and lays every road.
    pub fn new(land: &Land) -> Result<Self, GenerateError> {
        Self::with_progress(land, |_| ())
    }

    /// The same, telling `begun` each stage's name: `survey`, `cities`, `highway` and `roads`.
    pub fn with_progress(
        land: &Land,
        mut begun: impl FnMut(&'static str),
    ) -> Result<Self, GenerateError> {
        begun("survey");
        let survey = Survey::new(land)?;
        begun("cities");
        let cities = cities::place(&survey)?;
        begun("highway");
        let highway = highway::lay(&survey, &cities)?;
        begun("roads");
        let roads = lesser::lay(&survey, &cities, highway)?;
        Ok(Self {
            cities,
            roads,
            crater: land.crater(),
        })
    }

    /// The same cities as [`Blueprint::new`] gives, and no roads. It is quick enough
    /// to follow a slider.
    pub fn without_roads(land: &Land) -> Result<Self, GenerateError> {
        Ok(Self {
            cities: cities::place(&Survey::new(land)?)?,
            crater: land.crater(),
            ..Self::default()
        })
    }

    /// The loop through the three hubs. It starts in the capitol and runs anticlockwise.
    pub fn highway(&self) -> Option<&Road> {
        self.roads.iter().find(|road| road.tier == Tier::Highway)
    }
}

/// A hub or a town.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct City {
    /// No other city of the land has this name.
    pub name: String,
    /// Its middle, on the ground.
    pub position: DVec3,
    /// How far its buildings reach.
    pub radius: f64,
    /// Whether the highway runs through it.
    pub hub: bool,
    /// Whether it is the hub by the crater.
    pub capitol: bool,
}
