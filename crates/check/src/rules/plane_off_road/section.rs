//! A cut across the road, found by feeling sideways from a place on it.

use chicane_scene::DVec3;

use crate::ground::{Ground, RIDE_HEIGHT};

const STRIDE: f64 = 0.5;
/// A road that goes on for longer to one side is an open field, which no plane can span.
const MOST_STRIDES: usize = 120;
/// In an open field, what lies further off on the other side is more of the field, up to a pillar or
/// the next road's wall.
const STRIDES_IN_FIELD: usize = 32;
const HIGHEST_STEP: f64 = 0.75;

pub struct Section {
    pub start: DVec3,
    /// From edge to edge, in no order.
    pub places: Vec<DVec3>,
}

impl Section {
    /// The road ends at a wall, a drop or a change of surface.
    pub fn new(ground: &Ground, start: DVec3, surface: u8, across: DVec3) -> Self {
        let sides = [across, -across].map(|way| {
            let stride = |&here: &DVec3| {
                let (next, piece) = ground.road_at(here + way * STRIDE, HIGHEST_STEP)?;
                let wall = ground.wall_on([here, next].map(|it| it + DVec3::Z * RIDE_HEIGHT));
                (piece.face.surface == surface && wall.is_none()).then_some(next)
            };
            Vec::from_iter(std::iter::successors(stride(&start), stride).take(MOST_STRIDES))
        });
        let is_open = |side: &[DVec3]| side.len() == MOST_STRIDES;
        let most = match sides.iter().any(|it| is_open(it)) {
            true => STRIDES_IN_FIELD,
            false => MOST_STRIDES,
        };
        let mut places = vec![start];
        for side in sides.into_iter().filter(|it| !is_open(it)) {
            places.extend(side.into_iter().take(most));
        }
        Self { start, places }
    }
}
