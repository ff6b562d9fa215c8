//! The sections of moving objects and of animated surfaces.

use super::{
    Mesh,
    cursor::Walk,
    walker::{Walker, list_owners},
};
use crate::bytes::{MATRIX, Text, VECTOR};

impl Walker<'_> {
    pub(super) fn animations(&mut self) -> Walk {
        self.cursor.steps()?;
        for _ in 0..self.cursor.count(13, "clips")? {
            self.clip()?;
        }
        let cursor = &mut self.cursor;
        cursor.word()?; // The total of instances.
        for _ in list_owners(self.index.sectors.len()) {
            let count = cursor.count(24 + VECTOR + MATRIX, "instances")?;
            cursor.word()?; // The total of script steps.
            for _ in 0..count {
                cursor.skip(20)?;
                cursor.list(8, "hooks")?;
                cursor.skip(VECTOR + MATRIX)?;
            }
        }
        Ok(())
    }

    fn clip(&mut self) -> Walk {
        if self.cursor.text()?.is("wrongway.ani") {
            self.cursor.skip(8)?; // The frames of its loop.
        }
        let sprite_parts = self.cursor.count(25, "sprite parts")?;
        let mesh_parts = self.cursor.count(17, "mesh parts")?;
        self.cursor.word()?;
        (0..mesh_parts).try_for_each(|_| self.mesh_part())?;
        (0..sprite_parts).try_for_each(|_| self.sprite_part())
    }

    fn mesh_part(&mut self) -> Walk {
        self.cursor.word()?;
        let frames = self.cursor.count(0, "frames")?;
        let form = self.face_form()?;
        let meshes = self.cursor.count(Mesh::LEAST_BYTES, "meshes")?;
        self.cursor.text()?;
        for _ in 0..meshes {
            self.mesh(form, 0)?;
        }
        let cursor = &mut self.cursor;
        for _ in 0..frames.saturating_mul(meshes) {
            if cursor.flag()? {
                cursor.skip(MATRIX + VECTOR)?;
            }
        }
        Ok(())
    }

    fn sprite_part(&mut self) -> Walk {
        self.cursor.word()?;
        let frames = self.cursor.count(VECTOR + 4, "frames")?;
        let sprites = self.cursor.count(20, "sprites")?;
        self.cursor.word()?;
        self.texture_set(256)?;
        self.cursor.run(sprites, 20)?;
        for _ in 0..frames {
            self.cursor.skip(VECTOR)?;
            self.cursor.list(20, "sprites")?;
        }
        Ok(())
    }

    pub(super) fn surface_animations(&mut self) -> Walk {
        let start = self.cursor.at;
        // The stored number is twice the count.
        for _ in 0..self.cursor.count(1, "surface animations")?.div_ceil(2) {
            if Text::at(self.cursor.stream, self.cursor.at).is("ANIME SECTEUR") {
                self.optional(Self::shape_animation)?;
            } else {
                self.optional(Self::texture_animation)?;
            }
        }
        self.index.surface_animations = start..self.cursor.at;
        Ok(())
    }

    fn texture_animation(&mut self) -> Walk {
        let cursor = &mut self.cursor;
        for _ in 0..cursor.count(13, "flipbooks")? {
            cursor.text()?;
            cursor.list(36, "keys")?;
            cursor.word()?;
            cursor.list(8, "beats")?;
        }
        cursor.word()?; // The total of targets.
        for _ in 0..cursor.count(8, "bindings")? {
            cursor.word()?;
            for _ in 0..cursor.count(8, "animated sectors")? {
                let sector = cursor.word()? as u32;
                let targets = cursor.list(12, "animated faces")?;
                self.index.animated_faces.push((sector, targets));
            }
        }
        Ok(())
    }

    fn shape_animation(&mut self) -> Walk {
        for _ in 0..self.cursor.count(20, "animated sectors")? {
            self.index.animated_sectors.push(self.cursor.word()? as u32);
            let form = self.face_form()?;
            for _ in 0..self.cursor.count(Mesh::LEAST_BYTES, "key shapes")? {
                self.mesh(form, 0)?;
            }
            let cursor = &mut self.cursor;
            let beats = cursor.count(8, "beats")?;
            cursor.word()?;
            cursor.run(beats, 8)?;
        }
        Ok(())
    }
}
