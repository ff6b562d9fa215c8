//! The test on foot: seen through the player's eyes, with Quake's keys.

use bevy::{
    input::mouse::AccumulatedMouseMotion,
    math::DVec3,
    prelude::*,
    window::{CursorGrabMode, CursorOptions, PrimaryWindow},
};
use chicane_camera::JumpTo;
use chicane_core::{
    Action, CurrentScene, DocumentReplaced, Frames, Hover, InputOwner, Modifiers, Mouse, Notice,
    SceneChanged, Sight, ViewArea, Viewpoint,
};
use chicane_drive::foot::{Arena, Event, Input, Tracer, Walker};
use chicane_map::Map;
use chicane_persistence::{Errands, OpenDocument};
use chicane_scene::{Content, Direction, Id};

use crate::{TestDrive, author, trail};

const DEGREES_PER_COUNT: f64 = 0.15;
const TURN_DEGREES_PER_SECOND: f64 = 140.0;
const STEEPEST_DEGREES: f64 = 89.0;
/// Where the camera's focus lies, should editing go on from here.
const FOCUS_METRES: f64 = 8.0;

pub(crate) struct Walk {
    pub walker: Walker,
    input: Input,
    editing_view: Viewpoint,
}

#[derive(Clone, Copy)]
enum Start {
    /// Feet, and the way that they face in degrees.
    At(DVec3, f64),
    Route(usize, Direction),
}

type Failure = Box<dyn std::error::Error + Send + Sync>;

fn place(map: &Map, start: Start) -> Result<Walker, Failure> {
    let solid = chicane_convert::collision(map)?;
    let arena = Arena::new(
        Tracer::new(&solid.hull)?,
        &map.read_scene(),
        &solid.fixtures(map),
    );
    Ok(match start {
        Start::At(feet, yaw) => Walker::at(arena, feet, yaw)?,
        Start::Route(route, direction) => Walker::on_route(arena, route, direction)?,
    })
}

fn refuse(app: &mut World, cause: Failure) {
    app.write_message(Notice::error(format!("Cannot walk this map: {cause}")));
}

/// Compiles the map's collision on another thread, and then puts the player in it.
fn begin(
    (drive, errands): (&mut TestDrive, &mut Errands),
    map: &Map,
    start: Start,
    editing_view: Viewpoint,
) {
    drive.is_walk_due = true;
    let map = map.clone();
    errands.run("Compiling the collision", move |_| {
        let placed = place(&map, start);
        move |app: &mut World| match placed {
            _ if !app.resource::<TestDrive>().is_walk_due => {}
            Ok(walker) if *app.resource::<InputOwner>() == InputOwner::Nobody => {
                let mut input = Input::default();
                input.yaw = walker.yaw();
                app.insert_resource(InputOwner::Walk);
                app.resource_mut::<TestDrive>().walk = Some(Walk {
                    walker,
                    input,
                    editing_view,
                });
            }
            Ok(_) => {}
            Err(cause) => refuse(app, cause),
        }
    });
}

pub(crate) fn start(
    mut actions: MessageReader<Action>,
    (sight, hover, document): (Sight, Res<Hover>, Res<OpenDocument>),
    (mut drive, mut errands): (ResMut<TestDrive>, ResMut<Errands>),
) {
    let (viewpoint, options) = (sight.view.viewpoint, &sight.options);
    let route = (options.route).min(sight.scene.routes.len().saturating_sub(1));
    let on_route = Start::Route(route, options.direction);
    for action in actions.read() {
        let Some(map) = Map::of(document.content()) else {
            continue;
        };
        match action {
            Action::Walk => {
                let yaw = viewpoint.yaw_radians.to_degrees() + 90.0;
                let start = hover.hit.map_or(on_route, |hit| Start::At(hit.point, yaw));
                begin((&mut drive, &mut errands), map, start, viewpoint);
            }
            Action::WalkFromSpawn => begin((&mut drive, &mut errands), map, on_route, viewpoint),
            Action::RunOnFoot => {
                let map = map.clone();
                errands.run("Running the route", move |progress| {
                    let run = place(&map, on_route)
                        .map(|walker| walker.run(1, |done| progress.report("Autopilot", done)));
                    move |app: &mut World| match run {
                        Ok(run) => trail::conclude(app, run),
                        Err(cause) => refuse(app, cause),
                    }
                });
            }
            _ => {}
        }
    }
}

