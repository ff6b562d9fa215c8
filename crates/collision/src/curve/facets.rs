//! The outside of a curve, as it is seen.

use std::collections::HashMap;

use chicane_scene::{DVec2, DVec3, Surface};

use super::column::{Columns, Hull, HullFace, Point, Sheet, key};

/// A flat, convex face of the outside of a curve.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Facet {
    /// Three or four, anticlockwise from outside.
    pub corners: Vec<Corner>,
    /// [`Surface::ROAD`] on the running face.
    pub surface: Surface,
    /// Whether it stands for a part of something round. If not, its corners have no `uv`.
    pub is_curved: bool,
    /// How far `uv.x` runs before the face meets itself, if it does.
    pub girth: Option<f64>,
}

/// A corner of a [`Facet`].
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Corner {
    /// Whole numbers.
    pub position: DVec3,
    /// Smooth over a curved face, and creased at its rim.
    pub normal: DVec3,
    /// Its place on the unrolled face, in steps, with y downwards.
    pub uv: DVec2,
}

fn normal(face: &HullFace) -> DVec3 {
    face.side().plane().map_or(DVec3::Z, |plane| plane.normal)
}

pub(super) fn outside(hulls: &[Hull], columns: &Columns) -> Vec<Facet> {
    let underside = Vec::from_iter(columns.underside.iter().map(|plan| HullFace {
        corners: plan.iter().rev().copied().map(Point::from).collect(),
        sheet: Sheet::Flat,
        surface: Surface::empty(),
        buried: None,
    }));
    let tops = hulls.iter().map(|hull| &hull.0[0]);
    let bottoms = hulls.iter().map(|hull| &hull.0[1]);
    let bottoms = bottoms.filter(|_| underside.is_empty()).chain(&underside);
    let walls = hulls.iter().flat_map(|hull| &hull.0[2..]);
    let walls = walls.filter(|face| face.buried.is_none());
    let faces = Vec::from_iter(tops.chain(bottoms).chain(walls));
    let smooth = smooth_normals(&faces);
    let facet = |face: &&HullFace| {
        let (flat, is_curved) = (normal(face), face.sheet != Sheet::Flat);
        let corner = |point: &Point| {
            let sum = smooth.get(&(face.sheet, key(point.position)));
            Corner {
                position: point.position,
                normal: sum.map_or(flat, |sum| sum.normalize_or(flat)),
                uv: if is_curved { point.uv } else { DVec2::ZERO },
            }
        };
        Facet {
            corners: face.corners.iter().map(corner).collect(),
            surface: face.surface,
            is_curved,
            girth: face.corners[0].girth.filter(|_| is_curved),
        }
    };
    faces.iter().map(facet).collect()
}

/// Each face counts by its angle at a corner, so the way that quads are halved does not show.
fn smooth_normals(faces: &[&HullFace]) -> HashMap<(Sheet, [i64; 3]), DVec3> {
    let mut sums = HashMap::new();
    for face in faces.iter().filter(|face| face.sheet != Sheet::Flat) {
        let (normal, count) = (normal(face), face.corners.len());
        for index in 0..count {
            let [before, at, after] =
                [count - 1, 0, 1].map(|step| face.corners[(index + step) % count].position);
            let (back, on) = (before - at, after - at);
            let angle = libm::atan2(back.cross(on).length(), back.dot(on));
            *sums.entry((face.sheet, key(at))).or_default() += normal * angle;
        }
    }
    sums
}
