//! Points of a route's line that are not on the road. A jump looks the same, so this is a warning.

use chicane_scene::{DVec3, Edit, Id, Value};

use crate::{
    Problem,
    course::{Course, called},
    ground::RIDE_HEIGHT,
};

const LOWEST: f64 = -1.0;
const HIGHEST: f64 = 3.0;

pub fn check(course: &Course) -> Vec<Problem> {
    let (ground, metre) = (course.ground, course.metre);
    let is_stray = |at: &DVec3| !ground.is_on_road(*at, LOWEST * metre..=HIGHEST * metre);
    let problems = course.routes.iter().filter_map(|(number, route, line)| {
        let (id, line) = (
            Id::Route(*number),
            line.as_ref().filter(|it| it.is_complete)?,
        );
        let strays = Vec::from_iter(line.points.iter().copied().filter(is_stray));
        let (&at, count) = (strays.first()?, strays.len());
        let settled = |at: &DVec3| match is_stray(at) {
            true => (ground.settled(*at).or_else(|| ground.nearest_road(*at)))
                .map(|place| (place - DVec3::Z * RIDE_HEIGHT * metre).to_array()),
            false => Some(at.to_array()),
        };
        let points: Option<Vec<_>> = route.line.iter().map(settled).collect();
        let edit = points.filter(|points| points.len() >= 2);
        let edit = edit.map(|points| Edit::set([id], "line", Value::List(points.concat())));
        let (what, miss) = (called("route", &route.name), ground.miss(at));
        let message = format!("The line of the {what} is {miss} at {count} of its points");
        let problem = Problem::warning("line-off-road", id, message).at(at);
        Some(problem.fix("Put it on the road", edit))
    });
    problems.collect()
}
