//! Copy, cut and paste, in every kind of document.

use bevy::prelude::*;
use chicane_core::{Action, EditRequest, Mouse, Notice, Selection, Sight, ViewArea};
use chicane_persistence::OpenDocument;
use chicane_scene::{Edit, Id};
use chicane_tiles::brick::is_copy;

use crate::{ToolSettings, stamp::ground_at};

/// What was last copied. It outlives the document, so things can go from one to another.
#[derive(Resource, Clone, Debug, Default)]
pub struct Clipboard(pub Option<String>);

pub(crate) fn run_actions(
    mut actions: MessageReader<Action>,
    (sight, document, selection): (Sight, Res<OpenDocument>, Res<Selection>),
    (mouse, area, settings): (Res<Mouse>, Res<ViewArea>, Res<ToolSettings>),
    mut clipboard: ResMut<Clipboard>,
    mut requests: MessageWriter<EditRequest>,
    mut notices: MessageWriter<Notice>,
) {
    for &action in actions.read() {
        let edit = match action {
            Action::Copy | Action::Cut if !selection.is_empty() => {
                let ids = selection.whole_things();
                match document.content().copy(&ids) {
                    Ok(text) => clipboard.0 = Some(text),
                    Err(error) => {
                        notices.write(Notice::error(error));
                        continue;
                    }
                }
                if action == Action::Copy {
                    notices.write(Notice::info(format!("Copied {}", Id::describe(&ids))));
                    continue;
                }
                Edit::Remove { ids }
            }
            Action::Paste => {
                // Brick mode takes up tiles, and shows their ghost first.
                let is_for_brick_mode = |text: &str| is_copy(text) && !sight.scene.grids.is_empty();
                let Some(text) = clipboard.0.clone().filter(|text| !is_for_brick_mode(text)) else {
                    continue;
                };
                let at =
                    ground_at(&sight, &settings, true, mouse.position).filter(|_| area.hovered);
                Edit::Paste { text, at }
            }
            _ => continue,
        };
        requests.write(EditRequest::Once(edit));
    }
}
