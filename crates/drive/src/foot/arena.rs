//! What a walker moves through, and what acts on it there.

use std::{collections::BTreeMap, sync::Arc};

use chicane_collision::trace::{Duty, Fixture, Placement, Query, Trace, Tracer, contents, surface};
use chicane_scene::{Id, Marker, Role, Route, Scene};
use glam::{DMat3, DVec3, Vec3};

use super::{
    body::{Body, Input},
    volume::Volume,
};
use crate::Cause;

const UNITS_PER_METRE: f64 = 32.0;
/// For a scene that states none.
const USUAL_GRAVITY: f32 = 800.0;
/// A walker this far under the whole world has fallen out of it.
const FALL_DEPTH: f32 = 256.0;
const TELEPORT_SPEED: f32 = 400.0;

/// A point at the feet, in Quake's units, and a yaw.
pub(super) type Spot = (Vec3, f64);

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Effect {
    Throw(Vec3),
    Send(Spot),
    Kill(Cause),
}

/// A scene's collision, zones and routes. Copies share the collision.
#[derive(Clone, Debug)]
pub struct Arena {
    pub(super) tracer: Arc<Tracer>,
    /// Quake's units in one of the scene's.
    pub(super) scale: f64,
    pub(super) gravity: f32,
    floor: f32,
    /// The models that are solid besides the world.
    fixtures: Vec<(u32, Placement)>,
    zones: BTreeMap<Id, (Volume, Effect)>,
    /// The gates that have a shape of their own, by their numbers.
    pub(super) gates: BTreeMap<u32, Volume>,
    pub(super) routes: Vec<Route>,
    pub(super) spawn: Option<Spot>,
}

pub(super) fn yaw_of(heading: DVec3) -> f64 {
    libm::atan2(heading.y, heading.x).to_degrees()
}

impl Arena {
    /// `tracer` holds the scene's collision in Quake's units. `fixtures` give its models to entities;
    /// a pad or teleporter without one fills its box, and a gate without one is a rectangle.
    pub fn new(tracer: Tracer, scene: &Scene, fixtures: &[Fixture]) -> Self {
        let metres_per_unit = scene.metres_per_unit.unwrap_or(1.0);
        // An imported level stays in Quake's units, whatever its map says of them.
        let scale = match scene.sectors.iter().any(|it| it.lightmap.is_some()) {
            true => 1.0,
            false => metres_per_unit * UNITS_PER_METRE,
        };
        let mut arena = Self {
            scale,
            gravity: scene
                .gravity
                .map_or(USUAL_GRAVITY, |it| (it * (scale / metres_per_unit)) as f32),
            floor: tracer.lowest() - FALL_DEPTH,
            tracer: Arc::new(tracer),
            fixtures: Vec::new(),
            zones: BTreeMap::new(),
            gates: BTreeMap::new(),
            routes: scene.routes.clone(),
            spawn: None,
        };
        let spawn = scene
            .markers
            .values()
            .find(|it| it.role == Some(Role::Spawn));
        arena.spawn = spawn.map(|it| arena.spot(it));
        let zones =
            (scene.markers.iter()).filter_map(|(&id, it)| Some((id, arena.zone(it, scene)?)));
        arena.zones = zones.collect();
        for &Fixture {
            entity,
            model,
            placement,
            duty,
        } in fixtures
        {
            let volume = Volume::Model(model, placement);
            match (
                duty,
                entity,
                scene.markers.get(&entity).and_then(|it| it.role),
            ) {
                (Duty::Blocks, ..) => arena.fixtures.push((model, placement)),
                (Duty::Kills, ..) => {
                    _ = arena
                        .zones
                        .insert(entity, (volume, Effect::Kill(Cause::Hurt)))
                }
                (_, Id::Entity(number), Some(Role::Gate)) => _ = arena.gates.insert(number, volume),
                _ => _ = arena.zones.entry(entity).and_modify(|zone| zone.0 = volume),
            }
        }
        arena
    }

    fn zone(&self, marker: &Marker, scene: &Scene) -> Option<(Volume, Effect)> {
        let effect = match marker.role? {
            Role::Pad(velocity) => Effect::Throw(self.to_quake(velocity)),
            Role::Teleporter => Effect::Send(self.spot(scene.markers.get(marker.next.first()?)?)),
            _ => return None,
        };
        Some((self.volume(marker)?, effect))
    }

    fn volume(&self, marker: &Marker) -> Option<Volume> {
        let (position, size) = (marker.position * self.scale, marker.size? * self.scale);
        Some(Volume::standing(
            position,
            marker.rotation.unwrap_or(DMat3::IDENTITY),
            size,
        ))
    }

    fn spot(&self, marker: &Marker) -> Spot {
        let yaw = marker.rotation.map_or(0.0, |it| yaw_of(it.x_axis));
        (self.to_quake(marker.position), yaw)
    }

    pub(super) fn to_quake(&self, point: DVec3) -> Vec3 {
        (point * self.scale).as_vec3()
    }

    pub(super) fn to_scene(&self, point: Vec3) -> DVec3 {
        point.as_dvec3() / self.scale
    }

    /// The first thing that is met in the world and its fixtures.
    pub(super) fn trace(&self, query: &Query) -> Trace {
        let world = self.tracer.trace(query);
        self.fixtures
            .iter()
            .fold(world, |nearest, &(model, ref placement)| {
                let other = self
                    .tracer
                    .trace_placed(&Query { model, ..*query }, placement);
                let mut first = match other.all_solid || other.fraction < nearest.fraction {
                    true => other,
                    false => nearest,
                };
                first.start_solid = nearest.start_solid || other.start_solid;
                first
            })
    }

    pub(super) fn contents(&self, point: Vec3) -> u32 {
        self.tracer.contents(point.into(), 0)
    }

    /// Moves a body by one step, and says what then acts on it.
    pub(super) fn step(&self, body: &mut Body, input: Input) -> Option<Effect> {
        body.step(self, input);
        // An open map is sealed by a box of sky, so that is where a fall ends.
        let is_on_sky = body.ground.is_some_and(|it| it.surface & surface::SKY != 0);
        if is_on_sky || body.feet().z < self.floor {
            return Some(Effect::Kill(Cause::Fell));
        } else if body.liquid & (contents::LAVA | contents::SLIME) != 0 {
            return Some(Effect::Kill(Cause::Hurt));
        }
        let standing = body.moving(body.origin, body.origin);
        let touched = self
            .zones
            .values()
            .filter(|it| it.0.touches(&self.tracer, &standing));
        // Mappers lay a teleporter over a deadly volume to save whoever falls.
        let rank = |effect: &Effect| match effect {
            Effect::Send(_) => 0,
            Effect::Kill(_) => 1,
            Effect::Throw(_) => 2,
        };
        touched.map(|it| it.1).min_by_key(rank)
    }

    /// A body that comes out of a teleporter.
    pub(super) fn arrival(&self, (feet, yaw): Spot) -> Body {
        let mut body = Body::with_room(self, feet).unwrap_or(Body::at(feet));
        body.velocity = Input::looking(yaw).ahead() * TELEPORT_SPEED;
        body
    }
}
