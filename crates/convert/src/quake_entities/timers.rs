//! Routes as Urban Terror's timers.

use std::collections::{BTreeMap, BTreeSet};

use chicane_map::source::{Purpose, Route};
use chicane_quake3::entities::{Entity, plain};
use chicane_scene::{DVec3, Id};

use super::{
    game::*,
    write::{Writer, place, with_keys},
};

/// For each gate, the timers that it fires and the routes that they come from.
pub(super) type Lines = BTreeMap<u32, Vec<(Entity, u32)>>;

/// The keys that are written `PART.KEY`.
fn keys_of(part: &str, keys: &[(String, String)]) -> Vec<(String, String)> {
    let own = |(key, value): &(String, String)| {
        Some((
            key.strip_prefix(part)?.strip_prefix('.')?.into(),
            value.clone(),
        ))
    };
    keys.iter().filter_map(own).collect()
}

fn timer(class: &str, keys: &[(String, String)], number: i64, route: &Route) -> Entity {
    let (mut timer, kept) = (with_keys(class, keys), with_keys("", &route.keys));
    let coded = kept.get("name").filter(|it| plain(it) == route.name);
    timer.set("type", number.to_string());
    timer.set("name", coded.unwrap_or(&route.name));
    timer
}

fn nearest_colour(colour: [u8; 3]) -> usize {
    let bright = colour.map(|it| if it < 128 { 0 } else { 255 });
    COLOURS.iter().position(|&it| it == bright).unwrap_or(7)
}

impl Writer<'_> {
    /// Each route's number in the game: the one that it came with, or else one that no timer has.
    fn types(&self) -> Vec<i64> {
        let number = |keys: &[(String, String)]| Some(with_keys("", keys).number("type")? as i64);
        let mut taken = BTreeSet::new();
        let kept = self.source.routes.values().map(|it| number(&it.keys));
        let kept = Vec::from_iter(kept.map(|it| it.filter(|&it| taken.insert(it))));
        let strays = self.source.entities.values().filter(
            |it| matches!(&it.purpose, Purpose::Other { class, .. } if class.starts_with("ut_jump")),
        );
        taken.extend(strays.filter_map(|it| number(&it.keys)));
        let mut free = (1..).filter(|it| !taken.contains(it));
        kept.into_iter()
            .filter_map(|it| it.or_else(|| free.next()))
            .collect()
    }

    pub fn lines(&mut self) -> Lines {
        let (source, mut lines, mut starts) = (self.source, Lines::new(), Vec::new());
        let is_gate =
            |it: &u32| (source.entities.get(it)).is_some_and(|it| it.gate_corners().is_some());
        for (place, ((&id, route), number)) in source.routes.iter().zip(self.types()).enumerate() {
            let mut start = timer(START, &keys_of("start", &route.keys), number, route);
            start.set("color", nearest_colour(route.colour).to_string());
            starts.extend(route.start.filter(is_gate).map(|gate| (gate, (start, id))));
            if let Some(gate) = route.stop.filter(is_gate) {
                let stop = timer(STOP, &keys_of("stop", &route.keys), number, route);
                lines.entry(gate).or_default().push((stop, id));
            }
            for gate in route.cancels.iter().copied().filter(is_gate) {
                let cancels_all = source.routes.values().all(|it| it.cancels.contains(&gate));
                let is_for_all = cancels_all && source.routes.len() > 1;
                if place == 0 || !is_for_all {
                    let keys = keys_of("cancel", &source.entities[&gate].keys);
                    let cancel = timer(CANCEL, &keys, if is_for_all { 0 } else { number }, route);
                    lines.entry(gate).or_default().push((cancel, id));
                }
            }
            if !route.checkpoints.is_empty() {
                self.lose(Id::Route(id), "loses its checkpoints, as the game has none");
            }
            if ![route.start, route.stop]
                .iter()
                .all(|it| it.is_some_and(|it| is_gate(&it)))
            {
                self.lose(
                    Id::Route(id),
                    "cannot be timed, as it lacks a start or a stop",
                );
            }
        }
        // Last, so that a gate which also ends a run ends it before it starts the next.
        for (gate, start) in starts {
            lines.entry(gate).or_default().push(start);
        }
        self.timer_names = lines.keys().filter_map(|&it| self.target_of(it)).collect();
        let timers = lines.values().flatten();
        (self.timer_names).extend(timers.filter_map(|it| link(&it.0, "targetname")));
        lines
    }

    fn target_of(&self, gate: u32) -> Option<String> {
        link(&with_keys("", &self.source.entities[&gate].keys), "target")
    }

    /// Whether a gate does anything in the game: it fires a timer, or what it fired when it came.
    pub fn keeps_gate(&self, gate: u32, lines: &Lines) -> bool {
        let fires = |name: String| {
            let mut keys = self.source.entities.values().flat_map(|it| &it.keys);
            !self.timer_names.contains(&name)
                && keys.any(|it| {
                    it.0.eq_ignore_ascii_case("targetname") && it.1.eq_ignore_ascii_case(&name)
                })
        };
        lines.contains_key(&gate) || self.target_of(gate).is_some_and(fires)
    }

    pub fn add_timers(&mut self, lines: Lines) {
        let mut fired_by = BTreeMap::new();
        for &gate in lines.keys() {
            if let Some(name) = self.target_of(gate) {
                fired_by.entry(name).or_insert(gate);
            }
        }
        follow_relays(self.list.iter().map(|it| &it.entity), &mut fired_by);
        let fires =
            |gate, name: Option<String>| name.is_some_and(|it| fired_by.get(&it) == Some(&gate));
        for (gate, timers) in lines {
            let (at, middle) = (
                self.places[&gate],
                self.middle(&self.source.entities[&gate]),
            );
            if !fires(gate, self.target_of(gate)) {
                let name = self.new_name("timer");
                self.list[at].entity.set("target", name);
                // A trigger rests for all players at once.
                self.list[at].entity.set("wait", "0.05");
            }
            let name = self.list[at]
                .entity
                .get("target")
                .unwrap_or_default()
                .to_owned();
            for (mut timer, route) in timers {
                if !fires(gate, link(&timer, "targetname")) {
                    timer.set("targetname", &name);
                }
                place(&mut timer, middle, DVec3::ZERO);
                self.push(timer, Id::Route(route));
            }
        }
    }
}
