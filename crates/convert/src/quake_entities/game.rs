//! What the game makes of a list of entities.

use std::collections::{BTreeMap, VecDeque};

use chicane_quake3::entities::Entity;
use chicane_scene::{DVec3, rotation_of};

pub(super) const GRAVITY: f64 = 800.0;
/// How far above its feet a player's origin is.
pub(super) const WAIST: DVec3 = DVec3::new(0.0, 0.0, 24.0);
/// A light's radius is this times the root of its key `light`, as it fades with the square.
pub(super) const LIGHT_REACH: f64 = 20.0;
pub(super) const USUAL_LIGHT: f64 = 300.0;
pub(super) const SPAWN: &str = "info_player_deathmatch";
pub(super) const TRIGGER: &str = "trigger_multiple";
pub(super) const TELEPORTER: &str = "trigger_teleport";
pub(super) const DESTINATION: &str = "misc_teleporter_dest";
pub(super) const PAD: &str = "trigger_push";
pub(super) const RELAY: &str = "target_relay";
pub(super) const START: &str = "ut_jumpstart";
pub(super) const STOP: &str = "ut_jumpstop";
pub(super) const CANCEL: &str = "ut_jumpcancel";
/// A route's colour, by its number in the game.
#[rustfmt::skip]
pub(super) const COLOURS: [[u8; 3]; 8] = [
    [0, 0, 0], [255, 0, 0], [0, 255, 0], [255, 255, 0],
    [0, 0, 255], [0, 255, 255], [255, 0, 255], [255, 255, 255],
];

/// Whether a class is something to pick up.
pub(super) fn is_item(class: &str) -> bool {
    let starts = [
        "item_",
        "weapon_",
        "ammo_",
        "holdable_",
        "ut_weapon_",
        "ut_item_",
    ];
    starts.iter().any(|it| class.starts_with(it)) && class != "item_botroam"
}

/// Whether the model of a class, in lower case, stops a player. A door opens for whoever comes.
pub(crate) fn is_solid(class: &str) -> bool {
    class.starts_with("func_") && !class.contains("door") && class != "func_illusionary"
}

/// A key that names entities, as the game compares it.
pub(super) fn link(entity: &Entity, key: &str) -> Option<String> {
    let name = entity.get(key).filter(|it| !it.is_empty());
    name.map(str::to_ascii_lowercase)
}

pub(super) fn origin(entity: &Entity) -> DVec3 {
    entity.vector("origin").unwrap_or_default()
}

/// Its turn about x, y and z. `None` for the angles that mean straight up and down.
pub(super) fn angles(entity: &Entity) -> Option<DVec3> {
    let mut keys = entity.pairs.iter().map(|it| it.0.to_ascii_lowercase());
    let angles = match keys.rfind(|it| it == "angle" || it == "angles").as_deref() {
        Some("angles") => entity.vector("angles")?,
        _ => DVec3::Y * entity.number("angle").unwrap_or(0.0),
    };
    let is_upright = angles == DVec3::NEG_Y || angles == DVec3::NEG_Y * 2.0;
    (!is_upright).then(|| DVec3::new(angles.z, angles.x, angles.y) % 360.0 + 0.0)
}

/// Entities, by their places in a list.
pub(super) struct Game<'a> {
    list: Vec<&'a Entity>,
    named: BTreeMap<String, Vec<usize>>,
    pub gravity: f64,
}

impl<'a> Game<'a> {
    pub fn new(list: impl IntoIterator<Item = &'a Entity>) -> Self {
        let (list, mut named) = (Vec::from_iter(list), BTreeMap::<_, Vec<_>>::new());
        for (index, entity) in list.iter().enumerate() {
            if let Some(name) = link(entity, "targetname") {
                named.entry(name).or_default().push(index);
            }
        }
        let world = list.iter().find(|it| it.is("worldspawn"));
        let gravity = world.and_then(|it| it.number("gravity")).unwrap_or(GRAVITY);
        Self {
            list,
            named,
            gravity,
        }
    }

    /// Those that an entity acts on.
    pub fn targets(&self, index: usize) -> &[usize] {
        let named = link(self.list[index], "target").and_then(|it| self.named.get(&it));
        named.map_or(&[], Vec::as_slice)
    }

    /// What does the work of a trigger: itself if it is of one class, or else its only target if
    /// that is of another.
    fn worker(&self, index: usize, own: &str, fired: &str) -> Option<usize> {
        match *self.targets(index) {
            _ if self.list[index].is(own) => Some(index),
            [only] if self.list[index].is(TRIGGER) && self.list[only].is(fired) => Some(only),
            _ => None,
        }
    }

    /// If it is a teleporter, where it may lead.
    pub fn destinations(&self, index: usize) -> Option<&[usize]> {
        Some(self.targets(self.worker(index, TELEPORTER, "target_teleporter")?))
    }

    /// If it is a pad with its middle here, how it throws.
    pub fn throw(&self, index: usize, middle: DVec3) -> Option<DVec3> {
        let worker = self.worker(index, PAD, "target_push")?;
        let pusher = self.list[worker];
        let velocity = match self.targets(worker).first() {
            Some(&top) => {
                let from = if worker == index {
                    middle
                } else {
                    origin(pusher)
                };
                let way = origin(self.list[top]) - from;
                let seconds = (2.0 * way.z / self.gravity).sqrt();
                (way / seconds).with_z(self.gravity * seconds)
            }
            None if worker == index || link(pusher, "target").is_some() => return None,
            None => {
                let upright = || match pusher
                    .number("angle")
                    .or(pusher.vector("angles").map(|it| it.y))
                {
                    Some(-2.0) => DVec3::NEG_Z,
                    _ => DVec3::Z,
                };
                let way = angles(pusher).map_or_else(upright, |it| rotation_of(it) * DVec3::X);
                way * pusher
                    .number("speed")
                    .filter(|&it| it != 0.0)
                    .unwrap_or(1000.0)
            }
        };
        (velocity.is_finite() && velocity.length() < 1e6).then_some(velocity)
    }
}

/// Gives each name that a `target_relay` fires the value of a name that leads there. A relay with
/// flags serves one team, or one target by chance, so it is not followed.
pub(super) fn follow_relays<'a, T: Copy>(
    list: impl IntoIterator<Item = &'a Entity>,
    fired: &mut BTreeMap<String, T>,
) {
    let mut relays = BTreeMap::<_, Vec<_>>::new();
    for relay in list.into_iter().filter(|it| it.is(RELAY)) {
        if let Some(name) = link(relay, "targetname")
            && relay.number("spawnflags").is_none_or(|it| it == 0.0)
        {
            let targets = relays.entry(name).or_default();
            targets.extend(link(relay, "target"));
        }
    }
    let mut pending = VecDeque::from_iter(fired.clone());
    while let Some((name, value)) = pending.pop_front() {
        for target in relays.remove(&name).unwrap_or_default() {
            let value = *fired.entry(target.clone()).or_insert(value);
            pending.push_back((target, value));
        }
    }
}
