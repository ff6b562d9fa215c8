//! Texture pages that follow a PNG whenever a paint program saves it.

use std::{
    collections::BTreeMap,
    path::{Path, PathBuf},
};

use bevy::prelude::*;
use chicane_core::{CurrentScene, EditRequest, Notice, Waker};
use chicane_document::{Watcher, read_asset};
use chicane_persistence::OpenDocument;
use chicane_scene::Edit;

use crate::watch::Bell;

/// The pages that are linked to a PNG, until another document is opened.
#[derive(Resource, Default)]
pub struct LinkedPages(BTreeMap<u32, Link>);

struct Link {
    path: PathBuf,
    bell: Bell,
    /// `None` until it has been tried.
    watcher: Option<Option<Watcher>>,
}

impl LinkedPages {
    /// Imports a PNG now, and again whenever it changes. The page after the last is added.
    pub fn link(&mut self, page: u32, path: PathBuf) {
        self.0.insert(
            page,
            Link {
                path,
                bell: Bell::default(),
                watcher: None,
            },
        );
    }

    /// Leaves a page as it is from now on.
    pub fn unlink(&mut self, page: u32) {
        self.0.remove(&page);
    }

    /// The PNG that a page follows.
    pub fn path(&self, page: u32) -> Option<&Path> {
        Some(&self.0.get(&page)?.path)
    }
}

pub(crate) fn follow_pictures(
    (document, scene, waker): (Res<OpenDocument>, Res<CurrentScene>, Res<Waker>),
    mut links: ResMut<LinkedPages>,
    mut requests: MessageWriter<EditRequest>,
    mut notices: MessageWriter<Notice>,
) {
    for (
        &page,
        Link {
            path,
            bell,
            watcher,
        },
    ) in &mut links.0
    {
        let is_new = watcher.is_none();
        watcher.get_or_insert_with(|| {
            let started = Watcher::new(path, bell.ringer(&waker));
            started
                .map_err(|error| notices.write(Notice::warning(error)))
                .ok()
        });
        if document.in_gesture() || !bell.has_rung() {
            continue;
        }
        // A saved mod reloads by itself, and so stays saved.
        if document.follows_picture(path) && !document.is_modified() && !is_new {
            continue;
        }
        match read_asset(path) {
            Ok(picture) if page as usize == scene.pages => {
                _ = requests.write(EditRequest::Once(Edit::AddPage { picture }))
            }
            Ok(picture) => {
                _ = requests.write(EditRequest::Once(Edit::ImportPage { page, picture }))
            }
            Err(error) => _ = notices.write(Notice::error(error)),
        }
    }
}
