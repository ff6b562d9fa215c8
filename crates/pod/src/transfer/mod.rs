//! Brings pictures and models into a track, and a track into another variant.

mod convert;
mod models;
mod pages;
mod recoder;

use chicane_scene::{Asset, Edit, EditError};
pub use convert::{ConvertError, Converted};

use crate::{bytes, edit::Rewrite};

impl Rewrite<'_> {
    /// Plans an edit that takes its data from another file.
    pub fn transfer(&mut self, edit: &Edit) -> Result<(), EditError> {
        match edit {
            Edit::ImportPage { page, picture } => self.import_page(*page, picture),
            Edit::AddPage { picture } => self.add_page(picture),
            Edit::CopyModel { from, model } => self.copy_model(from, *model),
            _ => Err(EditError::Refused(format!(
                "a POD track cannot do this: {}",
                edit.label()
            ))),
        }
    }
}

fn refusal(asset: &Asset, cause: impl std::fmt::Display) -> EditError {
    EditError::Refused(format!("{}: {cause}", asset.file))
}

/// Where the string that starts at `at` ends.
fn after_text(stream: &[u8], at: usize) -> usize {
    at + 1 + usize::from(bytes::byte(stream, at))
}
