//! Which parts of a scene are out of date.

use std::collections::BTreeSet;

use crate::Scene;

/// What to read again after a patch, and then to respawn. An index past the end of its list
/// means that the thing is gone.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Changes {
    /// Anything may differ: textures, models, sky, routes, and the length of every list.
    pub everything: bool,
    /// Indices into [`Scene::sectors`].
    pub sectors: BTreeSet<u32>,
    /// Indices into [`Scene::props`].
    pub props: BTreeSet<u32>,
    /// Indices into [`Scene::lights`].
    pub lights: BTreeSet<u32>,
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
        Self {
            everything: (&old.textures, old.pages, &old.models, &old.sky, &old.routes)
                != (&new.textures, new.pages, &new.models, &new.sky, &new.routes),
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
    }
}
