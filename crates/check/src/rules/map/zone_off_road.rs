//! A repair zone that no car can enter.

use chicane_scene::{DVec3, Edit, rotation_of};

use crate::{
    Problem,
    course::{Course, called},
    ground::STRAYED,
};

/// How far above the road a car reaches.
const HIGHEST: f64 = 2.0;

pub fn check(course: &Course) -> Vec<Problem> {
    let ground = course.ground;
    let problems = course.entities("repair-zone").filter_map(|(id, zone)| {
        let (at, size) = (zone.position, zone.purpose.size()?);
        let places = [-0.5, 0.0, 0.5].map(|x| [-0.5, 0.0, 0.5].map(|y| DVec3::new(x, y, 0.0)));
        let mut places = places
            .as_flattened()
            .iter()
            .map(|it| at + rotation_of(zone.angles) * (it * size));
        if places.any(|place| ground.is_on_road(place, -size.z..=HIGHEST * course.metre)) {
            return None;
        }
        let place = ground
            .road_at(at, STRAYED * course.metre)
            .map(|road| road.0);
        let message = format!(
            "The {} is {}",
            called("repair-zone", &zone.name),
            ground.miss(at)
        );
        let problem = Problem::warning("zone-off-road", id, message).at(at);
        Some(problem.fix(
            "Put it on the road",
            place.map(|it| Edit::set([id], "position", it)),
        ))
    });
    problems.collect()
}
