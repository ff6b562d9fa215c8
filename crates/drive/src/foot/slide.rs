//! Moves a body along whatever it meets, and up stairs.

use glam::Vec3;

use super::{
    Arena, STEP_SECONDS,
    body::{Body, STEEPEST},
};

pub(super) const STAIR: f32 = 18.0;
const MOST_BUMPS: usize = 4;
/// A little more is taken than points into a plane, so that rounding cannot leave any.
const CLEARANCE: f32 = 0.001;

/// The part of a vector that runs along a plane.
pub(super) fn along(vector: Vec3, normal: Vec3) -> Vec3 {
    let out = vector.dot(normal);
    vector - normal * (out - out.abs() * CLEARANCE)
}

/// The nearest velocity that leads into none of the planes: along one, or along a crease of two.
fn deflected(velocity: Vec3, normals: &[Vec3]) -> Vec3 {
    let is_clear = |way: &Vec3| normals.iter().all(|normal| way.dot(*normal) > -0.01);
    let met = normals.iter().filter(|normal| velocity.dot(**normal) < 0.0);
    let creases = normals.iter().enumerate().flat_map(|(place, first)| {
        let creases = normals[..place]
            .iter()
            .map(|second| first.cross(*second).normalize_or_zero());
        creases.map(|crease| crease * crease.dot(velocity))
    });
    let mut ways = [velocity]
        .into_iter()
        .chain(met.map(|&normal| along(velocity, normal)));
    let longest = |a: &Vec3, b: &Vec3| a.length_squared().total_cmp(&b.length_squared());
    (ways.find(is_clear))
        .or_else(|| creases.filter(is_clear).max_by(longest))
        .unwrap_or(Vec3::ZERO)
}

impl Body {
    /// Returns whether anything was in the way.
    fn slide(&mut self, arena: &Arena, gravity: f32) -> bool {
        // Moving at the mean of the step's two velocities makes a jump an exact parabola.
        let fall = Vec3::NEG_Z * (gravity * STEP_SECONDS);
        let (mut normals, mut count) = ([Vec3::ZERO; MOST_BUMPS + 1], 0);
        if let Some(ground) = self.ground {
            (normals[0], count) = (ground.plane.normal.into(), 1);
        }
        let mut mean = deflected(self.velocity + fall / 2.0, &normals[..count]);
        self.velocity = deflected(self.velocity + fall, &normals[..count]);
        let mut seconds = STEP_SECONDS;
        for bump in 0..MOST_BUMPS {
            let trace = self.probe(arena, 0.0, mean * seconds);
            if trace.all_solid {
                self.velocity = Vec3::ZERO;
                return false;
            }
            self.origin = trace.end.into();
            if trace.fraction == 1.0 {
                return bump > 0;
            }
            seconds *= 1.0 - trace.fraction;
            let normal = Vec3::from(trace.plane.normal);
            if normals[..count]
                .iter()
                .any(|known| known.dot(normal) > 0.99)
            {
                // Rounding has it meet a plane that it runs along.
                mean += normal;
            }
            (normals[count], count) = (normal, count + 1);
            mean = deflected(mean, &normals[..count]);
            self.velocity = deflected(self.velocity, &normals[..count]);
        }
        true
    }

    /// If it is held up, it tries the same move a stair higher, and keeps that if it ends further on
    /// and on something that it can stand on.
    pub(super) fn slide_and_step(&mut self, arena: &Arena, gravity: f32) {
        let mut high = *self;
        let start = self.origin;
        if !self.slide(arena, gravity) {
            return;
        }
        let is_over_floor =
            || high.probe(arena, 0.0, Vec3::NEG_Z * STAIR).plane.normal[2] >= STEEPEST;
        if gravity > 0.0 && high.velocity.z > 0.0 && !is_over_floor() {
            return;
        }
        high.origin = high.probe(arena, 0.0, Vec3::Z * STAIR).end.into();
        let lift = high.origin.z - start.z;
        high.slide(arena, gravity);
        let down = high.probe(arena, 0.0, Vec3::NEG_Z * lift);
        high.origin = down.end.into();
        let gained = |body: &Self| (body.origin - start).truncate().length();
        let has_footing = down.fraction == 1.0 || down.plane.normal[2] >= STEEPEST;
        if has_footing && !down.start_solid && gained(&high) > gained(self) + 0.01 {
            high.velocity = deflected(high.velocity, &[down.plane.normal.into()]);
            high.stepped = (high.origin.z - self.origin.z).max(0.0);
            *self = high;
        }
    }
}
