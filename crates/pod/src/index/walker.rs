//! The order of the sections in each dialect.

use super::{
    Dialect, Index, Problem, Progress,
    cursor::{Cursor, Fault, Walk},
    listed_position, offsets,
};
use crate::{
    container::{self, Coding},
    face::FaceForm,
};

/// One attempt to read a stream as one dialect.
pub(super) struct Walker<'a> {
    pub cursor: Cursor<'a>,
    pub dialect: Dialect,
    pub index: Index,
    coding: Coding,
    pub progress: Progress,
}

impl<'a> Walker<'a> {
    pub fn new(stream: &'a [u8], coding: Coding, dialect: Dialect) -> Self {
        let at = offsets(stream).end();
        Self {
            cursor: Cursor { stream, at },
            dialect,
            index: Index::default(),
            coding,
            progress: Progress::default(),
        }
    }

    pub fn walk(mut self) -> Index {
        // A fault has already been noted as the index's problem.
        let _ = self.scenery().and_then(|()| self.race());
        self.index.end = self.cursor.at;
        self.index
    }

    fn scenery(&mut self) -> Walk {
        let Dialect { variant, oem, .. } = self.dialect;
        if oem {
            self.section("action table", Self::oem_actions)?;
            self.section("macros", Self::macros)?;
            self.section("times", Self::times)?;
        } else {
            self.section("action table", Self::actions)?;
            self.section("macros", Self::macros)?;
        }
        self.section("textures", Self::main_textures)?;
        self.section("sectors", Self::sectors)?;

        self.section("visibility", Self::visibility)?;
        self.optional_section("props", Self::props)?;
        if variant.is_late() {
            self.section("animations", Self::animations)?;
            self.section("lights", Self::lights)?;
        } else {
            self.optional_section("lights", Self::lights)?;
            self.optional_section("animations", Self::animations)?;
        }
        if oem {
            self.index.directions.push(Default::default());
            self.optional_section("triggers", Self::triggers)?;
        }
        self.section("sounds and background", Self::sounds_and_background)?;
        self.section("sky", Self::sky)?;
        self.section("surface animations", Self::surface_animations)
    }

    fn race(&mut self) -> Walk {
        if self.dialect.oem {
            self.optional_section("start slots", Self::start_slots)?;
            self.optional_section("pits", Self::pits)?;
            return (1..=3).try_for_each(|offset| self.section_at(offset, "levels", Self::level));
        }
        self.optional_section("repair zones", Self::repair_zones)?;
        self.section("forward race", Self::direction)?;
        self.section_at(1, "forward race", Self::level)?;
        self.section_at(2, "forward race", Self::level)?;
        self.section_at(3, "reverse race", Self::direction)?;
        self.section_at(4, "reverse race", Self::level)?;
        self.section_at(5, "reverse race", Self::level)?;
        (6..=8).try_for_each(|offset| self.section_at(offset, "rivals", Self::rivals))?;
        // With no table to go by, the only proof is that the data ends in the last block.
        let (walked, listed) = (self.cursor.at, self.cursor.stream.len());
        if self.dialect.arcade && listed - walked >= self.coding.block_bytes - 4 {
            self.note("padding", Fault::Offset { walked, listed });
        }
        Ok(())
    }

    fn note(&mut self, section: &'static str, fault: Fault) {
        self.index.problem.get_or_insert(Problem {
            section,
            fault,
            is_contested: false,
            progress: self.progress,
        });
    }

    fn section(&mut self, name: &'static str, read: impl FnOnce(&mut Self) -> Walk) -> Walk {
        let start = self.cursor.at;
        read(self).inspect_err(|&fault| self.note(name, fault))?;
        self.index
            .landmarks
            .sections
            .push((name, start..self.cursor.at));
        self.progress.sections += usize::from(self.progress.faces > 0);
        Ok(())
    }

    fn optional_section(&mut self, name: &'static str, read: fn(&mut Self) -> Walk) -> Walk {
        self.section(name, |walker| walker.optional(read))
    }

    /// A section that the offset table points at. Where the walk arrives elsewhere, the table wins.
    fn section_at(
        &mut self,
        offset: usize,
        name: &'static str,
        read: fn(&mut Self) -> Walk,
    ) -> Walk {
        let (stream, walked) = (self.cursor.stream, self.cursor.at);
        let listed = listed_position(stream, offsets(stream).start + 4 * offset, self.coding);
        if listed != walked && !self.dialect.arcade {
            self.note(name, Fault::Offset { walked, listed });
            self.cursor.at = listed.min(stream.len());
        }
        self.section(name, read)
    }

    /// Reads a name, and then a body unless the name says that there is none.
    pub fn optional(&mut self, read: impl FnOnce(&mut Self) -> Walk) -> Walk {
        let name = self.cursor.text()?;
        if name.is_nothing() || (self.dialect.forest && name.0.is_empty()) {
            return Ok(());
        }
        read(self)
    }

    /// Reads whether faces have names, and gives the form of faces outside the sectors.
    pub fn face_form(&mut self) -> Walk<FaceForm> {
        Ok(FaceForm {
            named: self.cursor.flag()?,
            shuffled: container::is_chained(self.coding.key),
            reflection: false,
            flags: true,
        })
    }
}

/// The owners of a set of lists: first the whole track, then each sector.
pub(super) fn list_owners(sectors: usize) -> impl Iterator<Item = Option<u32>> {
    [None].into_iter().chain((0..sectors as u32).map(Some))
}
