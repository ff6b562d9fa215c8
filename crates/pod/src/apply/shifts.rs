//! Works out how a patch renumbered things, from the bytes alone. Its splices may have been merged
//! or reversed since an edit made them.

use std::collections::{BTreeSet, HashMap, VecDeque};

use chicane_scene::{Id, Patch, Shift, Splice};

use crate::{Track, index::Record, placement::Placement};

/// Past this many comparisons, records that were both rewritten and displaced count as new.
const MOST_COMPARISONS: usize = 1 << 20;

pub(super) fn between(old: &Track, new: &Track, patch: &Patch) -> Vec<Shift> {
    let resizing = |splice: &&Splice| splice.old.len() != splice.new.len();
    let splices: Vec<_> = patch.splices.iter().filter(resizing).collect();
    let firsts: BTreeSet<_> = old
        .index
        .lists
        .keys()
        .chain(new.index.lists.keys())
        .collect();
    let mut shifts = Vec::new();
    for &first in firsts.into_iter().filter(|first| first.index().is_some()) {
        let [old, new] = [old, new].map(|track| Side {
            first,
            stream: &track.stream,
            records: &track.index.list(first).records,
        });
        if !old.contents().eq(new.contents()) {
            let mut fates = survivors(old.records, new.records, &splices);
            match_the_rest(&old, &new, &mut fates);
            describe(first, &fates, new.records.len(), &mut shifts);
        }
    }
    shifts
}

/// A list, before or after.
struct Side<'a> {
    first: Id,
    stream: &'a [u8],
    records: &'a [Record],
}

impl Side<'_> {
    fn bytes(&self, number: usize) -> &[u8] {
        &self.stream[self.records[number].range()]
    }

    fn contents(&self) -> impl Iterator<Item = &[u8]> {
        (0..self.records.len()).map(|number| self.bytes(number))
    }

    /// How unlike two records are; `None` if they cannot be the same thing.
    fn distance(&self, number: usize, other: &Self, other_number: usize) -> Option<f64> {
        let (one, two) = (&self.records[number], &other.records[other_number]);
        let (Some(here), Some(there)) = (
            Placement::of(self.first, one),
            Placement::of(self.first, two),
        ) else {
            let pairs = self.bytes(number).iter().zip(other.bytes(other_number));
            return Some(pairs.filter(|(one, two)| one != two).count() as f64);
        };
        let is_only_moved = self.stream[one.start..here.points.start]
            == other.stream[two.start..there.points.start]
            && self.stream[here.points.end()..one.end] == other.stream[there.points.end()..two.end];
        let [from, to] = [here.position(self.stream), there.position(other.stream)];
        (one.owner == two.owner || is_only_moved).then(|| from.as_dvec3().distance(to.as_dvec3()))
    }
}

/// The new number of each old record whose first byte is still the first byte of one.
fn survivors(old: &[Record], new: &[Record], splices: &[&Splice]) -> Vec<Option<usize>> {
    // Each record's number and place, to which `shared` is yet to be added.
    let mut places: Vec<_> = old.iter().map(|record| record.start).enumerate().collect();
    let mut shared = 0_usize;
    for splice in splices {
        let before = |end| places.partition_point(|it| it.1.wrapping_add(shared) < end);
        let lost = before(splice.at)..before(splice.at + splice.old.len());
        let growth = splice.new.len().wrapping_sub(splice.old.len());
        places.drain(lost.clone());
        match lost.start {
            0 => shared = shared.wrapping_add(growth),
            kept => places[kept..]
                .iter_mut()
                .for_each(|it| it.1 = it.1.wrapping_add(growth)),
        }
    }
    let mut fates = vec![None; old.len()];
    for (number, place) in places {
        fates[number] = new
            .binary_search_by_key(&place.wrapping_add(shared), |it| it.start)
            .ok();
    }
    fates
}

/// The numbers of the old records and of the new ones that have no partner yet.
fn unmatched(fates: &[Option<usize>], count: usize) -> [Vec<usize>; 2] {
    let taken: BTreeSet<_> = fates.iter().flatten().collect();
    [
        (0..fates.len()).filter(|&it| fates[it].is_none()).collect(),
        (0..count).filter(|it| !taken.contains(it)).collect(),
    ]
}

/// Pairs records that were written anew: first those with the same bytes, then the most alike.
fn match_the_rest(old: &Side, new: &Side, fates: &mut [Option<usize>]) {
    let [gone, fresh] = unmatched(fates, new.records.len());
    let mut waiting: HashMap<_, VecDeque<_>> = HashMap::new();
    for number in fresh {
        waiting
            .entry(new.bytes(number))
            .or_default()
            .push_back(number);
    }
    for number in gone {
        fates[number] = waiting
            .get_mut(old.bytes(number))
            .and_then(VecDeque::pop_front);
    }

    let [gone, fresh] = unmatched(fates, new.records.len());
    if gone.len().saturating_mul(fresh.len()) > MOST_COMPARISONS {
        return;
    }
    let pairs = gone
        .iter()
        .flat_map(|&from| fresh.iter().map(move |&to| (from, to)));
    let measured = pairs.filter_map(|(from, to)| Some((old.distance(from, new, to)?, from, to)));
    let mut measured: Vec<_> = measured.collect();
    measured.sort_by(|one, other| one.0.total_cmp(&other.0));
    let mut taken = vec![false; new.records.len()];
    for (_, from, to) in measured {
        if fates[from].is_none() && !std::mem::replace(&mut taken[to], true) {
            fates[from] = Some(to);
        }
    }
}

/// The removals, moves and insertions that give each old record its new number.
fn describe(first: Id, fates: &[Option<usize>], count: usize, shifts: &mut Vec<Shift>) {
    let id = |number: usize| first.with_index(number as u32);
    let [gone, fresh] = unmatched(fates, count);
    shifts.extend(gone.into_iter().rev().map(|it| Shift::Removed(id(it))));
    let rank = |&number: &usize| number - fresh.partition_point(|&it| it < number);
    let mut ranks: Vec<_> = fates.iter().flatten().map(rank).collect();
    for place in 0..ranks.len() {
        let found = ranks[place..].iter().position(|&rank| rank == place);
        let (from, to) = match found.unwrap_or_default() {
            0 => continue,
            // One record that went forwards is one move, not a move of each that it passed.
            1 => (place, ranks[place]),
            ahead => (place + ahead, place),
        };
        let moved = ranks.remove(from);
        ranks.insert(to, moved);
        shifts.push(Shift::Moved(id(from), id(to)));
    }
    shifts.extend(fresh.into_iter().map(|it| Shift::Inserted(id(it))));
}
