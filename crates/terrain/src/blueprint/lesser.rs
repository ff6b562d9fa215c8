//! Branches, local roads and trails: each from its town to the nearest greater road.

use chicane_scene::{Bounds, DVec3};

use super::{
    City, Limits, Road, RoadPoint, Structure, Tier, cities,
    curve::{self, Curve, SPACING},
    grade,
    merge::merge,
    search::{Ground, Journey},
    survey::{Survey, least},
};
use crate::GenerateError;

/// What a metre beside another road costs. It keeps roads apart, and makes junctions square.
const CROWDING_COST: f64 = 25.0;
/// What a metre costs where an earlier try ran into another road.
const CLASH_COST: f64 = 400.0;
/// How much the ground counts in each try.
const CARES: [f64; 8] = [1.0, 1.0, 1.0, 1.0, 0.3, 0.3, 0.0, 0.0];
/// The least room between the edges of two roads, and the least height where one crosses the other.
const ROOM_METRES: f64 = 4.0;
const HEADROOM_METRES: f64 = 11.0;
/// How far above or below its town a road may start, on an embankment or in a cutting.
const LANDING_METRES: f64 = 3.0;
/// A point in another road's way is as bad as missing the town by this height.
const CLASH_METRES: f64 = 4.0;
/// A road climbs at about this share of its gradient, and not at all for so far by its junction.
const CLIMBING_SHARE: f64 = 0.8;
const LEVEL_METRES: f64 = 40.0;

/// The highway, and then every town's road. A town that a road runs through needs none.
pub(super) fn lay(
    survey: &Survey,
    cities: &[City],
    highway: Road,
) -> Result<Vec<Road>, GenerateError> {
    let mut network = Network {
        survey,
        ground: Ground::new(survey),
        cities,
        crowding: vec![0.0; survey.samples.len()],
        junctions: vec![None; survey.samples.len()],
        roads: Vec::new(),
    };
    network.add(highway);
    // A road that grazed a town would be in the way of the town's own.
    let room = survey.land.profile().road_width + survey.cell;
    for town in cities.iter().filter(|it| !it.hub) {
        let place = town.position.truncate();
        survey.stamp(&mut network.crowding, place, room, CROWDING_COST);
    }
    let mut offered = 0;
    for tier in [Tier::Branch, Tier::Local, Tier::Trail] {
        for road in offered..network.roads.len() {
            network.offer_junctions(road);
        }
        offered = network.roads.len();
        let towns = cities.iter().enumerate();
        for (_, town) in towns.filter(|(number, _)| cities::tier_of(*number) == tier) {
            let mut laid = network.roads.iter().flat_map(|road| &road.points);
            if laid.any(|it| is_open(it) && distance(it, town.position) < it.width.max(SPACING)) {
                continue;
            }
            let road = network.road(town, tier);
            network.add(road.ok_or_else(|| GenerateError::NoRoad(town.name.clone()))?);
        }
    }
    Ok(network.roads)
}

fn is_open(point: &RoadPoint) -> bool {
    point.structure == Structure::Ground
}

/// As seen from above.
fn distance(point: &RoadPoint, place: DVec3) -> f64 {
    (point.position - place).truncate().length()
}

/// Whether two roads are in each other's way at these points. One may pass over the other's tunnel,
/// but under its bridge only if they are joined: piers keep clear of no other road.
fn clash(a: &RoadPoint, b: &RoadPoint, are_joined: bool) -> bool {
    let (low, high) = if a.position.z < b.position.z {
        (a, b)
    } else {
        (b, a)
    };
    let rise = high.position.z - low.position.z;
    let is_crossing =
        low.structure == Structure::Tunnel || (are_joined && high.structure == Structure::Bridge);
    // A step between them needs room for a bed and a wall.
    let room = (a.width + b.width) / 2.0 + ROOM_METRES + 3.0 * rise.min(1.0) + rise / 4.0;
    !(is_crossing && rise > HEADROOM_METRES)
        && (a.position - b.position).truncate().length_squared() < room * room
}

/// A point of a road that can be joined.
#[derive(Clone, Copy)]
struct Junction {
    road: usize,
    index: usize,
    point: RoadPoint,
}

struct Network<'a> {
    survey: &'a Survey<'a>,
    ground: Ground<'a>,
    cities: &'a [City],
    crowding: Vec<f64>,
    /// For each node, where a greater road can be joined there.
    junctions: Vec<Option<Junction>>,
    roads: Vec<Road>,
}

