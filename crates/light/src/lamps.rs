//! Lamps, found by what they reach.

use glam::Vec3;

use crate::tree::{Extent, Tree};

#[derive(Clone, Copy)]
pub(crate) struct Lamp {
    pub position: Vec3,
    pub radius: f32,
    pub shine: Vec3,
}

/// Each has its place in the list, because a sum of light depends on its order.
pub(crate) struct Lamps(Tree<(usize, Lamp)>);

impl Lamps {
    pub fn new(lamps: impl IntoIterator<Item = Lamp>) -> Self {
        let reach = |lamp: Lamp| Extent::of([lamp.position]).grown(lamp.radius);
        let numbered = lamps.into_iter().enumerate();
        Self(Tree::new(numbered.map(|it| (reach(it.1), it))))
    }

    /// Those that may shine into a box, in the order that they were given.
    pub fn reaching(&self, extent: Extent) -> Vec<Lamp> {
        let mut found = Vec::new();
        self.0.touching(extent, |&it| found.push(it));
        found.sort_unstable_by_key(|it| it.0);
        found.into_iter().map(|it| it.1).collect()
    }
}
