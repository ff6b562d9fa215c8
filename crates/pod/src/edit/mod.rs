//! Turns an [`Edit`] into a patch.

mod brush;
mod geometry;
mod ground;
mod rewrite;
mod subdivide;
mod transform;

use chicane_scene::{Changes, Content, Edit, EditError, Patch};
pub(crate) use rewrite::Rewrite;
pub(crate) use transform::{Selection, rotation};

use crate::Track;

impl Track {
    pub(crate) fn plan_edit(&self, edit: &Edit) -> Result<Patch, EditError> {
        let mut rewrite = Rewrite::new(self);
        match *edit {
            Edit::Move { ref ids, by } => rewrite.shift(&Selection::of(self, ids)?, by)?,
            Edit::Turn {
                ref ids,
                degrees,
                axis,
                pivot,
            } => rewrite.turn(&Selection::of(self, ids)?, rotation(axis, degrees), pivot)?,
            Edit::Set {
                ref ids,
                ref field,
                ref value,
            } => rewrite.set(ids, field, value)?,
            Edit::SetWord { id, word, value } => rewrite.set_word(id, word, value)?,
            Edit::Raise { area, height } => rewrite.raise(&area, height)?,
            Edit::Smooth { area, strength } => rewrite.smooth(&area, strength)?,
            Edit::Flatten {
                area,
                height,
                strength,
            } => rewrite.flatten(&area, height, strength)?,
            Edit::PaintLight { area, amount } => rewrite.paint_light(&area, amount),
            Edit::Subdivide { area, edge } => rewrite.subdivide(&area, edge)?,
            // Each edit is planned on the result of the one before, which takes a copy.
            Edit::All(_) => return self.clone().edit(edit, &mut Changes::default()),
            _ => rewrite.transfer(edit)?,
        }
        rewrite.finish()
    }
}

/// The refusal of a move that 16.16 cannot hold.
fn out_of_range(what: impl std::fmt::Display) -> EditError {
    EditError::Refused(format!(
        "{what} would go out of range: a track's numbers run from -32768 to just under 32768"
    ))
}
