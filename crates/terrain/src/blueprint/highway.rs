//! The loop through the three hubs.

use chicane_scene::DVec2;

use super::{
    City, Limits, Road, Tier,
    cities::HUBS,
    curve::{self, Curve},
    grade::{self, Anchor},
    search::{self, Ground, HEADINGS, Journey},
    survey::{Survey, least},
};
use crate::GenerateError;

/// How far laid road repels the next leg, at a size of 4096, and what a metre costs there.
const REPULSION_RADIUS: f64 = 120.0;
const REPULSION_COST: f64 = 60.0;
/// What a metre through a town costs.
const TOWN_COST: f64 = 30.0;
/// If a loop breaks a limit once it is smooth, the next try heeds the ground less.
const CARES: [f64; 5] = [1.0, 0.6, 0.25, 0.05, 0.0];

/// The straight on which the highway passes through a hub.
#[derive(Clone, Copy)]
struct Passage {
    hub: DVec2,
    heading: usize,
    /// From the hub to the straight's end.
    half: DVec2,
}

struct Ring<'a> {
    survey: &'a Survey<'a>,
    ground: Ground<'a>,
    cities: &'a [City],
    limits: Limits,
    /// What the loop goes round.
    middle: DVec2,
    /// Anticlockwise from the capitol.
    passages: [Passage; HUBS],
}

pub(super) fn lay(survey: &Survey, cities: &[City]) -> Result<Road, GenerateError> {
    let (ring, land) = (Ring::new(survey, cities), survey.land);
    let mut result = ring.curve(CARES[0]);
    for care in &CARES[1..] {
        result = result.or_else(|_| ring.curve(*care));
    }
    let curve = result.map_err(GenerateError::NoLoop)?;
    let start = land.sample(curve.points[0].x, curve.points[0].y);
    let anchor = Anchor {
        heights: vec![start.height.max(grade::lowest(&start))],
    };
    Ok(grade::grade(land, cities, &curve, Tier::Highway, anchor))
}

/// The hubs' centroid, pushed away from the middle hub if the three are nearly in a line.
fn middle_of(hubs: [DVec2; HUBS], size: f64) -> DVec2 {
    let centroid = (hubs[0] + hubs[1] + hubs[2]) / 3.0;
    let opposite = |hub: usize| hubs[(hub + 2) % HUBS] - hubs[(hub + 1) % HUBS];
    let blunt = least(0..HUBS, |&it| -opposite(it).length()).unwrap_or(0);
    let (across, room) = (opposite(blunt).perp(), 0.2 * opposite(blunt).length());
    let across = across.normalize_or_zero();
    let depth = (centroid - hubs[blunt]).dot(across);
    let side = match depth.abs() < 0.1 * room {
        true => (size / 2.0 - centroid).dot(across).signum(),
        false => depth.signum(),
    };
    centroid + across * side * (room - depth * side).max(0.0)
}

impl<'a> Ring<'a> {
    fn new(survey: &'a Survey, cities: &'a [City]) -> Self {
        let limits = Tier::Highway.limits(survey.land.profile());
        let mut hubs = [0, 1, 2].map(|it| cities[it].position.truncate());
        let middle = middle_of(hubs, survey.land.size());
        if !is_between(hubs[1] - middle, hubs[0] - middle, hubs[2] - middle) {
            hubs.swap(1, 2);
        }
        let passages = hubs.map(|hub| {
            let along = (hub - middle).perp();
            let astray = |it: &usize| -search::offset(*it).normalize().dot(along);
            let heading = least(0..HEADINGS, astray).unwrap_or(0);
            let step = search::offset(heading) * survey.cell;
            let half = step * (0.7 * limits.turn_radius / step.length()).ceil();
            Passage { hub, heading, half }
        });
        Self {
            survey,
            ground: Ground::new(survey),
            cities,
            limits,
            middle,
            passages,
        }
    }

