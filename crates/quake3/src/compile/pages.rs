//! Packs charts on to lightmaps.

use glam::{UVec2, Vec3};

use super::light::stored;
use crate::bsp::{Bsp, Lightmap};

const SIDE: usize = Lightmap::SIDE;
/// Only the latest pages are tried, which keeps neighbours on one.
const OPEN_PAGES: usize = 4;

pub(super) struct Pages {
    /// The number of the first.
    first: usize,
    /// For each page, how many rows of each column are taken.
    skylines: Vec<[u8; SIDE]>,
}

impl Pages {
    pub fn after(bsp: &Bsp) -> Self {
        Self {
            first: bsp.lightmaps.len(),
            skylines: Vec::new(),
        }
    }

    /// Stores a rectangle of light, and returns its lightmap and its corner there.
    pub fn add(&mut self, bsp: &mut Bsp, size: UVec2, light: &[Vec3]) -> (i32, UVec2) {
        let (width, height) = (size.x as usize, size.y as usize);
        let lowest = |page: usize| {
            let tops = self.skylines[page].windows(width).map(|it| it.iter().max());
            let (top, left) = tops.flatten().zip(0..).min()?;
            (usize::from(*top) + height <= SIDE).then_some((page, left, usize::from(*top)))
        };
        let count = self.skylines.len();
        let found = (count.saturating_sub(OPEN_PAGES)..count).find_map(lowest);
        let (page, left, top) = found.unwrap_or_else(|| {
            self.skylines.push([0; SIDE]);
            bsp.lightmaps.push(Lightmap::default());
            (count, 0, 0)
        });
        self.skylines[page][left..][..width].fill((top + height) as u8);
        let texels = bsp.lightmaps[self.first + page].0.as_chunks_mut().0;
        for (luxel, &light) in light.iter().enumerate() {
            texels[(top + luxel / width) * SIDE + left + luxel % width] = stored(light);
        }
        (
            (self.first + page) as i32,
            UVec2::new(left as u32, top as u32),
        )
    }
}
