//! A route whose line runs through a wall, such as a box that stands on the road.

use chicane_scene::{Bounds, Collision, DVec3, Id, rotation_of};

use crate::{
    Problem,
    course::{Course, called},
    ground::{Piece, RIDE_HEIGHT},
};

const HALF_CAR: f64 = 1.0;

pub fn check(course: &Course) -> Vec<Problem> {
    let (lift, mut problems) = (DVec3::Z * RIDE_HEIGHT * course.metre, Vec::new());
    for (number, route, line) in &course.routes {
        let Some(line) = line.as_ref().filter(|it| it.is_complete) else {
            continue;
        };
        let ends = line.points.iter().cycle().skip(1);
        let legs = line
            .points
            .iter()
            .zip(ends)
            .map(|(from, to)| [from + lift, to + lift]);
        let legs = legs.take(line.points.len() - usize::from(!line.closed));
        let legs = legs.filter(|leg| !is_carried_from(course, leg[0]));
        // A stored line may be meant to graze a wall.
        let half_car = HALF_CAR * course.metre * f64::from(route.line.is_empty());
        let lanes = legs.flat_map(|leg| {
            let left = DVec3::Z.cross(leg[1] - leg[0]).normalize_or_zero() * half_car;
            [DVec3::ZERO, left, -left].map(|aside| leg.map(|it| it + aside))
        });
        let blocked = lanes.filter_map(|leg| {
            let near: &mut dyn Iterator<Item = _> = match is_on_road_piece(course, leg[0]) {
                true => &mut course.ground.built_in(Bounds::of(leg)),
                false => &mut course.ground.pieces_in(Bounds::of(leg)),
            };
            let walls = near.filter(|it| it.face.collision == Collision::Wall);
            // The back of a ramp is left behind, not run into.
            let mut facing = walls.filter(|it| it.triangle.normal().dot(leg[1] - leg[0]) < 0.0);
            facing.find_map(|it| Some((it.sector(), it.triangle.crossing(leg)?)))
        });
        let mut blocked = Vec::from_iter(blocked);
        blocked.dedup_by_key(|it| it.0);
        problems.extend(blocked.into_iter().map(|(piece, at)| {
            let (what, piece) = (called("route", &route.name), Id::Piece(piece));
            let message = format!("The line of the {what} runs through a wall of {piece}");
            Problem::warning("line-through-wall", Id::Route(*number), message).at(at)
        }));
    }
    problems
}

/// Whether a teleporter or a pad takes over at a point, so that the next leg is not run.
fn is_carried_from(course: &Course, point: DVec3) -> bool {
    let mut carriers = course.entities("teleporter").chain(course.entities("pad"));
    carriers.any(|(_, entity)| {
        let half = entity.purpose.size().unwrap_or_default() / 2.0;
        let local = rotation_of(entity.angles).transpose() * (point - entity.position);
        (local - DVec3::Z * half.z).abs().cmple(half).all()
    })
}

/// Land keeps clear of such a place, and need not be meshed there.
fn is_on_road_piece(course: &Course, point: DVec3) -> bool {
    let column = Bounds::of([point, point - DVec3::Z * 2.0 * course.metre]);
    let is_under =
        |it: Piece| course.roads.contains_key(&it.sector()) && it.triangle.plumb(point).is_some();
    course.survey.scene.terrains.is_empty() || course.ground.built_in(column).any(is_under)
}
