//! Axis-aligned boxes.

use glam::DVec3;

/// The box around some points.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Bounds {
    /// The lowest corner.
    pub min: DVec3,
    /// The highest corner.
    pub max: DVec3,
}

impl Bounds {
    /// The box around nothing.
    pub const EMPTY: Self = Self {
        min: DVec3::INFINITY,
        max: DVec3::NEG_INFINITY,
    };

    /// The box around these points.
    pub fn of(points: impl IntoIterator<Item = DVec3>) -> Self {
        points.into_iter().fold(Self::EMPTY, |bounds, point| {
            bounds.union(Self {
                min: point,
                max: point,
            })
        })
    }

    /// The box around both.
    #[inline]
    pub fn union(self, other: Self) -> Self {
        Self {
            min: self.min.min(other.min),
            max: self.max.max(other.max),
        }
    }

    /// The box that reaches this far beyond it on each side.
    pub fn grown(self, reach: DVec3) -> Self {
        Self {
            min: self.min - reach,
            max: self.max + reach,
        }
    }

    /// Whether it holds no point.
    pub fn is_empty(self) -> bool {
        self.min.x > self.max.x
    }

    /// Whether the two share a point.
    pub fn touches(self, other: Self) -> bool {
        self.min.cmple(other.max).all() && other.min.cmple(self.max).all()
    }

    /// Its middle.
    pub fn centre(self) -> DVec3 {
        (self.min + self.max) / 2.0
    }

    /// Its extent along each axis.
    pub fn size(self) -> DVec3 {
        self.max - self.min
    }

    /// Its eight corners. Bits 0, 1 and 2 of the index choose the high x, y and z.
    pub fn corners(self) -> [DVec3; 8] {
        std::array::from_fn(|index| {
            let high = [1, 2, 4].map(|bit| index & bit != 0);
            DVec3::select(high.into(), self.max, self.min)
        })
    }
}

impl Default for Bounds {
    fn default() -> Self {
        Self::EMPTY
    }
}
