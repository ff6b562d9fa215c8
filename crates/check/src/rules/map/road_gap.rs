//! A road that ends just short of another, or of its own start. A wider gap is taken for a jump.

use chicane_map::{compile::road::LIFT_METRES, source::Road};
use chicane_scene::{DVec3, Edit, Id};

use crate::{Problem, course::Course};

const STRIDE: f64 = 0.25;
const WIDEST: f64 = 8.0;
/// A car rides over a lower step.
const STEP: f64 = 0.3;
const HIGHEST: f64 = 2.0;

pub fn check(course: &Course) -> Vec<Problem> {
    let (mut problems, mut reported) = (Vec::new(), Vec::<DVec3>::new());
    for (&piece, spline) in course.roads.iter().filter(|it| !it.1.is_closed()) {
        let Some(road) = course.source.pieces.get(&piece).and_then(|it| it.road()) else {
            continue;
        };
        let ends = [
            (road.joins, road.handles.len() - 1, spline.length(), 1.0),
            (road.forks_from, 0, 0.0, -1.0),
        ];
        for (_, handle, distance, way) in ends.into_iter().filter(|it| it.0.is_none()) {
            let end = spline.at(distance);
            let at = end.position + DVec3::Z * LIFT_METRES * course.metre;
            let Some((other, across)) = beyond(course, at, end.ahead * way) else {
                continue;
            };
            // One gap has two sides.
            if reported.iter().any(|it| it.distance(at) < end.width / 2.0) {
                continue;
            }
            reported.push(across);
            let (id, width) = (Id::Handle(piece, handle as u32), at.distance(across));
            let message = format!("The road ends {width:.1} short of {}", Id::Piece(other));
            let closing = (other == piece).then(|| closed(course, piece, road));
            let problem = Problem::warning("road-gap", id, message).at(at);
            problems.push(problem.fix("Close the loop", closing.flatten()));
        }
    }
    problems
}

/// The road that comes soon after an end, and the place, if no ground leads there.
fn beyond(course: &Course, end: DVec3, ahead: DVec3) -> Option<(u32, DVec3)> {
    let (ground, metre) = (course.ground, course.metre);
    let strides = 1..=(WIDEST / STRIDE) as u32;
    let mut places = strides.map(|it| end + ahead * f64::from(it) * STRIDE * metre);
    if ground
        .road_at(places.clone().next()?, STEP * metre)
        .is_some()
    {
        return None;
    }
    places.find_map(|place| {
        let (at, face) = ground.road_at(place, HIGHEST * metre)?;
        (course.roads.contains_key(&face.sector())).then_some((face.sector(), at))
    })
}

/// Lets the first handle stand for the last, if that is what it was meant to meet.
fn closed(course: &Course, piece: u32, road: &Road) -> Option<Edit> {
    let [first, _, _, .., last] = &road.handles[..] else {
        return None;
    };
    let ids = vec![Id::Handle(piece, road.handles.len() as u32 - 1)];
    let close = Edit::set([Id::Piece(piece)], "closed", true);
    (first.position.distance(last.position) < first.width + WIDEST * course.metre)
        .then(|| Edit::All(vec![Edit::Remove { ids }, close]))
}
