//! A track with a car on it.

use chicane_scene::Scene;
use rapier3d::prelude::Vector;

use crate::{
    Cause, Controls, DriveError, Laps, Placement, Recording, Timer, Trouble,
    autopilot::Autopilot,
    car::{Car, STEPS_PER_SECOND},
    course::{Course, Place, WIDEST},
    ground::{Ground, Spot},
    recording::SAMPLES_PER_SECOND,
    zones::Zones,
};

const STEP_SECONDS: f64 = 1.0 / STEPS_PER_SECOND as f64;
/// After a longer frame the drive falls behind the clock, rather than make the next frame longer.
const LONGEST_FRAME_SECONDS: f64 = 0.5;
/// A car that tries for this long to move by [`STUCK_DISTANCE`] is stuck.
const STUCK_SECONDS: f64 = 3.0;
const STUCK_DISTANCE: f32 = 2.0;
/// A car this far below where it left the road, with nothing under it, has fallen.
const FALL_DEPTH: f32 = 15.0;
/// How far apart the places are that a reset goes back to.
const RESET_DISTANCE: f32 = 10.0;

/// Who drives.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Driver {
    /// Someone at these controls.
    Person(Controls),
    /// The autopilot. With no racing line it lets the car roll to a stop.
    Autopilot,
}

/// A copy of a scene's collision faces, and its land, with a car on them. Props do not collide.
pub struct World {
    pub(crate) ground: Ground,
    pub(crate) car: Car,
    pub(crate) race: Result<Race, DriveError>,
    pub(crate) laps: Laps,
    pub(crate) timer: Option<Timer>,
    zones: Zones,
    pub(crate) recording: Recording,
    pub(crate) trouble: Option<Trouble>,
    /// The last time that all wheels were on the road.
    pub(crate) grounded: Moment,
    /// The last time that the car was not held up.
    free: Moment,
    /// Two places that the car drove through, the older first.
    retreats: [(Spot, Vector); 2],
    steps: u32,
    /// Time that has passed and is not yet a whole step.
    spare_seconds: f64,
    was_reset: bool,
}

/// What a racing line adds.
pub(crate) struct Race {
    pub course: Course,
    pub place: Place,
    /// How far the car has come along the course.
    pub progress: f64,
    pub autopilot: Autopilot,
}

#[derive(Clone, Copy)]
pub(crate) struct Moment {
    pub position: Vector,
    pub seconds: f64,
}

impl World {
    pub(crate) fn new(
        scene: &Scene,
        ground: Ground,
        (spot, heading): (Spot, Vector),
        mut race: Result<Race, DriveError>,
        mut timer: Option<Timer>,
    ) -> Self {
        let (car, mut laps) = (Car::new(spot, heading, ground.weight), Laps::default());
        if let Some(timer) = &mut timer {
            timer.stand(&mut laps, ground.to_scene(car.position()));
            if let (Ok(race), true) = (&mut race, timer.is_unfinished()) {
                race.autopilot.stop_at_end(&race.course);
            }
        }
        let start = Moment {
            position: car.position(),
            seconds: 0.0,
        };
        let mut recording = Recording::default();
        recording.push(ground.to_scene(car.position()), 0.0, false);
        Self {
            zones: Zones::new(scene, &ground),
            ground,
            car,
            race,
            laps,
            timer,
            recording,
            trouble: None,
            grounded: start,
            free: start,
            retreats: [(spot, heading); 2],
            steps: 0,
            spare_seconds: 0.0,
            was_reset: false,
        }
    }

    /// Lets time pass, up to half a second at a call.
    pub fn advance(&mut self, seconds: f64, driver: Driver) {
        if seconds > 0.0 {
            self.spare_seconds += seconds.min(LONGEST_FRAME_SECONDS);
        }
        while self.spare_seconds >= STEP_SECONDS {
            self.spare_seconds -= STEP_SECONDS;
            self.step(driver);
        }
    }

    /// What the autopilot would do now, or why it cannot drive.
    pub fn autopilot(&self) -> Result<Controls, DriveError> {
        let race = self.race.as_ref().map_err(Clone::clone)?;
        if self.timer.as_ref().is_some_and(Timer::is_over) {
            let brake = f32::from(self.car.forward_speed() > 2.0);
            return Ok(Controls {
                brake,
                ..Controls::default()
            });
        }
        Ok(race.autopilot.controls(&race.course, race.place, &self.car))
    }

    /// Stands the car a little before where it last drove: on the racing line, if that is near.
    pub fn reset(&mut self) {
        let (mut spot, mut heading) = self.retreats[0];
        if let Ok(Race { course, .. }) = &self.race {
            let place = course.find(spot.position);
            let road = self.ground.road_near(course.point(place.along), 2.0);
            if let Some(road) = road.filter(|_| place.away < WIDEST) {
                let ahead = course.heading(place.along);
                (spot, heading) = (road, ahead * ahead.dot(heading).signum());
            }
        }
        let from = self.car.position();
        self.car.put(spot, heading);
        if let Some(timer) = &mut self.timer {
            let moved = [from, self.car.position()].map(|it| self.ground.to_scene(it));
            timer.put_back(&mut self.laps, moved);
        }
        self.arrive(spot, heading);
    }

