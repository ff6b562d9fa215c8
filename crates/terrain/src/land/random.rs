//! SplitMix64, written out so that no dependency can change a saved land.

pub(crate) struct Random(u64);

impl Random {
    /// Each use of a seed has a `stream` of its own, so that one does not disturb another.
    pub fn new(seed: u64, stream: u64) -> Self {
        Self(Self(seed).bits() ^ Self(!stream).bits())
    }

    pub fn bits(&mut self) -> u64 {
        self.0 = self.0.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let mixed = (self.0 ^ (self.0 >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let mixed = (mixed ^ (mixed >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
        mixed ^ (mixed >> 31)
    }

    /// From 0 to just under 1.
    pub fn share(&mut self) -> f64 {
        (self.bits() >> 11) as f64 / (1_u64 << 53) as f64
    }
}
