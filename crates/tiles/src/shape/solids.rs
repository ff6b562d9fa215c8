//! Boxes and polygons.

use chicane_scene::{DVec2, DVec3, rotation_of};

use super::{
    Solid, Workshop, outline,
    parts::{Block, Polygon},
    patch::{Corner, Patch},
    workshop::{Coat, check_lights, light_at},
};
use crate::set::limits;

/// A flat face whose picture stands upright, with its bottom left corner at the first point.
pub(super) fn flat(points: &[DVec3], lights: &[f32], coat: Coat, solid: Option<Solid>) -> Patch {
    let normal = outline::area(points).normalize_or(DVec3::Z);
    let along = points
        .get(1)
        .map_or(DVec3::X, |&next| (next - points[0]).normalize_or(DVec3::X));
    let right = DVec3::Z.cross(normal).try_normalize().unwrap_or(along);
    let down = right.cross(normal);
    let corner = |(index, &position): (usize, &DVec3)| Corner {
        position,
        normal,
        uv: DVec2::from([right, down].map(|it| it.dot(position - points[0]))) / coat.size,
        light: light_at(lights, index),
    };
    Patch {
        corners: points.iter().enumerate().map(corner).collect(),
        face: coat.face,
        solid: solid.unwrap_or(Solid::BySlope),
    }
}

impl Workshop<'_> {
    pub(super) fn polygon(&mut self, polygon: &Polygon) -> Result<Patch, String> {
        limits::count("points in a polygon", polygon.points.len(), limits::POINTS)?;
        limits::places("a point of a polygon", polygon.points.as_flattened())?;
        limits::places("a uv", polygon.uv.as_flattened())?;
        check_lights(&polygon.light)?;
        let points = Vec::from_iter(polygon.points.iter().map(|&it| DVec3::from(it)));
        if outline::area(&points).length() < 1e-9 {
            return Err("a polygon needs three points or more, and some area".into());
        } else if ![0, points.len()].contains(&polygon.uv.len()) {
            return Err("a polygon needs one uv for each point, or none".into());
        }
        self.spend(points.len() * points.len() / 16)?;
        let mut patch = flat(
            &points,
            &polygon.light,
            self.coat(&polygon.material),
            polygon.solid,
        );
        for (corner, &uv) in patch.corners.iter_mut().zip(&polygon.uv) {
            corner.uv = uv.into();
        }
        Ok(patch)
    }

    pub(super) fn block(&self, block: &Block) -> Result<Vec<Patch>, String> {
        let [width, depth, height] = block.size;
        let (top, [low, high]) = (
            block.top.unwrap_or([width, depth]),
            block.light.unwrap_or([1.0; 2]),
        );
        limits::places("the place of a box", &block.at)?;
        limits::within("a turn", block.turn, -360.0, 360.0)?;
        check_lights(&[low, high])?;
        for side in block.size {
            limits::within("the size of a box", side, 0.001, limits::METRES)?;
        }
        for side in top {
            limits::within("the top of a box", side, 0.0, limits::METRES)?;
        }
        let turn = rotation_of(DVec3::Z * block.turn);
        let ring = |size: [f64; 2], z: f64| {
            [[-0.5, -0.5], [0.5, -0.5], [0.5, 0.5], [-0.5, 0.5]].map(|[x, y]| {
                turn * DVec3::new(x * size[0], y * size[1], z) + DVec3::from(block.at)
            })
        };
        let (foot, head) = (ring([width, depth], 0.0), ring(top, height));
        let coat = self.coat(&block.material);
        let face = |points: [DVec3; 4], lights: &[f32]| flat(&points, lights, coat, block.solid);
        let side =
            |(a, b): (usize, usize)| face([foot[a], foot[b], head[b], head[a]], &[low, low, high]);
        let mut faces = Vec::from_iter(outline::edges(&[0, 1, 2, 3]).map(side));
        faces.push(face(head, &[high]));
        // On the floor, nobody sees its underside.
        faces.extend((block.at[2] != 0.0).then(|| face([3, 2, 1, 0].map(|it| foot[it]), &[low])));
        Ok(faces)
    }
}
