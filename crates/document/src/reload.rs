//! Taking in what another program wrote to the document's file.

use chicane_scene::{Changes, Content, Patch};

use crate::{
    Document, OpenError, Step, compact, formats,
    history::{Change, Serial, Snapshot},
    open::{self, Fingerprint, Origin},
};

/// A look at the document's file, ready to run on any thread.
pub struct ReloadJob {
    known: Origin,
    /// The document, and how often it had been saved.
    made_for: (Serial, u64),
}

/// A good file that differs from what the document last read or saved.
pub struct Outside {
    content: Box<dyn Content>,
    origin: Origin,
    made_for: (Serial, u64),
}

impl ReloadJob {
    /// Reads the file. `None` if it is what was last read or saved; an error if it is missing,
    /// half-written or bad.
    pub fn run(self) -> Result<Option<Outside>, OpenError> {
        let path = self.known.path;
        let file = open::read_file(&path).map_err(|cause| cause.of(&path))?;
        let fingerprint = Fingerprint::of(&file);
        if fingerprint == self.known.fingerprint {
            return Ok(None);
        }
        let content = formats::read(&file, formats::named_by(&path));
        Ok(Some(Outside {
            content: content.map_err(|cause| cause.of(&path))?,
            origin: Origin { path, fingerprint },
            made_for: self.made_for,
        }))
    }
}

impl Document {
    /// `None` if the document is untitled.
    pub fn prepare_reload(&self) -> Option<ReloadJob> {
        Some(ReloadJob {
            known: self.origin.clone()?,
            made_for: (self.history.start, self.saves),
        })
    }

    /// Whether `outside` is out of date: it was taken already, the document was saved after the
    /// job was prepared, or it is another document's. [`Document::take_outside`] ignores it then.
    pub fn is_stale(&self, outside: &Outside) -> bool {
        outside.made_for != (self.history.start, self.saves)
            || self.origin.as_ref() == Some(&outside.origin)
    }

    /// Makes the document equal to the file, as one step that is marked saved. Unsaved edits,
    /// an open gesture among them, are an undo away.
    pub fn take_outside(&mut self, outside: Outside) {
        if self.is_stale(&outside) {
            return;
        }
        self.finish_gesture();
        let change = match self.patch_towards(&outside) {
            Some(patch) => Change::Patch(patch),
            None => {
                let old = Snapshot::of(self.content());
                self.content = outside.content;
                self.changes = Changes::everything();
                let new = Snapshot::of(self.content());
                Change::Swap { old, new }
            }
        };
        if !matches!(&change, Change::Patch(patch) if patch.is_empty()) {
            let step = Step::new("Reload from disk".into(), change);
            self.history.push(step);
        }
        self.history.saved = Some(self.history.position);
        self.origin = Some(outside.origin);
    }

    /// Patches the document into the outside file, or leaves it alone if no patch gets there.
    fn patch_towards(&mut self, outside: &Outside) -> Option<Patch> {
        let (old, new) = (self.content.buffers(), outside.content.buffers());
        let same_names = old.iter().map(|old| old.0).eq(new.iter().map(|new| new.0));
        if !same_names || self.content.format() != outside.content.format() {
            return None;
        }
        let pairs = old.into_iter().zip(new);
        let patch = pairs
            .flat_map(|((name, old), (_, new))| compact::difference(name, old, new))
            .collect();
        // Only trying shows whether something outside the buffers differs too, such as the key.
        let mut trial = self.content.duplicate();
        let changes = trial.apply(&patch).ok()?;
        let arrived = Fingerprint::of(&trial.encode()) == outside.origin.fingerprint
            && trial.format() == outside.content.format()
            && trial.is_fully_read() == outside.content.is_fully_read();
        // A track that is only partly read may refuse a patch, and this one must be undoable.
        if !arrived || trial.duplicate().apply(&patch.reversed()).is_err() {
            return None;
        }
        self.content = trial;
        self.changes.merge(changes);
        Some(patch)
    }
}
