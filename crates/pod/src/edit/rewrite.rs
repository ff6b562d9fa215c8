//! Gathers the bytes that an edit writes, and makes a compact patch of them.

use std::ops::Range;

use chicane_scene::{EditError, Patch, Splice};

use super::follow::Motion;
use crate::{MAX_FILE_BYTES, Track, container, index, track::BUFFER};

/// Writes nearer than this share a splice, which is smaller than two.
const NEAR_BYTES: usize = 96;

/// New bytes for a track. All positions are those of the track as it is. Writes come in any
/// order; they must not overlap, except that the same write may come twice. Insertions at
/// one place keep their order.
pub(crate) struct Rewrite<'a> {
    pub track: &'a Track,
    writes: Vec<Write>,
    /// The new bytes of all the writes.
    pool: Vec<u8>,
    /// What has moved so far, for what follows the ground.
    pub(super) motion: Motion,
}

struct Write {
    old: Range<usize>,
    /// A range of the pool.
    new: Range<usize>,
}

impl Write {
    fn growth(&self) -> isize {
        self.new.len() as isize - self.old.len() as isize
    }
}

impl<'a> Rewrite<'a> {
    pub fn new(track: &'a Track) -> Self {
        Self {
            track,
            writes: Vec::new(),
            pool: Vec::new(),
            motion: Motion::default(),
        }
    }

    /// Replaces a run of bytes with one of any length.
    pub fn replace(&mut self, old: Range<usize>, new: &[u8]) {
        let start = self.pool.len();
        self.pool.extend_from_slice(new);
        self.keep_if_different(old, start);
    }

    /// Puts bytes before the one at `at`.
    pub fn insert(&mut self, at: usize, new: &[u8]) {
        self.replace(at..at, new);
    }

    /// Adds to a stored count.
    pub fn count(&mut self, at: usize, more: i32) {
        self.put_words(
            at,
            &[crate::bytes::word(&self.track.stream, at).wrapping_add(more)],
        );
    }

    /// Writes over bytes.
    pub fn put(&mut self, at: usize, new: &[u8]) {
        self.replace(at..at + new.len(), new);
    }

    /// Writes over words.
    #[inline]
    pub fn put_words(&mut self, at: usize, words: &[i32]) {
        let start = self.pool.len();
        for word in words {
            self.pool.extend_from_slice(&word.to_le_bytes());
        }
        self.keep_if_different(at..at + 4 * words.len(), start);
    }

    #[inline]
    fn keep_if_different(&mut self, old: Range<usize>, start: usize) {
        if self.track.stream.get(old.clone()) == self.pool.get(start..) {
            self.pool.truncate(start);
        } else {
            let new = start..self.pool.len();
            self.writes.push(Write { old, new });
        }
    }

    /// The patch, which also keeps the header and the padding in step with a change of length.
    pub fn finish(mut self) -> Result<Patch, EditError> {
        self.sort();
        if self.writes.iter().any(|write| write.growth() != 0) {
            self.fit_container()?;
            self.sort();
        }
        let stream = &self.track.stream;
        // A write that changes length stands alone, so that it lies within one record.
        let near = |one: &Write, next: &Write| {
            one.growth() == 0 && next.growth() == 0 && next.old.start < one.old.end + NEAR_BYTES
        };
        let mut growth = 0;
        let splice = |group: &[Write]| {
            let (first, last) = (&group[0], &group[group.len() - 1]);
            let old = stream[first.old.start..last.old.end].to_vec();
            let mut new = old.clone();
            new.resize(old.len().saturating_add_signed(first.growth()), 0);
            for write in group {
                let at = write.old.start - first.old.start;
                new[at..at + write.new.len()].copy_from_slice(&self.pool[write.new.clone()]);
            }
            let at = first.old.start.saturating_add_signed(growth);
            growth += first.growth();
            Splice {
                buffer: BUFFER.into(),
                at,
                old,
                new,
            }
        };
        Ok(self.writes.chunk_by(near).map(splice).collect())
    }

    fn sort(&mut self) {
        // The stable sort is linear on writes that are nearly in order, as they mostly are.
        self.writes
            .sort_by_key(|write| (write.old.start, write.old.end));
        self.writes
            .dedup_by(|one, other| one.old == other.old && !one.old.is_empty());
    }

    /// Writes the file's length, the offsets and the padding again.
    fn fit_container(&mut self) -> Result<(), EditError> {
        let Track {
            stream,
            coding,
            index,
            ..
        } = self.track;
        if let Some(problem) = index.problem {
            return Err(EditError::Refused(format!(
                "this edit would change the length of the data, which is not safe because the \
                 track's {} section was not understood",
                problem.section
            )));
        }
        let moved = |position: usize| {
            let before = self
                .writes
                .iter()
                .take_while(|write| write.old.end <= position);
            position.saturating_add_signed(before.map(Write::growth).sum())
        };

        let payload = coding.block_bytes - 4;
        let unpadded = moved(stream.len());
        // Whole blocks after the data are more than padding, so nothing is cut from them.
        let has_trailer = stream.len() - index.end >= payload;
        let blocks = if has_trailer {
            unpadded
        } else {
            moved(index.end)
        }
        .div_ceil(payload);
        if blocks * coding.block_bytes > MAX_FILE_BYTES {
            return Err(EditError::Refused(format!(
                "the track would grow past the limit of {} MiB",
                MAX_FILE_BYTES >> 20
            )));
        }

        let mut header = vec![(0, blocks * coding.block_bytes)];
        for (number, at) in index::offsets(stream).starts().enumerate() {
            let old = index::listed_position(stream, at, *coding);
            // The game does not use offset 9, and some writers leave noise there.
            let is_position = old == index.end || (number != 9 && old < index.end);
            if is_position && moved(old) != old {
                header.push((at, container::file_offset(moved(old), coding.block_bytes)));
            }
        }
        for (at, value) in header {
            self.put_words(at, &[value as i32]);
        }
        let cut = unpadded.saturating_sub(blocks * payload);
        let zeros = vec![0; (blocks * payload).saturating_sub(unpadded)];
        self.replace(stream.len() - cut..stream.len(), &zeros);
        Ok(())
    }
}
