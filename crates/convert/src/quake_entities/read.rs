//! The game's entities as typed ones.

use std::collections::BTreeSet;

use chicane_map::{
    Source,
    source::{self, Activation, Inline, Purpose, limits},
};
use chicane_quake3::{
    bsp::Bsp,
    entities::{self, Entity, TextError, plain},
};
use chicane_scene::{Bounds, DVec3, rotation_of};
use glam::Vec3;

use super::{METRES_PER_UNIT, game::*, read_routes::Timers};

/// How many links are made in all. Beyond that, entities are linked only by their keys.
const MOST_LINKS: usize = 1 << 20;

/// The shape that an entity has in its file.
pub(crate) enum Volume {
    /// A model of a BSP, with its own bounds.
    Inline(u32, Bounds),
    /// The corners of its brushes.
    Pieces(Vec<DVec3>),
}

fn bounded(point: DVec3) -> DVec3 {
    let most = *limits::COORDINATE.end() / 4.0;
    point.clamp(DVec3::splat(-most), DVec3::splat(most)) + 0.0
}

impl Volume {
    fn corners(&self, entity: &Entity) -> Vec<DVec3> {
        match self {
            Self::Inline(_, bounds) => {
                (bounds.corners().map(|it| it + bounded(origin(entity)))).into()
            }
            Self::Pieces(corners) => corners.clone(),
        }
    }
}

/// Adds the entities of a BSP.
pub(crate) fn add_compiled(source: &mut Source, bsp: &Bsp) -> Result<(), TextError> {
    let list = entities::read(&bsp.entities)?;
    let volumes = list.iter().map(|entity| {
        let number: u32 = entity.get("model")?.strip_prefix('*')?.parse().ok()?;
        let model = bsp.models.get(number as usize).filter(|_| number > 0)?;
        let ends = [model.min, model.max].map(|it| bounded(Vec3::from(it).as_dvec3()));
        Some(Volume::Inline(number, Bounds::of(ends)))
    });
    add(source, &list, &Vec::from_iter(volumes), false);
    Ok(())
}

/// Adds entities, and the routes that their timers make, and returns the number that each got.
/// A source's lights are still to be baked, and its groups are no entities.
pub(crate) fn add(
    source: &mut Source,
    list: &[Entity],
    volumes: &[Option<Volume>],
    is_source: bool,
) -> Vec<Option<u32>> {
    let (game, world) = (
        Game::new(list),
        list.iter().position(|it| it.is("worldspawn")),
    );
    add_world(source, world.map(|it| &list[it]), is_source);
    let timers = Timers::find(list, volumes);
    let mut free = source.next.entity..;
    let numbers = Vec::from_iter(list.iter().enumerate().map(|(index, entity)| {
        let is_dissolved = is_source && (entity.is("func_group") || entity.is("worldspawn"));
        let is_kept = Some(index) != world && !is_dissolved && !timers.takes(index);
        is_kept.then(|| free.next())?
    }));
    let teleporters = (0..list.len()).filter(|&it| volumes[it].is_some());
    let destinations = teleporters.filter_map(|it| game.destinations(it)?.first().copied());
    let mut reader = Reader {
        destinations: destinations.collect(),
        game,
        timers: &timers,
        numbers: &numbers,
        is_source,
        links_left: MOST_LINKS,
    };
    for index in (0..list.len()).filter(|&it| numbers[it].is_some()) {
        source.add_entity(reader.entity(index, list[index].clone(), volumes[index].as_ref()));
    }
    timers.add_routes(source, list, &numbers);
    numbers
}

fn add_world(source: &mut Source, world: Option<&Entity>, is_source: bool) {
    let mut keys = world.cloned().unwrap_or_default();
    keys.remove("classname");
    source.rules.gravity = GRAVITY * METRES_PER_UNIT;
    let gravity = keys.number("gravity").map(|it| it * METRES_PER_UNIT);
    if let Some(gravity) = gravity.filter(|it| limits::STRENGTH.contains(it)) {
        source.rules.gravity = gravity;
        keys.remove("gravity");
    }
    if let Some(title) = keys.get("message").map(plain).filter(|it| !it.is_empty()) {
        if is_source && keys.get("message") == Some(&title) {
            keys.remove("message");
        }
        source.identity.name = title;
    }
    source.identity.keys = keys.pairs;
}

struct Reader<'a> {
    game: Game<'a>,
    timers: &'a Timers,
    numbers: &'a [Option<u32>],
    destinations: BTreeSet<usize>,
    is_source: bool,
    links_left: usize,
}

