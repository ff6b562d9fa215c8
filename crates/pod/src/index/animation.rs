//! The sections of moving objects and of animated surfaces.

use chicane_scene::Id;

use super::{
    List, Mesh, Record, TextureSet,
    cursor::{Run, Walk},
    walker::{Walker, list_owners},
};
use crate::bytes::{MATRIX, Text, VECTOR};

/// The parts of a moving shape.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Clip {
    pub name_at: usize,
    pub frames: i32,
    pub mesh_parts: Vec<MeshPart>,
    pub sprite_parts: Vec<SpritePart>,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct MeshPart {
    pub first_frame: i32,
    /// The name of a texture set that is stored elsewhere.
    pub textures_name_at: usize,
    pub meshes: Vec<Mesh>,
    /// Where each stored pose lies: frame by frame, and within a frame mesh by mesh.
    pub poses: Vec<Option<usize>>,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct SpritePart {
    pub first_frame: i32,
    pub textures_name_at: usize,
    pub textures: TextureSet,
    pub sprites: Run,
    /// The sprites that show in each frame.
    pub frames: Vec<Run>,
}

/// A texture that changes. Its length in seconds follows its keys.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Flipbook {
    pub keys: Run,
    pub beats: Run,
    /// Sectors, each with a list of its faces that show it.
    pub targets: Vec<(u32, Run)>,
}

/// A sector that changes shape. Its length in seconds comes just before its beats.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Morph {
    pub sector: u32,
    pub keys: Vec<Mesh>,
    pub beats: Run,
}

impl Walker<'_> {
    pub(super) fn animations(&mut self) -> Walk {
        self.index.animation_steps = self.cursor.steps()?;
        let (mut clips, mut instances) = (List::default(), List::default());
        self.shelf(&mut clips, None, (13, 0, "clips"), Self::clip)?;
        self.index.lists.insert(Id::Clip(0), clips);
        self.cursor.word()?; // The total of instances.
        for sector in list_owners(self.index.sectors.len()) {
            // The total of script steps follows the count.
            let form = (24 + VECTOR + MATRIX, 4, "instances");
            self.shelf(&mut instances, sector, form, |walker| walker.hooked(20))?;
        }
        self.index.lists.insert(Id::Animation(0), instances);
        Ok(())
    }

    fn clip(&mut self) -> Walk<Record> {
        let (name_at, mut loop_at) = (self.cursor.at, 0);
        if self.cursor.text()?.is("wrongway.ani") {
            loop_at = self.cursor.skip(8)?;
        }
        let parts = [name_at, self.cursor.at, loop_at];
        let sprite_parts = self.cursor.count(25, "sprite parts")?;
        let mesh_parts = self.cursor.count(17, "mesh parts")?;
        let frames = self.cursor.word()?;
        let mesh_parts = (0..mesh_parts).map(|_| self.mesh_part());
        let mesh_parts = mesh_parts.collect::<Walk<_>>()?;
        let sprite_parts = (0..sprite_parts).map(|_| self.sprite_part());
        let sprite_parts = sprite_parts.collect::<Walk<_>>()?;
        self.index.clips.push(Clip {
            name_at,
            frames,
            mesh_parts,
            sprite_parts,
        });
        Ok(Record::new(name_at..self.cursor.at, 0, 0, parts))
    }

    fn mesh_part(&mut self) -> Walk<MeshPart> {
        let first_frame = self.cursor.word()?;
        let frames = self.cursor.count(0, "frames")?;
        let form = self.face_form()?;
        let count = self.cursor.count(Mesh::LEAST_BYTES, "meshes")?;
        let textures_name_at = self.cursor.at;
        self.cursor.text()?;
        let meshes = (0..count).map(|_| self.mesh(form, 0));
        let meshes = meshes.collect::<Walk<_>>()?;
        let cursor = &mut self.cursor;
        let pose = |_| match cursor.flag()? {
            true => cursor.skip(MATRIX + VECTOR).map(Some),
            false => Ok(None),
        };
        let poses = (0..frames.saturating_mul(count)).map(pose);
        Ok(MeshPart {
            first_frame,
            textures_name_at,
            meshes,
            poses: poses.collect::<Walk<_>>()?,
        })
    }

    fn sprite_part(&mut self) -> Walk<SpritePart> {
        let first_frame = self.cursor.word()?;
        let frames = self.cursor.count(VECTOR + 4, "frames")?;
        let sprites = self.cursor.count(20, "sprites")?;
        let textures_name_at = self.cursor.skip(4)? + 4;
        let textures = self.texture_set(256)?;
        let sprites = self.cursor.run(sprites, 20)?;
        let frame = |_| {
            self.cursor.skip(VECTOR)?;
            self.cursor.list(20, "sprites")
        };
        Ok(SpritePart {
            first_frame,
            textures_name_at,
            textures,
            sprites,
            frames: (0..frames).map(frame).collect::<Walk<_>>()?,
        })
    }

    pub(super) fn surface_animations(&mut self) -> Walk {
        // The stored number is twice the count.
        for _ in 0..self.cursor.count(1, "surface animations")?.div_ceil(2) {
            if Text::at(self.cursor.stream, self.cursor.at).is("ANIME SECTEUR") {
                self.optional(Self::shape_animation)?;
            } else {
                self.optional(Self::texture_animation)?;
            }
        }
        Ok(())
    }

    fn texture_animation(&mut self) -> Walk {
        let (cursor, mut books) = (&mut self.cursor, Vec::new());
        for _ in 0..cursor.count(13, "flipbooks")? {
            cursor.text()?;
            let keys = cursor.list(36, "keys")?;
            cursor.word()?;
            books.push(Flipbook {
                keys,
                beats: cursor.list(8, "beats")?,
                targets: Vec::new(),
            });
        }
        cursor.word()?; // The total of targets.
        for _ in 0..cursor.count(8, "bindings")? {
            let book = cursor.word()? as usize;
            for _ in 0..cursor.count(8, "animated sectors")? {
                let targets = (cursor.word()? as u32, cursor.list(12, "animated faces")?);
                self.index.animated_faces.push(targets);
                if let Some(book) = books.get_mut(book) {
                    book.targets.push(targets);
                }
            }
        }
        self.index.flipbooks.extend(books);
        Ok(())
    }

    fn shape_animation(&mut self) -> Walk {
        for _ in 0..self.cursor.count(20, "animated sectors")? {
            let sector = self.cursor.word()? as u32;
            let form = self.face_form()?;
            let keys = 0..self.cursor.count(Mesh::LEAST_BYTES, "key shapes")?;
            let keys = keys.map(|_| self.mesh(form, 0)).collect::<Walk<_>>()?;
            let beats = self.cursor.count(8, "beats")?;
            self.cursor.word()?;
            let beats = self.cursor.run(beats, 8)?;
            self.index.morphs.push(Morph {
                sector,
                keys,
                beats,
            });
        }
        Ok(())
    }
}
