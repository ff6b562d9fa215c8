//! The brushes that depend on a vertex's position alone, so that seams cannot open.

use chicane_scene::{Area, Bounds, EditError};
use glam::DVec2;

use super::{Rewrite, geometry::add};
use crate::{Track, bytes, index::Sector, scene::MAX_LIGHT};

/// Whether a box, widened sideways by `margin`, reaches into an area.
pub(super) fn touches(area: &Area, bounds: &Bounds, margin: f64) -> bool {
    let centre = DVec2::new(area.x, area.y);
    let outside = (bounds.min.truncate() - centre).max(centre - bounds.max.truncate());
    let radius = area.radius + margin;
    let within_reach = |z: f64| (bounds.min.z - z).max(z - bounds.max.z) <= 2.0 * area.reach;
    outside.max(DVec2::ZERO).length_squared() <= radius * radius && area.z.is_none_or(within_reach)
}

impl Track {
    /// The sectors that may have a vertex in an area, with their numbers.
    pub(super) fn sectors_in<'a>(
        &'a self,
        area: &'a Area,
    ) -> impl Iterator<Item = (u32, &'a Sector)> {
        let sectors = (0..).zip(&self.index.sectors);
        sectors.filter(|(_, sector)| touches(area, &sector.bounds, 0.0))
    }
}

impl Rewrite<'_> {
    pub(super) fn raise(&mut self, area: &Area, height: f64) -> Result<(), EditError> {
        self.track.sectors_in(area).try_for_each(|sector| {
            self.reshape(sector, |_, old| {
                let rise = height * area.weight(bytes::to_units(old));
                Some(old.with_z(add(old.z, rise)?))
            })
        })
    }

    pub(super) fn paint_light(&mut self, area: &Area, amount: f64) {
        let (track, most) = (self.track, f64::from(MAX_LIGHT));
        for (_, sector) in track.sectors_in(area) {
            for (point, at) in sector.mesh.points(&track.stream).zip(sector.light.starts()) {
                let step = (amount * area.weight(bytes::to_units(point))).round();
                if step != 0.0 {
                    let old = f64::from(bytes::byte(&track.stream, at)).min(most);
                    self.put(at, &[(old + step).clamp(0.0, most) as u8]);
                }
            }
        }
    }
}
