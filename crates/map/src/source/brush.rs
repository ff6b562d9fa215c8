//! Pieces of any shape: brushes by their planes, and patches by their control points.

use chicane_collision::{self as collision, Contents};
use chicane_scene::{Bounds, DMat3, DVec2, DVec3, Surface};
use glam::DVec4;
use serde::{Deserialize, Serialize};

use super::{
    Material, Piece, Shape, Source,
    text::{is_default, is_true},
};

/// The convex space behind all of some sides.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Brush {
    /// Its sides. If they enclose nothing, it is neither seen nor solid.
    pub sides: Vec<BrushSide>,
    /// What fills it.
    #[serde(skip_serializing_if = "is_default")]
    pub contents: Contents,
    /// False for decoration.
    #[serde(skip_serializing_if = "is_true")]
    pub solid: bool,
    /// Whether a compiler neither shapes its tree by it nor counts on it to seal the map.
    #[serde(skip_serializing_if = "is_default")]
    pub detail: bool,
    /// The entity whose shape it is part of.
    #[serde(skip_serializing_if = "is_default")]
    pub entity: Option<u32>,
}

/// A plane of a [`Brush`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct BrushSide {
    /// Three points of it, anticlockwise from outside. They need not be corners.
    pub points: [DVec3; 3],
    /// What covers it.
    #[serde(skip_serializing_if = "is_default")]
    pub material: Option<u32>,
    /// Each point's place on the picture, in repeats. Without them, the material's size decides.
    #[serde(skip_serializing_if = "is_default")]
    pub uvs: Option<[[f64; 2]; 3]>,
    /// What it is like. With neither road nor wall, its slope decides.
    #[serde(skip_serializing_if = "is_default")]
    pub surface: Surface,
}

/// A sheet of quadratic Bézier patches. From its front, rows run to the right and follow each
/// other upwards.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Sheet {
    /// How many control points a row has. It is odd, and so is the number of rows.
    pub width: u32,
    /// The control points, row by row.
    pub points: Vec<DVec3>,
    /// Each one's place on the picture, in repeats. Without them, the material's size decides.
    #[serde(skip_serializing_if = "is_default")]
    pub uvs: Vec<[f64; 2]>,
    /// What covers it.
    #[serde(skip_serializing_if = "is_default")]
    pub material: Option<u32>,
    /// What it is like. With neither road nor wall, its slope decides.
    #[serde(skip_serializing_if = "is_default")]
    pub surface: Surface,
    /// What it counts as being made of.
    #[serde(skip_serializing_if = "is_default")]
    pub contents: Contents,
    /// False for decoration.
    #[serde(skip_serializing_if = "is_true")]
    pub solid: bool,
    /// The entity whose shape it is part of.
    #[serde(skip_serializing_if = "is_default")]
    pub entity: Option<u32>,
}

impl Default for Brush {
    fn default() -> Self {
        Self {
            sides: Vec::new(),
            contents: Contents::Solid,
            solid: true,
            detail: false,
            entity: None,
        }
    }
}

impl Default for Sheet {
    fn default() -> Self {
        Self {
            width: 3,
            points: Vec::new(),
            uvs: Vec::new(),
            material: None,
            surface: Surface::empty(),
            contents: Contents::Solid,
            solid: true,
            entity: None,
        }
    }
}

/// How many units a material's picture covers.
fn repeat(source: &Source, material: Option<u32>) -> DVec2 {
    let found = material.and_then(|it| source.materials.get(&it));
    let size = found.map_or_else(|| Material::default().size, |it| it.size);
    DVec2::from(size) / source.identity.metres_per_unit
}

impl Brush {
    /// A brush that fills a box. Its sides face −x, +x, −y, +y, −z and +z.
    pub fn filling(bounds: Bounds, material: Option<u32>) -> Self {
        let side = |index: usize| {
            let [next, last] = [1, 2].map(|step| (index / 2 + step) % 3);
            let along = |axis: usize| DVec3::AXES[axis] * bounds.size()[axis];
            let points = match index % 2 {
                0 => [DVec3::ZERO, along(last), along(next)].map(|it| bounds.min + it),
                _ => [DVec3::ZERO, along(next), along(last)].map(|it| bounds.max - it),
            };
            BrushSide {
                points,
                material,
                ..BrushSide::default()
            }
        };
        Self {
            sides: (0..6).map(side).collect(),
            ..Self::default()
        }
    }

