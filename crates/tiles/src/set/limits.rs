//! How large a set may be. Each check fails with the cause.

use chicane_scene::tiles::Cell;

use super::VERSION;

/// The longest text of a set.
pub const MAX_BYTES: usize = 8 << 20;
pub(crate) const NESTING: usize = 32;
pub(crate) const TILES: usize = 2048;
pub(crate) const FLAGS: usize = 2048;
/// Of each tile.
pub(crate) const CLAIMS: usize = 256;
pub(crate) const ROUTES: usize = 32;
pub(crate) const PARTS: usize = 1024;
pub(crate) const WORD: usize = 512;
/// Of a whole set.
pub(crate) const ROUTE_POINTS: usize = 500_000;
/// In cells, from a tile's own.
pub(crate) const REACH: i32 = 8;
/// Tiles that are like each other, or shapes that place each other.
pub(crate) const CHAIN: usize = 8;
/// Of a line, a strip or a polygon.
pub(crate) const POINTS: usize = 256;
pub(crate) const STEPS: usize = 64;
/// Of each tile.
pub(crate) const FACES: usize = 200_000;
/// The points of the outlines that are cut out of a tile's land.
pub(crate) const CUT_POINTS: usize = 1024;
/// The faces and placed parts of a whole set.
pub(crate) const WORK: usize = 2_000_000;
/// No length or place is further from 0, in metres.
pub(crate) const METRES: f64 = 10_000.0;

pub(super) fn text(text: &str) -> Result<(), String> {
    count("bytes", text.len(), MAX_BYTES)
}

pub(super) fn version(version: u32) -> Result<(), String> {
    match (1..=VERSION).contains(&version) {
        true => Ok(()),
        false => Err(format!(
            "it is a tile set of version {version}, and this Chicane reads version {VERSION}"
        )),
    }
}

pub(crate) fn count(things: &str, count: usize, most: usize) -> Result<(), String> {
    match count <= most {
        true => Ok(()),
        false => Err(format!("it has {count} {things}, past the limit of {most}")),
    }
}

/// Refuses a number outside a range, or one that is no number.
pub(crate) fn within(what: &str, value: f64, least: f64, most: f64) -> Result<f64, String> {
    match (least..=most).contains(&value) {
        true => Ok(value),
        false => Err(format!(
            "{what} is {value}, but must be from {least} to {most}"
        )),
    }
}

pub(crate) fn places(what: &str, values: &[f64]) -> Result<(), String> {
    (values.iter()).try_for_each(|&value| within(what, value, -METRES, METRES).map(drop))
}

pub(super) fn reach(cell: Cell) -> Result<Cell, String> {
    let steps = <[i32; 3]>::from(cell);
    match steps.iter().all(|step| (-REACH..=REACH).contains(step)) {
        true => Ok(cell),
        false => Err(format!("{cell} is past the reach of {REACH} cells")),
    }
}
