//! A map with nowhere to start.

use chicane_scene::{DVec3, Edit, Id, rotation_of};

use crate::{Problem, course::Course, ground::RIDE_HEIGHT};

/// How far behind the start gate a spawn goes.
const SETBACK: f64 = 8.0;

pub fn check(course: &Course) -> Vec<Problem> {
    // With a road and no route, the route that is offered brings its own spawn.
    let awaits_a_route = course.routes.is_empty() && !course.roads.is_empty();
    // Tiles need none, and have a rule of their own for the start.
    let is_tiled = course.routes.is_empty() && !course.survey.scene.grids.is_empty();
    if awaits_a_route || is_tiled || course.entities("spawn").next().is_some() {
        return Vec::new();
    }
    let start = course
        .routes
        .iter()
        .find_map(|it| course.entity(it.1.start));
    let edit = start.and_then(|gate| {
        let behind = gate.position - rotation_of(gate.angles).x_axis * SETBACK * course.metre;
        let place = course.ground.nearest_road(behind)?;
        let place = course.ground.settled(behind).unwrap_or(place);
        let place = place - DVec3::Z * RIDE_HEIGHT * course.metre;
        Some(Edit::create(
            "spawn",
            place,
            [("angles", gate.angles.into())],
        ))
    });
    let message = "The map has no spawn, so there is nowhere to start";
    let problem = Problem::warning("missing-spawn", Id::Map, message.into());
    let problem = problem.error_if(!course.routes.is_empty());
    vec![
        problem
            .at(start.map(|gate| gate.position))
            .fix("Add one behind the start", edit),
    ]
}
