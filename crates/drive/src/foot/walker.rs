//! An arena with a player in it, and the clocks of its routes.

use std::collections::BTreeMap;

use chicane_scene::{DVec3, Direction};
use glam::Vec3;

use super::{
    Arena, Input, STEPS_PER_SECOND, Stance,
    arena::{Effect, Spot, yaw_of},
    body::Body,
};
use crate::{
    Cause, DriveError, Finish, Laps, Recording, Timer, Trouble, recording::SAMPLES_PER_SECOND,
    timer::threshold,
};

const STEP_SECONDS: f64 = 1.0 / STEPS_PER_SECOND as f64;
/// After a longer frame the walk falls behind the clock, rather than make the next frame longer.
const LONGEST_FRAME_SECONDS: f64 = 0.5;
/// A timer allows a metre beside a gate for a car. A player needs this many of Quake's units.
const GATE_MARGIN: f64 = 15.0;
/// How far before its start gate a walker without a spawn stands, if there is floor there.
const RUN_UPS: [f32; 3] = [96.0, 32.0, 2.0];
/// How fast the eye catches up after a stair, in Quake's units a step.
const EYE_PACE: f32 = 1.0;

/// Something that a window may want to show. A route is named by its place in the scene's list.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Event {
    /// A route's clock started.
    Started(usize),
    /// It stopped at the stop gate.
    Finished(usize, Finish),
    /// It stopped without a time.
    Cancelled(usize),
    /// The walker came out of a teleporter, and faces [`Walker::yaw`].
    Teleported,
    /// It fell or was hurt, and is back where it began.
    Respawned(Trouble),
}

/// A player in an [`Arena`]. Every route is timed at once.
#[derive(Clone, Debug)]
pub struct Walker {
    pub(super) arena: Arena,
    pub(super) body: Body,
    home: (Body, f64),
    yaw: f64,
    pub(super) clocks: Vec<(Timer, Laps)>,
    /// The place among `clocks` of the route that it was put on, and of the one to show.
    pub(super) chosen: Option<usize>,
    shown: usize,
    /// Whether it touches each gate that has a shape of its own.
    touching: BTreeMap<u32, bool>,
    /// Where and when it last stood on something.
    grounded: (Vec3, f64),
    /// Before and after the last step.
    eyes: [Vec3; 2],
    eye_lag: f32,
    steps: u64,
    spare_seconds: f64,
    was_moved: bool,
    events: Vec<Event>,
    recording: Recording,
}

impl Walker {
    /// Puts a player at the spawn of one of the scene's routes. In reverse, or if it has none, that
    /// is just before its first gate. In a scene with no routes it is the first spawn.
    pub fn on_route(arena: Arena, route: usize, direction: Direction) -> Result<Self, DriveError> {
        let Some(found) = arena.routes.get(route) else {
            let spawn = arena.spawn.filter(|_| arena.routes.is_empty());
            return Self::new(arena, spawn.ok_or(DriveError::NoRoute)?, None);
        };
        let timer = timer(&arena, route, direction).ok_or(DriveError::IncompleteRoute)?;
        let spot = match found.start.filter(|_| direction == Direction::Forward) {
            Some((feet, heading)) => (arena.to_quake(feet), yaw_of(heading)),
            None => before_start(&arena, &timer),
        };
        Self::new(arena, spot, Some((route, direction)))
    }

    /// Puts a player's feet at a point, facing `yaw` degrees anticlockwise from +x.
    pub fn at(arena: Arena, feet: DVec3, yaw: f64) -> Result<Self, DriveError> {
        let feet = arena.to_quake(feet);
        Self::new(arena, (feet, yaw), None)
    }

