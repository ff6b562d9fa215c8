//! Copies runs of a stream, putting the texture sets and faces in them in another variant's form.

use std::ops::Range;

use glam::IVec3;

use super::after_text;
use crate::{
    Track, Variant,
    bytes::{self, ONE},
    container,
    draft::{
        palette::{self, BLACK},
        textures::halve,
    },
    face::{FaceForm, flag},
    index::{Mesh, TextureSet},
    texture,
};

/// Where the edges lie in a region's record.
const REGION_EDGES: usize = 32;

pub(super) struct Recoder<'a> {
    pub track: &'a Track,
    pub to: Variant,
    shuffled: bool,
    pub out: Vec<u8>,
    pub losses: Losses,
    /// How far the source has been copied.
    at: usize,
}

/// How many things did not come through as they were.
#[derive(Default)]
pub(super) struct Losses {
    pub recoloured_pages: usize,
    pub halved_pages: usize,
    pub reflections: usize,
    pub flags: usize,
    pub guessed_flags: usize,
}

enum Part<'a> {
    Set(&'a TextureSet),
    Mesh(&'a Mesh, FaceForm),
}

impl<'a> Recoder<'a> {
    /// `key` is that of the file that the bytes will go in.
    pub fn new(track: &'a Track, to: Variant, key: u32) -> Self {
        Self {
            track,
            to,
            shuffled: container::is_chained(key),
            out: Vec::new(),
            losses: Losses::default(),
            at: 0,
        }
    }

    /// Adds a range of the source that cuts through no set or mesh.
    pub fn copy(&mut self, range: Range<usize>) {
        let index = &self.track.index;
        let plain = FaceForm {
            shuffled: self.shuffled,
            flags: true,
            ..FaceForm::default()
        };
        let in_sectors = FaceForm {
            reflection: self.to.has_reflection(),
            flags: self.to.has_sector_flags(),
            ..plain
        };
        let sectors = index.sectors.iter().map(|it| (&it.mesh, in_sectors));
        let meshes = sectors.chain(index.landmarks.meshes.iter().map(|mesh| (mesh, plain)));
        let meshes = meshes.map(|(mesh, form)| (mesh.face_counts_at(), Part::Mesh(mesh, form)));
        let sets = (index.landmarks.texture_sets.iter())
            .map(|(name_at, set)| (after_text(&self.track.stream, *name_at), Part::Set(set)));
        let mut parts: Vec<_> = meshes.chain(sets).collect();
        parts.retain(|(start, _)| range.contains(start));
        parts.sort_by_key(|part| part.0);

        self.at = range.start;
        for (start, part) in parts {
            match part {
                Part::Set(set) => self.texture_set(start, set),
                Part::Mesh(mesh, form) => self.faces(mesh, form),
            }
        }
        self.keep_until(range.end);
    }

    fn keep_until(&mut self, end: usize) {
        self.out.extend(&self.track.stream[self.at..end]);
        self.at = end;
    }

    /// Keeps all up to `old`, and writes words in its place.
    fn replace(&mut self, old: Range<usize>, words: impl IntoIterator<Item = i32>) {
        self.keep_until(old.start);
        self.out
            .extend(words.into_iter().flat_map(i32::to_le_bytes));
        self.at = old.end;
    }

    fn faces(&mut self, mesh: &Mesh, form: FaceForm) {
        let stream = &self.track.stream;
        for face in mesh.faces(stream) {
            let corners = form.corner_words(face.corner_count, face.corners);
            self.replace(face.corners_at..face.normal_at(), corners);

            let (place, normal) = (face.reflection_range(), face.normal());
            let reflection = bytes::word(&stream[place.clone()], 0);
            self.losses.reflections += usize::from(!form.reflection && reflection != 0);
            let reflection = (form.reflection && normal != IVec3::ZERO).then_some(reflection);

            let flags = face.flags().unwrap_or_else(|| guess_flags(normal));
            self.losses.flags += usize::from(!form.flags && face.form.flags);
            self.losses.guessed_flags += usize::from(form.flags && !face.form.flags);
            let flags = form.flags.then_some(flags.cast_signed());
            self.replace(place.start..face.end(), reflection.into_iter().chain(flags));
        }
    }

    fn texture_set(&mut self, start: usize, set: &TextureSet) {
        if set.palette_at.is_some() == self.to.has_palette() {
            return;
        }
        let landmarks = &self.track.index.landmarks;
        let is_small = ["props", "sky"].map(|name| landmarks.section(name).contains(&start));
        let side = match is_small.contains(&true) {
            true => self.to.small_page_side(),
            false => set.side,
        };
        for region in set.regions.iter().flat_map(|list| list.starts()) {
            self.scale_region(region + REGION_EDGES, set.side, side);
        }
        let pixels_at = set.palette_at.unwrap_or(set.pages.start);
        self.replace(pixels_at..set.pages.end(), []);

        let mut texels = Vec::new();
        for page in self.track.pages(set) {
            let page = texture::colours(&page);
            if side < set.side {
                let halved = halve(&page);
                self.losses.halved_pages += usize::from(double(&halved, side) != page);
                texels.extend(halved);
            } else if side > set.side {
                texels.extend(double(&page, set.side));
            } else {
                texels.extend(page);
            }
        }
        self.pixels(&texels, side);
    }

    fn scale_region(&mut self, at: usize, from: usize, to: usize) {
        let (from, to) = (from as i32, to as i32);
        let edges @ [left, top, right, bottom] = bytes::words(&self.track.stream, at);
        // Edges off the page are in a unit that we do not know.
        if edges.iter().all(|edge| (0..from).contains(edge)) {
            let first = [left, top].map(|edge| edge * to / from);
            let last = [right, bottom].map(|edge| ((edge + 1) * to - 1) / from);
            self.replace(at..at + 16, first.into_iter().chain(last));
        }
    }

    /// Writes the palette, if there is one, and the pages.
    fn pixels(&mut self, texels: &[[u8; 3]], side: usize) {
        let mut colours = [BLACK; 256];
        let has_palette = self.to.has_palette();
        if has_palette {
            let chosen = palette::choose(texels, 255);
            colours[1..=chosen.len()].copy_from_slice(&chosen);
            self.out.extend(colours.as_flattened());
        }
        let mut entry = palette::matcher(&colours);
        for page in texels.chunks(side * side) {
            let mut recoloured = false;
            for &texel in page {
                if has_palette {
                    let pixel = entry(texel).unwrap_or_default();
                    recoloured |= colours[usize::from(pixel)] != texel;
                    self.out.push(pixel);
                } else {
                    let pixel = palette::rgb565(texel).to_le_bytes();
                    recoloured |= !texture::from_rgb565(&pixel).starts_with(&texel);
                    self.out.extend(pixel);
                }
            }
            self.losses.recoloured_pages += usize::from(recoloured);
        }
    }
}

/// Drawn; road if it is no steeper than 60°, and otherwise wall.
fn guess_flags(normal: IVec3) -> u32 {
    match f64::from(normal.z) >= ONE / 2.0 {
        true => flag::DRAWN | flag::ROAD,
        false => flag::DRAWN | flag::WALL,
    }
}

/// Makes each texel 2 × 2, so that holes keep their shape and halving gives the page back.
fn double(texels: &[[u8; 3]], side: usize) -> Vec<[u8; 3]> {
    let rows = texels.chunks(side).flat_map(|row| [row; 2]);
    rows.flatten().flat_map(|&texel| [texel; 2]).collect()
}
