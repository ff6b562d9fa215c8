//! Cuts a road into rings. They depend on its shape alone, so that no change of looks moves them.
//!
//! Each stretch of one profile is divided into equal bays, and each bay as finely as its bends
//! need. Pictures are fitted to the bays.

use chicane_scene::DVec3;

use super::{LIFT_METRES, SIGNS, Spline, WALL_THICKNESS_METRES};
use crate::source::{Handle, Structure};

/// A road has about this many rings at most, and two more for each handle. A longer one is coarser.
pub const MOST_RINGS: usize = 16_384;
/// The length that bays aim at. A material that is this long fits them best.
const BAY_METRES: f64 = 24.0;
/// How far a straight edge may be from the true one: sideways, and in height.
const TOLERANCE_METRES: [f64; 2] = [0.25, 0.04];
/// A twisted carriageway is cut lengthwise until its faces fold by no more than this slope.
const FOLD: f64 = 0.02;
const MOST_COLUMNS: usize = 4;

/// A cross-section of the mesh. Pairs are left and right.
#[derive(Clone, Copy, Debug)]
pub(super) struct Ring {
    pub distance: f64,
    /// How many bays lie before it.
    pub bays: f64,
    /// The handle that describes the road from here to the next ring.
    pub handle: usize,
    /// The edges of the carriageway.
    pub edges: [DVec3; 2],
    /// The outsides of the kerbs.
    pub rims: [DVec3; 2],
    /// From each rim to the outside of its wall or verge.
    pub shoulders: [DVec3; 2],
    pub ahead: DVec3,
    pub up: DVec3,
    /// How far out an embankment may reach before it would meet itself inside a bend.
    pub reach: [f64; 2],
}

impl Ring {
    fn at(spline: &Spline, distance: f64, bays: f64, handle: usize) -> Self {
        let (station, kerbs) = (spline.at(distance), spline.kerbs(distance));
        let lift = DVec3::Z * (LIFT_METRES * spline.metre);
        let edges = station.edges().map(|edge| edge + lift);
        let outwards = SIGNS.map(|sign| station.left * sign);
        Self {
            distance,
            bays,
            handle,
            edges,
            rims: [0, 1].map(|side| edges[side] + outwards[side] * kerbs[side]),
            shoulders: outwards.map(|way| way * (WALL_THICKNESS_METRES * spline.metre)),
            ahead: station.ahead,
            up: station.up,
            reach: [f64::MAX; 2],
        }
    }

    /// A ring on the straight edges between this one and the next.
    fn towards(&self, next: &Self, distance: f64) -> Self {
        if distance >= next.distance {
            return *next;
        }
        let share = (distance - self.distance) / (next.distance - self.distance);
        let mix = |a: DVec3, b: DVec3| a + (b - a) * share;
        let both = |a: [DVec3; 2], b: [DVec3; 2]| [0, 1].map(|side| mix(a[side], b[side]));
        Self {
            distance,
            bays: self.bays + (next.bays - self.bays) * share,
            handle: self.handle,
            edges: both(self.edges, next.edges),
            rims: both(self.rims, next.rims),
            shoulders: both(self.shoulders, next.shoulders),
            ahead: mix(self.ahead, next.ahead),
            up: mix(self.up, next.up),
            reach: [0, 1].map(|side| self.reach[side].min(next.reach[side])),
        }
    }

    pub fn centre(&self) -> DVec3 {
        self.edges[0].midpoint(self.edges[1])
    }

    /// The level unit vector that leads away from the road on one side.
    pub fn outwards(&self, side: usize) -> DVec3 {
        DVec3::Z.cross(self.ahead).normalize_or_zero() * SIGNS[side]
    }

    /// How far one corner of the carriageway up to the next ring is from the plane of the others.
    fn twist(&self, next: &Self) -> f64 {
        let change = (next.edges[0] - next.edges[1]) - (self.edges[0] - self.edges[1]);
        change.dot(self.up + next.up).abs() / 2.0
    }

