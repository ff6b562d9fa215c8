//! Typed entities as the game's, with the keys that they kept.

use std::collections::{BTreeMap, BTreeSet};

use chicane_map::{
    Source,
    source::{self, Activation, Purpose},
};
use chicane_quake3::entities::{self, Entity, numbers};
use chicane_scene::{Bounds, DVec3, Id, rotation_of};

use super::{Body, Entities, Item, game::*};

/// How deep a gate's trigger is. The game does not sweep, so a fast player skips a thin one.
const GATE_DEPTH: f64 = 48.0;
/// The most keys of an entity, and bytes in them, that the game takes.
const MOST_PAIRS: usize = 64;
const MOST_BYTES: usize = 4096;

pub(super) struct Writer<'a> {
    pub source: &'a Source,
    pub scale: f64,
    pub list: Vec<Item>,
    pub losses: Vec<(Id, String)>,
    /// The place in `list` of each of the map's entities that has one.
    pub places: BTreeMap<u32, usize>,
    /// Every name that is a target or has one.
    pub names: BTreeSet<String>,
    /// Those of them that the timers will have.
    pub timer_names: BTreeSet<String>,
    owned: BTreeMap<u32, Vec<u32>>,
    destinations: BTreeSet<u32>,
}

pub(super) fn all(source: &Source, scale: f64) -> Entities {
    let mut owned = BTreeMap::<u32, Vec<u32>>::new();
    for (&number, piece) in &source.pieces {
        if let Some(owner) = piece.owner() {
            owned.entry(owner).or_default().push(number);
        }
    }
    let entities = || source.entities.values();
    let teleporters = entities().filter(|it| matches!(it.purpose, Purpose::Teleporter { .. }));
    let keys = entities().flat_map(|it| &it.keys);
    let names = keys.filter(|it| it.0.to_ascii_lowercase().starts_with("target"));
    let mut writer = Writer {
        source,
        scale,
        list: Vec::new(),
        losses: Vec::new(),
        places: BTreeMap::new(),
        names: names.map(|it| it.1.to_ascii_lowercase()).collect(),
        timer_names: BTreeSet::new(),
        owned,
        destinations: teleporters
            .flat_map(|it| it.purpose.links())
            .copied()
            .collect(),
    };
    writer.add_world();
    let lines = writer.lines();
    for (&number, entity) in &source.entities {
        if !matches!(entity.purpose, Purpose::Gate { .. }) || writer.keeps_gate(number, &lines) {
            writer.add_entity(number, entity);
        }
    }
    writer.mend_links();
    writer.add_timers(lines);
    writer.note_changed_text();
    // Each of a route's timers has its name.
    writer.losses.sort();
    writer.losses.dedup();
    Entities {
        list: writer.list,
        losses: writer.losses,
        is_original: false,
    }
}

/// An entity of a class, unless its keys name another, with those keys.
pub(super) fn with_keys(class: &str, keys: &[(String, String)]) -> Entity {
    let mut entity = Entity { pairs: keys.into() };
    let class = entity.remove("classname").unwrap_or_else(|| class.into());
    entity.pairs.insert(0, ("classname".into(), class));
    entity
}

pub(super) fn place(entity: &mut Entity, origin: DVec3, angles: DVec3) {
    entity.set("origin", numbers(&origin.to_array()));
    if angles == DVec3::ZERO {
        return;
    }
    // -1 and -2 would mean up and down.
    let yaw = angles.z.rem_euclid(360.0);
    entity.remove("angle");
    entity.remove("angles");
    match angles.x == 0.0 && angles.y == 0.0 {
        true => entity.set("angle", numbers(&[yaw])),
        false => entity.set("angles", numbers(&[angles.y, yaw, angles.x])),
    }
}

