//! Making a mod's edits on a document that is already open.

use std::path::{Path, PathBuf};

use chicane_scene::{Changes, Content};

use super::{Loaded, files};
use crate::{
    Document, OpenCause, OpenError, Progress, Step, formats, history::Serial, recipe::Past,
};

/// A copy of a document, ready to have a mod applied on any thread.
pub struct ApplyJob {
    path: PathBuf,
    any_base: bool,
    past: Past,
    state: Serial,
}

/// What a mod made of a document. Give it to [`Document::take_applied`].
pub struct Applied {
    content: Box<dyn Content>,
    changes: Changes,
    steps: Vec<Step>,
    state: Serial,
}

impl ApplyJob {
    /// Makes each edit of the mod as a step, or none of them.
    pub fn run(self, progress: &Progress) -> Result<Applied, OpenError> {
        let path = self.path.clone();
        self.play(progress).map_err(|cause| cause.of(path))
    }

    fn play(self, progress: &Progress) -> Result<Applied, OpenCause> {
        let mut loaded = Loaded::read(&self.path)?;
        let (script, wanted) = (self.past.script(), &loaded.text.base);
        let fits = self.any_base
            || files::is_named(script.base, wanted)
            || wanted.hash == formats::base_hash_of(&*self.past.content);
        if !fits {
            return Err(files::wrong_base(wanted, script.base));
        }
        loaded.gather(script.base, &script.edits, &[])?;
        let (mut content, mut changes) = (self.past.content, Changes::default());
        let steps = loaded.play(0, &mut *content, &mut changes, progress)?;
        Ok(Applied {
            content,
            changes,
            steps,
            state: self.state,
        })
    }
}

impl Document {
    /// Finishes any open gesture, and copies the document as it is now. Unless `any_base`, the
    /// mod must have been made for this track, as it was opened or as it is now.
    pub fn prepare_apply(&mut self, path: &Path, any_base: bool) -> ApplyJob {
        self.finish_gesture();
        ApplyJob {
            path: path.to_owned(),
            any_base,
            past: Past::of(self),
            state: self.history.state(),
        }
    }

    /// Takes the mod's steps. False, and nothing changes, if the document has been edited since
    /// [`Document::prepare_apply`].
    pub fn take_applied(&mut self, applied: Applied) -> bool {
        let fits = !self.in_gesture() && applied.state == self.history.state();
        if fits {
            self.content = applied.content;
            self.changes.merge(applied.changes);
            self.history.extend(applied.steps);
        }
        fits
    }

    /// Applies a mod on this thread, as [`Document::prepare_apply`] describes.
    pub fn apply_mod(&mut self, path: &Path, any_base: bool) -> Result<(), OpenError> {
        let applied = self
            .prepare_apply(path, any_base)
            .run(&Progress::default())?;
        self.take_applied(applied);
        Ok(())
    }
}
