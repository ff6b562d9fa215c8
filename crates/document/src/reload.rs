//! Taking in what another program wrote to the document's file.

use std::{collections::BTreeMap, path::Path};

use chicane_map::Map;
use chicane_scene::{Changes, Content, Patch};

use crate::{
    Document, OpenCause, OpenError, OpenOptions, Progress, Step, compact, formats,
    history::{Change, Serial, Snapshot},
    mods::{self, Reloaded},
    open,
    options::Tiles,
    origin::{Fingerprint, Origin},
    recipe::{Base, Past, Recipe},
    replace,
};

/// A look at the document's file, ready to run on any thread.
pub struct ReloadJob {
    known: Origin,
    /// For a mod: the history to make it from, and whether any base will do.
    past: Option<(Past, bool)>,
    /// For an imported level: how to read it.
    import: Option<OpenOptions>,
    tiles: Tiles,
    /// The document, and how often it had been saved.
    made_for: (Serial, u64),
}

/// A good file that differs from what the document last read or saved.
pub struct Outside {
    content: Box<dyn Content>,
    origin: Origin,
    kind: Reread,
    made_for: (Serial, u64),
}

enum Reread {
    Track(Base),
    Mod(Reloaded),
    /// An imported level, with what the map could not hold of it.
    Level(Base, Vec<String>),
}

impl Outside {
    /// Whether both were read from the same bytes.
    pub fn is_same_as(&self, other: &Self) -> bool {
        self.origin == other.origin
    }
}

impl ReloadJob {
    /// Reads the file, and a mod's pictures. `None` if they are what was last read or saved; an
    /// error if one is missing, half-written or bad.
    pub fn run(self) -> Result<Option<Outside>, OpenError> {
        if let Some(options) = &self.import {
            return self.import_again(options);
        }
        let path = self.known.path.clone();
        self.read().map_err(|cause| cause.of(path))
    }

    fn import_again(&self, options: &OpenOptions) -> Result<Option<Outside>, OpenError> {
        if self.known.is_current() {
            return Ok(None);
        }
        let new = Document::open_with(&self.known.path, options, &Progress::default())?;
        Ok(new.imported_from.map(|(origin, _)| Outside {
            content: new.content,
            origin,
            kind: Reread::Level(new.history.base, new.losses),
            made_for: self.made_for,
        }))
    }

    fn read(self) -> Result<Option<Outside>, OpenCause> {
        let (origin, content, kind) = if let Some((past, any_base)) = self.past {
            if self.known.is_current() {
                return Ok(None);
            }
            let (origin, content, reloaded) = mods::reload(&self.known.path, past, any_base)?;
            (origin, content, Reread::Mod(reloaded))
        } else {
            let file = open::read_file(&self.known.path)?;
            let origin = Origin::new(self.known.path, Fingerprint::of(&file));
            if origin.fingerprint == self.known.fingerprint {
                return Ok(None);
            }
            let content = formats::read(&file, formats::named_by(&origin.path), &self.tiles)?;
            let base = Base::at(&origin.path, formats::base_hash_of_file(&file));
            (origin, content, Reread::Track(base))
        };
        Ok(Some(Outside {
            content,
            origin,
            kind,
            made_for: self.made_for,
        }))
    }
}

impl Document {
    fn followed(&self) -> Option<&Origin> {
        let level = self.imported_from.as_ref().map(|it| &it.0);
        self.origin.as_ref().or(level)
    }

    /// The file whose changes it takes in: its own or, until it has one, the level that it was
    /// imported from.
    pub fn followed_path(&self) -> Option<&Path> {
        Some(&self.followed()?.path)
    }

    /// `None` if the document follows no file.
    pub fn prepare_reload(&self) -> Option<ReloadJob> {
        let known = self.followed()?.clone();
        let imported = self
            .imported_from
            .as_ref()
            .filter(|_| self.origin.is_none());
        Some(ReloadJob {
            import: imported.map(|it| it.1.clone()),
            past: mods::is_mod(&known.path).then(|| (Past::of(self), self.any_base)),
            known,
            tiles: Tiles::of(self.content()),
            made_for: (self.history.start, self.saves),
        })
    }

