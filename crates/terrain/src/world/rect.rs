//! Rectangles, seen from above.

use chicane_scene::DVec2;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Rect {
    pub min: DVec2,
    pub max: DVec2,
}

impl Rect {
    pub fn at(point: DVec2) -> Self {
        Self {
            min: point,
            max: point,
        }
    }

    pub fn around(rects: impl IntoIterator<Item = Self>) -> Self {
        let empty = Self {
            min: DVec2::INFINITY,
            max: DVec2::NEG_INFINITY,
        };
        rects.into_iter().fold(empty, |all, it| Self {
            min: all.min.min(it.min),
            max: all.max.max(it.max),
        })
    }

    pub fn grown(self, by: f64) -> Self {
        Self {
            min: self.min - by,
            max: self.max + by,
        }
    }

    pub fn touches(self, other: Self) -> bool {
        self.min.x <= other.max.x
            && other.min.x <= self.max.x
            && self.min.y <= other.max.y
            && other.min.y <= self.max.y
    }

    pub fn distance(self, point: DVec2) -> f64 {
        point.max(self.min).min(self.max).distance(point)
    }
}
