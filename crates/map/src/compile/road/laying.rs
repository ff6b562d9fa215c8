//! The height and bank that a branch gains by lying on its parents.

/// What is added at one distance.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Lay {
    pub distance: f64,
    /// Height, and degrees of bank.
    pub values: [f64; 2],
    /// How fast they grow with distance.
    pub slopes: [f64; 2],
}

/// Lays in order of distance, joined by cubics. Beyond them nothing is added.
#[derive(Clone, Debug, Default)]
pub(super) struct Laying(Vec<Lay>);

impl Laying {
    /// `ends` has the lays inwards from the first end and from the last, and for each the distance
    /// at which the road is its own again.
    pub fn new(ends: [Option<(Vec<Lay>, f64)>; 2]) -> Self {
        let [(mut lays, free_from), (last, free_to)] = ends.map(|end| match end {
            Some((lays, free)) => (with_slopes(lays), Some(free)),
            None => (Vec::new(), None),
        });
        let has_room = free_from.zip(free_to).is_none_or(|(from, to)| from <= to);
        let free = [free_from, free_to].into_iter().flatten();
        let free = free.filter(|_| has_room).map(|distance| Lay {
            distance,
            ..Lay::default()
        });
        for lay in free.chain(last.into_iter().rev()) {
            if lays.last().is_none_or(|it| it.distance < lay.distance) {
                lays.push(lay);
            }
        }
        Self(lays)
    }

    /// The height, grade and bank to add.
    pub fn at(&self, distance: f64) -> [f64; 3] {
        let Some([first, .., last]) = self.0.get(..) else {
            return [0.0; 3];
        };
        if !(first.distance..=last.distance).contains(&distance) {
            return [0.0; 3];
        }
        let inner = &self.0[1..self.0.len() - 1];
        let index = inner.partition_point(|lay| lay.distance <= distance);
        let (from, to) = (self.0[index], self.0[index + 1]);
        let length = to.distance - from.distance;
        let t = (distance - from.distance) / length;
        let [(rise, grade), (tilt, _)] = [0, 1].map(|it| {
            let change = to.values[it] - from.values[it];
            let (a, end) = (from.slopes[it] * length, to.slopes[it] * length);
            let (b, c) = (3.0 * change - 2.0 * a - end, a + end - 2.0 * change);
            let value = from.values[it] + t * (a + t * (b + t * c));
            (value, (a + t * (2.0 * b + 3.0 * t * c)) / length)
        });
        [rise, grade, tilt]
    }
}

fn with_slopes(mut lays: Vec<Lay>) -> Vec<Lay> {
    lays.dedup_by_key(|lay| lay.distance);
    for index in 0..lays.len() {
        let before = lays[index.saturating_sub(1)];
        let after = lays[(index + 1).min(lays.len() - 1)];
        let length = after.distance - before.distance;
        if length != 0.0 {
            lays[index].slopes = [0, 1].map(|it| (after.values[it] - before.values[it]) / length);
        }
    }
    lays
}
