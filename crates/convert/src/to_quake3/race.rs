//! The race of a grid of tiles, which has no records, as a spawn, gates and a route.

use chicane_map::{
    Map,
    source::{Entity, Purpose, Route},
};
use chicane_scene::{DVec3, Gate, Id};

use crate::quake_entities::{self, Entities};

fn facing(position: DVec3, ahead: DVec3, purpose: Purpose) -> Entity {
    Entity {
        position,
        angles: DVec3::Z * libm::atan2(ahead.y, ahead.x).to_degrees(),
        purpose,
        ..Entity::default()
    }
}

fn gate(gate: Gate) -> Entity {
    let [left, right, top, _] = gate.corners;
    let (width, height) = (left.distance(right), right.distance(top));
    let ahead = (left - right).cross(DVec3::Z);
    facing(left.midpoint(right), ahead, Purpose::Gate { width, height })
}

/// The game's entities, with those of each grid's race.
pub(super) fn entities(map: &Map, scale: f64) -> Entities {
    let (mut source, mut grids) = (None, Vec::new());
    for track in map.tracks() {
        let Some(race) = chicane_tiles::race::route(track) else {
            continue;
        };
        let source = source.get_or_insert_with(|| map.source().clone());
        let (timing, first) = (race.timing.unwrap_or_default(), source.next.entity);
        let spawn = race
            .start
            .map(|(at, ahead)| facing(at, ahead, Purpose::Spawn));
        let start = timing.start.map(|it| source.add_entity(gate(it)));
        let stop = timing.stop.filter(|_| !timing.is_circuit());
        let own = source.pieces[&track.number].name.clone();
        let route = Route {
            name: if own.is_empty() { race.name } else { own },
            colour: timing.colour,
            spawn: spawn.map(|it| source.add_entity(it)),
            stop: stop.map(|it| source.add_entity(gate(it))).or(start),
            start,
            ..Route::default()
        };
        let made = (first..source.next.entity).map(Id::Entity);
        let made = made.chain([Id::Route(source.add_route(route))]);
        grids.extend(made.map(|id| (id, Id::Piece(track.number))));
    }
    let raced = source.and_then(|it| Map::new(&it).ok());
    let mut entities = quake_entities::of(raced.as_ref().unwrap_or(map), scale);
    let ids = entities.list.iter_mut().map(|it| &mut it.from);
    for id in ids.chain(entities.losses.iter_mut().map(|it| &mut it.0)) {
        *id = grids.iter().find(|it| it.0 == *id).map_or(*id, |it| it.1);
    }
    entities
}
