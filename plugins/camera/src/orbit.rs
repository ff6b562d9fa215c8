//! Orbit, pan, and zoom towards the pointer.

use bevy::{input::mouse::MouseWheel, math::DVec3, prelude::*};
use chicane_core::{
    EditorSystems, InputOwner, Modifiers, Mouse, Sight, ViewArea, Viewpoint, WheelTaken, notches,
};

use crate::{
    GoTo, JumpTo,
    rig::{self, Rig},
};

const RADIANS_PER_PIXEL: f64 = 0.006;
const ZOOM_PER_NOTCH: f64 = 0.8;

/// Spawns the camera. A middle drag or Alt+drag orbits, with Shift it pans, and the wheel zooms.
#[derive(Default)]
pub struct OrbitCameraPlugin;

impl Plugin for OrbitCameraPlugin {
    fn build(&self, app: &mut App) {
        app.add_plugins(rig::plugin)
            .add_message::<GoTo>()
            .add_message::<JumpTo>()
            .add_systems(Update, (drag, zoom).chain().in_set(EditorSystems::Input))
            .add_systems(
                Update,
                (jump_to, go_to).chain().in_set(EditorSystems::Present),
            );
    }
}

/// What shows under the pointer or, failing that, the point beside the focus.
fn point_under(sight: &Sight, pointer: Vec2) -> DVec3 {
    let (ray, viewpoint) = (sight.view.ray(pointer), sight.view.viewpoint);
    let [.., forward] = viewpoint.axes();
    let beside_focus = ray
        .on_plane(viewpoint.focus, forward)
        .unwrap_or(viewpoint.focus);
    solid_at(sight, pointer).unwrap_or(beside_focus)
}

/// The face, prop or map's grid at a point of the screen, in a perspective view.
fn solid_at(sight: &Sight, on_screen: Vec2) -> Option<DVec3> {
    let hit = sight.cast(sight.view.ray(on_screen)).map(|hit| hit.point);
    let point = hit.or_else(|| Some(sight.ground(on_screen, |_| false)?.0));
    point.filter(|_| !sight.view.viewpoint.orthographic)
}

fn drag(
    (buttons, modifiers, mouse, area): (
        Res<ButtonInput<MouseButton>>,
        Res<Modifiers>,
        Res<Mouse>,
        Res<ViewArea>,
    ),
    sight: Sight,
    mut owner: ResMut<InputOwner>,
    mut rig: Rig,
    mut units_per_pixel: Local<f64>,
) {
    let grabbed = buttons.just_pressed(MouseButton::Middle)
        || (modifiers.alt && buttons.just_pressed(MouseButton::Left));
    if *owner == InputOwner::Nobody && area.hovered && grabbed {
        *owner = InputOwner::Orbit;
        // A pan keeps what was grabbed under the pointer.
        *units_per_pixel = sight.view.pixel_size(point_under(&sight, mouse.position));
        // An orbit turns about what is in the middle of the view, however the camera came there.
        let now = sight.view.viewpoint;
        if let Some(focus) = solid_at(&sight, sight.view.rect.center()) {
            rig.jump_to(Viewpoint {
                focus,
                distance: focus.distance(now.eye()),
                ..now
            });
        }
    }
    if *owner != InputOwner::Orbit {
        return;
    }
    if !buttons.any_pressed([MouseButton::Middle, MouseButton::Left]) {
        *owner = InputOwner::Nobody;
    } else if mouse.delta != Vec2::ZERO {
        let (mut to, delta) = (rig.target(), mouse.delta.as_dvec2());
        if modifiers.shift {
            let [right, up, _] = to.axes();
            to.focus += (up * delta.y - right * delta.x) * *units_per_pixel;
        } else {
            to.yaw_radians -= delta.x * RADIANS_PER_PIXEL;
            to.pitch_radians += delta.y * RADIANS_PER_PIXEL;
            to.orthographic = false;
        }
        rig.jump_to(to);
    }
}

fn zoom(
    mut wheel: MessageReader<MouseWheel>,
    (mouse, area, owner): (Res<Mouse>, Res<ViewArea>, Res<InputOwner>),
    (taken, modifiers): (Res<WheelTaken>, Res<Modifiers>),
    sight: Sight,
    mut rig: Rig,
) {
    let notches = notches(&mut wheel);
    if notches == 0.0
        || (taken.0 && !modifiers.ctrl)
        || !area.hovered
        || *owner != InputOwner::Nobody
    {
        return;
    }
    let (anchor, mut to) = (point_under(&sight, mouse.position), rig.target());
    if !to.orthographic {
        // The focus takes the anchor's depth, so that zooming slows down on nearing it.
        let (eye, [.., forward]) = (to.eye(), to.axes());
        to.distance = (anchor - eye).dot(forward).max(1.0);
        to.focus = eye + forward * to.distance;
    }
    let scale = (to.distance * ZOOM_PER_NOTCH.powf(notches)).clamp(1.0, 100_000.0) / to.distance;
    rig.glide_to(Viewpoint {
        focus: anchor.lerp(to.focus, scale),
        distance: to.distance * scale,
        ..to
    });
}

fn go_to(mut requests: MessageReader<GoTo>, mut rig: Rig) {
    if let Some(request) = requests.read().last() {
        rig.glide_to(request.0);
    }
}

fn jump_to(mut jumps: MessageReader<JumpTo>, mut rig: Rig) {
    jumps.read().for_each(|jump| rig.jump_to(jump.0));
}
