//! From one road tile to the next. The game's test is loose: it compares only cells.

use chicane_scene::tiles::{Brick, Cell, Grid};

use super::Stop;
use crate::Description;

/// How many steps a car may fall.
const DEEPEST_DROP: i32 = 2;

#[derive(Clone, Copy)]
pub(super) struct Roads<'a> {
    pub grid: &'a Grid,
    pub descriptions: &'a [Description],
}

/// How well a tile's end leads back to where the car is.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Fit {
    AcrossGap,
    OtherHeight,
    Exact,
}

impl<'a> Roads<'a> {
    pub fn description(self, brick: Brick) -> &'a Description {
        &self.descriptions[usize::from(brick.tile)]
    }

    /// The road tile that the game takes to be at a place, which may lie at another height.
    fn road_at(self, cell: Cell) -> Option<Brick> {
        let mut column = self.grid.bricks_at(cell.column, cell.row);
        let roads = (column.clone()).filter(|&it| !self.description(it).passages.is_empty());
        column.find(|it| it.cell == cell)?;
        let first = roads.clone().next()?;
        let found = match cell.height < first.cell.height {
            true => first,
            false => (roads.clone().find(|it| it.cell == cell)).or(roads.last())?,
        };
        Some(Brick { cell, ..found })
    }

    /// Where a car comes next, unless the road ends.
    pub fn after(self, stop: Stop) -> Option<Stop> {
        let from = stop.brick.cell;
        let brick = self.road_at(from)?;
        let passage = self.description(brick).passages.get(stop.passage)?;
        let exits = match stop.forward {
            true => &passage.exits,
            false => &passage.entries,
        };
        let dropped = |drop: i32| {
            exits.iter().map(move |&exit| match exit.height {
                0 => exit - Cell::new(0, 0, drop),
                _ => exit,
            })
        };
        let places = (0..=DEEPEST_DROP).flat_map(dropped);
        let mut places = places
            .map(|exit| brick.cell_at(exit))
            .filter(|&to| to != from);
        places.find_map(|to| self.entering(self.road_at(to)?, from))
    }

    /// The first of the ends that fit best.
    fn entering(self, brick: Brick, from: Cell) -> Option<Stop> {
        let mut best = (None, None);
        for (index, passage) in self.description(brick).passages.iter().enumerate() {
            for (forward, offsets) in [(true, &passage.entries), (false, &passage.exits)] {
                let fits = offsets
                    .iter()
                    .map(|&it| fit(from, brick.cell, brick.cell_at(it)));
                let fit = fits.max().flatten();
                if fit > best.0 {
                    let stop = Stop::at(brick, index);
                    best = (fit, Some(Stop { forward, ..stop }));
                }
            }
        }
        best.1
    }
}

fn fit(from: Cell, to: Cell, back: Cell) -> Option<Fit> {
    let columns = [from, back, to].map(|cell| cell.column);
    let rows = [from, back, to].map(|cell| cell.row);
    let are_alike = |[a, b, c]: [i32; 3]| a == b && b == c;
    let are_in_order = |[a, b, c]: [i32; 3]| a.min(c) < b && b < a.max(c);
    if back == from {
        Some(Fit::Exact)
    } else if (back.column, back.row) == (from.column, from.row) {
        Some(Fit::OtherHeight)
    } else {
        let is_between = (are_alike(rows) && are_in_order(columns))
            || (are_alike(columns) && are_in_order(rows));
        is_between.then_some(Fit::AcrossGap)
    }
}
