//! Urban Terror's timers as routes.

use std::{
    collections::{BTreeMap, BTreeSet},
    sync::Arc,
};

use chicane_map::{
    Source,
    source::{Route, limits},
};
use chicane_quake3::entities::{Entity, plain};
use chicane_scene::{DVec3, rotation_of};

use super::{game::*, read::Volume};

/// A timer, and the first trigger that fires it, by their places in the list.
type Line = (usize, Option<usize>);

#[derive(Default)]
struct Course {
    start: Option<Line>,
    stop: Option<Line>,
}

/// The timers that routes stand for. One that no trigger fires stays an entity, and so does a
/// route's second start or stop.
#[derive(Default)]
pub(super) struct Timers {
    courses: BTreeMap<i64, Course>,
    /// Each timer that cancels, its trigger, and its route's number or else 0.
    cancels: Vec<(usize, usize, i64)>,
    taken: BTreeSet<usize>,
    gates: BTreeSet<usize>,
}

impl Timers {
    pub fn find(list: &[Entity], volumes: &[Option<Volume>]) -> Self {
        let mut triggers = BTreeMap::new();
        for index in (0..list.len()).filter(|&it| volumes[it].is_some()) {
            let is_trigger = list[index].is(TRIGGER) || list[index].is("trigger_once");
            if let Some(name) = link(&list[index], "target").filter(|_| is_trigger) {
                triggers.entry(name).or_insert(index);
            }
        }
        follow_relays(list, &mut triggers);
        let trigger = |timer: &Entity| triggers.get(&link(timer, "targetname")?).copied();
        let number = |timer: &Entity| timer.number("type").unwrap_or(0.0) as i64;
        let mut timers = Self::default();
        for (index, timer) in list
            .iter()
            .enumerate()
            .filter(|it| it.1.is(START) || it.1.is(STOP))
        {
            if timers.courses.len() < limits::ROUTES || timers.courses.contains_key(&number(timer))
            {
                let course = timers.courses.entry(number(timer)).or_default();
                let end = if timer.is(START) {
                    &mut course.start
                } else {
                    &mut course.stop
                };
                if end.is_none_or(|it| it.1.is_none()) {
                    *end = Some((index, trigger(timer)));
                }
            }
        }
        for (index, timer) in list.iter().enumerate().filter(|it| it.1.is(CANCEL)) {
            let (number, courses) = (number(timer), &timers.courses);
            let has_route = courses.contains_key(&number) || (number == 0 && !courses.is_empty());
            if let Some(trigger) = trigger(timer).filter(|_| has_route)
                && timers.cancels.len() < limits::ITEMS
            {
                timers.cancels.push((index, trigger, number));
            }
        }
        let ends = timers.courses.values().flat_map(|it| [it.start, it.stop]);
        let ends = ends.flatten().filter_map(|it| Some((it.0, it.1?)));
        (timers.taken, timers.gates) = ends
            .chain(timers.cancels.iter().map(|it| (it.0, it.1)))
            .unzip();
        timers
    }

    pub fn takes(&self, index: usize) -> bool {
        self.taken.contains(&index)
    }

    pub fn is_gate(&self, index: usize) -> bool {
        self.gates.contains(&index)
    }

    pub fn add_routes(&self, source: &mut Source, list: &[Entity], numbers: &[Option<u32>]) {
        for (&number, course) in &self.courses {
            let gate = |line: Option<Line>| numbers[line?.1?];
            let timers = [course.start, course.stop].map(|it| it.map(|it| &list[it.0]));
            let mut names = timers.iter().flatten().filter_map(|it| it.get("name"));
            let name = names.find(|it| !plain(it).is_empty());
            let colour = timers[0].and_then(|it| COLOURS.get(it.number("color")? as usize));
            let cancels = self.cancels.iter().filter(|it| [0, number].contains(&it.2));
            let mut route = Route {
                name: name.map_or_else(|| format!("route {number}"), plain),
                colour: *colour.unwrap_or(&COLOURS[7]),
                start: gate(course.start),
                stop: gate(course.stop),
                cancels: Vec::from_iter(BTreeSet::from_iter(
                    cancels.filter_map(|it| numbers[it.1]),
                )),
                keys: vec![("type".into(), number.to_string())],
                ..Route::default()
            };
            // With its colour codes.
            let coded = name.filter(|&it| it != route.name);
            route
                .keys
                .extend(coded.map(|it| ("name".into(), it.into())));
            for (part, line) in [("start", course.start), ("stop", course.stop)] {
                if let Some((timer, Some(trigger))) = line {
                    (route.keys).extend(unknown(part, &list[timer], &list[trigger]));
                }
            }
            face_the_runner(source, &route);
            source.add_route(route);
        }
        for &(timer, trigger, _) in &self.cancels {
            if let Some(gate) = numbers[trigger].and_then(|it| source.entities.get_mut(&it)) {
                Arc::make_mut(gate)
                    .keys
                    .extend(unknown("cancel", &list[timer], &list[trigger]));
            }
        }
    }
}

/// The keys of a timer that a route has no field for, each as `PART.KEY`. Behind a relay, its
/// `targetname` is one of them.
fn unknown(part: &str, timer: &Entity, trigger: &Entity) -> impl Iterator<Item = (String, String)> {
    let mut known = vec!["classname", "origin", "type", "name", "color"];
    if link(timer, "targetname") == link(trigger, "target") {
        known.push("targetname");
    }
    let pairs = timer.pairs.iter();
    let pairs = pairs.filter(move |it| !known.iter().any(|key| key.eq_ignore_ascii_case(&it.0)));
    pairs.map(move |(key, value)| (format!("{part}.{key}"), value.clone()))
}

/// A trigger has no front, so each gate is turned away from where a run comes from.
fn face_the_runner(source: &mut Source, route: &Route) {
    let mut from = source.spawn_of(route).map(|it| it.position);
    for number in [route.start, route.stop].into_iter().flatten() {
        let Some(gate) = source.entities.get_mut(&number).map(Arc::make_mut) else {
            continue;
        };
        let ahead = rotation_of(gate.angles) * DVec3::X;
        if from.is_some_and(|from| ahead.dot(gate.position - from) < 0.0) {
            gate.angles.z = (gate.angles.z + 180.0) % 360.0;
        }
        from = Some(gate.position);
    }
}
