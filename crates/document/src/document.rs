//! The bytes being edited, and every way to change them.

use std::path::Path;

use chicane_scene::{Changes, Content, Edit, EditError, Patch};

use crate::{
    History, OpenOptions, Step, compact, formats,
    history::Change,
    options,
    origin::Origin,
    recipe::{Base, Recipe},
};

/// An open file with its history.
pub struct Document {
    pub(crate) content: Box<dyn Content>,
    pub(crate) history: History,
    pub(crate) changes: Changes,
    pub(crate) name: String,
    pub(crate) origin: Option<Origin>,
    pub(crate) gesture: Option<Gesture>,
    /// Counts saves, so that a reload which was read before one is known to be stale.
    pub(crate) saves: u64,
    /// Whether its mod may be reloaded on another base than it names.
    pub(crate) any_base: bool,
    pub(crate) losses: Vec<String>,
    /// The level that it was opened from, as that was last read, and how to read it again.
    pub(crate) imported_from: Option<(Origin, OpenOptions)>,
}

/// A drag or stroke that is still going on. Its patch is applied, and compact.
#[derive(Default)]
pub(crate) struct Gesture {
    label: String,
    /// Those that changed a byte.
    edits: Vec<Edit>,
    pub patch: Patch,
}

impl Document {
    pub(crate) fn new(
        content: Box<dyn Content>,
        name: String,
        origin: Option<Origin>,
        base: Base,
    ) -> Self {
        Self {
            content,
            history: History::new(base),
            changes: Changes::default(),
            name,
            origin,
            gesture: None,
            saves: 0,
            any_base: false,
            losses: Vec::new(),
            imported_from: None,
        }
    }

    /// Its file, as an absolute path. `None` until an untitled document is saved.
    pub fn path(&self) -> Option<&Path> {
        self.origin.as_ref().map(|origin| origin.path.as_path())
    }

    /// Its file's name, or else "Demo circuit" or "Untitled".
    pub fn name(&self) -> String {
        self.name.clone()
    }

    /// The extension that its format goes by, such as `BL4`.
    pub fn extension(&self) -> &'static str {
        formats::held_by(self.content()).unwrap_or_default()
    }

    /// For a track of Ultimate Stunts, the folder that its tiles come from.
    pub fn data_folder(&self) -> Option<&Path> {
        options::data_folder(self.content())
    }

    /// The `.bsp`, `.pk3` or `.map` that it was opened from, and for a pk3 the name of the map.
    pub fn imported_from(&self) -> Option<(&Path, Option<&str>)> {
        let (level, options) = self.imported_from.as_ref()?;
        Some((&level.path, options.map.as_deref()))
    }

    /// If it was imported, what it could not hold of its source, in sentences.
    pub fn losses(&self) -> &[String] {
        &self.losses
    }

    /// Its bytes, and all that is read from them.
    pub fn content(&self) -> &dyn Content {
        self.content.as_ref()
    }

    /// Its steps.
    pub fn history(&self) -> &History {
        &self.history
    }

    /// Whether closing it would lose work.
    pub fn is_modified(&self) -> bool {
        let mut gesture = self.gesture.iter();
        !self.history.is_saved() || gesture.any(|gesture| !gesture.patch.is_empty())
    }

    /// What has changed since the last call.
    pub fn take_changes(&mut self) -> Changes {
        std::mem::take(&mut self.changes)
    }

    /// Makes an edit as one step, after finishing any open gesture. An edit that changes no byte
    /// makes no step.
    pub fn edit(&mut self, edit: &Edit) -> Result<(), EditError> {
        self.finish_gesture();
        self.extend_gesture(edit)?;
        self.finish_gesture();
        let (first, others) = match edit {
            Edit::ImportPage { picture, .. } => (Some(picture), [].as_slice()),
            Edit::ImportMesh { file, beside, .. } | Edit::ImportTileSet { file, beside, .. } => {
                (Some(file), beside.as_slice())
            }
            _ => Default::default(),
        };
        if let Some(origin) = &mut self.origin {
            (first.into_iter().chain(others)).for_each(|file| origin.take_note_of(file));
        }
        Ok(())
    }

    /// Adds a brush's dab to the gesture, opening one if need be. An error cancels the gesture.
    pub fn extend_gesture(&mut self, edit: &Edit) -> Result<(), EditError> {
        let made = self.content.edit(edit, &mut self.changes);
        let patch = made.inspect_err(|_| self.cancel_gesture())?;
        let gesture = self.gesture.get_or_insert_default();
        gesture.label = edit.label();
        gesture
            .edits
            .extend((!patch.is_empty()).then(|| edit.clone()));
        compact::append(&mut gesture.patch, patch);
        Ok(())
    }

    /// Makes `edit` the whole gesture, so that a drag is measured from its start. An error
    /// cancels the gesture.
    pub fn replace_gesture(&mut self, edit: &Edit) -> Result<(), EditError> {
        self.cancel_gesture();
        self.extend_gesture(edit)
    }

    /// Makes the open gesture one step, named by its last edit.
    pub fn finish_gesture(&mut self) {
        if let Some(Gesture {
            label,
            edits,
            mut patch,
        }) = self.gesture.take()
            && !patch.is_empty()
        {
            patch.splices.shrink_to_fit();
            let edit = <[Edit; 1]>::try_from(edits).map_or_else(Edit::All, |[only]| only);
            self.history
                .push(Step::new(label, Change::Patch(patch), Recipe::of(edit)));
        }
    }

    /// Takes back the open gesture, leaving no step.
    pub fn cancel_gesture(&mut self) {
        let open = self.gesture.as_ref();
        if let Some(gesture) = open.filter(|gesture| !gesture.patch.is_empty()) {
            match self.content.apply(&gesture.patch.reversed()) {
                Ok(changes) => self.changes.merge(changes),
                // The bytes still hold the gesture, so the history must too.
                Err(_) => self.finish_gesture(),
            }
        }
        self.gesture = None;
    }

    /// Whether a gesture is open.
    pub fn in_gesture(&self) -> bool {
        self.gesture.is_some()
    }

    /// Cancels the open gesture, or else takes back one step. False if there was neither.
    pub fn undo(&mut self) -> bool {
        if self.in_gesture() {
            self.cancel_gesture();
            return true;
        }
        let Some(step) = self.history.applied().last() else {
            return false;
        };
        let Ok(changes) = step.change.undo(&mut self.content) else {
            return false;
        };
        self.changes.merge(changes);
        self.history.position -= 1;
        true
    }

    /// Cancels any open gesture, and makes the next undone step again. False if there is none.
    pub fn redo(&mut self) -> bool {
        self.cancel_gesture();
        let Some(step) = self.history.steps.get(self.history.position) else {
            return false;
        };
        let Ok(changes) = step.change.redo(&mut self.content) else {
            return false;
        };
        self.changes.merge(changes);
        self.history.position += 1;
        true
    }

    /// Cancels any open gesture, then undoes or redoes until `position` steps are applied, or all.
    pub fn jump_to(&mut self, position: usize) {
        self.cancel_gesture();
        while self.history.position > position && self.undo() {}
        while self.history.position < position && self.redo() {}
    }
}

impl std::fmt::Debug for Document {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let mut fields = out.debug_struct("Document");
        fields.field("name", &self.name).finish_non_exhaustive()
    }
}
