//! Files in memory, which behave as their namesakes in `std::fs` do. There are no links and no
//! permissions, and a file can only grow at its end.

mod file;
mod outside;

use std::{
    collections::BTreeMap,
    ffi::OsString,
    io::{self, ErrorKind},
    ops::Bound,
    path::{Component, Path, PathBuf},
    sync::{Arc, Mutex, MutexGuard, PoisonError},
    time::SystemTime,
};

pub use file::{File, Metadata, Temporary};
use outside::note_change;
pub use outside::{Change, Watch, put, remove, take_changes, watch};

use crate::Walked;

/// By whole path. The root is not among them.
static NODES: Mutex<Nodes> = Mutex::new(Nodes(BTreeMap::new()));

struct Nodes(BTreeMap<PathBuf, Node>);

#[derive(Clone)]
enum Node {
    Folder,
    File(Shared),
}

/// An open file keeps its contents, even when another takes its name.
type Shared = Arc<Mutex<Contents>>;

#[derive(Debug)]
struct Contents {
    bytes: Vec<u8>,
    modified: SystemTime,
    locked: bool,
}

fn shared(bytes: Vec<u8>, modified: SystemTime) -> Shared {
    Arc::new(Mutex::new(Contents {
        bytes,
        modified,
        locked: false,
    }))
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

fn whole(path: impl AsRef<Path>) -> PathBuf {
    let mut whole = PathBuf::from("/");
    for part in path.as_ref().components() {
        match part {
            Component::Normal(name) => whole.push(name),
            Component::ParentDir => _ = whole.pop(),
            _ => {}
        }
    }
    whole
}

impl Nodes {
    fn get(&self, path: &Path) -> io::Result<Node> {
        let root = path.parent().is_none().then_some(Node::Folder);
        let found = root.or_else(|| self.0.get(path).cloned());
        found.ok_or_else(|| io::Error::new(ErrorKind::NotFound, "there is no such file"))
    }

    fn file(&self, path: &Path) -> io::Result<Shared> {
        match self.get(path)? {
            Node::File(contents) => Ok(contents),
            Node::Folder => Err(ErrorKind::IsADirectory.into()),
        }
    }

    fn folder(&self, path: &Path) -> io::Result<()> {
        match self.get(path)? {
            Node::Folder => Ok(()),
            Node::File(_) => Err(ErrorKind::NotADirectory.into()),
        }
    }

    fn create(&mut self, path: PathBuf, node: Node) -> io::Result<()> {
        match self.get(&path) {
            Ok(_) => Err(ErrorKind::AlreadyExists.into()),
            Err(_) => self.replace(path, node),
        }
    }

    fn replace(&mut self, path: PathBuf, node: Node) -> io::Result<()> {
        self.folder(path.parent().unwrap_or(&path))?;
        if self.folder(&path).is_ok() {
            return Err(ErrorKind::IsADirectory.into());
        }
        self.0.insert(path, node);
        note_change();
        Ok(())
    }

    /// Paths sort by their parts, so a folder's contents follow it.
    fn below<'a>(&'a self, folder: &'a Path) -> impl Iterator<Item = &'a Path> {
        let after = self
            .0
            .range::<Path, _>((Bound::Excluded(folder), Bound::Unbounded));
        after.map_while(move |(path, _)| path.strip_prefix(folder).ok())
    }
}

/// The path from the root, which is also the working folder.
pub fn absolute(path: impl AsRef<Path>) -> io::Result<PathBuf> {
    Ok(whole(path))
}

/// The same, if something is there.
pub fn canonicalize(path: impl AsRef<Path>) -> io::Result<PathBuf> {
    metadata(&path).and(absolute(path))
}

/// What is at `path`.
pub fn metadata(path: impl AsRef<Path>) -> io::Result<Metadata> {
    lock(&NODES)
        .get(&whole(path))
        .map(|node| Metadata::of(&node))
}

/// Always an error, since nothing is a link.
pub fn read_link(_: impl AsRef<Path>) -> io::Result<PathBuf> {
    Err(ErrorKind::InvalidInput.into())
}

/// A file's bytes.
pub fn read(path: impl AsRef<Path>) -> io::Result<Vec<u8>> {
    let contents = lock(&NODES).file(&whole(path))?;
    Ok(lock(&contents).bytes.clone())
}

/// A file's text.
pub fn read_to_string(path: impl AsRef<Path>) -> io::Result<String> {
    io::read_to_string(File::open(path)?)
}

/// Makes a folder in one that exists.
pub fn create_dir(path: impl AsRef<Path>) -> io::Result<()> {
    lock(&NODES).create(whole(path), Node::Folder)
}

/// Makes a folder and those above it, unless they exist.
pub fn create_dir_all(path: impl AsRef<Path>) -> io::Result<()> {
    let (path, mut nodes) = (whole(path), lock(&NODES));
    let missing = path.ancestors().take_while(|it| nodes.folder(it).is_err());
    let mut downwards = Vec::from_iter(missing).into_iter().rev();
    downwards.try_for_each(|folder| nodes.create(folder.into(), Node::Folder))
}

/// Removes a file.
pub fn remove_file(path: impl AsRef<Path>) -> io::Result<()> {
    let (path, mut nodes) = (whole(path), lock(&NODES));
    note_change();
    nodes.file(&path).map(|_| _ = nodes.0.remove(&path))
}

/// One thing in a folder.
#[derive(Debug)]
pub struct DirEntry(PathBuf);

impl DirEntry {
    /// The folder's path as it was given, and the name.
    pub fn path(&self) -> PathBuf {
        self.0.clone()
    }

    /// The name alone.
    pub fn file_name(&self) -> OsString {
        self.0.file_name().unwrap_or_default().into()
    }

    /// What it is.
    pub fn metadata(&self) -> io::Result<Metadata> {
        metadata(&self.0)
    }
}

/// What is in a folder.
pub fn read_dir(path: impl AsRef<Path>) -> io::Result<std::vec::IntoIter<io::Result<DirEntry>>> {
    let (folder, nodes) = (whole(&path), lock(&NODES));
    nodes.folder(&folder)?;
    let names = nodes.below(&folder).filter(|it| it.iter().count() == 1);
    let entries = names.map(|name| Ok(DirEntry(path.as_ref().join(name))));
    Ok(Vec::from_iter(entries).into_iter())
}

/// `root` and what is up to `depth` levels below it, each folder before its contents, in
/// alphabetical order. It leaves out what `enter` refuses.
pub fn walk(
    root: &Path,
    depth: usize,
    enter: impl Fn(&Path) -> bool,
) -> impl Iterator<Item = Walked> {
    let mut found = Vec::from_iter(lock(&NODES).below(&whole(root)).map(Path::to_owned));
    found.retain(|it| {
        let mut way = it.ancestors().filter(|it| it.parent().is_some());
        it.iter().count() <= depth && way.all(|it| enter(&root.join(it)))
    });
    found.sort_by_cached_key(|it| {
        Vec::from_iter(
            it.iter()
                .map(|name| (name.to_ascii_lowercase(), name.to_owned())),
        )
    });
    let first = metadata(root).map(|_| root.to_owned());
    let first = first.map_err(|cause| (root.to_owned(), cause));
    [first]
        .into_iter()
        .chain(found.into_iter().map(|it| Ok(root.join(it))))
}
