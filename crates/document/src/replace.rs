//! Replacing a file so that, whenever the work stops, it is either the old one or the new one.

use std::{
    io::{self, Write},
    path::{Path, PathBuf},
    time::Duration,
};

use chicane_disk::{self as disk, File, Metadata, Temporary};

use crate::{SaveError, backup, origin::Origin};

/// As many links in a row as Linux follows.
const MAX_LINKS: usize = 40;

/// The parts of a temporary file's name.
const PREFIX: &str = ".chicane-";
const RANDOM_LETTERS: usize = 6;
const SUFFIX: &str = ".tmp";

/// No living writer leaves its temporary file alone for this long.
const ABANDONED: Duration = Duration::from_secs(3600);

/// The parts of a save. It can be cancelled before each.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Stage {
    Encode,
    ReadBack,
    Create,
    Write,
    Sync,
    Compare,
    BackUp,
    Rename,
}

impl Stage {
    pub const ALL: &[Self] = &[
        Self::Encode,
        Self::ReadBack,
        Self::Create,
        Self::Write,
        Self::Sync,
        Self::Compare,
        Self::BackUp,
        Self::Rename,
    ];

    pub fn name(self) -> &'static str {
        match self {
            Self::Encode => "Encoding",
            Self::ReadBack => "Reading back",
            Self::Create => "Creating the file",
            Self::Write => "Writing",
            Self::Sync => "Syncing",
            Self::Compare => "Looking for outside changes",
            Self::BackUp => "Making the backup",
            Self::Rename => "Renaming",
        }
    }

    pub fn fraction(self) -> f32 {
        self as u8 as f32 / Self::ALL.len() as f32
    }

    pub fn failed(self, path: &Path) -> impl Fn(io::Error) -> SaveError {
        move |cause| SaveError::Disk {
            path: path.to_owned(),
            stage: self.name(),
            cause,
        }
    }
}

/// What is known of the file that is to be replaced.
#[derive(Clone, Copy)]
pub(crate) enum Old<'a> {
    /// If it is the file of this origin, it must be as it was.
    From(&'a Origin),
    /// It may be work that exists nowhere else, so it is kept even if it is not the original.
    Unseen,
    /// It is an export, which can be made again.
    Output,
}

/// Puts `bytes` at `path`, and returns the backup if it made one. An error from `enter` stops
/// the work.
pub(crate) fn replace(
    path: &Path,
    bytes: &[u8],
    known: Old,
    enter: &mut dyn FnMut(Stage) -> Result<(), SaveError>,
) -> Result<Option<PathBuf>, SaveError> {
    let mut begin = |stage: Stage| enter(stage).map(|()| stage.failed(path));

    let failed = begin(Stage::Create)?;
    let target = follow_links(path);
    let old = replaceable(path)?;
    let new = create_beside(&target, old.as_ref()).map_err(failed)?;

    let failed = begin(Stage::Write)?;
    new.as_file().write_all(bytes).map_err(failed)?;

    let failed = begin(Stage::Sync)?;
    new.as_file().sync_all().map_err(failed)?;

    // As late as possible, to leave another program the least time.
    let failed = begin(Stage::Compare)?;
    if let Old::From(origin) = known
        && is_same_file(&origin.path, &target)
        && !origin.fingerprint.matches(&target).map_err(failed)?
    {
        return Err(SaveError::ChangedOnDisk);
    }

    let failed = begin(Stage::BackUp)?;
    let backup = backup::make(&target, matches!(known, Old::Unseen)).map_err(failed)?;

    let renamed = begin(Stage::Rename).and_then(|failed| new.persist(&target).map_err(failed));
    if let (Err(_), Some(backup)) = (&renamed, &backup)
        && disk::exists(&target)
    {
        // The original is still in place, and the next save will report the backup.
        disk::remove_file(backup).ok();
    }
    renamed?;
    sweep(folder_of(&target));
    sync_folder(folder_of(&target));
    Ok(backup)
}

/// Writes any other file, such as an exported picture, as safely as a track. Returns the backup,
/// if it made one.
pub fn write_file(path: &Path, bytes: &[u8]) -> Result<Option<PathBuf>, SaveError> {
    replace(path, bytes, Old::Output, &mut |_| Ok(()))
}

/// Makes a file, whole or not at all, where there is neither a file nor a link.
pub(crate) fn create(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let new = create_beside(path, None)?;
    new.as_file().write_all(bytes)?;
    new.as_file().sync_all()?;
    new.persist_noclobber(path)
}

/// The file that is at `path`, if any, unless it must not be replaced.
pub(crate) fn replaceable(path: &Path) -> Result<Option<Metadata>, SaveError> {
    match existing(path).map_err(Stage::Create.failed(path))? {
        Some(old) if !old.is_file() => Err(SaveError::NotAFile { path: path.into() }),
        Some(old) if old.permissions().readonly() => Err(SaveError::ReadOnly { path: path.into() }),
        old => Ok(old),
    }
}

/// Removes the temporary files that killed writers left.
fn sweep(folder: &Path) {
    for entry in disk::read_dir(folder).into_iter().flatten().flatten() {
        let name = entry.file_name();
        let random = name
            .to_str()
            .and_then(|name| name.strip_prefix(PREFIX)?.strip_suffix(SUFFIX));
        let age = || {
            disk::now()
                .duration_since(entry.metadata().ok()?.modified().ok()?)
                .ok()
        };
        if random.is_some_and(|it| it.len() == RANDOM_LETTERS) && age() > Some(ABANDONED) {
            disk::remove_file(entry.path()).ok();
        }
    }
}

/// A file that is removed unless it is persisted, with the permissions of `like` or ordinary ones.
pub(crate) fn create_beside(target: &Path, like: Option<&Metadata>) -> io::Result<Temporary> {
    let file = Temporary::new_in(folder_of(target), PREFIX, SUFFIX)?;
    // Disks with no permissions, such as FAT, refuse to have them set.
    if let Some(wanted) = like.map(Metadata::permissions)
        && file.as_file().metadata()?.permissions() != wanted
    {
        file.as_file().set_permissions(wanted)?;
    }
    Ok(file)
}

pub(crate) fn existing(path: &Path) -> io::Result<Option<Metadata>> {
    match disk::metadata(path) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(None),
        found => found.map(Some),
    }
}

pub(crate) fn is_same_file(a: &Path, b: &Path) -> bool {
    // Some of Windows' virtual drives have no canonical paths.
    let full = |path| disk::canonicalize(path).or_else(|_| disk::absolute(path));
    disk::exists(a) && matches!((full(a), full(b)), (Ok(a), Ok(b)) if a == b)
}

/// The file that a symbolic link stands for, which need not exist yet.
pub(crate) fn follow_links(path: &Path) -> PathBuf {
    let mut path = path.to_owned();
    for _ in 0..MAX_LINKS {
        match disk::read_link(&path) {
            Ok(next) => path = folder_of(&path).join(next),
            Err(_) => break,
        }
    }
    path
}

pub(crate) fn folder_of(path: &Path) -> &Path {
    let folder = path.parent().filter(|folder| *folder != Path::new(""));
    folder.unwrap_or(Path::new("."))
}

/// Makes a new name outlast a power cut. Windows and some disks cannot, which is no reason to
/// call the write a failure.
pub(crate) fn sync_folder(folder: &Path) {
    File::open(folder).and_then(|folder| folder.sync_all()).ok();
}
