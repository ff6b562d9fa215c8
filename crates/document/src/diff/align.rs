//! Pairing the things of two lists, so that an insertion does not look like a change to all
//! that follows it.

use std::{collections::BTreeMap, iter};

use chicane_scene::Id;

/// Places in the old and the new list. A thing with only one was removed or added.
pub(super) type Pair = (Option<usize>, Option<usize>);

/// How far the pairing may stray beyond what the lists' lengths force.
const SLACK: usize = 64;

/// Lists that would take more comparisons than this are paired in order.
const MAX_CELLS: usize = 1 << 24;

/// The pairing with the fewest differences. `distance` is 0 for equal things, and at most 1.
pub(super) fn align(old: usize, new: usize, distance: impl Fn(usize, usize) -> f32) -> Vec<Pair> {
    let same = |a, b| distance(a, b) == 0.0;
    let head = (0..old.min(new)).take_while(|&at| same(at, at)).count();
    let tail = (1..=old.min(new) - head).take_while(|&back| same(old - back, new - back));
    let tail = tail.count();
    let (rows, columns) = (old - tail - head, new - tail - head);
    let middle = cheapest(rows, columns, |a, b| distance(head + a, head + b));
    let shifted = |by_old: usize, by_new: usize| {
        move |(a, b): Pair| (a.map(|a| a + by_old), b.map(|b| b + by_new))
    };
    in_order(head, head)
        .chain(middle.into_iter().map(shifted(head, head)))
        .chain(in_order(tail, tail).map(shifted(old - tail, new - tail)))
        .collect()
}

pub(super) fn by_id(ids: &[Vec<Id>; 2]) -> Vec<Pair> {
    let mut places = BTreeMap::<Id, [Option<usize>; 2]>::new();
    for (side, ids) in ids.iter().enumerate() {
        for (place, &id) in ids.iter().enumerate() {
            places.entry(id).or_default()[side] = Some(place);
        }
    }
    places.into_values().map(Pair::from).collect()
}

pub(super) fn in_order(old: usize, new: usize) -> impl Iterator<Item = Pair> {
    (0..old.max(new)).map(move |at| ((at < old).then_some(at), (at < new).then_some(at)))
}

/// The edit distance's table, in a band around its diagonal.
fn cheapest(rows: usize, columns: usize, distance: impl Fn(usize, usize) -> f32) -> Vec<Pair> {
    let below = rows.saturating_sub(columns) + SLACK;
    let above = columns.saturating_sub(rows) + SLACK;
    let width = below + above + 1;
    if (rows + 1).saturating_mul(width) > MAX_CELLS {
        return in_order(rows, columns).collect();
    }
    let cell = |row: usize, column: usize| {
        let offset = (column + below).checked_sub(row)?;
        (offset < width).then_some(row * width + offset)
    };
    // The cost of what is left from each cell on, and the step that takes in each list.
    let mut table = vec![(0.0, (false, false)); (rows + 1) * width];
    for row in (0..=rows).rev() {
        for column in (row.saturating_sub(below)..=columns.min(row + above)).rev() {
            let step = |(a, b): (bool, bool)| {
                let next = (row + usize::from(a), column + usize::from(b));
                let next = cell(next.0, next.1).filter(|_| next.0 <= rows && next.1 <= columns)?;
                // Any change costs more than one thing added, and less than that and one removed.
                let cost = match (a && b).then(|| distance(row, column)) {
                    Some(0.0) => 0.0,
                    Some(distance) => 1.0 + 0.9 * distance,
                    None => 1.0,
                };
                Some((table[next].0 + cost, (a, b)))
            };
            let steps = [(true, true), (true, false), (false, true)].into_iter();
            let best = steps
                .filter_map(step)
                .min_by(|a, b| f32::total_cmp(&a.0, &b.0));
            if let (Some(best), Some(cell)) = (best, cell(row, column)) {
                table[cell] = best;
            }
        }
    }
    let (mut row, mut column) = (0, 0);
    let walk = iter::from_fn(|| {
        let (a, b) = table[cell(row, column)?].1;
        let pair = (a.then_some(row), b.then_some(column));
        (row, column) = (row + usize::from(a), column + usize::from(b));
        (a || b).then_some(pair)
    });
    walk.collect()
}

#[cfg(test)]
mod tests {
    use proptest::{collection::vec, prelude::*, test_runner::RngSeed};

    use super::*;

    proptest! {
        #![proptest_config(ProptestConfig {
            rng_seed: RngSeed::Fixed(1),
            failure_persistence: None,
            ..ProptestConfig::default()
        })]

        #[test]
        fn whatever_is_in_both_lists_is_paired(fates in vec(0..12u8, 0..200)) {
            let without = |fate| -> Vec<_> {
                (0..fates.len()).filter(|&thing| fates[thing] != fate).collect()
            };
            let (old, new) = (without(0), without(1));
            let pairs = align(old.len(), new.len(), |a, b| f32::from(old[a] != new[b]));
            prop_assert!(pairs.iter().filter_map(|pair| pair.0).eq(0..old.len()));
            prop_assert!(pairs.iter().filter_map(|pair| pair.1).eq(0..new.len()));
            let kept = pairs.iter().filter(|pair| matches!(**pair, (Some(a), Some(b)) if old[a] == new[b]));
            prop_assert_eq!(kept.count(), fates.iter().filter(|fate| **fate > 1).count());
        }
    }
}