impl Reader<'_> {
    fn entity(
        &mut self,
        index: usize,
        mut keys: Entity,
        volume: Option<&Volume>,
    ) -> source::Entity {
        let corners = volume.map(|it| it.corners(&keys));
        let bounds = corners.as_ref().map(|it| Bounds::of(it.iter().copied()));
        let class = keys.class().to_ascii_lowercase();
        let (purpose, usual_class) = match bounds {
            Some(bounds) => self.of_volume(index, &keys, bounds),
            None => self.of_point(index, &mut keys, &class),
        };
        if usual_class.is_none_or(|it| it == class) {
            keys.remove("classname");
        }
        let mut entity = source::Entity {
            name: keys.get("targetname").map(plain).unwrap_or_default(),
            purpose,
            ..source::Entity::default()
        };
        if let Some((corners, bounds)) = corners.zip(bounds) {
            if self.timers.is_gate(index) && bounds.size().y < bounds.size().x {
                entity.angles.z = 90.0;
            }
            entity.fit(corners);
        } else {
            let stands = entity.purpose == Purpose::Spawn
                || class == DESTINATION
                || self.destinations.contains(&index);
            entity.position = bounded(origin(&keys) - WAIST * f64::from(stands));
            keys.remove("origin");
            if let Some(angles) = angles(&keys) {
                entity.angles = angles;
                keys.remove("angle");
                keys.remove("angles");
            }
        }
        if let Some(&Volume::Inline(model, bounds)) = volume {
            let drawn = class.starts_with("func_");
            entity.inline = Some(Inline {
                model,
                anchor: entity.position - bounded(origin(&keys)),
                size: (rotation_of(entity.angles) * bounds.size()).abs(),
                drawn,
                solid: is_solid(&class),
            });
            keys.remove("model");
            keys.remove("origin");
        }
        entity.keys = keys.pairs;
        entity
    }

    fn targets(&mut self, index: usize) -> Vec<u32> {
        let targets = self.game.targets(index);
        let targets = &targets[..targets.len().min(limits::ITEMS).min(self.links_left)];
        self.links_left -= targets.len();
        targets.iter().filter_map(|&it| self.numbers[it]).collect()
    }

    fn other(&mut self, index: usize, keys: &Entity) -> (Purpose, Option<&'static str>) {
        let (class, targets) = (keys.class().into(), self.targets(index));
        (Purpose::Other { class, targets }, None)
    }

    /// What it is, and the class that such a thing has unless a key says otherwise.
    fn of_volume(
        &mut self,
        index: usize,
        keys: &Entity,
        bounds: Bounds,
    ) -> (Purpose, Option<&'static str>) {
        let size = DVec3::ONE;
        if self.timers.is_gate(index) {
            let (width, height) = (size.y, size.z);
            (Purpose::Gate { width, height }, Some(TRIGGER))
        } else if let Some(destinations) = self.game.destinations(index) {
            let to = destinations.first().and_then(|&it| self.numbers[it]);
            (Purpose::Teleporter { size, to }, Some(TELEPORTER))
        } else if let Some(velocity) = self.game.throw(index, bounds.centre()) {
            let velocity = (velocity * 1e4).round() / 1e4 + 0.0;
            (Purpose::Pad { size, velocity }, Some(PAD))
        } else if keys.is(TRIGGER) {
            let (by, targets) = (Activation::Touched, self.targets(index));
            (Purpose::Trigger { size, by, targets }, Some(TRIGGER))
        } else {
            self.other(index, keys)
        }
    }

    fn of_point(
        &mut self,
        index: usize,
        keys: &mut Entity,
        class: &str,
    ) -> (Purpose, Option<&'static str>) {
        let light = keys.number("_light").or(keys.number("light"));
        let light = light.filter(|&it| it != 0.0).unwrap_or(USUAL_LIGHT);
        match class {
            SPAWN | "info_player_start" | "info_ut_spawn" => (Purpose::Spawn, Some(SPAWN)),
            "light" if self.is_source && (1e-3..1e9).contains(&light) => {
                let colour = keys.vector("_color").filter(|it| it.max_element() > 0.0);
                let colour = colour.map_or(DVec3::ONE, |it| it / it.max_element());
                keys.pairs
                    .retain(|it| !["_color", "_light", "light"].contains(&&*it.0.to_lowercase()));
                let light = Purpose::Light {
                    colour: colour.to_array().map(|it| (it * 255.0).round() as u8),
                    radius: light.sqrt() * LIGHT_REACH,
                    strength: 1.0,
                };
                (light, None)
            }
            _ if is_item(class) => {
                let (item, amount) = (class.into(), 1.0);
                (Purpose::Bonus { item, amount }, None)
            }
            _ => self.other(index, keys),
        }
    }
}
