//! POD's light is in its vertices, so a shadow that falls between them is lost. This splits the
//! ground where that would be seen most, as under a bridge.

use std::collections::BinaryHeap;

use chicane_light::Sight;
use chicane_scene::DVec3;

use super::surface::{Surface, Triangle};

/// In metres: no shorter side is split, and the sun is tried at about this spacing.
const SHORTEST: f64 = 7.0;
const SPACING: f64 = 5.0;
const MOST_STEPS: f64 = 10.0;
const SUN_REACH: f64 = 200.0;
/// Square metres of wrong light, beside the race, that are not worth a split.
const NEGLIGIBLE: f64 = 8.0;

fn longest_side(triangle: &Triangle) -> (f64, [usize; 2]) {
    let sides = [[0, 1], [1, 2], [2, 0]].map(|ends| {
        let [from, to] = ends.map(|it| triangle.corners[it].position);
        (from.distance(to), ends.map(|it| triangle.vertices[it]))
    });
    (sides.into_iter()).fold(sides[0], |a, b| if b.0 > a.0 { b } else { a })
}

/// The weighted area that the light of its corners gets wrong.
fn misfit(triangle: &Triangle, sight: &Sight, to_sun: DVec3) -> f64 {
    let (area, length) = (triangle.area(), longest_side(triangle).0);
    let normal = area.normalize();
    let is_lit_ground = triangle.look.skin.is_some() && normal.z > 0.7 && normal.dot(to_sun) > 0.0;
    if !is_lit_ground || length < SHORTEST {
        return 0.0;
    }
    let sun = |point: DVec3| {
        let eye = point + normal * 0.5;
        f64::from(sight.is_clear(eye, eye + to_sun * SUN_REACH))
    };
    let ([a, b, c], steps) = (
        triangle.positions(),
        (length / SPACING).min(MOST_STEPS) as u32 + 1,
    );
    let lights = DVec3::from([a, b, c].map(sun));
    let places = (0..steps).flat_map(|u| (0..steps - u).map(move |v| [u, v]));
    let errors = places.map(|place| {
        let [u, v] = place.map(|it| (f64::from(it) + 1.0 / 3.0) / f64::from(steps));
        let error = sun(a + (b - a) * u + (c - a) * v) - lights.dot(DVec3::new(1.0 - u - v, u, v));
        error * error
    });
    let mean = errors.sum::<f64>() / f64::from(steps * (steps + 1) / 2);
    mean * area.length() * triangle.care.weight.min(1.0)
}

impl Surface {
    /// Adds about `spare` triangles at most.
    pub fn catch_shadows(&mut self, sight: &Sight, to_sun: DVec3, spare: usize) {
        let entry = |(index, triangle): (usize, &Triangle)| {
            let misfit = misfit(triangle, sight, to_sun);
            (misfit > NEGLIGIBLE).then_some((misfit.to_bits(), index))
        };
        let mut queue = BinaryHeap::from_iter(self.all().filter_map(entry));
        let most = self.count + spare;
        while self.count < most
            && let Some((_, index)) = queue.pop()
        {
            let Some(triangle) = &self.triangles[index] else {
                continue;
            };
            for index in self.split(longest_side(triangle).1) {
                queue.extend(
                    self.triangles[index]
                        .as_ref()
                        .and_then(|it| entry((index, it))),
                );
            }
        }
    }

    /// Halves every triangle on a side, so that no T-junction is made. Returns the halves.
    fn split(&mut self, ends: [usize; 2]) -> Vec<usize> {
        let [from, to] = ends.map(|it| self.vertices[it].position);
        let middle = self.vertex_at(from.midpoint(to));
        let mut halves = Vec::new();
        for index in Vec::from_iter(self.along(ends).map(|it| it.0)) {
            let Some(whole) = self.triangles[index].filter(|it| !it.vertices.contains(&middle))
            else {
                continue;
            };
            let [Some(a), Some(b)] = ends.map(|it| whole.corner_of(it)) else {
                continue;
            };
            self.remove(index);
            for moved in [a, b] {
                let mut half = whole;
                half.vertices[moved] = middle;
                half.corners[moved] = whole.corners[a].towards(whole.corners[b], 0.5);
                half.corners[moved].position = self.vertices[middle].position;
                halves.push(self.insert(half));
            }
        }
        halves
    }
}
