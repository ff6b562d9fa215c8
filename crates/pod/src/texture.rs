//! Decodes texture pages to RGBA.

use chicane_scene::{Region, Texture};

use crate::{Track, bytes, index::TextureSet};

pub(crate) const PALETTE_BYTES: usize = 768;

/// A horizon page holds this many strips, one above the other.
const HORIZON_STRIPS: usize = 4;

impl Track {
    /// Each page of a set.
    pub(crate) fn pages<'a>(&'a self, set: &'a TextureSet) -> impl Iterator<Item = Texture> + 'a {
        (0..).map_while(|number| self.page(set, number))
    }

    pub(crate) fn page(&self, set: &TextureSet, number: usize) -> Option<Texture> {
        let (at, regions) = (set.pages.get(number)?, set.regions.get(number)?);
        let pixels = self.stream.get(at..at + set.pages.size)?;
        let texels: Vec<[u8; 4]> = match self.palette(set).map(|colours| colours.map(texel)) {
            Some(palette) => (pixels.iter().map(|&pixel| palette[usize::from(pixel)])).collect(),
            None => pixels.as_chunks().0.iter().map(from_rgb565).collect(),
        };
        let region = |at| self.region(at, set.side as i32);
        let mut texture = Texture::default();
        (texture.width, texture.height) = (set.side as u32, set.side as u32);
        texture.rgba = texels.into_flattened();
        texture.regions = regions.starts().filter_map(region).collect();
        Some(texture)
    }

    /// Where the palette lies that a set is drawn with. A blank one stands for the main set's.
    pub(crate) fn palette_at(&self, set: &TextureSet) -> Option<usize> {
        let at = set.palette_at?;
        if bytes::array(&self.stream, at) == [0; PALETTE_BYTES] {
            return self.index.textures.palette_at;
        }
        Some(at)
    }

    /// The colours that a set is drawn with.
    pub(crate) fn palette(&self, set: &TextureSet) -> Option<[[u8; 3]; 256]> {
        let at = self.palette_at(set)?;
        let entry = |index| bytes::array(&self.stream, at + 3 * index);
        Some(std::array::from_fn(entry))
    }

    /// The part of a region that lies on its page, if any does.
    fn region(&self, at: usize, side: i32) -> Option<Region> {
        let name: [u8; 32] = bytes::array(&self.stream, at);
        let [left, top, right, bottom] = bytes::words(&self.stream, at + 32);
        let first = [left, top].map(|edge| edge.max(0));
        let last = [right, bottom].map(|edge| edge.min(side - 1));
        let mut region = Region::default();
        region.name = bytes::decode_text(name.split(|&byte| byte == 0).next()?);
        (region.first, region.last) = (first.map(i32::cast_unsigned), last.map(i32::cast_unsigned));
        (first[0] <= last[0] && first[1] <= last[1]).then_some(region)
    }
}

/// The strips of a horizon page, side by side from the top one on.
pub(crate) fn panorama(page: Texture) -> Texture {
    let rows: Vec<_> = page.rgba.chunks(4 * page.width as usize).collect();
    let height = rows.len() / HORIZON_STRIPS;
    let joined = (0..height).flat_map(|row| rows.iter().skip(row).step_by(height).copied());
    let mut texture = Texture::default();
    (texture.width, texture.height) = (page.width * HORIZON_STRIPS as u32, height as u32);
    texture.rgba = joined.collect::<Vec<_>>().concat();
    texture
}

/// A picture's texels as a page holds them: black where it is mostly clear, and nowhere else.
pub(crate) fn colours(picture: &Texture) -> Vec<[u8; 3]> {
    let colour = |texel: &[u8; 4]| match *texel {
        [.., 0..128] => [0; 3],
        [0, 0, 0, _] => [1; 3],
        [colour @ .., _] => colour,
    };
    picture.rgba.as_chunks().0.iter().map(colour).collect()
}

fn texel([red, green, blue]: [u8; 3]) -> [u8; 4] {
    [red, green, blue, 255 * u8::from(red | green | blue != 0)]
}

/// The high bits of each channel repeat in its low bits, so that white stays white.
pub(crate) fn from_rgb565(pixel: &[u8; 2]) -> [u8; 4] {
    let pixel = u16::from_le_bytes(*pixel);
    let (red, green, blue) = (pixel >> 11, pixel >> 5 & 63, pixel & 31);
    let wide = [
        red << 3 | red >> 2,
        green << 2 | green >> 4,
        blue << 3 | blue >> 2,
    ];
    texel(wide.map(|channel| channel as u8))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_black_is_clear() {
        let decoded = [0, 1, 0xF800, 0x07E0, 0xFFFF_u16].map(|it| from_rgb565(&it.to_le_bytes()));
        let expected = [
            [0; 4],
            [0, 0, 8, 255],
            [255, 0, 0, 255],
            [0, 255, 0, 255],
            [255; 4],
        ];
        assert_eq!(decoded, expected);
    }

    #[test]
    fn the_strips_of_the_horizon_lie_side_by_side() {
        let mut page = Texture::default();
        (page.width, page.height) = (1, 8);
        page.rgba = (0..8).flat_map(|row| [row; 4]).collect();
        let joined = panorama(page);
        assert_eq!((joined.width, joined.height), (4, 2));
        assert!(joined.rgba.iter().step_by(4).eq(&[0, 2, 4, 6, 1, 3, 5, 7]));
    }
}
