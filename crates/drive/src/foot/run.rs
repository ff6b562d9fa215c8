//! The autopilot's run on foot: a whole route, as fast as it can be worked out.

use std::ops::ControlFlow;

use chicane_scene::{DVec3, Direction};
use glam::Vec3;

use super::{Event, Walker, arena::Effect, path::Path, pilot::Pilot};
use crate::{Cause, DriveError, Run, Timer, Trouble, timer::threshold};

/// In Quake's units, as all lengths here. Further on, `f32` cannot tell one step from the next.
const LONGEST: f32 = 2_000_000.0;
/// The line goes on this far through the stop gate.
const RUN_OUT: f32 = 96.0;
/// A walker that gains less than [`LEAST_GAIN`] on the line, or in height, in this time is stuck.
const PATIENCE_SECONDS: f64 = 10.0;
const LEAST_GAIN: f32 = 128.0;
/// A run ends when its mean speed can no longer be this, after [`GRACE_SECONDS`].
const SLOWEST_MEAN_SPEED: f64 = 60.0;
const GRACE_SECONDS: f64 = 120.0;

impl Walker {
    /// Lets the autopilot take the route that the walker was put on, until `laps` are done or it is
    /// in trouble; it always ends. An open route is run once. `progress` often hears how much is
    /// done, from 0 to 1, and may break off the run.
    pub fn run(
        mut self,
        laps: usize,
        mut progress: impl FnMut(f32) -> ControlFlow<()>,
    ) -> Result<Run, DriveError> {
        let chosen = self.chosen.ok_or(DriveError::NoRoute)?;
        let laps = if self.clocks[chosen].0.is_circuit() {
            laps
        } else {
            laps.min(1)
        };
        let path = Path::new(self.line(&self.clocks[chosen].0, laps)).ok_or(DriveError::NoLine)?;
        if path.length() > LONGEST {
            return Err(DriveError::TooFarToWalk);
        }
        let limit = self.seconds() + GRACE_SECONDS + f64::from(path.length()) / SLOWEST_MEAN_SPEED;
        let (mut pilot, mut trouble) = (Pilot::new(0.0), None);
        let mut gained = (0.0, self.body.origin.z, self.seconds());
        while trouble.is_none() && self.clocks[chosen].0.finishes().len() < laps {
            if progress(pilot.along / path.length()).is_break() {
                return Err(DriveError::Cancelled);
            }
            let input = pilot.decide(&self.arena, &path, &self.body);
            let fall = self.report(Cause::Fell);
            match self.act(input) {
                Some(Effect::Throw(_)) => pilot.take_off(&self.arena, &path, &self.body),
                Some(Effect::Send((feet, _))) => match path.find(feet, pilot.along) {
                    Some(along) => pilot = Pilot::new(along),
                    // Jump maps catch a fall with a teleporter that leads back.
                    None => trouble = Some(fall),
                },
                _ => {}
            }
            let height = self.body.origin.z;
            if pilot.along > gained.0 + LEAST_GAIN || height > gained.1 + LEAST_GAIN {
                gained = (pilot.along, height, self.seconds());
            }
            let death = self
                .take_events()
                .into_iter()
                .find_map(|event| match event {
                    Event::Respawned(trouble) => Some(trouble),
                    _ => None,
                });
            let timer = &self.clocks[chosen].0;
            trouble = trouble.or(death).or_else(|| {
                if timer.is_void || pilot.along > path.length() - 1.0 {
                    let gate = Some(timer.missed().unwrap_or(timer.next_gate().number));
                    Some(Trouble {
                        gate,
                        ..self.report(Cause::MissedGate)
                    })
                } else if self.seconds() - gained.2 > PATIENCE_SECONDS {
                    Some(self.report(Cause::Stuck))
                } else {
                    (self.seconds() > limit).then(|| self.report(Cause::TimedOut))
                }
            });
        }
        let (timer, times) = &self.clocks[chosen];
        Ok(Run {
            trouble: trouble.filter(|_| timer.finishes().len() < laps),
            lap_seconds: times.finished().to_vec(),
            best: timer.best().cloned(),
            finishes: timer.finishes().to_vec(),
            recording: self.recording().clone(),
        })
    }

    /// From the walker, along the route's line or else from gate to gate.
    fn line(&self, timer: &Timer, laps: usize) -> Vec<Vec3> {
        let route = &self.arena.routes[timer.route()];
        let mut line = route.line.clone();
        if line.is_empty() {
            let gates = route
                .timing
                .iter()
                .flat_map(|it| it.start.iter().chain(&it.checkpoints).chain(&it.stop));
            line.extend(gates.map(|gate| threshold(gate).0));
        }
        if timer.direction() == Direction::Reverse {
            line.reverse();
        }
        line.dedup();
        let nearest = |to: DVec3, count: usize| {
            (0..count)
                .min_by(|&a, &b| line[a].distance(to).total_cmp(&line[b].distance(to)))
                .unwrap_or(0)
        };
        // It joins the line no later than at the start gate, and a circuit up to a lap before that.
        let (gate, feet) = (nearest(threshold(&timer.start).0, line.len()), self.feet());
        let (mut first, count) = match timer.is_circuit() {
            true => (
                nearest(feet, line.len()),
                line.len().saturating_mul(laps + 2),
            ),
            false => (nearest(feet, gate + 1), line.len()),
        };
        let next = line[(first + 1) % line.len()];
        if first != gate && (feet - line[first]).dot(next - line[first]) > 0.0 {
            first += 1;
        }
        let rest = line.iter().cycle().take(count).skip(first);
        let mut points = Vec::from_iter(
            [&feet]
                .into_iter()
                .chain(rest)
                .map(|&it| self.arena.to_quake(it)),
        );
        if let [.., before, last] = points[..] {
            points.push(last + (last - before).with_z(0.0).normalize_or_zero() * RUN_OUT);
        }
        points
    }
}
