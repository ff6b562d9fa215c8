//! A `bevy_picking` backend over the scene's own index, and what it finds as [`Hover`].
//! Bevy's mesh backend tests every triangle, which large tracks cannot afford.

use bevy::{
    picking::{backend::prelude::*, hover::HoverMap},
    prelude::*,
};
use chicane_core::{
    EditorSystems, Hover, Identity, InputOwner, Modifiers, Mouse, SelectBy, Selection, Sight,
    ViewArea, to_bevy,
};
use chicane_scene::{Hit, Id};

use crate::{Entities, picture::PictureCamera};

const HANDLE_RADIUS_PIXELS: f32 = 11.0;

pub(crate) fn plugin(app: &mut App) {
    app.add_systems(PreUpdate, pick.in_set(PickingSystems::Backend))
        .add_systems(Update, hover.in_set(EditorSystems::Input));
}

fn pick(
    sight: Sight,
    mouse: Res<Mouse>,
    area: Res<ViewArea>,
    entities: Res<Entities>,
    camera: Single<Entity, (With<Camera3d>, Without<PictureCamera>)>,
    mut hits: MessageWriter<PointerHits>,
) {
    if !area.hovered {
        return;
    }
    let handle = sight
        .handles()
        .into_iter()
        .map(|(id, position, on_screen)| (id, position, on_screen.distance(mouse.position)))
        .filter(|handle| handle.2 <= HANDLE_RADIUS_PIXELS)
        .min_by(|a, b| a.2.total_cmp(&b.2))
        .map(|(id, position, _)| {
            (
                id,
                HitData::new(*camera, 0.0, Some(to_bevy(position)), None),
            )
        });
    let solid = || {
        let hit = sight.cast(sight.view.ray(mouse.position))?;
        Some((
            hit.id,
            HitData::new_with_extra(
                *camera,
                hit.distance as f32,
                Some(to_bevy(hit.point)),
                None,
                hit,
            ),
        ))
    };
    if let Some(pick) = handle
        .or_else(solid)
        .and_then(|(id, data)| Some((entities.get(id)?, data)))
    {
        hits.write(PointerHits::new(PointerId::Mouse, vec![pick], 0.0));
    }
}

fn hover(
    hovered: Res<HoverMap>,
    identities: Query<&Identity>,
    (by, owner, mouse): (Res<SelectBy>, Res<InputOwner>, Res<Mouse>),
    (selection, modifiers): (Res<Selection>, Res<Modifiers>),
    sight: Sight,
    mut hover: ResMut<Hover>,
) {
    let mut picks = hovered
        .get(&PointerId::Mouse)
        .into_iter()
        .flatten()
        .filter(|_| {
            !matches!(
                *owner,
                InputOwner::Fly | InputOwner::Drive | InputOwner::Walk
            )
        });
    let picked = picks
        .find_map(|(&entity, data)| Some((identities.get(entity).ok()?.0, data.extra_as::<Hit>())));
    let nearest_corner = |face: Id| {
        let distance = |&vertex: &Id| {
            let on_screen = sight
                .scene
                .points_of(vertex)
                .find_map(|point| sight.view.project(point));
            on_screen.map_or(f32::INFINITY, |at| at.distance(mouse.position))
        };
        sight
            .scene
            .vertices_of(face)
            .min_by(|a, b| distance(a).total_cmp(&distance(b)))
    };
    // A group stands for its members, unless the user is already working inside it.
    let in_map = |id: Id| {
        let owners = &sight.scene.owners;
        let id = owners.owner_of(id).unwrap_or(id);
        let is_closed = |&group: &Id| {
            let mut chosen = selection.iter().map(|&id| id.piece().map_or(id, Id::Piece));
            !modifiers.ctrl && chosen.all(|id| owners.group_of(id) != Some(group))
        };
        owners.group_of(id).filter(is_closed).unwrap_or(id)
    };
    // Land and compiled levels lie behind all else, so a plain click or drag takes nothing there.
    let is_backdrop = |id: Id| {
        sight.scene.terrain_of(id).is_some()
            || sight
                .scene
                .sector_of(id)
                .is_some_and(|it| it.lightmap.is_some())
    };
    let id = picked.and_then(|(id, _)| match (id, *by) {
        _ if is_backdrop(id) && !modifiers.ctrl => None,
        _ if sight.scene.is_lit() => Some(in_map(id)),
        (Id::Face(sector, _), SelectBy::Sector) => Some(Id::Sector(sector)),
        (Id::Face(..), SelectBy::Vertex) => nearest_corner(id),
        (Id::Face(..), SelectBy::Prop) => None,
        _ => Some(id),
    });
    hover.set_if_neq(Hover {
        id,
        hit: picked.and_then(|(_, hit)| hit.copied()),
    });
}
