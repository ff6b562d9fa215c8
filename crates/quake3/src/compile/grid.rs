//! The light grid, which lights players and items.

use std::f64::consts::TAU;

use chicane_scene::{Bounds, DVec3};
use glam::{IVec3, Vec3};
use rayon::prelude::*;

use super::light::{Lighting, read, stored};
use crate::{
    bsp::{Bsp, GridLight, Model},
    entities,
};

const USUAL_CELL: DVec3 = DVec3::new(64.0, 64.0, 128.0);
/// A larger level gets larger cells.
const MOST_SAMPLES: f64 = 40_000.0;
/// The game shows this share of a sample's ambient light.
const AMBIENT_SHOWN: f32 = 0.6;

/// Where a grid's samples lie.
struct Layout {
    cell: DVec3,
    first: DVec3,
    counts: DVec3,
}

impl Layout {
    fn new(world: &Model, cell: DVec3) -> Self {
        let [min, max] = [world.min, world.max].map(|it| Vec3::from(it).as_dvec3() / cell);
        Self {
            cell,
            first: min.ceil(),
            counts: (max.floor() - min.ceil() + 1.0).max(DVec3::ZERO),
        }
    }
}

/// The size of a cell, and the samples.
pub(super) fn bake(world: &Model, lighting: &Lighting) -> (DVec3, Vec<GridLight>) {
    let mut layout = Layout::new(world, USUAL_CELL);
    while layout.counts.element_product() > MOST_SAMPLES {
        let mut cell = layout.cell;
        cell[layout.counts.max_position()] += 32.0;
        layout = Layout::new(world, cell);
    }
    let to_sun = lighting.atmosphere.to_sun;
    let turn = |angle: f64| (angle * 256.0 / TAU).round().rem_euclid(256.0) as u8;
    let sample = |index: u32| {
        let [columns, rows, _] = layout.counts.as_uvec3().to_array();
        let place = [
            index % columns,
            index / columns % rows,
            index / columns / rows,
        ];
        let point = (layout.first + DVec3::from(place.map(f64::from))) * layout.cell;
        lighting
            .rooms
            .is_none_or(|it| it.holds(point))
            .then_some(())?;
        let light = (lighting.near(Bounds::of([point])).nearby).measure(point, None, false)?;
        let shaded = lighting.shown(chicane_light::Baked { sun: 0, ..light }, Vec3::X);
        let sunlit = lighting.shown(light, to_sun.as_vec3());
        Some(GridLight {
            // The game passes over a black sample, as one inside a wall.
            ambient: stored(shaded / AMBIENT_SHOWN).map(|it| it.max(1)),
            directed: stored(sunlit - shaded),
            polar: turn(libm::acos(to_sun.z)),
            azimuth: turn(libm::atan2(to_sun.y, to_sun.x)),
        })
    };
    let indices = (0..layout.counts.element_product() as u32).into_par_iter();
    let samples = indices.map(|index| sample(index).unwrap_or_default());
    (layout.cell, samples.collect())
}

/// The grid of a compiled level.
pub(super) struct Grid {
    layout: Layout,
    samples: Vec<GridLight>,
}

impl Grid {
    pub fn of(bsp: &Bsp) -> Option<Self> {
        let entities = entities::read(&bsp.entities).ok()?;
        let cell = entities.first()?.vector("gridsize").unwrap_or(USUAL_CELL);
        let layout = Layout::new(bsp.models.first()?, cell);
        let samples = bsp.light_grid.clone();
        (layout.counts.element_product() == samples.len() as f64)
            .then_some(Self { layout, samples })
    }

    /// `None` if every sample around the point is inside a wall.
    pub fn on_face(&self, point: DVec3, normal: Vec3) -> Option<Vec3> {
        let place = point / self.layout.cell - self.layout.first;
        let counts = self.layout.counts.as_ivec3();
        let (mut sum, mut total) = (Vec3::ZERO, 0.0);
        for corner in 0..8 {
            let at =
                place.floor() + IVec3::new(corner & 1, corner >> 1 & 1, corner >> 2).as_dvec3();
            let weight = (1.0 - (at - place).abs()).element_product() as f32 + 1e-4;
            let at = at.as_ivec3().min(counts - 1).max(IVec3::ZERO);
            let sample =
                (self.samples).get(((at.z * counts.y + at.y) * counts.x + at.x) as usize)?;
            if sample.ambient != [0; 3] {
                let [(sin, up), (y, x)] = [sample.polar, sample.azimuth]
                    .map(|it| libm::sincosf(f32::from(it) * TAU as f32 / 256.0));
                let facing = normal.dot(Vec3::new(x * sin, y * sin, up)).max(0.0);
                let light = read(sample.ambient) * AMBIENT_SHOWN + read(sample.directed) * facing;
                (sum, total) = (sum + light * weight, total + weight);
            }
        }
        (total > 0.0).then(|| sum / total)
    }
}
