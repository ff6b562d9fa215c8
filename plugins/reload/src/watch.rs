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
    stirred: Arc<AtomicBool>,
}

pub(crate) fn follow_file(
    document: Res<OpenDocument>,
    waker: Res<Waker>,
    mut watch: ResMut<Watch>,
    mut frames: ResMut<Frames>,
    mut requests: MessageWriter<FileRequest>,
    mut notices: MessageWriter<Notice>,
) {
    if watch.path.as_deref() != document.path() {
        watch.path = document.path().map(Into::into);
        let (stirred, waker) = (watch.stirred.clone(), waker.clone());
        let on_change = move || {
            stirred.store(true, Ordering::Relaxed);
            waker.wake();
        };
        let started = document
            .path()
            .map(|path| Watcher::new(path, on_change))
            .transpose();
        watch.watcher = started.unwrap_or_else(|error| {
            notices.write(Notice::warning(error));
            None
        });
        // The file may have changed between being read and being watched.
        watch.stirred.store(true, Ordering::Relaxed);
    }
    if watch.stirred.swap(false, Ordering::Relaxed) {
        requests.write(FileRequest::CheckDisk);
        frames.request();
    }
}
