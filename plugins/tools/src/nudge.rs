//! Exact steps from the keyboard: nudges, quarter turns, and standing things on the ground.

use bevy::{math::DVec3, prelude::*};
use chicane_core::{Action, EditRequest, Mouse, Notice, Selection, Sight, ViewArea};
use chicane_scene::{Axis, Bounds, Edit, EditError, Id};

use crate::{Pivot, ToolSettings, tidy, tiles::cell_size};

pub(crate) fn nearest_axis(direction: DVec3) -> DVec3 {
    let index = direction.abs().max_position();
    DVec3::AXES[index] * direction[index].signum()
}

/// Stands the selection on the face that shows at a point of the screen.
fn bring(sight: &Sight, ids: Vec<Id>, on_screen: Vec2) -> Result<Edit, EditError> {
    let ground = sight.ground(on_screen, |hit| {
        let owner = sight.scene.owners.owner_of(hit.id);
        let group = owner.and_then(|owner| sight.scene.owners.group_of(owner));
        owner
            .into_iter()
            .chain(group)
            .chain(
                [hit.id]
                    .into_iter()
                    .filter(|id| matches!(id, Id::Tile(..) | Id::Piece(_))),
            )
            .all(|own| !ids.contains(&own))
    });
    let ground =
        ground.ok_or_else(|| EditError::Refused("there is no ground there to stand on".into()))?;
    let bounds = ids.iter().fold(Bounds::EMPTY, |all, &id| {
        all.union(sight.scene.bounds_of(id))
    });
    Ok(Edit::Move {
        ids,
        by: (ground.0 - bounds.centre().with_z(bounds.min.z)).map(|part| tidy(part, 3)),
    })
}

pub(crate) fn run_actions(
    mut actions: MessageReader<Action>,
    sight: Sight,
    (selection, pivot): (Res<Selection>, Res<Pivot>),
    (mouse, area, settings): (Res<Mouse>, Res<ViewArea>, Res<ToolSettings>),
    mut requests: MessageWriter<EditRequest>,
    mut notices: MessageWriter<Notice>,
) {
    let (scene, view) = (&*sight.scene, &*sight.view);
    for action in actions.read().filter(|_| pivot.0.is_some()) {
        let [right, up, _] = view.viewpoint.axes();
        let right = nearest_axis(right);
        let away = if view.viewpoint.orthographic {
            nearest_axis(up)
        } else {
            DVec3::Z.cross(right)
        };
        let stride = cell_size(scene, selection.iter()).unwrap_or(DVec3::splat(settings.grid));
        let step = |way: DVec3| {
            Ok(Edit::Move {
                ids: settings.movable(scene, &selection),
                by: (way * stride).map(|part| tidy(part, 9)),
            })
        };
        let turn = |degrees| {
            Ok(Edit::Turn {
                ids: settings.movable(scene, &selection),
                degrees,
                axis: Axis::Z,
                // Tiles find their own, so that four turns bring them back.
                pivot: pivot
                    .0
                    .filter(|_| cell_size(scene, selection.iter()).is_none()),
            })
        };
        let edit = match action {
            Action::NudgeLeft => step(-right),
            Action::NudgeRight => step(right),
            Action::NudgeAway => step(away),
            Action::NudgeCloser => step(-away),
            Action::NudgeUp => step(DVec3::Z),
            Action::NudgeDown => step(-DVec3::Z),
            Action::BringHere => bring(
                &sight,
                settings.movable(scene, &selection),
                if area.hovered {
                    mouse.position
                } else {
                    view.rect.center()
                },
            ),
            Action::QuarterTurnLeft => turn(90.0),
            Action::QuarterTurnRight => turn(-90.0),
            Action::DropToGround => scene
                .picker
                .drop_to_ground(scene, &settings.movable(scene, &selection)),
            _ => continue,
        };
        match edit {
            Ok(edit) => _ = requests.write(EditRequest::Once(settings.following(edit))),
            Err(error) => _ = notices.write(Notice::error(error)),
        }
    }
}
