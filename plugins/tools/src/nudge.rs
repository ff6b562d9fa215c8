//! Exact steps from the keyboard: nudges, quarter turns, and the drop to the ground.

use bevy::{math::DVec3, prelude::*};
use chicane_core::{Action, CurrentScene, EditRequest, Notice, Selection, View};
use chicane_scene::{Axis, Edit, Id};

use crate::{Pivot, ToolSettings};

/// What a move of the selection takes along: it, and the twins of its vertices.
pub fn movable(scene: &CurrentScene, selection: &Selection) -> Vec<Id> {
    scene.picker.with_twins(
        scene,
        selection
            .iter()
            .copied()
            .filter(|&id| id != Id::GlobalLight),
    )
}

fn nearest_axis(direction: DVec3) -> DVec3 {
    let index = direction.abs().max_position();
    DVec3::AXES[index] * direction[index].signum()
}

pub(crate) fn run_actions(
    mut actions: MessageReader<Action>,
    (scene, selection, pivot): (Res<CurrentScene>, Res<Selection>, Res<Pivot>),
    (view, settings): (Res<View>, Res<ToolSettings>),
    mut requests: MessageWriter<EditRequest>,
    mut notices: MessageWriter<Notice>,
) {
    for action in actions.read().filter(|_| pivot.0.is_some()) {
        let [right, up, _] = view.viewpoint.axes();
        let right = nearest_axis(right);
        let away = if view.viewpoint.orthographic {
            nearest_axis(up)
        } else {
            DVec3::Z.cross(right)
        };
        let step = |way: DVec3| {
            Ok(Edit::Move {
                ids: movable(&scene, &selection),
                by: way * settings.grid,
            })
        };
        let turn = |degrees| {
            Ok(Edit::Turn {
                ids: movable(&scene, &selection),
                degrees,
                axis: Axis::Z,
                pivot: pivot.0,
            })
        };
        let edit = match action {
            Action::NudgeLeft => step(-right),
            Action::NudgeRight => step(right),
            Action::NudgeAway => step(away),
            Action::NudgeCloser => step(-away),
            Action::NudgeUp => step(DVec3::Z),
            Action::NudgeDown => step(-DVec3::Z),
            Action::QuarterTurnLeft => turn(90.0),
            Action::QuarterTurnRight => turn(-90.0),
            Action::DropToGround => scene
                .picker
                .drop_to_ground(&scene, &Vec::from_iter(selection.iter().copied())),
            _ => continue,
        };
        match edit {
            Ok(edit) => _ = requests.write(EditRequest::Once(edit)),
            Err(error) => _ = notices.write(Notice::error(error)),
        }
    }
}
