//! The coarse grid that cities are placed on and roads are searched in.

use chicane_scene::DVec2;
use rayon::prelude::*;

use super::mainland::Mainland;
use crate::{Biome, GenerateError, Land, Sample};

/// The most nodes a side. The land's features scale with its size, so the grid need not grow.
const MOST_NODES: f64 = 256.0;

pub(super) struct Survey<'a> {
    pub land: &'a Land,
    pub side: usize,
    /// The distance between nodes.
    pub cell: f64,
    pub samples: Vec<Sample>,
    pub mainland: Mainland,
}

impl<'a> Survey<'a> {
    pub fn new(land: &'a Land) -> Result<Self, GenerateError> {
        // On a finer grid, even the gentlest change of direction would be too tight a turn.
        let side = (land.size() * 2.8 / land.profile().turn_radius).min(MOST_NODES) as usize;
        let mut survey = Self {
            land,
            side,
            cell: land.size() / side as f64,
            samples: Vec::new(),
            mainland: Mainland::default(),
        };
        let places = (0..side * side).into_par_iter().map(|it| survey.place(it));
        survey.samples = places.map(|at| land.sample(at.x, at.y)).collect();
        survey.mainland = Mainland::of(land, &survey.samples)?;
        Ok(survey)
    }

    pub fn place(&self, node: usize) -> DVec2 {
        (DVec2::new((node % self.side) as f64, (node / self.side) as f64) + 0.5) * self.cell
    }

    pub fn nearest(&self, place: DVec2) -> usize {
        let index = |metres: f64| ((metres / self.cell) as usize).min(self.side - 1);
        index(place.y) * self.side + index(place.x)
    }

    pub fn step(&self, node: usize, [east, north]: [isize; 2]) -> Option<usize> {
        let column = (node % self.side).checked_add_signed(east)?;
        let row = (node / self.side).checked_add_signed(north)?;
        (column < self.side && row < self.side).then_some(row * self.side + column)
    }

    pub fn neighbours(&self, node: usize) -> impl Iterator<Item = usize> {
        let steps = [[1, 0], [0, 1], [-1, 0], [0, -1]].into_iter();
        steps.filter_map(move |step| self.step(node, step))
    }

    pub fn within(&self, place: DVec2, radius: f64) -> impl Iterator<Item = usize> {
        let (first, last) = (self.nearest(place - radius), self.nearest(place + radius));
        let (side, columns) = (self.side, first % self.side..=last % self.side);
        (first / side..=last / side)
            .flat_map(move |row| columns.clone().map(move |column| row * side + column))
            .filter(move |&node| self.place(node).distance_squared(place) <= radius * radius)
    }

    /// Raises `costs` to `cost` around `place`.
    pub fn stamp(&self, costs: &mut [f64], place: DVec2, radius: f64, cost: f64) {
        for node in self.within(place, radius) {
            costs[node] = costs[node].max(cost);
        }
    }

    pub fn is_wet(&self, node: usize) -> bool {
        self.samples[node].biome.is_water()
    }

    /// The height above the sea: 0 at the shore, and 1 at the highest possible peak.
    pub fn altitude(&self, node: usize) -> f64 {
        let sample = &self.samples[node];
        (sample.height - sample.sea_level).max(0.0) / (self.land.relief() - sample.sea_level)
    }

    /// The steepest rise over run to a neighbour.
    pub fn slope(&self, node: usize) -> f64 {
        let rise = |other: usize| (self.samples[other].height - self.samples[node].height).abs();
        self.neighbours(node).map(rise).fold(0.0, f64::max) / self.cell
    }

    pub fn is(&self, node: usize, biome: Biome) -> bool {
        self.samples[node].biome == biome
    }
}

/// The first of the items with the least key.
pub(super) fn least<T>(items: impl IntoIterator<Item = T>, key: impl Fn(&T) -> f64) -> Option<T> {
    let keyed = items.into_iter().map(|item| (key(&item), item));
    keyed.min_by(|a, b| a.0.total_cmp(&b.0)).map(|it| it.1)
}
