//! Takes a map's coordinates to POD's, which are in metres.

use chicane_scene::{Bounds, DVec3, Scene};

use super::tiles::Reach;
use crate::ExportError;

/// POD's numbers end at 32,767, and planes stand a little beyond the faces.
pub(super) const FURTHEST: f64 = 32_000.0;
/// Stock tracks stay about this near to the origin.
pub(super) const STOCK_REACH: f64 = 2000.0;

#[derive(Clone, Copy)]
pub(super) struct Frame {
    pub scale: f64,
    pub shift: DVec3,
}

impl Frame {
    /// A map stays where it is, unless POD's numbers do not reach that far. Land starts at the
    /// origin and is wide, so with some it moves as soon as it reaches further than stock tracks do.
    pub fn around(
        scene: &Scene,
        grids: &[Reach],
        land: Option<Bounds>,
    ) -> Result<Self, ExportError> {
        let scale = scene.metres_per_unit.unwrap_or(1.0);
        let vertices = scene
            .sectors
            .iter()
            .flat_map(|it| it.positions.iter().copied());
        let things = scene
            .props
            .iter()
            .map(|it| it.position)
            .chain(scene.lights.iter().map(|it| it.position));
        let tiles = grids.iter().map(Reach::bounds).filter(|it| !it.is_empty());
        let tiles = tiles.flat_map(|it| [it.min, it.max]);
        let bounds = Bounds::of(vertices.chain(things).chain(tiles).map(|it| it * scale));
        let bounds = land.into_iter().fold(bounds, Bounds::union);
        let furthest = land.map_or(FURTHEST, |_| STOCK_REACH);
        let mut shift = DVec3::ZERO;
        if !bounds.is_empty() && bounds.max.max(-bounds.min).max_element() > furthest {
            let metres = bounds.size().max_element();
            if metres > 2.0 * FURTHEST {
                return Err(ExportError::TooWide(metres));
            }
            shift -= bounds.centre().round();
            if land.is_some() && bounds.max.z.max(-bounds.min.z) < FURTHEST {
                shift.z = 0.0;
            }
        }
        Ok(Self { scale, shift })
    }

    pub fn place(self, point: DVec3) -> DVec3 {
        point * self.scale + self.shift
    }
}
