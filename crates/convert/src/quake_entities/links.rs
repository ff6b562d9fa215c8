//! Makes the game's links by name say what the map's links by number say.

use std::collections::BTreeSet;

use chicane_map::source::{self, Purpose};
use chicane_quake3::entities::{Entity, numbers};
use chicane_scene::{DVec3, Id, rotation_of};

use super::{
    game::*,
    write::{Writer, place},
};

/// A pad that is within this many units a second of its velocity is right.
const SLACK: f64 = 0.05;

impl Writer<'_> {
    pub fn mend_links(&mut self) {
        let game = Game::new(self.list.iter().map(|it| &it.entity));
        let entities = self
            .places
            .iter()
            .map(|(number, &at)| (at, &*self.source.entities[number]));
        let wrong = Vec::from_iter(entities.filter(|it| !self.is_linked(&game, it.0, it.1)));
        let gravity = game.gravity;
        for (at, entity) in wrong {
            match entity.purpose {
                Purpose::Teleporter { to, .. } => self.lead_to(at, to),
                Purpose::Pad { velocity, .. } => self.aim(at, entity, velocity, gravity),
                _ => self.fire(at, self.linked(entity)),
            }
        }
    }

    /// The places of the entities that it links to.
    fn linked(&self, entity: &source::Entity) -> BTreeSet<usize> {
        let links = entity.purpose.links().iter();
        links
            .filter_map(|it| self.places.get(it).copied())
            .collect()
    }

    fn velocity(&self, pad: &source::Entity, own: DVec3) -> DVec3 {
        rotation_of(pad.angles) * own * self.scale
    }

    fn is_linked(&self, game: &Game, at: usize, entity: &source::Entity) -> bool {
        match entity.purpose {
            Purpose::Teleporter { to, .. } => game.destinations(at).is_some_and(|all| {
                let first = all.first().map(|&it| self.list[it].from);
                first == to.map(Id::Entity)
            }),
            Purpose::Pad { velocity, .. } => (game.throw(at, self.middle(entity)))
                .is_some_and(|it| it.abs_diff_eq(self.velocity(entity, velocity), SLACK)),
            Purpose::Trigger { .. } | Purpose::Other { .. } => {
                self.linked(entity).iter().eq(game.targets(at))
            }
            _ => true,
        }
    }

    /// Makes a trigger of a class, with a new entity as its only target.
    fn point_at(&mut self, at: usize, class: &str, mut target: Entity) {
        let name = self.new_name("target");
        target.set("targetname", &name);
        self.list[at].entity.set("classname", class);
        self.list[at].entity.set("target", name);
        self.push(target, self.list[at].from);
    }

    fn lead_to(&mut self, at: usize, to: Option<u32>) {
        let Some(end) = to.and_then(|it| self.source.entities.get(&it)) else {
            self.list[at].entity.remove("target");
            return;
        };
        let mut destination = Entity::new(DESTINATION);
        place(
            &mut destination,
            end.position * self.scale + WAIST,
            end.angles,
        );
        self.point_at(at, TELEPORTER, destination);
    }

    /// A pad is aimed at the top of its arc. One that has no arc fires a push instead.
    fn aim(&mut self, at: usize, pad: &source::Entity, own: DVec3, gravity: f64) {
        let (velocity, middle) = (self.velocity(pad, own), self.middle(pad));
        let seconds = velocity.z / gravity;
        if velocity.z * seconds > 2.0 && velocity.z > 0.0 && gravity > 0.0 {
            let mut top = Entity::new("target_position");
            let way = velocity.with_z(velocity.z / 2.0) * seconds;
            place(&mut top, middle + way, DVec3::ZERO);
            return self.point_at(at, PAD, top);
        }
        let mut push = Entity::new("target_push");
        let pitch = libm::atan2(-velocity.z, velocity.truncate().length());
        let angles = DVec3::new(0.0, pitch, libm::atan2(velocity.y, velocity.x));
        place(&mut push, middle, angles.map(f64::to_degrees));
        // The game takes 0 for its usual speed.
        push.set("speed", numbers(&[velocity.length().max(0.001)]));
        self.list[at].entity.set("wait", "0.05");
        self.point_at(at, TRIGGER, push);
    }

    /// An entity has one name and one target, so relays join what does not share a name.
    fn fire(&mut self, at: usize, targets: BTreeSet<usize>) {
        // A second trigger of a timer has no link to it, and goes on firing it.
        let timer =
            link(&self.list[at].entity, "target").filter(|it| self.timer_names.contains(it));
        let mut names = BTreeSet::from_iter(timer.clone());
        for &target in &targets {
            if timer.is_none() || link(&self.list[target].entity, "targetname") != timer {
                names.insert(self.name_among(target, &targets));
            }
        }
        let names = Vec::from_iter(names);
        match &names[..] {
            [] => drop(self.list[at].entity.remove("target")),
            [only] => self.list[at].entity.set("target", only),
            _ => {
                let shared = self.new_name("relay");
                names.iter().for_each(|it| self.add_relay(at, &shared, it));
                self.list[at].entity.set("target", shared);
            }
        }
    }

    /// A name for an entity that none but these have.
    fn name_among(&mut self, at: usize, allowed: &BTreeSet<usize>) -> String {
        let name = |at: usize| link(&self.list[at].entity, "targetname");
        let old = name(at);
        let mut others = (0..self.list.len()).filter(|it| !allowed.contains(it));
        let own = old.clone().filter(|it| !self.timer_names.contains(it));
        if let Some(old) = own.filter(|_| others.all(|it| name(it) != old)) {
            return old;
        }
        let new = self.new_name("target");
        self.list[at].entity.set("targetname", &new);
        if let Some(old) = old {
            self.add_relay(at, &old, &new);
        }
        new
    }

    fn add_relay(&mut self, beside: usize, name: &str, target: &str) {
        let (from, mut relay) = (self.list[beside].from, Entity::new(RELAY));
        let entity = from.index().and_then(|it| self.source.entities.get(&it));
        let origin = entity.map_or(DVec3::ZERO, |it| self.middle(it));
        place(&mut relay, origin, DVec3::ZERO);
        relay.set("targetname", name);
        relay.set("target", target);
        self.push(relay, from);
    }
}
