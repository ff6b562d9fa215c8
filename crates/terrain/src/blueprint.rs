//! The plan of a land's cities and roads.

mod cities;
mod curve;
mod grade;
mod highway;
mod lesser;
mod mainland;
mod names;
mod road;
mod search;
mod survey;

use std::time::{Duration, Instant};

use chicane_scene::DVec3;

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
    /// Each stage's name and how long it took. Nothing else differs between two runs.
    pub timings: Vec<(&'static str, Duration)>,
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
        let mut timings = Vec::new();
        let mut stages = Stages(&mut timings, &mut begun);
        let survey = stages.run("survey", || Survey::new(land))?;
        let cities = stages.run("cities", || cities::place(&survey))?;
        let highway = stages.run("highway", || highway::lay(&survey, &cities))?;
        let roads = stages.run("roads", || lesser::lay(&survey, &cities, highway))?;
        Ok(Self {
            cities,
            roads,
            crater: land.crater(),
            timings,
        })
    }

    /// The same cities as [`Blueprint::new`] gives, and no roads or timings. It is quick enough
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

struct Stages<'a>(
    &'a mut Vec<(&'static str, Duration)>,
    &'a mut dyn FnMut(&'static str),
);

impl Stages<'_> {
    fn run<T>(&mut self, name: &'static str, work: impl FnOnce() -> T) -> T {
        self.1(name);
        let start = Instant::now();
        let result = work();
        self.0.push((name, start.elapsed()));
        result
    }
}

/// A hub or a town.
#[derive(Clone, Debug, Default, PartialEq)]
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
