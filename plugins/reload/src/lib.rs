//! Keeps the view equal to the bytes: reads again what a patch touched and respawns it, and
//! notices when another program changes the open file.

mod watch;

use bevy::prelude::*;
use chicane_core::{
    CurrentScene, DocumentReplaced, EditorSystems, Hidden, Notice, SceneChanged, Selection,
    ViewOptions,
};
use chicane_persistence::{DocumentPatched, OpenDocument};
use chicane_scene::Changes;
use chicane_scene_plugin::Spawner;

/// Makes the scene and its entities follow the document, and the document follow its file.
pub struct ReloadPlugin;

impl Plugin for ReloadPlugin {
    fn build(&self, app: &mut App) {
        app.init_resource::<watch::Watch>().add_systems(
            Update,
            (
                start_afresh.run_if(on_message::<DocumentReplaced>),
                refresh,
                watch::follow_file,
            )
                .chain()
                .in_set(EditorSystems::Reload),
        );
    }
}

fn start_afresh(
    document: Res<OpenDocument>,
    mut selection: ResMut<Selection>,
    mut hidden: ResMut<Hidden>,
    mut options: ResMut<ViewOptions>,
    mut notices: MessageWriter<Notice>,
) {
    selection.clear();
    hidden.clear();
    options.cut = None;
    let warnings = document.content().warnings();
    notices.write_batch(
        warnings
            .iter()
            .map(|warning| Notice::warning(format!("{}: {warning}", document.name()))),
    );
}

fn refresh(
    (mut patched, mut replaced): (
        MessageReader<DocumentPatched>,
        MessageReader<DocumentReplaced>,
    ),
    document: Res<OpenDocument>,
    mut current: ResMut<CurrentScene>,
    mut selection: ResMut<Selection>,
    mut spawner: Spawner,
    mut changed: MessageWriter<SceneChanged>,
) {
    let mut changes = Changes::default();
    patched
        .read()
        .for_each(|patched| changes.merge(patched.0.clone()));
    let is_new = replaced.read().count() > 0;
    if changes.is_empty() && !is_new {
        return;
    }
    let CurrentScene { scene, picker } = &mut *current;
    let changes = if is_new {
        *scene = document.content().read_scene();
        Changes::everything()
    } else {
        document.content().refresh(scene, changes)
    };
    picker.update(scene, &changes);
    spawner.respawn(scene, &changes);
    if selection.iter().any(|&id| !scene.contains(id)) {
        selection.retain(|&id| scene.contains(id));
    }
    changed.write(SceneChanged(changes));
}
