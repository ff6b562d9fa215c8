//! What differs between two worlds.

use std::{collections::BTreeMap, sync::Arc};

use super::{Chunk, World, lattice, rect::Rect, segment::spread};

/// Where two worlds differ. Every chunk that it does not touch has the same mesh in both.
#[derive(Clone, Debug, Default)]
pub struct Dirty {
    is_everything: bool,
    /// What the changed segments reach, which spreads at coarser levels.
    roads: Vec<Rect>,
    others: Vec<Rect>,
}

impl Dirty {
    /// Whether no chunk has changed.
    pub fn is_empty(&self) -> bool {
        !self.is_everything && self.roads.is_empty() && self.others.is_empty()
    }

    /// Whether a chunk must be meshed again.
    pub fn touches(&self, chunk: Chunk) -> bool {
        if chunk == Chunk::HORIZON {
            return self.is_everything;
        }
        let read = lattice::reach(chunk);
        let wider = read.grown(spread(chunk.coarsest_level()));
        self.is_everything
            || self.others.iter().any(|it| it.touches(read))
            || self.roads.iter().any(|it| it.touches(wider))
    }
}

/// What is left of two lists without the start and the end that they share.
fn differing<'a, T>(mut a: &'a [T], mut b: &'a [T], same: fn(&T, &T) -> bool) -> [&'a [T]; 2] {
    let start = a.iter().zip(b).take_while(|(a, b)| same(a, b)).count();
    (a, b) = (&a[start..], &b[start..]);
    let backwards = a.iter().rev().zip(b.iter().rev());
    let end = backwards.take_while(|(a, b)| same(a, b)).count();
    [a, b].map(|it| &it[..it.len() - end])
}

impl World {
    /// What has changed since an earlier world. All has, unless the two share one [`Land`].
    ///
    /// [`Land`]: crate::Land
    pub fn changes_since(&self, old: &Self) -> Dirty {
        // The order of segments does not matter, so only those that one world lacks count.
        let mut segments = BTreeMap::new();
        let roads = differing(&old.roads, &self.roads, |a, b| a.line == b.line);
        let mut sides = roads.map(|roads| Vec::from_iter(roads.iter().map(|it| &it.segments[..])));
        // Most of a road that is dragged stays as it was.
        if let [old, new] = &mut sides
            && old.len() == new.len()
        {
            for (old, new) in old.iter_mut().zip(new) {
                [*old, *new] = differing(old, new, |a, b| a.key() == b.key());
            }
        }
        for (side, roads) in sides.into_iter().enumerate() {
            for segment in roads.into_iter().flatten() {
                let entry = segments.entry(segment.key());
                entry.or_insert((segment.reach, [false; 2])).1[side] = true;
            }
        }
        let lone = segments.into_values().filter(|it| it.1 != [true; 2]);
        let dabs = differing(&old.dabs, &self.dabs, PartialEq::eq);
        let towns = differing(&old.towns, &self.towns, PartialEq::eq);
        let dabs = dabs.into_iter().flatten().map(|dab| dab.reach);
        let towns = towns.into_iter().flatten().map(|town| town.reach());
        Dirty {
            is_everything: !Arc::ptr_eq(&self.land, &old.land) || self.has_trees != old.has_trees,
            roads: lone.map(|it| it.0).collect(),
            others: dabs.chain(towns).collect(),
        }
    }
}
