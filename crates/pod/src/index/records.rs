//! The records of all that has an id and is not part of a sector, in one form.

use std::ops::Range;

use chicane_scene::Id;

use super::{
    Index,
    cursor::{Run, Walk},
    walker::Walker,
};

/// Where a record lies. No byte of its head or its tail decides a length.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Record {
    pub start: usize,
    /// Where its head ends.
    pub head: usize,
    /// Where its tail starts.
    pub tail: usize,
    pub end: usize,
    /// Other places that its fields need, or 0.
    pub parts: [usize; 3],
    /// The sector, or for a racing line the stretch, whose list holds it.
    pub owner: Option<u32>,
}

impl Record {
    /// A record that is all head.
    pub fn fixed(start: usize, size: usize) -> Self {
        Self::new(start..start + size, size, 0, [0; 3])
    }

    pub fn new(range: Range<usize>, head: usize, tail: usize, parts: [usize; 3]) -> Self {
        Self {
            start: range.start,
            head: range.start + head,
            tail: range.end - tail,
            end: range.end,
            parts,
            owner: None,
        }
    }

    pub fn range(&self) -> Range<usize> {
        self.start..self.end
    }
}

/// The things that are numbered together.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct List {
    pub records: Vec<Record>,
    /// The stored lists that hold them, each from its count on. Props, lights and animations have
    /// one for the whole track, and then one for each sector.
    pub shelves: Vec<Range<usize>>,
}

impl List {
    /// Adds a stored list of records that are all head.
    pub fn with(mut self, run: Run, owner: Option<u32>) -> Self {
        let record = |start| Record {
            owner,
            ..Record::fixed(start, run.size)
        };
        self.records.extend(run.starts().map(record));
        self.shelves.push(run.start - 4..run.end());
        self
    }
}

impl Index {
    /// The list that numbers this thing, whether or not it is there.
    pub fn list(&self, id: Id) -> &List {
        static EMPTY: List = List {
            records: Vec::new(),
            shelves: Vec::new(),
        };
        self.lists.get(&id.with_index(0)).unwrap_or(&EMPTY)
    }

    pub fn record(&self, id: Id) -> Option<&Record> {
        let records = &self.list(id).records;
        records.get(id.index().unwrap_or_default() as usize)
    }

    /// Everything in the list that numbers this thing.
    pub fn beside(&self, id: Id) -> impl Iterator<Item = (Id, &Record)> {
        let records = (0..).zip(&self.list(id).records);
        records.map(move |(number, record)| (id.with_index(number), record))
    }

    /// Everything in the lists whose first id is chosen.
    pub fn records(&self, chosen: impl Fn(Id) -> bool) -> impl Iterator<Item = (Id, &Record)> {
        let firsts = self.lists.keys().filter(move |&&first| chosen(first));
        firsts.flat_map(|&first| self.beside(first))
    }

    /// The record that holds a byte.
    pub fn record_at(&self, at: usize) -> Option<(Id, &Record)> {
        self.lists.iter().find_map(|(first, List { records, .. })| {
            if at < records.first()?.start || at >= records.last()?.end {
                return None;
            }
            let number = records.partition_point(|record| record.end <= at);
            let record = records.get(number).filter(|record| record.start <= at)?;
            Some((first.with_index(number as u32), record))
        })
    }
}

impl Walker<'_> {
    /// Notes a thing that there is only one of.
    pub(super) fn single(&mut self, id: Id, record: Record) {
        self.index.lists.entry(id).or_default().records = vec![record];
    }

    /// Reads a list of records of one size.
    pub(super) fn fixed_list(&mut self, first: Id, size: usize, what: &'static str) -> Walk {
        let list = List::default().with(self.cursor.list(size, what)?, None);
        self.index.lists.insert(first, list);
        Ok(())
    }

    /// Reads a count, skips `gap` bytes, and adds that many records to a list.
    pub(super) fn shelf(
        &mut self,
        list: &mut List,
        owner: Option<u32>,
        (least_bytes, gap, what): (usize, usize, &'static str),
        mut read: impl FnMut(&mut Self) -> Walk<Record>,
    ) -> Walk {
        let start = self.cursor.at;
        let count = self.cursor.count(least_bytes, what)?;
        self.cursor.skip(gap)?;
        for _ in 0..count {
            let record = read(self)?;
            list.records.push(Record { owner, ..record });
        }
        list.shelves.push(start..self.cursor.at);
        Ok(())
    }

    /// A prop or an animation: some words, its hooks, its position and its rotation.
    pub(super) fn hooked(&mut self, head: usize) -> Walk<Record> {
        const PLACEMENT: usize = crate::bytes::VECTOR + crate::bytes::MATRIX;
        let start = self.cursor.skip(head)?;
        self.cursor.list(8, "hooks")?;
        self.cursor.skip(PLACEMENT)?;
        let parts = [start + head, 0, 0];
        Ok(Record::new(start..self.cursor.at, head, PLACEMENT, parts))
    }
}
