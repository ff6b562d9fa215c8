//! The shape that a brush's planes leave.

use chicane_scene::{Bounds, DVec3, Surface};
use thiserror::Error;

use crate::{Brush, Plane, Side, plane::ON_PLANE};

/// Corners are found to this many parts of a unit, so that whole numbers come out exact.
const GRAIN: f64 = (1 << 26) as f64;
/// How much larger than the box around its points a brush may be.
const REACH: f64 = 4096.0;

/// Why a [`Brush`] is no solid. Sides count from 0.
#[derive(Clone, Copy, Debug, Error, PartialEq, Eq)]
#[non_exhaustive]
#[allow(missing_docs)]
pub enum BrushError {
    #[error("the points of side {0} are in a line, or are not finite")]
    NoPlane(usize),
    #[error("the sides do not close")]
    Open,
    #[error("the sides leave no space between them")]
    Empty,
}

impl Side {
    /// Its plane, which faces out of the brush. `None` if its points are in a line.
    pub fn plane(&self) -> Option<Plane> {
        Plane::through(self.points)
    }
}

impl Brush {
    /// The box with these corners. Bits 0, 1 and 2 of an index choose the high x, y and z.
    pub fn cuboid(corners: [DVec3; 8], surface: Surface) -> Self {
        let sides = [
            [0, 4, 6],
            [1, 3, 7],
            [0, 1, 5],
            [2, 6, 7],
            [0, 2, 3],
            [4, 5, 7],
        ];
        let sides = sides.map(|side| Side {
            points: side.map(|corner| corners[corner]),
            surface,
        });
        Self {
            sides: sides.into(),
        }
    }

    /// The planes of those sides that have one.
    pub fn planes(&self) -> impl Iterator<Item = Plane> {
        self.sides.iter().filter_map(Side::plane)
    }

    /// For each side, its corners, anticlockwise from outside. A side has none if it cuts nothing
    /// off, as a bevel or the second of two equal sides does.
    pub fn polygons(&self) -> Vec<Vec<DVec3>> {
        // Near the brush, numbers are small and lose least.
        let (origin, reach) = self.surroundings();
        let local = |side: &Side| Plane::through(side.points.map(|point| point - origin));
        let planes = Vec::from_iter(self.sides.iter().map(local));
        let polygon = |(index, plane): (usize, &Option<Plane>)| {
            let Some(plane) = *plane else {
                return Vec::new();
            };
            let is_same = |other: &Plane| {
                other.normal.abs_diff_eq(plane.normal, 1e-12)
                    && (other.distance - plane.distance).abs() <= ON_PLANE
            };
            if planes[..index].iter().flatten().any(is_same) {
                return Vec::new();
            }
            let mut polygon = square(plane, reach);
            let others = planes[..index].iter().chain(&planes[index + 1..]);
            others.flatten().for_each(|other| other.cut(&mut polygon));
            for corner in &mut polygon {
                *corner = (*corner * GRAIN).round() / GRAIN + origin;
            }
            polygon
        };
        planes.iter().enumerate().map(polygon).collect()
    }

    /// The box around it.
    pub fn bounds(&self) -> Bounds {
        Bounds::of(self.polygons().into_iter().flatten())
    }

    /// Whether a point is in it, or no further than `margin` outside any side.
    pub fn contains(&self, point: DVec3, margin: f64) -> bool {
        !self.sides.is_empty() && self.planes().all(|plane| plane.height(point) <= margin)
    }

    /// The space that it fills, if it is valid.
    pub fn volume(&self) -> f64 {
        let origin = self.surroundings().0;
        let cone = |polygon: Vec<DVec3>| -> f64 {
            let fan = polygon.windows(2).skip(1);
            fan.map(|edge| (polygon[0] - origin).dot((edge[0] - origin).cross(edge[1] - origin)))
                .sum()
        };
        self.polygons().into_iter().map(cone).sum::<f64>() / 6.0
    }

    /// Whether its sides enclose some space.
    pub fn validate(&self) -> Result<(), BrushError> {
        if let Some(side) = self.sides.iter().position(|side| side.plane().is_none()) {
            return Err(BrushError::NoPlane(side));
        }
        let corners = self.polygons().concat();
        let has_depth = |plane: Plane| corners.iter().any(|&it| plane.height(it) < -ON_PLANE);
        match self.planes().all(has_depth) {
            _ if self.sides.len() < 4 => Err(BrushError::Open),
            false => Err(BrushError::Empty),
            true if self.is_open(&corners) => Err(BrushError::Open),
            true => Ok(()),
        }
    }

    /// Whether one of its corners is only where the search for corners ends.
    pub(crate) fn is_open(&self, corners: &[DVec3]) -> bool {
        let (origin, reach) = self.surroundings();
        corners.iter().any(|it| it.distance(origin) > reach / 2.0)
    }

    /// A whole point near it, and a distance that it lies well within.
    fn surroundings(&self) -> (DVec3, f64) {
        let points = Bounds::of(self.sides.iter().flat_map(|side| side.points));
        let size = points.size().max_element().max(1.0);
        (
            points.centre().round(),
            (size * REACH).min(size * 8.0 + 1e6),
        )
    }
}

/// A square on a plane, which reaches this far from the point that is nearest the origin.
pub(crate) fn square(plane: Plane, reach: f64) -> Vec<DVec3> {
    let least = DVec3::AXES[plane.normal.abs().min_position()];
    let right = least.cross(plane.normal).normalize() * reach;
    let (up, middle) = (plane.normal.cross(right), plane.normal * plane.distance);
    let corners = [-right - up, right - up, right + up, up - right];
    corners.map(|corner| middle + corner).to_vec()
}
