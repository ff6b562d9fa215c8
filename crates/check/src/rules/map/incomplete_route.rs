//! A route that cannot be timed or driven from its start to its stop, or a map with no route.

use chicane_map::{compile::line::Line, source::Route};
use chicane_scene::{Edit, Id};

use super::{gate_backwards, gate_off_road};
use crate::{
    Problem,
    course::{Course, called},
    triangle::least,
};

const RULE: &str = "incomplete-route";
/// A shorter road has no room for gates.
const SHORTEST_ROAD: f64 = 16.0;

pub fn check(course: &Course) -> Vec<Problem> {
    if course.routes.is_empty() {
        return Vec::from_iter(no_route(course).filter(|_| !course.has_tile_race()));
    }
    let problems = course.routes.iter().flat_map(|(number, route, line)| {
        let id = Id::Route(*number);
        let mut problems = links(course, id, route);
        if problems.is_empty() {
            problems.extend(no_way(course, id, route, line.as_ref()));
        }
        problems
    });
    problems.collect()
}

fn no_route(course: &Course) -> Option<Problem> {
    let loops = course.roads.iter().filter(|it| it.1.is_closed());
    let longest = least(loops, |it| -it.1.length());
    let (&road, spline) = longest.or_else(|| least(&course.roads, |it| -it.1.length()))?;
    let road = Id::Piece(road);
    let edit = (spline.length() >= SHORTEST_ROAD * course.metre).then_some(Edit::AddRoute { road });
    let message = "The map has a road, but no route to race";
    let problem = Problem::warning(RULE, road, message.into()).at(spline.at(0.0).position);
    Some(problem.fix("Add a route along the road", edit))
}

/// What the route lacks, or names wrongly. What it names and the map lacks is a dangling link.
fn links(course: &Course, id: Id, route: &Route) -> Vec<Problem> {
    let what = called("route", &route.name);
    let known = [route.start, route.stop, route.spawn].into_iter();
    let at = known
        .filter_map(|it| course.entity(it))
        .next()
        .map(|it| it.position);
    let mut problems = Vec::new();
    for (role, gate) in [("start", route.start), ("stop", route.stop)] {
        if gate.is_none() {
            let start = course
                .entity(route.start)
                .filter(|it| it.purpose.sort() == "gate");
            let road = start.and_then(|it| course.road_near(it.position, course.metre));
            let circuit = route
                .start
                .filter(|_| road.is_some_and(|it| course.roads[&it.0].is_closed()));
            let edit = circuit.map(|it| Edit::set([id], "stop", &*Id::Entity(it).to_string()));
            let problem = Problem::warning(RULE, id, format!("The {what} has no {role} gate"));
            // The game takes a timer that nothing fires.
            let problem = problem.error_if(!course.is_on_foot());
            problems.push(problem.at(at).fix("Stop at the start gate", edit));
        }
    }
    let checkpoints = route.checkpoints.iter().map(|it| it.gate);
    let is_gate =
        |it: &u32| (course.entity(Some(*it))).is_some_and(|it| it.purpose.sort() == "gate");
    let named = [
        ("start", route.start),
        ("stop", route.stop),
        ("spawn", route.spawn),
    ];
    let named = named
        .into_iter()
        .chain(checkpoints.clone().map(|it| ("checkpoint", Some(it))));
    for (role, number) in named {
        let wanted = if role == "spawn" { role } else { "gate" };
        let Some(entity) = course
            .entity(number)
            .filter(|it| it.purpose.sort() != wanted)
        else {
            continue;
        };
        let gates = checkpoints
            .clone()
            .filter(is_gate)
            .map(|it| Id::Entity(it).to_string());
        let edit = match role {
            "checkpoint" => Some(Edit::set(
                [id],
                "checkpoints",
                &*Vec::from_iter(gates).join(", "),
            )),
            "spawn" => Some(Edit::set([id], role, "none")),
            _ => None,
        };
        let found = called(entity.purpose.sort(), &entity.name);
        let message = format!("The {what} has the {found} for a {role}, which is no {wanted}");
        let problem = Problem::error(RULE, id, message).at(entity.position);
        problems.push(problem.fix("Take it out of the route", edit));
    }
    problems
}

fn no_way(course: &Course, id: Id, route: &Route, line: Option<&Line>) -> Option<Problem> {
    let (start, _) = (course.entity(route.start)?, course.entity(route.stop)?);
    // Among boxes and ramps, straight from gate to gate is all that can be known.
    let is_on_a_road = course.road_near(start.position, course.metre).is_some();
    let is_astray = |(_, gate)| gate_off_road::fault(course, route, line, gate).is_some();
    if line.is_some_and(|line| line.is_complete || !is_on_a_road)
        || gate_off_road::gates(course, route).any(is_astray)
        || !gate_backwards::backwards(course, route, line).is_empty()
    {
        return None;
    }
    let what = called("route", &route.name);
    let message = match route.start == route.stop {
        true => format!("No road leads through the gates of the {what} and back to its start"),
        false => format!("No road leads through the gates of the {what} to its stop"),
    };
    Some(Problem::warning(RULE, id, message).at(start.position))
}
