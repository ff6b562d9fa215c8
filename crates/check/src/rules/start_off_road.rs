//! A start slot that would put a car beside, under or high above the road.

use std::ops::RangeInclusive;

use chicane_scene::{Edit, Kind};

use crate::{Problem, survey::Survey};

/// Stock slots lie from 0.2 below the road to 1 above it.
const HEIGHTS: RangeInclusive<f64> = -0.5..=2.0;

pub fn check(survey: &Survey) -> Vec<Problem> {
    let ground = &survey.ground;
    let slots = survey.markers(Kind::Start).map(|it| (it.0, it.1.position));
    let strays = slots.filter(|&(_, at)| !ground.is_on_road(at, HEIGHTS));
    let problems = strays.map(|(id, at)| {
        let message = format!("The start slot is {}", ground.miss(at));
        let place = ground.settled(at).or_else(|| ground.nearest_road(at));
        let edit = place.map(|place| Edit::set([id], "position", place));
        Problem::error("start-off-road", id, message)
            .at(at)
            .fix("Put it on the road", edit)
    });
    problems.collect()
}
