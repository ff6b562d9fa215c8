//! A track to build on, in any set. The tests of Ultimate Stunts use it too.

#![allow(dead_code, reason = "each test binary uses a part")]

use std::{collections::BTreeSet, fmt, sync::Arc};

use chicane_scene::tiles::{Boundary, Brick, Cell, Grid, TileRole, TileSet, TileTrack};
use chicane_tiles::{
    Change, Fault, Refusal, brick, close_circuit, faults,
    land::{self, Earthwork},
    race::{Ending, Race},
    repair, road,
};

#[derive(Clone, PartialEq)]
pub struct Plot(pub TileTrack);

/// Each tile that differs from the first, so that a failure can be read.
impl fmt::Debug for Plot {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (grid, first) = (&self.0.grid, self.0.grid.stack(0, 0).first());
        let others = grid.bricks().filter(|it| Some(&it.slot()) != first);
        out.debug_list()
            .entries(others.map(|it| self.0.named(it)))
            .finish()
    }
}

impl Plot {
    /// Level land, made of the set's first tile that is such.
    pub fn new(set: Arc<TileSet>, columns: i32, rows: i32) -> Self {
        let mut tiles = set.tiles.iter();
        let tile = tiles.position(|it| {
            let is_level = it
                .land
                .is_some_and(|it| it.corners == [Some(0); 4] && !it.water);
            it.role == TileRole::Land && is_level
        });
        let grass = Brick {
            cell: Cell::ZERO,
            tile: tile.unwrap() as u16,
            rotation: 0,
        };
        Self(TileTrack {
            grid: Grid::filled(columns, rows, &[grass.slot()]).unwrap(),
            set,
            ..TileTrack::default()
        })
    }

    pub fn brick(&self, name: &str, cell: [i32; 3], rotation: u8) -> Brick {
        Brick {
            cell: cell.into(),
            tile: brick::find(&self.0.set, name).unwrap(),
            rotation,
        }
    }

    pub fn apply(&mut self, change: &Change) -> &mut Self {
        self.0 = change.applied(&self.0).unwrap();
        self
    }

    /// In brick mode.
    pub fn place(&mut self, name: &str, cell: [i32; 3], rotation: u8) -> &mut Self {
        self.apply(&brick::place(&self.0, &[self.brick(name, cell, rotation)]))
    }

    /// With a repair.
    pub fn lay(&mut self, name: &str, cells: &[[i32; 3]], rotation: u8) -> &mut Self {
        let add = cells.iter().map(|&cell| self.brick(name, cell, rotation));
        let (add, remove) = (add.collect(), Vec::new());
        self.apply(&repair::after(&self.0, &Change { remove, add }).unwrap())
    }

    /// In road mode, with spaces between the ids.
    pub fn extend(&mut self, ids: &str) -> &mut Self {
        for id in ids.split(' ') {
            let cursor = road::cursors(&self.0)[0];
            self.apply(&road::extend(&self.0, cursor, id).unwrap().change);
        }
        self
    }

    pub fn try_reshape(&mut self, corners: &[(i32, i32)], work: Earthwork) -> Result<(), Refusal> {
        let (ways, old) = (self.ways(), faults(&self.0));
        self.apply(&land::reshape(&self.0, corners, work)?);
        assert_eq!(self.ways(), ways, "{work:?} {corners:?}");
        self.assert_no_new_fault(&old);
        Ok(())
    }

    /// It must keep every way, and make no fault.
    pub fn reshape(&mut self, corners: &[(i32, i32)], work: Earthwork) -> &mut Self {
        self.try_reshape(corners, work).unwrap();
        self
    }

    /// It must make a race, keep every way and the land, and make no fault. Gives the new tiles of road.
    pub fn close(&mut self) -> Result<Vec<String>, Refusal> {
        let (ways, heights, old) = (self.ways(), self.heights(), faults(&self.0));
        let change = close_circuit(&self.0, road::cursors(&self.0)[0])?;
        self.apply(&change);
        assert!(self.ways().is_superset(&ways));
        assert_eq!(self.heights(), heights);
        self.assert_no_new_fault(&old);
        assert_ne!(Race::of(&self.0).unwrap().ending, Ending::Open);
        let tiles = change.add.iter().map(|&it| self.0.tile(it));
        let roads = tiles.filter(|it| it.role == TileRole::Road);
        Ok(roads.map(|it| it.name.clone()).collect())
    }

    /// In a set with no dead end, an open end is a fault whichever tile it belongs to.
    fn assert_no_new_fault(&self, old: &[Fault]) {
        let may_stay_open = self.0.set.flags.iter().any(|flag| flag.may_stay_open);
        for fault in faults(&self.0) {
            let is_open = || {
                road::cursors(&self.0)
                    .iter()
                    .any(|it| it.end == fault.boundary)
            };
            let is_old = old.iter().any(|it| it.boundary == fault.boundary);
            assert!(is_old || (may_stay_open && is_open()), "{fault:?}");
        }
    }

