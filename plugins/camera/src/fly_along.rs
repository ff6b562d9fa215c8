//! Follows the racing line at a driver's height.

use bevy::{math::DVec3, prelude::*};
use chicane_core::{
    Action, CurrentScene, DocumentReplaced, EditorSystems, Frames, InputOwner, Notice, Viewpoint,
};

use crate::{GoTo, rig::Rig};

const EYE_HEIGHT: f64 = 3.5;
const LOOK_AHEAD: f64 = 40.0;

/// Flies along the racing line.
#[derive(Default)]
pub struct FlyAlongPlugin;

impl Plugin for FlyAlongPlugin {
    fn build(&self, app: &mut App) {
        app.init_resource::<FlyAlong>().add_systems(
            Update,
            (start_and_stop, follow)
                .chain()
                .in_set(EditorSystems::Present),
        );
    }
}

/// The state of the fly-along. The camera follows whoever changes it.
#[derive(Resource, Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct FlyAlong {
    /// Whether the scrubber is showing.
    pub active: bool,
    /// Whether it is moving by itself.
    pub playing: bool,
    /// An index into the scene's routes.
    pub route: usize,
    /// How far round the lap it is, from 0 to 1.
    pub lap: f64,
    /// Its speed.
    pub units_per_second: f64,
}

impl Default for FlyAlong {
    fn default() -> Self {
        Self {
            active: false,
            playing: false,
            route: 0,
            lap: 0.0,
            units_per_second: 90.0,
        }
    }
}

fn start_and_stop(
    (mut actions, mut jumps, mut replaced): (
        MessageReader<Action>,
        MessageReader<GoTo>,
        MessageReader<DocumentReplaced>,
    ),
    scene: Res<CurrentScene>,
    owner: Res<InputOwner>,
    mut state: ResMut<FlyAlong>,
    mut notices: MessageWriter<Notice>,
) {
    if replaced.read().count() > 0 {
        *state = FlyAlong::default();
    }
    let mut interrupted = jumps.read().count() > 0 || *owner != InputOwner::Nobody;
    for action in actions.read() {
        match action {
            Action::ToggleFlyAlong if !state.active => {
                match scene.routes.iter().position(|route| route.line.len() > 1) {
                    Some(route) => {
                        *state = FlyAlong {
                            active: true,
                            playing: true,
                            route,
                            ..*state
                        }
                    }
                    None => {
                        _ = notices
                            .write(Notice::warning("This track has no racing line to follow"))
                    }
                }
            }
            Action::ToggleFlyAlong | Action::Cancel => state.active = false,
            _ => {
                interrupted |= (Action::FrameSelection..=Action::PreviousBookmark).contains(action)
            }
        }
    }
    if interrupted && state.playing {
        state.playing = false;
    }
}

fn follow(
    scene: Res<CurrentScene>,
    time: Res<Time>,
    mut state: ResMut<FlyAlong>,
    mut frames: ResMut<Frames>,
    mut rig: Rig,
    mut shown: Local<Option<(usize, f64)>>,
) {
    let Some(line) = scene
        .routes
        .get(state.route)
        .map(|route| &route.line)
        .filter(|_| state.active)
    else {
        *shown = None;
        return;
    };
    let edges = || line.iter().zip(line.iter().cycle().skip(1));
    let length: f64 = edges().map(|(from, to)| from.distance(*to)).sum();
    if length == 0.0 {
        return;
    }
    if state.playing {
        state.lap = (state.lap + state.units_per_second * time.delta_secs_f64() / length).fract();
        frames.request();
    }
    if shown.replace((state.route, state.lap)) == Some((state.route, state.lap)) {
        return;
    }
    let point_at = |distance: f64| {
        let mut left = distance.rem_euclid(length);
        for (from, to) in edges() {
            if left < from.distance(*to) {
                return from.move_towards(*to, left);
            }
            left -= from.distance(*to);
        }
        line[0]
    };
    // The mean of nearby points rounds off the line's corners.
    let rounded = |distance: f64| {
        (-3..=3)
            .map(|step| point_at(distance + f64::from(step) * 4.0))
            .sum::<DVec3>()
            / 7.0
    };
    let here = state.lap * length;
    rig.jump_to(Viewpoint::looking(
        rounded(here) + DVec3::Z * EYE_HEIGHT,
        rounded(here + LOOK_AHEAD) + DVec3::Z * 2.0,
    ));
}
