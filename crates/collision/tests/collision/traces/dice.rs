//! Seeded numbers, and awkward queries made of them.

use chicane_collision::trace::{Hull, Query, Trace, contents};
use glam::Vec3;

pub struct Dice(pub u64);

impl Dice {
    pub fn below(&mut self, count: usize) -> usize {
        self.0 = (self.0.wrapping_mul(6364136223846793005)).wrapping_add(1442695040888963407);
        (self.0 >> 33) as usize % count
    }

    pub fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.below(choices.len())]
    }

    /// Each part is from −1 to 1.
    pub fn vector(&mut self) -> Vec3 {
        Vec3::from([(); 3].map(|()| self.below(2_000_001) as f32 / 1e6 - 1.0))
    }

    /// Often from where the last one stopped, from a patch, or along the grid, where results tie.
    pub fn query(&mut self, hull: &Hull, last: &(Query, Trace)) -> Query {
        let model = if self.below(10) == 0 {
            self.below(hull.models.len())
        } else {
            0
        };
        let (min, max) = (
            Vec3::from(hull.models[model].min),
            Vec3::from(hull.models[model].max),
        );
        let player = [Vec3::new(-15.0, -15.0, -24.0), Vec3::new(15.0, 15.0, 32.0)];
        let uneven = [self.vector() * 30.0 - 25.0, self.vector() * 30.0 + 25.0];
        let mut size = self
            .pick(&[[Vec3::ZERO; 2], player, uneven])
            .map(Vec3::into);
        let anywhere = (min + max) / 2.0 + (max - min) * 0.6 * self.vector();
        let start = match self.below(5) {
            0 => anywhere,
            1 => (anywhere / 8.0).round() * 8.0,
            2 if !hull.patches.is_empty() => {
                let patch = &hull.patches[self.below(hull.patches.len())];
                let offset = (self.vector() * self.pick(&[1.0, 3.0])).round() * 16.0;
                Vec3::from(self.pick(&patch.points)) + offset
            }
            _ => {
                size = [last.0.mins, last.0.maxs];
                Vec3::from(last.1.end) + self.vector() * self.pick(&[0.0, 0.0, 0.25])
            }
        };
        let (way, normal) = (self.vector(), Vec3::from(last.1.plane.normal));
        let way = self.pick(&[way, way.round(), way - normal * way.dot(normal)]);
        let length = self.pick(&[
            0.0, 0.2, 16.0, 64.0, 300.0, 300.0, 4000.0, 50_000.0, 200_000.0,
        ]);
        Query {
            start: start.into(),
            end: (start + way * length).into(),
            mins: size[0],
            maxs: size[1],
            mask: self.pick(&[contents::STOPS_PLAYERS, contents::ALL, contents::LIQUID]),
            model: model as u32,
        }
    }
}