    /// It as the collision layer has it.
    pub fn shape(&self) -> collision::Brush {
        let sides = self.sides.iter().map(|side| collision::Side {
            points: side.points,
            surface: side.surface.on_slope(side.normal().z),
        });
        collision::Brush {
            sides: sides.collect(),
        }
    }
}

impl BrushSide {
    /// The unit normal, which points out of the brush. It is zero if the points are in a line.
    pub(crate) fn normal(&self) -> DVec3 {
        let [a, b, c] = self.points;
        (b - a).cross(c - a).normalize_or_zero()
    }

    /// Two rows whose products with (x, y, z, 1) are a point's place on the picture, in repeats.
    pub fn axes(&self, source: &Source) -> [DVec4; 2] {
        let ([a, b, c], normal) = (self.points, self.normal());
        let Some(uvs) = self.uvs.filter(|_| normal != DVec3::ZERO) else {
            let (right, down) = match (normal.abs() + DVec3::Z * 1e-9).max_position() {
                0 => (DVec3::Y * normal.x.signum(), DVec3::NEG_Z),
                1 => (DVec3::NEG_X * normal.y.signum(), DVec3::NEG_Z),
                _ => (DVec3::X, DVec3::NEG_Y),
            };
            let repeat = repeat(source, self.material);
            return [right / repeat.x, down / repeat.y].map(|it| it.extend(0.0));
        };
        let solver = DMat3::from_cols(b - a, c - a, normal).inverse().transpose();
        [0, 1].map(|axis| {
            let [first, second, third] = uvs.map(|uv| uv[axis]);
            let along = solver * DVec3::new(second - first, third - first, 0.0);
            along.extend(first - along.dot(a))
        })
    }
}

impl Sheet {
    /// Each control point's place on the picture, in repeats, whether or not those are stored.
    pub fn places(&self, source: &Source) -> Vec<DVec2> {
        if self.uvs.len() == self.points.len() {
            return self.uvs.iter().copied().map(DVec2::from).collect();
        }
        let (width, repeat) = (self.width.max(1) as usize, repeat(source, self.material));
        let length = |last: usize, step: usize| -> f64 {
            let ends = (step..=last).step_by(step);
            ends.map(|at| self.points[at].distance(self.points[at - step]))
                .sum()
        };
        let place = |at| DVec2::new(length(at % width, 1), -length(at, width)) / repeat;
        (0..self.points.len()).map(place).collect()
    }
}

impl Piece {
    /// The brush that it is.
    pub fn brush(&self) -> Option<&Brush> {
        match &self.shape {
            Shape::Brush(brush) => Some(brush),
            _ => None,
        }
    }

    /// The patch that it is.
    pub fn sheet(&self) -> Option<&Sheet> {
        match &self.shape {
            Shape::Patch(sheet) => Some(sheet),
            _ => None,
        }
    }

    /// The entity whose shape it is part of.
    pub fn owner(&self) -> Option<u32> {
        let of_brush = self.brush().and_then(|it| it.entity);
        of_brush.or(self.sheet().and_then(|it| it.entity))
    }

    pub(crate) fn owner_mut(&mut self) -> Option<&mut Option<u32>> {
        match &mut self.shape {
            Shape::Brush(Brush { entity, .. }) | Shape::Patch(Sheet { entity, .. }) => Some(entity),
            _ => None,
        }
    }

    /// The corners of a brush, or the control points of a patch.
    pub fn corners(&self) -> Vec<DVec3> {
        match &self.shape {
            Shape::Brush(brush) => brush.shape().polygons().concat(),
            Shape::Patch(sheet) => sheet.points.clone(),
            _ => Vec::new(),
        }
    }
}
