//! Where the parts lie that differ from one variant to another.

use std::ops::Range;

use super::{Mesh, TextureSet, cursor::Walk, walker::Walker};
use crate::face::FaceForm;

/// Every section, texture set and mesh outside the sectors, in file order.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Landmarks {
    /// A range includes any name that says whether the section is there.
    pub sections: Vec<(&'static str, Range<usize>)>,
    /// Each with the place of its name.
    pub texture_sets: Vec<(usize, TextureSet)>,
    pub meshes: Vec<Mesh>,
}

impl Landmarks {
    /// Where a section lies; an empty range if it was not read.
    pub fn section(&self, name: &str) -> Range<usize> {
        let found = self.sections.iter().find(|section| section.0 == name);
        found.map(|section| section.1.clone()).unwrap_or_default()
    }

    /// The texture sets in a range, each with the place of its name.
    pub fn sets_in(&self, range: Range<usize>) -> impl Iterator<Item = &(usize, TextureSet)> {
        let sets = self.texture_sets.iter();
        sets.filter(move |(name_at, _)| range.contains(name_at))
    }
}

impl Walker<'_> {
    pub(super) fn texture_set(&mut self, side: usize) -> Walk<TextureSet> {
        let name_at = self.cursor.at;
        let set = TextureSet::read(&mut self.cursor, self.dialect.variant, side)?;
        self.index
            .landmarks
            .texture_sets
            .push((name_at, set.clone()));
        Ok(set)
    }

    pub(super) fn mesh(&mut self, form: FaceForm, pages: usize) -> Walk<Mesh> {
        let mesh = Mesh::read(&mut self.cursor, form, pages)?;
        self.index.landmarks.meshes.push(mesh.clone());
        Ok(mesh)
    }
}
