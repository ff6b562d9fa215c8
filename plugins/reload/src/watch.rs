//! Watches the open file for changes made by other programs.

use std::{
    path::PathBuf,
    sync::{
        Arc,
        atomic::{AtomicBool, Ordering},
    },
};

use bevy::prelude::*;
use chicane_core::{Frames, Notice, Waker};
use chicane_document::Watcher;
use chicane_persistence::{FileRequest, OpenDocument};

#[derive(Resource, Default)]
pub(crate) struct Watch {
    path: Option<PathBuf>,
    watcher: Option<Watcher>,
    bell: Bell,
}

/// Tells the app, from a watcher's thread, that a file has changed.
#[derive(Default)]
pub(crate) struct Bell(Arc<AtomicBool>);

impl Bell {
    /// What a new watcher calls. It rings once now, since the file may have changed between being
    /// read and being watched.
    pub fn ringer(&self, waker: &Waker) -> impl Fn() + Send + use<> {
        self.0.store(true, Ordering::Relaxed);
        self.clapper(waker)
    }

    /// A bell that has already rung.
    pub fn rung() -> Self {
        Self(Arc::new(true.into()))
    }

    /// What rings it.
    pub fn clapper(&self, waker: &Waker) -> impl Fn() + Send + use<> {
        let (rung, waker) = (self.0.clone(), waker.clone());
        move || {
            rung.store(true, Ordering::Relaxed);
            waker.wake();
        }
    }

    pub fn has_rung(&self) -> bool {
        self.0.swap(false, Ordering::Relaxed)
    }
}

pub(crate) fn follow_file(
    document: Res<OpenDocument>,
    waker: Res<Waker>,
    mut watch: ResMut<Watch>,
    mut frames: ResMut<Frames>,
    mut requests: MessageWriter<FileRequest>,
    mut notices: MessageWriter<Notice>,
) {
    if watch.path.as_deref() != document.followed_path() {
        watch.path = document.followed_path().map(Into::into);
        let on_change = watch.bell.ringer(&waker);
        let started = document
            .followed_path()
            .map(|path| Watcher::new(path, on_change))
            .transpose();
        watch.watcher = started.unwrap_or_else(|error| {
            notices.write(Notice::warning(error));
            None
        });
    }
    if watch.bell.has_rung() {
        requests.write(FileRequest::CheckDisk);
        frames.request();
    }
}