    /// The names in a column, each with its height.
    pub fn column(&self, column: i32, row: i32) -> String {
        let bricks = self.0.grid.bricks_at(column, row);
        let words = bricks.map(|it| format!("{} {}", self.0.tile(it).name, it.cell.height));
        Vec::from_iter(words).join(", ")
    }

    pub fn faults(&self) -> Vec<String> {
        faults(&self.0).into_iter().map(|it| it.message).collect()
    }

    pub fn ways(&self) -> BTreeSet<[Boundary; 2]> {
        let ways = self.0.grid.bricks().flat_map(|brick| {
            let ways = self.0.tile(brick).ways.iter();
            ways.map(move |way| way.ends.map(|end| brick.boundary_at(end)))
        });
        ways.map(|[a, b]| [a.min(b), a.max(b)]).collect()
    }

    pub fn heights(&self) -> Vec<(Option<i32>, bool)> {
        let (track, grid) = (&self.0, &self.0.grid);
        let corners = (0..=grid.rows()).flat_map(|y| (0..=grid.columns()).map(move |x| (x, y)));
        Vec::from_iter(
            corners.map(|it| (land::corner_height(track, it), land::is_flooded(track, it))),
        )
    }
}

/// A seeded generator, so that a failure names its seed.
pub struct Dice(pub u64);

impl Dice {
    pub fn below(&mut self, count: usize) -> usize {
        self.0 = self
            .0
            .wrapping_mul(6_364_136_223_846_793_005)
            .wrapping_add(1);
        (self.0 >> 33) as usize % count
    }

    /// A block of up to 3 × 3 corners, and what to do to them.
    pub fn earthwork(&mut self, grid: &Grid) -> (Vec<(i32, i32)>, Earthwork) {
        let sides = [grid.columns() + 1, grid.rows() + 1, 3, 3];
        let [x, y, wide, deep] = sides.map(|it| self.below(it as usize) as i32);
        let corners = (y..=y + deep).flat_map(|y| (x..=x + wide).map(move |x| (x, y)));
        let works = [Earthwork::Raise, Earthwork::Lower, Earthwork::Flood];
        (corners.collect(), works[self.below(5) / 2])
    }
}

/// How often the tools of [`build_at_random`] did their work, and how often they refused.
#[derive(Debug, Default)]
pub struct Tally {
    pub reshaped: usize,
    pub roads_swapped: usize,
    pub not_reshaped: usize,
    pub closed: usize,
    pub not_closed: usize,
}

/// Shapes land around a start, wanders off in road mode, closes the circuit and shapes the land again.
pub fn build_at_random(mut plot: Plot, seed: u64, tally: &mut Tally) {
    println!("seed {seed}");
    let mut dice = Dice(seed);
    let mut reshape = |plot: &mut Plot, dice: &mut Dice| {
        let ((mut corners, work), before) = (dice.earthwork(&plot.0.grid), plot.0.clone());
        let roads = before
            .grid
            .bricks()
            .filter(|&it| !before.tile(it).ways.is_empty());
        let roads = Vec::from_iter(roads);
        if roads.len() > 1 && dice.below(2) == 0 {
            let Cell { column, row, .. } = roads[dice.below(roads.len())].cell;
            corners = Vec::from_iter((0..4).map(|it| (column + it % 2, row + it / 2)));
        }
        if plot.try_reshape(&corners, work).is_err() {
            return tally.not_reshaped += 1;
        }
        let [old, new] = [&before, &plot.0].map(|it| land::corner_height(it, corners[0]).unwrap());
        match work {
            Earthwork::Raise => assert_eq!(new, old + 1),
            _ if land::is_flooded(&before, corners[0]) => assert_eq!(new, old),
            Earthwork::Lower => assert_eq!(new, old - 1),
            _ => assert!(land::is_flooded(&plot.0, corners[0])),
        }
        tally.roads_swapped += usize::from(roads.iter().any(|&it| plot.0.id_of(it).is_none()));
        tally.reshaped += 1;
    };
    (0..8).for_each(|_| reshape(&mut plot, &mut dice));
    for _ in 0..8 {
        let cursors = road::cursors(&plot.0);
        let mut offers = cursors
            .first()
            .map_or(Vec::new(), |&it| road::steps(&plot.0, it));
        offers.retain(|it| it.next.is_some() && !plot.0.tile(it.brick).is_finish);
        if !offers.is_empty() {
            plot.apply(&offers[dice.below(offers.len())].change);
        }
    }
    match plot.close() {
        Ok(_) => tally.closed += 1,
        Err(Refusal(cause)) => {
            println!("{cause}");
            assert!(!cause.contains("given up"), "{cause}");
            // A road that no tile can follow does not count.
            let is_stuck = road::steps(&plot.0, road::cursors(&plot.0)[0]).is_empty();
            tally.not_closed += usize::from(!is_stuck);
        }
    }
    (0..16).for_each(|_| reshape(&mut plot, &mut dice));
}
