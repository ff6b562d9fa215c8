//! Triangle meshes, and the triangles of any part.

use std::collections::HashMap;

use chicane_scene::{Bounds, DVec3, Surface};

use crate::{Part, Solid, Triangles};

/// How far a patch's triangles may stray from it, as a share of its size.
const PATCH_TOLERANCE: f64 = 1.0 / 256.0;

/// A triangle of the outside of a [`Part`].
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Triangle {
    /// Anticlockwise from outside.
    pub corners: [DVec3; 3],
    /// What it is like.
    pub surface: Surface,
}

impl Part {
    /// Its outside, whatever its shape.
    pub fn triangles(&self) -> Vec<Triangle> {
        match &self.solid {
            Solid::Brush(brush) => {
                let mut triangles = Vec::new();
                for (side, polygon) in brush.sides.iter().zip(brush.polygons()) {
                    triangles.extend(polygon.windows(2).skip(1).map(|edge| Triangle {
                        corners: [polygon[0], edge[0], edge[1]],
                        surface: side.surface,
                    }));
                }
                triangles
            }
            Solid::Patch(patch) => {
                let size = Bounds::of(patch.points.iter().copied()).size().length();
                patch.tessellate(size * PATCH_TOLERANCE).iter().collect()
            }
            Solid::Triangles(triangles) => triangles.iter().collect(),
        }
    }

    /// The box around it.
    pub fn bounds(&self) -> Bounds {
        Bounds::of(self.triangles().iter().flat_map(|it| it.corners))
    }
}

impl Triangles {
    /// Each triangle whose vertices exist.
    pub fn iter(&self) -> impl Iterator<Item = Triangle> {
        self.triangles.iter().filter_map(|&(vertices, surface)| {
            let [a, b, c] = vertices.map(|at| self.positions.get(at as usize).copied());
            let corners = [a?, b?, c?];
            Some(Triangle { corners, surface })
        })
    }

    /// These triangles over just the positions that they use, each once. So the seams of a picture
    /// or of shading, and faces that are not solid, leave no trace.
    pub fn welded(positions: &[DVec3], mut triangles: Vec<([u32; 3], Surface)>) -> Self {
        let (mut kept, mut known) = (Vec::new(), HashMap::new());
        triangles.retain(|it| it.0.iter().all(|&at| (at as usize) < positions.len()));
        for vertex in triangles.iter_mut().flat_map(|triangle| &mut triangle.0) {
            let position = positions[*vertex as usize] + 0.0;
            let entry = known.entry(position.to_array().map(f64::to_bits));
            *vertex = *entry.or_insert_with(|| {
                kept.push(position);
                kept.len() as u32 - 1
            });
        }
        Self {
            positions: kept,
            triangles,
        }
    }
}
