//! The middle of a road, measured by distance.

use std::sync::{Arc, OnceLock};

use chicane_scene::{DMat3, DVec2, DVec3, sin_cos_degrees};

use super::{
    Family, KERB_METRES,
    junction::Junction,
    laying::Laying,
    rings::Rings,
    span::{self, STEPS, Span, bezier},
};
use crate::source::{Handle, Sides, Source};

/// A kerb widens from nothing over this length, so that a wall beside it has no corner to hit.
const KERB_TAPER_METRES: f64 = 8.0;

/// The smooth line through a road's handles, with its ends laid on the roads that it forks from and
/// joins. Distances are along it, from the first handle, in the map's units.
#[derive(Clone, Debug)]
pub struct Spline {
    pub(super) handles: Vec<Handle>,
    spans: Vec<Span>,
    closed: bool,
    /// A metre, in the map's units.
    pub(crate) metre: f64,
    /// Where it forks and where it joins.
    pub(crate) junctions: Vec<Junction>,
    pub(super) laying: Laying,
    /// Whether the left and right kerb taper at its first end, and at its last.
    pub(super) tapers: [[bool; 2]; 2],
    rings: OnceLock<Option<Arc<Rings>>>,
}

/// A cross-section of a road.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Station {
    /// The middle. The carriageway is [`LIFT_METRES`](super::LIFT_METRES) above it.
    pub position: DVec3,
    /// The unit vector along the road.
    pub ahead: DVec3,
    /// The unit vector across the banked carriageway.
    pub left: DVec3,
    /// The carriageway's unit normal.
    pub up: DVec3,
    /// The width of the carriageway, without its kerbs.
    pub width: f64,
    /// Degrees by which the right edge is above the left.
    pub bank: f64,
    /// The handle whose stretch this is in.
    pub handle: usize,
}

impl Station {
    /// The road's frame: +x is ahead, +y left and +z up.
    pub fn rotation(&self) -> DMat3 {
        DMat3::from_cols(self.ahead, self.left, self.up)
    }

    /// The left and right edges of the carriageway.
    pub fn edges(&self) -> [DVec3; 2] {
        [0.5, -0.5].map(|share| self.position + self.left * (share * self.width))
    }
}

/// Whether `sides` includes the left (0) or the right (1).
pub(super) fn has(sides: Sides, side: usize) -> bool {
    sides == Sides::Both || sides == [Sides::Left, Sides::Right][side]
}

impl Spline {
    /// The spline of a piece. `None` unless that is a road with at least two handles.
    pub fn of(source: &Source, piece: u32) -> Option<Self> {
        let spline = Family::new(source).spline(piece);
        spline.map(Arc::unwrap_or_clone)
    }

    pub(super) fn through(
        handles: Vec<Handle>,
        closed: bool,
        ends: [Option<DVec2>; 2],
        metre: f64,
    ) -> Self {
        Self {
            spans: span::fit(&handles, closed, ends),
            handles,
            closed,
            metre,
            junctions: Vec::new(),
            laying: Laying::default(),
            tapers: [[false; 2]; 2],
            rings: OnceLock::new(),
        }
    }

    /// `None` if it has no length. They are cut once, since each of its branches needs them too.
    pub(super) fn rings(&self) -> Option<Arc<Rings>> {
        (self.rings.get_or_init(|| Rings::new(self).map(Arc::new))).clone()
    }

    /// From end to end, or once round.
    pub fn length(&self) -> f64 {
        self.spans.last().map_or(0.0, |span| span.marks[STEPS])
    }

    /// The greatest width of its carriageway.
    pub fn widest(&self) -> f64 {
        self.handles.iter().fold(0.0, |most, it| it.width.max(most))
    }

    /// Whether it is a loop.
    pub fn is_closed(&self) -> bool {
        self.closed
    }

    /// The same place, from 0 to the length: a loop goes on round, and an open road stops.
    pub(crate) fn wrap(&self, distance: f64) -> f64 {
        match self.length() {
            length if self.closed && length > 0.0 => distance.rem_euclid(length),
            length => distance.max(0.0).min(length),
        }
    }

    /// The handle whose stretch holds a wrapped distance.
    pub(super) fn stretch(&self, distance: f64) -> usize {
        self.spans[1..].partition_point(|span| span.marks[0] <= distance)
    }

    /// The cross-section at a distance.
    pub fn at(&self, distance: f64) -> Station {
        let distance = self.wrap(distance);
        self.adjusted(distance, self.laying.at(distance))
    }

