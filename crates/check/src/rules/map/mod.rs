//! The rules for maps, one file each. Their limits are in metres.

mod bad_picture;
mod dangling_link;
mod gate_backwards;
mod gate_bypassed;
mod gate_off_road;
mod ground_differs;
mod incomplete_route;
mod leak;
mod line_off_road;
mod line_through_wall;
mod missing_spawn;
mod open_edge;
mod road_buried;
mod road_flooded;
mod road_gap;
mod road_too_steep;
mod road_too_tight;
mod start_off_road;
mod wrong_clip_strip;
mod zone_off_road;

use super::prop_off_ground;
use crate::{Problem, course::Course};

/// In the order of the list: the ground comes before what stands on it.
pub const ALL: &[fn(&Course) -> Vec<Problem>] = &[
    dangling_link::check,
    bad_picture::check,
    leak::check,
    open_edge::check,
    wrong_clip_strip::check,
    |course| by_car(course, ground_differs::check),
    road_too_steep::check,
    road_too_tight::check,
    road_buried::check,
    road_flooded::check,
    road_gap::check,
    incomplete_route::check,
    |course| by_car(course, gate_off_road::check),
    |course| by_car(course, gate_backwards::check),
    |course| by_car(course, gate_bypassed::check),
    missing_spawn::check,
    |course| by_car(course, start_off_road::check),
    |course| by_car(course, line_off_road::check),
    |course| by_car(course, line_through_wall::check),
    zone_off_road::check,
    |course| prop_off_ground::check(course.survey),
];

/// A rule that does not hold for a course on foot, where gates hang in the air and clips are ground.
fn by_car(course: &Course, rule: fn(&Course) -> Vec<Problem>) -> Vec<Problem> {
    match course.is_on_foot() {
        true => Vec::new(),
        false => rule(course),
    }
}
