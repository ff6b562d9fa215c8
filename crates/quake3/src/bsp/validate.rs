//! The checks that the engine leaves out.

use chicane_collision::trace::{HullError, MAX_PATCH_POINTS, Record};

use super::{Bsp, BspError, Surface, SurfaceKind};

/// Surfaces may share their runs, so a small file could otherwise ask for any amount of memory.
const MAX_USED: u64 = 1 << 24;

impl Bsp {
    /// Checks indices, numbers, patches and the tree.
    pub fn validate(&self) -> Result<(), BspError> {
        let shaders = self.shaders.len();
        for (record, brush) in Record::each("brush", &self.brushes) {
            record.names("shader", brush.shader as usize, shaders)?;
        }
        for (record, side) in Record::each("brush side", &self.sides) {
            record.names("shader", side.shader as usize, shaders)?;
        }
        for (record, &surface) in Record::each("leaf surface", &self.leaf_surfaces) {
            record.names("surface", surface as usize, self.surfaces.len())?;
        }
        for (record, leaf) in Record::each("leaf", &self.leaves) {
            record.spans("leaf surface", leaf.surfaces, self.leaf_surfaces.len())?;
        }
        for (record, model) in Record::each("model", &self.models) {
            record.spans("surface", model.surfaces, self.surfaces.len())?;
        }
        for (record, vertex) in Record::each("vertex", &self.vertices) {
            record.finite(&vertex.position)?;
        }
        self.validate_surfaces()?;
        if let Some(visibility) = &self.visibility {
            let announced = u64::from(visibility.clusters) * u64::from(visibility.row_bytes);
            if (visibility.rows.len() as u64) < announced {
                return Err(BspError::Visibility);
            }
        }
        Ok(self.hull().validate()?)
    }

    fn validate_surfaces(&self) -> Result<(), BspError> {
        let mut used = 0;
        for (record, surface) in Record::each("surface", &self.surfaces) {
            record.names("shader", surface.shader as usize, self.shaders.len())?;
            if surface.kind == SurfaceKind::PATCH {
                validate_patch(record.index, surface)?;
            }
            record.spans("vertex", surface.vertices, self.vertices.len())?;
            record.spans("index", surface.indices, self.indices.len())?;
            used += u64::from(surface.vertices.count) + u64::from(surface.indices.count);
            if used > MAX_USED {
                let (what, limit) = ("vertices and indices in surfaces", MAX_USED);
                return Err(HullError::TooMany { what, limit }.into());
            }
            if let Some(&last) = surface.indices.of(&self.indices).iter().max() {
                let count = surface.vertices.count as usize;
                record.names("its own vertex", last as usize, count)?;
            }
        }
        Ok(())
    }
}

fn validate_patch(index: usize, patch: &Surface) -> Result<(), BspError> {
    let [width, height] = patch.patch_size;
    let points = u64::from(width) * u64::from(height);
    let fault = if points > MAX_PATCH_POINTS as u64 {
        "which is oversized: the limit is 1024"
    } else if [width, height].iter().any(|&it| it < 3 || it % 2 == 0) {
        "but both must be odd and at least 3"
    } else if points > u64::from(patch.vertices.count) {
        "but has fewer vertices"
    } else {
        return Ok(());
    };
    Err(BspError::Patch {
        index,
        width,
        height,
        fault,
    })
}
