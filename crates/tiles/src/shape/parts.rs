//! The records of shapes. Places are in metres from the middle of the tile's floor, with x east,
//! y north and z up.

use serde::{Deserialize, Serialize};

use super::Line;
use crate::set::record;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) enum Part {
    Land(Ground),
    Water(Water),
    Sweep(Sweep),
    Box(Block),
    Polygon(Polygon),
    Shadow(Shadow),
    /// A model from the shelf.
    Model(Placed),
    /// One of the set's own shapes.
    Shape(Placed),
}

/// What a part does to a car.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Solid {
    No,
    Road,
    Wall,
    /// Road, unless it is steep.
    BySlope,
}

record!(
    /// The tile's land, less what sweeps cut out of it.
    Ground {
        material: String,
        /// What covers it below `shore_height`, if it has water.
        shore: String,
        shore_height: f64,
        /// The brightness at the foot and at the top of its slopes, which makes hills stand out.
        light: Option<[f32; 2]>,
        /// An outline to leave out, with the height that the land has at each point.
        cut: Vec<[f64; 3]>,
    }
);

record!(
    /// A level sheet, wherever the land is lower.
    Water {
        material: String,
        height: f64,
        /// The brightness where it is deepest, and where it meets the land.
        light: Option<[f32; 2]>,
    }
);

record!(
    /// A section drawn along a route, or along a line of its own.
    Sweep {
        section: String,
        /// The section that it turns into by the end.
        into: Option<String>,
        route: usize,
        line: Option<Line>,
        /// Whether the section's left and right are swapped.
        flip: bool,
        /// Whether it leaves out what lies over the earlier sweeps that cut.
        trim: bool,
        /// The brightness at evenly spaced places along it.
        light: Vec<f32>,
    }
);

record!(
    /// A cut across a road, as the driver sees it: x is to the right, and the second number up.
    Section {
        /// Whether it takes the place of the land under it.
        cuts: bool,
        strips: Vec<Strip>,
    }
);

record!(
    /// Faces that show from above where its points run to the right.
    Strip {
        material: String,
        points: Vec<[f64; 2]>,
        solid: Option<Solid>,
        /// Whether it is repeated on the other side.
        both: bool,
        /// Whether its last point is measured from the tile's floor, and not from the line.
        to_floor: bool,
        /// Whether it is an outline that closes both ends of the sweep, in place of faces along it.
        cap: bool,
        picture: Option<Lay>,
        /// The brightness at each point. The last holds for the rest.
        light: Vec<f32>,
    }
);

/// How a picture lies on a strip.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Lay {
    /// Its width fills the strip, and its height repeats along the line.
    Across,
    /// Its height fills the strip, and its width repeats along the line.
    Along,
    /// As on the land.
    Ground,
}

record!(
    /// A box that stands on `at`.
    Block {
        material: String,
        at: [f64; 3],
        size: [f64; 3],
        /// The width and depth of its top, if they differ from those of its foot.
        top: Option<[f64; 2]>,
        turn: f64,
        solid: Option<Solid>,
        /// The brightness at its foot and at its top.
        light: Option<[f32; 2]>,
    }
);

record!(
    /// A flat face, which shows from where its points run anticlockwise.
    Polygon {
        material: String,
        points: Vec<[f64; 3]>,
        solid: Option<Solid>,
        /// Each point's place on the picture.
        uv: Vec<[f64; 2]>,
        light: Vec<f32>,
    }
);

record!(
    /// Darkens the land around a place.
    Shadow {
        /// That of the land.
        material: String,
        at: [f64; 2],
        radius: f64,
        light: f32,
    }
);

record!(Placed {
    name: String,
    /// One copy stands on each.
    at: Vec<[f64; 3]>,
    turn: f64,
    scale: Option<f64>,
    /// Whether each copy gets its own turn and a slightly different size.
    vary: bool,
    solid: Option<Solid>,
});

impl Part {
    pub fn materials(&self) -> Vec<&str> {
        match self {
            Self::Land(it) => vec![&it.material, &it.shore],
            Self::Water(Water { material, .. })
            | Self::Shadow(Shadow { material, .. })
            | Self::Box(Block { material, .. })
            | Self::Polygon(Polygon { material, .. }) => vec![material],
            _ => Vec::new(),
        }
    }

    pub fn model(&self) -> Option<&str> {
        match self {
            Self::Model(placed) => Some(&placed.name),
            _ => None,
        }
    }
}
