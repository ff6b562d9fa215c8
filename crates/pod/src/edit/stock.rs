//! Adds, copies, removes and refiles records, keeping their counts and totals right.

use std::{
    collections::{BTreeMap, BTreeSet},
    ops::Range,
};

use chicane_scene::{DVec3, EditError, Id, Kind, New};
use glam::IVec3;

use super::{Rewrite, out_of_range, transform::shifted};
use crate::{
    Track,
    bytes::{self, Text, stored},
    placement::Placement,
};

const UNIT: i32 = 1 << 16;
const UPRIGHT: [i32; 9] = [UNIT, 0, 0, 0, UNIT, 0, 0, 0, UNIT];
/// The header of a new lights section. Stock values are unknown; these light cars from above.
const LIGHTING: [i32; 11] = [40, 0, 0, -UNIT, 96, 32, 24, 36, -1, -1, -1];
/// The trigger, paused, fixed and speed of a new animation. Stock values are unknown.
pub(crate) const ANIMATION_SETTINGS: [i32; 4] = [0, 0, 0, 15];
pub(crate) const REPAIR_SECONDS: i32 = 5;
pub(crate) const ZONE_HEIGHT: f64 = 5.0;
/// Half the side of a new repair zone.
pub(crate) const ZONE_REACH: f64 = 6.0;

/// A record to add, with the sector that is to list it.
type Addition = (Option<u32>, Vec<u8>);

fn shelf_of(sector: Option<u32>) -> usize {
    sector.map_or(0, |sector| sector as usize + 1)
}

impl Track {
    /// Ids that exist, each once, grouped by their lists.
    fn by_list(&self, ids: &[Id]) -> Result<BTreeMap<Id, BTreeSet<Id>>, EditError> {
        let mut lists: BTreeMap<_, BTreeSet<_>> = BTreeMap::new();
        for &id in ids {
            self.thing(id)?;
            lists.entry(id.with_index(0)).or_default().insert(id);
        }
        Ok(lists)
    }

    /// The sector to list a new thing at a point, if things of its kind have a list there.
    pub(super) fn home(&self, first: Id, point: IVec3) -> Option<u32> {
        let shelves = self.index.list(first).shelves.len();
        self.sector_at(point)
            .filter(|&it| shelf_of(Some(it)) < shelves)
    }

    /// The bytes of the name that stands for an absent section.
    fn absent(&self, name: &str) -> Result<Range<usize>, EditError> {
        let mut sections = self.index.landmarks.sections.iter();
        let found = sections.find(|section| section.0 == name);
        let refusal =
            || EditError::Refused(format!("the track's {name} section was not understood"));
        found.map(|section| section.1.clone()).ok_or_else(refusal)
    }

    /// How many script steps the hooks of an animation's record run.
    fn hooked_steps(&self, record: &[u8]) -> i32 {
        let firsts = bytes::word_list(record, 20, 2).into_iter().step_by(2);
        let steps = firsts.map(|first| self.chain(self.index.animation_steps, first).count());
        steps.sum::<usize>() as i32
    }
}

fn is_stock(id: Id) -> bool {
    use Kind::{Animation, Light, Prop, RepairZone, Rival, Sound, Start};
    matches!(
        id.kind(),
        Prop | Light | Sound | Animation | RepairZone | Start | Rival
    )
}

const STOCK: &str = "props, lights, sounds, animations, repair zones, start slots";

