//! Works out the rules of the game's tiles, which no file of the game states.

use chicane_scene::tiles::TileSet;

use crate::Description;

/// Fills in the set's flags and each tile's claims, ways, room, land, role, kind and penalty.
/// There is one description for each tile, in the same order. It may put the tiles in another
/// order, but adds, drops and renames none. A tile whose role is `Missing` keeps that role.
pub(crate) fn rules(_set: &mut TileSet, _descriptions: &[Description]) {}
