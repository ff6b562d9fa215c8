//! Starting, steering and ending a drive.

use bevy::{math::DVec3, prelude::*};
use chicane_camera::JumpTo;
use chicane_core::{
    Action, CurrentScene, DocumentReplaced, Frames, Hover, InputOwner, Notice, SceneChanged, Sight,
    ViewArea, Viewpoint,
};
use chicane_drive::{Controls, DriveError, Driver, World};
use chicane_scene::Collision;

use crate::TestDrive;

pub(crate) struct Session {
    pub world: World,
    pub autopilot: bool,
    /// The way that the camera looks, which trails the car's heading.
    pub looking: DVec3,
    editing_view: Viewpoint,
}

/// A car at the start of the route and direction that the view shows.
pub(crate) fn on_grid(sight: &Sight) -> Result<World, DriveError> {
    let (scene, options) = (&sight.scene, &sight.options);
    match scene.is_lit() {
        true => World::on_route(
            scene,
            options.route.min(scene.routes.len().saturating_sub(1)),
            options.direction,
        ),
        false => World::on_grid(scene, options.direction as usize),
    }
}

pub(crate) fn start(
    mut actions: MessageReader<Action>,
    (sight, hover): (Sight, Res<Hover>),
    (mut drive, mut owner): (ResMut<TestDrive>, ResMut<InputOwner>),
    mut notices: MessageWriter<Notice>,
) {
    for &action in actions
        .read()
        .filter(|action| matches!(action, Action::TestDrive | Action::DriveFromGrid))
    {
        if !matches!(*owner, InputOwner::Nobody | InputOwner::Drive) {
            continue;
        }
        let [_, up, forward] = sight.view.viewpoint.axes();
        // Seen from straight above, ahead is up the screen.
        let ahead = (forward + up * -forward.z).with_z(0.0);
        let road = hover
            .hit
            .filter(|hit| action == Action::TestDrive && hit.face.collision == Collision::Road);
        let world = match road {
            Some(road) => World::at(&sight.scene, road.point, ahead),
            None => on_grid(&sight),
        };
        match world {
            Ok(world) => {
                let editing_view = drive
                    .session
                    .take()
                    .map_or(sight.view.viewpoint, |session| session.editing_view);
                drive.session = Some(Session {
                    looking: world.body().rotation.x_axis,
                    world,
                    autopilot: false,
                    editing_view,
                });
                *owner = InputOwner::Drive;
            }
            Err(error) => {
                _ = notices.write(Notice::error(format!("Cannot drive this track: {error}")))
            }
        }
    }
}

pub(crate) fn stop(
    (mut actions, mut replaced): (MessageReader<Action>, MessageReader<DocumentReplaced>),
    (keys, area): (Res<ButtonInput<KeyCode>>, Res<ViewArea>),
    (mut drive, mut owner): (ResMut<TestDrive>, ResMut<InputOwner>),
    mut jumps: MessageWriter<JumpTo>,
    mut had_keys: Local<bool>,
) {
    let cancelled = actions
        .read()
        .filter(|action| **action == Action::Cancel)
        .count()
        > 0;
    let replaced = replaced.read().count() > 0;
    // The Enter that ran the command from the palette must not end it.
    let driving = drive.session.is_some() && !area.keyboard_taken;
    let stays = std::mem::replace(&mut *had_keys, driving) && keys.just_pressed(KeyCode::Enter);
    if let Some(session) = drive.session.take_if(|_| cancelled || replaced || stays) {
        *owner = InputOwner::Nobody;
        jumps.write_batch(cancelled.then_some(JumpTo(session.editing_view)));
        drive.last = Some((session.world.recording().clone(), session.world.trouble()));
    }
    if replaced {
        *drive = TestDrive::default();
    }
}

pub(crate) fn steer(
    (keys, area, time): (Res<ButtonInput<KeyCode>>, Res<ViewArea>, Res<Time>),
    mut drive: ResMut<TestDrive>,
    mut frames: ResMut<Frames>,
    mut notices: MessageWriter<Notice>,
) {
    let Some(session) = drive.session.as_mut().filter(|_| !area.keyboard_taken) else {
        return;
    };
    frames.request();
    let held = |either: [KeyCode; 2]| f32::from(keys.any_pressed(either));
    let mut controls = Controls::default();
    controls.throttle = held([KeyCode::ArrowUp, KeyCode::KeyW]);
    controls.brake = held([KeyCode::ArrowDown, KeyCode::KeyS]);
    controls.steer =
        held([KeyCode::ArrowLeft, KeyCode::KeyA]) - held([KeyCode::ArrowRight, KeyCode::KeyD]);
    controls.handbrake = keys.pressed(KeyCode::Space);
    if keys.just_pressed(KeyCode::KeyR) {
        session.world.reset();
    }
    if keys.just_pressed(KeyCode::KeyP) {
        match session.world.autopilot() {
            Ok(_) => session.autopilot ^= true,
            Err(error) => {
                _ = notices.write(Notice::warning(format!(
                    "The autopilot cannot drive this track: {error}"
                )))
            }
        }
    }
    session.autopilot &= controls == Controls::default();
    let driver = if session.autopilot {
        Driver::Autopilot
    } else {
        Driver::Person(controls)
    };
    session.world.advance(time.delta_secs_f64(), driver);
}

/// When the ground changes in a drive, the car starts again where it is, on the new ground.
pub(crate) fn follow_track(
    mut changes: MessageReader<SceneChanged>,
    scene: Res<CurrentScene>,
    mut drive: ResMut<TestDrive>,
) {
    let reshaped = changes.read().filter(|changed| {
        changed.0.everything
            || changed.0.routes && scene.is_map()
            || !changed.0.sectors.is_empty()
            || !changed.0.grids.is_empty()
            || !changed.0.terrains.is_empty()
    });
    if reshaped.count() > 0
        && let Some(session) = &mut drive.session
        && let body = session.world.body()
        && let Ok(world) = World::at(&scene, body.position, body.rotation.x_axis)
    {
        session.world = world;
    }
}
