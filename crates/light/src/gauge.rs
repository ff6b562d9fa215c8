//! Light at any point, for lightmaps. It is measured as at a scene's vertices, so both look alike.

use chicane_scene::{Bounds, DVec3, Light};
use glam::Vec3;

use crate::{
    Baked,
    gather::{Meter, Place},
    lamps::Lamp,
    occluders::{Occluders, sort},
};

/// How many metres above a face its light is measured.
const LIFT: f32 = 0.03;

/// How a triangle stops light.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Shade {
    /// It has holes, and stops half.
    pub see_through: bool,
    /// Its back is not the inside of anything.
    pub two_sided: bool,
    /// It is part of a prop, which stops no lamp.
    pub is_prop: bool,
}

/// Triangles, a sun and lamps.
pub struct Gauge {
    occluders: Occluders,
    to_sun: Vec3,
    lamps: Vec<Lamp>,
    metres_per_unit: f64,
}

/// A [`Gauge`] with just the lamps that reach one box.
pub struct Nearby<'a> {
    meter: Meter<'a>,
    metres_per_unit: f64,
}

impl Gauge {
    /// Triangles are anticlockwise from the front.
    pub fn new(
        triangles: impl Iterator<Item = ([DVec3; 3], Shade)>,
        to_sun: DVec3,
        lights: &[Light],
        metres_per_unit: f64,
    ) -> Self {
        let in_metres = |point: DVec3| (point * metres_per_unit).as_vec3();
        let triangles = triangles.map(|(corners, shade)| {
            let sort = (u8::from(shade.see_through) * sort::VEIL)
                | (u8::from(shade.two_sided) * sort::SHEET)
                | (u8::from(shade.is_prop) * sort::PROP);
            (corners.map(in_metres), sort)
        });
        let lamps = lights.iter().map(|light| Lamp {
            position: in_metres(light.position),
            radius: (light.radius * metres_per_unit) as f32,
            shine: light.shine.into(),
        });
        Self {
            occluders: Occluders::new(triangles),
            to_sun: to_sun.as_vec3().normalize_or(Vec3::Z),
            lamps: lamps.collect(),
            metres_per_unit,
        }
    }

    /// Makes ready to measure within a box.
    pub fn near(&self, bounds: Bounds) -> Nearby<'_> {
        let [min, max] = [bounds.min, bounds.max].map(|it| (it * self.metres_per_unit).as_vec3());
        let reaches = |it: &&Lamp| it.position.max(min).min(max).distance(it.position) < it.radius;
        let lamps = self.lamps.iter().filter(reaches).copied().collect();
        Nearby {
            meter: Meter::new(&self.occluders, self.to_sun, lamps),
            metres_per_unit: self.metres_per_unit,
        }
    }
}

impl Nearby<'_> {
    /// The light at a point of a face with this normal or, with none, in the air. `None` inside a solid.
    pub fn measure(&self, point: DVec3, normal: Option<Vec3>, two_sided: bool) -> Option<Baked> {
        let point = (point * self.metres_per_unit).as_vec3();
        let lift = normal.unwrap_or_default() * (LIFT + point.abs().max_element() * 1e-6);
        let place = Place {
            point: point + lift,
            normal,
            behind: two_sided.then_some(point - lift),
        };
        (!self.meter.is_buried(place)).then(|| self.meter.measure(place))
    }
}
