//! A gate of a route that a car on the road does not pass through.

use std::collections::BTreeMap;

use chicane_map::{
    compile::{line::Line, road::LIFT_METRES},
    source::{Entity, Route},
};
use chicane_scene::{DVec3, Edit, Id, angles_of, rotation_of};

use crate::{
    Problem, Severity,
    course::{Course, called},
    ground::{RIDE_HEIGHT, STRAYED},
};

/// How far away a road is looked for.
const REACH: f64 = 200.0;

/// The gates of a route, from its start to its stop, each end once.
pub fn gates<'a>(course: &Course<'a>, route: &Route) -> impl Iterator<Item = (Id, &'a Entity)> {
    let checkpoints = route.checkpoints.iter().map(|it| it.gate);
    let stop = route.stop.filter(|_| route.stop != route.start);
    let numbers = route.start.into_iter().chain(checkpoints).chain(stop);
    let entities = numbers.filter_map(|it| Some((Id::Entity(it), course.entity(Some(it))?)));
    entities.filter(|it| it.1.purpose.sort() == "gate")
}

/// How a gate misses the road, in words that follow "is".
pub fn fault(
    course: &Course,
    route: &Route,
    line: Option<&Line>,
    gate: &Entity,
) -> Option<(Severity, String)> {
    let [left, right, _, top] = gate.gate_corners()?;
    let (ground, ride) = (course.ground, RIDE_HEIGHT * course.metre);
    let mut sill = (1..16).map(|step| left.lerp(right, f64::from(step) / 16.0));
    let (low, high) = (ride - (top.z - left.z).max(0.0), ride + course.metre / 2.0);
    if !sill.any(|at| ground.is_on_road(at, low..=high)) {
        // A gate in the air may be for a jump.
        let is_jump = ground.is_on_road(gate.position, 0.0..=STRAYED * course.metre);
        let severity = if is_jump {
            Severity::Warning
        } else {
            Severity::Error
        };
        return Some((severity, ground.miss(gate.position)));
    }
    let is_on_a_road = |gate: &Entity| {
        course
            .road_near(gate.position, left.distance(right) / 2.0)
            .is_some()
    };
    let mut others = gates(course, route).filter(|it| !std::ptr::eq(it.1, gate));
    let is_the_only_one = line.is_none_or(|line| !line.is_complete)
        && !is_on_a_road(gate)
        && gates(course, route).count() > 2
        && others.all(|it| is_on_a_road(it.1));
    let words = "beside the road that the other gates are on";
    is_the_only_one.then(|| (Severity::Warning, words.into()))
}

pub fn check(course: &Course) -> Vec<Problem> {
    let mut problems = BTreeMap::new();
    for (_, route, line) in &course.routes {
        for (id, gate) in gates(course, route) {
            if let Some((severity, words)) = fault(course, route, line.as_ref(), gate) {
                let message = format!("The {} is {words}", called("gate", &gate.name));
                let problem = Problem::warning("gate-off-road", id, message).at(gate.position);
                let problem = problem.error_if(severity == Severity::Error);
                problems.insert(
                    id,
                    problem.fix("Put it across the road", across(course, id, gate)),
                );
            }
        }
    }
    problems.into_values().collect()
}

fn across(course: &Course, id: Id, gate: &Entity) -> Option<Edit> {
    let Some((_, station)) = course.road_near(gate.position, REACH * course.metre) else {
        let place = course
            .ground
            .road_at(gate.position, STRAYED * course.metre)?
            .0;
        return Some(Edit::set([id], "position", place));
    };
    let mut frame = station.rotation();
    if rotation_of(gate.angles).x_axis.dot(station.ahead) < 0.0 {
        frame *= rotation_of(DVec3::Z * 180.0);
    }
    let place = station.position + DVec3::Z * LIFT_METRES * course.metre;
    Some(Edit::All(vec![
        Edit::set([id], "position", place),
        Edit::set([id], "angles", angles_of(frame)),
    ]))
}
