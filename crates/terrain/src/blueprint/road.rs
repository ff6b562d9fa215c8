//! Roads, as the blueprint gives them.

use chicane_scene::DVec3;

use crate::Profile;

/// A car turns no more tightly, however narrow its road.
const TIGHTEST_TURN_METRES: f64 = 8.5;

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

impl Tier {
    /// Its name in lower case.
    pub fn name(self) -> &'static str {
        match self {
            Self::Highway => "highway",
            Self::Branch => "branch",
            Self::Local => "local",
            Self::Trail => "trail",
        }
    }

    /// What its roads keep to.
    pub fn limits(self, profile: &Profile) -> Limits {
        let (size, steepness) = match self {
            Self::Highway => (1.0, 1.0),
            Self::Branch => (0.625, 1.25),
            Self::Local => (0.45, 1.5),
            Self::Trail => (0.25, 2.0),
        };
        Limits {
            width: profile.road_width * size,
            turn_radius: (profile.turn_radius * size).max(TIGHTEST_TURN_METRES),
            gradient: profile.gradient * steepness,
        }
    }
}

/// The measures of one tier of road.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Limits {
    /// The width of the carriageway.
    pub width: f64,
    /// The radius of the tightest turn.
    pub turn_radius: f64,
    /// The steepest rise over run.
    pub gradient: f64,
}

/// A road. A lesser one runs from its town to a greater road, bends into that, and ends exactly
/// on one of its points.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Road {
    /// Its rank.
    pub tier: Tier,
    /// Whether the last point leads back to the first, which is not repeated.
    pub closed: bool,
    /// At least two, evenly spaced and about 5 m apart.
    pub points: Vec<RoadPoint>,
}

impl Road {
    /// Each stretch's first point, and where it leads.
    pub fn stretches(&self) -> impl Iterator<Item = (&RoadPoint, DVec3)> {
        let first = self.points.first().filter(|_| self.closed);
        let ends = self.points.iter().skip(1).chain(first);
        self.points.iter().zip(ends.map(|end| end.position))
    }

    /// Its length in metres.
    pub fn length(&self) -> f64 {
        let stretches = self.stretches();
        stretches.map(|(from, to)| from.position.distance(to)).sum()
    }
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

impl Structure {
    /// Its name in lower case.
    pub fn name(self) -> &'static str {
        match self {
            Self::Ground => "ground",
            Self::Bridge => "bridge",
            Self::Tunnel => "tunnel",
        }
    }
}