impl Rewrite<'_> {
    pub(super) fn add(&mut self, what: New, at: DVec3) -> Result<(), EditError> {
        let track = self.track;
        let fixed = |at| {
            shifted(IVec3::ZERO, at)
                .ok_or_else(|| out_of_range(format!("the {}", what.kind().name())))
        };
        let point = fixed(at)?;
        let placed =
            |head: &[i32], tail: &[i32]| [head, &point.to_array(), &UPRIGHT, tail].concat();
        let (first, words) = match what {
            New::Prop(model) => {
                track.thing(Id::Model(model))?;
                (Id::Prop(0), placed(&[model as i32, 0], &[]))
            }
            // A cylinder that fades evenly.
            New::Light => (Id::Light(0), placed(&[0], &[25 * UNIT, UNIT, 1, 0])),
            New::Sound(number) => (Id::Sound(0), placed(&[1], &[number as i32])),
            New::Animation(clip) => {
                track.thing(Id::Clip(clip))?;
                // What starts an animation is not known, so it is set like others of its clip.
                let records = track.index.list(Id::Animation(0)).records.iter();
                let mut heads = records.map(|it| bytes::words::<5>(&track.stream, it.start));
                let head = heads.find(|head| head[0] == clip as i32);
                let settings = head.map_or(ANIMATION_SETTINGS, |[_, settings @ ..]| settings);
                let head = [&[clip as i32][..], &settings, &[0]].concat();
                (Id::Animation(0), placed(&head, &[]))
            }
            New::RepairZone if track.dialect.oem => (Id::RepairZone(0), point.to_array().into()),
            New::RepairZone => {
                let mut words = Vec::new();
                for (x, y) in [
                    (-1.0, -1.0),
                    (1.0, -1.0),
                    (1.0, 1.0),
                    (-1.0, 1.0),
                    (0.0, 0.0),
                ] {
                    words.extend(fixed(at + DVec3::new(x, y, 0.0) * ZONE_REACH)?.to_array());
                }
                words.extend([ZONE_HEIGHT, ZONE_REACH].map(|it| it as i32 * UNIT));
                (Id::RepairZone(0), words)
            }
            _ => {
                return Err(EditError::Refused(format!(
                    "a POD track has no {}",
                    what.kind().plural()
                )));
            }
        };
        if track.index.list(first).shelves.is_empty() {
            return self.add_section(first, &words, point);
        }
        self.restock(
            first,
            &BTreeSet::new(),
            vec![(track.home(first, point), stored(words))],
        )
    }

    /// Makes the section for a first light, sound or repair zone.
    pub(super) fn add_section(
        &mut self,
        first: Id,
        record: &[i32],
        point: IVec3,
    ) -> Result<(), EditError> {
        let (track, oem) = (self.track, self.track.dialect.oem);
        let list = [&[1], record].concat();
        let (place, name, body) = match first {
            Id::Light(_) => {
                let (sectors, home) = (track.index.sectors.len(), shelf_of(track.sector_at(point)));
                let lists = [vec![0; home], list, vec![0; sectors - home]].concat();
                if let Some(header) = track.index.record(Id::GlobalLight) {
                    // A negative count of lists said that there are none.
                    self.put_words(header.start - 4, &[sectors as i32]);
                    self.insert(header.end, &stored(lists));
                    return Ok(());
                }
                let header = &LIGHTING[..if oem { 8 } else { 11 }];
                (
                    track.absent("lights")?,
                    "track.lum",
                    [&[sectors as i32], header, &lists].concat(),
                )
            }
            Id::Sound(_) => (
                Text::range(&track.stream, track.index.sounds_at),
                "track.hp",
                list,
            ),
            Id::RepairZone(_) if oem => (
                track.absent("pits")?,
                "track.lev",
                [list, vec![REPAIR_SECONDS]].concat(),
            ),
            Id::RepairZone(_) => (
                track.absent("repair zones")?,
                "track.lev",
                [list, vec![REPAIR_SECONDS * UNIT]].concat(),
            ),
            _ => {
                return Err(EditError::Refused(format!(
                    "the track's {} were not understood",
                    first.kind().plural()
                )));
            }
        };
        self.replace(place, &[Text::store(name), stored(body)].concat());
        Ok(())
    }

    /// Adds a stored model as the last one, and makes the props section if there is none.
    pub(crate) fn append_model(&mut self, model: &[u8]) -> Result<(), EditError> {
        let track = self.track;
        if !track.index.list(Id::Model(0)).shelves.is_empty() {
            return self.restock(Id::Model(0), &BTreeSet::new(), vec![(None, model.into())]);
        }
        // No script steps, one model, and empty lists of props.
        let lists = vec![0; 4 * (1 + track.index.sectors.len())];
        let section = [&Text::store("track.env"), &stored([0, 1]), model, &lists].concat();
        self.replace(track.absent("props")?, &section);
        Ok(())
    }

    pub(super) fn duplicate(&mut self, ids: &[Id], by: DVec3) -> Result<(), EditError> {
        let track = self.track;
        let copy = |&id: &Id| {
            if !is_stock(id) {
                return Err(EditError::Refused(format!(
                    "{id} cannot be duplicated; only {STOCK} and rivals can"
                )));
            }
            let record = track.record(id)?;
            let (mut copy, mut sector) = (track.stream[record.range()].to_vec(), None);
            for at in Placement::of(id, record)
                .into_iter()
                .flat_map(|it| it.points.starts())
            {
                let point = shifted(bytes::vector(&track.stream, at), by);
                let point = point.ok_or_else(|| out_of_range(format!("the copy of {id}")))?;
                copy[at - record.start..][..bytes::VECTOR]
                    .copy_from_slice(&stored(point.to_array()));
                // What belongs to the whole track has a copy that does too.
                sector = record.owner.and_then(|_| track.home(id, point));
            }
            Ok((sector, copy))
        };
        track
            .by_list(ids)?
            .into_iter()
            .try_for_each(|(first, ids)| {
                let copies = ids.iter().map(copy).collect::<Result<_, _>>()?;
                self.restock(first, &BTreeSet::new(), copies)
            })
    }

    pub(super) fn remove(&mut self, ids: &[Id]) -> Result<(), EditError> {
        let mut levels: BTreeMap<_, Vec<Id>> = BTreeMap::new();
        for (first, ids) in self.track.by_list(ids)? {
            match first {
                Id::Point(way, level, _) | Id::Node(way, level, _) => {
                    levels.entry((way, level)).or_default().extend(ids);
                }
                _ if is_stock(first) => self.restock(first, &ids, Vec::new())?,
                _ => {
                    return Err(EditError::Refused(format!(
                        "{} cannot be removed; only {STOCK}, rivals, points and nodes can",
                        Id::describe(&ids)
                    )));
                }
            }
        }
        (levels.into_iter())
            .try_for_each(|((way, level), ids)| self.remove_from_level(way, level, &ids))
    }

    /// Moves props, lights or animations, all of one kind, to the end of another list.
    pub(crate) fn refile(&mut self, ids: &[Id], sector: Option<u32>) -> Result<(), EditError> {
        let track = self.track;
        sector
            .map(|sector| track.thing(Id::Sector(sector)))
            .transpose()?;
        let (mut leaving, mut arriving) = (BTreeSet::new(), Vec::new());
        for &id in ids {
            let record = track.record(id)?;
            if record.owner != sector {
                leaving.insert(id);
                arriving.push((sector, track.stream[record.range()].to_vec()));
            }
        }
        ids.first()
            .map_or(Ok(()), |&first| self.restock(first, &leaving, arriving))
    }

    /// Takes records out of the list of `first`, and adds others. Call it once for a list.
    pub(super) fn restock(
        &mut self,
        first: Id,
        removed: &BTreeSet<Id>,
        added: Vec<Addition>,
    ) -> Result<(), EditError> {
        let (track, is_animation) = (self.track, first.kind() == Kind::Animation);
        let shelves = &track.index.list(first).shelves;
        let mut growth: BTreeMap<usize, [i32; 2]> = BTreeMap::new();
        let mut note = |sector: Option<u32>, record: &[u8], sign: i32| {
            let shelf = shelves.get(shelf_of(sector)).ok_or_else(|| {
                let (things, sector) = (first.kind().plural(), sector.unwrap_or_default());
                EditError::Refused(format!(
                    "the track has no list of {things} for sector {sector}"
                ))
            })?;
            let [count, steps] = growth.entry(shelf.start).or_default();
            *count += sign;
            if is_animation {
                *steps = steps.wrapping_add(sign * track.hooked_steps(record));
            }
            Ok::<_, EditError>(shelf.end)
        };
        for &id in removed {
            let record = track.record(id)?;
            note(record.owner, &track.stream[record.range()], -1)?;
            self.replace(record.range(), &[]);
        }
        for (sector, record) in &added {
            self.insert(note(*sector, record, 1)?, record);
        }
        for (at, [count, steps]) in growth {
            self.count(at, count);
            if is_animation {
                self.count(at + 4, steps);
            }
        }
        if let Some(shelf) = shelves.first().filter(|_| is_animation) {
            self.count(shelf.start - 4, added.len() as i32 - removed.len() as i32);
        }
        Ok(())
    }
}
