//! Random choices that follow from some bytes.

/// The same bytes always give the same throws.
pub struct Dice(blake3::OutputReader);

impl Dice {
    pub fn new(seed: &[u8]) -> Self {
        Self(blake3::Hasher::new().update(seed).finalize_xof())
    }

    /// It is 0 if `count` is.
    pub fn below(&mut self, count: usize) -> usize {
        let mut bytes = [0; 4];
        self.0.fill(&mut bytes);
        u32::from_le_bytes(bytes) as usize % count.max(1)
    }

    pub fn one_in(&mut self, count: usize) -> bool {
        self.below(count) == 0
    }

    pub fn pick<T: Clone>(&mut self, items: &[T]) -> Option<T> {
        items.get(self.below(items.len())).cloned()
    }

    /// Mostly an everyday number, and sometimes an absurd one.
    pub fn number(&mut self) -> f64 {
        const ODD: [f64; 10] = [
            0.0,
            1e-300,
            0.001,
            90.0,
            255.0,
            32767.0,
            1e6,
            4294967295.0,
            1e19,
            1e308,
        ];
        let size = match self.one_in(6) {
            true => ODD[self.below(ODD.len())],
            false => self.below(80) as f64 / 4.0,
        };
        if self.one_in(3) { -size } else { size }
    }
}
