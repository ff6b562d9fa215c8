//! A cut across the road, found by feeling sideways from a place on it.

use chicane_scene::DVec3;

use crate::ground::{Ground, RIDE_HEIGHT};

const STRIDE: f64 = 0.5;
/// A road that goes on for longer to one side is an open field, which no plane can span.
const MOST_STRIDES: usize = 120;
const HIGHEST_STEP: f64 = 0.75;

pub struct Section {
    pub start: DVec3,
    /// From edge to edge, in no order.
    pub places: Vec<DVec3>,
}

impl Section {
    /// The road ends at a wall, a drop or a change of surface.
    pub fn new(ground: &Ground, start: DVec3, surface: u8, across: DVec3) -> Self {
        let mut places = vec![start];
        for way in [across, -across] {
            let stride = |&here: &DVec3| {
                let (next, piece) = ground.road_at(here + way * STRIDE, HIGHEST_STEP)?;
                let wall = ground.wall_on([here, next].map(|it| it + DVec3::Z * RIDE_HEIGHT));
                (piece.face.surface == surface && wall.is_none()).then_some(next)
            };
            let side =
                Vec::from_iter(std::iter::successors(stride(&start), stride).take(MOST_STRIDES));
            if side.len() < MOST_STRIDES {
                places.extend(side);
            }
        }
        Self { start, places }
    }
}
