//! Copied things as text. Each goes as its whole record, so that a paste loses nothing unknown.

use std::collections::{BTreeMap, BTreeSet};

use chicane_scene::{Bounds, DVec3, EditError, Id, New, Patch};
use glam::IVec3;
use ron::ser::PrettyConfig;
use serde::{Deserialize, Serialize};

use super::{Rewrite, out_of_range, transform::shifted};
use crate::{
    Track,
    bytes::{self, MATRIX, Text, VECTOR, stored},
    index::Record,
    placement::Placement,
};

const VERSION: u32 = 1;
const MOST_BYTES: usize = 16 << 20;

#[derive(Deserialize)]
struct Header {
    chicane_pod_things: u32,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Copied {
    chicane_pod_things: u32,
    /// The name of the track's texture set, by which a paste knows that its scripts are there.
    track: String,
    /// The middle of their underside.
    foot: DVec3,
    things: Vec<Thing>,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Thing {
    what: New,
    /// Its model's or clip's.
    name: String,
    /// Whether a sector lists it, and not the whole track.
    in_sector: bool,
    words: Vec<i32>,
}

/// A record that is ready for this track.
struct Arrival {
    point: IVec3,
    in_sector: bool,
    words: Vec<i32>,
}

fn refusal(cause: impl std::fmt::Display) -> EditError {
    EditError::Refused(format!("this cannot be pasted: {cause}"))
}

fn read(text: &str) -> Result<Copied, EditError> {
    let text = text.trim_start_matches('\u{feff}');
    if text.len() > MOST_BYTES {
        let most = MOST_BYTES >> 20;
        return Err(refusal(format!("it is past the limit of {most} MiB")));
    }
    match ron::from_str::<Header>(text).map(|it| it.chicane_pod_things) {
        Ok(VERSION) => ron::from_str(text).map_err(refusal),
        Ok(other) => Err(refusal(format!(
            "it is of version {other}, and this Chicane reads version {VERSION}"
        ))),
        Err(error) if text.contains("chicane_pod_things") => Err(refusal(error)),
        Err(_) => Err(refusal("it was not copied in a POD track")),
    }
}

impl Track {
    /// The names that a thing's first word chooses from.
    fn shape_names(&self, what: New) -> Vec<String> {
        let name = |at| Text::at(&self.stream, at).decode();
        match what {
            New::Prop(_) => Vec::from_iter(self.index.models.iter().map(|it| name(it.name_at))),
            New::Animation(_) => Vec::from_iter(self.index.clips.iter().map(|it| name(it.name_at))),
            _ => Vec::new(),
        }
    }

    pub(crate) fn copy_things(&self, ids: &[Id]) -> Result<String, EditError> {
        let thing = |&id: &Id| {
            let what = match id {
                Id::Prop(_) => New::Prop,
                Id::Animation(_) => New::Animation,
                Id::Light(_) => |_| New::Light,
                Id::Sound(_) => |_| New::Sound(0),
                Id::RepairZone(_) => |_| New::RepairZone,
                _ => {
                    return Err(EditError::Refused(format!(
                        "{id} cannot be copied; only props, lights, sounds, animations and repair zones can"
                    )));
                }
            };
            let record = self.record(id)?;
            let shape = bytes::word(&self.stream, record.start) as u32;
            let words = self.stream[record.range()].as_chunks().0.iter();
            let name = self
                .shape_names(what(shape))
                .into_iter()
                .nth(shape as usize);
            Ok(Thing {
                what: what(shape),
                name: name.unwrap_or_default(),
                in_sector: record.owner.is_some(),
                words: words.copied().map(i32::from_le_bytes).collect(),
            })
        };
        let things = BTreeSet::from_iter(ids).into_iter().map(thing);
        let things = things.collect::<Result<_, _>>()?;
        let scene = self.scene();
        let bounds = (ids.iter()).fold(Bounds::EMPTY, |all, &id| all.union(scene.bounds_of(id)));
        if bounds.is_empty() {
            return Err(EditError::Refused("there is nothing to copy".into()));
        }
        let copied = Copied {
            chicane_pod_things: VERSION,
            track: self.texture_set_name(),
            foot: bounds.centre().with_z(bounds.min.z),
            things,
        };
        let layout = PrettyConfig::new().new_line("\n").depth_limit(2);
        Ok(ron::ser::to_string_pretty(&copied, layout).expect("names and numbers can be written"))
    }

    /// Checks a thing against this track, and moves it. Returns the first id of its list too.
    fn receive(&self, thing: Thing, from: &str, by: DVec3) -> Result<(Id, Arrival), EditError> {
        const PLACE_WORDS: usize = (VECTOR + MATRIX) / 4;
        let (kind, mut words) = (thing.what.kind().name(), thing.words);
        let hooks = |at: usize| words.get(at).map_or(0, |&count| count as u32 as u64);
        let (first, head, hooks, shape) = match thing.what {
            New::Prop(model) => (Id::Prop(0), 2, hooks(1), Some(model)),
            New::Animation(clip) => (Id::Animation(0), 6, hooks(5), Some(clip)),
            New::Light => (Id::Light(0), 5, 0, None),
            New::Sound(_) => (Id::Sound(0), 2, 0, None),
            _ => (Id::RepairZone(0), 5, 0, None),
        };
        let length = match first {
            Id::RepairZone(_) if self.dialect.oem => 3,
            _ => head + 2 * hooks + PLACE_WORDS as u64,
        };
        if words.len() as u64 != length {
            return Err(refusal(format!(
                "its {kind} does not fit this track's format"
            )));
        }
        if hooks > 0 && from != self.texture_set_name() {
            return Err(refusal(format!("its {kind} runs scripts of another track")));
        }
        if let Some(shape) = shape {
            let names = self.shape_names(thing.what);
            let same = Some(shape as usize).filter(|&it| names.get(it) == Some(&thing.name));
            let found = same.or_else(|| names.iter().position(|name| *name == thing.name));
            words[0] = found.ok_or_else(|| match thing.what {
                New::Prop(_) => refusal(format!(
                    "the track has no model {:?}; copy that from the other track first",
                    thing.name
                )),
                _ => refusal(format!("the track has no clip {:?}", thing.name)),
            })? as i32;
        }
        let record = Record {
            tail: 4 * words.len().saturating_sub(PLACE_WORDS),
            end: 4 * words.len(),
            ..Record::default()
        };
        let mut point = IVec3::ZERO;
        for at in (Placement::of(first, &record).into_iter()).flat_map(|it| it.points.starts()) {
            let place = &mut words[at / 4..][..3];
            point = shifted(IVec3::from_slice(place), by)
                .ok_or_else(|| out_of_range(format!("the pasted {kind}")))?;
            point.write_to_slice(place);
        }
        let arrival = Arrival {
            point,
            in_sector: thing.in_sector,
            words,
        };
        Ok((first, arrival))
    }

    pub(super) fn paste(&self, text: &str, at: Option<DVec3>) -> Result<Patch, EditError> {
        let copied = read(text)?;
        let by = at.map_or(DVec3::ZERO, |at| at - copied.foot);
        if !by.is_finite() {
            return Err(refusal("its foot is not a number"));
        }
        let mut lists: BTreeMap<Id, Vec<Arrival>> = BTreeMap::new();
        for thing in copied.things {
            let (first, arrival) = self.receive(thing, &copied.track, by)?;
            lists.entry(first).or_default().push(arrival);
        }
        // A missing section is made for the first of its things, and must be read before it takes more.
        let (mut track, mut whole) = (self.clone(), Patch::default());
        for (&first, arrivals) in &mut lists {
            if track.index.list(first).shelves.is_empty() {
                let (mut rewrite, founder) = (Rewrite::new(&track), arrivals.remove(0));
                rewrite.add_section(first, &founder.words, founder.point)?;
                let patch = rewrite.finish()?;
                track.apply_patch(&patch)?;
                whole.splices.extend(patch.splices);
            }
        }
        let mut rewrite = Rewrite::new(&track);
        for (first, arrivals) in lists {
            let filed = |it: Arrival| {
                let home = track.home(first, it.point).filter(|_| it.in_sector);
                (home, stored(it.words))
            };
            let added = arrivals.into_iter().map(filed).collect();
            rewrite.restock(first, &BTreeSet::new(), added)?;
        }
        whole.splices.extend(rewrite.finish()?.splices);
        Ok(whole)
    }
}
