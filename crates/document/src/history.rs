//! The steps that undo and redo walk along.

use std::sync::{
    Arc,
    atomic::{AtomicU64, Ordering},
};

use chicane_scene::{Changes, Content, Edit, Patch, PatchError};

use crate::{
    OpenCause, formats,
    options::Tiles,
    recipe::{Base, Recipe, Script},
};

/// Names one state of one document. Positions would not do: a new step after an undo takes the
/// position of an old one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Serial(u64);

impl Serial {
    pub fn unique() -> Self {
        static NEXT: AtomicU64 = AtomicU64::new(0);
        Self(NEXT.fetch_add(1, Ordering::Relaxed))
    }
}

/// A whole file, with the format to read it as.
#[derive(Debug)]
pub(crate) struct Snapshot {
    pub format: String,
    pub file: Vec<u8>,
}

impl Snapshot {
    pub fn of(content: &dyn Content) -> Self {
        Self {
            format: formats::held_by(content).unwrap_or_default().to_owned(),
            file: formats::encode_source(content),
        }
    }

    pub fn read(&self, tiles: &Tiles) -> Result<Box<dyn Content>, OpenCause> {
        formats::read(&self.file, Some(&self.format), tiles)
    }
}

/// What a step does to the bytes.
#[derive(Debug)]
pub(crate) enum Change {
    Patch(Patch),
    /// A reload that no patch can make, because the file became another variant.
    Swap {
        old: Snapshot,
        new: Snapshot,
    },
}

impl Change {
    pub fn redo(&self, content: &mut Box<dyn Content>) -> Result<Changes, PatchError> {
        match self {
            Self::Patch(patch) => content.apply(patch),
            Self::Swap { new, .. } => swap(content, new),
        }
    }

    pub fn undo(&self, content: &mut Box<dyn Content>) -> Result<Changes, PatchError> {
        match self {
            Self::Patch(patch) => content.apply(&patch.reversed()),
            Self::Swap { old, .. } => swap(content, old),
        }
    }
}

fn swap(content: &mut Box<dyn Content>, other: &Snapshot) -> Result<Changes, PatchError> {
    let read = other.read(&Tiles::of(&**content));
    *content = read.map_err(|cause| PatchError(cause.to_string()))?;
    Ok(Changes::everything())
}

/// One edit or gesture. Cloning it does not copy its bytes.
#[derive(Clone, Debug)]
pub struct Step {
    label: String,
    /// The state that it leads to.
    pub(crate) serial: Serial,
    pub(crate) change: Arc<Change>,
    pub(crate) recipe: Arc<Recipe>,
}

impl Step {
    pub(crate) fn new(label: String, change: Change, recipe: Recipe) -> Self {
        Self {
            label,
            serial: Serial::unique(),
            change: Arc::new(change),
            recipe: Arc::new(recipe),
        }
    }

    /// Its name, such as "Move prop:3".
    pub fn label(&self) -> &str {
        &self.label
    }

    /// The edits that made it. A gesture of many is one [`Edit::All`]; a reloaded track has none.
    pub fn edits(&self) -> &[Edit] {
        &self.recipe.edits
    }
}

/// Every step since the document was opened, without limit.
#[derive(Debug)]
pub struct History {
    /// The state before the first step. It also tells one document from another.
    pub(crate) start: Serial,
    /// The track in that state.
    pub(crate) base: Base,
    pub(crate) steps: Vec<Step>,
    pub(crate) position: usize,
    pub(crate) saved: Option<usize>,
}

impl History {
    pub(crate) fn new(base: Base) -> Self {
        Self {
            base,
            start: Serial::unique(),
            steps: Vec::new(),
            position: 0,
            saved: Some(0),
        }
    }

    /// The steps in the order that they were made, undone ones included.
    pub fn steps(&self) -> &[Step] {
        &self.steps
    }

    /// How many steps are applied.
    pub fn position(&self) -> usize {
        self.position
    }

    /// The position at which the document equals its file, if any still does.
    pub fn saved_position(&self) -> Option<usize> {
        self.saved
    }

    /// Adds a step that was just made, in place of the undone ones.
    pub(crate) fn push(&mut self, step: Step) {
        self.steps.truncate(self.position);
        self.saved = self.saved.filter(|&saved| saved <= self.position);
        self.steps.push(step);
        self.position += 1;
    }

    pub(crate) fn extend(&mut self, steps: Vec<Step>) {
        steps.into_iter().for_each(|step| self.push(step));
    }

    pub(crate) fn applied(&self) -> &[Step] {
        &self.steps[..self.position]
    }

    pub(crate) fn script(&self) -> Script<'_> {
        Script::of(&self.base, self.applied())
    }

    pub(crate) fn is_saved(&self) -> bool {
        self.saved == Some(self.position)
    }

    pub(crate) fn state(&self) -> Serial {
        let last = self.applied().last();
        last.map_or(self.start, |step| step.serial)
    }

    pub(crate) fn position_of(&self, state: Serial) -> Option<usize> {
        let states = self.steps.iter().map(|step| step.serial);
        let mut states = std::iter::once(self.start).chain(states);
        states.position(|serial| serial == state)
    }
}
