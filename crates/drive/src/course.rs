//! The racing line as evenly spaced stations, laid on the road as it is now.

use chicane_scene::{DVec3, Route};
use rapier3d::prelude::Vector;

use crate::{
    DriveError,
    ground::{Ground, grip_of},
};

pub const LONGEST: f32 = 100_000.0;
const SHORTEST: f32 = 40.0;
/// Roughly how far apart stations are, seen from above.
const SPACING: f32 = 4.0;
/// A car further than this from the line is not on the course.
pub const WIDEST: f32 = 60.0;
/// How far ahead of the grid a checkpoint may be, to count as the lap line.
const RUN_UP: f32 = 150.0;
/// A move along the course that is longer than this was a short cut.
const LONGEST_MOVE: f32 = 100.0;
/// An open course goes straight on for this far at each end: to a spawn, and through the stop gate.
pub const RUN_OUT: f32 = 40.0;

pub struct Course {
    /// In a game file, the first is on the lap line.
    pub stations: Vec<Station>,
    pub spacing: f32,
    pub closed: bool,
}

#[derive(Clone, Copy)]
pub struct Station {
    pub position: Vector,
    /// False over a gap.
    pub on_road: bool,
    /// 1 is usual.
    pub grip: f32,
}

/// Where something is on the course.
#[derive(Clone, Copy)]
pub struct Place {
    /// How far past the lap line, from 0 to the course's length.
    pub along: f32,
    /// How far from the racing line.
    pub away: f32,
}

impl Course {
    pub fn new(route: &Route, ground: &Ground) -> Result<Self, DriveError> {
        let line = Vec::from_iter(route.line.iter().map(|&point| ground.to_physics(point)));
        let mut course = Self::along(&line, true, ground)?;
        course.begin_at_lap_line(route, ground);
        Ok(course)
    }

    pub fn of_map(line: &[DVec3], closed: bool, ground: &Ground) -> Result<Self, DriveError> {
        let mut line = Vec::from_iter(line.iter().map(|&point| ground.to_physics(point)));
        line.dedup();
        if let (false, &[first, second, ..], &[.., before, last]) = (closed, &line[..], &line[..]) {
            let beyond = |from: Vector, to: Vector| to + (to - from).normalize_or_zero() * RUN_OUT;
            line.insert(0, beyond(second, first));
            line.push(beyond(before, last));
        }
        Self::along(&line, closed, ground)
    }

    fn along(line: &[Vector], closed: bool, ground: &Ground) -> Result<Self, DriveError> {
        let count = line.len().saturating_sub(usize::from(!closed));
        let segments = || line.iter().zip(line.iter().cycle().skip(1)).take(count);
        let level = |from: &Vector, to: &Vector| (*to - *from).truncate().length();
        let length: f32 = segments().map(|(from, to)| level(from, to)).sum();
        if line.len() < 3 || length < SHORTEST {
            return Err(DriveError::NoLine);
        } else if length > LONGEST
            || !line
                .iter()
                .all(|it| it.abs().cmplt(Vector::splat(1e7)).all())
        {
            return Err(DriveError::LineTooLong);
        }
        let count = (length / SPACING) as usize;
        let spacing = length / count as f32;
        let (mut stations, mut passed, mut lift) = (Vec::new(), 0.0, 0.0);
        for (from, to) in segments() {
            let end = passed + level(from, to);
            while stations.len() < count && stations.len() as f32 * spacing < end {
                let fraction = (stations.len() as f32 * spacing - passed) / (end - passed);
                let point = from.lerp(*to, fraction);
                // Keeping to the last station's lift follows a hill that the line runs through.
                let road = ground.road_near(point + Vector::Z * lift, 6.0);
                let road = road.or_else(|| ground.road_near(point, 6.0));
                lift = road.map_or(lift, |road| road.position.z - point.z);
                stations.push(Station {
                    position: point + Vector::Z * lift,
                    on_road: road.is_some(),
                    grip: road.map_or(1.0, |road| grip_of(road.surface)),
                });
            }
            passed = end;
        }
        Ok(Self {
            stations,
            spacing,
            closed,
        })
    }

    /// The lap line is the first checkpoint after the grid, if that is near, or else the grid's front.
    fn begin_at_lap_line(&mut self, route: &Route, ground: &Ground) {
        let Some((start, _)) = route.start else {
            return;
        };
        let along = |point| self.find(ground.to_physics(point)).along;
        let front = along(start) + self.spacing;
        let middles = route.checkpoints.iter().map(|&[a, b]| a.midpoint(b));
        let run_ups = middles.map(|middle| (along(middle) - front).rem_euclid(self.length()));
        let run_up = run_ups.filter(|&it| it < RUN_UP).min_by(f32::total_cmp);
        let first = ((front + run_up.unwrap_or(0.0)) / self.spacing).round() as usize;
        let count = self.stations.len();
        self.stations.rotate_left(first % count);
    }

    pub fn length(&self) -> f32 {
        self.stations.len() as f32 * self.spacing
    }

    /// The number of the station at or before a distance along the course.
    pub fn number(&self, along: f32) -> isize {
        (along / self.spacing).floor() as isize
    }

    /// Station numbers go on round a loop, in both directions, and stop at an open course's ends.
    pub fn index(&self, number: isize) -> usize {
        let count = self.stations.len() as isize;
        match self.closed {
            true => number.rem_euclid(count) as usize,
            false => number.clamp(0, count - 1) as usize,
        }
    }

    /// How far along the course a move leads, and how often it passes the first station. `None` for
    /// a short cut, or off the course.
    pub fn travel(&self, from: Place, to: Place) -> Option<(f32, f32)> {
        let turns = match self.closed {
            true => ((from.along - to.along) / self.length()).round(),
            false => 0.0,
        };
        let moved = to.along - from.along + turns * self.length();
        let is_lost = moved.abs() > LONGEST_MOVE || to.away > WIDEST;
        (!is_lost).then_some((moved, turns))
    }

    pub fn station(&self, number: isize) -> Station {
        self.stations[self.index(number)]
    }

    pub fn point(&self, along: f32) -> Vector {
        let number = self.number(along);
        let [from, to] = [number, number + 1].map(|it| self.station(it).position);
        from.lerp(to, along / self.spacing - number as f32)
    }

    pub fn heading(&self, along: f32) -> Vector {
        (self.point(along + self.spacing) - self.point(along - self.spacing)).normalize_or_zero()
    }

    /// The nearest place on the whole course.
    pub fn find(&self, point: Vector) -> Place {
        self.nearest(point, 0..self.stations.len() as isize)
    }

    /// The place of a car that was just at `last`. It stays on its own road at a crossing.
    pub fn follow(&self, point: Vector, last: Place) -> Place {
        let number = self.number(last.along);
        let place = self.nearest(point, number - 4..number + 6);
        if place.away > WIDEST {
            self.find(point)
        } else {
            place
        }
    }

    fn nearest(&self, point: Vector, numbers: std::ops::Range<isize>) -> Place {
        let away = |number| self.station(number).position.distance_squared(point);
        let number = numbers.min_by(|&a, &b| away(a).total_cmp(&away(b)));
        let along = number.unwrap_or(0) as f32 * self.spacing;
        let past = (point - self.point(along)).dot(self.heading(along));
        let along = along + past.clamp(-self.spacing, self.spacing);
        let along = match self.closed {
            true => along.rem_euclid(self.length()),
            false => along.clamp(0.0, self.length()),
        };
        Place {
            along,
            away: point.distance(self.point(along)),
        }
    }
}
