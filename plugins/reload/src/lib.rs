//! Keeps the view equal to the bytes: reads again what a patch touched and respawns it, and
//! notices when another program changes the open file or a linked picture or mesh.

mod baking;
mod links;
mod meshes;
mod watch;

use std::collections::BTreeSet;

use bevy::prelude::*;
use chicane_core::{
    CurrentScene, DocumentReplaced, EditorSystems, Hidden, Notice, SceneChanged, Selection,
    ViewOptions,
};
use chicane_persistence::{DocumentPatched, OpenDocument, ThingsAdded};
use chicane_scene::{Changes, Id, Scene};
use chicane_scene_plugin::Spawner;

pub use baking::{BakeJob, Baking};
pub use links::LinkedPictures;

/// Makes the scene and its entities follow the document, and the document follow its file.
pub struct ReloadPlugin;

impl Plugin for ReloadPlugin {
    fn build(&self, app: &mut App) {
        app.init_resource::<watch::Watch>()
            .init_resource::<Baking>()
            .init_resource::<LinkedPictures>()
            .init_resource::<meshes::LinkedMeshes>()
            .add_systems(
                Update,
                (
                    start_afresh.run_if(on_message::<DocumentReplaced>),
                    refresh,
                    renumber,
                    watch::follow_file,
                    links::follow_pictures,
                    meshes::follow_meshes,
                    baking::follow_geometry,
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
    mut links: ResMut<LinkedPictures>,
    mut notices: MessageWriter<Notice>,
) {
    *links = default();
    selection.clear();
    hidden.clear();
    (options.cut, options.route, options.grid) = (None, 0, true);
    let warnings = [&document.content().warnings(), document.losses()].concat();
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
    changed.write(SceneChanged(changes));
}

/// Keeps the same things selected and hidden when their ids change, and selects what was added.
fn renumber(
    (mut changed, mut additions): (MessageReader<SceneChanged>, MessageReader<ThingsAdded>),
    scene: Res<CurrentScene>,
    (mut selection, mut hidden): (ResMut<Selection>, ResMut<Hidden>),
) {
    let added = additions.read().count() > 0;
    for SceneChanged(changes) in changed.read() {
        if !changes.shifts.is_empty() {
            let renumbered =
                |ids: &BTreeSet<Id>| ids.iter().filter_map(|&id| changes.renumber(id)).collect();
            (selection.0, hidden.0) = (renumbered(&selection), renumbered(&hidden));
            if added {
                selection.0 = meant(&scene, changes.inserted());
            }
        }
        if selection.iter().any(|&id| !scene.contains(id)) {
            selection.retain(|&id| scene.contains(id));
        }
    }
}

/// What the user added, without what came along: a node's arc, a road's handles and materials, a
/// route's gates, or a group's members.
fn meant(scene: &Scene, new: Vec<Id>) -> BTreeSet<Id> {
    let rank = |id: &Id| match id {
        Id::Route(_) => 3,
        Id::Piece(_) | Id::Entity(_) | Id::Group(_) => 2,
        Id::Arc(..) | Id::Material(_) | Id::Model(_) => 0,
        _ => 1,
    };
    let best = new.iter().map(rank).max();
    let new = BTreeSet::from_iter(new.into_iter().filter(|id| Some(rank(id)) == best));
    let is_outermost = |id: &Id| {
        scene
            .owners
            .group_of(*id)
            .is_none_or(|group| !new.contains(&group))
    };
    new.iter().copied().filter(is_outermost).collect()
}
