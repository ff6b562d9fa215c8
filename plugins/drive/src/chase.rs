//! The camera behind the car.

use bevy::{math::DVec3, prelude::*};
use chicane_camera::JumpTo;
use chicane_core::{Sight, Viewpoint};
use chicane_scene::Ray;

use crate::TestDrive;

const BEHIND: f64 = 9.0;
const ABOVE: f64 = 3.2;
const AHEAD: f64 = 9.0;
/// How quickly the camera swings round after the car, per second.
const SWING: f64 = 5.0;
/// The gap that the camera keeps from a wall or a roof.
const CLEARANCE: f64 = 0.6;

pub(crate) fn follow(
    mut drive: ResMut<TestDrive>,
    (sight, time): (Sight, Res<Time>),
    mut jumps: MessageWriter<JumpTo>,
) {
    let Some(session) = &mut drive.session else {
        return;
    };
    let body = session.world.body();
    // It follows a slope only halfway, so that bumps shake the car and not the view.
    let heading = body.rotation.x_axis * DVec3::new(1.0, 1.0, 0.5);
    let eased = session
        .looking
        .lerp(heading, 1.0 - (-SWING * time.delta_secs_f64()).exp());
    session.looking = eased.normalize_or(session.looking);

    let metre = sight.scene.units_per_metre();
    let origin = body.position + DVec3::Z * metre;
    let (direction, length) =
        (DVec3::Z * (ABOVE - 1.0) - session.looking * BEHIND).normalize_and_length();
    let ray = Ray { origin, direction };
    let free = sight.cast_faces(ray).map_or(length, |hit| {
        (hit.distance / metre - CLEARANCE).clamp(1.0, length)
    });
    jumps.write(JumpTo(Viewpoint::looking(
        ray.at(free * metre),
        origin + session.looking * AHEAD * metre,
    )));
}
