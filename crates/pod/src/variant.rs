//! The six forms of a track file, one for each build of the game.

use std::fmt;

/// The form of a track file. Its extension names it; nothing inside the file does.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Variant {
    /// 8-bit pixels, for the software renderer.
    Bl3,
    /// 16-bit pixels, for the 3dfx build.
    Bl4,
    /// As BL3, with the fog before the sounds.
    Bl6,
    /// As BL4, with the fog before the sounds and no flags in sector faces.
    Bl7,
    /// 8-bit pixels, with another key and the chained coder.
    Bl8,
    /// 16-bit pixels, with another key and the chained coder.
    Bl9,
}

impl Variant {
    /// Every variant.
    pub const ALL: &[Self] = &[
        Self::Bl3,
        Self::Bl4,
        Self::Bl6,
        Self::Bl7,
        Self::Bl8,
        Self::Bl9,
    ];

    /// The variant that an extension such as `bl4` names, in any letter case.
    pub fn from_extension(extension: &str) -> Option<Self> {
        let named = |variant: &Self| extension.eq_ignore_ascii_case(variant.extension());
        Self::ALL.iter().copied().find(named)
    }

    /// Its extension, in capitals and with no dot.
    pub fn extension(self) -> &'static str {
        match self {
            Self::Bl3 => "BL3",
            Self::Bl4 => "BL4",
            Self::Bl6 => "BL6",
            Self::Bl7 => "BL7",
            Self::Bl8 => "BL8",
            Self::Bl9 => "BL9",
        }
    }

    /// The key that its files are coded with.
    pub(crate) fn key(self) -> u32 {
        if self.is_late() { 0xD13F } else { 0x0F7E }
    }

    /// The size of its files' blocks.
    pub(crate) fn block_bytes(self) -> usize {
        if self.is_late() { 0x2400 } else { 0x4000 }
    }

    /// Whether pixels are palette indices. If not they are RGB565, and the file also holds a
    /// detail table and a lens flare.
    pub(crate) fn has_palette(self) -> bool {
        matches!(self, Self::Bl3 | Self::Bl6 | Self::Bl8)
    }

    /// The side of the pages of props and the sky.
    pub(crate) fn small_page_side(self) -> usize {
        if self.has_palette() { 256 } else { 128 }
    }

    /// Whether a sector's face has a reflection word, unless its normal is zero.
    pub(crate) fn has_reflection(self) -> bool {
        matches!(self, Self::Bl4 | Self::Bl7)
    }

    /// Whether a sector's face has a flags word.
    pub(crate) fn has_sector_flags(self) -> bool {
        self != Self::Bl7
    }

    /// Whether the fog comes before the sounds.
    pub(crate) fn has_early_fog(self) -> bool {
        !matches!(self, Self::Bl3 | Self::Bl4)
    }

    /// BL8 and BL9 have no track name, and store animations and then lights, both with no name.
    pub(crate) fn is_late(self) -> bool {
        matches!(self, Self::Bl8 | Self::Bl9)
    }
}

impl fmt::Display for Variant {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.pad(self.extension())
    }
}
