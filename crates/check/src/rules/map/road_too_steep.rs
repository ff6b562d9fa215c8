//! A stretch of road that climbs or falls too steeply to drive.

use chicane_map::compile::road::{Spline, Station};
use chicane_scene::Id;

use crate::{Problem, course::Course, triangle::least};

/// The sine of 30°.
const STEEP: f64 = 0.5;
/// The sine of 50°, past which any other ground is a wall.
const WALL: f64 = 0.766;
const SPACING: f64 = 2.0;

/// Cross-sections along each stretch of a road, both of its ends included, with their places.
pub fn stretches(
    course: &Course,
    piece: u32,
    spline: &Spline,
) -> impl Iterator<Item = Vec<(f64, Station)>> {
    let count = handles(course, piece) - u32::from(!spline.is_closed());
    (0..count).map(move |stretch| {
        let [from, to] = [0, 1].map(|end| spline.distance_of(f64::from(stretch + end)));
        let steps = ((to - from) / (SPACING * course.metre)).clamp(8.0, 64.0) as u32;
        let shares = (0..=steps).map(|step| f64::from(step) / f64::from(steps));
        let station = |share| {
            (
                f64::from(stretch) + share,
                spline.at(from + (to - from) * share),
            )
        };
        shares.map(station).collect()
    })
}

fn handles(course: &Course, piece: u32) -> u32 {
    let road = course.source.pieces.get(&piece).and_then(|it| it.road());
    road.map_or(1, |road| road.handles.len() as u32)
}

/// The handle that is nearest to a place on a road.
pub fn handle_at(course: &Course, piece: u32, place: f64) -> Id {
    Id::Handle(piece, place.round() as u32 % handles(course, piece))
}

pub fn check(course: &Course) -> Vec<Problem> {
    let mut problems = Vec::new();
    for (&piece, spline) in &course.roads {
        problems.extend(stretches(course, piece, spline).filter_map(|stations| {
            let [from, to] =
                [0, stations.len() - 1].map(|end| handle_at(course, piece, stations[end].0));
            let (_, steepest) = least(stations, |it| -it.1.ahead.z.abs())?;
            let sine = Some(steepest.ahead.z.abs()).filter(|&sine| sine > STEEP)?;
            let degrees = libm::asin(sine.min(1.0)).to_degrees();
            let message = format!("The road slopes by {degrees:.0}° between {from} and {to}");
            let problem = Problem::warning("road-too-steep", from, message);
            Some(problem.error_if(sine > WALL).at(steepest.position))
        }));
    }
    problems
}
