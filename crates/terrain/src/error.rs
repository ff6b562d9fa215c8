//! Why land cannot be generated.

use std::ops::RangeInclusive;

use crate::Profile;

/// Why a profile, a height map or a pin is refused. The message does not name the file.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs)]
pub enum GenerateError {
    #[error("this is not a profile: {0}")]
    NotProfile(String),
    #[error(
        "the profile has version {0}, and the newest that this release reads is {newest}",
        newest = Profile::VERSION
    )]
    Version(u32),
    #[error(
        "{field} is {value}, which is {}: it must be from {} to {}",
        if value > range.end() { "too large" } else if value.is_nan() { "no number" } else { "too small" },
        range.start(),
        range.end()
    )]
    OutOfRange {
        field: &'static str,
        value: f64,
        range: RangeInclusive<f64>,
    },
    #[error("this cannot be a height map: {0}")]
    HeightMap(String),
    #[error(
        "it is all sea, or nearly: the largest island covers {percent:.1} % of the square, too \
         little for three hubs; lower `sea`"
    )]
    AllSea { percent: f64 },
    #[error("{what} cannot be pinned at {x}, {y}: {cause}")]
    Pin {
        what: String,
        x: f64,
        y: f64,
        cause: String,
    },
    #[error(
        "no highway fits: {0}; move the hubs apart, or choose a larger size or a smaller \
         `turn_radius`"
    )]
    NoLoop(&'static str),
    #[error("no road with gentle enough turns reaches {0}; pin it elsewhere")]
    NoRoad(String),
}
