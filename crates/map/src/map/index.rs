//! What is looked up often, kept in step with the source so that no edit walks the whole map.

use std::{
    collections::{BTreeMap, BTreeSet},
    sync::Arc,
};

use chicane_scene::Picture;

use super::nearby::Strips;
use crate::source::{Entity, Piece, Purpose, Source};

#[derive(Clone, Default)]
pub(crate) struct Index {
    /// Each road that is forked from or joined, with a road that does so.
    forks: BTreeSet<(u32, u32)>,
    /// Each entity that has pieces as its shape, with one of them.
    pub owned: BTreeSet<(u32, u32)>,
    /// The pieces that are roads.
    pub roads: BTreeSet<u32>,
    /// Where those are.
    pub strips: Strips,
    /// The entities that are props, in order.
    pub props: Vec<u32>,
    /// The entities that are lights, in order.
    pub lights: Vec<u32>,
    /// Each file as a picture, so that all who use it share one decoding.
    pub pictures: BTreeMap<String, Picture>,
}

impl Index {
    pub fn of(source: &Source) -> Self {
        let mut index = Self::default();
        for (&number, piece) in &source.pieces {
            index.note_piece(number, None, Some(piece));
        }
        for (&number, entity) in &source.entities {
            index.note_entity(number, Some(entity));
        }
        for (name, bytes) in &source.files {
            index.note_file(name, Some(bytes));
        }
        index
    }

    /// The roads that fork from a road or join it.
    pub fn branches(&self, road: u32) -> impl Iterator<Item = u32> {
        let forks = self.forks.range((road, 0)..=(road, u32::MAX));
        forks.map(|fork| fork.1)
    }

    pub fn note_piece(&mut self, number: u32, old: Option<&Piece>, new: Option<&Piece>) {
        (self.strips).note(number, old.and_then(Piece::road), new.and_then(Piece::road));
        match new.and_then(Piece::road) {
            Some(_) => self.roads.insert(number),
            None => self.roads.remove(&number),
        };
        if let Some(owner) = old.and_then(Piece::owner) {
            self.owned.remove(&(owner, number));
        }
        (self.owned).extend(new.and_then(Piece::owner).map(|owner| (owner, number)));
        for trunk in old.into_iter().flat_map(Piece::trunks) {
            self.forks.remove(&(trunk, number));
        }
        let trunks = new.into_iter().flat_map(Piece::trunks);
        let others = trunks.filter(|&trunk| trunk != number);
        self.forks.extend(others.map(|trunk| (trunk, number)));
    }

    /// Returns the places among the props, and among the lights, that now show something else.
    pub fn note_entity(&mut self, number: u32, new: Option<&Entity>) -> [std::ops::Range<u32>; 2] {
        let purpose = new.map(|entity| &entity.purpose);
        let is_prop = matches!(purpose, Some(Purpose::Prop { .. }));
        let is_light = matches!(purpose, Some(Purpose::Light { .. }));
        [(&mut self.props, is_prop), (&mut self.lights, is_light)].map(|(list, belongs)| {
            let (first, end) = match (list.binary_search(&number), belongs) {
                (Ok(place), true) => (place, place + 1),
                (Err(_), false) => (0, 0),
                (Ok(place), false) => {
                    list.remove(place);
                    (place, list.len() + 1)
                }
                (Err(place), true) => {
                    list.insert(place, number);
                    (place, list.len())
                }
            };
            first as u32..end as u32
        })
    }

    pub fn note_file(&mut self, name: &str, new: Option<&Arc<[u8]>>) {
        match new {
            Some(bytes) => (self.pictures).insert(name.into(), Picture::new(name, bytes.clone())),
            None => self.pictures.remove(name),
        };
    }
}
