//! Keeps stored numbers as short as a person would write them.

use chicane_scene::DVec3;

fn to(number: f64, steps: f64) -> f64 {
    (number * steps).round() / steps + 0.0
}

/// A sum without the noise of binary fractions: 0.1 + 0.2 is 0.3, and 1/512 stays exact.
pub(crate) fn exact(number: f64) -> f64 {
    to(number, 1e9)
}

/// A number that was measured from a curve, to a ten-thousandth.
pub(crate) fn measured(number: f64) -> f64 {
    to(number, 1e4)
}

/// A point, moved. A coordinate that does not change keeps all of its digits.
pub(crate) fn moved(point: DVec3, by: DVec3) -> DVec3 {
    DVec3::select(by.cmpeq(DVec3::ZERO), point, (point + by).map(exact))
}

/// The same angle, above -180 and up to 180.
pub(crate) fn angle(degrees: f64) -> f64 {
    exact(180.0 - (180.0 - degrees).rem_euclid(360.0))
}
