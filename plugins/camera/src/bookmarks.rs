//! Viewpoints that are remembered for each track.

use std::collections::BTreeMap;

use bevy::prelude::*;
use chicane_core::{Action, EditorSystems, Notice, Stored, StoredAppExt, Viewpoint};
use chicane_persistence::OpenDocument;
use serde::{Deserialize, Serialize};

use crate::rig::Rig;

/// Adds bookmarks, and steps through them.
#[derive(Default)]
pub struct BookmarksPlugin;

impl Plugin for BookmarksPlugin {
    fn build(&self, app: &mut App) {
        app.init_stored::<Bookmarks>()
            .add_systems(Update, run_actions.in_set(EditorSystems::Present));
    }
}

/// A named viewpoint.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[allow(missing_docs)]
pub struct Bookmark {
    pub name: String,
    pub viewpoint: Viewpoint,
}

/// The bookmarks of every track, by its path or, while it has none, its name.
#[derive(Resource, Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Bookmarks(BTreeMap<String, Vec<Bookmark>>);

impl Stored for Bookmarks {
    const FILE: &str = "bookmarks.ron";
}

impl Bookmarks {
    fn key(document: &OpenDocument) -> String {
        document
            .path()
            .map_or_else(|| document.name(), |path| path.display().to_string())
    }

    /// The bookmarks of a document.
    pub fn of(&self, document: &OpenDocument) -> &[Bookmark] {
        self.0.get(&Self::key(document)).map_or(&[], Vec::as_slice)
    }

    /// The same, to change.
    pub fn of_mut(&mut self, document: &OpenDocument) -> &mut Vec<Bookmark> {
        self.0.entry(Self::key(document)).or_default()
    }
}

fn run_actions(
    mut actions: MessageReader<Action>,
    document: Res<OpenDocument>,
    mut bookmarks: ResMut<Bookmarks>,
    mut rig: Rig,
    mut notices: MessageWriter<Notice>,
    mut visited: Local<Option<usize>>,
) {
    for action in actions.read() {
        let count = bookmarks.of(&document).len();
        match action {
            Action::AddBookmark => {
                let list = bookmarks.of_mut(&document);
                let mut names = (1..).map(|number| format!("Bookmark {number}"));
                let name = names
                    .find(|name| list.iter().all(|other| other.name != *name))
                    .unwrap_or_default();
                notices.write(Notice::info(format!(
                    "Added {name}. It is in the Camera menu."
                )));
                list.push(Bookmark {
                    name,
                    viewpoint: rig.target(),
                });
                *visited = Some(count);
            }
            Action::NextBookmark | Action::PreviousBookmark if count == 0 => {
                notices.write(Notice::info("This track has no bookmarks yet"));
            }
            Action::NextBookmark | Action::PreviousBookmark => {
                let step = if *action == Action::NextBookmark {
                    1
                } else {
                    count - 1
                };
                let index = visited.map_or(0, |index| (index + step) % count);
                rig.glide_to(bookmarks.of(&document)[index].viewpoint);
                *visited = Some(index);
            }
            _ => {}
        }
    }
}
