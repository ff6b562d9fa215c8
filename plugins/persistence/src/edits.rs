//! Edits, undo and redo.

use bevy::prelude::*;
use chicane_core::{Action, EditRequest, GestureCancelled, Notice};
use chicane_scene::Edit;

use crate::{DocumentPatched, OpenDocument, ThingsAdded};

pub(crate) fn apply(
    mut requests: MessageReader<EditRequest>,
    mut actions: MessageReader<Action>,
    mut document: ResMut<OpenDocument>,
    mut notices: MessageWriter<Notice>,
    mut cancelled: MessageWriter<GestureCancelled>,
    mut added: MessageWriter<ThingsAdded>,
) {
    for request in requests.read() {
        let document = &mut document.0;
        let mut result = Ok(());
        match request {
            EditRequest::Once(edit) => result = document.edit(edit),
            EditRequest::Drag(edit) => result = document.replace_gesture(edit),
            EditRequest::Dab(edit) => result = document.extend_gesture(edit),
            EditRequest::Finish => document.finish_gesture(),
            EditRequest::JumpTo(position) => document.jump_to(*position),
            _ => document.cancel_gesture(),
        }
        if let Err(error) = result {
            notices.write(Notice::error(error));
            cancelled.write(GestureCancelled);
        } else if matches!(request, EditRequest::Once(edit) | EditRequest::Drag(edit) if adds(edit))
        {
            added.write(ThingsAdded);
        }
    }
    for action in actions.read() {
        match action {
            Action::Undo => _ = document.0.undo(),
            Action::Redo => _ = document.0.redo(),
            Action::Cancel => document.0.cancel_gesture(),
            // What is being dragged is on the screen, so it is what the user means to keep.
            Action::Save | Action::SaveAs | Action::Quit => document.0.finish_gesture(),
            _ => continue,
        }
        cancelled.write(GestureCancelled);
    }
}

pub(crate) fn publish(
    mut document: ResMut<OpenDocument>,
    mut patched: MessageWriter<DocumentPatched>,
) {
    if document.is_changed() {
        let changes = document.0.take_changes();
        if !changes.is_empty() {
            patched.write(DocumentPatched(changes));
        }
    }
}

/// Whether the user would go on to work with the new things that an edit makes.
fn adds(edit: &Edit) -> bool {
    match edit {
        // Closing a loop adds its route, and the road is still what is being worked on.
        Edit::All(edits) if matches!(edits.last(), Some(Edit::AddRoute { .. })) => false,
        Edit::All(edits) => edits.iter().any(adds),
        Edit::ImportMesh { replace, .. } => replace.is_none(),
        _ => matches!(
            edit,
            Edit::Add { .. }
                | Edit::Duplicate { .. }
                | Edit::Insert { .. }
                | Edit::Create { .. }
                | Edit::Paste { .. }
                | Edit::Group { .. }
                | Edit::AddRoute { .. }
        ),
    }
}
