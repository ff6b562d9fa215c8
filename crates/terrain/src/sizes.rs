//! The measures of a map's road pieces that the land must fit around.

/// The width of a kerb.
pub const KERB_METRES: f64 = 1.2;
/// The thickness of a wall, and the width of a verge.
pub const WALL_THICKNESS_METRES: f64 = 0.5;
/// How high the upright sides of a tunnel's lining are.
pub const EAVES_METRES: f64 = 3.5;
/// A tunnel's arch rises by a fifth of its width, within this range.
pub const RISE_METRES: [f64; 2] = [1.5, 6.0];
/// The thickness of the shell around the lining.
pub const SHELL_METRES: f64 = 1.2;
/// How far the finest land lies below a road's handles.
pub(crate) const SUNK_METRES: f64 = 0.2;