    /// The cross-section at a wrapped distance, with more height, grade and bank.
    pub(super) fn adjusted(&self, distance: f64, [rise, grade, tilt]: [f64; 3]) -> Station {
        let handle = self.stretch(distance);
        let span = &self.spans[handle];
        let t = span.parameter(distance);
        let velocity = span.velocity(t).normalize_or(span.heading.extend(0.0));
        let ahead = (velocity + DVec3::Z * grade).normalize_or(velocity);
        let level = ahead.truncate().normalize_or(span.heading);
        let level = level.perp().extend(0.0);
        let (upright, bank) = (ahead.cross(level), bezier(span.banks, t) + tilt);
        let (sin, cos) = sin_cos_degrees(bank);
        Station {
            position: bezier(span.points, t) + DVec3::Z * rise,
            ahead,
            left: level * cos - upright * sin,
            up: upright * cos + level * sin,
            width: bezier(span.widths, t),
            bank,
            handle,
        }
    }

    /// The distance at a place, which is a handle's index plus a fraction of the way to the next.
    pub fn distance_of(&self, place: f64) -> f64 {
        let index = (place as usize).min(self.spans.len() - 1);
        let marks = &self.spans[index].marks;
        match place - index as f64 {
            1.0.. => marks[STEPS],
            fraction => marks[0] + (marks[STEPS] - marks[0]) * fraction.max(0.0),
        }
    }

    /// The place at a distance: the inverse of [`Spline::distance_of`].
    pub fn place_of(&self, distance: f64) -> f64 {
        let distance = self.wrap(distance);
        let index = self.stretch(distance);
        let marks = &self.spans[index].marks;
        index as f64 + (distance - marks[0]) / (marks[STEPS] - marks[0]).max(f64::MIN_POSITIVE)
    }

    /// The distance at which it comes nearest to a point.
    pub fn nearest(&self, point: DVec3) -> f64 {
        let starts = self.spans.iter().map(|span| span.points[0]);
        let within = starts.fold(f64::INFINITY, |least, it| least.min(it.distance(point)));
        let near = self.passes(point, within);
        let away = near.map(|it| (self.at(it).position.distance_squared(point), it));
        let best = away.min_by(|a, b| a.0.total_cmp(&b.0));
        best.map_or(0.0, |best| best.1)
    }

    /// The nearest distance to a point in each span that may come `within` reach of it.
    pub(crate) fn passes(&self, point: DVec3, within: f64) -> impl Iterator<Item = f64> {
        let near = self.spans.iter().filter(move |span| {
            let nearest = point.max(span.bounds.min).min(span.bounds.max);
            nearest.distance(point) <= within
        });
        near.map(move |span| {
            let away = |t: f64| bezier(span.points, t).distance_squared(point);
            let steps = (0..=STEPS).map(|step| step as f64 / STEPS as f64);
            let best = steps
                .map(|t| (away(t), t))
                .min_by(|a, b| a.0.total_cmp(&b.0));
            let (t, step) = (best.map_or(0.0, |best| best.1), 1.0 / STEPS as f64);
            let (mut low, mut high) = ((t - step).max(0.0), (t + step).min(1.0));
            for _ in 0..32 {
                let middle = (low + high) / 2.0;
                match (point - bezier(span.points, middle)).dot(span.velocity(middle)) > 0.0 {
                    true => low = middle,
                    false => high = middle,
                }
            }
            span.distance(if high == 1.0 { high } else { low })
        })
    }

    /// The distance beside a point, seen from above, that is reached from `near`. It is not wrapped.
    pub(super) fn beside(&self, point: DVec3, near: f64) -> f64 {
        let past = |distance| {
            let station = self.at(distance);
            let ahead = station.left.truncate().normalize_or_zero().perp();
            (station.position - point).truncate().dot(ahead)
        };
        let (mut distance, mut rate, mut miss) = (near, 1.0_f64, past(near));
        for _ in 0..6 {
            if miss.abs() < 1e-4 * self.metre {
                break;
            }
            let step = miss / rate;
            distance += step;
            let before = std::mem::replace(&mut miss, past(distance));
            rate = ((before - miss) / step).clamp(0.5, 4.0);
        }
        match self.closed {
            true => distance,
            false => self.wrap(distance),
        }
    }

    /// The widths of the left and right kerbs at a distance.
    pub fn kerbs(&self, distance: f64) -> [f64; 2] {
        let (distance, count) = (self.wrap(distance), self.spans.len());
        let (own, taper) = (self.stretch(distance), KERB_TAPER_METRES * self.metre);
        let marks = &self.spans[own].marks;
        [0, 1].map(|side| {
            if !has(self.handles[own].kerbs, side) {
                return 0.0;
            }
            // How far the kerb goes on backwards (0) or forwards (1), up to the taper's length.
            let room = |end: usize| {
                let (mut index, mut room) = (own, (distance - marks[end * STEPS]).abs());
                for _ in 0..count.min(16) {
                    if room >= taper {
                        break;
                    } else if !self.closed && index == end * (count - 1) {
                        return if self.tapers[end][side] { room } else { taper };
                    }
                    index = (index + [count - 1, 1][end]) % count;
                    if !has(self.handles[index].kerbs, side) {
                        return room;
                    }
                    room += self.spans[index].marks[STEPS] - self.spans[index].marks[0];
                }
                taper
            };
            KERB_METRES * self.metre * (room(0).min(room(1)) / taper)
        })
    }
}
