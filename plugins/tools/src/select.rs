//! Selecting by click, by box and by likeness; hiding and isolating.

use std::collections::BTreeSet;

use bevy::{math::DVec3, prelude::*};
use chicane_core::{
    Action, CurrentScene, Hidden, Hover, InputOwner, Mouse, Notice, Overlay, SelectBy, Selection,
    Shape, Sight, colours,
};
use chicane_persistence::OpenDocument;
use chicane_scene::{Bounds, Face, Id, Kind, Paint, Scene};

use crate::{
    Tool,
    gesture::{DRAG_THRESHOLD_PIXELS, Gesture, Hand},
};

/// The middle of the selection, which it moves and turns about.
#[derive(Resource, Clone, Copy, Debug, Default, PartialEq)]
pub struct Pivot(pub Option<DVec3>);

/// A press that becomes a click, or a box once it has moved.
pub(crate) struct Band {
    start: Vec2,
    pressed_on: Option<Id>,
    moved: bool,
}

pub(crate) fn find_pivot(
    scene: Res<CurrentScene>,
    selection: Res<Selection>,
    mut pivot: ResMut<Pivot>,
) {
    if scene.is_changed() || selection.is_changed() {
        let bounds = selection.iter().fold(Bounds::EMPTY, |all, &id| {
            all.union(Bounds::of(scene.points_of(id)))
        });
        pivot.0 = (!bounds.is_empty()).then(|| bounds.centre());
    }
}

pub(crate) fn drag(
    mut hand: Hand,
    (tool, hover, by): (Res<Tool>, Res<Hover>, Res<SelectBy>),
    sight: Sight,
    mut selection: ResMut<Selection>,
) {
    let (position, adding, held) = (hand.mouse.position, hand.modifiers.shift, hand.holds());
    if tool.selects() && hand.presses() {
        hand.begin(Gesture::Select(Band {
            start: position,
            pressed_on: hover.id,
            moved: false,
        }));
    }
    let Gesture::Select(band) = &mut *hand.gesture else {
        return;
    };
    band.moved |= band.start.distance(position) > DRAG_THRESHOLD_PIXELS;
    if held {
        return;
    }
    if band.moved {
        let rect = Rect::from_corners(band.start, position).intersect(sight.view.rect);
        let inside = shown(&sight, *by, Some(rect));
        if adding {
            selection.extend(inside)
        } else {
            selection.0 = inside.into_iter().collect()
        }
    } else {
        selection.click(band.pressed_on, adding);
    }
    hand.finish();
}

pub(crate) fn draw(gesture: Res<Gesture>, mouse: Res<Mouse>, mut overlay: ResMut<Overlay>) {
    if let Gesture::Select(Band {
        start, moved: true, ..
    }) = *gesture
    {
        overlay.push((
            Shape::Band {
                rect: Rect::from_corners(start, mouse.position),
            },
            colours::HOVERED,
        ));
    }
}