    fn new(
        arena: Arena,
        (feet, yaw): Spot,
        choice: Option<(usize, Direction)>,
    ) -> Result<Self, DriveError> {
        let body = Body::with_room(&arena, feet).ok_or(DriveError::NoRoom(arena.to_scene(feet)))?;
        let direction = choice.map_or(Direction::Forward, |it| it.1);
        let timers = (0..arena.routes.len()).filter_map(|route| timer(&arena, route, direction));
        let clocks = Vec::from_iter(timers.map(|timer| (timer, Laps::default())));
        let chosen =
            choice.and_then(|(route, _)| clocks.iter().position(|it| it.0.route() == route));
        let mut walker = Self {
            body,
            home: (body, yaw),
            yaw,
            clocks,
            chosen,
            shown: chosen.unwrap_or(0),
            touching: arena.gates.keys().map(|&gate| (gate, false)).collect(),
            grounded: (feet, 0.0),
            eyes: [body.eye(); 2],
            eye_lag: 0.0,
            steps: 0,
            spare_seconds: 0.0,
            was_moved: false,
            events: Vec::new(),
            recording: Recording::default(),
            arena,
        };
        walker.stand_at_start();
        walker.record();
        Ok(walker)
    }

    /// Lets time pass, up to half a second at a call.
    pub fn advance(&mut self, seconds: f64, mut input: Input) {
        if seconds > 0.0 {
            self.spare_seconds += seconds.min(LONGEST_FRAME_SECONDS);
        }
        while self.spare_seconds >= STEP_SECONDS {
            self.spare_seconds -= STEP_SECONDS;
            self.step(input);
            input.yaw = self.yaw;
        }
    }

    /// Lets one step pass.
    pub fn step(&mut self, input: Input) {
        self.act(input);
    }

    pub(super) fn act(&mut self, input: Input) -> Option<Effect> {
        let from = self.body.origin;
        let effect = self.arena.step(&mut self.body, input);
        (self.steps, self.yaw) = (self.steps + 1, input.yaw);
        self.eye_lag = (self.eye_lag + self.body.stepped - EYE_PACE).clamp(0.0, 32.0);
        self.eyes = [self.eyes[1], self.body.eye() - Vec3::Z * self.eye_lag];
        self.time(from);
        match effect {
            Some(Effect::Throw(velocity)) => self.body.velocity = velocity,
            Some(Effect::Send(spot)) => {
                self.put(self.arena.arrival(spot), spot.1);
                self.events.push(Event::Teleported);
            }
            Some(Effect::Kill(cause)) => {
                self.events.push(Event::Respawned(self.report(cause)));
                self.respawn();
            }
            None => {}
        }
        if self.body.stance != Stance::Flying {
            self.grounded = (self.body.feet(), self.seconds());
        }
        let due = self.recording.samples.len() as u64 * u64::from(STEPS_PER_SECOND);
        if self.steps * u64::from(SAMPLES_PER_SECOND) >= due {
            self.record();
        }
        effect
    }

    fn time(&mut self, from: Vec3) {
        let moved = [from, self.body.origin].map(|it| self.arena.to_scene(it));
        let standing = self.body.moving(self.body.origin, self.body.origin);
        let gates = self.arena.gates.values().zip(&mut self.touching);
        let entered = Vec::from_iter(gates.map(|(volume, (&gate, touched))| {
            let touches = volume.touches(&self.arena.tracer, &standing);
            (gate, !std::mem::replace(touched, touches) && touches)
        }));
        let mut latest = None;
        for (place, (timer, laps)) in self.clocks.iter_mut().enumerate() {
            let (before, finishes) = (laps.current(), timer.finishes().len());
            timer.entered.clone_from(&entered);
            timer.pass(laps, moved, STEP_SECONDS);
            let (route, finish) = (timer.route(), timer.finishes().get(finishes));
            self.events
                .extend(finish.map(|it| Event::Finished(route, it.clone())));
            let has_started = laps
                .current()
                .is_some_and(|now| before.is_none_or(|it| now < it));
            if has_started {
                self.events.push(Event::Started(route));
            } else if before.is_some() && laps.current().is_none() && finish.is_none() {
                self.events.push(Event::Cancelled(route));
            }
            let rank = (
                finish.is_some(),
                Some(place) == self.chosen,
                std::cmp::Reverse(place),
            );
            latest = latest.max((has_started || finish.is_some()).then_some(rank));
        }
        self.shown = latest.map_or(self.shown, |rank| rank.2.0);
    }

