//! From a path on the grid to a smooth line, as seen from above.

use chicane_scene::DVec2;

/// The distance between a finished road's points.
pub(super) const SPACING: f64 = 5.0;
/// Turns are this much wider than the limit. The rest is for the spline that will join the points.
const SPLINE_MARGIN: f64 = 1.08;

/// Ramer-Douglas-Peucker: drops the points that lie within `tolerance` of what remains.
pub(super) fn thin(points: &[DVec2], tolerance: f64) -> Vec<DVec2> {
    let [first, inner @ .., last] = points else {
        return points.into();
    };
    let chord = *last - *first;
    let away = |point: DVec2| {
        let share = (point - *first).dot(chord) / chord.length_squared().max(f64::MIN_POSITIVE);
        point.distance(*first + chord * share.clamp(0.0, 1.0))
    };
    match super::survey::least(1..=inner.len(), |&it| -away(points[it])) {
        Some(farthest) if away(points[farthest]) > tolerance => {
            let mut kept = thin(&points[..=farthest], tolerance);
            kept.pop();
            kept.extend(thin(&points[farthest..], tolerance));
            kept
        }
        _ => vec![*first, *last],
    }
}

/// A line through points. An open one keeps its ends through every change.
pub(super) struct Curve {
    pub points: Vec<DVec2>,
    pub closed: bool,
}

impl Curve {
    /// Rounds the corners and spaces the points evenly. It fails if a turn stays too tight.
    pub fn smooth(mut self, cell: f64, turn_radius: f64) -> Option<Self> {
        // Chaikin cuts a quarter off each side, which on a long one would stray from the path.
        self.split(4.0 * cell);
        for _ in 0..4 {
            self.cut_corners();
        }
        for _ in 0..60 {
            self.space_evenly();
            if self.is_gentle(SPLINE_MARGIN * turn_radius) {
                return Some(self);
            }
            for _ in 0..12 {
                self.ease_turns(1.12 * SPLINE_MARGIN * turn_radius);
            }
        }
        None
    }

    /// Whether no turn is tighter than `radius`.
    pub fn is_gentle(&self, radius: f64) -> bool {
        self.corners().all(|it| self.curvature(it) * radius <= 1.0)
    }

    /// Whether parts that are far apart along a closed line come within `clearance`.
    pub fn overlaps(&self, clearance: f64) -> bool {
        let (count, apart) = (self.points.len(), (2.0 * clearance / SPACING) as usize + 1);
        (0..count).any(|first| {
            let mut second = first + apart;
            while second < count.min(first + count.saturating_sub(apart)) {
                let spare = self.points[first].distance(self.points[second]) - clearance;
                if spare < 0.0 {
                    return true;
                }
                second += 1 + (spare / SPACING) as usize;
            }
            false
        })
    }

    pub fn sides(&self) -> impl Iterator<Item = (DVec2, DVec2)> {
        let first = self.points.first().filter(|_| self.closed);
        let ends = self.points.iter().skip(1).chain(first);
        self.points.iter().copied().zip(ends.copied())
    }

    /// Takes new points. An open line's ends are not among them.
    fn replace(&mut self, mut inner: Vec<DVec2>) {
        if !self.closed {
            inner.insert(0, self.points[0]);
            inner.extend(self.points.last());
        }
        self.points = inner;
    }

    fn split(&mut self, longest: f64) {
        let parts = self.sides().flat_map(|(from, to)| {
            let count = (from.distance(to) / longest).ceil().max(1.0);
            (0..count as u32).map(move |it| from + (to - from) * (f64::from(it) / count))
        });
        self.replace(parts.skip(usize::from(!self.closed)).collect());
    }

    fn cut_corners(&mut self) {
        let cut = |(from, to)| [from * 0.75 + to * 0.25, from * 0.25 + to * 0.75];
        self.replace(self.sides().flat_map(cut).collect());
    }

    pub fn space_evenly(&mut self) {
        let length: f64 = self.sides().map(|(from, to)| from.distance(to)).sum();
        let count = (length / SPACING).ceil().max(1.0) as usize;
        let (mut points, mut passed) = (vec![self.points[0]], 0.0);
        for (from, to) in self.sides() {
            let side = from.distance(to);
            while points.len() < count {
                let along = length * points.len() as f64 / count as f64 - passed;
                if along >= side {
                    break;
                }
                points.push(from + (to - from) * (along / side));
            }
            passed += side;
        }
        self.replace(points.split_off(usize::from(!self.closed)));
    }

    fn corners(&self) -> std::ops::Range<usize> {
        let ends = usize::from(!self.closed);
        ends..self.points.len() - ends
    }

    fn around(&self, corner: usize) -> [DVec2; 3] {
        let count = self.points.len();
        [corner + count - 1, corner, corner + 1].map(|it| self.points[it % count])
    }

    /// The change of direction for each metre.
    fn curvature(&self, corner: usize) -> f64 {
        let [before, here, after] = self.around(corner);
        let (into, out) = (here - before, after - here);
        let turn = (out / out.length()).distance(into / into.length());
        2.0 * turn / (into.length() + out.length())
    }

    /// Spreads the turns that are tighter than `radius` over their neighbours.
    fn ease_turns(&mut self, radius: f64) {
        for corner in self.corners() {
            if self.curvature(corner) * radius > 1.0 {
                let [before, here, after] = self.around(corner);
                self.points[corner] = here * 0.5 + (before + after) * 0.25;
            }
        }
    }
}
