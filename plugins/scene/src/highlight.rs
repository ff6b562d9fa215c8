//! Shows the selection on the faces themselves, and hides what is hidden.

use std::collections::BTreeSet;

use bevy::prelude::*;
use chicane_core::{CurrentScene, EditorSystems, Hidden, Identity, SceneChanged, Selection};
use chicane_scene::Id;

use crate::{Spawner, batch::Marks};

pub(crate) fn plugin(app: &mut App) {
    app.add_systems(
        Update,
        (mark_selection, hide.run_if(resource_changed::<Hidden>)).in_set(EditorSystems::Present),
    );
}

fn mark_selection(
    scene: Res<CurrentScene>,
    selection: Res<Selection>,
    mut changes: MessageReader<SceneChanged>,
    mut spawner: Spawner,
    mut marked: Local<BTreeSet<u32>>,
) {
    let respawned = changes
        .read()
        .filter(|changed| changed.0.everything)
        .count()
        > 0;
    if !selection.is_changed() && !respawned {
        return;
    }
    let now: BTreeSet<u32> = selection.iter().filter_map(|id| id.sector()).collect();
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
            within: now.contains(&sector),
            faces: selection.faces_in(sector).filter_map(face_index).collect(),
        };
        spawner.mark(&scene, sector, marks);
    }
    *marked = now;
}

fn hide(hidden: Res<Hidden>, mut things: Query<(&Identity, &mut Visibility)>) {
    for (identity, mut visibility) in &mut things {
        visibility.set_if_neq(if hidden.hides(identity.0) {
            Visibility::Hidden
        } else {
            Visibility::Inherited
        });
    }
}
