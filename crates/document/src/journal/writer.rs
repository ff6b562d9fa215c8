//! Keeps a journal's file equal to what it has been told.

use std::{
    io::{self, Write},
    ops::ControlFlow,
    path::{Path, PathBuf},
    sync::{Arc, Mutex, mpsc::Sender},
};

use chicane_disk::{self as disk, File};
use chicane_scene::PatchError;

use super::{
    JournalError,
    record::{self, Place, Title},
};
use crate::{
    Step,
    history::Snapshot,
    options,
    recipe::{Base, Past},
    replace::sync_folder,
};

pub(super) enum Message {
    Update(Box<Update>),
    /// The sender is dropped once the disk has been tried.
    Flush(Sender<()>),
    Discard,
    /// The sender is dropped once the file is flushed and unlocked.
    Close(Sender<()>),
}

/// The history is now its first `kept` steps, and then `added`.
pub(super) struct Update {
    pub start: Option<Past>,
    pub kept: usize,
    pub added: Vec<Step>,
    pub place: Place,
    pub title: Title,
}

/// Holds all that the file should, so that it can write a new one after a failure.
pub(super) struct Writer {
    folder: PathBuf,
    error: Arc<Mutex<Option<JournalError>>>,
    base: Result<(Snapshot, Base), PatchError>,
    steps: Vec<Step>,
    place: Place,
    title: Title,
    file: Option<(File, PathBuf)>,
    /// How many of `steps` the file holds. `None` if it cannot be added to.
    written: Option<usize>,
    behind: bool,
    reported: bool,
}

impl Writer {
    pub fn new(folder: &Path, error: Arc<Mutex<Option<JournalError>>>) -> Self {
        Self {
            folder: folder.to_owned(),
            error,
            base: Err(PatchError("there is no document".into())),
            steps: Vec::new(),
            place: Place::START,
            title: Title::default(),
            file: None,
            written: None,
            behind: false,
            reported: false,
        }
    }

    /// Whether the file lacks something, because the disk failed.
    #[cfg(not(target_family = "wasm"))]
    pub fn is_behind(&self) -> bool {
        self.behind
    }

    /// Takes messages, which share one sync. Breaks once it has been closed.
    pub fn take(&mut self, messages: impl IntoIterator<Item = Message>) -> ControlFlow<()> {
        let (mut waiting, mut closing) = (Vec::new(), false);
        for message in messages {
            match message {
                Message::Update(update) => self.update(*update),
                Message::Discard => (self.place, self.behind) = (Place::START, true),
                Message::Flush(done) => {
                    self.reported = false;
                    waiting.push(done);
                }
                Message::Close(done) => {
                    closing = true;
                    waiting.push(done);
                }
            }
        }
        if self.behind {
            match self.catch_up() {
                Ok(()) => (self.behind, self.reported) = (false, false),
                Err(cause) => self.report(cause),
            }
        }
        if !closing {
            return ControlFlow::Continue(());
        }
        // Closing alone would leave the lock with any child process being started.
        if let Some((file, _)) = self.file.take() {
            file.unlock().ok();
        }
        ControlFlow::Break(())
    }

    pub fn report(&mut self, cause: io::Error) {
        if !std::mem::replace(&mut self.reported, true)
            && let Ok(mut error) = self.error.lock()
        {
            let folder = self.folder.clone();
            *error = Some(JournalError::Write { folder, cause });
        }
    }

    fn update(&mut self, update: Update) {
        if let Some(mut past) = update.start {
            self.base = past.rewind(0).map(|()| {
                let data = options::data_folder(&*past.content).and_then(Path::to_str);
                past.base.data = data.map(str::to_owned);
                (Snapshot::of(&*past.content), past.base)
            });
            self.written = None;
        }
        self.written = self.written.map(|written| written.min(update.kept));
        self.steps.truncate(update.kept);
        self.steps.extend(update.added);
        (self.place, self.title) = (update.place, update.title);
        self.behind = true;
    }

    fn catch_up(&mut self) -> io::Result<()> {
        // A failed write may leave half a record, and nothing after that would be read.
        let written = self.written.take();
        if self.place.is_saved() {
            return self.remove_file();
        }
        match (&self.file, written) {
            (Some((file, path)), Some(written)) if disk::exists(path) => {
                self.append(file, Vec::new(), written)?;
            }
            _ => self.write_anew()?,
        }
        self.written = Some(self.steps.len());
        Ok(())
    }

    fn append(&self, mut file: &File, mut bytes: Vec<u8>, written: usize) -> io::Result<()> {
        record::write_title(&mut bytes, &self.title);
        for (index, step) in self.steps.iter().enumerate().skip(written) {
            record::write_step(&mut bytes, index, step);
        }
        record::write_place(&mut bytes, self.place);
        file.write_all(&bytes)?;
        file.sync_data()
    }

    /// The old file goes only when the new one is whole.
    fn write_anew(&mut self) -> io::Result<()> {
        let base = self.base.as_ref();
        let (snapshot, base) = base.map_err(|error| io::Error::other(error.clone()))?;
        let start = record::start(snapshot, base);
        disk::create_dir_all(&self.folder)?;
        let suffix = format!(".{}", record::EXTENSION);
        let new = disk::Temporary::private_in(&self.folder, "unsaved-", &suffix)?;
        new.as_file().lock()?;
        self.append(new.as_file(), start, 0)?;
        sync_folder(&self.folder);
        self.remove_file()?;
        self.file = Some(new.keep()?);
        Ok(())
    }

    /// Removes it while it is still locked, so that no other editor offers it meanwhile.
    fn remove_file(&mut self) -> io::Result<()> {
        if let Some((_, path)) = self.file.as_ref().filter(|(_, path)| disk::exists(path)) {
            disk::remove_file(path)?;
        }
        self.file = None;
        Ok(())
    }
}
