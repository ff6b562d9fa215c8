//! A spawn that would put a car beside, under or high above anything to drive on.

use chicane_scene::{DVec3, Edit};

use crate::{
    Problem,
    course::{Course, called},
    ground::RIDE_HEIGHT,
};

const LOWEST: f64 = -0.5;
const HIGHEST: f64 = 2.0;

pub fn check(course: &Course) -> Vec<Problem> {
    let (ground, metre) = (course.ground, course.metre);
    let spawns = course.entities("spawn");
    let strays =
        spawns.filter(|it| !ground.is_on_road(it.1.position, LOWEST * metre..=HIGHEST * metre));
    let problems = strays.map(|(id, spawn)| {
        let at = spawn.position;
        let message = format!(
            "The {} is {}",
            called("spawn", &spawn.name),
            ground.miss(at)
        );
        let place = ground.settled(at).or_else(|| ground.nearest_road(at));
        let place = place.map(|place| place - DVec3::Z * RIDE_HEIGHT * metre);
        let problem = Problem::warning("start-off-road", id, message).at(at);
        let problem = problem.error_if(!course.routes.is_empty());
        problem.fix(
            "Put it on the road",
            place.map(|it| Edit::set([id], "position", it)),
        )
    });
    problems.collect()
}
