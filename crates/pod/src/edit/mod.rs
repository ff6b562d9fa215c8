//! Turns an [`Edit`] into a patch.

mod brush;
mod clipboard;
mod follow;
mod footing;
mod geometry;
mod graph;
mod ground;
mod lines;
mod planes;
mod rewrite;
mod stock;
mod subdivide;
mod transform;

use chicane_scene::{Changes, Content, Edit, EditError, Patch};
pub(crate) use rewrite::Rewrite;
pub(crate) use stock::{ANIMATION_SETTINGS, REPAIR_SECONDS, ZONE_HEIGHT, ZONE_REACH};
pub(crate) use subdivide::{find_targets, target_names};
pub(crate) use transform::{Selection, rotation};

use crate::Track;

impl Track {
    pub(crate) fn plan_edit(&self, edit: &Edit) -> Result<Patch, EditError> {
        if edit.steps().is_some() {
            // Each edit is planned on the result of the one before, which takes a copy.
            return self.clone().edit(edit, &mut Changes::default());
        }
        if let Edit::Paste { text, at } = edit {
            return self.paste(text, *at);
        }
        let mut rewrite = Rewrite::new(self);
        rewrite.plan(edit)?;
        rewrite.finish()
    }
}

impl Rewrite<'_> {
    fn plan(&mut self, edit: &Edit) -> Result<(), EditError> {
        let track = self.track;
        match *edit {
            Edit::Move { ref ids, by } => self.shift(&Selection::of(track, ids)?, by),
            Edit::Turn {
                ref ids,
                degrees,
                axis,
                pivot,
            } => self.turn(&Selection::of(track, ids)?, rotation(axis, degrees), pivot),
            Edit::Set {
                ref ids,
                ref field,
                ref value,
            } => self.set(ids, field, value),
            Edit::SetWord { id, word, value } => self.set_word(id, word, value),
            Edit::Raise { area, height } => self.raise(&area, height),
            Edit::Smooth { area, strength } => self.smooth(&area, strength),
            Edit::Flatten {
                area,
                height,
                strength,
            } => self.flatten(&area, height, strength),
            Edit::PaintLight { area, amount } => {
                self.paint_light(&area, amount);
                Ok(())
            }
            Edit::Subdivide { area, edge } => self.subdivide(&area, edge),
            Edit::Follow(ref edit) => self.plan(edit).and_then(|()| self.follow()),
            Edit::Add { what, at } => self.add(what, at),
            Edit::Duplicate { ref ids, by } => self.duplicate(ids, by),
            Edit::Remove { ref ids } => self.remove(ids),
            Edit::Insert { after, at } => self.insert_after(after, at),
            Edit::CopyToAllLevels { direction, level } => self.copy_to_all_levels(direction, level),
            Edit::Recompute { ref ids } => self.recompute(ids),
            _ => self.transfer(edit),
        }
    }
}

/// The refusal of a move that 16.16 cannot hold.
fn out_of_range(what: impl std::fmt::Display) -> EditError {
    EditError::Refused(format!(
        "{what} would go out of range: a track's numbers run from -32768 to just under 32768"
    ))
}
