//! Shows the selection on the faces themselves, and hides what is hidden.

use std::collections::BTreeSet;

use bevy::prelude::*;
use chicane_core::{
    CurrentScene, EditorSystems, Ghost, Hidden, Identity, InputOwner, SceneChanged, Selection,
    ViewMode, ViewOptions,
};
use chicane_scene::Id;

use crate::{Spawner, batch::Marks};

pub(crate) fn plugin(app: &mut App) {
    app.add_systems(
        Update,
        (mark_selection, hide).in_set(EditorSystems::Present),
    )
    .add_systems(Update, show_ghost.after(EditorSystems::Present));
}

pub(crate) fn mark_selection(
    (scene, selection, options): (Res<CurrentScene>, Res<Selection>, Res<ViewOptions>),
    mut changes: MessageReader<SceneChanged>,
    owner: Res<InputOwner>,
    mut was_driving: Local<bool>,
    mut spawner: Spawner,
    mut marked: Local<BTreeSet<u32>>,
) {
    let viewer = selection
        .first_sector()
        .filter(|_| options.mode == ViewMode::Visibility);
    let matters = |changed: &&SceneChanged| {
        changed.0.everything || !changed.0.grids.is_empty() || viewer.is_some()
    };
    let driving = owner.is_playing();
    if changes.read().filter(matters).count() == 0
        && !selection.is_changed()
        && !options.is_changed()
        && *was_driving == driving
    {
        return;
    }
    *was_driving = driving;
    let nothing = Selection::default();
    let selection = if driving { &nothing } else { &*selection };
    spawner.mark_tiles(selection);
    let seen = viewer.and_then(|viewer| scene.sectors.get(viewer as usize)?.sees.as_ref());
    let seen: BTreeSet<u32> = seen.into_iter().flatten().copied().collect();
    let things = selection.iter().flat_map(|&id| scene.owners.ungrouped(id));
    let shown = things.map(|id| scene.owners.shown_as(id).unwrap_or(id));
    // A compiled level is one piece, and to tint it would tint all that is in sight.
    let is_tinted =
        |&it: &u32| (scene.sectors.get(it as usize)).is_none_or(|it| it.lightmap.is_none());
    let within: BTreeSet<u32> = shown.filter_map(Id::sector).filter(is_tinted).collect();
    let now = &within | &seen;
    for &sector in marked.union(&now) {
        let face_index = |id| {
            if let Id::Face(_, face) = id {
                Some(face)
            } else {
                None
            }
        };
        let marks = Marks {
            whole: selection.contains(&Id::Sector(sector)),
            within: within.contains(&sector),
            seen: seen.contains(&sector),
            faces: selection.faces_in(sector).filter_map(face_index).collect(),
        };
        spawner.mark(&scene, sector, marks);
    }
    *marked = now;
}

fn show_ghost(ghost: Res<Ghost>, scene: Res<CurrentScene>, mut spawner: Spawner) {
    if ghost.is_changed() || scene.is_changed() {
        spawner.show_ghost(&ghost);
    }
}

fn hide(
    (hidden, scene): (Res<Hidden>, Res<CurrentScene>),
    mut things: Query<(&Identity, &mut Visibility)>,
) {
    // An edit of a map can make a prop's entity stand for another.
    if !(hidden.is_changed() || (scene.is_changed() && scene.is_lit() && !hidden.is_empty())) {
        return;
    }
    for (identity, mut visibility) in &mut things {
        visibility.set_if_neq(if hidden.hides_in(&scene, identity.0) {
            Visibility::Hidden
        } else {
            Visibility::Inherited
        });
    }
}