    /// Whether this is a mod that names the picture, and so reloads when it changes.
    pub fn follows_picture(&self, picture: &Path) -> bool {
        let mut pictures = self.origin.iter().flat_map(|origin| &origin.pictures);
        pictures.any(|(path, _)| replace::is_same_file(path, picture))
    }

    /// Whether `outside` is out of date: it was taken already, the document was saved after the
    /// job was prepared, or it is another document's. [`Document::take_outside`] ignores it then.
    pub fn is_stale(&self, outside: &Outside) -> bool {
        outside.made_for != (self.history.start, self.saves)
            || self.followed() == Some(&outside.origin)
    }

    /// Makes the document equal to the file, as one step that is marked saved. Unsaved edits,
    /// an open gesture among them, are an undo away.
    pub fn take_outside(&mut self, outside: Outside) {
        if self.is_stale(&outside) {
            return;
        }
        self.finish_gesture();
        let Outside {
            content, origin, ..
        } = outside;
        match outside.kind {
            Reread::Mod(new) => {
                if new.base.hash != self.history.script().base.hash {
                    let change = self.turn_into(new.base_content);
                    self.push_reload(change, Recipe::restart(new.base));
                }
                let recipe = Recipe::between(&self.history.script().edits, new.edits);
                let change = self.turn_into(content);
                if change.is_some() || recipe != Recipe::default() {
                    self.push_reload(change, recipe);
                }
            }
            Reread::Track(base) => self.restart_as(content, base),
            Reread::Level(base, losses) => {
                self.restart_as(content, base);
                self.losses = losses;
            }
        }
        self.history.saved = Some(self.history.position);
        match (&self.origin, &mut self.imported_from) {
            (None, Some((level, _))) => *level = origin,
            _ => self.origin = Some(origin),
        }
    }

    fn restart_as(&mut self, content: Box<dyn Content>, base: Base) {
        if let change @ Some(_) = self.turn_into(content) {
            self.push_reload(change, Recipe::restart(base));
        }
    }

    fn push_reload(&mut self, change: Option<Change>, recipe: Recipe) {
        let change = change.unwrap_or(Change::Patch(Patch::default()));
        self.history
            .push(Step::new("Reload from disk".into(), change, recipe));
    }

    /// Makes the document equal to `other`. `None` if it already was.
    fn turn_into(&mut self, other: Box<dyn Content>) -> Option<Change> {
        if let Some(patch) = self.patch_towards(&*other) {
            return (!patch.is_empty()).then_some(Change::Patch(patch));
        }
        let (old, new) = (Snapshot::of(self.content()), Snapshot::of(&*other));
        (self.content, self.changes) = (other, Changes::everything());
        Some(Change::Swap { old, new })
    }

    /// Patches the document into `other`, or leaves it alone if no patch gets there.
    fn patch_towards(&mut self, other: &dyn Content) -> Option<Patch> {
        if self.content.format() != other.format() {
            return None;
        }
        // A buffer that only one of them has is empty in the other.
        let mut pairs = BTreeMap::<_, [&[u8]; 2]>::new();
        for (side, content) in [self.content(), other].into_iter().enumerate() {
            for (name, bytes) in content.buffers() {
                pairs.entry(name).or_default()[side] = bytes;
            }
        }
        let patch = (pairs.into_iter())
            .filter(|(_, [old, new])| old != new)
            .flat_map(|(name, [old, new])| compact::difference(name, old, new))
            .collect();
        // A map is nothing but its buffers, and encoding one would bake its light.
        if Map::of(other).is_some() {
            self.changes.merge(self.content.apply(&patch).ok()?);
            return Some(patch);
        }
        // Only trying shows whether something outside the buffers differs too, such as the key.
        let mut trial = self.content.duplicate();
        let changes = trial.apply(&patch).ok()?;
        let arrived = trial.encode() == other.encode()
            && trial.format() == other.format()
            && trial.is_fully_read() == other.is_fully_read();
        // A track that is only partly read may refuse a patch, and this one must be undoable.
        if !arrived || trial.duplicate().apply(&patch.reversed()).is_err() {
            return None;
        }
        self.content = trial;
        self.changes.merge(changes);
        Some(patch)
    }
}
