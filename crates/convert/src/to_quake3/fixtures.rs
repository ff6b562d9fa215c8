//! What the models of a map's collision do to a player.

use chicane_collision::trace::{Duty, Fixture, Placement};
use chicane_map::{
    Map, Source,
    source::{Entity, Purpose},
};
use chicane_scene::{DVec3, Id};

use super::Collision;

/// The flag of a `trigger_hurt` that waits to be switched on.
const STARTS_OFF: u32 = 1;

impl Collision {
    /// Its models as the shapes of the entities of `map`, which it was made from.
    pub fn fixtures(&self, map: &Map) -> Vec<Fixture> {
        let source = map.source();
        let fixture = |&(entity, model, origin): &(Id, u32, DVec3)| {
            let Id::Entity(number) = entity else {
                return None;
            };
            let (origin, angles) = (origin.as_vec3().into(), [0.0; 3]);
            Some(Fixture {
                entity,
                model,
                placement: Placement { origin, angles },
                duty: duty(source, source.entities.get(&number)?),
            })
        };
        self.models.iter().filter_map(fixture).collect()
    }
}

fn class(entity: &Entity) -> String {
    match &entity.purpose {
        Purpose::Other { class, .. } => class.to_ascii_lowercase(),
        _ => String::new(),
    }
}

fn duty(source: &Source, entity: &Entity) -> Duty {
    let flags = entity
        .keys
        .iter()
        .find(|it| it.0.eq_ignore_ascii_case("spawnflags"));
    let flags: u32 = flags.and_then(|it| it.1.trim().parse().ok()).unwrap_or(0);
    let is_deadly = |target: &u32| {
        source
            .entities
            .get(target)
            .is_some_and(|it| class(it) == "target_kill")
    };
    let class = class(entity);
    match &entity.purpose {
        Purpose::Trigger { targets, .. } if targets.iter().any(is_deadly) => Duty::Kills,
        _ if class == "trigger_hurt" && flags & STARTS_OFF == 0 => Duty::Kills,
        _ if entity
            .inline
            .map_or(crate::quake_entities::is_solid(&class), |it| it.solid) =>
        {
            Duty::Blocks
        }
        _ => Duty::Triggers,
    }
}
