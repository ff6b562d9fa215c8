//! Gathers a level's lightmaps in one picture.

use std::collections::{BTreeMap, BTreeSet};

use chicane_quake3::bsp::{Bsp, Lightmap};
use chicane_scene::Texture;

use super::looks::Library;

/// Which lightmap.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Page<'a> {
    /// A picture that a shader names. These are the larger, so they are placed first.
    External(&'a str),
    Own(usize),
}

pub(super) struct Atlas<'a> {
    size: [usize; 2],
    /// The corner and size of each page, in texels.
    places: BTreeMap<Page<'a>, [[usize; 2]; 2]>,
    /// Blue, green and red.
    texels: Vec<[u8; 3]>,
}

/// Light is stored dark. A colour that would be too bright keeps its hue.
pub(super) fn brightened(stored: [u8; 3], times: u32) -> [u8; 3] {
    let bright = stored.map(|it| u32::from(it) * times);
    match bright[0].max(bright[1]).max(bright[2]) {
        ..=255 => bright.map(|it| it as u8),
        most => bright.map(|it| (it * 255 / most) as u8),
    }
}

/// A page's width, and its texels as they look.
fn read(page: Page, bsp: &Bsp, library: &Library) -> Option<(usize, Vec<[u8; 3]>)> {
    Some(match page {
        Page::Own(number) => {
            let texels = bsp.lightmaps.get(number)?.0.as_chunks().0.iter();
            (
                Lightmap::SIDE,
                texels.map(|&it| brightened(it, 4)).collect(),
            )
        }
        // The game brightens these only as it does the whole screen.
        Page::External(name) => {
            let texture = library.texture(name)?;
            let texels = texture.rgba.as_chunks().0.iter();
            let texels = texels.map(|&[red, green, blue, _]| brightened([red, green, blue], 2));
            (texture.width as usize, texels.collect())
        }
    })
}

impl<'a> Atlas<'a> {
    /// Leaves out the pages that are missing, and those that find no room in the largest picture.
    pub fn new(pages: BTreeSet<Page<'a>>, bsp: &Bsp, library: &Library) -> Self {
        let (most, mut area) = (Texture::MAX_SIDE as usize, 0);
        let read = pages
            .into_iter()
            .filter_map(|it| Some((it, read(it, bsp, library)?)));
        let pages = Vec::from_iter(read.take_while(|(_, (_, texels))| {
            area += texels.len();
            area <= most * most
        }));
        let widest = pages.iter().map(|it| it.1.0).max().unwrap_or(1);
        let width = area.isqrt().max(widest).next_power_of_two().min(most);
        let (mut places, mut texels) = (BTreeMap::new(), Vec::new());
        let ([mut left, mut top], mut height) = ([0, 0], 0);
        for (page, (across, own)) in pages {
            let down = own.len() / across;
            if left + across > width {
                (left, top) = (0, height);
            }
            if top + down > most {
                continue;
            }
            height = height.max(top + down);
            texels.resize(width * height, [0; 3]);
            for (row, own) in (top..).zip(own.chunks(across)) {
                let row = texels[row * width + left..].iter_mut();
                (row.zip(own)).for_each(|(it, &[red, green, blue])| *it = [blue, green, red]);
            }
            places.insert(page, [[left, top], [across, down]]);
            left += across;
        }
        Self {
            size: [width, height],
            places,
            texels,
        }
    }

    /// What takes a place on a page to its place on the picture.
    pub fn mapping(&self, page: Page) -> Option<impl Fn([f32; 2]) -> [f32; 2] + use<>> {
        let ([corner, size], whole) = (*self.places.get(&page)?, self.size);
        Some(move |uv: [f32; 2]| {
            [0, 1].map(|axis| {
                let texel = (uv[axis] * size[axis] as f32).clamp(0.5, size[axis] as f32 - 0.5);
                (corner[axis] as f32 + texel) / whole[axis] as f32
            })
        })
    }

    /// An uncompressed TGA, which is quick to write and always the same. `None` if it is empty.
    pub fn file(&self) -> Option<Vec<u8>> {
        let [width, height] = self.size.map(|it| (it as u16).to_le_bytes());
        let (true_colour, top_row_first) = ([0, 0, 2, 0, 0, 0, 0, 0, 0, 0, 0, 0], [24, 0x20]);
        let texels = self.texels.as_flattened();
        (!texels.is_empty())
            .then(|| [&true_colour[..], &width, &height, &top_row_first, texels].concat())
    }
}