/// The things of one sort that are neither hidden nor cut away, and whose middles are in `rect`.
fn shown(sight: &Sight, by: SelectBy, rect: Option<Rect>) -> Vec<Id> {
    let takes = |point: DVec3| {
        sight.options.keeps(point)
            && rect.is_none_or(|rect| {
                sight
                    .view
                    .project(point)
                    .is_some_and(|at| rect.contains(at))
            })
    };
    if sight.scene.is_lit() {
        return shown_in_map(sight, rect.is_some(), takes);
    }
    let is_outside = |bounds: Bounds| {
        let around = bounds
            .corners()
            .into_iter()
            .try_fold(Rect::EMPTY, |all, corner| {
                Some(all.union_point(sight.view.project(corner)?))
            });
        rect.zip(around).is_some_and(|(rect, around)| {
            around.min.cmpgt(rect.max).any() || around.max.cmplt(rect.min).any()
        })
    };
    let mut found = Vec::new();
    for (sector, mesh) in (0..).zip(&sight.scene.sectors).filter(|(sector, mesh)| {
        !sight.hidden.hides(Id::Sector(*sector)) && !is_outside(mesh.bounds)
    }) {
        match by {
            SelectBy::Sector => {
                found.extend(takes(mesh.bounds.centre()).then_some(Id::Sector(sector)))
            }
            SelectBy::Face => {
                let middle =
                    |face: &Face| mesh.outline(face).sum::<DVec3>() / f64::from(face.corner_count);
                let faces = (0..)
                    .zip(&mesh.faces)
                    .filter(|(_, face)| sight.options.shows(face) && takes(middle(face)));
                found.extend(faces.map(|(face, _)| Id::Face(sector, face)));
            }
            SelectBy::Vertex => {
                let vertices = (0..)
                    .zip(&mesh.positions)
                    .filter(|(_, position)| takes(**position));
                found.extend(vertices.map(|(vertex, _)| Id::Vertex(sector, vertex)));
            }
            _ => break,
        }
    }
    if by == SelectBy::Prop {
        let placed = [Kind::Prop, Kind::Light]
            .into_iter()
            .flat_map(|kind| sight.scene.ids(kind))
            .chain(sight.markers().map(|marker| marker.0));
        found.extend(
            placed.filter(|&id| !sight.hidden.hides(id) && sight.scene.points_of(id).all(takes)),
        );
    }
    found
}

/// The handles of open roads that a box takes or else, as that is what people mean by it, the
/// pieces and entities that lie wholly inside.
fn shown_in_map(sight: &Sight, by_box: bool, takes: impl Fn(DVec3) -> bool) -> Vec<Id> {
    let scene = &sight.scene;
    let is_inside = |&id: &Id| {
        let bounds = scene.bounds_of(id);
        !bounds.is_empty()
            && scene.terrain_of(id).is_none()
            && !sight.hidden.hides_in(scene, id)
            && bounds.corners().into_iter().all(&takes)
    };
    let handles = sight
        .markers()
        .map(|marker| marker.0)
        .filter(|id| by_box && matches!(id, Id::Handle(..)));
    let handles = Vec::from_iter(handles.filter(is_inside));
    if !handles.is_empty() {
        return handles;
    }
    let all = [Kind::Piece, Kind::Entity, Kind::Group]
        .into_iter()
        .flat_map(|kind| scene.ids(kind));
    let all = all.filter(|&id| scene.owners.group_of(id).is_none());
    let mut all = Vec::from_iter(all.filter(is_inside));
    // A grid that is taken with nothing else is wanted for its tiles.
    let is_grid = |id: &Id| matches!(id, Id::Piece(number) if scene.grids.contains_key(number));
    if all.iter().all(is_grid) {
        all = crate::tiles::inside(sight, &takes);
    }
    all
}

/// Every face that shows and has the same `key` as a selected one. `None` if none has a key.
fn alike<K: PartialEq>(
    sight: &Sight,
    selection: &Selection,
    key: impl Fn(&Face) -> Option<K>,
) -> Option<Vec<Id>> {
    let key_of = |id: Id| key(sight.scene.face(id)?);
    let mut wanted = Vec::new();
    for key in selection
        .iter()
        .flat_map(|&id| sight.scene.faces_of(id))
        .filter_map(key_of)
    {
        if !wanted.contains(&key) {
            wanted.push(key);
        }
    }
    let mut faces = shown(sight, SelectBy::Face, None);
    faces.retain(|&id| key_of(id).is_some_and(|key| wanted.contains(&key)));
    (!wanted.is_empty()).then_some(faces)
}

/// The selection, as things of another sort: a face becomes its corners, or its sector.
fn converted(scene: &Scene, selection: &Selection, by: SelectBy) -> Vec<Id> {
    let convert = |&id: &Id| match (id.sector(), by) {
        (None, _) => vec![id],
        (Some(sector), SelectBy::Sector) => vec![Id::Sector(sector)],
        (Some(_), SelectBy::Face) => scene.faces_of(id).collect(),
        (Some(_), SelectBy::Vertex) => scene.vertices_of(id).collect(),
        _ => Vec::new(),
    };
    selection.iter().flat_map(convert).collect()
}

