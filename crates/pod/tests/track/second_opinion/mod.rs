//! Each case makes an edit, and says in ubipod's terms what it changes. ubipod must read just that
//! from the saved file, and write the same file again.

mod fields;
mod routes;
mod things;

use std::collections::BTreeSet;

use chicane_pod::Track;
use chicane_scene::{Changes, Content, Direction, Edit, Id, Level};
use serde_json::{Value as Json, json};

use crate::oracle::*;

/// Cases for one sample.
struct Trial {
    name: &'static str,
    track: Track,
    /// What ubipod reads from it.
    read: Json,
    cases: Vec<(Edit, Json)>,
}

impl Trial {
    /// Runs the cases that `make` adds for each sample.
    fn run(names: &[&'static str], make: impl Fn(&mut Self)) {
        for &name in names {
            let (track, cases) = (sample(name), Vec::new());
            let read = ubipod_exactly(name, std::slice::from_ref(&track)).remove(0);
            let mut trial = Self {
                name,
                track,
                read,
                cases,
            };
            make(&mut trial);
            trial.judge();
        }
    }

    fn case(&mut self, edit: Edit, change: impl FnOnce(&mut Json)) {
        let mut expected = self.read.clone();
        change(&mut expected);
        assert!(
            on_grid(&expected) != on_grid(&self.read),
            "{}: {edit:?} proves nothing",
            self.name
        );
        self.cases.push((edit, expected));
    }

    fn judge(self) {
        let edited = |(edit, _): &(Edit, Json)| {
            let mut track = self.track.clone();
            let made = track.edit(edit, &mut Changes::default());
            made.unwrap_or_else(|error| panic!("{}: {edit:?}: {error}", self.name));
            track
        };
        let tracks: Vec<_> = self.cases.iter().map(edited).collect();
        let mut wrong = Vec::new();
        for ((edit, expected), read) in self.cases.iter().zip(ubipod_exactly(self.name, &tracks)) {
            let mut found = BTreeSet::new();
            differences(&on_grid(expected), &on_grid(&read), "", &mut found);
            wrong.extend(found.iter().map(|path| format!("{edit:?}: {path}")));
        }
        assert!(wrong.is_empty(), "{}: {wrong:#?}", self.name);
    }

    fn is_oem(&self) -> bool {
        self.name.starts_with("OEM")
    }

    /// An OEM track is only raced forwards.
    fn ways(&self) -> &'static [Direction] {
        &Direction::ALL[..if self.is_oem() { 1 } else { 2 }]
    }

    /// The JSON pointer of a part of the race in one direction.
    fn race(&self, way: Direction, part: &str) -> String {
        match self.is_oem() {
            true => format!("/{part}_oem"),
            false => format!("/direction_{}/{part}", way.name()),
        }
    }

    fn level(&self, way: Direction, level: Level) -> String {
        self.race(way, &format!("difficulty_{}", level.name()))
    }

    /// The JSON pointer of a thing's record.
    fn pointer(&self, id: Id) -> String {
        let shelved = |file, list, number: u32| match number.checked_sub(1) {
            None => format!("/{file}/global_list/{list}/0"),
            Some(sector) => format!("/{file}/sector_lists/{sector}/{list}/0"),
        };
        match id {
            Id::Sector(it) => format!("/zone_file/sectors/{it}"),
            Id::Face(sector, it) => format!("/route_file/sectors/{sector}/object/faces/{it}"),
            Id::Vertex(sector, it) => {
                format!("/route_file/sectors/{sector}/vertex_brightness/{it}")
            }
            Id::Prop(it) => shelved("environment_file", "decorations", it),
            Id::Light(it) => shelved("light_file", "lights", it),
            Id::Animation(it) => shelved("animation_file", "animations", it),
            Id::GlobalLight => "/light_file".into(),
            Id::Sound(it) => format!("/speaker_file/speakers/{it}"),
            Id::RepairZone(it) if self.is_oem() => format!("/pit_file_oem/pits/{it}"),
            Id::RepairZone(it) => format!("/repair_zone_file/repair_zones/{it}"),
            Id::Model(it) => format!("/environment_file/descriptors/{it}"),
            Id::Clip(it) => format!("/animation_file/descriptors/{it}"),
            Id::Fog | Id::Sky => "/world".into(),
            Id::Times(way) => self.race(way, "time_file"),
            Id::Start(way, it) => format!("{}/gates/{it}", self.race(way, "gate_file")),
            Id::Plane(way, it) => format!("{}/beacons/{it}", self.race(way, "beacon_file")),
            Id::Checkpoint(way, it) => {
                format!("{}/checkpoints/{it}", self.race(way, "beacon_file"))
            }
            Id::Point(way, level, it) => {
                format!("{}/map_file/positions/{it}", self.level(way, level))
            }
            Id::Line(way, level, it) => {
                format!("{}/map_file/sections/0/trails/{it}", self.level(way, level))
            }
            Id::Node(way, level, it) => format!("{}/path_file/nodes/{it}", self.level(way, level)),
            Id::Arc(way, level, it) => format!("{}/path_file/arcs/{it}", self.level(way, level)),
            Id::Rival(level, it) if self.is_oem() => {
                let level = self.level(Direction::Forward, level);
                format!("{level}/competitor_file_oem/competitors/{it}")
            }
            Id::Rival(level, it) => format!(
                "/concurrent_{}/competitor_file/competitors/{it}",
                level.name()
            ),
            _ => panic!("{id} has no record"),
        }
    }
}

/// Every number and truth as a count of 65536ths.
fn on_grid(value: &Json) -> Json {
    match value {
        Json::Bool(on) => json!(i64::from(*on) << 16),
        Json::Number(number) => json!((number.as_f64().unwrap() * 65536.0).round() as i64),
        Json::Array(items) => items.iter().map(on_grid).collect(),
        Json::Object(fields) => fields
            .iter()
            .map(|(key, it)| (key.clone(), on_grid(it)))
            .collect(),
        _ => value.clone(),
    }
}

fn at<'a>(json: &'a mut Json, pointer: &str) -> &'a mut Json {
    json.pointer_mut(pointer)
        .unwrap_or_else(|| panic!("ubipod has no {pointer}"))
}

fn list<'a>(json: &'a mut Json, pointer: &str) -> &'a mut Vec<Json> {
    at(json, pointer).as_array_mut().unwrap()
}

/// The pointer of what holds a record.
fn parent(pointer: &str) -> &str {
    pointer.rsplit_once('/').unwrap().0
}
