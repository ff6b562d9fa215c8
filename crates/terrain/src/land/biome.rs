//! What covers the land.

/// The temperature below which the sea is ice.
pub(crate) const FREEZING: f64 = 0.1;

/// What covers a place.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
#[allow(missing_docs)]
pub enum Biome {
    Sea,
    /// Frozen sea.
    Ice,
    Beach,
    Desert,
    Savanna,
    Grassland,
    Forest,
    Taiga,
    Tundra,
    Rock,
    Snow,
    Wasteland,
    /// The dry ground within the crater's rim.
    Crater,
}

impl Biome {
    /// `altitude` is the height above the sea as a share of the relief. `fray` roughens borders.
    pub(super) fn of(altitude: f64, temperature: f64, fray: f64) -> Self {
        let rough = altitude + 0.05 * fray;
        match temperature {
            ..FREEZING if altitude <= 0.0 => Self::Ice,
            _ if altitude <= 0.0 => Self::Sea,
            ..0.13 => Self::Snow,
            _ if altitude < 0.007 => Self::Beach,
            _ if rough > 0.56 => Self::Snow,
            _ if rough > 0.33 => Self::Rock,
            ..0.23 => Self::Tundra,
            ..0.36 => Self::Taiga,
            ..0.66 if rough > 0.09 => Self::Forest,
            ..0.66 => Self::Grassland,
            ..0.8 => Self::Savanna,
            _ => Self::Desert,
        }
    }

    /// Whether the ground lies under the sea.
    pub(crate) fn is_water(self) -> bool {
        matches!(self, Self::Sea | Self::Ice)
    }

    /// Its colour in sRGB.
    pub fn colour(self) -> [u8; 3] {
        match self {
            Self::Sea => [58, 116, 158],
            Self::Ice => [200, 222, 234],
            Self::Beach => [222, 208, 162],
            Self::Desert => [214, 186, 128],
            Self::Savanna => [170, 170, 96],
            Self::Grassland => [122, 160, 86],
            Self::Forest => [72, 122, 68],
            Self::Taiga => [74, 110, 90],
            Self::Tundra => [146, 156, 136],
            Self::Rock => [138, 130, 122],
            Self::Snow => [236, 240, 244],
            Self::Wasteland => [140, 110, 90],
            Self::Crater => [96, 80, 76],
        }
    }
}
