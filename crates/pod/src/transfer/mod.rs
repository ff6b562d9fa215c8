//! Brings pictures and models into a track, and a track into another variant.

use chicane_scene::{Edit, EditError};

use crate::edit::Rewrite;

impl Rewrite<'_> {
    /// Plans an edit that takes its data from another file.
    pub fn transfer(&mut self, edit: &Edit) -> Result<(), EditError> {
        let label = edit.label();
        Err(EditError::Refused(format!(
            "a POD track cannot do this: {label}"
        )))
    }
}
