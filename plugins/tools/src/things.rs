//! Commands that change the lists of a track: duplicating, deleting, inserting points, and which
//! sectors see which.

use bevy::{math::DVec3, prelude::*};
use chicane_core::{Action, EditRequest, Hover, Notice, Selection, Sight, ViewMode};
use chicane_scene::{Bounds, Edit, Id, Scene, Value};

use crate::{
    ToolSettings,
    gesture::{Gesture, Hand},
    nudge::nearest_axis,
};

/// The gap between things and their copies.
const COPY_GAP: f64 = 2.0;

/// Nodes are far apart, so halfway to the next may be off the road. This is the point of the
/// racing line that is nearest to there, if one lies between them.
fn place_of_node(scene: &Scene, after: Id) -> Option<DVec3> {
    let Id::Node(way, level, _) = after else {
        return None;
    };
    let from = scene.markers.get(&after)?;
    let to = scene.markers.get(from.next.first()?)?.position;
    let middle = from.position.midpoint(to);
    let line = scene
        .markers
        .range(Id::Point(way, level, 0)..=Id::Point(way, level, u32::MAX));
    let places = line.map(|point| point.1.position);
    let between = places.filter(|place| place.distance(middle) < 0.9 * to.distance(middle));
    between.min_by(|a, b| a.distance(middle).total_cmp(&b.distance(middle)))
}

pub(crate) fn run_actions(
    mut actions: MessageReader<Action>,
    sight: Sight,
    (selection, settings): (Res<Selection>, Res<ToolSettings>),
    mut requests: MessageWriter<EditRequest>,
    mut notices: MessageWriter<Notice>,
) {
    let scene = &*sight.scene;
    for action in actions.read() {
        let whole = |&id: &Id| {
            if let Id::Side(piece, _) = id {
                Id::Piece(piece)
            } else {
                id
            }
        };
        let things = || {
            selection
                .iter()
                .map(whole)
                .filter(|id| id.sector().is_none())
        };
        let insert = |ids: Vec<Id>| {
            // From the back, so that each insertion leaves the ids before it as they are.
            let points = ids
                .into_iter()
                .rev()
                .filter(|id| matches!(id, Id::Point(..) | Id::Node(..) | Id::Handle(..)));
            let edits: Vec<_> = points
                .map(|after| Edit::Insert {
                    after,
                    at: place_of_node(scene, after),
                })
                .collect();
            (!edits.is_empty()).then_some(Edit::All(edits))
        };
        let edit = match action {
            Action::Duplicate | Action::Delete if selection.is_empty() => continue,
            Action::Duplicate | Action::Delete if things().next().is_none() => Err(
                "Sectors, faces and vertices cannot be copied or deleted. To take a face out of sight, turn off Drawn.",
            ),
            Action::Delete => Ok(Edit::Remove {
                ids: settings.with_twins(scene, things()),
            }),
            Action::Duplicate => Ok(insert(settings.with_twins(scene, things())).unwrap_or_else(
                || {
                    let bounds =
                        things().fold(Bounds::EMPTY, |all, id| all.union(scene.bounds_of(id)));
                    let right = nearest_axis(sight.view.viewpoint.axes()[0]);
                    let by = if bounds.is_empty() {
                        DVec3::ZERO
                    } else {
                        right * (bounds.size().dot(right).abs() + COPY_GAP).ceil()
                    };
                    Edit::Duplicate {
                        ids: things().collect(),
                        by,
                    }
                },
            )),
            Action::InsertPoint => insert(settings.with_twins(scene, things()))
                .ok_or("Select a point of a road, a racing line or a route graph first"),
            Action::CopyToAllLevels => Ok(Edit::CopyToAllLevels {
                direction: sight.options.direction,
                level: sight.options.level,
            }),
            _ => continue,
        };
        match edit {
            Ok(edit) => _ = requests.write(EditRequest::Once(edit)),
            Err(advice) => _ = notices.write(Notice::warning(advice)),
        }
    }
}

/// In the view of visibility, Ctrl+click adds a sector to the selected one's list, or drops it.
pub(crate) fn toggle_seen(
    mut hand: Hand,
    sight: Sight,
    (selection, hover): (Res<Selection>, Res<Hover>),
) {
    if sight.options.mode != ViewMode::Visibility || !hand.modifiers.ctrl || !hand.presses() {
        return;
    }
    let (Some(viewer), Some(clicked)) = (
        selection.first_sector(),
        hover.hit.and_then(|hit| hit.id.sector()),
    ) else {
        return;
    };
    let viewer = Id::Sector(viewer);
    let mut sees = sight
        .scene
        .sector_of(viewer)
        .and_then(|mesh| mesh.sees.clone())
        .unwrap_or_default();
    if sees.extract_if(.., |seen| *seen == clicked).count() == 0 {
        sees.push(clicked);
    }
    let sees = Value::List(sees.into_iter().map(f64::from).collect());
    hand.request(EditRequest::Once(Edit::set([viewer], "sees", sees)));
    // Claiming the press keeps it from selecting.
    hand.begin(Gesture::Click);
}