    /// One try at the loop, or why it failed.
    fn curve(&self, care: f64) -> Result<Curve, &'static str> {
        let (survey, limits) = (self.survey, self.limits);
        let radius = (REPULSION_RADIUS * survey.land.profile().scale()).max(2.0 * limits.width);
        let mut repulsion = vec![0.0; survey.samples.len()];
        for town in &self.cities[HUBS..] {
            let (place, radius) = (town.position.truncate(), town.radius + limits.width);
            survey.stamp(&mut repulsion, place, radius, TOWN_COST * care);
        }
        // Without this, all three legs could share one pass through the middle.
        let nearest =
            (self.passages.iter().map(|it| it.hub.distance(self.middle))).fold(f64::MAX, f64::min);
        survey.stamp(&mut repulsion, self.middle, 0.3 * nearest, REPULSION_COST);

        let mut points = Vec::new();
        for leg in 0..HUBS {
            let (from, to) = (self.passages[leg], self.passages[(leg + 1) % HUBS]);
            let path = (self.leg(from, to, &repulsion, care)).ok_or("there is no room to turn")?;
            let leg = Curve {
                points: curve::thin(&path, 0.45 * survey.cell),
                closed: false,
            };
            for (from, to) in leg.sides() {
                let stamps = (2.0 * from.distance(to) / radius).ceil();
                for stamp in 0..stamps as u32 {
                    let place = from + (to - from) * (f64::from(stamp) / stamps);
                    survey.stamp(&mut repulsion, place, radius, REPULSION_COST);
                }
            }
            points.extend(leg.points);
        }
        let curve = Curve {
            points,
            closed: true,
        };
        self.checked(curve.smooth(survey.cell, limits.turn_radius))
    }

    /// Each leg keeps to its own wedge around the middle, so no two can cross.
    fn leg(&self, from: Passage, to: Passage, repulsion: &[f64], care: f64) -> Option<Vec<DVec2>> {
        let (survey, middle) = (self.survey, self.middle);
        let fenced = repulsion.iter().enumerate().map(|(node, &cost)| {
            let place = survey.place(node);
            let is_open = place.min(survey.land.size() - place).min_element() > self.limits.width
                && is_between(place - middle, from.hub - middle, to.hub - middle);
            if is_open { cost } else { f64::INFINITY }
        });
        let (start, end) = (from.hub + from.half, to.hub - to.half);
        let goal = survey.nearest(end);
        let (path, _) = self.ground.search(&Journey {
            start: survey.nearest(start),
            heading: Some(from.heading),
            is_goal: &|node, heading| node == goal && heading == to.heading,
            aim: end,
            repulsion: &Vec::from_iter(fenced),
            limits: self.limits,
            care,
        })?;
        // A pinned hub is not on a node.
        Some([&[start], path.get(1..path.len() - 1)?, &[end]].concat())
    }

    /// Smoothing moves the line, so the limits are checked on what comes out of it.
    fn checked(&self, curve: Option<Curve>) -> Result<Curve, &'static str> {
        let mut curve = curve.ok_or("a turn would be too tight")?;
        if curve.overlaps(1.5 * self.limits.width) {
            return Err("it would overlap itself");
        }
        if !curve.points.iter().all(|&it| self.survey.land.contains(it)) {
            return Err("it would leave the square");
        }
        // The capitol comes last, and stays first in the loop.
        for Passage { hub, .. } in self.passages.iter().rev() {
            let nearest = least(0..curve.points.len(), |&it| curve.points[it].distance(*hub));
            curve.points.rotate_left(nearest.unwrap_or(0));
            if curve.points[0].distance(*hub) > self.limits.width / 2.0 {
                return Err("it would miss a hub");
            }
        }
        Ok(curve)
    }
}

/// Whether `direction` is met on turning anticlockwise from `from` to `to`.
fn is_between(direction: DVec2, from: DVec2, to: DVec2) -> bool {
    let (is_after, is_before) = (from.perp_dot(direction) > 0.0, direction.perp_dot(to) > 0.0);
    match from.perp_dot(to) > 0.0 {
        true => is_after && is_before,
        false => is_after || is_before,
    }
}
