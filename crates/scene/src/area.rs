//! The reach of a brush.

use glam::DVec3;
use serde::{Deserialize, Serialize};

/// What a brush covers: an upright cylinder with a soft edge.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[allow(missing_docs)]
pub struct Area {
    pub x: f64,
    pub y: f64,
    /// The height that it works at. Without one it covers every height.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub z: Option<f64>,
    pub radius: f64,
    /// Full weight within this distance of `z`, fading to none at twice it.
    #[serde(default = "Area::default_reach")]
    pub reach: f64,
}

impl Area {
    /// Takes a tunnel's roof along with its floor, and leaves an overpass alone.
    pub const DEFAULT_REACH: f64 = 15.0;

    fn default_reach() -> f64 {
        Self::DEFAULT_REACH
    }

    /// An area that covers every height.
    pub fn column(x: f64, y: f64, radius: f64) -> Self {
        Self {
            x,
            y,
            z: None,
            radius,
            reach: Self::DEFAULT_REACH,
        }
    }

    /// An area around a point, with the default reach.
    pub fn around(point: DVec3, radius: f64) -> Self {
        Self {
            z: Some(point.z),
            ..Self::column(point.x, point.y, radius)
        }
    }

    /// From 1 at the middle to 0 at the edge. It depends on the position alone, so equal
    /// vertices of neighbouring sectors move alike and seams stay closed.
    pub fn weight(&self, point: DVec3) -> f64 {
        let (dx, dy) = (point.x - self.x, point.y - self.y);
        let across = fade((dx * dx + dy * dy).sqrt() / self.radius);
        across
            * self
                .z
                .map_or(1.0, |z| fade((point.z - z).abs() / self.reach - 1.0))
    }
}

fn fade(t: f64) -> f64 {
    let t = t.clamp(0.0, 1.0);
    1.0 - 3.0 * t * t + 2.0 * t * t * t
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_brush_fades_across_and_with_height() {
        let area = Area::around(DVec3::new(0.0, 0.0, 10.0), 40.0);
        assert_eq!(area.weight(DVec3::new(0.0, 0.0, 25.0)), 1.0);
        assert_eq!(area.weight(DVec3::new(20.0, 0.0, 10.0)), 0.5);
        assert_eq!(area.weight(DVec3::new(0.0, 0.0, 32.5)), 0.5);
        assert_eq!(area.weight(DVec3::new(0.0, 40.0, 10.0)), 0.0);
        assert_eq!(area.weight(DVec3::new(0.0, 0.0, 40.0)), 0.0);
        assert_eq!(Area::column(0.0, 0.0, 40.0).weight(DVec3::Z * 900.0), 1.0);
    }
}
