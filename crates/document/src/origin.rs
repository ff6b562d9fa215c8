//! Knows a file again later.

use std::{
    io::{self, Read},
    path::{Path, PathBuf},
};

use chicane_disk::{self as disk, File};

use crate::MAX_FILE_BYTES;

/// Tells a file's contents from any other. Size and time would not: an edit seldom changes a
/// track's size, and clocks are coarse.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Fingerprint(pub [u8; 32]);

impl Fingerprint {
    pub fn of(bytes: &[u8]) -> Self {
        Self(blake3::hash(bytes).into())
    }

    /// As a mod file writes it.
    pub fn hex(self) -> String {
        blake3::Hash::from(self.0).to_hex().to_string()
    }

    /// Whether the file at `path` has these contents.
    pub fn matches(self, path: &Path) -> io::Result<bool> {
        if !disk::metadata(path)?.is_file() {
            return Ok(false);
        }
        Ok(Self::of_file(path)? == self)
    }

    pub fn of_file(path: &Path) -> io::Result<Self> {
        let mut hasher = blake3::Hasher::new();
        hasher.update_reader(File::open(path)?.take(MAX_FILE_BYTES + 1))?;
        Ok(Self(hasher.finalize().into()))
    }
}

/// A document's own file, as it was last read or saved.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Origin {
    pub path: PathBuf,
    pub fingerprint: Fingerprint,
    /// The pictures, meshes and sounds that a mod names.
    pub pictures: Vec<(PathBuf, Fingerprint)>,
}

impl Origin {
    pub fn new(path: PathBuf, fingerprint: Fingerprint) -> Self {
        Self {
            path,
            fingerprint,
            pictures: Vec::new(),
        }
    }

    /// The file, and then its pictures.
    pub fn files(&self) -> impl Iterator<Item = (&PathBuf, &Fingerprint)> {
        let pictures = self.pictures.iter().map(|(path, it)| (path, it));
        [(&self.path, &self.fingerprint)]
            .into_iter()
            .chain(pictures)
    }

    /// A mod's picture that was imported as it is on disk is no longer an outside change.
    pub fn take_note_of(&mut self, picture: &chicane_scene::Asset) {
        let now = Fingerprint::of(picture.bytes.as_deref().unwrap_or_default());
        for (path, known) in &mut self.pictures {
            if path.ends_with(&picture.file) && now.matches(path).unwrap_or(false) {
                *known = now;
            }
        }
    }

    /// Whether all are still so on disk.
    pub fn is_current(&self) -> bool {
        let mut files = self.files();
        files.all(|(path, fingerprint)| fingerprint.matches(path).unwrap_or(false))
    }
}
