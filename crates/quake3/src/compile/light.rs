//! The light at a point, as a factor of a picture's stored colour.

use std::cell::Cell;

use chicane_collision::Rooms;
use chicane_light::{Baked, Gauge, Nearby};
use chicane_scene::{Atmosphere, Bounds, DVec3};
use glam::Vec3;

use super::{Lights, Plan, UNITS_PER_METRE, grid::Grid, positions};
use crate::bsp::Bsp;

/// The game multiplies stored light by this.
const GAIN: f32 = 4.0;

pub(super) struct Lighting<'a> {
    pub atmosphere: &'a Atmosphere,
    pub rooms: Option<&'a Rooms>,
    gauge: Gauge,
    /// That of the level which is being added to.
    grid: Option<Grid>,
}

/// The light within one box.
pub(super) struct Meter<'a> {
    lighting: &'a Lighting<'a>,
    pub nearby: Nearby<'a>,
    /// The last light and normal, and how they show. Most luxels are lit as their neighbours are.
    last: Cell<Option<((Baked, Vec3), Vec3)>>,
}

impl<'a> Lighting<'a> {
    pub fn new(plan: &Plan, base: Option<&Bsp>, lights: Lights<'a>) -> Self {
        let mut casters = Vec::new();
        for shapes in plan.all_shapes() {
            for sheet in &shapes.sheets {
                let triangles = sheet.triangles.iter().map(positions);
                casters.extend(triangles.zip(sheet.finish.shade.into_iter().cycle()));
            }
            for patch in &shapes.patches {
                let triangles = patch.chart(f64::INFINITY).0.triangles.into_iter();
                let triangles = triangles.map(|it| positions(&it.corners));
                casters.extend(triangles.zip(patch.finish.shade.into_iter().cycle()));
            }
        }
        let (to_sun, unit) = (lights.atmosphere.to_sun, 1.0 / UNITS_PER_METRE);
        Self {
            atmosphere: lights.atmosphere,
            rooms: lights.rooms,
            gauge: Gauge::new(casters.into_iter(), to_sun, lights.lamps, unit),
            grid: base.and_then(Grid::of),
        }
    }

    pub fn near(&self, bounds: Bounds) -> Meter<'_> {
        Meter {
            lighting: self,
            nearby: self.gauge.near(bounds),
            last: Cell::default(),
        }
    }

    /// The game multiplies sRGB colours, not amounts of light.
    pub fn shown(&self, light: Baked, normal: Vec3) -> Vec3 {
        let linear = light.irradiance(self.atmosphere, normal.as_dvec3());
        linear.map(|channel| libm::powf(channel, 1.0 / 2.2)).into()
    }

    /// For a face that is buried as far as can be told.
    pub fn in_shade(&self, normal: Vec3) -> Vec3 {
        let (sun, sky) = (0, 96);
        self.shown(
            Baked {
                sun,
                sky,
                ..Baked::OPEN
            },
            normal,
        )
    }
}

impl Meter<'_> {
    /// `None` inside a solid.
    pub fn on_face(&self, point: DVec3, normal: Vec3, two_sided: bool) -> Option<Vec3> {
        let grid = self.lighting.grid.as_ref();
        grid.and_then(|it| it.on_face(point, normal)).or_else(|| {
            let light = self.nearby.measure(point, Some(normal), two_sided)?;
            let same = self.last.get().filter(|it| it.0 == (light, normal));
            let shown = same.map_or_else(|| self.lighting.shown(light, normal), |it| it.1);
            self.last.set(Some(((light, normal), shown)));
            Some(shown)
        })
    }
}

pub(super) fn stored(light: Vec3) -> [u8; 3] {
    (light * (255.0 / GAIN)).round().as_u8vec3().to_array()
}

pub(super) fn read(stored: [u8; 3]) -> Vec3 {
    Vec3::from(stored.map(f32::from)) * (GAIN / 255.0)
}
