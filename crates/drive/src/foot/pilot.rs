//! The autopilot on foot. It runs along a line. Where the ground ends it tries a few ways to go on
//! in its head, and takes the first that lands on the line.

use glam::Vec3;

use super::{
    Arena, Input, STEPS_PER_SECOND, Stance,
    arena::{Effect, yaw_of},
    body::{Body, RUN_SPEED, STEEPEST},
    path::Path,
    slide::STAIR,
};

/// How far along the line it looks.
const LOOK_AHEAD: f32 = 40.0;
/// With a stair at the top of a jump, it gets onto a ledge of this height.
const HIGHEST_LEDGE: f32 = 60.0;
/// A landing this near to the line is on it.
const NEAR_ENOUGH: f32 = 20.0;
const LONGEST_FLIGHT_STEPS: u32 = 6 * STEPS_PER_SECOND;
/// The speeds that it tries in the air, as shares of a run. At 1 it keeps any more that it has.
const PACES: [Option<f32>; 6] = [Some(1.0), None, Some(0.8), Some(0.6), Some(0.4), Some(0.2)];

#[derive(Clone, Copy, Debug)]
pub(super) struct Pilot {
    /// How far along the line it has come.
    pub along: f32,
    /// For this flight. With none it coasts.
    pace: Option<f32>,
}

impl Pilot {
    pub fn new(along: f32) -> Self {
        Self {
            along,
            pace: PACES[0],
        }
    }

    /// What to do in the next step.
    pub fn decide(&mut self, arena: &Arena, path: &Path, body: &Body) -> Input {
        let mut input = self.steer(arena, path, body);
        if !body.is_on_ground() || input.jump {
            return input;
        }
        let mut next = *body;
        if arena.step(&mut next, input).is_none() && next.stance == Stance::Flying {
            input.jump = self.plan(arena, path, body, &[false, true]);
        }
        input
    }

    /// Notes that a pad has thrown it.
    pub fn take_off(&mut self, arena: &Arena, path: &Path, body: &Body) {
        self.plan(arena, path, body, &[false]);
    }

    /// Picks a pace, and says whether to jump.
    fn plan(&mut self, arena: &Arena, path: &Path, body: &Body, jumps: &[bool]) -> bool {
        let mut best = (f32::INFINITY, jumps[jumps.len() - 1], PACES[0]);
        let choices = PACES
            .iter()
            .flat_map(|&pace| jumps.iter().map(move |&jump| (jump, pace)));
        for (jump, pace) in choices {
            let miss = Self { pace, ..*self }.miss(arena, path, *body, jump);
            if miss < best.0 {
                best = (miss, jump, pace);
            }
            if miss < NEAR_ENOUGH {
                break;
            }
        }
        self.pace = best.2;
        best.1
    }

    /// How far from the line a flight would end.
    fn miss(mut self, arena: &Arena, path: &Path, mut body: Body, jump: bool) -> f32 {
        for step in 0..LONGEST_FLIGHT_STEPS {
            let pace = self.pace;
            let mut input = self.steer(arena, path, &body);
            (self.pace, input.jump) = (pace, jump && step == 0);
            match arena.step(&mut body, input) {
                Some(Effect::Kill(_)) => break,
                Some(Effect::Send((feet, _))) => {
                    return path.find(feet, self.along).map_or(f32::INFINITY, |_| 0.0);
                }
                // That is the pad that it is leaving.
                Some(Effect::Throw(velocity)) if body.velocity.distance(velocity) < 20.0 => {
                    body.velocity = velocity
                }
                None if body.stance == Stance::Flying => {}
                _ => {
                    return path
                        .point(path.follow(body.feet(), self.along))
                        .distance(body.feet());
                }
            }
        }
        f32::INFINITY
    }

    fn steer(&mut self, arena: &Arena, path: &Path, body: &Body) -> Input {
        self.along = path.follow(body.feet(), self.along);
        let to_goal = path.point(self.along + LOOK_AHEAD) - body.feet();
        let (way, velocity) = (
            to_goal.with_z(0.0).normalize_or_zero(),
            body.velocity.with_z(0.0),
        );
        let mut input = Input::looking(yaw_of(way.as_dvec3()));
        if body.stance != Stance::Flying {
            self.pace = PACES[0];
        }
        let push = match (body.stance, self.pace) {
            (_, None) => Vec3::ZERO,
            (Stance::Climbing | Stance::Swimming, _) => way,
            (_, Some(1.0)) => {
                // What is left over from the line's direction is steered against.
                let drift = velocity - way * velocity.dot(way);
                (way - drift * (4.0 / RUN_SPEED)).normalize_or_zero()
            }
            (_, Some(pace)) => (way * (pace * RUN_SPEED) - velocity).normalize_or_zero(),
        };
        (input.forward, input.right) = (push.dot(way), push.dot(way.cross(Vec3::Z)));
        if body.stance == Stance::Swimming {
            input.pitch =
                libm::atan2((-to_goal.z).into(), to_goal.truncate().length().into()).to_degrees();
            input.jump = to_goal.z > 0.0;
        } else if body.is_on_ground() {
            (input.jump, input.crouch) = obstacle(
                arena,
                body,
                to_goal.with_z(0.0).clamp_length_max(LOOK_AHEAD),
            );
        }
        input
    }
}

/// Whether to jump onto what is ahead, and whether to crouch under it.
fn obstacle(arena: &Arena, body: &Body, ahead: Vec3) -> (bool, bool) {
    let is_clear = |is_crouched, lift| {
        let mut body = *body;
        body.is_crouched = is_crouched;
        let trace = body.probe(arena, lift, ahead);
        !trace.start_solid && (trace.fraction == 1.0 || trace.plane.normal[2] >= STEEPEST)
    };
    if is_clear(false, 0.0) || is_clear(false, STAIR) {
        return (false, false);
    }
    let crouches = is_clear(true, 0.0);
    (!crouches && is_clear(false, HIGHEST_LEDGE), crouches)
}
