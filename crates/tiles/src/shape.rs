//! The shapes of tiles: the parts that a set's file lists, and the meshes that they make.

mod land;
mod line;
mod outline;
mod parts;
mod patch;
mod solids;
mod sweep;
mod workshop;

use std::sync::Arc;

use chicane_scene::{DVec3, tiles::Land};

pub(crate) use line::{Line, Station, path_within};
pub(crate) use parts::{Part, Placed, Section, Solid};
pub(crate) use workshop::Workshop;

/// What a tile's mesh is made from.
#[derive(Debug, Default)]
pub(crate) struct Plan {
    pub parts: Vec<Arc<Part>>,
    pub land: Option<Land>,
    /// The whole line of each route.
    pub routes: Vec<Vec<Station>>,
    /// Whether sweeps are cut off at the sides of the cell.
    pub clip: bool,
    /// Whether east and west are swapped at the end.
    pub mirrored: bool,
}

pub(crate) fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

/// The nearest point of a fine grid, on which neighbours' vertices are equal bit for bit.
fn snapped(point: DVec3) -> DVec3 {
    point.map(|it| (it * 4096.0).round() / 4096.0 + 0.0)
}
