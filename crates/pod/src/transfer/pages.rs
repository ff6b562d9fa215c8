//! Puts pictures on the pages of the main texture set.

use chicane_scene::{Asset, EditError, Id, Kind, Texture};

use super::{after_text, refusal};
use crate::{
    Track,
    draft::palette::{self, BLACK},
    edit::Rewrite,
    index::TextureSet,
    texture,
};

impl Rewrite<'_> {
    pub(super) fn import_page(&mut self, page: u32, picture: &Asset) -> Result<(), EditError> {
        let (track, number) = (self.track, page as usize);
        let set = &track.index.textures;
        let (Some(at), Some(old)) = (set.pages.get(number), track.page(set, number)) else {
            let pages = Kind::Page.counted(set.pages.count);
            return Err(EditError::NoSuchId {
                id: Id::Page(page),
                available: format!("the track has {pages}, counted from 0"),
            });
        };
        let (old, new) = (texture::colours(&old), read(picture, set.side)?);
        // A texel that looks the same keeps its bytes, since a palette may hold a colour twice.
        let repainted = (0..new.len()).filter(|&index| old[index] != new[index]);
        let texels: Vec<_> = repainted.clone().map(|index| new[index]).collect();
        let size = set.pages.size / new.len();
        for (index, pixel) in repainted.zip(self.pixels(&texels, picture)?.chunks(size)) {
            self.put(at + index * size, pixel);
        }
        Ok(())
    }

    pub(super) fn add_page(&mut self, picture: &Asset) -> Result<(), EditError> {
        let index = &self.track.index;
        let set = &index.textures;
        let pixels = self.pixels(&read(picture, set.side)?, picture)?;
        let count_at = after_text(&self.track.stream, index.landmarks.texture_sets[0].0);
        self.put_words(count_at, &[set.pages.count as i32 + 1]);
        // Its list of regions is empty.
        let (list_at, end) = (set.palette_at.unwrap_or(set.pages.start), set.pages.end());
        if list_at == end {
            self.replace(end..end, &[&[0; 4], &pixels[..]].concat());
        } else {
            self.replace(list_at..list_at, &[0; 4]);
            self.replace(end..end, &pixels);
        }
        Ok(())
    }

    /// The stored form of some texels. Colours that a palette lacks go in its spare entries.
    fn pixels(&mut self, texels: &[[u8; 3]], picture: &Asset) -> Result<Vec<u8>, EditError> {
        let set = &self.track.index.textures;
        let (Some(at), Some(mut colours)) = (set.palette_at, self.track.palette(set)) else {
            let pixel = |&texel| palette::rgb565(texel).to_le_bytes();
            return Ok(texels.iter().flat_map(pixel).collect());
        };
        let spare = self.track.spare_entries(set, &colours);
        if !spare.is_empty() {
            let mut lacking = texels.to_vec();
            lacking.retain(|texel| !colours.contains(texel));
            let mut chosen = palette::choose(&lacking, spare.len());
            if lacking.iter().any(|texel| !chosen.contains(texel)) {
                // It cannot be exact anyway, so it leaves room for the next picture.
                chosen = palette::choose(&lacking, spare.len().div_ceil(2));
            }
            for (entry, colour) in spare.into_iter().zip(chosen) {
                colours[entry] = colour;
                self.put(at + 3 * entry, &colour);
            }
        }
        let mut entry = palette::matcher(&colours);
        let pixel = |&texel| {
            entry(texel).ok_or(match texel {
                BLACK => "it has transparent pixels, and the track's palette has no black for them",
                _ => "the track's palette is all black, and has no spare entry",
            })
        };
        let pixels: Result<_, _> = texels.iter().map(pixel).collect();
        pixels.map_err(|cause| refusal(picture, cause))
    }
}

impl Track {
    /// The black entries after the first, if no texel uses them.
    fn spare_entries(&self, set: &TextureSet, colours: &[[u8; 3]; 256]) -> Vec<usize> {
        let black = (0..256).filter(|&entry| colours[entry] == BLACK);
        let mut spare: Vec<_> = black.skip(1).collect();
        // In a track that was not read to its end, an unseen set may use them.
        if spare.is_empty() || self.index.problem.is_some() {
            return Vec::new();
        }
        let mut used = [false; 256];
        for (_, other) in &self.index.landmarks.texture_sets {
            if self.palette_at(other) == set.palette_at {
                for &pixel in &self.stream[other.pages.start..other.pages.end()] {
                    used[usize::from(pixel)] = true;
                }
            }
        }
        spare.retain(|&entry| !used[entry]);
        spare
    }
}

fn read(picture: &Asset, side: usize) -> Result<Vec<[u8; 3]>, EditError> {
    let read = Texture::from_png(picture.contents()?).map_err(|cause| refusal(picture, cause))?;
    let (width, height) = (read.width as usize, read.height as usize);
    if (width, height) != (side, side) {
        let cause = format!("the picture is {width} × {height}, and a page is {side} × {side}");
        return Err(refusal(picture, cause));
    }
    Ok(texture::colours(&read))
}
