//! Branches, local roads and trails: each from its town to the nearest greater road.

use chicane_scene::DVec3;

use super::{
    City, Road, RoadPoint, Structure, Tier, cities,
    curve::{self, Curve, SPACING},
    grade::{self, Anchor},
    search::{Ground, Journey},
    survey::{Survey, least},
};
use crate::GenerateError;

/// What a metre beside another road costs. It keeps roads apart, and makes junctions square.
const CROWDING_COST: f64 = 25.0;

/// The highway, and then every town's road. A town that a greater road runs through needs none.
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
    };
    network.keep_clear_of(&highway);
    let (mut roads, mut offered) = (vec![highway], 0);
    for tier in [Tier::Branch, Tier::Local, Tier::Trail] {
        for road in &roads[offered..] {
            network.offer_junctions(road);
        }
        offered = roads.len();
        let towns = cities.iter().enumerate();
        for (_, town) in towns.filter(|(number, _)| cities::tier_of(*number) == tier) {
            let mut greater = roads[..offered].iter().flat_map(|road| &road.points);
            if greater.any(|it| is_open(it) && distance(it, town.position) < it.width.max(SPACING))
            {
                continue;
            }
            let road = [1.0, 0.3, 0.0]
                .iter()
                .find_map(|&care| network.road(town, tier, care));
            let road = road.ok_or_else(|| GenerateError::NoRoad(town.name.clone()))?;
            network.keep_clear_of(&road);
            roads.push(road);
        }
    }
    Ok(roads)
}

fn is_open(point: &RoadPoint) -> bool {
    point.structure == Structure::Ground
}

/// As seen from above.
fn distance(point: &RoadPoint, place: DVec3) -> f64 {
    (point.position - place).truncate().length()
}

struct Network<'a> {
    survey: &'a Survey<'a>,
    ground: Ground<'a>,
    cities: &'a [City],
    crowding: Vec<f64>,
    /// For each node, the point of a greater road that can be joined there.
    junctions: Vec<Option<RoadPoint>>,
}

impl Network<'_> {
    fn keep_clear_of(&mut self, road: &Road) {
        for point in &road.points {
            let (place, radius) = (point.position.truncate(), point.width + self.survey.cell);
            (self.survey).stamp(&mut self.crowding, place, radius, CROWDING_COST);
        }
    }

    /// A junction is on the ground, and not at the mouth of a tunnel or the end of a bridge.
    fn offer_junctions(&mut self, road: &Road) {
        let clear = road.points.windows(7).filter(|it| it.iter().all(is_open));
        let mut points = Vec::from_iter(clear.map(|it| it[3]));
        if points.is_empty() && road.closed {
            points.clone_from(&road.points);
        }
        for point in points {
            let node = self.survey.nearest(point.position.truncate());
            let place = self.survey.place(node).extend(0.0);
            let both = self.junctions[node].into_iter().chain([point]);
            self.junctions[node] = least(both, |it| distance(it, place));
        }
    }

    fn road(&self, town: &City, tier: Tier, care: f64) -> Option<Road> {
        let (survey, start) = (self.survey, town.position.truncate());
        let limits = tier.limits(survey.land.profile());
        let junctions = self.junctions.iter().flatten();
        let nearest = least(junctions, |it| distance(it, town.position))?;
        let (path, goal) = self.ground.search(&Journey {
            start: survey.nearest(start),
            heading: None,
            is_goal: &|node, _| self.junctions[node].is_some(),
            aim: nearest.position.truncate(),
            repulsion: &self.crowding,
            limits,
            care,
        })?;
        let junction = self.junctions[goal]?;
        let inner = path.get(1..path.len() - 1).unwrap_or_default();
        let path = [&[start], inner, &[junction.position.truncate()]].concat();
        let mut points = curve::thin(&path, 0.45 * survey.cell);
        // Heights are found from the junction, and the road is level until it is off the other.
        points.reverse();
        let anchor = Anchor {
            height: junction.position.z,
            points: 2 + (junction.width / 2.0 / SPACING) as usize,
        };
        let closed = false;
        let curve = Curve { points, closed }.smooth(survey.cell, limits.turn_radius)?;
        let mut road = grade::grade(survey.land, self.cities, &curve, tier, anchor);
        road.points.reverse();
        Some(road)
    }
}
