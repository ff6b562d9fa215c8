//! The basic types, read from places that the index has already checked.

use glam::{DMat3, DVec3, IVec3};

/// The number 1 in 16.16 fixed point.
pub(crate) const ONE: f64 = 65536.0;
/// The size of a stored vector.
pub(crate) const VECTOR: usize = 12;
/// The size of a stored matrix.
pub(crate) const MATRIX: usize = 36;

pub(crate) fn array<const N: usize>(bytes: &[u8], at: usize) -> [u8; N] {
    let found = bytes.get(at..).and_then(<[u8]>::first_chunk);
    found.copied().unwrap_or([0; N])
}

pub(crate) fn byte(bytes: &[u8], at: usize) -> u8 {
    bytes.get(at).copied().unwrap_or_default()
}

pub(crate) fn word(bytes: &[u8], at: usize) -> i32 {
    i32::from_le_bytes(array(bytes, at))
}

pub(crate) fn words<const N: usize>(bytes: &[u8], at: usize) -> [i32; N] {
    let found = bytes.get(at..at + 4 * N).map(|run| run.as_chunks().0);
    found.map_or([0; N], |run| {
        std::array::from_fn(|index| i32::from_le_bytes(run[index]))
    })
}

/// The items of a stored list of words. A negative count has none.
pub(crate) fn word_list(bytes: &[u8], at: usize, words_in_item: usize) -> Vec<i32> {
    let count = word(bytes, at).max(0) as usize * words_in_item;
    (1..=count)
        .map(|index| word(bytes, at + 4 * index))
        .collect()
}

/// Words as they are stored.
pub(crate) fn stored(words: impl IntoIterator<Item = i32>) -> Vec<u8> {
    words.into_iter().flat_map(i32::to_le_bytes).collect()
}

/// A 16.16 number in the document's units.
pub(crate) fn number(bytes: &[u8], at: usize) -> f64 {
    f64::from(word(bytes, at)) / ONE
}

/// A vector in its stored integers.
pub(crate) fn vector(bytes: &[u8], at: usize) -> IVec3 {
    words(bytes, at).into()
}

/// Stored integers as the document's units. This is exact.
pub(crate) fn to_units(stored: IVec3) -> DVec3 {
    stored.as_dvec3() / ONE
}

/// A vector in the document's units.
pub(crate) fn point(bytes: &[u8], at: usize) -> DVec3 {
    to_units(vector(bytes, at))
}

/// The nearest stored integer, unless the number is out of range.
pub(crate) fn to_fixed(number: f64) -> Option<i32> {
    i32::try_from((number * ONE).round() as i64).ok()
}

/// The stored triples are taken as the rows of the matrix, on the word of one source. This and
/// [`matrix_words`] are the only places that know.
pub(crate) fn matrix(bytes: &[u8], at: usize) -> DMat3 {
    DMat3::from_cols_array(&words(bytes, at).map(|word| f64::from(word) / ONE)).transpose()
}

/// The numbers of a matrix in their stored order.
pub(crate) fn matrix_words(matrix: DMat3) -> [f64; 9] {
    matrix.transpose().to_cols_array()
}

/// A stored string, still masked.
#[derive(Clone, Copy)]
pub(crate) struct Text<'a>(pub &'a [u8]);

impl<'a> Text<'a> {
    /// The string whose length byte is at `at`.
    pub fn at(bytes: &'a [u8], at: usize) -> Self {
        let length = usize::from(byte(bytes, at));
        Self(bytes.get(at + 1..at + 1 + length).unwrap_or_default())
    }

    /// A short string as it is stored, with its length byte.
    pub fn store(text: impl AsRef<[u8]>) -> Vec<u8> {
        let masked = Text(text.as_ref()).unmasked();
        [text.as_ref().len() as u8]
            .into_iter()
            .chain(masked)
            .collect()
    }

    /// The bytes that the string at `at` takes, with its length byte.
    pub fn range(bytes: &[u8], at: usize) -> std::ops::Range<usize> {
        at..at + 1 + usize::from(byte(bytes, at))
    }

    pub fn unmasked(self) -> impl Iterator<Item = u8> + 'a {
        let bytes = self.0.iter().enumerate();
        bytes.map(|(index, byte)| byte ^ !(index as u8))
    }

    pub fn is(self, text: &str) -> bool {
        self.0.len() == text.len() && self.unmasked().eq(text.bytes())
    }

    /// Whether it is `NEANT`, the name of a section that is absent, in any letter case.
    pub fn is_nothing(self) -> bool {
        let capitals = self.unmasked().map(|byte| byte.to_ascii_uppercase());
        capitals.eq(*b"NEANT")
    }

    pub fn decode(self) -> String {
        decode_text(&self.unmasked().collect::<Vec<_>>())
    }
}

/// Windows-1252, in which no byte fails to decode.
pub(crate) fn decode_text(bytes: &[u8]) -> String {
    let (text, _) = encoding_rs::WINDOWS_1252.decode_without_bom_handling(bytes);
    text.into_owned()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn strings_are_masked_as_ubipod_masks_them() {
        assert_eq!(Text::store(""), [0]);
        assert_eq!(Text::store("FLAT"), b"\x04\xB9\xB2\xBC\xA8");
        assert_eq!(Text::store("TEXGOU"), b"\x06\xAB\xBB\xA5\xBB\xB4\xAF");
        assert!(Text::at(b"\x07\xB8\xB1\xA8\xAE\xBA\xAF\xBD", 0).is("GOURAUD"));
        assert!(Text::at(b"\x05\xB1\xBB\xBC\xB2\xAF", 0).is_nothing());
        assert!(Text::at(&Text::store("Neant"), 0).is_nothing());
        let accented = b"\x0C\xAC\x91\x93\xDC\xB7\x95\x9A\x99\x9B\x9F\x86\x1D";
        assert_eq!(Text::at(accented, 0).decode(), "Son Localisé");
    }

    #[test]
    fn numbers_are_fixed_point() {
        let stored = b"\x00\x00\xFF\xFF\x00\xC0\xFF\xFF\x00\x80\x59\x02";
        assert_eq!(point(stored, 0), DVec3::new(-1.0, -0.25, 601.5));
        assert_eq!(to_fixed(-32768.0), Some(i32::MIN));
        assert_eq!(to_fixed(32768.0), None);
        assert_eq!(to_fixed(1e300), None);
    }
}