    /// Notes that the car was put somewhere, and did not drive there.
    fn arrive(&mut self, spot: Spot, heading: Vector) {
        self.retreats = [(spot, heading); 2];
        (self.grounded, self.free) = (self.now(), self.now());
        (self.trouble, self.was_reset) = (None, true);
        self.follow_course(|course, point, _| course.find(point), 0.0);
    }

    /// The car's body, eased between steps so that it moves smoothly at any frame rate.
    pub fn body(&self) -> Placement {
        self.placement(0)
    }

    /// The wheels: front left, front right, rear left and rear right.
    pub fn wheels(&self) -> [Placement; 4] {
        [1, 2, 3, 4].map(|part| self.placement(part))
    }

    /// In units a second; never below 0.
    pub fn speed(&self) -> f64 {
        f64::from(self.car.speed()) / self.ground.metres_per_unit
    }

    /// How long the scene's unit is. The car's sizes are in metres.
    pub fn metres_per_unit(&self) -> f64 {
        self.ground.metres_per_unit
    }

    /// The time since the start.
    pub fn seconds(&self) -> f64 {
        f64::from(self.steps) / f64::from(STEPS_PER_SECOND)
    }

    /// The lap times. A track with no racing line has none.
    pub fn laps(&self) -> &Laps {
        &self.laps
    }

    /// The gates, stages and medals, on a map's route.
    pub fn timer(&self) -> Option<&Timer> {
        self.timer.as_ref()
    }

    /// Says so while the car is stuck or falling.
    pub fn trouble(&self) -> Option<Trouble> {
        self.trouble
    }

    /// The drive so far.
    pub fn recording(&self) -> &Recording {
        &self.recording
    }

    fn placement(&self, part: usize) -> Placement {
        let fraction = (self.spare_seconds / STEP_SECONDS) as f32;
        self.car.placement(part, fraction, &self.ground)
    }

    pub(crate) fn now(&self) -> Moment {
        Moment {
            position: self.car.position(),
            seconds: self.seconds(),
        }
    }

    pub(crate) fn report(&self, cause: Cause, moment: Moment) -> Trouble {
        Trouble {
            cause,
            gate: None,
            is_on_foot: false,
            position: self.ground.to_scene(moment.position),
            seconds: moment.seconds,
        }
    }

    pub(crate) fn step(&mut self, driver: Driver) {
        let controls = match driver {
            Driver::Person(controls) => controls,
            Driver::Autopilot => self.autopilot().unwrap_or_default(),
        };
        let from = self.car.position();
        self.car.step(controls, &mut self.ground);
        self.steps += 1;
        self.follow_course(Course::follow, STEP_SECONDS);
        if let Some(timer) = &mut self.timer {
            let moved = [from, self.car.position()].map(|it| self.ground.to_scene(it));
            timer.pass(&mut self.laps, moved, STEP_SECONDS);
        }
        if let Some((spot, heading)) = self.zones.act(&mut self.car) {
            self.arrive(spot, heading);
        }
        self.watch(controls);
        if (self.steps).is_multiple_of(STEPS_PER_SECOND / SAMPLES_PER_SECOND) {
            let position = self.ground.to_scene(self.car.position());
            let after_reset = std::mem::take(&mut self.was_reset);
            self.recording.push(position, self.speed(), after_reset);
        }
    }

    fn follow_course(&mut self, locate: fn(&Course, Vector, Place) -> Place, seconds: f64) {
        if let Ok(race) = &mut self.race {
            let place = locate(&race.course, self.car.position(), race.place);
            race.progress += f64::from(match self.timer {
                // Being put somewhere is no progress, and loses none.
                Some(_) if seconds == 0.0 => 0.0,
                Some(_) => race.course.travel(race.place, place).map_or(0.0, |it| it.0),
                None => self.laps.pass(&race.course, race.place, place, seconds),
            });
            race.place = place;
        }
    }

    /// Notes where the car could go back to, and whether it needs to.
    fn watch(&mut self, controls: Controls) {
        let (now, on_road) = (self.now(), self.car.is_on_road());
        let has_sunk = self.ground.is_under_water(now.position);
        if on_road && !has_sunk {
            self.grounded = now;
            let latest = self.retreats[1];
            if latest.0.position.distance(now.position) > RESET_DISTANCE
                && let Some(spot) = self.ground.road_near(now.position, 2.0)
            {
                self.retreats = [latest, (spot, self.car.heading())];
            }
        }
        let trying = controls.throttle != controls.brake && !controls.handbrake;
        if on_road && !trying || now.position.distance(self.free.position) > STUCK_DISTANCE {
            self.free = now;
        }
        let dropped = self.grounded.position.z - now.position.z > FALL_DEPTH;
        self.trouble = if has_sunk {
            Some(self.report(Cause::Sank, now))
        } else if dropped && !self.ground.is_below(now.position) {
            Some(self.report(Cause::Fell, self.grounded))
        } else if now.seconds - self.free.seconds > STUCK_SECONDS {
            Some(self.report(Cause::Stuck, self.free))
        } else {
            None
        };
    }
}
