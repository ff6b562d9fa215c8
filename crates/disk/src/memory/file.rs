//! Open files in memory.

use std::{
    fs::TryLockError,
    io::{self, Cursor, ErrorKind, Read, Seek, SeekFrom, Write},
    path::{Path, PathBuf},
    sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed},
    time::SystemTime,
};

use super::{NODES, Node, Shared, lock, note_change, remove_file, shared, whole};
use crate::now;

/// What is at a path.
#[derive(Clone, Debug)]
pub struct Metadata {
    /// `None` for a folder.
    length: Option<u64>,
    modified: SystemTime,
}

/// Everything may be read and written.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Permissions;

impl Permissions {
    pub fn readonly(&self) -> bool {
        false
    }
}

#[allow(missing_docs, clippy::len_without_is_empty)]
impl Metadata {
    pub(super) fn of(node: &Node) -> Self {
        let Node::File(contents) = node else {
            let (length, modified) = (None, SystemTime::UNIX_EPOCH);
            return Self { length, modified };
        };
        let contents = lock(contents);
        Self {
            length: Some(contents.bytes.len() as u64),
            modified: contents.modified,
        }
    }

    pub fn is_file(&self) -> bool {
        self.length.is_some()
    }

    pub fn is_dir(&self) -> bool {
        self.length.is_none()
    }

    pub fn len(&self) -> u64 {
        self.length.unwrap_or(0)
    }

    pub fn modified(&self) -> io::Result<SystemTime> {
        Ok(self.modified)
    }

    pub fn permissions(&self) -> Permissions {
        Permissions
    }
}

/// An open file.
#[derive(Debug)]
pub struct File {
    contents: Shared,
    position: AtomicU64,
    holds_lock: AtomicBool,
}

#[allow(missing_docs)]
impl File {
    fn of(contents: Shared) -> Self {
        Self {
            contents,
            position: 0.into(),
            holds_lock: false.into(),
        }
    }

    pub fn open(path: impl AsRef<Path>) -> io::Result<Self> {
        lock(&NODES).file(&whole(path)).map(Self::of)
    }

    pub fn create_new(path: impl AsRef<Path>) -> io::Result<Self> {
        let file = Self::of(shared(Vec::new(), now()));
        lock(&NODES).create(whole(path), file.node())?;
        Ok(file)
    }

    pub fn metadata(&self) -> io::Result<Metadata> {
        Ok(Metadata::of(&self.node()))
    }

    pub fn set_permissions(&self, _: Permissions) -> io::Result<()> {
        Ok(())
    }

    pub fn sync_all(&self) -> io::Result<()> {
        Ok(())
    }

    pub fn sync_data(&self) -> io::Result<()> {
        Ok(())
    }

    /// Fails where it would have to wait.
    pub fn lock(&self) -> io::Result<()> {
        self.try_lock_shared()?;
        lock(&self.contents).locked = true;
        self.holds_lock.store(true, Relaxed);
        Ok(())
    }

    /// Only looks whether another holds the lock.
    pub fn try_lock_shared(&self) -> Result<(), TryLockError> {
        let is_free = !lock(&self.contents).locked;
        is_free.then_some(()).ok_or(TryLockError::WouldBlock)
    }

    pub fn unlock(&self) -> io::Result<()> {
        lock(&self.contents).locked &= !self.holds_lock.swap(false, Relaxed);
        Ok(())
    }

    fn node(&self) -> Node {
        Node::File(self.contents.clone())
    }

    fn with_cursor<T>(&self, work: impl FnOnce(&mut Cursor<&[u8]>) -> T) -> T {
        let contents = lock(&self.contents);
        let mut cursor = Cursor::new(&*contents.bytes);
        cursor.set_position(self.position.load(Relaxed));
        let outcome = work(&mut cursor);
        self.position.store(cursor.position(), Relaxed);
        outcome
    }
}

impl Drop for File {
    fn drop(&mut self) {
        self.unlock().ok();
    }
}

impl Read for &File {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.with_cursor(|cursor| cursor.read(buffer))
    }
}

impl Read for File {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        (&*self).read(buffer)
    }
}

impl Seek for File {
    fn seek(&mut self, to: SeekFrom) -> io::Result<u64> {
        self.with_cursor(|cursor| cursor.seek(to))
    }
}

impl Write for &File {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let mut contents = lock(&self.contents);
        contents.bytes.try_reserve(bytes.len())?;
        contents.bytes.extend_from_slice(bytes);
        contents.modified = now();
        note_change();
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

/// A new file that is removed when this is dropped, unless it has been kept.
#[derive(Debug)]
pub struct Temporary(File, Doomed);

#[derive(Debug)]
struct Doomed(Option<PathBuf>);

impl Drop for Doomed {
    fn drop(&mut self) {
        self.0.take().map(remove_file);
    }
}

impl Temporary {
    /// Between the two ends of its name are six digits from the clock, so that two pages that
    /// share their storage do not take the same one.
    pub fn new_in(folder: &Path, prefix: &str, suffix: &str) -> io::Result<Self> {
        let since = now().duration_since(SystemTime::UNIX_EPOCH);
        let mut count = since.unwrap_or_default().as_millis();
        loop {
            let path = folder.join(format!("{prefix}{:06x}{suffix}", count & 0xff_ffff));
            match File::create_new(&path) {
                Err(error) if error.kind() == ErrorKind::AlreadyExists => count += 1,
                made => return Ok(Self(made?, Doomed(Some(path)))),
            }
        }
    }

    /// The same.
    pub fn private_in(folder: &Path, prefix: &str, suffix: &str) -> io::Result<Self> {
        Self::new_in(folder, prefix, suffix)
    }

    /// The open file.
    pub fn as_file(&self) -> &File {
        &self.0
    }

    /// Puts it in the place of `path`.
    pub fn persist(self, path: &Path) -> io::Result<()> {
        lock(&NODES).replace(whole(path), self.0.node())
    }

    /// The same, unless something is there.
    pub fn persist_noclobber(self, path: &Path) -> io::Result<()> {
        lock(&NODES).create(whole(path), self.0.node())
    }

    /// Keeps it, open and where it is.
    pub fn keep(mut self) -> io::Result<(File, PathBuf)> {
        Ok((self.0, self.1.0.take().unwrap_or_default()))
    }
}
