//! How much a map may hold. Reading and editing both refuse what is past these.

use std::ops::RangeInclusive;

/// The numbers of pieces, entities and groups are below this.
pub(crate) const THINGS: u32 = 1 << 20;
/// The numbers of models, materials and routes are below this.
pub(crate) const SHARED: u32 = 1 << 16;
/// The most routes at one time.
pub const ROUTES: usize = 256;
/// The most grids of tiles.
pub(crate) const GRIDS: usize = 64;
/// The most tiles in all grids together. An empty column counts as one.
pub(crate) const TILES: usize = 1 << 22;
/// The most pieces of land.
pub(crate) const TERRAINS: usize = 8;
/// The most cities on one of them.
pub(crate) const CITIES: usize = 256;
/// The most sides of a brush.
pub(crate) const BRUSH_SIDES: usize = 256;
/// The most control points of a patch.
pub(crate) const PATCH_POINTS: usize = 1024;
/// The most triangles that all patches are cut into.
pub(crate) const PATCH_TRIANGLES: usize = 1 << 21;
/// The most faces of all roads, blocks and placed meshes, by an estimate.
pub(crate) const FACES: u64 = 1 << 23;
/// No more of a level's models are shown once it has this many faces.
pub const LEVEL_FACES: usize = 1 << 22;
/// The most that the squares of the numbers of sides of a level's brushes add up to.
pub(crate) const SIDE_PAIRS: u64 = 1 << 27;
/// The most files.
pub const FILES: usize = 4096;
/// The most bytes in one file.
pub const FILE_BYTES: usize = 256 << 20;
/// The most bytes in a file's name.
pub(crate) const FILE_NAME_BYTES: usize = 120;
/// The most bytes in one record's RON.
pub const RECORD_BYTES: usize = 8 << 20;
/// How deeply RON may nest.
pub(crate) const NESTING: usize = 48;
/// The most bytes in a name, a description or any other text.
pub(crate) const TEXT_BYTES: usize = 1 << 16;
/// The most handles of a road, and the most items of any other list.
pub const ITEMS: usize = 4096;
/// The most points of a route's stored line.
pub(crate) const LINE_POINTS: usize = 1 << 16;
/// The most bytes in copied text, and so in an assembly.
pub const ASSEMBLY_BYTES: usize = 256 << 20;

/// A coordinate, or a part of a velocity, in the map's units.
pub const COORDINATE: RangeInclusive<f64> = -1e6..=1e6;
/// A size, width or radius, in the map's units.
pub(crate) const LENGTH: RangeInclusive<f64> = 0.001..=1e6;
/// An angle in degrees.
pub(crate) const ANGLE: RangeInclusive<f64> = -360.0..=360.0;
/// A road's bank, in degrees.
pub(crate) const BANK: RangeInclusive<f64> = -80.0..=80.0;
/// A model's scale, and the metres in a unit.
pub(crate) const SCALE: RangeInclusive<f64> = 0.001..=1000.0;
/// A share of a whole.
pub(crate) const SHARE: RangeInclusive<f64> = 0.0..=1.0;
/// The strength of a light, and gravity.
pub const STRENGTH: RangeInclusive<f64> = 0.0..=1000.0;
/// A medal's time in seconds, and the fog's distance in metres.
pub(crate) const AMOUNT: RangeInclusive<f64> = 0.0..=1e6;
/// The time of day.
pub(crate) const HOUR: RangeInclusive<f64> = 0.0..=24.0;
/// A race's laps, and a route's tier.
pub(crate) const COUNT: RangeInclusive<f64> = 1.0..=999.0;
/// A curve's slices.
pub(crate) const SLICES: RangeInclusive<f64> = 1.0..=32.0;
/// A curve's turns or waves.
pub(crate) const TURNS: RangeInclusive<f64> = 0.25..=16.0;
/// A curve's hole.
pub(crate) const HOLE: RangeInclusive<f64> = 0.0..=0.95;
/// A city's radius, in metres.
pub(crate) const CITY_RADIUS: RangeInclusive<f64> = 1.0..=1000.0;
