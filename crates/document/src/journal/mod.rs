//! Unsaved work, kept on disk so that it outlives a crash. `docs/reference/saving.md` gives the
//! format.

mod abandoned;
mod courier;
mod record;
mod writer;

use std::{
    io,
    path::{Path, PathBuf},
    sync::{Arc, Mutex, mpsc},
};

pub use abandoned::Abandoned;
use courier::Courier;
use record::{Place, Title};
use writer::{Message, Update, Writer};

use crate::{Document, history::Serial, recipe::Past};

/// A journal could not be written or read.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs)]
pub enum JournalError {
    #[error("cannot keep unsaved work safe in {}: {cause}", .folder.display())]
    Write { folder: PathBuf, cause: io::Error },
    #[error("cannot read the journal {}: {cause}", .path.display())]
    Read { path: PathBuf, cause: io::Error },
    #[error("the journal {} is damaged: {cause}", .path.display())]
    Damaged { path: PathBuf, cause: String },
    #[error(
        "the journal {} has version {version}, and needs a newer Chicane; this one reads version {}",
        .path.display(), record::VERSION
    )]
    NewerVersion { path: PathBuf, version: u32 },
}

/// Follows one document, and has a file whenever that has unsaved steps. Dropping it, as a panic
/// does, waits for the disk and keeps the file.
#[derive(Debug)]
pub struct Journal {
    courier: Courier,
    error: Arc<Mutex<Option<JournalError>>>,
    /// What the writer has been told. `None` until there was something unsaved.
    told: Option<Told>,
}

#[derive(Debug)]
struct Told {
    document: Serial,
    steps: Vec<Serial>,
    place: Place,
    saves: u64,
    title: Title,
}

impl Journal {
    /// Starts to follow `document`. The folder is made when it is first needed.
    pub fn start(folder: &Path, document: &Document) -> Self {
        let error = Arc::default();
        let mut journal = Self {
            courier: Courier::start(|| Writer::new(folder, Arc::clone(&error))),
            error,
            told: None,
        };
        journal.record(document);
        journal
    }

    /// Notes whatever happened to the document since the last call: steps, undo, redo, a save or
    /// a reload. It never waits for the disk, and costs a few comparisons when nothing happened.
    /// Given another document, it gives up the work of the first and follows that one.
    pub fn record(&mut self, document: &Document) {
        let history = document.history();
        let place = Place {
            position: history.position,
            saved: history.saved,
        };
        let told = self.told.as_ref();
        let same = told.filter(|told| told.document == history.start);
        let nothing_new = same.is_some_and(|told| {
            (told.place, told.saves) == (place, document.saves)
                && told.steps.last() == history.steps.last().map(|step| &step.serial)
                && told.title.origin == document.origin
        });
        if nothing_new || (told.is_none() && history.is_saved()) {
            return;
        }

        let start = same.is_none().then(|| Past::of(document));
        let same = self.told.take().filter(|_| start.is_none());
        let mut steps = same.map(|told| told.steps).unwrap_or_default();
        let mut pairs = steps.iter().zip(&history.steps);
        let last_kept = pairs.rposition(|(told, step)| *told == step.serial);
        let kept = last_kept.map_or(0, |index| index + 1);
        let added = history.steps[kept..].to_vec();
        steps.truncate(kept);
        steps.extend(added.iter().map(|step| step.serial));
        let title = Title {
            name: document.name(),
            origin: document.origin.clone(),
        };
        self.told = Some(Told {
            document: history.start,
            steps,
            place,
            saves: document.saves,
            title: title.clone(),
        });
        self.courier.send(Message::Update(Box::new(Update {
            start,
            kept,
            added,
            place,
            title,
        })));
    }

    /// Waits until all that was recorded is synced to disk, or [`Journal::take_error`] says why not.
    pub fn flush(&mut self) {
        let (done, wait) = mpsc::channel();
        self.courier.send(Message::Flush(done));
        wait.recv().ok();
    }

    /// Why the journal is behind. It tries again each second; a run of failures is reported once,
    /// and again by each [`Journal::flush`] that fails.
    pub fn take_error(&self) -> Option<JournalError> {
        self.error.lock().ok()?.take()
    }

    /// Removes the file, because the user saved or chose to lose the work.
    pub fn discard(mut self) {
        self.courier.send(Message::Discard);
    }
}

impl Drop for Journal {
    fn drop(&mut self) {
        let (done, wait) = mpsc::channel();
        self.courier.send(Message::Close(done));
        wait.recv().ok();
    }
}