    /// How many faces lie side by side on the carriageway up to the next ring: 1, 2 or 4.
    pub fn columns(&self, next: &Self, metre: f64) -> usize {
        let by_slope = FOLD * (next.distance - self.distance);
        let allowed = by_slope.min(4.0 * TOLERANCE_METRES[1] * metre);
        let columns = ((self.twist(next) / allowed).ceil() as usize).clamp(1, MOST_COLUMNS);
        columns.next_power_of_two()
    }
}

/// A stretch of one profile.
#[derive(Debug)]
pub(super) struct Section {
    pub handle: usize,
    pub from: f64,
    pub to: f64,
    pub bays: usize,
}

#[derive(Debug)]
pub(super) struct Rings {
    /// In order. A loop's last is in the same place as its first.
    pub all: Vec<Ring>,
    pub sections: Vec<Section>,
    closed: bool,
}

fn sections(spline: &Spline) -> Vec<Section> {
    let profile = |it: &Handle| (it.kerbs, it.walls, it.structure, it.surface);
    let bay = (BAY_METRES * spline.metre).max(4.0 * spline.length() / MOST_RINGS as f64);
    let mut sections = Vec::<Section>::new();
    for (handle, described) in spline.handles.iter().enumerate() {
        let from = sections.last().map_or(0.0, |last| last.to);
        let to = spline.distance_of(handle as f64 + 1.0);
        match sections.last_mut() {
            Some(last) if profile(&spline.handles[last.handle]) == profile(described) => {
                last.to = to
            }
            Some(last) if to - from < 1e-3 * spline.metre => last.to = to,
            None if to < 1e-3 * spline.metre => {}
            _ => sections.push(Section {
                handle,
                from,
                to,
                bays: 0,
            }),
        }
    }
    for section in &mut sections {
        section.bays = (((section.to - section.from) / bay).round() as usize).clamp(1, MOST_RINGS);
    }
    sections
}

impl Rings {
    /// `None` if the road has no length.
    pub fn new(spline: &Spline) -> Option<Self> {
        let sections = sections(spline);
        let last = sections.last().filter(|last| last.to.is_finite())?;
        let bays: usize = sections.iter().map(|section| section.bays).sum();
        let end = Ring::at(spline, last.to, bays as f64, last.handle);
        let mut borders = Vec::with_capacity(bays + 1);
        for section in &sections {
            let length = (section.to - section.from) / section.bays as f64;
            for bay in 0..section.bays {
                let distance = section.from + length * bay as f64;
                borders.push(Ring::at(
                    spline,
                    distance,
                    borders.len() as f64,
                    section.handle,
                ));
            }
        }
        borders.push(end);
        let (mut all, finest) = (Vec::new(), (MOST_RINGS / bays).clamp(2, 24));
        for bay in borders.windows(2) {
            // Vertex light needs more vertices where it changes fast.
            let is_dark = spline.handles[bay[0].handle].structure == Structure::Tunnel;
            divide(
                spline,
                [&bay[0], &bay[1]],
                [1 + usize::from(is_dark), finest],
                1.0,
                &mut all,
            );
        }
        all.push(end);
        let closed = spline.is_closed();
        limit_reach(&mut all, closed);
        Some(Self {
            all,
            sections,
            closed,
        })
    }

    pub fn length(&self) -> f64 {
        self.all[self.all.len() - 1].distance
    }

    /// The ring at a distance from 0 to the length, on the mesh's straight edges.
    pub fn at(&self, distance: f64) -> Ring {
        let inner = &self.all[1..self.all.len() - 1];
        let index = inner.partition_point(|ring| ring.distance <= distance);
        self.all[index].towards(&self.all[index + 1], distance)
    }

    /// The rings from one distance to another, with one at each of them.
    pub fn between(&self, [from, to]: [f64; 2]) -> Vec<Ring> {
        let first = self.all.partition_point(|ring| ring.distance <= from);
        let inner = self.all[first..].iter().take_while(|it| it.distance < to);
        let rings = [self.at(from)].into_iter().chain(inner.copied());
        rings.chain([self.at(to)]).collect()
    }