/// Each sort of selecting, with the command that picks it.
pub const SELECT_BY: &[(SelectBy, Action)] = &[
    (SelectBy::Sector, Action::BySector),
    (SelectBy::Face, Action::ByFace),
    (SelectBy::Vertex, Action::ByVertex),
    (SelectBy::Prop, Action::ByProp),
];

pub(crate) fn run_actions(
    mut actions: MessageReader<Action>,
    sight: Sight,
    mut selection: ResMut<Selection>,
    mut by: ResMut<SelectBy>,
    mut notices: MessageWriter<Notice>,
) {
    for &action in actions.read() {
        let page = |face: &Face| matches!(face.paint, Paint::Texture(_)).then_some(face.paint);
        let found = match action {
            Action::SelectAll => Some(shown(&sight, *by, None)),
            Action::SelectNone => Some(Vec::new()),
            Action::SelectSamePage => alike(&sight, &selection, page),
            Action::SelectSameSurface => alike(&sight, &selection, |face| {
                Some((face.collision, face.surface))
            }),
            _ => {
                let Some(sort) = crate::chosen(SELECT_BY, action) else {
                    continue;
                };
                *by = sort;
                Some(converted(&sight.scene, &selection, sort))
            }
        };
        match found {
            Some(ids) => selection.0 = ids.into_iter().collect(),
            None => {
                _ = notices.write(Notice::info(
                    "Select a face first; the rest are found from it",
                ))
            }
        }
    }
}

/// Esc clears the selection only when there is nothing else for it to stop.
pub(crate) fn clear_on_escape(
    mut actions: MessageReader<Action>,
    document: Res<OpenDocument>,
    (owner, tool): (Res<InputOwner>, Res<Tool>),
    mut selection: ResMut<Selection>,
    mut was_busy: Local<bool>,
) {
    let busy = *owner != InputOwner::Nobody || document.in_gesture() || tool.adds();
    if actions.read().any(|action| *action == Action::Cancel) && !busy && !*was_busy {
        selection.clear();
    }
    *was_busy = busy;
}

pub(crate) fn hide(
    mut actions: MessageReader<Action>,
    scene: Res<CurrentScene>,
    mut selection: ResMut<Selection>,
    mut hidden: ResMut<Hidden>,
) {
    for action in actions.read() {
        let units = selection
            .iter()
            .map(|&id| Hidden::unit(id))
            .filter(|&id| scene.points_of(id).next().is_some());
        match action {
            Action::Hide => {
                hidden.extend(units);
                selection.clear();
            }
            Action::Isolate if selection.of_kind(Kind::Tile).next().is_some() => {
                hidden.0 = &BTreeSet::from_iter(scene.ids(Kind::Tile)) - &selection.0;
            }
            Action::Isolate if scene.is_map() => {
                let kept = selection.whole_things().into_iter();
                let kept = BTreeSet::from_iter(kept.flat_map(|id| scene.owners.ungrouped(id)));
                let all = [Kind::Piece, Kind::Entity]
                    .into_iter()
                    .flat_map(|kind| scene.ids(kind));
                hidden.0 = all
                    .filter(|id| !kept.is_empty() && !kept.contains(id))
                    .collect();
            }
            Action::Isolate if units.clone().next().is_some() => {
                hidden.0 = [
                    Kind::Sector,
                    Kind::Prop,
                    Kind::Light,
                    Kind::Sound,
                    Kind::Animation,
                ]
                .into_iter()
                .flat_map(|kind| scene.ids(kind))
                .collect();
                units.for_each(|id| _ = hidden.remove(&id));
            }
            Action::ShowAll => hidden.clear(),
            _ => {}
        }
    }
}
