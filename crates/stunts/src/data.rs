//! The game's data folder, which every name in its files is relative to.

use std::{
    collections::BTreeMap,
    io,
    path::{Path, PathBuf},
};

use chicane_disk as disk;

/// The largest description, model or picture that is read.
const MAX_DATA_FILE_BYTES: u64 = 32 << 20;

/// Files by their names, which have `/` between their parts.
pub trait DataFolder: Send + Sync {
    /// Where it is, if it is on disk.
    fn path(&self) -> Option<&Path> {
        None
    }

    /// A file's bytes.
    fn read(&self, name: &str) -> Result<Vec<u8>, DataError>;

    /// The names of the files in one of its folders, without that folder's.
    fn list(&self, folder: &str) -> Vec<String>;
}

/// Why a file of a data folder cannot be read. Its message follows the file's name.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs)]
pub enum DataError {
    #[error("is missing from the data folder")]
    Missing,
    #[error("is refused, because {0} could lead outside the data folder")]
    Outside(&'static str),
    #[error("is too large: the limit is {} MiB", MAX_DATA_FILE_BYTES >> 20)]
    TooLarge,
    #[error("cannot be read: {0}")]
    Unreadable(String),
}

/// Refuses a name that leaves the data folder on any platform.
pub(crate) fn check_name(name: &str) -> Result<(), DataError> {
    let cause = if name.starts_with('/') {
        "an absolute name"
    } else if name.contains('\\') {
        "a backslash"
    } else if name.contains(':') {
        "a drive letter or colon"
    } else if name.split('/').any(|part| part.trim_end() == "..") {
        "`..`"
    } else {
        return Ok(());
    };
    Err(DataError::Outside(cause))
}

/// A data folder on disk, which need not exist. As on Windows, where many tracks were made,
/// letter case matters only between files that differ in nothing else.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Disk(PathBuf);

impl Disk {
    /// The folder at a path.
    pub fn new(folder: impl Into<PathBuf>) -> Self {
        Self(folder.into())
    }

    fn find(&self, name: &str) -> Result<PathBuf, DataError> {
        check_name(name)?;
        let root = disk::canonicalize(&self.0)?;
        let mut path = root.clone();
        for part in name.split('/') {
            let alike = || names_in(&path).find(|it| it.eq_ignore_ascii_case(part));
            match disk::exists(path.join(part)) {
                true => path.push(part),
                false => path.push(alike().ok_or(DataError::Missing)?),
            }
        }
        let path = disk::canonicalize(&path)?;
        let is_inside = path.starts_with(root);
        (is_inside.then_some(path)).ok_or(DataError::Outside("a link"))
    }
}

fn names_in(folder: &Path) -> impl Iterator<Item = String> + use<> {
    let entries = disk::read_dir(folder).into_iter().flatten().flatten();
    let names = entries.filter_map(|entry| entry.file_name().into_string().ok());
    let mut names: Vec<_> = names.collect();
    names.sort();
    names.into_iter()
}

impl DataFolder for Disk {
    fn path(&self) -> Option<&Path> {
        Some(&self.0)
    }

    fn read(&self, name: &str) -> Result<Vec<u8>, DataError> {
        let path = self.find(name)?;
        // Look before opening: opening a pipe waits for a writer.
        match disk::metadata(&path)? {
            found if !found.is_file() => Err(DataError::Unreadable("it is not a file".into())),
            found if found.len() > MAX_DATA_FILE_BYTES => Err(DataError::TooLarge),
            _ => Ok(disk::read(path)?),
        }
    }

    fn list(&self, folder: &str) -> Vec<String> {
        let found = self.find(folder);
        found.map_or(Vec::new(), |path| names_in(&path).collect())
    }
}

/// A data folder in memory.
impl DataFolder for BTreeMap<String, Vec<u8>> {
    fn read(&self, name: &str) -> Result<Vec<u8>, DataError> {
        self.get(name).cloned().ok_or(DataError::Missing)
    }

    fn list(&self, folder: &str) -> Vec<String> {
        let inside = |name: &String| Some(name.strip_prefix(folder)?.strip_prefix('/')?.to_owned());
        let names = self.keys().filter_map(inside);
        names.filter(|name| !name.contains('/')).collect()
    }
}

impl From<io::Error> for DataError {
    fn from(error: io::Error) -> Self {
        match error.kind() {
            io::ErrorKind::NotFound => Self::Missing,
            _ => Self::Unreadable(error.to_string()),
        }
    }
}
