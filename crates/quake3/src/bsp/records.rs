//! The records of the lumps, with their fields in the order of the file.
#![allow(missing_docs)]

use std::{borrow::Cow, fmt};

use super::Run;

/// A path of at most 63 bytes.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Name(pub [u8; 64]);

impl Name {
    /// `None` if the text is too long or holds a NUL.
    pub fn new(text: &str) -> Option<Self> {
        let mut bytes = [0; 64];
        (bytes[..63].get_mut(..text.len())?).copy_from_slice(text.as_bytes());
        (!text.contains('\0')).then_some(Self(bytes))
    }

    /// What stands before the NUL.
    pub fn text(&self) -> Cow<'_, str> {
        String::from_utf8_lossy(self.0.split(|&byte| byte == 0).next().unwrap_or_default())
    }
}

impl Default for Name {
    fn default() -> Self {
        Self([0; 64])
    }
}

impl fmt::Debug for Name {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.text().fmt(formatter)
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Shader {
    pub name: Name,
    /// Bits of [`surface`](super::surface).
    pub surface: u32,
    /// Bits of [`contents`](super::contents).
    pub contents: u32,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Node {
    pub plane: u32,
    /// Front, then back: a node, or if negative the leaf `-1 - child`.
    pub children: [i32; 2],
    pub min: [i32; 3],
    pub max: [i32; 3],
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Leaf {
    /// −1 in solid or outside the map. It is not checked against the visibility.
    pub cluster: i32,
    pub area: i32,
    pub min: [i32; 3],
    pub max: [i32; 3],
    /// In the leaf surfaces.
    pub surfaces: Run,
    /// In the leaf brushes.
    pub brushes: Run,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Model {
    pub min: [f32; 3],
    pub max: [f32; 3],
    pub surfaces: Run,
    pub brushes: Run,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Brush {
    /// The first six face −x, +x, −y, +y, −z and +z.
    pub sides: Run,
    /// It gives the contents.
    pub shader: u32,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Side {
    pub plane: u32,
    /// It gives the surface flags.
    pub shader: u32,
}

/// Only the position is sure to be finite: compilers leave NaN in the other fields.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Vertex {
    pub position: [f32; 3],
    pub texture: [f32; 2],
    pub lightmap: [f32; 2],
    pub normal: [f32; 3],
    pub color: [u8; 4],
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Fog {
    pub name: Name,
    /// Not checked: fog that fills the map has −1.
    pub brush: i32,
    /// Of that brush, or −1.
    pub visible_side: i32,
}

/// What a [`Surface`] is. One of another number is neither drawn nor solid.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct SurfaceKind(pub u32);

impl SurfaceKind {
    pub const FACE: Self = Self(1);
    pub const PATCH: Self = Self(2);
    pub const TRIANGLES: Self = Self(3);
    pub const FLARE: Self = Self(4);
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Surface {
    pub shader: u32,
    /// −1 for none. Not checked: real maps name fogs that they lack.
    pub fog: i32,
    pub kind: SurfaceKind,
    pub vertices: Run,
    pub indices: Run,
    /// −1 for none, −3 for vertex colours. Not checked: lightmaps can be files beside the map.
    pub lightmap: i32,
    pub lightmap_corner: [i32; 2],
    pub lightmap_size: [i32; 2],
    /// A flare's position.
    pub lightmap_origin: [f32; 3],
    /// For a patch, the box that picks its level of detail.
    pub lightmap_axes: [[f32; 3]; 2],
    /// A face's.
    pub normal: [f32; 3],
    /// A patch's width and height, in control points.
    pub patch_size: [u32; 2],
}

/// A square of RGB bytes, row by row.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Lightmap(pub Box<[u8; Lightmap::BYTES]>);

impl Lightmap {
    /// Its width and height.
    pub const SIDE: usize = 128;
    pub(crate) const BYTES: usize = Self::SIDE * Self::SIDE * 3;
}

impl Default for Lightmap {
    fn default() -> Self {
        Self(Box::new([0; Self::BYTES]))
    }
}

/// A sample of the light grid.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct GridLight {
    pub ambient: [u8; 3],
    pub directed: [u8; 3],
    /// In 256ths of a turn, from straight up.
    pub polar: u8,
    /// In 256ths of a turn, from +x.
    pub azimuth: u8,
}

/// Which clusters may see which.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Visibility {
    pub clusters: u32,
    pub row_bytes: u32,
    /// For each cluster, a bit for each other, lowest first.
    pub rows: Vec<u8>,
}
