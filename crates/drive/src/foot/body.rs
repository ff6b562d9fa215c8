//! How a player's box moves in one step. The figures are Quake 3's.

use chicane_collision::trace::{Query, Trace, contents, surface};
use glam::Vec3;

use super::{Arena, STEP_SECONDS, slide::along};

pub(super) const RUN_SPEED: f32 = 320.0;
const CROUCH_SPEED: f32 = 80.0;
const SWIM_SPEED: f32 = 160.0;
const SINK_SPEED: f32 = 60.0;
const CLIMB_SPEED: f32 = 160.0;
const JUMP_SPEED: f32 = 270.0;
const WATER_JUMP_SPEED: f32 = 350.0;
/// Friction acts on a slower walker as if it were this fast, so that it comes to rest.
const STOP_SPEED: f32 = 100.0;

/// The shares of the wished speed that are gained in a second.
const GROUND_GAIN: f32 = 10.0;
const WATER_GAIN: f32 = 4.0;
const AIR_GAIN: f32 = 1.0;
/// The shares of the speed that are lost in a second; in water, for each of its three depths.
const GROUND_FRICTION: f32 = 6.0;
const WATER_FRICTION: f32 = 1.0;

const HALF_WIDTH: f32 = 15.0;
const LEGS: f32 = 24.0;
/// The top of the box and the eye, above the origin.
const STANDING: [f32; 2] = [32.0, 26.0];
const CROUCHING: [f32; 2] = [16.0, 12.0];
/// The z of the normal of the steepest slope that can be stood on.
pub(super) const STEEPEST: f32 = 0.7;
/// Looking further down than this on a ladder, forward leads down.
const DESCENDING_PITCH: f64 = 30.0;

/// What the player does during a step.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Input {
    /// From −1 to 1.
    pub forward: f32,
    /// From −1 to 1.
    pub right: f32,
    /// Jumps once for each press. In water it swims up.
    pub jump: bool,
    /// In water it swims down.
    pub crouch: bool,
    /// In degrees, anticlockwise from +x.
    pub yaw: f64,
    /// In degrees; positive looks down.
    pub pitch: f64,
}

/// How a walker is moving.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[allow(missing_docs)]
pub enum Stance {
    Walking,
    /// On slick ground.
    Sliding,
    /// In the air, or on a slope too steep to stand on.
    Flying,
    Climbing,
    Swimming,
}

fn sine_cosine(degrees: f64) -> (f32, f32) {
    let (sine, cosine) = libm::sincos(if degrees.is_finite() {
        degrees.to_radians()
    } else {
        0.0
    });
    (sine as f32, cosine as f32)
}

impl Input {
    pub(super) fn looking(yaw: f64) -> Self {
        Self {
            yaw,
            ..Self::default()
        }
    }

    /// Level, whatever the pitch.
    pub(super) fn ahead(&self) -> Vec3 {
        let (sine, cosine) = sine_cosine(self.yaw);
        Vec3::new(cosine, sine, 0.0)
    }

    /// Where the keys lead if forward is this way. It is no longer than 1.
    fn wish(&self, forward: Vec3) -> Vec3 {
        let wish = forward * self.forward + self.ahead().cross(Vec3::Z) * self.right;
        if wish.is_finite() {
            wish.clamp_length_max(1.0)
        } else {
            Vec3::ZERO
        }
    }
}

/// A player, in Quake's units.
#[derive(Clone, Copy, Debug)]
pub(super) struct Body {
    pub origin: Vec3,
    pub velocity: Vec3,
    pub is_crouched: bool,
    /// What is under it, however steep.
    pub ground: Option<Trace>,
    pub stance: Stance,
    /// What fills the space at its feet.
    pub liquid: u32,
    /// 1 with wet feet, 2 up to the waist, 3 over the eyes.
    depth: usize,
    /// Whether the jump key has been used and not yet let go.
    is_jump_spent: bool,
    /// How far it went up a stair in the last step.
    pub stepped: f32,
}

impl Body {
    pub fn at(feet: Vec3) -> Self {
        Self {
            origin: feet + Vec3::Z * LEGS,
            velocity: Vec3::ZERO,
            is_crouched: false,
            ground: None,
            stance: Stance::Flying,
            liquid: 0,
            depth: 0,
            is_jump_spent: false,
            stepped: 0.0,
        }
    }

