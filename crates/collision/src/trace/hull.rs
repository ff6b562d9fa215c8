//! All that decides a trace. Maps store it, so its fields and their order are a file format.

use std::ops::Range;

use serde::{Deserialize, Serialize};

/// Brushes and patches, and the tree that orders the visits to them.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[allow(missing_docs)]
pub struct Hull {
    pub planes: Vec<Plane>,
    /// The first is the root.
    pub nodes: Vec<Node>,
    pub leaves: Vec<Leaf>,
    /// Indices of brushes, in runs that leaves name.
    pub leaf_brushes: Vec<u32>,
    /// Indices of patches, in runs that leaves name.
    pub leaf_patches: Vec<u32>,
    pub brushes: Vec<Brush>,
    pub sides: Vec<Side>,
    pub patches: Vec<Patch>,
    /// The first is the world, which is reached through the tree.
    pub models: Vec<Model>,
}

/// Consecutive items of a list.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[allow(missing_docs)]
pub struct Run {
    pub first: u32,
    pub count: u32,
}

impl Run {
    /// Its indices. An empty run gives `0..0`, wherever it claims to be.
    #[inline]
    pub fn range(self) -> Range<usize> {
        match self.count {
            0 => 0..0,
            count => self.first as usize..self.first.saturating_add(count) as usize,
        }
    }

    /// Its items.
    ///
    /// # Panics
    /// If it reaches past the list, which validation rules out.
    #[inline]
    pub fn of<T>(self, list: &[T]) -> &[T] {
        &list[self.range()]
    }

    /// Adds items to a list, and says where they are.
    pub fn append<T>(list: &mut Vec<T>, items: impl IntoIterator<Item = T>) -> Self {
        let first = list.len();
        list.extend(items);
        (first..list.len()).into()
    }
}

impl From<Range<usize>> for Run {
    fn from(range: Range<usize>) -> Self {
        Self {
            first: range.start as u32,
            count: range.len() as u32,
        }
    }
}

/// The points `p` with `normal · p = distance`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[allow(missing_docs)]
pub struct Plane {
    pub normal: [f32; 3],
    pub distance: f32,
}

/// A fork of the tree.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[allow(missing_docs)]
pub struct Node {
    pub plane: u32,
    /// Front, then back: a node, or if negative the leaf `-1 - child`.
    pub children: [i32; 2],
}

/// What reaches into one convex cell of the world.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Leaf {
    /// In [`Hull::leaf_brushes`].
    pub brushes: Run,
    /// In [`Hull::leaf_patches`].
    pub patches: Run,
}

/// A convex solid.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Brush {
    /// Six or more. The first six face −x, +x, −y, +y, −z and +z, and give its bounds.
    pub sides: Run,
    /// Bits of [`contents`](super::contents).
    pub contents: u32,
}

/// A face or bevel of a [`Brush`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Side {
    /// It faces out of the brush.
    pub plane: u32,
    /// Bits of [`surface`](super::surface).
    pub surface: u32,
}

/// A one-sided sheet of quadratic Bézier pieces.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Patch {
    /// How many control points a row has. It is odd and at least 3, and so is the number of rows.
    pub width: u32,
    /// The control points, row by row.
    pub points: Vec<[f32; 3]>,
    /// Bits of [`surface`](super::surface).
    pub surface: u32,
    /// Bits of [`contents`](super::contents).
    pub contents: u32,
}

/// The world, or the shape of an entity.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[allow(missing_docs)]
pub struct Model {
    pub min: [f32; 3],
    pub max: [f32; 3],
    /// In [`Hull::brushes`].
    pub brushes: Run,
    /// In [`Hull::patches`].
    pub patches: Run,
}
