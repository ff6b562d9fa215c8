//! Writes texture sets.

use std::borrow::Cow;

use super::Page;
use super::palette::{Palette, rgb565};
use super::writer::{Writer, Written};

const REGION_NAME_BYTES: usize = 32;

impl Writer {
    /// A set's name and the set, with pages of 256 or 128 texels a side.
    pub(super) fn texture_set(&mut self, name: &str, pages: &[Page], side: usize) -> Written {
        let shrink = Page::SIDE / side;
        self.text(name)?;
        self.count(pages.len());
        self.zeros(1);
        for (index, page) in pages.iter().enumerate() {
            self.expect_count("texels in a page", page.texels.len(), Page::SIDE.pow(2))?;
            self.count(page.regions.len());
            for region in &page.regions {
                let mut name = self.encode(&region.name, REGION_NAME_BYTES - 1)?;
                name.resize(REGION_NAME_BYTES, 0);
                self.bytes(name);
                for edge in region.first.into_iter().chain(region.last) {
                    self.count(usize::from(edge) / shrink);
                }
                self.count(index);
            }
        }

        let pictures: Vec<Cow<[[u8; 3]]>> = pages
            .iter()
            .map(|page| match shrink {
                1 => Cow::Borrowed(&page.texels[..]),
                _ => Cow::Owned(halve(&page.texels)),
            })
            .collect();
        let texels = || pictures.iter().flat_map(|picture| picture.iter().copied());
        if self.variant.has_palette() {
            let palette = Palette::new(texels());
            self.bytes(palette.colours.into_iter().flatten());
            self.bytes(texels().map(|texel| palette.index(texel)));
        } else {
            self.bytes(texels().flat_map(|texel| rgb565(texel).to_le_bytes()));
        }
        Ok(())
    }
}

/// Averages each 2 × 2 texels. Holes take no part, so that edges do not darken.
pub(crate) fn halve(texels: &[[u8; 3]]) -> Vec<[u8; 3]> {
    let half = Page::SIDE / 2;
    let average = |index: usize| {
        let first = index / half * 2 * Page::SIDE + index % half * 2;
        let four = [0, 1, Page::SIDE, Page::SIDE + 1].map(|step| texels[first + step]);
        let solid = four.iter().filter(|&&texel| texel != [0; 3]).count() as u32;
        if solid < 2 {
            return [0; 3];
        }
        let sum = |channel: usize| {
            four.iter()
                .map(|texel| u32::from(texel[channel]))
                .sum::<u32>()
        };
        [0, 1, 2].map(|channel| sum(channel).div_ceil(solid) as u8)
    };
    (0..half * half).map(average).collect()
}
