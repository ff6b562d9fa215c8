//! The part of a map that decides traces.

use chicane_collision::trace::{self, Hull};

use super::{Bsp, Run, Surface, SurfaceKind};

/// For each place in a list and for its end, how many items before it are patches.
fn patches_before<'a>(surfaces: impl Iterator<Item = &'a Surface>) -> Vec<usize> {
    let mut counts = vec![0];
    counts.extend(surfaces.scan(0, |count, surface| {
        *count += usize::from(surface.kind == SurfaceKind::PATCH);
        Some(*count)
    }));
    counts
}

fn only_patches(run: Run, before: &[usize]) -> Run {
    (before[run.range().start]..before[run.range().end]).into()
}

impl Bsp {
    /// Its collision. Indices stay, except that patches are counted without the other surfaces.
    ///
    /// # Panics
    /// If an index is out of range, which [`Bsp::validate`] rules out.
    pub fn hull(&self) -> Hull {
        let surface = |index: &u32| &self.surfaces[*index as usize];
        let is_patch = |surface: &Surface| surface.kind == SurfaceKind::PATCH;
        let shader = |index: u32| &self.shaders[index as usize];
        let numbers = patches_before(self.surfaces.iter());
        let listed = patches_before(self.leaf_surfaces.iter().map(surface));

        let nodes = self.nodes.iter().map(|node| trace::Node {
            plane: node.plane,
            children: node.children,
        });
        let leaves = self.leaves.iter().map(|leaf| trace::Leaf {
            brushes: leaf.brushes,
            patches: only_patches(leaf.surfaces, &listed),
        });
        let leaf_patches = (self.leaf_surfaces.iter())
            .filter(|index| is_patch(surface(index)))
            .map(|&index| numbers[index as usize] as u32);
        let brushes = self.brushes.iter().map(|brush| trace::Brush {
            sides: brush.sides,
            contents: shader(brush.shader).contents,
        });
        let sides = self.sides.iter().map(|side| trace::Side {
            plane: side.plane,
            surface: shader(side.shader).surface,
        });
        let patches = self.surfaces.iter().filter(|surface| is_patch(surface));
        let patches = patches.map(|patch| {
            let [width, height] = patch.patch_size;
            let points = &patch.vertices.of(&self.vertices)[..(width * height) as usize];
            trace::Patch {
                width,
                points: points.iter().map(|vertex| vertex.position).collect(),
                surface: shader(patch.shader).surface,
                contents: shader(patch.shader).contents,
            }
        });
        let models = self.models.iter().map(|model| trace::Model {
            min: model.min,
            max: model.max,
            brushes: model.brushes,
            patches: only_patches(model.surfaces, &numbers),
        });
        Hull {
            planes: self.planes.clone(),
            nodes: nodes.collect(),
            leaves: leaves.collect(),
            leaf_brushes: self.leaf_brushes.clone(),
            leaf_patches: leaf_patches.collect(),
            brushes: brushes.collect(),
            sides: sides.collect(),
            patches: patches.collect(),
            models: models.collect(),
        }
    }
}
