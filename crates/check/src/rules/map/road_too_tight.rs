//! A bend that is too tight for the road's width, or for a car.

use std::collections::BTreeMap;

use chicane_map::compile::road::Station;
use chicane_scene::Id;

use super::road_too_steep::{handle_at, stretches};
use crate::{Problem, course::Course};

/// The least radius that a car is expected to follow.
const CAR: f64 = 8.0;
/// The room that a kerb and a wall need on the inside of a bend.
const VERGE: f64 = 2.0;

pub fn check(course: &Course) -> Vec<Problem> {
    let mut tightest: BTreeMap<Id, (f64, Station)> = BTreeMap::new();
    for (&piece, spline) in &course.roads {
        for stations in stretches(course, piece, spline) {
            for pair in stations.windows(2) {
                let ((place, from), (_, to)) = (pair[0], pair[1]);
                let [before, after] = [from, to].map(|it| it.ahead.truncate().normalize_or_zero());
                let radius =
                    (to.position - from.position).truncate().length() / before.distance(after);
                if radius < (half_width(&from) + VERGE * course.metre).max(CAR * course.metre) {
                    let worst = tightest.entry(handle_at(course, piece, place));
                    let worst = worst.or_insert((radius, from));
                    if radius < worst.0 {
                        *worst = (radius, from);
                    }
                }
            }
        }
    }
    let problems = tightest.into_iter().map(|(id, (radius, station))| {
        let folds = radius < half_width(&station);
        let result = match folds {
            true => "so its inner edge folds over",
            false => "which is too tight",
        };
        let message = format!("The road bends with a radius of {radius:.1} at {id}, {result}");
        let problem = Problem::warning("road-too-tight", id, message);
        problem.error_if(folds).at(station.position)
    });
    problems.collect()
}

/// As seen from above.
fn half_width(station: &Station) -> f64 {
    station.left.truncate().length() * station.width / 2.0
}
