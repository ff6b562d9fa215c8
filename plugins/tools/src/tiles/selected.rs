//! Selected tiles. A tile's id is its place, so the selection has to follow them when they move.

use bevy::{math::DVec3, prelude::*};
use chicane_core::{CurrentScene, EditRequest, SceneChanged, Selection, Sight};
use chicane_scene::{
    Edit, Id, Kind, Scene,
    tiles::{Brick, TileTrack},
};
use chicane_tiles::brick;

/// The step by which these things move, if any of them is a tile.
pub(crate) fn cell_size<'a>(scene: &Scene, ids: impl IntoIterator<Item = &'a Id>) -> Option<DVec3> {
    let mut tiles = ids.into_iter().filter_map(|&id| scene.brick(id));
    tiles.next().map(|(track, _)| track.set.size)
}

/// The tiles that show, and the middles of whose floors `takes` agrees to.
pub(crate) fn inside(sight: &Sight, takes: impl Fn(DVec3) -> bool) -> Vec<Id> {
    let mut ids = sight.scene.ids(Kind::Tile);
    ids.retain(|&id| {
        sight.scene.points_of(id).all(&takes) && !sight.hidden.hides_in(&sight.scene, id)
    });
    ids
}

#[derive(Default)]
pub(super) struct Memory {
    /// The selected tiles' grid, as it last was.
    track: Option<TileTrack>,
    /// That grid and those tiles, when the drag under way began.
    before_drag: Option<(TileTrack, Vec<Brick>)>,
}

pub(super) fn follow(
    (mut requests, mut changes): (MessageReader<EditRequest>, MessageReader<SceneChanged>),
    (scene, mut selection): (Res<CurrentScene>, ResMut<Selection>),
    mut memory: Local<Memory>,
    mut selected: Local<Vec<Brick>>,
) {
    let requests = Vec::from_iter(requests.read());
    let has_changed = changes.read().filter(|it| !it.0.grids.is_empty()).count() > 0;
    let Memory { track, before_drag } = &mut *memory;
    if let Some(old) = track.as_ref().filter(|_| has_changed)
        && let Some(new) = scene.grids.get(&old.number)
    {
        let edit = requests.iter().rev().find_map(|request| match request {
            EditRequest::Drag(edit) => {
                before_drag.get_or_insert_with(|| (old.clone(), selected.clone()));
                Some(edit)
            }
            EditRequest::Once(edit) => Some(edit),
            _ => None,
        });
        let (from, bricks) = before_drag
            .as_ref()
            .map_or((old, &*selected), |it| (&it.0, &it.1));
        let now = edit.and_then(|edit| destinations(from, edit));
        let now = now.as_ref().unwrap_or(bricks).iter();
        selection.retain(|id| id.kind() != Kind::Tile);
        selection.extend(now.filter_map(|&brick| new.id_of(brick)));
    }
    let is_over = |it: &&EditRequest| !matches!(it, EditRequest::Drag(_));
    if requests.iter().any(is_over) {
        *before_drag = None;
    }
    if has_changed || selection.is_changed() {
        let first = selection.of_kind(Kind::Tile).next();
        *track = first.and_then(|id| Some(scene.brick(id)?.0.clone()));
        let bricks =
            |track: &TileTrack| selection.iter().filter_map(|&id| track.brick(id)).collect();
        *selected = track.as_ref().map(bricks).unwrap_or_default();
    }
}

fn destinations(track: &TileTrack, edit: &Edit) -> Option<Vec<Brick>> {
    match edit {
        Edit::Follow(edit) => destinations(track, edit),
        Edit::All(edits) => edits.iter().find_map(|edit| destinations(track, edit)),
        _ => brick::destinations(track, edit),
    }
}
