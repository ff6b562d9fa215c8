//! Writes moving shapes and changing textures.

use chicane_scene::{DMat3, DVec3};

use super::writer::{Writer, Written};
use super::{Draft, Mesh};
use crate::edit::{ANIMATION_SETTINGS, target_names};

/// A moving shape that animations share. Its faces use the pages of the track.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Clip {
    /// Its name.
    pub name: String,
    /// Its parts, which must all have as many poses.
    pub parts: Vec<Part>,
}

/// A piece of a [`Clip`] that moves as one.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Part {
    /// Its faces, around its own origin.
    pub mesh: Mesh,
    /// Its rotation and position in each frame.
    pub poses: Vec<(DMat3, DVec3)>,
}

/// A placed clip: `world = rotation * local + position`.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Animation {
    /// An index into [`Draft::clips`].
    pub clip: usize,
    /// Where its origin is.
    pub position: DVec3,
    /// How it is turned.
    pub rotation: DMat3,
}

/// Pictures that take equal turns on the faces that name it.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Flipbook {
    /// Its name.
    pub name: String,
    /// The page of each picture, and the texel of each corner.
    pub keys: Vec<(usize, [[u8; 2]; 4])>,
    /// The length of one loop.
    pub seconds: f64,
}

impl Writer {
    pub(super) fn animations(&mut self, draft: &Draft) -> Written {
        // No script steps.
        self.zeros(1);
        self.count(draft.clips.len());
        for (index, clip) in draft.clips.iter().enumerate() {
            self.place = format!("clip {index}");
            self.clip(clip, draft)?;
        }
        self.count(draft.sectors.iter().map(|it| it.animations.len()).sum());
        // None belongs to the whole track.
        self.zeros(2);
        for (index, sector) in draft.sectors.iter().enumerate() {
            self.place = format!("sector {index}");
            self.count(sector.animations.len());
            // There are no hooks, and so no steps to total.
            self.zeros(1);
            for animation in &sector.animations {
                self.index("clip", animation.clip, draft.clips.len())?;
                self.words(ANIMATION_SETTINGS);
                self.zeros(1);
                self.vector(animation.position)?;
                self.matrix(animation.rotation)?;
            }
        }
        Ok(())
    }

    fn clip(&mut self, clip: &Clip, draft: &Draft) -> Written {
        let frames = clip.parts.first().map_or(0, |part| part.poses.len()) as i32;
        self.text(&clip.name)?;
        if clip.name == "wrongway.ani" {
            self.words([0, frames - 1]);
        }
        // No sprites, and one group of meshes that starts at once and whose faces have no names.
        self.words([0, 1, frames, 0, frames, 0]);
        self.count(clip.parts.len());
        self.text(&draft.name)?;
        for part in &clip.parts {
            self.expect_count("poses in a part", part.poses.len(), frames as usize)?;
            self.mesh(&part.mesh, draft.pages.len(), self.model_form())?;
        }
        for frame in 0..frames as usize {
            for (rotation, position) in clip.parts.iter().map(|part| part.poses[frame]) {
                self.words([1]);
                self.matrix(rotation)?;
                self.vector(position)?;
            }
        }
        Ok(())
    }

    pub(super) fn surface_animations(&mut self, draft: &Draft) -> Written {
        // For each flipbook, the sectors that show it, each with the names of those faces.
        let mut bindings = vec![Vec::<(usize, Vec<[i32; 2]>)>::new(); draft.flipbooks.len()];
        for (number, sector) in draft.sectors.iter().enumerate() {
            self.place = format!("sector {number}");
            let faces = &sector.mesh.faces;
            let names = target_names(faces.iter().map(|face| face.corners.len()));
            for (book, name) in
                (faces.iter().zip(names)).filter_map(|it| Some((it.0.flipbook?, it.1)))
            {
                self.check_index("flipbook", book, bindings.len())?;
                match bindings[book].last_mut() {
                    Some((last, names)) if *last == number => names.push(name),
                    _ => bindings[book].push((number, vec![name])),
                }
            }
        }
        if bindings.is_empty() {
            self.zeros(1);
            return Ok(());
        }
        // Twice the count of entries.
        self.words([2]);
        self.text("track.ita")?;
        self.count(draft.flipbooks.len());
        for (index, book) in draft.flipbooks.iter().enumerate() {
            self.place = format!("flipbook {index}");
            self.flipbook(book, draft.pages.len())?;
        }
        self.count(bindings.iter().flatten().map(|it| it.1.len()).sum());
        self.count(bindings.len());
        for (book, sectors) in bindings.into_iter().enumerate() {
            self.count(book);
            self.count(sectors.len());
            for (sector, names) in sectors {
                self.count(sector);
                self.count(names.len());
                // Each loops.
                self.words(
                    names
                        .into_iter()
                        .flat_map(|[corners, face]| [1, corners, face]),
                );
            }
        }
        Ok(())
    }

    fn flipbook(&mut self, book: &Flipbook, pages: usize) -> Written {
        self.text(&book.name)?;
        self.count(book.keys.len());
        for (page, uv) in &book.keys {
            self.index("page", *page, pages)?;
            self.words(uv.as_flattened().iter().map(|&texel| texel.into()));
        }
        self.fixed(book.seconds)?;
        self.count(book.keys.len());
        for key in 0..book.keys.len() {
            self.fixed(book.seconds * key as f64 / book.keys.len() as f64)?;
            self.count(key);
        }
        Ok(())
    }
}
