//! A lap of the circuit in even steps, with the racing line and how long it takes.

use chicane_scene::{Bounds, DVec3, Hierarchy};
use glam::FloatExt;
use rayon::prelude::*;

use super::ground::{Ground, STRIDE};

const STEP: f64 = 8.0;
/// How far the racing line keeps from the edge of the road.
pub(super) const CLEARANCE: f64 = 4.5;
/// The car that the times are worked out for, in metres and seconds.
const TOP_SPEED: f64 = 60.0;
const GRIP: f64 = 20.0;

/// A cut across the road.
#[derive(Clone, Copy)]
pub(super) struct Station {
    pub centre: DVec3,
    /// Level, and of length 1.
    pub left: DVec3,
    /// How far the road goes to the left and to the right.
    pub room: [f64; 2],
    /// Where the racing line passes.
    pub racing: DVec3,
}

/// Places on it are counted in steps from the start line, and station N stands at N + ½.
pub(super) struct Course {
    pub stations: Vec<Station>,
    /// The length of a step.
    pub step: f64,
}

impl Course {
    /// From a closed line with the half-width at each point. It starts nearest to `start`. Only if
    /// `cuts_corners` does the racing line leave that line.
    pub fn new(
        line: &[(DVec3, f64)],
        start: DVec3,
        cuts_corners: bool,
        ground: &Ground,
    ) -> Option<Self> {
        let points = Vec::from_iter(line.iter().map(|it| it.0));
        let mut ends = vec![0.0];
        for (index, point) in points.iter().enumerate() {
            ends.push(ends[index] + point.distance(points[(index + 1) % points.len()]));
        }
        let length = Some(ends[points.len()]).filter(|it| (20.0..30_000.0).contains(it))?;
        let count = ((length / STEP) as usize).max(20);
        let first = nearest(&points, start);
        let first = ends[first as usize].lerp(ends[first as usize + 1], first.fract());
        let step = length / count as f64;
        let at = |place: f64| {
            let distance = (first + place * step).rem_euclid(length);
            let index = (ends.partition_point(|&end| end <= distance) - 1).min(line.len() - 1);
            let (from, to) = (line[index], line[(index + 1) % line.len()]);
            let share = (distance - ends[index]) / (ends[index + 1] - ends[index]).max(1e-9);
            (from.0.lerp(to.0, share), from.1.min(to.1))
        };
        let station = |index: usize| {
            let (centre, half_width) = at(index as f64 + 0.5);
            let ahead = at(index as f64 + 1.0).0 - at(index as f64).0;
            let left = DVec3::Z.cross(ahead).normalize_or(DVec3::Y);
            let centre = ground.top_at(centre, 3.0).unwrap_or(centre);
            let strides = (half_width.min(30.0) / STRIDE) as usize;
            let room = [left, -left]
                .map(|way| ground.walk(centre, way).take(strides).count() as f64 * STRIDE);
            Station {
                centre,
                left,
                room,
                racing: centre,
            }
        };
        let mut course = Self {
            stations: (0..count).into_par_iter().map(station).collect(),
            step,
        };
        if cuts_corners {
            course.find_racing_line(ground);
        }
        Some(course)
    }

    /// Straightens the line as far as the road lets it, and keeps to the middle where that would
    /// hit something.
    fn find_racing_line(&mut self, ground: &Ground) {
        let count = self.stations.len();
        let limit = |it: &Station| it.room.map(|room| (room - CLEARANCE).max(0.0));
        let mut limits = Vec::from_iter(self.stations.iter().map(limit));
        for _ in 0..4 {
            let mut line = Vec::from_iter(self.stations.iter().map(|it| it.centre));
            for index in (0..80 * count).map(|turn| turn % count) {
                let pair = |apart: usize| {
                    line[(index + apart) % count] + line[(index + count - apart) % count]
                };
                let (Station { centre, left, .. }, limit) = (self.stations[index], limits[index]);
                // Mostly the least bending, and a little the shortest way.
                let wanted = (pair(1) * 4.2 - pair(2)) / 6.4;
                line[index] =
                    centre + left * (wanted - centre).dot(left).clamp(-limit[1], limit[0]);
            }
            let settled =
                Vec::from_iter(line.iter().zip(&self.stations).map(|(&point, station)| {
                    Some(
                        ground
                            .road_at(point, 1.0 + point.distance(station.centre))?
                            .0,
                    )
                }));
            let is_clear = |index: usize| {
                let ends = settled[index].zip(settled[(index + 1) % count]);
                let middle = self.stations[index].centre;
                let is_central = limits[index] == [0.0; 2] || line[index] == middle;
                is_central || ends.is_some_and(|(from, to)| !ground.stops_car(from, to))
            };
            let blocked = Vec::from_iter((0..count).filter(|&index| !is_clear(index)));
            if blocked.is_empty() {
                for (station, place) in self.stations.iter_mut().zip(settled) {
                    station.racing = place.unwrap_or(station.centre);
                }
                return;
            }
            for index in blocked
                .into_iter()
                .flat_map(|it| it + count - 1..it + count + 3)
            {
                limits[index % count] = [0.0; 2];
            }
        }
    }

