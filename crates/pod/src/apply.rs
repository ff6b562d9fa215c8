//! Applies any patch, and reads again as little as keeps the index true.

use std::collections::BTreeSet;

use chicane_scene::{Changes, Patch, PatchError, Splice};

use crate::{
    MAX_FILE_BYTES, Track, bytes,
    index::{self, Cursor, Dialect, Index, Sector},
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
        let mut changes = Changes::everything();
        if let Some(Resized { touched, lengths }) = resized
            && (dialect, index.problem) == (self.dialect, None)
            && lengths.into_iter().eq(index.sectors.iter().map(length))
        {
            changes = Changes::default();
            changes.sectors = touched;
        }
        (self.dialect, self.index) = (dialect, index);
        Ok(changes)
    }

    /// The records that a patch changes, if it changes nothing else and moves no byte.
    fn touched_records(&self, patch: &Patch) -> Option<Changes> {
        if !keeps_lengths(patch) {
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
        let number = index.props.partition_point(|it| it.range().end <= at);
        if let Some(prop) = index.props.get(number) {
            changes.props.insert(number as u32);
            let hooks = prop.hook_count_range();
            return if (prop.start..hooks.start).contains(&at) {
                Some(hooks.start)
            } else {
                (at >= hooks.end).then(|| prop.range().end)
            };
        }
        let header = index.global_light?;
        if at < header.end() {
            return (at >= header.start).then(|| header.end());
        }
        let number = index.lights.partition_point(|it| it.range().end <= at);
        let light = index.lights.get(number)?;
        changes.lights.insert(number as u32);
        light.range().contains(&at).then(|| light.range().end)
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
    /// to the insides of sectors and to what no scene shows: the offsets, the surface animations
    /// and the padding. Then the rest of the scene stands.
    fn resized_sectors(&self, patch: &Patch) -> Option<Resized> {
        if keeps_lengths(patch) || self.index.problem.is_some() {
            return None;
        }
        let sectors = &self.index.sectors;
        let (first, header) = (sectors.first()?.range().start, index::offsets(&self.stream));
        let mut lengths: Vec<_> = sectors.iter().map(length).collect();
        let mut touched = BTreeSet::new();
        let (animations, mut data_end) = (&self.index.surface_animations, self.index.end);
        // Splices come mostly in order, so the search for each starts from the one before.
        let (mut number, mut start) = (0, first);
        for Splice { at, old, new, .. } in &patch.splices {
            let (at, end) = (*at, at.checked_add(old.len())?);
            let shifted = |place: usize| (place + data_end).saturating_sub(self.index.end);
            let in_animations = at >= shifted(animations.start) && end <= shifted(animations.end);
            let is_unseen = old.len() == new.len() && (end <= header.end() || in_animations);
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
