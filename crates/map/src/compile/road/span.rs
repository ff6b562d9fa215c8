//! Fits a cubic Bézier curve between each two handles.
//!
//! Seen from above it is a centripetal Catmull-Rom spline with two changes: its arms are as long as
//! a circle's, so that loops are round, and its tangents lean towards straights, as Akima's do, so
//! that those stay straight. Height, width and bank never leave the range of their two handles.

use std::ops::{Add, Mul, Sub};

use chicane_scene::{Bounds, DVec2, DVec3};

use crate::source::Handle;

/// How many chords measure a span.
pub(super) const STEPS: usize = 16;
/// Handles that are nearer than this, seen from above, are in one place.
const TINY: f64 = 1e-6;

/// The road from one handle to the next.
#[derive(Clone, Debug)]
pub(super) struct Span {
    pub points: [DVec3; 4],
    pub widths: [f64; 4],
    pub banks: [f64; 4],
    /// The way ahead, where the curve itself has none.
    pub heading: DVec2,
    /// The distance along the road at each end of its chords.
    pub marks: [f64; STEPS + 1],
    pub bounds: Bounds,
}

pub(super) fn bezier<T>([a, b, c, d]: [T; 4], t: f64) -> T
where
    T: Copy + Add<Output = T> + Sub<Output = T> + Mul<f64, Output = T>,
{
    // Measured from the first control, so that equal controls give exactly their value.
    let s = 1.0 - t;
    a + (b - a) * (3.0 * s * s * t) + (c - a) * (3.0 * s * t * t) + (d - a) * (t * t * t)
}

impl Span {
    pub fn step_point(&self, step: usize) -> DVec3 {
        bezier(self.points, step as f64 / STEPS as f64)
    }

    pub fn velocity(&self, t: f64) -> DVec3 {
        let ([a, b, c, d], s) = (self.points, 1.0 - t);
        (b - a) * (s * s) + (c - b) * (2.0 * s * t) + (d - c) * (t * t)
    }

    pub fn parameter(&self, distance: f64) -> f64 {
        let step = self.marks[1..STEPS].partition_point(|&mark| mark <= distance);
        let (from, to) = (self.marks[step], self.marks[step + 1]);
        let share = (distance - from) / (to - from).max(f64::MIN_POSITIVE);
        (step as f64 + share.clamp(0.0, 1.0)) / STEPS as f64
    }

    pub fn distance(&self, t: f64) -> f64 {
        let step = ((t * STEPS as f64) as usize).min(STEPS - 1);
        let (from, to) = (self.marks[step], self.marks[step + 1]);
        from + (to - from) * (t * STEPS as f64 - step as f64)
    }
}

/// The straight lines between handles, seen from above.
struct Chords {
    ways: Vec<DVec2>,
    lengths: Vec<f64>,
    closed: bool,
}

impl Chords {
    fn new(handles: &[Handle], closed: bool) -> Self {
        let ends = handles.iter().zip(handles.iter().cycle().skip(1));
        let chords = ends.map(|(from, to)| (to.position - from.position).truncate());
        let chords = Vec::from_iter(chords.take(handles.len() - usize::from(!closed)));
        let way = |chord: &DVec2| (chord.length() > TINY).then(|| *chord / chord.length());
        let mut last = chords.iter().find_map(way).unwrap_or(DVec2::X);
        let ways = chords.iter().map(|chord| {
            last = way(chord).unwrap_or(last);
            last
        });
        Self {
            ways: ways.collect(),
            lengths: chords.iter().map(|chord| chord.length()).collect(),
            closed,
        }
    }

    /// The chord that starts `offset` handles from this one.
    fn beside(&self, handle: usize, offset: isize) -> Option<usize> {
        let (index, count) = (handle as isize + offset, self.ways.len() as isize);
        (self.closed || (0..count).contains(&index)).then(|| index.rem_euclid(count) as usize)
    }

