//! The kinds of tile, and the rules by which they fit together.
//!
//! The records will gain fields, so start from `default()` and assign.

use glam::DVec3;

use super::{Boundary, Cell};
use crate::Mesh;

/// The tiles that a track may use.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct TileSet {
    /// Its name.
    pub name: String,
    /// The extent of a cell. x and y are equal.
    pub size: DVec3,
    /// What boundaries may carry.
    pub flags: Vec<Flag>,
    /// In the palette's order, which is also the order of preference.
    pub tiles: Vec<Tile>,
}

/// Something that a boundary carries, such as `normal_road`. A boundary holds when each flag on
/// it is met from the other side, and none excludes another.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Flag {
    /// Its name.
    pub name: String,
    /// The other side must carry one of these. With none, it asks for nothing.
    pub meets: Vec<u16>,
    /// Neither side may carry one of these, from another tile.
    pub excludes: Vec<u16>,
    /// Whether it needs no meeting on the rim of the grid, as land does not.
    pub ends_at_rim: bool,
    /// Whether a repair may leave it unmet inside the grid, in a set that has no dead end.
    pub may_stay_open: bool,
    /// On a top or bottom, how many turns of it can be told apart: 2 for an axis, 4 for an arrow.
    /// It is met only by a flag that is turned alike. 0 and 1 mean that turns do not matter.
    pub turns: u8,
}

/// A flag that a tile puts on a boundary: on one of its own six or, as a restriction, on any other.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Claim {
    /// Relative to the tile.
    pub boundary: Boundary,
    /// An index into [`TileSet::flags`].
    pub flag: u16,
    /// Quarter turns from the tile's own rotation, for [`Flag::turns`].
    pub turn: u8,
}

/// A kind of tile, at rotation 0 and around its own origin.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Tile {
    /// Its name in edits and on the command line, which is unique in the set.
    pub name: String,
    /// Its name for people.
    pub title: String,
    /// `straight`, `corner`, `slope` or another word.
    pub kind: String,
    /// What a repair may do with it.
    pub role: TileRole,
    /// Its visible shape (faces that are `drawn`) and its collision shape (faces that collide).
    pub mesh: Mesh,
    /// How many triangles its file draws, counting those with no area.
    pub triangles: usize,
    /// Its routes. Two that share an end are a fork.
    pub ways: Vec<Way>,
    /// What skipping it adds to a lap.
    pub penalty_seconds: f64,
    /// Its flags and restrictions.
    pub claims: Vec<Claim>,
    /// The cells that it takes. No two tiles may take the same one.
    pub room: Vec<Cell>,
    /// The land that is part of it.
    pub land: Option<Land>,
    /// Whether the race starts here, along its first way from the first end to the second.
    pub is_start: bool,
    /// Whether the race ends here.
    pub is_finish: bool,
}

/// What a repair may do with a tile.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum TileRole {
    /// It gives way only to a tile that has all of its ways.
    Road,
    /// It caps a road, and comes and goes as needed.
    DeadEnd,
    /// It holds something up, and comes and goes as needed.
    Support,
    /// Bare land, which is what remains when something is cleared.
    Land,
    /// It may be cleared, and is never added.
    #[default]
    Scenery,
    /// It stands for a tile whose files are missing, and is never touched.
    Missing,
}

/// A route through a tile, which can be driven in both directions.
#[derive(Clone, Debug, PartialEq)]
pub struct Way {
    /// The boundaries that it leaves by, seen from within. It joins a way that ends opposite.
    pub ends: [Boundary; 2],
    /// The middle of the road, from the first end to the second.
    pub path: Vec<DVec3>,
    /// The width of the road.
    pub width: f64,
}

/// The ground of a tile.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Land {
    /// Steps above the tile's floor at the north-west, north-east, south-east and south-west.
    /// A tile that is half of a column's land lacks some.
    pub corners: [Option<i32>; 4],
    /// Whether water covers its lowest corners.
    pub water: bool,
}

impl Land {
    /// The same land after some quarter turns, and raised by some steps.
    pub fn placed(mut self, rotation: u8, height: i32) -> Self {
        self.corners.rotate_left(usize::from(rotation % 4));
        self.corners = self.corners.map(|corner| Some(corner? + height));
        self
    }
}

impl TileSet {
    /// The tile with this name or else, in any letter case, the first like it.
    pub fn find(&self, name: &str) -> Option<u16> {
        let names = || self.tiles.iter().map(|tile| &tile.name);
        let exact = names().position(|it| it == name);
        let index = exact.or_else(|| names().position(|it| it.eq_ignore_ascii_case(name)));
        index.map(|index| index as u16)
    }

    /// The tile that a slot or brick of a track with this set names.
    pub fn tile(&self, index: u16) -> &Tile {
        &self.tiles[usize::from(index)]
    }
}
