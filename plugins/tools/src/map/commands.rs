//! The commands on a map's selection: groups, routes and materials.

use bevy::{math::DVec3, prelude::*};
use chicane_core::{Action, CurrentScene, EditRequest, Selection};
use chicane_persistence::OpenDocument;
use chicane_scene::{Content, Edit, Id, Kind, Value};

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
    (scene, document, selection): (Res<CurrentScene>, Res<OpenDocument>, Res<Selection>),
    mut requests: MessageWriter<EditRequest>,
) {
    let content = document.content();
    for &action in actions.read().filter(|_| scene.is_map()) {
        if action.needs_selection() && selection.is_empty() {
            continue;
        }
        let edit = match action {
            Action::Group => Edit::Group {
                ids: selection.whole_things(),
            },
            Action::Ungroup => {
                let group = |id| scene.owners.group_of(id).unwrap_or(id);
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
