//! Texture pages, and the pictures of a map, that follow a file whenever a paint program saves it.

use std::{
    collections::BTreeMap,
    path::{Path, PathBuf},
};

use bevy::prelude::*;
use chicane_core::{CurrentScene, EditRequest, Notice, Waker};
use chicane_document::{Watcher, read_asset};
use chicane_persistence::OpenDocument;
use chicane_scene::{Edit, Id, Value};

use crate::watch::Bell;

/// What is linked to a picture, until another document is opened.
#[derive(Resource, Default)]
pub struct LinkedPictures(BTreeMap<Target, Link>);

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Target {
    Page(u32),
    Field(Id, &'static str),
}

struct Link {
    path: PathBuf,
    bell: Bell,
    /// `None` until it has been tried.
    watcher: Option<Option<Watcher>>,
    /// What a field held after the picture was last brought in.
    held: Option<Value>,
}

impl Link {
    fn to(path: PathBuf) -> Self {
        Self {
            path,
            bell: Bell::default(),
            watcher: None,
            held: None,
        }
    }
}

impl LinkedPictures {
    /// Imports a PNG now, and again whenever it changes. The page after the last is added.
    pub fn link(&mut self, page: u32, path: PathBuf) {
        self.0.insert(Target::Page(page), Link::to(path));
    }

    /// The same for a field of a map, for as long as the user gives it no other picture.
    pub fn attach(&mut self, id: Id, field: &'static str, path: PathBuf) {
        self.0.insert(Target::Field(id, field), Link::to(path));
    }

    /// Leaves a page as it is from now on.
    pub fn unlink(&mut self, page: u32) {
        self.0.remove(&Target::Page(page));
    }

    /// The PNG that a page follows.
    pub fn path(&self, page: u32) -> Option<&Path> {
        Some(&self.0.get(&Target::Page(page))?.path)
    }
}

pub(crate) fn follow_pictures(
    (document, scene, waker): (Res<OpenDocument>, Res<CurrentScene>, Res<Waker>),
    mut links: ResMut<LinkedPictures>,
    mut requests: MessageWriter<EditRequest>,
    mut notices: MessageWriter<Notice>,
) {
    for (&target, link) in &mut links.0 {
        let Link {
            path,
            bell,
            watcher,
            held,
        } = link;
        let is_new = watcher.is_none();
        watcher.get_or_insert_with(|| {
            let started = Watcher::new(path, bell.ringer(&waker));
            started
                .map_err(|error| notices.write(Notice::warning(error)))
                .ok()
        });
        let mut is_replaced = false;
        if let (Target::Field(id, field), false) = (target, is_new) {
            let now = document.content().get(id, field);
            is_replaced = now.is_none_or(|now| *held.get_or_insert_with(|| now.clone()) != now);
        }
        if document.in_gesture() || !bell.has_rung() || is_replaced {
            continue;
        }
        // A saved mod reloads by itself, and so stays saved.
        if document.follows_picture(path) && !document.is_modified() && !is_new {
            continue;
        }
        let edit = read_asset(path).map(|picture| match target {
            Target::Page(page) if page as usize == scene.pages => Edit::AddPage { picture },
            Target::Page(page) => Edit::ImportPage { page, picture },
            Target::Field(id, field) => Edit::Attach {
                id,
                field: field.into(),
                file: picture,
            },
        });
        *held = None;
        match edit {
            Ok(edit) => _ = requests.write(EditRequest::Once(edit)),
            Err(error) => _ = notices.write(Notice::error(error)),
        }
    }
}
