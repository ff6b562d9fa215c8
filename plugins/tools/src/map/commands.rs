//! The commands on a map's selection: the clipboard, groups, routes and materials.

use bevy::{math::DVec3, prelude::*};
use chicane_core::{Action, EditRequest, Mouse, Notice, Selection, Sight, ViewArea};
use chicane_persistence::OpenDocument;
use chicane_scene::{Content, Edit, Id, Kind, Value};
use chicane_tiles::brick::is_copy;

use super::settled;
use crate::ToolSettings;

/// What was last copied. It outlives the document, so things can go from one map to another.
#[derive(Resource, Clone, Debug, Default)]
pub struct Clipboard(pub Option<String>);

/// A route along the selected road, or the map's only one; or else through the selected gates.
fn route(content: &dyn Content, selection: &Selection) -> Edit {
    let of_sort =
        |ids: Vec<Id>, sort| Vec::from_iter(ids.into_iter().filter(|&id| content.sort(id) == sort));
    let wholes = selection.whole_things();
    let (gates, mut roads) = (of_sort(wholes.clone(), "gate"), of_sort(wholes, "road"));
    if roads.is_empty() && gates.is_empty() {
        roads = of_sort(content.ids(Kind::Piece), "road");
    }
    let links = |ids: &[Id]| Value::Text(Vec::from_iter(ids.iter().map(Id::to_string)).join(", "));
    let fields = match (&roads[..], &gates[..]) {
        (&[road], _) => return Edit::AddRoute { road },
        (_, [start, between @ .., stop]) => vec![
            ("start", links(&[*start])),
            ("checkpoints", links(between)),
            ("stop", links(&[*stop])),
        ],
        (_, [_]) => vec![("start", links(&gates)), ("stop", links(&gates))],
        _ => Vec::new(),
    };
    Edit::create("route", DVec3::ZERO, fields)
}

pub(super) fn run_actions(
    mut actions: MessageReader<Action>,
    (sight, document, selection): (Sight, Res<OpenDocument>, Res<Selection>),
    (mouse, area, settings): (Res<Mouse>, Res<ViewArea>, Res<ToolSettings>),
    mut clipboard: ResMut<Clipboard>,
    mut requests: MessageWriter<EditRequest>,
    mut notices: MessageWriter<Notice>,
) {
    let content = document.content();
    for &action in actions.read().filter(|_| sight.scene.is_lit()) {
        if action.needs_selection() && selection.is_empty() {
            continue;
        }
        let edit = match action {
            Action::Copy | Action::Cut => {
                let ids = selection.whole_things();
                match content.copy(&ids) {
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
                let ground = sight
                    .ground(mouse.position, |_| true)
                    .filter(|_| area.hovered);
                let at = ground.map(|ground| settled(ground.0, &settings, true));
                Edit::Paste { text, at }
            }
            Action::Group => Edit::Group {
                ids: selection.whole_things(),
            },
            Action::Ungroup => {
                let group = |id| sight.scene.owners.group_of(id).unwrap_or(id);
                let mut ids = Vec::from_iter(selection.whole_things().into_iter().map(group));
                ids.retain(|id| id.kind() == Kind::Group);
                ids.sort_unstable();
                ids.dedup();
                Edit::Ungroup { ids }
            }
            Action::AddRoute => route(content, &selection),
            Action::AddMaterial => Edit::create("material", DVec3::ZERO, []),
            _ => continue,
        };
        requests.write(EditRequest::Once(edit));
    }
}
