//! The plan of a land's cities and roads.

use std::time::Duration;

use chicane_scene::DVec3;

use crate::Crater;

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

/// A road's rank, from the greatest to the least.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
#[allow(missing_docs)]
pub enum Tier {
    Highway,
    Branch,
    Local,
    Trail,
}

/// A road. A lesser one runs from its town to a point of a greater road, and ends exactly there.
#[derive(Clone, Debug, PartialEq)]
pub struct Road {
    /// Its rank.
    pub tier: Tier,
    /// Whether the last point leads back to the first, which is not repeated.
    pub closed: bool,
    /// At least two, evenly spaced and about 5 m apart.
    pub points: Vec<RoadPoint>,
}

/// A point of a road, and the stretch from it to the next.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct RoadPoint {
    /// The middle of the carriageway.
    pub position: DVec3,
    /// The width of the carriageway.
    pub width: f64,
    /// What carries or covers the stretch.
    pub structure: Structure,
}

/// What carries or covers a stretch of road.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Structure {
    /// The ground, with a cutting or an embankment as needed.
    Ground,
    /// A deck over water or a valley.
    Bridge,
    /// A bore, with land above it.
    Tunnel,
}
