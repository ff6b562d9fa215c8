//! Reads clips, flipbooks and morphs.

use std::{collections::HashMap, ops::Range};

use chicane_scene::{Bounds, Clip, DVec3, Face, Flipbook, Mesh, Morph, Pose, Texture, Timeline};

use super::{page_paint, texel_centre};
use crate::{
    Track,
    bytes::{self, MATRIX, Text},
    edit::find_targets,
    index::{self, MeshPart, Run, SpritePart},
};

/// A guess: the rate is not stored with a clip.
const FRAMES_PER_SECOND: f64 = 15.0;
/// A guess at the unit of a sprite's size and shift.
const SPRITE_UNIT: f64 = 1.0 / 16.0;
/// Frames are shown up to this many in one clip, and a hundred times that in a track.
const MOST_FRAMES: usize = 4096;

impl Track {
    /// `sets` has the name and the textures of each set so far. Sprites' pages join `textures`.
    pub(super) fn clips(
        &self,
        mut sets: Vec<(usize, Range<usize>)>,
        textures: &mut Vec<Texture>,
    ) -> Vec<Clip> {
        let mut next_sprites = sets.len();
        for part in self.index.clips.iter().flat_map(|clip| &clip.sprite_parts) {
            let first = textures.len();
            textures.extend(self.pages(&part.textures));
            sets.push((part.textures_name_at, first..textures.len()));
        }
        let name = |at| Text::at(&self.stream, at).decode().to_uppercase();
        let named = sets.iter().rev().map(|(at, pages)| (name(*at), pages));
        let named: HashMap<_, _> = named.collect();

        let mut frames_left = 100 * MOST_FRAMES;
        let clip = |record: &index::Clip| {
            let mut clip = Clip::default();
            clip.name = Text::at(&self.stream, record.name_at).decode();
            clip.frames_per_second = FRAMES_PER_SECOND;
            let frames = (record.frames.max(1) as usize).min(MOST_FRAMES.min(frames_left));
            frames_left -= frames;
            clip.frames = vec![Vec::new(); frames];
            for part in &record.mesh_parts {
                let pages = named.get(&name(part.textures_name_at));
                self.add_meshes(&mut clip, part, pages.map_or(0..0, |&pages| pages.clone()));
            }
            for part in &record.sprite_parts {
                self.add_sprites(&mut clip, part, &sets[next_sprites].1);
                next_sprites += 1;
            }
            clip
        };
        self.index.clips.iter().map(clip).collect()
    }

    /// A mesh with no pose in a frame keeps the one before, and does not show until its first.
    fn add_meshes(&self, clip: &mut Clip, part: &MeshPart, pages: Range<usize>) {
        let first = clip.meshes.len() as u32;
        let meshes = part.meshes.iter().map(|it| self.shape(it, pages.clone()));
        clip.meshes.extend(meshes);
        let mut held = vec![None; part.meshes.len()];
        let frames = clip
            .frames
            .iter_mut()
            .skip(part.first_frame.max(0) as usize);
        for (frame, poses) in frames.zip(part.poses.chunks(held.len().max(1))) {
            for ((mesh, held), stored) in (first..).zip(&mut held).zip(poses) {
                *held = stored.or(*held);
                frame.extend(held.map(|at| {
                    let mut pose = Pose::default();
                    (pose.mesh, pose.rotation) = (mesh, bytes::matrix(&self.stream, at));
                    pose.position = bytes::point(&self.stream, at + MATRIX);
                    pose
                }));
            }
        }
    }

    fn add_sprites(&self, clip: &mut Clip, part: &SpritePart, pages: &Range<usize>) {
        let mut meshes = HashMap::new();
        let frames = clip
            .frames
            .iter_mut()
            .skip(part.first_frame.max(0) as usize);
        for (frame, shown) in frames.zip(&part.frames) {
            for at in shown.starts() {
                let [sprite, width, height, across, up] = bytes::words(&self.stream, at);
                let Some(sprite) = part.sprites.get(sprite as usize) else {
                    continue;
                };
                let mut pose = Pose::default();
                pose.position = DVec3::new(0.0, across.into(), up.into()) * SPRITE_UNIT;
                pose.mesh = *meshes.entry((sprite, width, height)).or_insert_with(|| {
                    clip.meshes
                        .push(self.sprite(sprite, [width, height], pages));
                    clip.meshes.len() as u32 - 1
                });
                frame.push(pose);
            }
        }
    }

    /// An upright quad around the origin, facing +x.
    fn sprite(&self, at: usize, size: [i32; 2], pages: &Range<usize>) -> Mesh {
        let [page, left, top, right, bottom] = bytes::words(&self.stream, at);
        let [y, z] = size.map(|side| f64::from(side) * SPRITE_UNIT / 2.0);
        let mut face = Face::default();
        (face.corners, face.corner_count) = ([0, 1, 2, 3], 4);
        face.uv = [[left, bottom], [right, bottom], [right, top], [left, top]].map(texel_centre);
        face.paint = page_paint(page as u32, pages);
        (face.drawn, face.two_sided, face.see_through) = (true, true, true);
        let corners = [(-y, -z), (y, -z), (y, z), (-y, z)].map(|(y, z)| DVec3::new(0.0, y, z));
        let mut mesh = Mesh::default();
        (mesh.positions, mesh.bounds) = (corners.into(), Bounds::of(corners));
        (mesh.light, mesh.faces) = (vec![1.0; 4], vec![face]);
        mesh
    }

    pub(crate) fn flipbooks(&self) -> Vec<Flipbook> {
        let (stream, pages) = (&self.stream[..], 0..self.index.textures.pages.count);
        let key = |at: usize| {
            let corner = |corner| texel_centre(bytes::words(stream, at + 4 + 8 * corner));
            let paint = page_paint(bytes::word(stream, at) as u32, &pages);
            (paint, std::array::from_fn(corner))
        };
        let faces = |&(number, targets): &(u32, Run)| {
            let sector = self.index.sectors.get(number as usize);
            let found = sector.map(|it| find_targets(stream, &it.mesh, targets.starts()));
            (found.into_iter().flatten()).map(move |(_, face)| (number, face))
        };
        let book = |book: &index::Flipbook| Flipbook {
            timeline: self.timeline(
                book.keys.starts().map(key).collect(),
                book.beats,
                book.keys.end(),
            ),
            faces: book.targets.iter().flat_map(faces).collect(),
        };
        self.index.flipbooks.iter().map(book).collect()
    }

    pub(crate) fn morphs(&self) -> Vec<Morph> {
        let morph = |morph: &index::Morph| {
            let sector = self.index.sectors.get(morph.sector as usize)?;
            let key = |key: &index::Mesh| {
                let mut mesh = self.shape(key, 0..self.index.textures.pages.count);
                if key.vertex_count() == sector.mesh.vertex_count() {
                    mesh.light = self.vertex_light(sector);
                }
                mesh
            };
            let keys = morph.keys.iter().map(key).collect();
            Some(Morph {
                sector: morph.sector,
                timeline: self.timeline(keys, morph.beats, morph.beats.start - 4),
            })
        };
        self.index.morphs.iter().filter_map(morph).collect()
    }

    fn timeline<T>(&self, keys: Vec<T>, beats: Run, length_at: usize) -> Timeline<T> {
        let stream = &self.stream[..];
        let beat = |at| {
            (
                bytes::number(stream, at),
                bytes::word(stream, at + 4) as usize,
            )
        };
        Timeline {
            beats: (beats.starts().map(beat).filter(|beat| beat.1 < keys.len())).collect(),
            keys,
            seconds: bytes::number(stream, length_at),
        }
    }
}
