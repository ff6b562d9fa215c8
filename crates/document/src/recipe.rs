//! A history as a mod sees it: a base track, and the edits that lead on from it.

use std::path::{Path, PathBuf};

use chicane_scene::{Content, Edit, Patch, PatchError};
use serde::{Deserialize, Serialize};

use crate::{Document, Step, open};

/// The track that edits start from.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Base {
    pub file: String,
    pub hash: String,
    /// Where it was read. A template has no folder.
    pub folder: Option<String>,
    /// In a journal, the data folder of a track of Ultimate Stunts.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub data: Option<String>,
    /// Which of a pk3's maps it is.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub map: Option<String>,
}

impl Base {
    /// A backup goes by the name of the track that it was.
    pub fn at(path: &Path, hash: String) -> Self {
        let name = open::file_name(path);
        let folder = path.parent().and_then(Path::to_str);
        Self {
            file: name.strip_suffix(".orig").unwrap_or(&name).to_owned(),
            hash,
            folder: folder.filter(|it| !it.is_empty()).map(str::to_owned),
            data: None,
            map: None,
        }
    }

    pub fn folder(&self) -> Option<PathBuf> {
        self.folder.as_ref().map(PathBuf::from)
    }
}

/// What one step does to the mod that its history amounts to.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Recipe {
    /// A reloaded track, which no edits explain: the mod starts again from it.
    pub base: Option<Base>,
    /// How many of the last edits a reloaded mod no longer has.
    pub dropped: usize,
    pub edits: Vec<Edit>,
}

impl Recipe {
    pub fn of(edit: Edit) -> Self {
        Self {
            edits: vec![edit],
            ..Self::default()
        }
    }

    pub fn restart(base: Base) -> Self {
        Self {
            base: Some(base),
            ..Self::default()
        }
    }

    /// What turns one list of edits into another.
    pub fn between(old: &[&Edit], mut new: Vec<Edit>) -> Self {
        let pairs = old.iter().zip(&new);
        let kept = pairs.take_while(|(old, new)| **old == *new).count();
        Self {
            base: None,
            dropped: old.len() - kept,
            edits: new.split_off(kept),
        }
    }
}

/// The mod that some steps amount to.
pub(crate) struct Script<'a> {
    pub base: &'a Base,
    /// The position at which the document equals the base.
    pub start: usize,
    pub edits: Vec<&'a Edit>,
}

impl<'a> Script<'a> {
    pub fn of(base: &'a Base, steps: &'a [Step]) -> Self {
        let (mut base, mut start, mut edits) = (base, 0, Vec::new());
        for (position, Step { recipe, .. }) in (1..).zip(steps) {
            if let Some(new) = &recipe.base {
                (base, start, edits) = (new, position, Vec::new());
            }
            edits.truncate(edits.len().saturating_sub(recipe.dropped));
            edits.extend(&recipe.edits);
        }
        Self { base, start, edits }
    }
}

/// A copy of a document that another thread can take back to any earlier state.
pub(crate) struct Past {
    pub content: Box<dyn Content>,
    gesture: Option<Patch>,
    pub base: Base,
    /// The steps that are applied to `content`.
    pub steps: Vec<Step>,
}

impl Past {
    pub fn of(document: &Document) -> Self {
        Self {
            content: document.content.duplicate(),
            gesture: document.gesture.as_ref().map(|open| open.patch.reversed()),
            base: document.history.base.clone(),
            steps: document.history.applied().to_vec(),
        }
    }

    pub fn script(&self) -> Script<'_> {
        Script::of(&self.base, &self.steps)
    }

    /// The last position that the first of `edits` lead to, and how many of them that takes.
    pub fn nearest(&self, edits: &[Edit]) -> (usize, usize) {
        let start = self.script().start;
        let (mut nearest, mut length, mut shared) = ((start, 0), 0_usize, 0);
        for (position, Step { recipe, .. }) in (1..).zip(&self.steps).skip(start) {
            length = length.saturating_sub(recipe.dropped);
            shared = length.min(shared);
            for edit in &recipe.edits {
                shared += usize::from(shared == length && edits.get(length) == Some(edit));
                length += 1;
            }
            if shared == length && shared >= nearest.1 {
                nearest = (position, shared);
            }
        }
        nearest
    }

    pub fn rewind(&mut self, position: usize) -> Result<(), PatchError> {
        if let Some(gesture) = self.gesture.take() {
            self.content.apply(&gesture)?;
        }
        for step in self.steps.drain(position..).rev() {
            step.change.undo(&mut self.content)?;
        }
        Ok(())
    }
}
