//! Triangle meshes, and the triangles of any part.

use std::collections::HashMap;

use chicane_scene::{DVec3, Surface};

use crate::Triangles;

impl Triangles {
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
