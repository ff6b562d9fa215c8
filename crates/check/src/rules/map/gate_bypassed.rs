//! A pit lane or short cut that leads round a gate which its route needs.

use chicane_map::{
    compile::{line::Line, road::Spline},
    source::{Entity, Route},
};
use chicane_scene::{DVec3, Edit, Id, rotation_of};

use super::gate_off_road::gates;
use crate::{
    Problem,
    course::{Course, called},
    triangle::{crossing, least},
};

const STEPS: u32 = 128;
/// A line passes a place on its road if one of its points is within this of that road's edge.
const NEAR: f64 = 4.0;
/// A gate may be widened to take in a branch that passes this near to its middle.
const REACH: f64 = 60.0;

pub fn check(course: &Course) -> Vec<Problem> {
    let mut problems = Vec::new();
    for (&piece, spline) in &course.roads {
        let road = course.source.pieces.get(&piece).and_then(|it| it.road());
        let is_branch = road.is_some_and(|it| it.forks_from.is_some() && it.joins.is_some());
        let mut lines = course.routes.iter().filter_map(|it| it.2.as_ref());
        // A branch that some route takes was built for that one.
        if !is_branch || lines.any(|line| takes(course, line, spline)) {
            continue;
        }
        for (number, route, line) in &course.routes {
            let line = line.as_ref().filter(|it| it.is_complete);
            let passed = line.and_then(|line| passed(course, route, line, spline));
            for (id, gate) in passed.into_iter().flatten() {
                problems.extend(problem(course, *number, route, (id, gate), piece));
            }
        }
    }
    problems
}

/// The index of the line's point that is nearest to a place, if the line passes there.
fn place(course: &Course, line: &Line, at: DVec3) -> Option<usize> {
    let away = |&index: &usize| line.points[index].distance(at);
    least(0..line.points.len(), away)
        .filter(|it| away(it) <= line.half_widths[*it] + NEAR * course.metre)
}

fn takes(course: &Course, line: &Line, branch: &Spline) -> bool {
    [0.25, 0.5, 0.75].into_iter().all(|share| {
        let at = branch.at(branch.length() * share).position;
        place(course, line, at).is_some()
    })
}

/// The required gates on the part of a line that a branch stands in for.
fn passed<'a>(
    course: &Course<'a>,
    route: &Route,
    line: &Line,
    branch: &Spline,
) -> Option<Vec<(Id, &'a Entity)>> {
    let (count, ends) = (
        line.points.len(),
        [branch.at(0.0), branch.at(branch.length())],
    );
    let [from, to] = ends.map(|it| place(course, line, it.position));
    let (mut from, mut to) = (from?, to?);
    let leg = from.min(count - 2);
    if (line.points[leg + 1] - line.points[leg]).dot(ends[0].ahead) < 0.0 {
        (from, to) = (to, from);
    }
    let beyond = |index: usize| (index + count - from) % count;
    let is_passed = |(id, gate): &(Id, &Entity)| {
        let mut optional = route.checkpoints.iter().filter(|it| !it.required);
        !optional.any(|it| Id::Entity(it.gate) == *id)
            && place(course, line, gate.position).is_some_and(|it| beyond(it) < beyond(to))
    };
    (line.closed || from < to).then(|| gates(course, route).filter(is_passed).collect())
}

fn problem(
    course: &Course,
    number: u32,
    route: &Route,
    (id, gate): (Id, &Entity),
    piece: u32,
) -> Option<Problem> {
    let ([left, right, _, top], frame) = (gate.gate_corners()?, rotation_of(gate.angles));
    let branch = &course.roads[&piece];
    let station = |step| branch.at(branch.length() * f64::from(step) / f64::from(STEPS));
    let passes = (0..STEPS).filter_map(|step| {
        let (from, to) = (station(step), station(step + 1));
        let at = crossing([from.position, to.position], gate.position, frame.x_axis)?;
        Some((frame.transpose() * (at - gate.position), from.width))
    });
    let heights = -course.metre..top.distance(left);
    let passes = passes.filter(|it| heights.contains(&it.0.z));
    let pass = least(passes, |it| it.0.y.abs()).map(|(at, width)| (at.y.abs(), width));
    if pass.is_some_and(|(aside, _)| aside <= left.distance(right) / 2.0) {
        return None;
    }
    let [what, road] = [called("gate", &gate.name), Id::Piece(piece).to_string()];
    let message = format!("The road {road} leads round the {what}, so a run on it does not count");
    let problem = Problem::warning("gate-bypassed", id, message).at(gate.position);
    Some(match pass.filter(|it| it.0 <= REACH * course.metre) {
        Some((aside, width)) => {
            let span = (2.0 * aside + width + NEAR * course.metre).ceil();
            problem.fix("Widen the gate", Edit::set([id], "width", span))
        }
        None => problem.fix("Make the gate optional", optional(number, route, id)),
    })
}

fn optional(number: u32, route: &Route, gate: Id) -> Option<Edit> {
    let all = (route.checkpoints.iter()).map(|it| (Id::Entity(it.gate), it.required));
    let ids = all.clone().filter(|it| !it.1 || it.0 == gate);
    let ids = Vec::from_iter(ids.map(|it| it.0.to_string())).join(",");
    (all.clone().any(|it| it.0 == gate)).then(|| Edit::set([Id::Route(number)], "optional", &*ids))
}
