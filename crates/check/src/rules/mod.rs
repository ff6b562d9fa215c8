//! The rules, one file each.

mod bad_index;
pub mod far_sector;
mod grid;
mod lap_line;
mod line_off_road;
mod line_through_wall;
pub mod map;
mod pages;
mod partly_read;
mod plane_off_road;
mod prop_off_ground;
mod road_crack;
mod slots_overlap;
mod stale_bounds;
mod stale_normal;
mod start_off_road;
pub mod tiles;
mod unseen_neighbour;
mod zone_off_road;

use crate::{Problem, survey::Survey};

/// For a game file, in the order of the list: the ground comes before what stands on it.
pub const ALL: &[fn(&Survey) -> Vec<Problem>] = &[
    partly_read::check,
    bad_index::check,
    stale_bounds::check,
    stale_normal::check,
    road_crack::check,
    unseen_neighbour::check,
    lap_line::check,
    grid::check,
    slots_overlap::check,
    start_off_road::check,
    line_off_road::check,
    line_through_wall::check,
    plane_off_road::check,
    zone_off_road::check,
    prop_off_ground::check,
    far_sector::check,
    pages::check,
];
