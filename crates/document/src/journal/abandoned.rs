//! Finding the journals of editors that are gone, and getting their work back.

use std::{
    cmp::Reverse,
    path::{Path, PathBuf},
    time::SystemTime,
};

use chicane_disk::{self as disk, File};

use super::{
    JournalError,
    record::{self, Contents},
};
use crate::{Document, open, options::Tiles};

/// A journal with unsaved work, whose editor is gone.
#[derive(Clone, Debug)]
pub struct Abandoned {
    journal: PathBuf,
    name: String,
    path: Option<PathBuf>,
    steps: usize,
    modified: SystemTime,
    too_new: bool,
}

impl Abandoned {
    /// Those in `folder`, newest first. Stray and damaged files are passed over and left alone.
    /// Journals from a newer Chicane come last, so that [`Abandoned::recover`] can say so.
    pub fn find(folder: impl AsRef<Path>) -> Vec<Self> {
        let entries = disk::read_dir(folder).into_iter().flatten().flatten();
        let mut found: Vec<_> = entries.filter_map(|entry| Self::at(entry.path())).collect();
        found.sort_by_key(|journal| (journal.too_new, Reverse(journal.modified)));
        found
    }

    fn at(journal: PathBuf) -> Option<Self> {
        if journal.extension()? != record::EXTENSION || !disk::is_file(&journal) {
            return None;
        }
        // A living editor holds the lock, and the system frees it however the editor ends.
        let file = File::open(&journal).ok()?;
        file.try_lock_shared().ok()?;
        let mut found = Self {
            name: open::file_name(&journal),
            path: None,
            steps: 0,
            modified: file.metadata().ok()?.modified().ok()?,
            too_new: false,
            journal,
        };
        match Contents::read(&file, &found.journal) {
            Ok(Contents { title, history, .. }) if !history.is_saved() => {
                found.name = title.name;
                found.path = title.origin.map(|origin| origin.path);
                found.steps = history.position.abs_diff(history.saved.unwrap_or(0));
            }
            Err(JournalError::NewerVersion { .. }) => found.too_new = true,
            _ => return None,
        }
        Some(found)
    }

    /// The document's name.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The document's file. `None` if it was untitled.
    pub fn path(&self) -> Option<&Path> {
        self.path.as_deref()
    }

    /// How many steps lie between the work and its last save.
    pub fn steps(&self) -> usize {
        self.steps
    }

    /// When the last of the work was done.
    pub fn modified(&self) -> SystemTime {
        self.modified
    }

    /// The document as it was, with its history. The journal stays until it is discarded.
    pub fn recover(&self) -> Result<Document, JournalError> {
        let path = || self.journal.clone();
        let damaged = |cause| JournalError::Damaged {
            path: path(),
            cause,
        };
        let file = File::open(&self.journal).map_err(|cause| JournalError::Read {
            path: path(),
            cause,
        })?;
        let Contents {
            base,
            title,
            mut history,
        } = Contents::read(&file, &self.journal)?;
        let tiles = (history.base.data.as_ref()).map_or(Tiles::Nowhere, |it| Tiles::In(it.into()));
        let mut content = base
            .read(&tiles)
            .map_err(|cause| damaged(cause.to_string()))?;
        for step in history.applied() {
            let made = step.change.redo(&mut content);
            made.map_err(|error| damaged(format!("{}: {error}", step.label())))?;
        }
        if let Some(origin) = &title.origin
            && !origin.fingerprint.matches(&origin.path).unwrap_or(false)
        {
            history.saved = None;
        }
        let mut document = Document::new(content, title.name, title.origin, history.base.clone());
        document.history = history;
        Ok(document)
    }

    /// Removes the journal. One from a newer Chicane is left for that to offer.
    pub fn discard(self) {
        if !self.too_new {
            // At worst the work is offered once more.
            disk::remove_file(self.journal).ok();
        }
    }
}