    /// The points of the racing line that have no road under them, or a wall ahead.
    pub fn strays(&self, ground: &Ground) -> Vec<DVec3> {
        let points = self.stations.iter().map(|it| it.racing);
        let steps = points.clone().zip(points.cycle().skip(1));
        let strays = steps.filter(|&(from, to)| {
            ground.road_at(from, 1.0).is_none() || ground.stops_car(from, to)
        });
        strays.map(|it| it.0).collect()
    }

    /// The same lap, the other way round.
    pub fn reversed(&self) -> Self {
        let turned = |it: &Station| Station {
            left: -it.left,
            room: [it.room[1], it.room[0]],
            ..*it
        };
        Self {
            stations: self.stations.iter().rev().map(turned).collect(),
            step: self.step,
        }
    }

    /// How many steps a lap has.
    pub fn steps(&self) -> f64 {
        self.stations.len() as f64
    }

    pub fn at(&self, place: f64) -> Station {
        let place = (place - 0.5).rem_euclid(self.steps());
        let [from, to] =
            [0, 1].map(|it| self.stations[(place as usize + it) % self.stations.len()]);
        let share = place.fract();
        Station {
            centre: from.centre.lerp(to.centre, share),
            left: from.left.lerp(to.left, share).normalize_or(from.left),
            room: [0, 1].map(|side| from.room[side].min(to.room[side])),
            racing: from.racing.lerp(to.racing, share),
        }
    }

    /// The place that is nearest to a point.
    pub fn place_of(&self, point: DVec3) -> f64 {
        let centres = Vec::from_iter(self.stations.iter().map(|it| it.centre));
        (nearest(&centres, point) + 0.5) % self.steps()
    }

    /// Finds the nearest station to a point, if any is within `reach`.
    pub fn finder(&self, reach: f64) -> impl Fn(DVec3) -> Option<usize> + Sync {
        let around = |it: &Station| Bounds::of([it.centre - reach, it.centre + reach]);
        let tree = Hierarchy::new(self.stations.iter().map(around));
        move |point| {
            let near = tree.touching(Bounds::of([point])).into_iter();
            let near = near.map(|it| {
                (
                    self.stations[it as usize].centre.distance(point),
                    it as usize,
                )
            });
            let best = near.min_by(|a, b| a.0.total_cmp(&b.0).then(a.1.cmp(&b.1)));
            best.filter(|it| it.0 <= reach).map(|it| it.1)
        }
    }

    /// The seconds that each step takes at best.
    pub fn seconds(&self) -> Vec<f64> {
        let count = self.stations.len();
        let mut speeds = Vec::from_iter((0..count).map(|index| {
            let [a, b, c] = [count - 1, 0, 1].map(|it| self.stations[(index + it) % count].racing);
            let bend = (a + c - b * 2.0).truncate().length() / (self.step * self.step);
            (GRIP / bend).sqrt().min(TOP_SPEED)
        }));
        // It has to speed up after a bend, and slow down before it.
        for turn in 0..2 * count {
            let back = 2 * count - turn;
            for (from, to) in [
                (turn % count, (turn + 1) % count),
                (back % count, (back - 1) % count),
            ] {
                speeds[to] =
                    speeds[to].min((speeds[from] * speeds[from] + GRIP * self.step).sqrt());
            }
        }
        speeds.into_iter().map(|speed| self.step / speed).collect()
    }
}

/// The nearest place on a closed line: the index of a point, and the share of the way to the next.
fn nearest(points: &[DVec3], point: DVec3) -> f64 {
    let places = points.iter().enumerate().map(|(index, &from)| {
        let span = points[(index + 1) % points.len()] - from;
        let share =
            ((point - from).dot(span) / span.length_squared().max(1e-12)).clamp(0.0, 0.999_999);
        (point.distance(from + span * share), index as f64 + share)
    });
    places
        .min_by(|a, b| a.0.total_cmp(&b.0))
        .map_or(0.0, |it| it.1)
}
