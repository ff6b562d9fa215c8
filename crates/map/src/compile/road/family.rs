//! Which roads a road is laid on.

use std::{
    collections::BTreeMap,
    sync::{Arc, OnceLock},
};

use super::{Spline, junction};
use crate::source::{Road, Shape, Source};

/// A fork or join is ignored if its parent rests on this many roads, counting itself.
pub(crate) const MOST_ANCESTORS: usize = 16;

/// The piece's road, if it is one that has a shape.
pub(crate) fn road_of(source: &Source, piece: u32) -> Option<&Road> {
    match &source.pieces.get(&piece)?.shape {
        Shape::Road(road) if road.handles.len() >= 2 => Some(road),
        _ => None,
    }
}

/// A road, and the roads that decide its shape: those that it forks from or joins, and theirs.
pub fn ancestors(source: &Source, piece: u32) -> Vec<u32> {
    let (mut found, mut done) = (vec![piece], 0);
    while done < found.len() && found.len() <= 2 * MOST_ANCESTORS {
        let road = road_of(source, found[done]);
        let links = road.map_or([None; 2], |road| [road.forks_from, road.joins]);
        for parent in links.into_iter().flatten() {
            if !found.contains(&parent) {
                found.push(parent);
            }
        }
        done += 1;
    }
    found
}

/// Where a road's spline stays for as long as it is true.
pub(crate) type Kept = OnceLock<Arc<Spline>>;

/// Makes each spline once.
pub(crate) struct Family<'a> {
    pub(super) source: &'a Source,
    made: BTreeMap<u32, Arc<Spline>>,
    kept: &'a dyn Fn(u32) -> Option<&'a Kept>,
}

impl<'a> Family<'a> {
    pub fn new(source: &'a Source) -> Self {
        Self::keeping(source, &|_| None)
    }

    /// One that shares its splines with others, so that a trunk's is not made for each branch.
    pub fn keeping(source: &'a Source, kept: &'a dyn Fn(u32) -> Option<&'a Kept>) -> Self {
        let made = BTreeMap::new();
        Self { source, made, kept }
    }

    pub fn spline(&mut self, piece: u32) -> Option<Arc<Spline>> {
        let kept = (self.kept)(piece);
        if let Some(made) = kept.map_or(self.made.get(&piece), Kept::get) {
            return Some(made.clone());
        }
        let road = road_of(self.source, piece)?;
        let closed = road.closed && road.handles.len() > 2;
        let parents = [road.forks_from, road.joins].map(|link| {
            let parent = link.filter(|&parent| !closed && self.may_rest(piece, parent))?;
            Some((parent, self.spline(parent)?))
        });
        let metre = 1.0 / self.source.identity.metres_per_unit;
        let spline = Arc::new(junction::lay(road.handles.clone(), closed, parents, metre));
        Some(match kept {
            Some(kept) => kept.get_or_init(|| spline).clone(),
            None => self.made.entry(piece).or_insert(spline).clone(),
        })
    }

    /// In a cycle only the links to older roads count, so every road agrees on where it is cut.
    fn may_rest(&self, piece: u32, parent: u32) -> bool {
        let ancestors = ancestors(self.source, parent);
        ancestors.len() < MOST_ANCESTORS && (parent < piece || !ancestors.contains(&piece))
    }
}
