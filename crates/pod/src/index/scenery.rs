//! The sections from the action table to the sky.

use chicane_scene::Id;

use super::{
    List, Mesh, Model, Record, Sector,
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
            self.index.action_names.push(cursor.at);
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
        self.index.textures_name_at = self.cursor.at;
        let set = self.texture_set(256)?;
        let page = |(at, regions): (usize, &super::Run)| {
            Record::new(at..at + set.pages.size, 0, 0, [regions.start - 4, 0, 0])
        };
        let pages = self.index.lists.entry(Id::Page(0)).or_default();
        pages.records = set.pages.starts().zip(&set.regions).map(page).collect();
        self.index.textures = set;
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
            let list = cursor.run(cursor.fit(count, 4, "visible sectors")?, 4)?;
            self.index.visibility.push(list.start - 4);
        }
        Ok(())
    }

    pub(super) fn props(&mut self) -> Walk {
        self.cursor.steps()?;
        let (mut models, mut props) = (List::default(), List::default());
        self.shelf(
            &mut models,
            None,
            (Mesh::LEAST_BYTES, 0, "models"),
            Self::model,
        )?;
        self.index.lists.insert(Id::Model(0), models);
        for sector in list_owners(self.index.sectors.len()) {
            let form = (8 + VECTOR + MATRIX, 0, "props");
            self.shelf(&mut props, sector, form, |walker| walker.hooked(4))?;
        }
        self.index.lists.insert(Id::Prop(0), props);
        Ok(())
    }

    fn model(&mut self) -> Walk<Record> {
        let name_at = self.cursor.at;
        self.cursor.text()?;
        let textures = self.texture_set(self.dialect.variant.small_page_side())?;
        let form = self.face_form()?;
        let mesh = self.mesh(form, textures.pages.count)?;
        // Its collision box, mass, inertia and friction.
        let physics_at = self.cursor.skip(3 * VECTOR + 16)?;
        self.cursor.list(64, "contacts")?;
        let parts = [name_at, physics_at, mesh.face_counts_at()];
        self.index.models.push(Model {
            name_at,
            textures,
            mesh,
        });
        Ok(Record::new(name_at..self.cursor.at, 0, 0, parts))
    }

    pub(super) fn lights(&mut self) -> Walk {
        let cursor = &mut self.cursor;
        let sector_lists = cursor.word()?;
        let header = if self.dialect.oem { 32 } else { 44 };
        let header = Record::fixed(cursor.skip(header)?, header);
        let mut lights = List::default();
        if sector_lists >= 0 {
            for sector in list_owners(cursor.fit(sector_lists, 4, "lists of lights")?) {
                lights = lights.with(cursor.list(68, "lights")?, sector);
            }
        }
        self.single(Id::GlobalLight, header);
        self.index.lists.insert(Id::Light(0), lights);
        Ok(())
    }

    fn sounds(&mut self) -> Walk {
        self.index.sounds_at = self.cursor.at;
        self.optional(|walker| walker.fixed_list(Id::Sound(0), 56, "sounds"))
    }

    pub(super) fn sounds_and_background(&mut self) -> Walk {
        let early_fog = self.dialect.variant.has_early_fog();
        if !early_fog {
            self.sounds()?;
        }
        let fog_at = self.cursor.skip(16)?; // Fog and mist.
        let switched_on = self.cursor.flag()?;
        self.cursor.word()?; // The background's colour.
        if early_fog {
            self.sounds()?;
        }
        let textures = self.texture_set(256)?;
        let parts = [self.cursor.skip(8)?, 0, 0];
        self.single(Id::Fog, Record::new(fog_at..fog_at + 24, 24, 0, parts));
        self.index.horizon = switched_on.then_some(textures);
        Ok(())
    }

    pub(super) fn sky(&mut self) -> Walk {
        let start = self.cursor.at;
        let switched_on = self.cursor.flag()?;
        self.cursor.skip(20)?;
        let textures = self.texture_set(self.dialect.variant.small_page_side())?;
        if !self.dialect.variant.has_palette() {
            self.cursor.skip(128 * 128 * 2)?; // The lens flare.
        }
        let sun_at = self.cursor.skip(if self.dialect.arcade { 8 } else { 4 })?;
        self.single(
            Id::Sky,
            Record::new(start..start + 24, 24, 0, [sun_at, 0, 0]),
        );
        self.index.clouds = switched_on.then_some(textures);
        Ok(())
    }
}
