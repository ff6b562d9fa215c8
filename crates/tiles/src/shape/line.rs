//! The lines that routes and sweeps follow.

use chicane_scene::{
    DVec2, DVec3,
    tiles::{Boundary, Cell},
};

use crate::set::{limits, record};

const STEPS: u32 = 10;

record!(
    /// Straight runs between points.
    Line {
        points: Vec<[f64; 3]>,
        /// Rounds each bend.
        radius: f64,
        /// Whether a run that climbs starts and ends level.
        ease: bool,
        /// How many pieces make a bend, or an eased run.
        steps: Option<u32>,
    }
);

/// A place on a line.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Station {
    pub position: DVec3,
    /// One metre to the right of the line; longer at a sharp bend, so that widths hold.
    pub right: DVec2,
}

/// A share from 0 to 1 that starts and ends slowly.
pub(super) fn eased(share: f64) -> f64 {
    share * share * (3.0 - 2.0 * share)
}

fn right_of(from: DVec3, to: DVec3) -> DVec2 {
    -(to - from).truncate().normalize_or(DVec2::Y).perp()
}

impl Line {
    /// From the middle of one boundary's lower edge to that of another, square to both.
    pub fn between(ends: [Boundary; 2], size: DVec3) -> Self {
        let place = |it: Cell| DVec3::from([it.column, -it.row, it.height].map(f64::from)) * size;
        let out = ends.map(|end| place(end.side.step()).with_z(0.0) / size.x);
        let [from, to] = [0, 1].map(|it| place(ends[it].cell) + out[it] * (size.x / 2.0));
        let [before, after] = [(from - to).dot(out[0]), (to - from).dot(out[1])];
        let mut line = Self {
            points: vec![from.into(), to.into()],
            ease: true,
            ..Self::default()
        };
        if out[0].dot(out[1]) == 0.0 && before > 0.0 && after > 0.0 {
            let bend = (from - out[0] * before).with_z((from.z + to.z) / 2.0);
            line.points.insert(1, bend.into());
            line.radius = before.min(after);
        }
        line
    }

    pub fn stations(&self) -> Result<Vec<Station>, String> {
        let steps = self.steps.unwrap_or(STEPS);
        limits::within("steps", steps.into(), 1.0, limits::STEPS as f64)?;
        limits::within("a radius", self.radius, 0.0, limits::METRES)?;
        limits::count("points in a line", self.points.len(), limits::POINTS)?;
        limits::places("a point of a line", self.points.as_flattened())?;
        let points = Vec::from_iter(self.points.iter().map(|&it| DVec3::from(it)));
        if points.len() < 2 || points.windows(2).any(|it| it[0] == it[1]) {
            return Err("a line needs two points or more, each apart from the last".into());
        }
        let mut stations = vec![Station {
            position: points[0],
            right: right_of(points[0], points[1]),
        }];
        for (index, &point) in points.iter().enumerate().skip(1) {
            let from = stations[stations.len() - 1].position;
            let right = right_of(points[index - 1], point);
            let bend = match points.get(index + 1) {
                Some(&next) => self.bend([from, point, next], right, steps)?,
                None => vec![Station {
                    position: point,
                    right,
                }],
            };
            let to = bend[0].position;
            let is_there = from.distance(to) < 1e-6;
            if self.ease && from.z != to.z && !is_there {
                stations.extend((1..steps).map(|step| {
                    let share = f64::from(step) / f64::from(steps);
                    let z = from.z + (to.z - from.z) * eased(share);
                    let position = (from + (to - from) * share).with_z(z);
                    Station { position, right }
                }));
            }
            stations.truncate(stations.len() - usize::from(is_there));
            stations.extend(bend);
        }
        limits::count("steps in a line", stations.len(), limits::POINTS)?;
        Ok(stations)
    }

    fn bend(
        &self,
        [from, at, to]: [DVec3; 3],
        before: DVec2,
        steps: u32,
    ) -> Result<Vec<Station>, String> {
        let after = right_of(at, to);
        let (sin, cos) = (before.perp_dot(after), before.dot(after));
        if self.radius == 0.0 || sin.abs() < 1e-9 {
            let right = (before + after) / (1.0 + cos).max(0.25);
            return Ok(vec![Station {
                position: at,
                right,
            }]);
        }
        let lead = self.radius * sin.abs() / (1.0 + cos);
        let shares = [from, to].map(|it| lead / (it - at).truncate().length());
        if shares.iter().any(|&share| share > 1.0 + 1e-9) {
            return Err(format!("a radius of {} does not fit its bend", self.radius));
        }
        let [first, last] = [at + (from - at) * shares[0], at + (to - at) * shares[1]];
        let (angle, outwards) = (libm::atan2(sin, cos), self.radius * sin.signum());
        let station = |step: u32| {
            let share = f64::from(step) / f64::from(steps);
            let (sin, cos) = libm::sincos(angle * share);
            let right = before * cos + before.perp() * sin;
            let rise = if self.ease { eased(share) } else { share };
            let position = first + ((right - before) * outwards).extend((last.z - first.z) * rise);
            Station { position, right }
        };
        let end = Station {
            position: last,
            right: after,
        };
        Ok((0..steps).map(station).chain([end]).collect())
    }
}

/// The part of a path that lies over a cell, whose sides are `half` from its middle.
pub(crate) fn path_within(path: &[DVec3], half: f64) -> Vec<DVec3> {
    let mut kept: Vec<DVec3> = Vec::new();
    for run in path.windows(2) {
        let (from, step) = (run[0], run[1] - run[0]);
        let (mut first, mut last) = (0.0_f64, 1.0_f64);
        for axis in 0..2 {
            if step[axis] != 0.0 {
                let [a, b] = [-half, half].map(|side| (side - from[axis]) / step[axis]);
                (first, last) = (first.max(a.min(b)), last.min(a.max(b)));
            } else if from[axis].abs() > half {
                last = -1.0;
            }
        }
        if first < last {
            kept.extend([first, last].map(|share| super::snapped(from + step * share)));
        }
    }
    kept.dedup();
    kept
}
