//! Reads a file from disk, or says why it cannot be opened.

use std::{
    io::{self, Read},
    path::{Path, PathBuf},
};

use chicane_disk::{self as disk, File};
use chicane_map::{
    MapError,
    package::{self, Manifest},
};
use chicane_scene::PatchError;

use crate::{EXTENSIONS, MAX_FILE_BYTES, MAX_MOD_BYTES, progress::Cancelled};

/// A file could not be opened.
#[derive(Debug, thiserror::Error)]
#[error("{}: {cause}", .path.display())]
#[non_exhaustive]
pub struct OpenError {
    /// The file, as it was named.
    pub path: PathBuf,
    /// What is wrong with it.
    pub cause: OpenCause,
}

/// Why a file could not be opened. Its message does not name the file.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs)]
pub enum OpenCause {
    #[error("there is no such file")]
    Missing,
    #[error("it is a folder, not a file")]
    Folder,
    #[error("it is a device or pipe, not a file")]
    Special,
    #[error("it is too large: {0} bytes, and the limit is {limit} MiB", limit = MAX_FILE_BYTES >> 20)]
    TooLarge(u64),
    #[error("cannot read it: {0}")]
    Unreadable(io::Error),
    /// The format's reader or writer refused, in these words.
    #[error("{0}")]
    Content(String),
    #[error("the extension must be one of {}", EXTENSIONS.join(", "))]
    UnknownExtension,
    #[error("opening was cancelled")]
    Cancelled,
    /// A mod's text is wrong, or the edit there was refused. Both numbers count from 1.
    #[error("line {line}, column {column}: {message}")]
    Mod {
        line: usize,
        column: usize,
        message: String,
    },
    #[error("it is too large: {0} bytes, and the limit for a mod is {limit} MiB", limit = MAX_MOD_BYTES >> 20)]
    ModTooLarge(u64),
    #[error("it is a mod of version {0}, and needs a newer Chicane")]
    NewerMod(u32),
    #[error("its base track {0} is not beside it")]
    MissingBase(String),
    /// Each is a name with the start of a hash. [`crate::OpenOptions::any_base`] goes ahead.
    #[error("it was made for {expected}, not for this {found}")]
    WrongBase { expected: String, found: String },
    #[error("it holds no maps/NAME.bsp")]
    NoMap,
    /// A pk3 opens once [`crate::OpenOptions::map`] is one of these.
    #[error("it holds {} maps: {}", .0.len(), .0.join(", "))]
    SeveralMaps(Vec<String>),
    #[error("it holds no map {wanted:?}, only {}", .maps.join(", "))]
    NoSuchMap { wanted: String, maps: Vec<String> },
}

impl OpenCause {
    pub(crate) fn of(self, path: impl Into<PathBuf>) -> OpenError {
        OpenError {
            path: path.into(),
            cause: self,
        }
    }
}

impl From<io::Error> for OpenCause {
    fn from(error: io::Error) -> Self {
        match error.kind() {
            io::ErrorKind::NotFound => Self::Missing,
            _ => Self::Unreadable(error),
        }
    }
}

impl From<PatchError> for OpenCause {
    fn from(error: PatchError) -> Self {
        Self::Content(error.to_string())
    }
}

impl From<MapError> for OpenCause {
    fn from(error: MapError) -> Self {
        Self::Content(error.to_string())
    }
}

impl From<chicane_stunts::TrackError> for OpenCause {
    fn from(error: chicane_stunts::TrackError) -> Self {
        Self::Content(error.to_string())
    }
}

impl From<chicane_quake3::pk3::Pk3Error> for OpenCause {
    fn from(error: chicane_quake3::pk3::Pk3Error) -> Self {
        Self::Content(error.cause)
    }
}

impl From<Cancelled> for OpenCause {
    fn from(_: Cancelled) -> Self {
        Self::Cancelled
    }
}

/// Reads what a packed map says of itself, and none of the rest.
pub fn read_manifest(path: &Path) -> Result<Manifest, OpenError> {
    let read = |(file, _)| Ok(package::find_manifest(io::BufReader::new(file))?);
    open_file(path)
        .and_then(read)
        .map_err(|cause| cause.of(path))
}

/// An ordinary file within the size limit, and its size.
pub(crate) fn open_file(path: &Path) -> Result<(File, u64), OpenCause> {
    // Look before opening: opening a pipe waits for a writer.
    let found = disk::metadata(path)?;
    if found.is_dir() {
        return Err(OpenCause::Folder);
    }
    if !found.is_file() {
        return Err(OpenCause::Special);
    }
    check_size(found.len())?;
    Ok((File::open(path)?, found.len()))
}

/// The bytes of an ordinary file within the size limit.
pub(crate) fn read_file(path: &Path) -> Result<Vec<u8>, OpenCause> {
    let (file, size) = open_file(path)?;
    let mut bytes = Vec::with_capacity(size as usize);
    file.take(MAX_FILE_BYTES + 1).read_to_end(&mut bytes)?;
    check_size(bytes.len() as u64)?;
    Ok(bytes)
}

/// The same for a kind of file with a lower limit, past which it is not read at all.
pub(crate) fn read_within(path: &Path, most: usize) -> Result<Vec<u8>, OpenCause> {
    check_within(path, most)?;
    read_file(path)
}

pub(crate) fn check_within(path: &Path, most: usize) -> Result<(), OpenCause> {
    let found = disk::metadata(path)?;
    if !found.is_file() || found.len() <= most as u64 {
        return Ok(());
    }
    let limit = match most >> 20 {
        0 => format!("{} KiB", most >> 10),
        mebibytes => format!("{mebibytes} MiB"),
    };
    let cause = format!("it is {} bytes, past the limit of {limit}", found.len());
    Err(OpenCause::Content(cause))
}

pub(crate) fn check_size(bytes: u64) -> Result<(), OpenCause> {
    if bytes > MAX_FILE_BYTES {
        return Err(OpenCause::TooLarge(bytes));
    }
    Ok(())
}

/// The last part of a path, for people.
pub fn file_name(path: &Path) -> String {
    let name = path.file_name().unwrap_or(path.as_os_str());
    name.to_string_lossy().into_owned()
}

pub(crate) fn has_extension(path: &Path, wanted: &str) -> bool {
    let found = path.extension();
    found.is_some_and(|found| found.eq_ignore_ascii_case(wanted))
}
