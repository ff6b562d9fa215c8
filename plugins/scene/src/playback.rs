//! Plays the mesh and texture animations. Only the drawing moves; picking and edits see the rest.

use bevy::prelude::*;
use chicane_core::{CurrentScene, EditorSystems, Frames, ViewOptions};

use crate::Spawner;

pub(crate) fn plugin(app: &mut App) {
    app.add_systems(
        Update,
        play.after(crate::highlight::mark_selection)
            .in_set(EditorSystems::Present),
    );
}

fn play(
    (scene, options, time): (Res<CurrentScene>, Res<ViewOptions>, Res<Time>),
    mut spawner: Spawner,
    mut frames: ResMut<Frames>,
    mut seconds: Local<Option<f64>>,
) {
    let was_playing = seconds.is_some();
    *seconds = options
        .playing
        .then(|| seconds.map_or(0.0, |so_far| so_far + time.delta_secs_f64()));
    if was_playing || options.playing {
        spawner.animate(&scene, *seconds);
        frames.request();
    }
}
