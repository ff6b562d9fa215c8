//! Watches the computer's own files.

use std::{
    path::{Path, PathBuf},
    sync::{
        Arc, Mutex,
        mpsc::{self, RecvTimeoutError},
    },
    thread,
    time::Duration,
};

use notify::{
    Event, EventKind, RecursiveMode, Watcher as _,
    event::{AccessKind, AccessMode, ModifyKind, RenameMode},
};

use super::concerns;
use crate::{
    mods,
    replace::{folder_of, follow_links},
};

/// One save is many events; this long without one ends it.
const QUIET: Duration = Duration::from_millis(50);

pub(super) type Watch = Arc<Mutex<notify::RecommendedWatcher>>;

pub(super) fn start(file: &Path, on_change: impl Fn() + Send + 'static) -> notify::Result<Watch> {
    // Either a link or the file behind it may be replaced. Events carry real folder names.
    let mut files = Vec::new();
    for file in [file, &follow_links(file)] {
        let folder = folder_of(file).canonicalize()?;
        files.push(folder.join(file.file_name().unwrap_or_default()));
    }
    files.dedup();

    let (sender, writes) = mpsc::channel();
    let wanted = files.clone();
    let mut events = notify::recommended_watcher(move |event: notify::Result<Event>| {
        if event.is_ok_and(|event| writes_to(&event, &wanted)) {
            sender.send(()).ok();
        }
    })?;
    // A watch on the file itself would end when it is replaced by a rename.
    for file in &files {
        events.watch(folder_of(file), RecursiveMode::NonRecursive)?;
    }
    let events = Arc::new(Mutex::new(events));
    let (shared, file) = (Arc::downgrade(&events), file.to_owned());
    let follow_pictures = move || {
        let folders = mods::is_mod(&file).then(|| mods::picture_folders(&file));
        for folder in folders.into_iter().flatten() {
            if let Some(events) = shared.upgrade()
                && let Ok(mut events) = events.lock()
            {
                events.watch(&folder, RecursiveMode::NonRecursive).ok();
            }
        }
    };
    follow_pictures();
    let wait = move || {
        while writes.recv().is_ok() {
            let end = std::iter::repeat_with(|| writes.recv_timeout(QUIET)).find(Result::is_err);
            if end == Some(Err(RecvTimeoutError::Timeout)) {
                follow_pictures();
                on_change();
            }
        }
    };
    thread::Builder::new().name("watcher".into()).spawn(wait)?;
    Ok(events)
}

fn writes_to(event: &Event, files: &[PathBuf]) -> bool {
    let writes = match event.kind {
        EventKind::Access(kind) => kind == AccessKind::Close(AccessMode::Write),
        EventKind::Modify(ModifyKind::Metadata(_) | ModifyKind::Name(RenameMode::From)) => false,
        EventKind::Remove(_) => false,
        _ => true,
    };
    // The last path of a rename is where it leads.
    let is_wanted = |path: &PathBuf| files.iter().any(|file| concerns(file, path));
    event.need_rescan() || (writes && event.paths.last().is_some_and(is_wanted))
}