    /// Puts it back where it began, and stops every clock.
    pub fn respawn(&mut self) {
        self.put(self.home.0, self.home.1);
        self.touching.values_mut().for_each(|it| *it = false);
        for (timer, laps) in self.clocks.iter_mut().filter(|it| it.1.current().is_some()) {
            timer.restart(laps, None);
            self.events.push(Event::Cancelled(timer.route()));
        }
        self.stand_at_start();
    }

    fn stand_at_start(&mut self) {
        let position = self.arena.to_scene(self.body.origin);
        for (timer, laps) in &mut self.clocks {
            if !self.arena.gates.contains_key(&timer.start.number) {
                timer.stand(laps, position);
                self.events
                    .extend(laps.current().map(|_| Event::Started(timer.route())));
            }
        }
    }

    fn put(&mut self, body: Body, yaw: f64) {
        (self.body, self.yaw, self.was_moved) = (body, yaw, true);
        (self.eyes, self.eye_lag) = ([body.eye(); 2], 0.0);
        self.grounded = (body.feet(), self.seconds());
    }

    fn record(&mut self) {
        let after_reset = std::mem::take(&mut self.was_moved);
        self.recording.push(self.feet(), self.speed(), after_reset);
    }

    pub(super) fn report(&self, cause: Cause) -> Trouble {
        let (feet, seconds) = match cause {
            Cause::Fell => self.grounded,
            _ => (self.body.feet(), self.seconds()),
        };
        Trouble {
            cause,
            position: self.arena.to_scene(feet),
            seconds,
            gate: None,
            is_on_foot: true,
        }
    }

    /// What has happened since the last call.
    pub fn take_events(&mut self) -> Vec<Event> {
        std::mem::take(&mut self.events)
    }

    /// Where it sees from, eased between steps and over stairs.
    pub fn eye(&self) -> DVec3 {
        let part = (self.spare_seconds / STEP_SECONDS) as f32;
        self.arena.to_scene(self.eyes[0].lerp(self.eyes[1], part))
    }

    /// The middle of the underside of its box.
    pub fn feet(&self) -> DVec3 {
        self.arena.to_scene(self.body.feet())
    }

    /// The last input's, unless it has been put somewhere since.
    pub fn yaw(&self) -> f64 {
        self.yaw
    }

    /// In units a second, seen from above.
    pub fn speed(&self) -> f64 {
        self.arena.to_scene(self.body.velocity).truncate().length()
    }

    /// How it is moving.
    pub fn stance(&self) -> Stance {
        self.body.stance
    }

    /// The time since the start.
    pub(crate) fn seconds(&self) -> f64 {
        self.steps as f64 / f64::from(STEPS_PER_SECOND)
    }

    /// The gates, stages and medals of the route that it last started or finished.
    pub fn timer(&self) -> Option<&Timer> {
        self.clocks.get(self.shown).map(|it| &it.0)
    }

    /// That route's clock and times.
    pub fn laps(&self) -> &Laps {
        static NONE: Laps = Laps::NONE;
        self.clocks.get(self.shown).map_or(&NONE, |it| &it.1)
    }

    /// The walk so far. Positions are at the feet.
    pub fn recording(&self) -> &Recording {
        &self.recording
    }
}

fn timer(arena: &Arena, route: usize, direction: Direction) -> Option<Timer> {
    let timing = arena.routes[route].timing.as_ref()?;
    Timer::new(timing, route, direction, GATE_MARGIN / arena.scale, None)
}

fn before_start(arena: &Arena, timer: &Timer) -> Spot {
    let (gate, ahead) = threshold(&timer.start);
    let places = RUN_UPS.map(|back| arena.to_quake(gate) - ahead.as_vec3() * back);
    let has_floor = |feet: &Vec3| {
        Body::with_room(arena, *feet)
            .is_some_and(|it| it.probe(arena, 0.0, Vec3::NEG_Z * 64.0).fraction < 1.0)
    };
    (
        places.into_iter().find(has_floor).unwrap_or(places[0]),
        yaw_of(ahead),
    )
}