impl Writer<'_> {
    pub fn push(&mut self, entity: Entity, from: Id) {
        self.list.push(Item {
            entity,
            from,
            body: Body::None,
            for_compiler: false,
        });
    }

    pub fn lose(&mut self, id: Id, sentence: &str) {
        self.losses.push((id, sentence.into()));
    }

    /// A name that nothing has.
    pub fn new_name(&mut self, stem: &str) -> String {
        let mut names = (self.names.len()..).map(|number| format!("{stem}{number}"));
        let name = names.find(|it| self.names.insert(it.clone()));
        name.unwrap_or_default()
    }

    /// The middle of the box around an entity's shape, in the game's units.
    pub fn middle(&self, entity: &source::Entity) -> DVec3 {
        let height = match entity.purpose {
            Purpose::Gate { height, .. } => height,
            _ => entity.purpose.size().unwrap_or_default().z,
        };
        (entity.position + rotation_of(entity.angles) * DVec3::Z * (height / 2.0)) * self.scale
    }

    fn add_world(&mut self) {
        let source = self.source;
        let mut world = with_keys("worldspawn", &source.identity.keys);
        world.set("classname", "worldspawn");
        // Renaming the map leaves an imported level as it is.
        if world.get("message").is_none() && source.level().is_none() {
            world.set("message", &source.identity.name);
        }
        let gravity = source.rules.gravity / source.identity.metres_per_unit * self.scale;
        if (gravity - GRAVITY).abs() > 1e-3 {
            world.set("gravity", numbers(&[gravity]));
        }
        self.push(world, Id::Map);
    }

    fn add_entity(&mut self, number: u32, entity: &source::Entity) {
        let id = Id::Entity(number);
        let class = match &entity.purpose {
            Purpose::Spawn => SPAWN,
            Purpose::Trigger { by, .. } if *by != Activation::Touched => {
                self.lose(
                    id,
                    "is set off by a touch, as the game has no trigger to shoot",
                );
                TRIGGER
            }
            Purpose::Gate { .. } | Purpose::Trigger { .. } => TRIGGER,
            Purpose::Teleporter { .. } => TELEPORTER,
            Purpose::Pad { .. } => PAD,
            Purpose::Light { .. } => "light",
            Purpose::Bonus { item, .. } if is_item(item) => item,
            Purpose::Bonus { item, .. } => {
                return self.lose(
                    id,
                    &format!("is left out, as the game has no item {item:?}"),
                );
            }
            Purpose::Other { class, .. } => class,
            Purpose::Prop { .. } => return,
            other => {
                let sort = other.sort().replace('-', " ");
                return self.lose(id, &format!("is left out, as the game has no {sort}"));
            }
        };
        let mut keys = with_keys(class, &entity.keys);
        keys.pairs.retain(|it| !it.0.starts_with("cancel."));
        let body = self.body(number, entity, &mut keys);
        let mut for_compiler = false;
        if let Purpose::Light {
            colour,
            radius,
            strength,
        } = entity.purpose
        {
            let root = radius * self.scale / LIGHT_REACH;
            keys.set("light", numbers(&[root * root * strength]));
            keys.set("_color", numbers(&colour.map(|it| f64::from(it) / 255.0)));
            for_compiler = true;
        }
        self.places.insert(number, self.list.len());
        self.list.push(Item {
            entity: keys,
            from: id,
            body,
            for_compiler,
        });
    }

    /// Its shape. The keys that place it are set.
    fn body(&self, number: u32, entity: &source::Entity, keys: &mut Entity) -> Body {
        if let Some(inline) = entity.inline.filter(|_| self.source.level().is_some()) {
            keys.set("model", format!("*{}", inline.model));
            if entity.position != inline.anchor {
                place(keys, entity.position - inline.anchor, DVec3::ZERO);
            }
            return Body::Inline(inline.model);
        }
        if let Some(pieces) = self.owned.get(&number) {
            return Body::Pieces(pieces.clone());
        }
        let size = match entity.purpose {
            Purpose::Gate { width, height } => {
                Some(DVec3::new(GATE_DEPTH / self.scale, width, height))
            }
            _ => entity.purpose.size(),
        };
        if let Some(size) = size {
            keys.remove("origin");
            let (half, rotation) = ((size / 2.0).with_z(0.0), rotation_of(entity.angles));
            let corners = Bounds::of([-half, half.with_z(size.z)]).corners();
            return Body::Box(corners.map(|it| (entity.position + rotation * it) * self.scale));
        }
        let stands = entity.purpose == Purpose::Spawn
            || keys.is(DESTINATION)
            || self.destinations.contains(&number);
        let origin = entity.position * self.scale + WAIST * f64::from(stands);
        place(keys, origin, entity.angles);
        Body::None
    }

    fn note_changed_text(&mut self) {
        for item in &self.list {
            let texts = || item.entity.pairs.iter().flat_map(|it| [&it.0, &it.1]);
            if let Some(text) = texts().find(|it| !entities::is_safe(it)) {
                let text = format!("{text:.40}");
                let sentence =
                    format!("has the text {text:?}, which is changed to what the game can read");
                self.losses.push((item.from, sentence));
            }
            let bytes: usize = texts().map(|it| it.len().min(1023) + 1).sum();
            if item.entity.pairs.len() > MOST_PAIRS || bytes > MOST_BYTES {
                let sentence = format!(
                    "has more than {MOST_PAIRS} keys or {MOST_BYTES} bytes in them, so the game will refuse the map"
                );
                self.losses.push((item.from, sentence));
            }
        }
    }
}
