//! The columns of a grid that a ray passes over.

use glam::DVec2;

use crate::{Ray, tiles::TileTrack};

/// Each column and row, nearest first, with the distance at which the ray comes over it.
pub(super) fn along(track: &TileTrack, ray: Ray) -> impl Iterator<Item = (i32, i32, f64)> {
    let scale = DVec2::new(1.0, -1.0) / track.set.size.truncate();
    let from = (ray.origin - track.origin).truncate() * scale + 0.5;
    let speed = ray.direction.truncate() * scale;
    let extent = DVec2::new(track.grid.columns().into(), track.grid.rows().into());
    let (mut enters, mut leaves) = (0.0_f64, f64::INFINITY);
    for axis in 0..2 {
        let [low, high] = [0.0, extent[axis]].map(|edge| (edge - from[axis]) / speed[axis]);
        match speed[axis] == 0.0 {
            true if (0.0..=extent[axis]).contains(&from[axis]) => {}
            true => leaves = -1.0,
            false => (enters, leaves) = (enters.max(low.min(high)), leaves.min(low.max(high))),
        }
    }
    let first = (from + speed * enters).floor().min(extent - 1.0);
    let first = (enters <= leaves).then_some((first.max(DVec2::ZERO), enters));
    let next = move |&(mut place, _): &(DVec2, f64)| {
        let reaches = |axis: usize| match speed[axis] {
            0.0 => f64::INFINITY,
            speed => (place[axis] + f64::from(speed > 0.0) - from[axis]) / speed,
        };
        let axis = usize::from(reaches(1) < reaches(0));
        let distance = reaches(axis);
        place[axis] += speed[axis].signum();
        let is_inside = (0.0..extent[axis]).contains(&place[axis]);
        (is_inside && distance.is_finite()).then_some((place, distance))
    };
    std::iter::successors(first, next).map(|(at, distance)| (at.x as i32, at.y as i32, distance))
}
