//! What moves in a scene, and how it looks at a given time. Every animation loops.

use glam::{DMat3, DVec3};

use crate::{Mesh, Paint, Scene};

/// A moving shape that animations share.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Clip {
    /// Its name.
    pub name: String,
    /// Its parts, each around its own origin. A sprite is a two-sided quad.
    pub meshes: Vec<Mesh>,
    /// The parts that show in each frame.
    pub frames: Vec<Vec<Pose>>,
    /// How fast it plays.
    pub frames_per_second: f64,
}

/// A part of a [`Clip`] in one frame: `clip = rotation * part + position`.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Pose {
    /// An index into [`Clip::meshes`].
    pub mesh: u32,
    /// Where its origin is.
    pub position: DVec3,
    /// As stored, so not always a true rotation.
    pub rotation: DMat3,
}

/// Values that take turns.
#[derive(Clone, Debug, PartialEq)]
pub struct Timeline<T> {
    /// The values.
    pub keys: Vec<T>,
    /// The second at which each turn starts, and its index into `keys`.
    pub beats: Vec<(f64, usize)>,
    /// The length of one loop.
    pub seconds: f64,
}

/// A texture that changes on some faces.
#[derive(Clone, Debug, PartialEq)]
pub struct Flipbook {
    /// The paint, and each corner's place on it.
    pub timeline: Timeline<(Paint, [[f32; 2]; 4])>,
    /// A sector, and a face of it.
    pub faces: Vec<(u32, u32)>,
}

/// A sector that changes shape.
#[derive(Clone, Debug, PartialEq)]
pub struct Morph {
    /// The sector.
    pub sector: u32,
    /// The shapes that stand in for it.
    pub timeline: Timeline<Mesh>,
}

impl Clip {
    /// The parts that show at a time.
    pub fn poses_at(&self, seconds: f64) -> &[Pose] {
        let frame = (seconds * self.frames_per_second) as usize;
        frame
            .checked_rem(self.frames.len())
            .map_or(&[], |frame| &self.frames[frame])
    }
}

impl<T> Timeline<T> {
    /// The value at a time.
    pub(crate) fn at(&self, seconds: f64) -> Option<&T> {
        let seconds = seconds % self.seconds;
        let started = self.beats.iter().rfind(|beat| beat.0 <= seconds);
        self.keys
            .get(started.or(self.beats.first()).map_or(0, |beat| beat.1))
    }
}

impl Scene {
    /// The sectors that a flipbook or a morph changes, each once.
    pub fn animated_sectors(&self) -> Vec<u32> {
        let painted = self
            .flipbooks
            .iter()
            .flat_map(|book| &book.faces)
            .map(|face| face.0);
        let mut sectors: Vec<_> = painted
            .chain(self.morphs.iter().map(|morph| morph.sector))
            .collect();
        sectors.sort_unstable();
        sectors.dedup();
        sectors
    }

    /// A sector as it looks at a time.
    pub fn sector_at(&self, sector: u32, seconds: f64) -> Option<Mesh> {
        let morph = self.morphs.iter().find(|morph| morph.sector == sector);
        let shape = morph.and_then(|morph| morph.timeline.at(seconds));
        let mut mesh = shape.or(self.sectors.get(sector as usize))?.clone();
        for book in &self.flipbooks {
            for &(_, face) in book.faces.iter().filter(|face| face.0 == sector) {
                if let (Some(face), Some(&key)) =
                    (mesh.faces.get_mut(face as usize), book.timeline.at(seconds))
                {
                    (face.paint, face.uv) = key;
                }
            }
        }
        Some(mesh)
    }
}
