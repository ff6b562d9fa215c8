//! The records of planes, brushes and models.

use std::collections::HashMap;

use chicane_collision::Plane;
use chicane_scene::{Bounds, DVec3};

use super::{Brush, Shapes};
use crate::bsp::{self, Bsp, Run};

/// The planes that have been written, so that each is written once.
#[derive(Default)]
pub(super) struct Planes(HashMap<[u32; 4], u32>);

impl Planes {
    pub fn number(&mut self, bsp: &mut Bsp, plane: Plane) -> u32 {
        let [x, y, z] = plane.normal.as_vec3().to_array();
        let numbers = [x, y, z, plane.distance as f32].map(|it| it + 0.0);
        *self.0.entry(numbers.map(f32::to_bits)).or_insert_with(|| {
            let [normal @ .., distance] = numbers;
            Run::append(&mut bsp.planes, [bsp::Plane { normal, distance }]).first
        })
    }

    /// Writes the sides of a model's brushes, and returns the brushes.
    pub fn brushes(&mut self, bsp: &mut Bsp, shapes: &Shapes, shaders: u32) -> Vec<bsp::Brush> {
        let brush = |Brush {
                         shape,
                         shaders: own,
                         ..
                     }: &Brush| {
            let sides = shape.planes.iter().zip(&shape.sides);
            let sides = Vec::from_iter(sides.map(|(&plane, &side)| {
                let distance = -plane.height(shapes.origin);
                bsp::Side {
                    plane: self.number(bsp, Plane { distance, ..plane }),
                    shader: shaders + own[side],
                }
            }));
            bsp::Brush {
                sides: Run::append(&mut bsp.sides, sides),
                shader: shaders + own[0],
            }
        };
        shapes.brushes.iter().map(brush).collect()
    }
}

/// A model of nothing yet.
pub(super) fn model(bounds: Bounds, origin: DVec3) -> bsp::Model {
    let corner = |corner: DVec3| match bounds.is_empty() {
        true => [0.0; 3],
        false => (corner - origin).as_vec3().to_array(),
    };
    bsp::Model {
        min: corner(bounds.min),
        max: corner(bounds.max),
        ..bsp::Model::default()
    }
}
