//! The sections from the action table to the sky.

use super::{
    Light, Mesh, Model, Prop, Sector,
    cursor::{Fault, Walk},
    walker::{Walker, list_owners},
};
use crate::{
    bytes::{MATRIX, VECTOR},
    face::FaceForm,
};

impl Walker<'_> {
    pub(super) fn actions(&mut self) -> Walk {
        let cursor = &mut self.cursor;
        match cursor.word()? {
            3 => cursor.word()?,
            other => return Err(Fault::Prologue(other)),
        };
        let count = cursor.count(9, "actions")?;
        cursor.word()?;
        for _ in 0..count {
            cursor.text()?;
            let size = cursor.count(0, "bytes in a parameter")?;
            cursor.list(size, "parameters")?;
        }
        Ok(())
    }

    /// Version 1.0 stores neither the actions' names nor the sizes of their parameters.
    pub(super) fn oem_actions(&mut self) -> Walk {
        for action in 0..43 {
            let size = match action {
                1 | 13 | 19 | 30..=34 | 37 => 4,
                14 | 21 | 29 => 8,
                12 => 12,
                6 | 15 | 20 => 44,
                _ => 0,
            };
            self.cursor.list(size, "parameters")?;
        }
        Ok(())
    }

    pub(super) fn macros(&mut self) -> Walk {
        self.cursor.steps()?;
        for size in [4, 4, 4, 4, 8, 8] {
            self.cursor.list(size, "macros")?;
        }
        Ok(())
    }

    pub(super) fn main_textures(&mut self) -> Walk {
        if !self.dialect.variant.is_late() {
            self.cursor.text()?; // The track's name.
        }
        if !self.dialect.variant.has_palette() {
            self.cursor.skip(64)?; // The detail table.
        }
        self.index.textures = self.texture_set(256)?;
        Ok(())
    }

    pub(super) fn sectors(&mut self) -> Walk {
        let form = FaceForm {
            reflection: self.dialect.variant.has_reflection(),
            flags: self.dialect.variant.has_sector_flags(),
            ..self.face_form()?
        };
        let pages = self.index.textures.pages.count;
        for _ in 0..self.cursor.count(Sector::LEAST_BYTES, "sectors")? {
            let sector = Sector::read(&mut self.cursor, form, pages)?;
            self.progress.faces += sector.mesh.face_count();
            self.index.sectors.push(sector);
        }
        Ok(())
    }

    pub(super) fn visibility(&mut self) -> Walk {
        let cursor = &mut self.cursor;
        for _ in 0..cursor.count(4, "visibility lists")? {
            // Scenery has −1 here, and no list.
            let count = cursor.word()?.max(0);
            cursor.run(cursor.fit(count, 4, "visible sectors")?, 4)?;
        }
        Ok(())
    }

    pub(super) fn props(&mut self) -> Walk {
        self.cursor.steps()?;
        let count = self.cursor.count(Mesh::LEAST_BYTES, "models")?;
        let models = (0..count).map(|_| self.model()).collect::<Walk<_>>()?;
        let cursor = &mut self.cursor;
        let mut props = Vec::new();
        for sector in list_owners(self.index.sectors.len()) {
            for _ in 0..cursor.count(8 + VECTOR + MATRIX, "props")? {
                let start = cursor.skip(4)?;
                cursor.list(8, "hooks")?;
                props.push(Prop {
                    start,
                    position_at: cursor.skip(VECTOR + MATRIX)?,
                    sector,
                });
            }
        }
        (self.index.models, self.index.props) = (models, props);
        Ok(())
    }

    fn model(&mut self) -> Walk<Model> {
        let name_at = self.cursor.at;
        self.cursor.text()?;
        let textures = self.texture_set(self.dialect.variant.small_page_side())?;
        let form = self.face_form()?;
        let mesh = self.mesh(form, textures.pages.count)?;
        self.cursor.skip(3 * VECTOR + 16)?; // Its collision box, mass, inertia and friction.
        self.cursor.list(64, "contacts")?;
        Ok(Model {
            name_at,
            textures,
            mesh,
        })
    }

    pub(super) fn lights(&mut self) -> Walk {
        let cursor = &mut self.cursor;
        let sector_lists = cursor.word()?;
        let header = cursor.run(if self.dialect.oem { 8 } else { 11 }, 4)?;
        let mut lights = Vec::new();
        if sector_lists >= 0 {
            for sector in list_owners(cursor.fit(sector_lists, 4, "lists of lights")?) {
                let list = cursor.list(4 * Light::WORDS, "lights")?;
                lights.extend(list.starts().map(|start| Light { start, sector }));
            }
        }
        (self.index.global_light, self.index.lights) = (Some(header), lights);
        Ok(())
    }

    pub(super) fn sounds_and_background(&mut self) -> Walk {
        let sounds = |walker: &mut Self| walker.cursor.list(56, "sounds").map(drop);
        let early_fog = self.dialect.variant.has_early_fog();
        if !early_fog {
            self.optional(sounds)?;
        }
        self.cursor.skip(16)?; // Fog and mist.
        let switched_on = self.cursor.flag()?;
        self.cursor.word()?; // The background's colour.
        if early_fog {
            self.optional(sounds)?;
        }
        let textures = self.texture_set(256)?;
        self.cursor.skip(8)?;
        self.index.horizon = switched_on.then_some(textures);
        Ok(())
    }

    pub(super) fn sky(&mut self) -> Walk {
        let switched_on = self.cursor.flag()?;
        self.cursor.skip(20)?;
        let textures = self.texture_set(self.dialect.variant.small_page_side())?;
        if !self.dialect.variant.has_palette() {
            self.cursor.skip(128 * 128 * 2)?; // The lens flare.
        }
        self.cursor.skip(if self.dialect.arcade { 8 } else { 4 })?;
        self.index.clouds = switched_on.then_some(textures);
        Ok(())
    }
}
