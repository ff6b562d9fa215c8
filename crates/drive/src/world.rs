//! A track with a car on it.

use chicane_scene::{DVec3, Scene};
use rapier3d::prelude::Vector;

use crate::{
    Cause, Controls, DriveError, Laps, Placement, Recording, Trouble,
    autopilot::Autopilot,
    car::{Car, STEPS_PER_SECOND},
    course::{Course, Place, WIDEST},
    ground::{Ground, Spot, narrow},
    recording::SAMPLES_PER_SECOND,
};

const STEP_SECONDS: f64 = 1.0 / STEPS_PER_SECOND as f64;
/// After a longer frame the drive falls behind the clock, rather than make the next frame longer.
const LONGEST_FRAME_SECONDS: f64 = 0.5;
/// How far above or below the road a start may be.
const START_REACH: f32 = 20.0;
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

/// A copy of a scene's collision faces, with a car on them. Props do not collide.
pub struct World {
    pub(crate) ground: Ground,
    pub(crate) car: Car,
    pub(crate) race: Result<Race, DriveError>,
    pub(crate) laps: Laps,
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
    autopilot: Autopilot,
}

#[derive(Clone, Copy)]
pub(crate) struct Moment {
    pub position: Vector,
    pub seconds: f64,
}

impl World {
    /// Puts a car at the front of the grid of one of [`Scene::routes`].
    pub fn on_grid(scene: &Scene, route: usize) -> Result<Self, DriveError> {
        let start = scene.routes.get(route).and_then(|route| route.start);
        let (point, heading) = start.ok_or(DriveError::NoStart)?;
        Self::new(scene, point, heading, route..route + 1)
    }

    /// Puts a car on the road above or below a point. It takes the route that runs its way.
    pub fn at(scene: &Scene, point: DVec3, heading: DVec3) -> Result<Self, DriveError> {
        Self::new(scene, point, heading, 0..scene.routes.len())
    }

    fn new(
        scene: &Scene,
        point: DVec3,
        heading: DVec3,
        routes: std::ops::Range<usize>,
    ) -> Result<Self, DriveError> {
        let ground = Ground::new(scene, point);
        if !ground.has_road {
            return Err(DriveError::NoRoad);
        }
        let spot = ground.road_near(Vector::ZERO, START_REACH);
        let spot = spot.ok_or(DriveError::OffRoad(point))?;
        let heading = narrow(heading.with_z(0.0).normalize_or(DVec3::X));

        let races = scene.routes[routes].iter().map(|route| {
            let course = Course::new(route, &ground)?;
            Ok(Race {
                place: course.find(spot.position),
                progress: 0.0,
                autopilot: Autopilot::new(&course),
                course,
            })
        });
        let misfit = |race: &Result<Race, _>| match race {
            Ok(Race { course, place, .. }) => {
                place.away - WIDEST * course.heading(place.along).dot(heading)
            }
            Err(_) => f32::INFINITY,
        };
        let race = races.min_by(|a, b| misfit(a).total_cmp(&misfit(b)));

        let car = Car::new(spot, heading);
        let start = Moment {
            position: car.position(),
            seconds: 0.0,
        };
        let mut recording = Recording::default();
        recording.push(ground.to_scene(car.position()), 0.0, false);
        Ok(Self {
            ground,
            car,
            race: race.unwrap_or(Err(DriveError::NoLine)),
            laps: Laps::default(),
            recording,
            trouble: None,
            grounded: start,
            free: start,
            retreats: [(spot, heading); 2],
            steps: 0,
            spare_seconds: 0.0,
            was_reset: false,
        })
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
        self.car.put(spot, heading);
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
        self.car.speed().into()
    }

    /// The time since the start.
    pub fn seconds(&self) -> f64 {
        f64::from(self.steps) / f64::from(STEPS_PER_SECOND)
    }

    /// The lap times. A track with no racing line has none.
    pub fn laps(&self) -> &Laps {
        &self.laps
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
            position: self.ground.to_scene(moment.position),
            seconds: moment.seconds,
        }
    }

    pub(crate) fn step(&mut self, driver: Driver) {
        let controls = match driver {
            Driver::Person(controls) => controls,
            Driver::Autopilot => self.autopilot().unwrap_or_default(),
        };
        self.car.step(controls, &mut self.ground);
        self.steps += 1;
        self.follow_course(Course::follow, STEP_SECONDS);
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
            race.progress += f64::from(self.laps.pass(&race.course, race.place, place, seconds));
            race.place = place;
        }
    }

    /// Notes where the car could go back to, and whether it needs to.
    fn watch(&mut self, controls: Controls) {
        let (now, on_road) = (self.now(), self.car.is_on_road());
        if on_road {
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
        self.trouble = if dropped && !self.ground.is_below(now.position) {
            Some(self.report(Cause::Fell, self.grounded))
        } else if now.seconds - self.free.seconds > STUCK_SECONDS {
            Some(self.report(Cause::Stuck, self.free))
        } else {
            None
        };
    }
}