    /// What to add to a distance to name the same place on the lap before, this one and the next.
    pub fn laps(&self) -> impl Iterator<Item = f64> + Clone + use<> {
        let (length, laps) = (self.length(), i32::from(self.closed));
        (-laps..=laps).map(move |lap| f64::from(lap) * length)
    }

    /// Each two neighbouring rings that reach into a range, which may go on round a loop. Their
    /// distances are the range's.
    pub fn around(&self, [from, to]: [f64; 2]) -> Vec<[Ring; 2]> {
        let mut pairs = Vec::new();
        for lap in self.laps() {
            let first = self.all[1..].partition_point(|ring| ring.distance + lap <= from);
            let near = self.all[first..].windows(2);
            let near = near.take_while(|pair| pair[0].distance + lap < to);
            pairs.extend(near.map(|pair| {
                [0, 1].map(|it| Ring {
                    distance: pair[it].distance + lap,
                    ..pair[it]
                })
            }));
        }
        pairs
    }
}

/// Adds the first of two rings, and enough between them to make from `least` to `most` parts.
fn divide(
    spline: &Spline,
    [from, to]: [&Ring; 2],
    [least, most]: [usize; 2],
    slack: f64,
    rings: &mut Vec<Ring>,
) {
    let ring = |share: f64| {
        let mix = |a: f64, b: f64| a + (b - a) * share;
        let distance = mix(from.distance, to.distance);
        Ring::at(spline, distance, mix(from.bays, to.bays), from.handle)
    };
    let [sideways, upright] = TOLERANCE_METRES.map(|metres| metres * spline.metre * slack);
    let miss = |share: f64| {
        let exact = ring(share);
        let misses = [0, 1].map(|side| {
            let (start, edge) = (from.rims[side], to.rims[side] - from.rims[side]);
            let along = (exact.rims[side] - start).dot(edge) / edge.length_squared().max(1e-12);
            let miss = exact.rims[side] - start - edge * along.clamp(0.0, 1.0);
            (miss.length() / sideways).max(miss.dot(exact.up).abs() / upright)
        });
        misses[0].max(misses[1])
    };
    let parts = if most > 1 {
        // An edge's miss shrinks with the square of its length. Two places are tried, to see an S.
        let by_bend = (miss(0.3).max(miss(0.7)) / 0.84).sqrt();
        let by_twist = from.twist(to) / (4.0 * MOST_COLUMNS as f64 * upright);
        (by_bend.max(by_twist).ceil() as usize).clamp(least, most.min(6))
    } else {
        1
    };
    if parts == 1 {
        return rings.push(*from);
    }
    let mut before = *from;
    for part in 1..=parts {
        let next = if part == parts {
            *to
        } else {
            ring(part as f64 / parts as f64)
        };
        divide(spline, [&before, &next], [1, most / parts], 1.5, rings);
        before = next;
    }
}

fn limit_reach(rings: &mut [Ring], closed: bool) {
    let last = rings.len() - 1;
    for side in 0..2 {
        for index in 0..last {
            let (from, to) = (&rings[index], &rings[index + 1]);
            let ahead = (from.ahead + to.ahead).with_z(0.0);
            let closing = (from.outwards(side) - to.outwards(side)).dot(ahead);
            if closing > 1e-9 {
                let meeting = (to.rims[side] - from.rims[side]).dot(ahead) / closing;
                let reach = (0.9 * meeting - from.shoulders[side].length()).max(0.0);
                for ring in &mut rings[index..index + 2] {
                    ring.reach[side] = ring.reach[side].min(reach);
                }
            }
        }
        if closed {
            let reach = rings[0].reach[side].min(rings[last].reach[side]);
            (rings[0].reach[side], rings[last].reach[side]) = (reach, reach);
        }
    }
}
