//! The autopilot's run: whole laps, as fast as they can be worked out.

use std::ops::ControlFlow;

use crate::{
    Cause, DriveError, Driver, Finish, Recording, Timer, Trouble, World,
    course::{RUN_OUT, WIDEST},
};

/// A run ends when its mean speed can no longer be this, after [`GRACE_SECONDS`].
const SLOWEST_MEAN_SPEED: f64 = 3.0;
const GRACE_SECONDS: f64 = 60.0;
/// A car that gains less than [`LEAST_GAIN`] along the course in this time is stuck.
const PATIENCE_SECONDS: f64 = 10.0;
const LEAST_GAIN: f64 = 5.0;
/// A car this far below both the racing line and where it left the road has fallen.
const FALL_DEPTH: f32 = 8.0;

/// How the autopilot did.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Run {
    /// The time of each whole lap.
    pub lap_seconds: Vec<f64>,
    /// On a map's route, the quickest of them.
    pub best: Option<Finish>,
    /// On a map's route, each of them.
    pub finishes: Vec<Finish>,
    /// What ended the run early. `None` if it finished.
    pub trouble: Option<Trouble>,
    /// Where the car went.
    pub recording: Recording,
}

impl World {
    /// Lets the autopilot drive until `laps` are done or it is in trouble; it always ends. An open
    /// route is driven once.
    /// `progress` often hears how much is done, from 0 to 1, and may break off the run.
    pub fn run(
        mut self,
        laps: usize,
        mut progress: impl FnMut(f32) -> ControlFlow<()>,
    ) -> Result<Run, DriveError> {
        let race = self.race.as_ref().map_err(Clone::clone)?;
        let laps = if race.course.closed {
            laps
        } else {
            laps.min(1)
        };
        let length = f64::from(race.course.length());
        let distance = length * laps as f64;
        let limit = self.seconds() + GRACE_SECONDS + (distance + length) / SLOWEST_MEAN_SPEED;
        let (mut furthest, mut gained) = (race.progress, self.now());
        let mut trouble = None;
        while trouble.is_none() && self.laps.finished().len() < laps {
            if progress((furthest / distance).clamp(0.0, 1.0) as f32).is_break() {
                return Err(DriveError::Cancelled);
            }
            // A sample at a time, so that the recording reaches the end of the run.
            let samples = self.recording.samples.len();
            while self.recording.samples.len() == samples {
                self.step(Driver::Autopilot);
            }
            let (race, now) = (self.race.as_ref().map_err(Clone::clone)?, self.now());
            if race.progress > furthest + LEAST_GAIN {
                (furthest, gained) = (race.progress, now);
            }
            let line = race.course.point(race.place.along);
            let depth = line.z.min(self.grounded.position.z) - now.position.z;
            let ending = if self.timer.as_ref().is_some_and(|it| it.is_at_dead_end) {
                Some((Cause::RoadEnds, now))
            } else if depth > FALL_DEPTH {
                Some((Cause::Fell, self.grounded))
            } else if race.place.away > WIDEST {
                Some((Cause::Strayed, now))
            } else if now.seconds - gained.seconds > PATIENCE_SECONDS {
                Some((Cause::Stuck, now))
            } else {
                (now.seconds > limit).then_some((Cause::TimedOut, now))
            };
            let ending = ending.map(|(cause, at)| self.report(cause, at));
            trouble = self.missed_gate().or(self.trouble).or(ending);
        }
        let lap_seconds = self.laps.finished().to_vec();
        Ok(Run {
            trouble: trouble.filter(|_| lap_seconds.len() < laps),
            lap_seconds,
            best: self.timer.as_ref().and_then(Timer::best).cloned(),
            finishes: (self.timer.as_ref()).map_or(Vec::new(), |it| it.finishes().to_vec()),
            recording: self.recording,
        })
    }

    /// Says so once the line can no longer lead through a gate that the route needs.
    fn missed_gate(&self) -> Option<Trouble> {
        let (timer, race) = (self.timer.as_ref()?, self.race.as_ref().ok()?);
        let length = race.course.length();
        let is_too_late = match race.course.closed {
            // Up to a lap goes by before the clock starts.
            true => race.progress > f64::from(length) * (timer.finishes().len() as f64 + 2.2),
            false => race.place.along > length - RUN_OUT / 2.0,
        };
        (timer.is_void || is_too_late).then(|| Trouble {
            gate: Some(timer.missed().unwrap_or(timer.next_gate().number))
                .filter(|_| !timer.is_on_tiles()),
            ..self.report(Cause::MissedGate, self.now())
        })
    }
}
