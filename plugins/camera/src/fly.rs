//! Flying, as in Godot: hold the right button, or toggle it, and steer with the mouse and W A S D Q E.

use std::f64::consts::FRAC_PI_2;

use bevy::{
    input::mouse::{AccumulatedMouseMotion, MouseWheel},
    math::DVec3,
    prelude::*,
    window::{CursorGrabMode, CursorOptions, PrimaryWindow},
};
use chicane_core::{
    Action, CurrentScene, EditorSystems, Frames, InputOwner, Modifiers, Mouse, ViewArea, notches,
};

use crate::rig::Rig;

const RADIANS_PER_COUNT: f64 = 0.003;
const SHIFT_BOOST: f64 = 4.0;
/// A stalled frame must not throw the camera through a wall.
const LONGEST_STEP_SECONDS: f64 = 0.15;

/// Flies the camera that [`OrbitCameraPlugin`](crate::OrbitCameraPlugin) spawns.
#[derive(Default)]
pub struct FlyCameraPlugin;

impl Plugin for FlyCameraPlugin {
    fn build(&self, app: &mut App) {
        app.init_resource::<FlySettings>().add_systems(
            Update,
            (
                take_off_and_land,
                steer.run_if(resource_equals(InputOwner::Fly)),
            )
                .chain()
                .in_set(EditorSystems::Edit),
        );
    }
}

/// How the camera flies.
#[derive(Resource, Clone, Copy, Debug)]
#[non_exhaustive]
pub struct FlySettings {
    /// Its speed. The wheel sets it in flight.
    pub units_per_second: f64,
}

impl Default for FlySettings {
    fn default() -> Self {
        Self {
            units_per_second: 80.0,
        }
    }
}

fn take_off_and_land(
    mut actions: MessageReader<Action>,
    (buttons, mouse, area): (Res<ButtonInput<MouseButton>>, Res<Mouse>, Res<ViewArea>),
    mut owner: ResMut<InputOwner>,
    mut cursor: Single<&mut CursorOptions, With<PrimaryWindow>>,
) {
    let actions: Vec<_> = actions.read().collect();
    let toggled = actions.contains(&&Action::ToggleFly);
    let flying = match *owner {
        InputOwner::Nobody
            if toggled || (area.hovered && buttons.just_pressed(MouseButton::Right)) =>
        {
            true
        }
        InputOwner::Fly
            if toggled
                || actions.contains(&&Action::Cancel)
                || mouse.focus_lost
                || area.keyboard_taken
                || buttons.any_just_released([MouseButton::Right, MouseButton::Left]) =>
        {
            false
        }
        _ => return,
    };
    *owner = if flying {
        InputOwner::Fly
    } else {
        InputOwner::Nobody
    };
    cursor.visible = !flying;
    cursor.grab_mode = if flying {
        CursorGrabMode::Locked
    } else {
        CursorGrabMode::None
    };
}

fn steer(
    (keys, modifiers, motion): (
        Res<ButtonInput<KeyCode>>,
        Res<Modifiers>,
        Res<AccumulatedMouseMotion>,
    ),
    mut wheel: MessageReader<MouseWheel>,
    (time, scene): (Res<Time<Real>>, Res<CurrentScene>),
    mut settings: ResMut<FlySettings>,
    mut frames: ResMut<Frames>,
    mut rig: Rig,
) {
    frames.request();
    settings.units_per_second =
        (settings.units_per_second * 1.25_f64.powf(notches(&mut wheel))).clamp(2.0, 4000.0);

    let mut to = rig.target();
    to.orthographic = false;
    let mut eye = to.eye();
    let turn = motion.delta.as_dvec2() * RADIANS_PER_COUNT;
    to.yaw_radians -= turn.x;
    to.pitch_radians = (to.pitch_radians + turn.y).clamp(-FRAC_PI_2, FRAC_PI_2);

    let [right, _, forward] = to.axes();
    let axis = |more, less| f64::from(i8::from(keys.pressed(more)) - i8::from(keys.pressed(less)));
    let way = forward * axis(KeyCode::KeyW, KeyCode::KeyS)
        + right * axis(KeyCode::KeyD, KeyCode::KeyA)
        + DVec3::Z * axis(KeyCode::KeyE, KeyCode::KeyQ);
    // Maps in small units are rooms, and not landscapes.
    let scale = scene.units_per_metre().sqrt();
    let speed = settings.units_per_second * scale * if modifiers.shift { SHIFT_BOOST } else { 1.0 };
    eye += way.normalize_or_zero() * speed * time.delta_secs_f64().min(LONGEST_STEP_SECONDS);
    to.focus = eye + forward * to.distance;
    rig.jump_to(to);
}
