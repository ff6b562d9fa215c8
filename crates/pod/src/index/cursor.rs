//! A walk through the stream that checks every length before it steps.

use crate::bytes::{self, Text};

/// Why a walk stopped. Positions count bytes of the stream.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum Fault {
    #[error("the data ends in the middle of the record at byte {at}")]
    Ends { at: usize },
    #[error("an absurd count: {count} {what} near byte {at}, with {left} bytes left")]
    Count {
        count: i32,
        what: &'static str,
        at: usize,
        left: usize,
    },
    #[error("the face at byte {at} has {count} corners, not 3 or 4")]
    Corners { count: usize, at: usize },
    #[error("the data starts with {0}, not 3")]
    Prologue(i32),
    #[error("the data before it ends at byte {walked}, but the offset table says {listed}")]
    Offset { walked: usize, listed: usize },
}

pub(crate) type Walk<T = ()> = Result<T, Fault>;

/// Records of one size, one after another.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Run {
    pub start: usize,
    pub count: usize,
    pub size: usize,
}

impl Run {
    /// Where each record starts.
    pub fn starts(self) -> impl Iterator<Item = usize> {
        (0..self.count).map(move |index| self.start + index * self.size)
    }

    /// Where a record starts, if it exists.
    pub fn get(self, index: usize) -> Option<usize> {
        (index < self.count).then(|| self.start + index * self.size)
    }

    pub fn end(self) -> usize {
        self.start + self.count * self.size
    }
}

pub(crate) struct Cursor<'a> {
    pub stream: &'a [u8],
    pub at: usize,
}

impl<'a> Cursor<'a> {
    fn left(&self) -> usize {
        self.stream.len().saturating_sub(self.at)
    }

    /// Steps over some bytes, and returns where they start.
    pub fn skip(&mut self, length: usize) -> Walk<usize> {
        let at = self.at;
        if length > self.left() {
            return Err(Fault::Ends { at });
        }
        self.at += length;
        Ok(at)
    }

    pub fn word(&mut self) -> Walk<i32> {
        self.skip(4).map(|at| bytes::word(self.stream, at))
    }

    pub fn flag(&mut self) -> Walk<bool> {
        Ok(self.word()? != 0)
    }

    pub fn text(&mut self) -> Walk<Text<'a>> {
        let at = self.skip(1 + usize::from(bytes::byte(self.stream, self.at)))?;
        Ok(Text::at(self.stream, at))
    }

    /// Accepts a count only if that many records of `least_bytes` fit in what is left.
    pub fn fit(&self, count: i32, least_bytes: usize, what: &'static str) -> Walk<usize> {
        let (at, left) = (self.at, self.left());
        let fits = |count: &usize| count.saturating_mul(least_bytes) <= left;
        let fault = Fault::Count {
            count,
            what,
            at,
            left,
        };
        usize::try_from(count).ok().filter(fits).ok_or(fault)
    }

    /// Reads the count of records that take at least `least_bytes` each.
    pub fn count(&mut self, least_bytes: usize, what: &'static str) -> Walk<usize> {
        let count = self.word()?;
        self.fit(count, least_bytes, what)
    }

    /// Steps over records whose count was stored earlier.
    pub fn run(&mut self, count: usize, size: usize) -> Walk<Run> {
        let start = self.skip(count.saturating_mul(size))?;
        Ok(Run { start, count, size })
    }

    /// Steps over a count and that many records of one size.
    pub fn list(&mut self, size: usize, what: &'static str) -> Walk<Run> {
        let count = self.count(size, what)?;
        self.run(count, size)
    }

    /// Steps over a pool of script steps.
    pub fn steps(&mut self) -> Walk<Run> {
        self.list(12, "script steps")
    }
}
