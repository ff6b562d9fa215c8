//! The largest connected piece of land.

use std::mem::take;

use chicane_scene::DVec2;
use rayon::prelude::*;

use crate::{GenerateError, Land, Sample};

/// Rivers scale with the land, so this grid is as fine at every size.
const SIDE: usize = 256;
/// The least share of the square that the mainland must cover.
const LEAST_SHARE: f64 = 0.05;

/// The shore is left out, so that neither a sandbar nor a river too narrow for the grid joins an
/// island to it.
#[derive(Default)]
pub(super) struct Mainland {
    cell: f64,
    cells: Vec<bool>,
}

impl Mainland {
    /// The survey's `samples` save asking the land again, if their grid is this one.
    pub fn of(land: &Land, samples: &[Sample]) -> Result<Self, GenerateError> {
        let cell = land.size() / SIDE as f64;
        let is_dry = |index: usize| {
            if samples.len() == SIDE * SIDE {
                return !samples[index].biome.is_water();
            }
            let [x, y] = [index % SIDE, index / SIDE].map(|it| (it as f64 + 0.5) * cell);
            land.height(x, y) > land.sea_level(x, y)
        };
        let dry: Vec<bool> = (0..SIDE * SIDE).into_par_iter().map(is_dry).collect();
        let is_inland = |index: usize| {
            let is_inner = |it: usize| (1..SIDE - 1).contains(&it);
            let is_dry_row = |middle: usize| dry[middle - 1..=middle + 1] == [true; 3];
            is_inner(index % SIDE)
                && is_inner(index / SIDE)
                && [index - SIDE, index, index + SIDE]
                    .into_iter()
                    .all(is_dry_row)
        };
        let island = largest_island((0..SIDE * SIDE).map(is_inland).collect());
        let share = island.len() as f64 / dry.len() as f64;
        if share < LEAST_SHARE {
            let percent = 100.0 * share;
            return Err(GenerateError::AllSea { percent });
        }
        let mut cells = vec![false; dry.len()];
        for index in island {
            cells[index] = true;
        }
        Ok(Self { cell, cells })
    }

    pub fn contains(&self, place: DVec2) -> bool {
        let [column, row] = place
            .to_array()
            .map(|it| ((it / self.cell) as usize).min(SIDE - 1));
        self.cells[row * SIDE + column]
    }

    /// The same, with the shore.
    pub fn is_near(&self, place: DVec2) -> bool {
        let offsets = [-2.0, 0.0, 2.0].map(|it| it * self.cell);
        let is_in_row =
            |y: &f64| (offsets.iter()).any(|x| self.contains(place + DVec2::new(*x, *y)));
        offsets.iter().any(is_in_row)
    }
}

/// No cell at the edge may be `open`.
fn largest_island(mut open: Vec<bool>) -> Vec<usize> {
    let mut largest = Vec::new();
    for first in 0..open.len() {
        if !take(&mut open[first]) {
            continue;
        }
        let (mut island, mut done) = (vec![first], 0);
        while let Some(&index) = island.get(done) {
            let around = [index - 1, index + 1, index - SIDE, index + SIDE].into_iter();
            island.extend(around.filter(|&it| take(&mut open[it])));
            done += 1;
        }
        if island.len() > largest.len() {
            largest = island;
        }
    }
    largest
}
