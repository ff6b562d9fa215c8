//! Measures the light at one place. Every place uses the same rays, so the result has no noise.

use std::{array, sync::LazyLock};

use glam::Vec3;

use crate::{
    Baked,
    lamps::{Lamp, Lamps},
    occluders::{Occluders, Ray, sort},
    tree::{Extent, Searches},
};

/// Nothing farther than this many metres hides the sky.
pub(crate) const SKY_REACH: f32 = 30.0;
/// Nothing farther than this many metres hides the sun.
pub(crate) const SUN_REACH: f32 = 400.0;
/// The sun's radius in radians. It is wide, because vertices are too far apart for hard shadows.
pub(crate) const SUN_SPREAD: f32 = 0.04;
/// What is this near to a lamp is its housing, and casts no shadow.
const HOUSING: f32 = 0.5;
const EVERY_OTHER: Searches = 0x5555_5555;

const SKY_RAY_COUNT: usize = 20;
static SKY_RAYS: LazyLock<[[f32; 2]; SKY_RAY_COUNT]> = LazyLock::new(disc);
static SUN_RAYS: LazyLock<[[f32; 2]; 6]> = LazyLock::new(disc);

/// Points spread evenly over the unit disc, as a sunflower's seeds are.
fn disc<const N: usize>() -> [[f32; 2]; N] {
    array::from_fn(|index| {
        let (sin, cos) = libm::sincosf(index as f32 * 2.399_963);
        let radius = ((index as f32 + 0.5) / N as f32).sqrt();
        [cos * radius, sin * radius]
    })
}

/// Where light is measured.
#[derive(Clone, Copy)]
pub(crate) struct Place {
    pub point: Vec3,
    /// The way that its face looks. A probe has none.
    pub normal: Option<Vec3>,
    /// The point on the other side of a two-sided face.
    pub behind: Option<Vec3>,
}

pub(crate) struct Meter<'a> {
    occluders: &'a Occluders,
    to_sun: Vec3,
    lamps: Lamps,
}

impl<'a> Meter<'a> {
    pub fn new(occluders: &'a Occluders, to_sun: Vec3, lamps: Vec<Lamp>) -> Self {
        Self {
            occluders,
            to_sun,
            lamps: Lamps::new(lamps),
        }
    }

    /// Whether a place is inside a solid, or under the ground.
    pub fn is_buried(&self, place: Place) -> bool {
        let normal = place.normal.unwrap_or(Vec3::Z);
        let reach = SKY_REACH;
        let inside = |way| self.occluders.enclose(place.point, Ray { way, reach });
        inside(normal) || (normal.z.abs() < 0.7 && inside(Vec3::Z))
    }

    pub fn measure(&self, place: Place) -> Baked {
        let level = |share: f32| (share * 255.0).round() as u8;
        let lamps = self.lamplight(place).to_array();
        Baked {
            sun: level(self.sun(place)),
            sky: level(self.sky(place)),
            lamps: lamps.map(|light| (light.sqrt() * 128.0).round() as u8),
        }
    }

    /// The share of the rays that get through. A prop does not shade its own probe.
    fn open<const N: usize>(&self, place: Place, rays: &[Ray; N]) -> f32 {
        let passes = |sort: u8| match sort {
            _ if sort & sort::PROP != 0 && place.normal.is_none() => Searches::MAX,
            _ if sort & sort::VEIL != 0 => EVERY_OTHER,
            _ => 0,
        };
        let blocked = self.occluders.block(place.point, rays, passes);
        (N as u32 - blocked.count_ones()) as f32 / N as f32
    }

    fn sun(&self, mut place: Place) -> f32 {
        if place.normal.is_some_and(|it| it.dot(self.to_sun) < 0.0) {
            let Some(behind) = place.behind else {
                return 0.0;
            };
            place.point = behind;
        }
        let (across, along) = self.to_sun.any_orthonormal_pair();
        let rays = SUN_RAYS.map(|[x, y]| Ray {
            way: self.to_sun + (across * x + along * y) * SUN_SPREAD,
            reach: SUN_REACH,
        });
        self.open(place, &rays)
    }

    fn sky(&self, place: Place) -> f32 {
        let normal = place.normal.unwrap_or(Vec3::Z);
        let (across, along) = normal.any_orthonormal_pair();
        let disc = &*SKY_RAYS;
        let rays: [Ray; SKY_RAY_COUNT] = array::from_fn(|index| {
            let [x, y] = disc[index];
            let way = across * x + along * y + normal * (1.0 - x * x - y * y).sqrt();
            // Near things stop all the rays and far ones few. The ground is no obstacle to a wall:
            // its light is the atmosphere's `bounce`.
            let reach = if way.z < 0.0 {
                0.04
            } else {
                [1.0, 0.3, 0.6][index % 3]
            };
            let reach = reach * SKY_REACH;
            Ray { way, reach }
        });
        self.open(place, &rays)
    }

    fn lamplight(&self, place: Place) -> Vec3 {
        let shine = |lamp: &Lamp| {
            let offset = lamp.position - place.point;
            let distance = offset.length();
            let fade = 1.0 - (distance / lamp.radius) * (distance / lamp.radius);
            let way = offset.normalize_or(Vec3::Z);
            let (from, facing) = match (place.normal.map_or(0.7, |it| it.dot(way)), place.behind) {
                (facing @ ..0.0, Some(behind)) => (behind, -facing),
                (facing, _) => (place.point, facing),
            };
            let passes = |sort: u8| (sort & (sort::VEIL | sort::PROP) != 0).into();
            let reach = distance - HOUSING;
            let is_lit = fade > 0.0
                && facing > 0.0
                && self.occluders.block(from, &[Ray { way, reach }], passes) == 0;
            is_lit.then(|| lamp.shine * (fade * fade * (0.3 + 0.7 * facing)))
        };
        let near = self.lamps.reaching(Extent::of([place.point]));
        near.iter().filter_map(shine).sum()
    }
}
