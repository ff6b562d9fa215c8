//! Which parts of a scene are out of date.

use std::collections::{BTreeMap, BTreeSet};

use crate::{Id, Scene};

/// What to read again after a patch, and then to respawn. An index past the end of its list
/// means that the thing is gone.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Changes {
    /// Anything may differ: textures, models, sky, animations, and the length of every list.
    pub everything: bool,
    /// Indices into [`Scene::sectors`].
    pub sectors: BTreeSet<u32>,
    /// Indices into [`Scene::props`].
    pub props: BTreeSet<u32>,
    /// Indices into [`Scene::lights`].
    pub lights: BTreeSet<u32>,
    /// Keys of [`Scene::markers`]; one that the scene lacks is gone.
    pub markers: BTreeSet<Id>,
    /// Keys of [`Scene::grids`]; one that the scene lacks is gone.
    pub grids: BTreeSet<u32>,
    /// Keys of [`Scene::terrains`]; one that the scene lacks is gone.
    pub terrains: BTreeSet<u32>,
    /// Whether [`Scene::routes`] may differ.
    pub routes: bool,
    /// Whether [`Scene::materials`] or [`Scene::atmosphere`] may differ.
    pub looks: bool,
    /// Whether a field may differ that the scene does not show, such as a name.
    pub fields: bool,
    /// How things were renumbered, in order.
    pub shifts: Vec<Shift>,
}

/// A change to a list, which renumbers the things after that place.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Shift {
    /// A new thing has this id.
    Inserted(Id),
    /// The thing that had this id is gone.
    Removed(Id),
    /// A thing left one place in its list, and now has the other.
    Moved(Id, Id),
}

impl Shift {
    /// What the thing that was `id` is called afterwards, unless it is gone.
    pub fn renumber(self, id: Id) -> Option<Id> {
        let follows = |first: Id| id.is_beside(first) && id >= first && !id.kind().is_stable();
        let from = |first: Id| id.index().filter(|_| follows(first));
        match self {
            Self::Removed(gone) if gone == id => None,
            Self::Moved(old, new) if old == id => Some(new),
            Self::Moved(old, new) => Self::Inserted(new).renumber(Self::Removed(old).renumber(id)?),
            Self::Inserted(new) => Some(from(new).map_or(id, |index| id.with_index(index + 1))),
            Self::Removed(gone) => Some(from(gone).map_or(id, |index| id.with_index(index - 1))),
        }
    }
}

impl Changes {
    /// Anything may differ.
    pub fn everything() -> Self {
        Self {
            everything: true,
            ..Self::default()
        }
    }

    /// Just what differs between two scenes.
    pub fn between(old: &Scene, new: &Scene) -> Self {
        fn differing<T: PartialEq>(old: &[T], new: &[T]) -> BTreeSet<u32> {
            let indices = 0..old.len().max(new.len());
            indices
                .filter(|&index| old.get(index) != new.get(index))
                .map(|index| index as u32)
                .collect()
        }
        fn keys<K: Copy + Ord, T: PartialEq>(
            old: &BTreeMap<K, T>,
            new: &BTreeMap<K, T>,
        ) -> BTreeSet<K> {
            let all = old.keys().chain(new.keys()).copied();
            all.filter(|key| old.get(key) != new.get(key)).collect()
        }
        Self {
            everything: (&old.textures, old.pages, &old.models, &old.sky)
                != (&new.textures, new.pages, &new.models, &new.sky)
                || (&old.clips, &old.flipbooks, &old.morphs)
                    != (&new.clips, &new.flipbooks, &new.morphs),
            markers: keys(&old.markers, &new.markers),
            grids: keys(&old.grids, &new.grids),
            terrains: keys(&old.terrains, &new.terrains),
            routes: old.routes != new.routes,
            looks: (&old.materials, &old.atmosphere) != (&new.materials, &new.atmosphere),
            fields: false,
            shifts: Vec::new(),
            sectors: differing(&old.sectors, &new.sectors),
            props: differing(&old.props, &new.props),
            lights: differing(&old.lights, &new.lights),
        }
    }

    /// Whether nothing differs.
    pub fn is_empty(&self) -> bool {
        *self == Self::default()
    }

    /// Adds `other`, so that many patches cost one refresh.
    pub fn merge(&mut self, other: Self) {
        self.everything |= other.everything;
        self.sectors.extend(other.sectors);
        self.props.extend(other.props);
        self.lights.extend(other.lights);
        self.markers.extend(other.markers);
        self.grids.extend(other.grids);
        self.terrains.extend(other.terrains);
        self.routes |= other.routes;
        self.looks |= other.looks;
        self.fields |= other.fields;
        self.shifts.extend(other.shifts);
    }

    /// What the thing that was `id` is called now, unless it is gone.
    pub fn renumber(&self, id: Id) -> Option<Id> {
        self.shifts
            .iter()
            .try_fold(id, |id, shift| shift.renumber(id))
    }

    /// The things that are new, by the ids that they have now.
    pub fn inserted(&self) -> Vec<Id> {
        self.shifts.iter().fold(Vec::new(), |ids, shift| {
            let mut ids: Vec<_> = ids
                .into_iter()
                .filter_map(|id| shift.renumber(id))
                .collect();
            if let Shift::Inserted(new) = shift {
                ids.push(*new);
            }
            ids
        })
    }
}
