//! Applies any patch, and reads again as little as keeps the index true.

mod compare;
mod shifts;

use std::collections::BTreeSet;

use chicane_scene::{Changes, Id, Patch, PatchError, Splice};

use crate::{
    MAX_FILE_BYTES, Track, bytes,
    index::{self, Cursor, Dialect, Index, Sector},
    placement::Placement,
    splicing::{keeps_lengths, splice},
};

impl Track {
    pub(crate) fn apply_patch(&mut self, patch: &Patch) -> Result<Changes, PatchError> {
        let resized = self.resized_sectors(patch);
        splice(&mut self.stream, patch)?;
        if let Some(changes) = self.touched_records(patch)
            && self.read_sectors_again(&changes.sectors).is_some()
        {
            return Ok(changes);
        }

        let (dialect, index) = match self.read_all_again() {
            Ok(read) => read,
            Err(cause) => {
                splice(&mut self.stream, &patch.reversed())?;
                return Err(PatchError(cause));
            }
        };
        let old_dialect = std::mem::replace(&mut self.dialect, dialect);
        let old_index = std::mem::replace(&mut self.index, index);
        if let Some(Resized { touched, lengths }) = resized
            && (dialect, self.index.problem) == (old_dialect, None)
            && lengths
                .into_iter()
                .eq(self.index.sectors.iter().map(length))
        {
            let mut changes = Changes::default();
            changes.sectors = touched;
            return Ok(changes);
        }
        let mut old = Self {
            stream: self.stream.clone(),
            dialect: old_dialect,
            index: old_index,
            ..*self
        };
        splice(&mut old.stream, &patch.reversed())?;
        let mut changes = self.changes_since(&old);
        changes.shifts = shifts::between(&old, self, patch);
        Ok(changes)
    }

    /// The records that a patch changes, if it changes nothing else and moves no byte.
    fn touched_records(&self, patch: &Patch) -> Option<Changes> {
        if !keeps_lengths(patch) || self.index.problem.is_some_and(|it| it.is_contested) {
            return None;
        }
        let mut changes = Changes::default();
        for Splice { at, old, new, .. } in &patch.splices {
            let mut from = 0;
            while let Some(found) = (from..old.len()).find(|&index| old[index] != new[index]) {
                from = self.note_record(at + found, &mut changes)? - at;
            }
        }
        Some(changes)
    }

    /// Notes the record that holds a byte, and returns how far it covers the bytes that follow.
    fn note_record(&self, at: usize, changes: &mut Changes) -> Option<usize> {
        let index = &self.index;
        let number = index.sectors.partition_point(|it| it.range().end <= at);
        if let Some(sector) = index.sectors.get(number) {
            changes.sectors.insert(number as u32);
            return sector.range().contains(&at).then(|| sector.range().end);
        }
        let (id, record) = index.record_at(at)?;
        match id {
            Id::Prop(number) => drop(changes.props.insert(number)),
            Id::Light(number) => drop(changes.lights.insert(number)),
            // Another dialect may read these bytes as counts, and now get further or come first.
            _ if index.problem.is_some() || !self.is_first_dialect() => return None,
            Id::GlobalLight | Id::Times(_) => {}
            _ if Placement::of(id, record).is_some() => drop(changes.markers.insert(id)),
            _ => return None,
        }
        changes.routes |= matches!(id, Id::Point(..) | Id::Start(..) | Id::Checkpoint(..));
        match at < record.head {
            true => Some(record.head),
            false => (at >= record.tail).then_some(record.end),
        }
    }

    fn is_first_dialect(&self) -> bool {
        Dialect::in_order(self.dialect.oem, self.coding, self.hint).next() == Some(self.dialect)
    }

    /// Reads some sectors again, unless one of them no longer ends where it did.
    fn read_sectors_again(&mut self, numbers: &BTreeSet<u32>) -> Option<()> {
        let (stream, pages) = (&self.stream[..], self.index.textures.pages.count);
        let read = |&number: &u32| {
            let old = self.index.sectors.get(number as usize)?;
            let at = old.range().start;
            let new = Sector::read(&mut Cursor { stream, at }, old.mesh.form, pages).ok()?;
            (new.range() == old.range()).then_some(new)
        };
        let sectors: Vec<_> = numbers.iter().map(read).collect::<Option<_>>()?;
        for (&number, sector) in numbers.iter().zip(sectors) {
            self.index.sectors[number as usize] = sector;
        }
        Some(())
    }

    fn read_all_again(&self) -> Result<(Dialect, Index), String> {
        let (stream, block_bytes) = (&self.stream, self.coding.block_bytes);
        let file_bytes = stream.len() / (block_bytes - 4) * block_bytes;
        if !stream.len().is_multiple_of(block_bytes - 4)
            || bytes::word(stream, 0) as usize != file_bytes
            || file_bytes > MAX_FILE_BYTES
        {
            return Err("it would leave the file with a wrong length".into());
        }
        let read = Index::find(stream, self.coding, self.hint);
        read.map_err(|error| format!("with it, {error}"))
    }

    /// Follows a patch that has yet to be made, and that changes lengths, to see whether it keeps
    /// to the insides of sectors and to what no scene shows: the offsets and the padding.
    /// Then the rest of the scene stands.
    fn resized_sectors(&self, patch: &Patch) -> Option<Resized> {
        if keeps_lengths(patch) || self.index.problem.is_some() {
            return None;
        }
        let sectors = &self.index.sectors;
        let (first, header) = (sectors.first()?.range().start, index::offsets(&self.stream));
        let mut lengths: Vec<_> = sectors.iter().map(length).collect();
        let mut touched = BTreeSet::new();
        let mut data_end = self.index.end;
        // Splices come mostly in order, so the search for each starts from the one before.
        let (mut number, mut start) = (0, first);
        for Splice { at, old, new, .. } in &patch.splices {
            let (at, end) = (*at, at.checked_add(old.len())?);
            let is_unseen = old.len() == new.len() && end <= header.end();
            if at >= data_end || is_unseen {
                continue;
            }
            while at < start {
                number = usize::checked_sub(number, 1)?;
                start -= lengths[number];
            }
            while at >= start + lengths.get(number)? {
                start += lengths[number];
                number += 1;
            }
            touched.insert(number as u32);
            while old.len() == new.len() && end > start + lengths.get(number)? {
                start += lengths[number];
                number += 1;
                touched.insert(number as u32);
            }
            if end > start + lengths[number] {
                return None;
            }
            lengths[number] = lengths[number] + new.len() - old.len();
            data_end = data_end + new.len() - old.len();
        }
        Some(Resized { touched, lengths })
    }
}

/// What a patch does to the sectors.
struct Resized {
    touched: BTreeSet<u32>,
    /// The length of every sector afterwards.
    lengths: Vec<usize>,
}

fn length(sector: &Sector) -> usize {
    sector.range().len()
}
