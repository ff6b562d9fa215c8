//! The compiled map: `IBSP` version 46.

mod binary;
mod file;
mod hull;
mod records;
mod validate;

pub use chicane_collision::trace::{Plane, Run, contents, surface};
pub use records::{
    Brush, Fog, GridLight, Leaf, Lightmap, Model, Name, Node, Shader, Side, Surface, SurfaceKind,
    Vertex, Visibility,
};

use chicane_collision::trace::HullError;

/// The 17 lumps. After [`Bsp::read`] or [`Bsp::validate`] every index is in range, except where a
/// field says otherwise.
#[derive(Clone, Debug, Default, PartialEq)]
#[allow(missing_docs)]
pub struct Bsp {
    /// Text in no stated encoding, without its closing NUL.
    pub entities: Vec<u8>,
    pub shaders: Vec<Shader>,
    pub planes: Vec<Plane>,
    /// The first is the root.
    pub nodes: Vec<Node>,
    pub leaves: Vec<Leaf>,
    pub leaf_surfaces: Vec<u32>,
    pub leaf_brushes: Vec<u32>,
    /// The first is the world.
    pub models: Vec<Model>,
    pub brushes: Vec<Brush>,
    pub sides: Vec<Side>,
    pub vertices: Vec<Vertex>,
    /// Each counts from its surface's first vertex. Triangles are clockwise from the front.
    pub indices: Vec<u32>,
    pub fogs: Vec<Fog>,
    pub surfaces: Vec<Surface>,
    pub lightmaps: Vec<Lightmap>,
    pub light_grid: Vec<GridLight>,
    /// Without it, everything sees everything.
    pub visibility: Option<Visibility>,
}

/// Why some bytes are not a map.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs)]
pub enum BspError {
    #[error("it does not begin with IBSP, so it is not a Quake 3 map")]
    NotBsp,
    #[error("it is IBSP version {0}; Quake 3 maps are version 46")]
    Version(i32),
    #[error("it ends after {0} bytes, within its header")]
    Truncated(usize),
    #[error(
        "the {lump} lump is out of range: {length} bytes at offset {offset}, in a file of {size}"
    )]
    LumpOutOfRange {
        lump: &'static str,
        offset: i32,
        length: i32,
        size: usize,
    },
    #[error(
        "the {lump} lump has {length} bytes, which is not a whole number of {record}-byte records"
    )]
    PartialRecord {
        lump: &'static str,
        length: usize,
        record: usize,
    },
    #[error("the visibility lump is shorter than the rows that it announces")]
    Visibility,
    #[error("surface {index} is a patch of {width} by {height} control points, {fault}")]
    Patch {
        index: usize,
        width: u32,
        height: u32,
        fault: &'static str,
    },
    #[error(transparent)]
    Invalid(#[from] HullError),
}
