//! The side of the memory that faces the page: files that it brings, and changes that it must keep.

use std::{
    collections::BTreeMap,
    fmt, io,
    path::{Path, PathBuf},
    sync::{
        Arc, Mutex, Weak,
        atomic::{AtomicBool, Ordering::Relaxed},
    },
    time::SystemTime,
};

use super::{NODES, Node, Shared, create_dir_all, lock, shared, whole};

/// Each file that the page knows of, and how much of it.
static TOLD: Mutex<BTreeMap<PathBuf, (Shared, usize)>> = Mutex::new(BTreeMap::new());
static WATCHES: Mutex<Vec<Weak<Listener>>> = Mutex::new(Vec::new());
/// Spares the page a comparison of all files in each frame.
static CHANGED: AtomicBool = AtomicBool::new(false);

pub(super) fn note_change() {
    CHANGED.store(true, Relaxed);
}

type Listener = dyn Fn(&Path) + Send + Sync;

/// Listens until it is dropped.
pub struct Watch {
    _listener: Arc<Listener>,
}

impl fmt::Debug for Watch {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str("Watch")
    }
}

/// Tells `listener` the path of each file that is [`put`].
pub fn watch(listener: impl Fn(&Path) + Send + Sync + 'static) -> Watch {
    let (listener, mut watches) = (Arc::new(listener) as Arc<Listener>, lock(&WATCHES));
    watches.retain(|other| other.strong_count() > 0);
    watches.push(Arc::downgrade(&listener));
    Watch {
        _listener: listener,
    }
}

/// Writes a file, and its folders, as another program would. It is no [`Change`].
pub fn put(path: &Path, bytes: Vec<u8>, modified: SystemTime) -> io::Result<()> {
    let (path, length) = (whole(path), bytes.len());
    let contents = shared(bytes, modified);
    create_dir_all(path.parent().unwrap_or(&path))?;
    lock(&NODES).replace(path.clone(), Node::File(contents.clone()))?;
    lock(&TOLD).insert(path.clone(), (contents, length));
    let listeners = Vec::from_iter(lock(&WATCHES).iter().filter_map(Weak::upgrade));
    listeners.iter().for_each(|listener| listener(&path));
    Ok(())
}

/// Removes a file or a whole folder, as another program would. It is no [`Change`].
pub fn remove(path: &Path) {
    let path = whole(path);
    lock(&NODES).0.retain(|other, _| !other.starts_with(&path));
    lock(&TOLD).retain(|other, _| !other.starts_with(&path));
}

/// What this program has done to a file.
#[derive(Debug)]
#[non_exhaustive]
pub struct Change {
    /// Which file.
    pub path: PathBuf,
    /// How many of its bytes are as they were.
    pub kept: usize,
    /// The bytes after those. `None` if it was removed.
    pub added: Option<Vec<u8>>,
    before: Option<(Shared, usize)>,
}

impl Change {
    /// Brings back what was there, because the page could not do the same to the real file.
    pub fn revert(self) {
        remove(&self.path);
        if let Some((contents, length)) = self.before {
            lock(&contents).bytes.truncate(length);
            let node = Node::File(contents.clone());
            lock(&NODES).0.insert(self.path.clone(), node);
            lock(&TOLD).insert(self.path, (contents, length));
        }
    }
}

/// The changes since the last call, in the order of their paths.
pub fn take_changes() -> Vec<Change> {
    if !CHANGED.swap(false, Relaxed) {
        return Vec::new();
    }
    let (nodes, mut told) = (lock(&NODES), lock(&TOLD));
    let gone = told.extract_if(.., |path, _| !nodes.0.contains_key(path));
    let mut changes = Vec::from_iter(gone.map(|(path, before)| Change {
        path,
        kept: 0,
        added: None,
        before: Some(before),
    }));
    for (path, node) in &nodes.0 {
        let Node::File(contents) = node else { continue };
        let same = told.get(path).filter(|it| Arc::ptr_eq(&it.0, contents));
        let (kept, bytes) = (same.map(|it| it.1), &lock(contents).bytes);
        if kept != Some(bytes.len()) {
            let kept = kept.unwrap_or(0);
            changes.push(Change {
                path: path.clone(),
                kept,
                added: Some(bytes[kept..].into()),
                before: told.insert(path.clone(), (contents.clone(), bytes.len())),
            });
        }
    }
    changes.sort_by(|a, b| a.path.cmp(&b.path));
    changes
}
