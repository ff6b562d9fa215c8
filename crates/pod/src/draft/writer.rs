//! The stream of a new file, and the basic types that go into it.

use chicane_scene::{DMat3, DVec3};

use super::{DraftError, Problem};
use crate::{MAX_FILE_BYTES, Variant, bytes, container};

/// The name of a section that is left out.
pub(super) const ABSENT: &str = "NEANT";

const OFFSETS: usize = 10;

pub(super) type Written<T = ()> = Result<T, DraftError>;

pub(super) struct Writer {
    pub variant: Variant,
    /// The part being written, for errors.
    pub place: String,
    pub stream: Vec<u8>,
    /// Stream positions for the header's table.
    offsets: Vec<usize>,
}

impl Writer {
    pub fn new(variant: Variant) -> Self {
        Self {
            variant,
            place: "track".into(),
            stream: vec![0; 4 * (2 + OFFSETS)],
            offsets: Vec::new(),
        }
    }

    /// Makes the next entry of the header's table point here.
    pub fn mark_offset(&mut self) {
        self.offsets.push(self.stream.len());
    }

    /// Fills in the header, and codes the file.
    pub fn finish(mut self) -> Written<Vec<u8>> {
        let block_bytes = self.variant.block_bytes();
        let blocks = self.stream.len().div_ceil(block_bytes - 4);
        if blocks * block_bytes > MAX_FILE_BYTES {
            self.place = "track".into();
            return self.refuse(Problem::TooLarge);
        }
        self.stream.resize(blocks * (block_bytes - 4), 0);
        let offsets = self.offsets.iter();
        let header = [blocks * block_bytes, OFFSETS]
            .into_iter()
            .chain(offsets.map(|&position| container::file_offset(position, block_bytes)));
        for (place, word) in self.stream.as_chunks_mut().0.iter_mut().zip(header) {
            *place = (word as u32).to_le_bytes();
        }
        Ok(container::encode(
            &self.stream,
            self.variant.key(),
            block_bytes,
        ))
    }

    pub fn bytes(&mut self, bytes: impl IntoIterator<Item = u8>) {
        self.stream.extend(bytes);
    }

    pub fn words(&mut self, words: impl IntoIterator<Item = i32>) {
        for word in words {
            self.stream.extend_from_slice(&word.to_le_bytes());
        }
    }

    pub fn zeros(&mut self, words: usize) {
        self.stream.resize(self.stream.len() + 4 * words, 0);
    }

    /// A count that overflows a word makes a file that `finish` refuses.
    pub fn count(&mut self, count: usize) {
        self.words([count as i32]);
    }

    pub fn index(&mut self, what: &'static str, index: usize, count: usize) -> Written {
        self.check_index(what, index, count)?;
        self.count(index);
        Ok(())
    }

    pub fn fixed(&mut self, value: f64) -> Written {
        let Some(stored) = bytes::to_fixed(value).filter(|_| value.is_finite()) else {
            return self.refuse(Problem::Range(value));
        };
        self.words([stored]);
        Ok(())
    }

    pub fn vector(&mut self, vector: DVec3) -> Written {
        vector
            .to_array()
            .into_iter()
            .try_for_each(|value| self.fixed(value))
    }

    /// A vector scaled to length 1, unless it has none.
    pub fn direction(&mut self, vector: DVec3) -> Written {
        self.vector(vector.normalize_or(vector))
    }

    pub fn matrix(&mut self, rotation: DMat3) -> Written {
        bytes::matrix_words(rotation)
            .into_iter()
            .try_for_each(|value| self.fixed(value))
    }

    pub fn text(&mut self, text: &str) -> Written {
        let bytes = self.encode(text, 255)?;
        self.bytes([bytes.len() as u8]);
        self.bytes(
            bytes
                .iter()
                .zip((0..=255).rev())
                .map(|(byte, mask)| byte ^ mask),
        );
        Ok(())
    }

    /// The name of a section that may be left out. Returns whether its body must follow.
    pub fn optional(&mut self, name: &str, present: bool) -> Written<bool> {
        self.text(if present { name } else { ABSENT })?;
        Ok(present)
    }

    /// The Windows-1252 bytes of a name.
    pub fn encode(&self, text: &str, most: usize) -> Written<Vec<u8>> {
        let (bytes, _, unmappable) = encoding_rs::WINDOWS_1252.encode(text);
        if unmappable || bytes.len() > most {
            let text = text.to_owned();
            return self.refuse(Problem::Text { text, most });
        }
        Ok(bytes.into_owned())
    }

    pub fn check_index(&self, what: &'static str, index: usize, count: usize) -> Written {
        if index >= count {
            return self.refuse(Problem::Index { what, index, count });
        }
        Ok(())
    }

    pub fn expect_count(&self, what: &'static str, found: usize, expected: usize) -> Written {
        if found != expected {
            return self.refuse_count(what, found, expected);
        }
        Ok(())
    }

    pub fn refuse_count<T>(
        &self,
        what: &'static str,
        found: usize,
        expected: impl ToString,
    ) -> Written<T> {
        self.refuse(Problem::Count {
            what,
            found,
            expected: expected.to_string(),
        })
    }

    pub fn refuse<T>(&self, problem: Problem) -> Written<T> {
        let place = self.place.clone();
        Err(DraftError { place, problem })
    }
}
