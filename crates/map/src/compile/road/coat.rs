//! Fits a material's picture to a road's bays.

use chicane_scene::{Face, Paint};

use super::rings::{Ring, Rings};
use crate::{
    compile::skin::painted,
    source::{Material, Source},
};

/// A material as it lies on one road.
pub(super) struct Coat {
    pub face: Face,
    /// How many units its picture covers across the road.
    pub across: f64,
    /// How many repeats lie before each border of a bay.
    repeats: Vec<f64>,
}

/// How many whole repeats to fit where `exact` would. Fewer are cheaper, so it leans to those.
fn whole(exact: f64) -> f64 {
    (exact + 0.4).floor().max(1.0)
}

impl Coat {
    /// `axis` is that of the picture which runs along the road. `colour` stands in for no material.
    pub fn new(
        source: &Source,
        rings: &Rings,
        material: Option<u32>,
        axis: usize,
        colour: [u8; 3],
    ) -> Self {
        let found = material.and_then(|it| source.materials.get(&it));
        let size = found.map_or_else(|| Material::default().size, |it| it.size);
        let size = size.map(|metres| metres.max(1e-3) / source.identity.metres_per_unit);
        let mut face = painted(source, material);
        if found.is_none() {
            face.paint = Paint::Colour(colour);
        }
        let (mut repeats, mut before) = (vec![0.0], 0.0);
        for section in &rings.sections {
            let (bays, exact) = (
                section.bays as f64,
                (section.to - section.from) / size[axis],
            );
            // Either each bay has whole repeats, or each repeat has whole bays.
            let (groups, each) = match exact / bays > 0.7 {
                true => (section.bays, whole(exact / bays)),
                false => ((exact.round() as usize).max(1), 1.0),
            };
            for group in 0..groups {
                let count = (group + 1) * section.bays / groups - group * section.bays / groups;
                repeats.extend((1..=count).map(|bay| before + each * bay as f64 / count as f64));
                before += each;
            }
        }
        Self {
            face,
            across: size[1 - axis],
            repeats,
        }
    }

    /// How many repeats lie before a ring.
    pub fn along(&self, ring: &Ring) -> f64 {
        let bay = (ring.bays as usize).min(self.repeats.len() - 2);
        let (from, to) = (self.repeats[bay], self.repeats[bay + 1]);
        from + (to - from) * (ring.bays - bay as f64)
    }

    /// How many repeats cover a length across the road. A little more than one is made to fit in one.
    pub fn over(&self, length: f64) -> f64 {
        match length / self.across {
            1.0..1.6 => 1.0,
            repeats => repeats,
        }
    }
}
