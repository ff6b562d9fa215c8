//! The line that the autopilot follows, measured as seen from above. So a ladder has no length, and
//! heading for what comes after it leads up.

use glam::{Vec2, Vec3};

/// How far along the line one step may lead. A spiral's next turn is further.
const STRIDE: f32 = 64.0;
/// A teleporter that ends further than this from the rest of the line does not lead along it.
const ASTRAY: f32 = 96.0;

#[derive(Clone, Debug)]
pub(super) struct Path {
    /// At the feet, in Quake's units. There are at least two.
    points: Vec<Vec3>,
    distances: Vec<f32>,
}

impl Path {
    pub fn new(points: Vec<Vec3>) -> Option<Self> {
        let mut distances = vec![0.0];
        distances.extend(points.windows(2).scan(0.0, |sum, pair| {
            *sum += (pair[1] - pair[0]).truncate().length();
            Some(*sum)
        }));
        let path = Self { points, distances };
        (path.length() > 0.0).then_some(path)
    }

    pub fn length(&self) -> f32 {
        self.distances[self.distances.len() - 1]
    }

    fn segment(&self, along: f32) -> usize {
        let after = self.distances.partition_point(|&it| it <= along);
        after.clamp(1, self.points.len() - 1) - 1
    }

    pub fn point(&self, along: f32) -> Vec3 {
        let at = self.segment(along);
        let part =
            (along - self.distances[at]) / (self.distances[at + 1] - self.distances[at]).max(1e-3);
        self.points[at].lerp(self.points[at + 1], part.clamp(0.0, 1.0))
    }

    /// For each segment from `from` to `to`, its place that is nearest to a point.
    fn nearest(&self, point: Vec2, from: f32, to: f32) -> impl Iterator<Item = f32> {
        (self.segment(from)..=self.segment(to)).map(move |at| {
            let (start, end) = (self.points[at].truncate(), self.points[at + 1].truncate());
            let past = (point - start).dot((end - start).normalize_or_zero());
            (self.distances[at] + past.max(0.0))
                .min(self.distances[at + 1])
                .min(to)
                .max(from)
        })
    }

    /// The place of a walker that was just at `along`. It never goes back.
    pub fn follow(&self, feet: Vec3, along: f32) -> f32 {
        let away = |&place: &f32| (self.point(place) - feet).truncate().length();
        let places = self.nearest(feet.truncate(), along, along + STRIDE);
        places
            .min_by(|a, b| away(a).total_cmp(&away(b)))
            .unwrap_or(along)
    }

    /// The place of a walker that has been put somewhere: the first after `along` that is about
    /// as near as any, since a circuit passes it in each lap.
    pub fn find(&self, feet: Vec3, along: f32) -> Option<f32> {
        let away = |&place: &f32| self.point(place).distance(feet);
        let places = || self.nearest(feet.truncate(), along, self.length());
        let least = places().map(|it| away(&it)).fold(f32::MAX, f32::min);
        places().find(|it| away(it) <= ASTRAY.min(least + 1.0))
    }
}