/// When the map changes under the player, the walk starts again where it is.
pub(crate) fn stop(
    (mut actions, mut replaced): (MessageReader<Action>, MessageReader<DocumentReplaced>),
    mut changes: MessageReader<SceneChanged>,
    (keys, document): (Res<ButtonInput<KeyCode>>, Res<OpenDocument>),
    (mut drive, mut owner): (ResMut<TestDrive>, ResMut<InputOwner>),
    mut errands: ResMut<Errands>,
    mut jumps: MessageWriter<JumpTo>,
) {
    let cancelled = actions.read().filter(|it| **it == Action::Cancel).count() > 0;
    let (replaced, changed) = (replaced.read().count() > 0, changes.read().count() > 0);
    drive.is_walk_due &= !cancelled;
    let leaves = cancelled || replaced || keys.just_pressed(KeyCode::Enter);
    let Some(walk) = drive.walk.take_if(|_| leaves || changed) else {
        return;
    };
    *owner = InputOwner::Nobody;
    jumps.write_batch(cancelled.then_some(JumpTo(walk.editing_view)));
    drive.last = Some((walk.walker.recording().clone(), None));
    if let Some(map) = Map::of(document.content()).filter(|_| !leaves) {
        let start = Start::At(walk.walker.feet(), walk.input.yaw);
        begin((&mut drive, &mut errands), map, start, walk.editing_view);
    }
}

/// Holds the pointer for the length of a walk. Losing focus lets it go, and a click takes it again.
pub(crate) fn hold_pointer(
    (drive, area, mouse): (Res<TestDrive>, Res<ViewArea>, Res<Mouse>),
    buttons: Res<ButtonInput<MouseButton>>,
    mut cursor: Single<&mut CursorOptions, With<PrimaryWindow>>,
    mut was_walking: Local<bool>,
) {
    let is_walking = drive.walk.is_some() && !area.keyboard_taken;
    let holds = match (std::mem::replace(&mut *was_walking, is_walking), is_walking) {
        (false, true) => true,
        (true, false) => false,
        (true, true) if mouse.focus_lost => false,
        (true, true) if area.hovered && buttons.just_pressed(MouseButton::Left) => true,
        _ => return,
    };
    cursor.visible = !holds;
    cursor.grab_mode = if holds {
        CursorGrabMode::Locked
    } else {
        CursorGrabMode::None
    };
}

pub(crate) fn steer(
    (keys, modifiers, motion): (
        Res<ButtonInput<KeyCode>>,
        Res<Modifiers>,
        Res<AccumulatedMouseMotion>,
    ),
    (area, time, cursor): (
        Res<ViewArea>,
        Res<Time>,
        Single<&CursorOptions, With<PrimaryWindow>>,
    ),
    (scene, document): (Res<CurrentScene>, Res<OpenDocument>),
    (mut drive, mut frames): (ResMut<TestDrive>, ResMut<Frames>),
    mut jumps: MessageWriter<JumpTo>,
) {
    let Some(Walk { walker, input, .. }) = drive.walk.as_mut().filter(|_| !area.keyboard_taken)
    else {
        return;
    };
    frames.request();
    let held = |these: &[KeyCode]| f32::from(keys.any_pressed(these.iter().copied()));
    input.forward =
        held(&[KeyCode::KeyW, KeyCode::ArrowUp]) - held(&[KeyCode::KeyS, KeyCode::ArrowDown]);
    input.right = held(&[KeyCode::KeyD]) - held(&[KeyCode::KeyA]);
    input.jump = keys.pressed(KeyCode::Space) || keys.just_pressed(KeyCode::Space);
    input.crouch = keys.pressed(KeyCode::KeyC) || modifiers.shift;
    let turn = f64::from(held(&[KeyCode::ArrowLeft]) - held(&[KeyCode::ArrowRight]));
    let look = motion.delta.as_dvec2() * DEGREES_PER_COUNT * f64::from(!cursor.visible);
    input.yaw += turn * TURN_DEGREES_PER_SECOND * time.delta_secs_f64() - look.x;
    input.pitch = (input.pitch + look.y).clamp(-STEEPEST_DEGREES, STEEPEST_DEGREES);
    if keys.just_pressed(KeyCode::KeyR) {
        walker.respawn();
        input.yaw = walker.yaw();
    }
    walker.advance(time.delta_secs_f64(), *input);

    let mut times = Vec::new();
    for event in walker.take_events() {
        match event {
            Event::Teleported | Event::Respawned(_) => input.yaw = walker.yaw(),
            Event::Finished(route, finish) => times.push((route, finish.seconds)),
            _ => {}
        }
    }
    let mut view = Viewpoint {
        yaw_radians: (input.yaw - 90.0).to_radians(),
        pitch_radians: input.pitch.to_radians(),
        distance: FOCUS_METRES * scene.units_per_metre(),
        ..default()
    };
    view.focus = walker.eye() + view.axes()[2] * view.distance;
    jumps.write(JumpTo(view));
    let is_forward = walker
        .timer()
        .is_some_and(|it| it.direction() == Direction::Forward);
    for (route, seconds) in times.into_iter().filter(|_| is_forward) {
        if let Some(timing) = scene.routes.get(route).and_then(|it| it.timing.as_ref()) {
            drive.note_time(
                Id::Route(timing.number),
                seconds,
                author::hash_of(&document),
            );
        }
    }
}
