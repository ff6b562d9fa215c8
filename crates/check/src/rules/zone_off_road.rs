//! A repair zone that no car can enter.

use std::ops::RangeInclusive;

use chicane_scene::{Edit, Kind};

use crate::{Problem, survey::Survey};

const HEIGHTS: RangeInclusive<f64> = -5.0..=2.0;

pub fn check(survey: &Survey) -> Vec<Problem> {
    let ground = &survey.ground;
    let strays = survey.markers(Kind::RepairZone).filter(|(_, zone)| {
        let mut places = zone.outline.iter().chain([&zone.position]);
        !places.any(|&place| ground.is_on_road(place, HEIGHTS))
    });
    let problems = strays.map(|(id, zone)| {
        let at = zone.position;
        let place = ground.road_at(at, f64::from(i16::MAX)).map(|road| road.0);
        let message = format!("The repair zone is {}", ground.miss(at));
        Problem::warning("zone-off-road", id, message).at(at).fix(
            "Put it on the road",
            place.map(|place| Edit::set([id], "position", place)),
        )
    });
    problems.collect()
}