    /// At a point or, if that is in the floor or on a slope, a little above it.
    pub fn with_room(arena: &Arena, feet: Vec3) -> Option<Self> {
        let lifts = [0.25, 1.0, 9.0, 18.0, 32.0, 64.0].into_iter();
        let mut bodies = lifts.map(|lift| Self::at(feet + Vec3::Z * lift));
        bodies.find(|body| body.origin.is_finite() && body.fits(arena))
    }

    pub fn feet(&self) -> Vec3 {
        self.origin - Vec3::Z * LEGS
    }

    fn heights(&self) -> [f32; 2] {
        if self.is_crouched {
            CROUCHING
        } else {
            STANDING
        }
    }

    pub fn eye(&self) -> Vec3 {
        self.origin + Vec3::Z * self.heights()[1]
    }

    pub fn moving(&self, start: Vec3, end: Vec3) -> Query {
        Query {
            start: start.into(),
            end: end.into(),
            mins: [-HALF_WIDTH, -HALF_WIDTH, -LEGS],
            maxs: [HALF_WIDTH, HALF_WIDTH, self.heights()[0]],
            mask: contents::STOPS_PLAYERS,
            model: 0,
        }
    }

    /// What it would meet on a move that starts `lift` higher.
    pub fn probe(&self, arena: &Arena, lift: f32, by: Vec3) -> Trace {
        let start = self.origin + Vec3::Z * lift;
        arena.trace(&self.moving(start, start + by))
    }

    fn fits(&self, arena: &Arena) -> bool {
        !self.probe(arena, 0.0, Vec3::ZERO).start_solid
    }

    pub fn is_on_ground(&self) -> bool {
        matches!(self.stance, Stance::Walking | Stance::Sliding)
    }

    pub fn step(&mut self, arena: &Arena, input: Input) {
        let upright = Self {
            is_crouched: false,
            ..*self
        };
        self.is_crouched = input.crouch || (self.is_crouched && !upright.fits(arena));
        self.is_jump_spent &= input.jump;
        self.stepped = 0.0;
        self.look_around(arena);
        let jumps = input.jump && !self.is_jump_spent;
        let ladder = self.ladder(arena, input);
        match (self.stance, ladder) {
            (_, Some(normal)) if jumps => {
                self.velocity = (normal + Vec3::Z) * CLIMB_SPEED;
                self.take_off(arena, input);
            }
            (_, Some(normal)) => self.climb(arena, input, normal),
            (Stance::Swimming, _) => self.swim(arena, input),
            (Stance::Flying, _) => self.fly(arena, input),
            _ if jumps => {
                self.velocity.z = JUMP_SPEED;
                self.take_off(arena, input);
            }
            _ => self.walk(arena, input),
        }
        self.look_around(arena);
        if ladder.is_some() && !jumps && !self.is_on_ground() {
            self.stance = Stance::Climbing;
        }
    }

    fn look_around(&mut self, arena: &Arena) {
        let (feet, eye) = (self.feet(), self.eye());
        let levels = [feet + Vec3::Z, feet.midpoint(eye), eye].into_iter();
        let mut wet = levels
            .map(|at| arena.contents(at) & contents::LIQUID)
            .take_while(|&it| it != 0)
            .peekable();
        self.liquid = wet.peek().copied().unwrap_or(0);
        self.depth = wet.count();

        let under = self.probe(arena, 0.0, Vec3::NEG_Z * 0.25);
        let normal = Vec3::from(under.plane.normal);
        let is_leaving = self.velocity.z > 0.0 && self.velocity.dot(normal) > 10.0;
        self.ground = (under.fraction < 1.0 && !is_leaving).then_some(under);
        self.stance = match self.ground {
            _ if self.depth >= 2 => Stance::Swimming,
            Some(_) if normal.z < STEEPEST => Stance::Flying,
            Some(ground) if ground.surface & surface::SLICK != 0 => Stance::Sliding,
            Some(_) => Stance::Walking,
            None => Stance::Flying,
        };
    }