    /// The way through a handle that has a chord on each side.
    fn tangent(&self, handle: usize) -> Option<DVec2> {
        let way = |offset| self.beside(handle, offset).map(|chord| self.ways[chord]);
        let (before, after) = (way(-1)?, way(0)?);
        let own = before.distance(after);
        let turn = |a: DVec2, b: Option<DVec2>| b.map_or(own, |b| a.distance(b)) + 0.15 * own;
        let blend = before * turn(after, way(1)) + after * turn(before, way(-2));
        Some(match before.dot(after) < -0.999 {
            true => before.perp(),
            false => blend.normalize_or(after),
        })
    }

    /// How far the control point of a chord's end lies from its handle.
    fn arm(&self, chord: usize, neighbour: Option<usize>, tangent: DVec2) -> f64 {
        let length = self.lengths[chord];
        let round = 2.0 * length / (3.0 * (1.0 + tangent.dot(self.ways[chord]).max(0.0)));
        let other = neighbour.map(|it| self.lengths[it]).filter(|&it| it > TINY);
        let (own, other) = (length.sqrt(), other.unwrap_or(length).sqrt());
        round * (2.0 * other / (own + other).max(TINY)).min(1.0)
    }
}

/// The spans through at least two handles. `ends` fixes the way through the first and the last.
pub(super) fn fit(handles: &[Handle], closed: bool, ends: [Option<DVec2>; 2]) -> Vec<Span> {
    let chords = Chords::new(handles, closed);
    let (count, last) = (chords.ways.len(), handles.len() - 1);
    let next = |handle: usize| (handle + 1) % handles.len();
    let mut known = Vec::from_iter((0..=last).map(|handle| chords.tangent(handle)));
    (known[0], known[last]) = (ends[0].or(known[0]), ends[1].or(known[last]));
    let tangent = |handle: usize, other: usize, way: DVec2| {
        let relaxed = || (way * 3.0 - known[other].unwrap_or(way)).normalize_or(way);
        known[handle].unwrap_or_else(relaxed)
    };
    let tangents = Vec::from_iter((0..count).map(|it| {
        let way = chords.ways[it];
        [tangent(it, next(it), way), tangent(next(it), it, way)]
    }));
    let arms = Vec::from_iter((0..count).map(|it| {
        let neighbours = [-1, 1].map(|offset| chords.beside(it, offset));
        [0, 1].map(|end| chords.arm(it, neighbours[end], tangents[it][end]))
    }));

    let controls = |chord: usize, value: fn(&Handle) -> f64| {
        let rise = |it: usize| value(&handles[next(it)]) - value(&handles[it]);
        let grade = |it: usize| rise(it) / chords.lengths[it].max(TINY);
        let steepest = |it: usize, end: usize| rise(it).abs() / arms[it][end].max(TINY);
        let slope = |handle| match (chords.beside(handle, -1), chords.beside(handle, 0)) {
            (Some(a), Some(b)) if grade(a) * grade(b) > 0.0 => {
                let mean = 2.0 * grade(a) * grade(b) / (grade(a) + grade(b));
                let most = steepest(a, 1).min(steepest(b, 0));
                mean.abs().min(most).copysign(mean)
            }
            (Some(only), None) | (None, Some(only)) => grade(only),
            _ => 0.0,
        };
        let (from, to) = (value(&handles[chord]), value(&handles[next(chord)]));
        let leaves = from + slope(chord) * arms[chord][0];
        [from, leaves, to - slope(chord + 1) * arms[chord][1], to]
    };
    let mut distance = 0.0;
    let spans = (0..count).map(|it| {
        let [from, to] = [it, next(it)].map(|handle| handles[handle].position.truncate());
        let [leaves, arrives] = [0, 1].map(|end| tangents[it][end] * arms[it][end]);
        let plan = [from, from + leaves, to - arrives, to];
        let heights = controls(it, |handle| handle.position.z);
        let points = std::array::from_fn(|index| plan[index].extend(heights[index]));
        let mut span = Span {
            points,
            widths: controls(it, |handle| handle.width),
            banks: controls(it, |handle| handle.bank),
            heading: tangents[it][0],
            marks: [distance; STEPS + 1],
            bounds: Bounds::of(points),
        };
        let mut before = points[0];
        for step in 1..=STEPS {
            let point = span.step_point(step);
            distance += point.distance(std::mem::replace(&mut before, point));
            span.marks[step] = distance;
        }
        span
    });
    spans.collect()
}
