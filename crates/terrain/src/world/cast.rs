//! Rays against the density field.

use chicane_scene::{DVec2, Ray};

use super::{MOST_HEIGHT_METRES, World, field::Field, rect::Rect};

/// A ray is followed in legs, each of which looks up the roads and strokes once.
const LEG_METRES: f64 = 64.0;
/// A step is this share of the height above the ground, which is safe on slopes up to about 75°.
const STRIDE: f64 = 0.25;
const SHORTEST_STEP_METRES: f64 = 0.25;
/// The longest step in the air, and in rock, where nothing warns of a tunnel ahead.
const LONGEST_STEP_METRES: [f64; 2] = [16.0, 2.0];

impl World {
    /// The distance along a ray, in lengths of its direction and up to `limit`, at which it first
    /// passes from air into land. Water and buildings do not stop it. The meshes follow the same
    /// surface as nearly as their cells allow.
    pub fn cast(&self, ray: Ray, limit: f64) -> Option<f64> {
        let (speed, direction) = (ray.direction.length(), ray.direction.try_normalize()?);
        let ray = Ray { direction, ..ray };
        let [mut at, end] = self.crossing(ray)?;
        let (end, mut in_air) = (end.min(limit * speed), None);
        while at < end {
            let last = (at + LEG_METRES).min(end);
            let ends = [at, last].map(|it| Rect::at(ray.at(it).truncate()));
            let field = Field::new(self, Rect::around(ends).grown(1.0), 0);
            loop {
                let density = field.density(ray.at(at));
                if let Some(before) = in_air.filter(|_| density < 0.0) {
                    let hit = surface_between(before, at, |it| field.density(ray.at(it)));
                    return Some(hit / speed);
                }
                in_air = (density >= 0.0).then_some(at);
                if at >= last {
                    break;
                }
                let longest = LONGEST_STEP_METRES[usize::from(density < 0.0)];
                let step = (density.abs() * STRIDE).clamp(SHORTEST_STEP_METRES, longest);
                at = (at + step).min(last);
            }
        }
        None
    }

    /// The distances at which a ray enters and leaves the space that land can fill.
    fn crossing(&self, ray: Ray) -> Option<[f64; 2]> {
        let top = 2.0 * MOST_HEIGHT_METRES;
        let (low, high) = (DVec2::ZERO.extend(-top), self.rect().max.extend(top));
        let (mut enters, mut leaves) = (0.0_f64, f64::INFINITY);
        for axis in 0..3 {
            let (from, way) = (ray.origin[axis], ray.direction[axis]);
            if way != 0.0 {
                let [a, b] = [low, high].map(|side| (side[axis] - from) / way);
                (enters, leaves) = (enters.max(a.min(b)), leaves.min(a.max(b)));
            } else if !(low[axis]..=high[axis]).contains(&from) {
                return None;
            }
        }
        // From much further off, a step would be lost in rounding.
        (ray.origin.is_finite() && leaves < 1e12).then_some([enters, leaves])
    }
}

fn surface_between(mut air: f64, mut rock: f64, density: impl Fn(f64) -> f64) -> f64 {
    for _ in 0..24 {
        let middle = (air + rock) / 2.0;
        match density(middle) < 0.0 {
            true => rock = middle,
            false => air = middle,
        }
    }
    air
}
