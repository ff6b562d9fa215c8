//! A gate or spawn that faces against the rest of its route.

use std::collections::BTreeMap;

use chicane_map::{
    compile::line::Line,
    source::{Entity, Route},
};
use chicane_scene::{DVec3, Edit, Id, angles_of, rotation_of};

use super::gate_off_road::gates;
use crate::{
    Problem,
    course::{Course, called},
    triangle::{least, nearest_on},
};

/// A thing whose heading agrees less than this with the way faces backwards.
const AGAINST: f64 = -0.2;

fn ahead(entity: &Entity) -> DVec3 {
    rotation_of(entity.angles).x_axis
}

pub fn backwards<'a>(
    course: &Course<'a>,
    route: &Route,
    line: Option<&Line>,
) -> Vec<(Id, &'a Entity)> {
    let mut things = Vec::from_iter(gates(course, route));
    let own = course.source.spawn_of(route);
    let spawn =
        (course.entities("spawn")).find(|it| own.is_some_and(|own| std::ptr::eq(own, it.1)));
    things.extend(spawn);
    if let Some(line) = line.filter(|_| route.line.len() >= 2) {
        let way = |at: DVec3| {
            let back = line
                .points
                .last()
                .filter(|_| line.closed)
                .map(|&it| [it, line.points[0]]);
            let legs = line.points.windows(2).map(|it| [it[0], it[1]]).chain(back);
            let leg = least(legs, |&leg| nearest_on(leg, at).distance(at));
            leg.map_or(DVec3::ZERO, |[from, to]| (to - from).normalize_or_zero())
        };
        things.retain(|it| ahead(it.1).dot(way(it.1.position)) < AGAINST);
        return things;
    }
    // On each road most of them are taken to be right; in a tie, the first.
    let mut roads: BTreeMap<u32, Vec<_>> = BTreeMap::new();
    for thing in things {
        if let Some((road, station)) = course.road_near(thing.1.position, course.metre) {
            roads
                .entry(road)
                .or_default()
                .push((thing, ahead(thing.1).dot(station.ahead)));
        }
    }
    let is_complete = line.is_some_and(|line| line.is_complete);
    let wrong = roads.into_values().flat_map(|mut things| {
        let votes: f64 = things.iter().map(|it| it.1.signum()).sum();
        let sense = (votes + things[0].1.signum() / 2.0).signum();
        // Where the roads do lead through every gate, one road is driven both ways.
        let is_spawn = |id: Id| spawn.is_some_and(|it| it.0 == id);
        let start = things
            .iter()
            .find(|it| Some(it.0.0) == route.start.map(Id::Entity));
        let start = start.map_or(0.0, |it| it.1.signum());
        things.retain(|((id, _), agreement)| match is_complete {
            true => is_spawn(*id) && agreement * start < AGAINST,
            false => agreement * sense < AGAINST,
        });
        things.into_iter().map(|it| it.0)
    });
    wrong.collect()
}

pub fn check(course: &Course) -> Vec<Problem> {
    let mut problems = BTreeMap::new();
    for (_, route, line) in &course.routes {
        for (id, entity) in backwards(course, route, line.as_ref()) {
            let sort = entity.purpose.sort();
            let [what, route] = [called(sort, &entity.name), called("route", &route.name)];
            let message = format!("The {what} faces backwards on the {route}");
            let turned = angles_of(rotation_of(entity.angles) * rotation_of(DVec3::Z * 180.0));
            let problem = Problem::warning("gate-backwards", id, message).at(entity.position);
            let problem = problem.error_if(sort == "gate");
            problems.insert(
                id,
                problem.fix("Turn it round", Edit::set([id], "angles", turned)),
            );
        }
    }
    problems.into_values().collect()
}