    /// The normal of the ladder that it faces and holds.
    fn ladder(&self, arena: &Arena, input: Input) -> Option<Vec3> {
        let wall = self.probe(arena, 0.0, input.ahead() * 2.0);
        let normal = Vec3::from(wall.plane.normal);
        let is_leaving =
            self.velocity.dot(normal) > 10.0 || (self.is_on_ground() && input.forward <= 0.0);
        (wall.surface & surface::LADDER != 0 && normal.z.abs() < STEEPEST && !is_leaving)
            .then_some(normal)
    }

    fn slow(&mut self, ground_friction: f32) {
        let speed = self.velocity.length();
        let loss =
            speed.max(STOP_SPEED) * ground_friction + speed * WATER_FRICTION * self.depth as f32;
        if speed > 0.0 {
            self.velocity *= (1.0 - loss * STEP_SECONDS / speed).max(0.0);
        }
    }

    /// Only the speed along the wish is limited, so that turning in the air gains some.
    fn hasten(&mut self, wish: Vec3, gain: f32) {
        let (way, speed) = (wish.normalize_or_zero(), wish.length());
        let lacking = (speed - self.velocity.dot(way)).max(0.0);
        self.velocity += way * lacking.min(gain * speed * STEP_SECONDS);
    }

    fn walk(&mut self, arena: &Arena, input: Input) {
        let normal = self.ground.map_or(Vec3::Z, |it| it.plane.normal.into());
        let onto_ground =
            |vector: Vec3| along(vector, normal).normalize_or_zero() * vector.length();
        let is_slick = self.stance == Stance::Sliding;
        // Landing takes the speed of the fall, and does not turn it into a slide.
        self.velocity = match self.velocity.dot(normal) < -10.0 && self.velocity.z < 0.0 {
            true => along(self.velocity, normal),
            false => onto_ground(self.velocity),
        };
        self.slow(if is_slick { 0.0 } else { GROUND_FRICTION });
        let speed = if self.is_crouched {
            CROUCH_SPEED
        } else {
            RUN_SPEED
        };
        let gain = if is_slick { AIR_GAIN } else { GROUND_GAIN };
        self.hasten(onto_ground(input.wish(input.ahead())) * speed, gain);
        if is_slick {
            self.velocity += along(Vec3::NEG_Z, normal) * (arena.gravity * STEP_SECONDS);
        }
        self.slide_and_step(arena, 0.0);
    }

    fn take_off(&mut self, arena: &Arena, input: Input) {
        (self.ground, self.is_jump_spent) = (None, true);
        self.fly(arena, input);
    }

    fn fly(&mut self, arena: &Arena, input: Input) {
        self.slow(0.0);
        self.hasten(input.wish(input.ahead()) * RUN_SPEED, AIR_GAIN);
        self.slide_and_step(arena, arena.gravity);
    }

    fn climb(&mut self, arena: &Arena, input: Input, normal: Vec3) {
        let up = along(Vec3::Z, normal).normalize_or_zero();
        let wish = input.wish(if input.pitch > DESCENDING_PITCH {
            -up
        } else {
            up
        });
        self.velocity = along(wish, normal) * CLIMB_SPEED;
        self.slide_and_step(arena, 0.0);
    }

    fn swim(&mut self, arena: &Arena, input: Input) {
        let (down, level) = sine_cosine(input.pitch);
        let rise = f32::from(input.jump) - f32::from(input.crouch);
        let wish = input.wish(input.ahead() * level - Vec3::Z * down) + Vec3::Z * rise;
        self.slow(0.0);
        match wish == Vec3::ZERO {
            true => self.hasten(Vec3::NEG_Z * SINK_SPEED, WATER_GAIN),
            false => self.hasten(wish.clamp_length_max(1.0) * SWIM_SPEED, WATER_GAIN),
        }
        let is_blocked = |lift| {
            let ahead = self.probe(arena, lift, input.ahead() * 4.0);
            ahead.start_solid || (ahead.fraction < 1.0 && ahead.plane.normal[2] < STEEPEST)
        };
        // At the surface, a bank that is not too high is climbed.
        if self.depth == 2 && input.forward > 0.0 && is_blocked(0.0) && !is_blocked(64.0) {
            self.velocity.z = WATER_JUMP_SPEED;
        }
        self.slide_and_step(arena, 0.0);
    }
}
