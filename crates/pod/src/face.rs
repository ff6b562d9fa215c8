//! The record of one face, whose fields shift with its name, shading, corners and normal.

use std::ops::Range;

use glam::IVec3;

use crate::bytes::{self, Text, VECTOR};

/// The bits of a face's flags word.
pub(crate) mod flag {
    pub const DRAWN: u32 = 0x1;
    pub const ROAD: u32 = 0x8;
    pub const WALL: u32 = 0x20;
    pub const DETAIL: u32 = 0xC0;
    pub const SEE_THROUGH: u32 = 0x100;
    pub const TWO_SIDED: u32 = 0x400;
    pub const SHINY: u32 = 0x2000;
    pub const SURFACE: u32 = 0xFF_0000;
}

/// Which optional parts the faces of a mesh have.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct FaceForm {
    pub named: bool,
    /// The corner words are D, A, count, C, B.
    pub shuffled: bool,
    pub reflection: bool,
    pub flags: bool,
}

impl FaceForm {
    /// The five corner words in stored order.
    pub fn corner_words(self, count: usize, [a, b, c, d]: [u32; 4]) -> [i32; 5] {
        let count = count as u32;
        let stored = if self.shuffled {
            [d, a, count, c, b]
        } else {
            [count, a, b, c, d]
        };
        stored.map(|word| word as i32)
    }
}

/// How a face is filled.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Shading {
    pub textured: bool,
    pub smooth: bool,
}

impl Shading {
    pub const NAMES: &[&str] = &["FLAT", "GOURAUD", "TEXTURE", "TEXGOU"];

    /// An unknown name counts as plain texture.
    pub fn named(is: impl Fn(&str) -> bool) -> Self {
        let (textured, smooth) = if is("TEXGOU") {
            (true, true)
        } else if is("GOURAUD") {
            (false, true)
        } else {
            (!is("FLAT"), false)
        };
        Self { textured, smooth }
    }

    pub fn name(self) -> &'static str {
        Self::NAMES[2 * usize::from(self.textured) + usize::from(self.smooth)]
    }
}

/// A face in the stream. Reading one never fails: what lies past the end reads as zeros.
#[derive(Clone, Copy)]
pub(crate) struct Face<'a> {
    stream: &'a [u8],
    pub form: FaceForm,
    pub start: usize,
    pub corners_at: usize,
    /// The colour or page, which the texture coordinates follow.
    pub paint_at: usize,
    pub corner_count: usize,
    pub corners: [u32; 4],
}

impl<'a> Face<'a> {
    /// The size of the smallest face.
    pub const LEAST_BYTES: usize = 73;
    /// The size of the words of unknown meaning that only quads have.
    pub const QUAD_BYTES: usize = 12;

    #[inline]
    pub fn at(stream: &'a [u8], start: usize, form: FaceForm) -> Self {
        let after_text = |at| at + 1 + usize::from(bytes::byte(stream, at));
        let corners_at = if form.named { after_text(start) } else { start };
        let stored = bytes::words(stream, corners_at).map(|word| word as u32);
        let (count, corners) = match (form.shuffled, stored) {
            (true, [d, a, count, c, b]) | (false, [count, a, b, c, d]) => (count, [a, b, c, d]),
        };
        Self {
            stream,
            form,
            start,
            corners_at,
            paint_at: after_text(corners_at + 20 + VECTOR),
            corner_count: count as usize,
            corners,
        }
    }

    pub fn name(&self) -> Option<Text<'a>> {
        self.form.named.then(|| Text::at(self.stream, self.start))
    }

    /// The vertex indices in use, as stored.
    pub fn vertices(&self) -> &[u32] {
        self.corners.get(..self.corner_count).unwrap_or_default()
    }

    /// The vertex indices at the ends of each edge.
    pub fn edges(&self) -> impl Iterator<Item = [u32; 2]> + use<> {
        let [a, b, c, d] = self.corners;
        let last = if self.corner_count == 4 { d } else { a };
        [[a, b], [b, c], [c, last], [d, a]]
            .into_iter()
            .take(self.corner_count)
    }

    /// Whether all its corners exist in a mesh of this many vertices.
    pub fn is_whole(&self, vertex_count: usize) -> bool {
        let exists = |&vertex: &u32| (vertex as usize) < vertex_count;
        self.vertices().iter().all(exists)
    }

    pub fn normal_at(&self) -> usize {
        self.corners_at + 20
    }

    pub fn normal(&self) -> IVec3 {
        bytes::vector(self.stream, self.normal_at())
    }

    /// The shading string, with its length byte.
    pub fn shading_range(&self) -> Range<usize> {
        self.normal_at() + VECTOR..self.paint_at
    }

    pub fn shading_text(&self) -> Text<'a> {
        Text::at(self.stream, self.shading_range().start)
    }

    pub fn shading(&self) -> Shading {
        let text = self.shading_text();
        Shading::named(|name| text.is(name))
    }

    /// The colour or page.
    pub fn paint(&self) -> u32 {
        bytes::word(self.stream, self.paint_at) as u32
    }

    pub fn page(&self) -> Option<u32> {
        self.shading().textured.then(|| self.paint())
    }

    pub fn colour(&self) -> [u8; 3] {
        let [_, channels @ ..] = self.paint().to_be_bytes();
        channels
    }

    pub fn uv_at(&self) -> usize {
        self.paint_at + 4
    }

    pub fn uv(&self) -> [[i32; 2]; 4] {
        let words: [i32; 8] = bytes::words(self.stream, self.uv_at());
        std::array::from_fn(|corner| [words[2 * corner], words[2 * corner + 1]])
    }

    /// The words of unknown meaning: one, and in a quad three more.
    pub fn unknown_range(&self) -> Range<usize> {
        let start = self.uv_at() + 32;
        start..start + 4 + usize::from(self.corner_count == 4) * Self::QUAD_BYTES
    }

    /// The reflection word; or, where there is none, the empty place for it.
    pub fn reflection_range(&self) -> Range<usize> {
        let start = self.unknown_range().end;
        start..start + 4 * usize::from(self.form.reflection && self.normal() != IVec3::ZERO)
    }

    pub fn flags_at(&self) -> Option<usize> {
        self.form.flags.then(|| self.reflection_range().end)
    }

    pub fn flags(&self) -> Option<u32> {
        self.flags_at()
            .map(|at| bytes::word(self.stream, at) as u32)
    }

    pub fn end(&self) -> usize {
        self.reflection_range().end + 4 * usize::from(self.form.flags)
    }
}
