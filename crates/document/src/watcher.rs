//! Noticing that a file was written.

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

use crate::{
    formats, mesh, mods, open,
    replace::{folder_of, follow_links},
};

/// One save is many events; this long without one ends it.
const QUIET: Duration = Duration::from_millis(50);

/// The other kinds of file that a mod may name.
const ASSETS: &[&str] = &[
    "png", "jpg", "jpeg", "mtl", "bin", "ogg", "wav", "mp3", "flac", "webm", "mp4",
];

/// Watches one file until it is dropped.
#[derive(Debug)]
pub struct Watcher {
    _events: Arc<Mutex<notify::RecommendedWatcher>>,
}

/// A file cannot be watched.
#[derive(Debug, thiserror::Error)]
#[error("cannot watch {} for changes: {cause}", .path.display())]
pub struct WatchError {
    path: PathBuf,
    cause: notify::Error,
}

impl Watcher {
    /// Calls `on_change`, on another thread, whenever writes to `file` or renames onto it have
    /// gone quiet. Reads do not count. For a mod, so do the pictures and tracks that it may name.
    pub fn new(file: &Path, on_change: impl Fn() + Send + 'static) -> Result<Self, WatchError> {
        Self::start(file, on_change).map_err(|cause| WatchError {
            path: file.to_owned(),
            cause,
        })
    }

    fn start(file: &Path, on_change: impl Fn() + Send + 'static) -> notify::Result<Self> {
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
                let end =
                    std::iter::repeat_with(|| writes.recv_timeout(QUIET)).find(Result::is_err);
                if end == Some(Err(RecvTimeoutError::Timeout)) {
                    follow_pictures();
                    on_change();
                }
            }
        };
        thread::Builder::new().name("watcher".into()).spawn(wait)?;
        Ok(Self { _events: events })
    }
}

fn writes_to(event: &Event, files: &[PathBuf]) -> bool {
    let writes = match event.kind {
        EventKind::Access(kind) => kind == AccessKind::Close(AccessMode::Write),
        EventKind::Modify(ModifyKind::Metadata(_) | ModifyKind::Name(RenameMode::From)) => false,
        EventKind::Remove(_) => false,
        _ => true,
    };
    // The last path of a rename is where it leads. Letter case is ignored, since many disks do.
    let is_wanted = |path: &PathBuf| {
        let is_asset = formats::named_by(path).is_some()
            || mesh::is_mesh(path)
            || ASSETS.iter().any(|it| open::has_extension(path, it));
        let is_it = |file: &PathBuf| file.as_os_str().eq_ignore_ascii_case(path);
        files
            .iter()
            .any(|file| is_it(file) || (is_asset && mods::is_mod(file)))
    };
    event.need_rescan() || (writes && event.paths.last().is_some_and(is_wanted))
}
