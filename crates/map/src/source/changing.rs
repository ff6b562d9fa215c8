//! Changes to records that do not depend on their sort.

use chicane_scene::DVec3;

use super::*;

impl Piece {
    pub(crate) fn road_mut(&mut self) -> Option<&mut Road> {
        match &mut self.shape {
            Shape::Road(road) => Some(road),
            _ => None,
        }
    }

    pub(crate) fn tiles_mut(&mut self) -> Option<&mut Tiles> {
        match &mut self.shape {
            Shape::Tiles(tiles) => Some(tiles),
            _ => None,
        }
    }

    pub(crate) fn block_mut(&mut self) -> Option<&mut Block> {
        match &mut self.shape {
            Shape::Box(block) | Shape::Ramp(block) | Shape::Curve { block, .. } => Some(block),
            _ => None,
        }
    }

    /// Its position, or each of the points that shape it.
    pub(crate) fn points_mut(&mut self) -> Vec<&mut DVec3> {
        match &mut self.shape {
            Shape::Road(road) => road.handles.iter_mut().map(|it| &mut it.position).collect(),
            Shape::Mesh(placed) => vec![&mut placed.position],
            Shape::Tiles(tiles) => vec![&mut tiles.position],
            Shape::Terrain(terrain) => vec![&mut terrain.position],
            Shape::Brush(brush) => brush
                .sides
                .iter_mut()
                .flat_map(|it| &mut it.points)
                .collect(),
            Shape::Patch(sheet) => sheet.points.iter_mut().collect(),
            Shape::Level(_) => Vec::new(),
            Shape::Box(it) | Shape::Ramp(it) | Shape::Curve { block: it, .. } => {
                vec![&mut it.position]
            }
        }
    }

    pub(crate) fn angles_mut(&mut self) -> Option<&mut DVec3> {
        match &mut self.shape {
            Shape::Road(_) | Shape::Tiles(_) | Shape::Terrain(_) => None,
            Shape::Brush(_) | Shape::Patch(_) | Shape::Level(_) => None,
            Shape::Mesh(placed) => Some(&mut placed.angles),
            Shape::Box(it) | Shape::Ramp(it) | Shape::Curve { block: it, .. } => {
                Some(&mut it.angles)
            }
        }
    }

    pub(crate) fn materials_mut(&mut self) -> Vec<&mut Option<u32>> {
        match &mut self.shape {
            Shape::Road(road) => vec![
                &mut road.material,
                &mut road.kerb_material,
                &mut road.wall_material,
                &mut road.structure_material,
                &mut road.bank_material,
            ],
            Shape::Mesh(_) | Shape::Tiles(_) | Shape::Terrain(_) | Shape::Level(_) => Vec::new(),
            Shape::Brush(brush) => brush.sides.iter_mut().map(|it| &mut it.material).collect(),
            Shape::Patch(sheet) => vec![&mut sheet.material],
            Shape::Box(it) | Shape::Ramp(it) | Shape::Curve { block: it, .. } => {
                vec![&mut it.material]
            }
        }
    }

    /// Makes each link to a road lead to another, or drops it.
    pub(crate) fn relink(&mut self, new: impl Fn(u32) -> Option<u32>) {
        if let Some(road) = self.road_mut() {
            road.forks_from = road.forks_from.and_then(&new);
            road.joins = road.joins.and_then(&new);
        }
    }
}

impl Purpose {
    /// Makes each link to an entity lead to another, or drops it.
    pub(crate) fn relink(&mut self, new: impl Fn(u32) -> Option<u32>) {
        match self {
            Self::Trigger { targets, .. } | Self::Other { targets, .. } => {
                *targets = targets.drain(..).filter_map(new).collect()
            }
            Self::Teleporter { to, .. } => *to = to.and_then(new),
            _ => {}
        }
    }
}

impl Route {
    /// Makes each link to a gate or spawn lead to another, or drops it.
    pub(crate) fn relink(&mut self, new: impl Fn(u32) -> Option<u32>) {
        for link in [&mut self.spawn, &mut self.start, &mut self.stop] {
            *link = link.and_then(&new);
        }
        self.cancels = self.cancels.drain(..).filter_map(&new).collect();
        (self.checkpoints).retain_mut(|it| new(it.gate).map(|gate| it.gate = gate).is_some());
    }
}
