//! The records that an edit has changed so far, laid over a map that stays as it is.

use std::{
    collections::{BTreeMap, BTreeSet},
    sync::Arc,
};

use chicane_scene::{EditError, Id, Patch, Splice};

use super::{Done, refuse, splices};
use crate::{
    Map,
    source::{Buffer, Entity, Entry, Group, Piece, Record, Source},
};

pub(super) struct Draft<'a> {
    pub map: &'a Map,
    /// The map's single records, and just those numbered records and files that are new or changed.
    pub changed: Source,
    pub gone: BTreeSet<Buffer>,
}

impl<'a> Draft<'a> {
    pub fn new(map: &'a Map) -> Self {
        let source = map.source();
        Self {
            map,
            changed: Source {
                identity: source.identity.clone(),
                rules: source.rules.clone(),
                environment: source.environment.clone(),
                next: source.next,
                ..Source::default()
            },
            gone: BTreeSet::new(),
        }
    }

    /// A metre, in the map's units.
    pub fn metre(&self) -> f64 {
        1.0 / self.changed.identity.metres_per_unit
    }

    pub fn get<R: Record>(&self, number: u32) -> Option<&Arc<R>> {
        let kept = R::table(self.map.source()).get(&number);
        let kept = kept.filter(|_| !self.gone.contains(&R::buffer(number)));
        R::table(&self.changed).get(&number).or(kept)
    }

    /// Every record of one kind, in order.
    pub fn all<R: Record>(&self) -> impl Iterator<Item = (u32, &Arc<R>)> {
        let (source, changed) = (self.map.source(), R::table(&self.changed));
        let first_new = *R::next(&mut { source.next });
        let old = R::table(source).iter().filter_map(|(number, kept)| {
            let kept = (!self.gone.contains(&R::buffer(*number))).then_some(kept);
            Some((*number, changed.get(number).or(kept)?))
        });
        old.chain(changed.range(first_new..).map(|(&number, it)| (number, it)))
    }

    /// The numbers of the records that pass a test.
    pub fn those<R: Record>(&self, test: impl Fn(&R) -> bool) -> Vec<u32> {
        let passed = self.all::<R>().filter(|(_, record)| test(record));
        passed.map(|(number, _)| number).collect()
    }

    pub fn edit<R: Record>(&mut self, number: u32) -> Done<&mut R> {
        let Some(record) = self.get::<R>(number).cloned() else {
            return refuse(format!("there is no {}", R::id(number)));
        };
        let table = R::table_mut(&mut self.changed);
        Ok(Arc::make_mut(table.entry(number).or_insert(record)))
    }

    pub fn put<R: Record>(&mut self, number: u32, record: R) {
        R::table_mut(&mut self.changed).insert(number, Arc::new(record));
    }

    /// A number that nothing of this kind has had.
    pub fn reserve<R: Record>(&mut self) -> u32 {
        let next = R::next(&mut self.changed.next);
        std::mem::replace(next, *next + 1)
    }

    pub fn add<R: Record>(&mut self, record: R) -> u32 {
        let number = self.reserve::<R>();
        self.put(number, record);
        number
    }

    pub fn remove<R: Record>(&mut self, number: u32) {
        R::table_mut(&mut self.changed).remove(&number);
        self.gone.insert(R::buffer(number));
    }

    pub fn files(&self) -> BTreeMap<&str, &Arc<[u8]>> {
        let kept = self.map.source().files.iter();
        let kept = kept.filter(|(name, _)| !self.gone.contains(&Buffer::File(name.to_string())));
        let all = kept.chain(&self.changed.files);
        all.map(|(name, bytes)| (name.as_str(), bytes)).collect()
    }

    /// The ids, with each group's members in its place, and with the pieces that shape each entity.
    pub fn ungrouped(&self, ids: &[Id]) -> BTreeSet<Id> {
        let is_chosen =
            |group: Option<u32>| group.is_some_and(|it| ids.binary_search(&Id::Group(it)).is_ok());
        let mut all = BTreeSet::from_iter(ids.iter().copied());
        all.retain(|id| !matches!(id, Id::Group(_)));
        if all.len() < ids.len() {
            let pieces = self.those(|it: &Piece| is_chosen(it.group));
            let entities = self.those(|it: &Entity| is_chosen(it.group));
            all.extend(pieces.into_iter().map(Id::Piece));
            all.extend(entities.into_iter().map(Id::Entity));
        }
        let entities = all.range(Id::Entity(0)..=Id::Entity(u32::MAX));
        let owned = entities
            .filter_map(|id| id.index())
            .flat_map(|it| self.map.owned_by(it));
        all.extend(Vec::from_iter(owned.map(Id::Piece)));
        all
    }

    /// Each buffer that may differ from the map's.
    pub fn touched(&self) -> BTreeSet<Buffer> {
        let changed = self.changed.names();
        changed.chain(self.gone.iter().cloned()).collect()
    }

    /// A group goes with its last member.
    fn drop_empty_groups(&mut self) {
        let source = self.map.source();
        let left = self.touched().into_iter().filter_map(|buffer| {
            let (old, new) = match buffer {
                Buffer::Piece(it) => (
                    source.pieces.get(&it)?.group,
                    self.get::<Piece>(it).and_then(|it| it.group),
                ),
                Buffer::Entity(it) => (
                    source.entities.get(&it)?.group,
                    self.get::<Entity>(it).and_then(|it| it.group),
                ),
                _ => return None,
            };
            old.filter(|_| old != new)
        });
        let mut left = BTreeSet::from_iter(left);
        if !left.is_empty() {
            let pieces = self.all::<Piece>().filter_map(|it| it.1.group);
            for group in pieces.chain(self.all::<Entity>().filter_map(|it| it.1.group)) {
                left.remove(&group);
            }
        }
        left.into_iter().for_each(|it| self.remove::<Group>(it));
    }

    /// The patch that makes the map so, if every record is within its limits.
    pub fn finish(mut self) -> Done<Patch> {
        self.settle_bodies()?;
        self.drop_empty_groups();
        self.drop_unused_files();
        let mut patch = Patch::default();
        for buffer in self.touched() {
            let entry = self.changed.entry(&buffer);
            if entry == self.map.source().entry(&buffer) {
                continue;
            }
            let refusal = |cause| EditError::Refused(format!("{}: {cause}", buffer.subject()));
            entry.check().map_err(refusal)?;
            let name = buffer.to_string();
            if let Entry::Piece(_, Some(piece)) = &entry
                && piece.tiles().is_some()
            {
                let old = self.map.buffer(&name);
                patch.splices.extend(splices::of_grid(&name, old, piece)?);
                continue;
            }
            if matches!(&entry, Entry::Piece(_, Some(it)) if it.terrain().is_some()) {
                let (old, new) = (self.map.buffer(&name), entry.write());
                patch.splices.push(splices::trimmed(&name, 0, old, &new));
                continue;
            }
            patch.splices.push(Splice {
                at: 0,
                old: self.map.buffer(&name).to_vec(),
                new: entry.write().to_vec(),
                buffer: name.into(),
            });
        }
        Ok(patch)
    }
}