impl Network<'_> {
    fn add(&mut self, road: Road) {
        for point in &road.points {
            let (place, radius) = (point.position.truncate(), point.width + self.survey.cell);
            (self.survey).stamp(&mut self.crowding, place, radius, CROWDING_COST);
        }
        self.roads.push(road);
    }

    /// A junction is on the ground, and not at the mouth of a tunnel or the end of a bridge.
    fn offer_junctions(&mut self, road: usize) {
        let Road { points, closed, .. } = &self.roads[road];
        let clear = (3..)
            .zip(points.windows(7))
            .filter(|it| it.1.iter().all(is_open));
        let mut indices = Vec::from_iter(clear.map(|it| it.0));
        if indices.is_empty() && *closed {
            indices.extend(0..points.len());
        }
        for index in indices {
            let point = points[index];
            let node = self.survey.nearest(point.position.truncate());
            let place = self.survey.place(node).extend(0.0);
            let both = self.junctions[node]
                .into_iter()
                .chain([Junction { road, index, point }]);
            self.junctions[node] = least(both, |it| distance(&it.point, place));
        }
    }

    /// The first try that starts on the ground and keeps clear of the other roads, or else the one
    /// that comes nearest to that. Each avoids what went wrong before.
    fn road(&self, town: &City, tier: Tier) -> Option<Road> {
        let (survey, mut tries) = (self.survey, Vec::new());
        let (mut repulsion, mut failed) = (self.crowding.clone(), Vec::new());
        let limits = tier.limits(survey.land.profile());
        // The share of a steady climb's length that must lie between the town and its junction.
        let mut run_up = 0.0;
        for care in CARES {
            let is_free = |Junction { point, .. }: &Junction| {
                let (at, room) = (point.position, point.width + limits.turn_radius);
                let climb = (at.z - town.position.z).abs() / (CLIMBING_SHARE * limits.gradient);
                distance(point, town.position) >= run_up * (climb + LEVEL_METRES)
                    && failed.iter().all(|it| distance(it, at) > room)
            };
            let Some((path, junction)) = self.path(town, limits, care, &repulsion, &is_free) else {
                break;
            };
            let Some((road, shared)) = self.graded(path, junction, tier) else {
                failed.push(junction.point);
                continue;
            };
            let clashes = self.clashes(&road, junction.road, shared);
            let miss = (road.points[0].position.z - town.position.z).abs();
            if miss > LANDING_METRES {
                run_up = f64::max(run_up + 0.2, 0.8);
                failed.push(junction.point);
            } else if clashes.is_empty() {
                return Some(road);
            }
            for point in &clashes {
                let (place, radius) = (point.position.truncate(), point.width + survey.cell);
                survey.stamp(&mut repulsion, place, radius, CLASH_COST);
            }
            failed.extend(&clashes);
            tries.push((clashes.len() as f64 * CLASH_METRES + miss, road));
        }
        least(tries, |it| it.0).map(|it| it.1)
    }

    /// The way from a free junction to a town.
    fn path(
        &self,
        town: &City,
        limits: Limits,
        care: f64,
        repulsion: &[f64],
        is_free: &dyn Fn(&Junction) -> bool,
    ) -> Option<(Curve, Junction)> {
        let (survey, start) = (self.survey, town.position.truncate());
        let junctions = self.junctions.iter().flatten().filter(|it| is_free(it));
        let nearest = least(junctions, |it| distance(&it.point, town.position))?;
        let (path, goal) = self.ground.search(&Journey {
            start: survey.nearest(start),
            heading: None,
            is_goal: &|node, _| self.junctions[node].as_ref().is_some_and(is_free),
            aim: nearest.point.position.truncate(),
            repulsion,
            limits,
            care,
        })?;
        let junction = self.junctions[goal]?;
        let inner = path.get(1..path.len() - 1).unwrap_or_default();
        let path = [&[start], inner, &[junction.point.position.truncate()]].concat();
        let (mut points, closed) = (curve::thin(&path, 0.45 * survey.cell), false);
        points.reverse();
        Some((Curve { points, closed }, junction))
    }

    /// The road along a path, from its town, and how many of its last points lie by its parent.
    fn graded(&self, path: Curve, junction: Junction, tier: Tier) -> Option<(Road, usize)> {
        let land = self.survey.land;
        let limits = tier.limits(land.profile());
        let path = path.smooth(self.survey.cell, limits.turn_radius)?;
        let (curve, anchor) = merge(&path, &self.roads[junction.road], junction.index, limits)?;
        let shared = anchor.heights.len();
        let mut road = grade::grade(land, self.cities, &curve, tier, anchor);
        road.points.reverse();
        Some((road, shared))
    }

    /// The points of a new road that are in the way of another.
    fn clashes(&self, road: &Road, parent: usize, shared: usize) -> Vec<RoadPoint> {
        let (points, mut found) = (&road.points, Vec::new());
        let around = Bounds::of(points.iter().map(|it| it.position));
        let (middle, reach) = (around.centre(), around.size().length() / 2.0 + 100.0);
        for (number, other) in self.roads.iter().enumerate() {
            let near = Vec::from_iter(
                other
                    .points
                    .iter()
                    .filter(|it| distance(it, middle) < reach),
            );
            let own = &points[..points.len() - if number == parent { shared } else { 0 }];
            let is_in_way =
                |own: &&RoadPoint| near.iter().any(|it| clash(own, it, number == parent));
            found.extend(own.iter().filter(is_in_way));
        }
        found
    }
}
