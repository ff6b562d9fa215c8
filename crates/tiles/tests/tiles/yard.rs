//! Tracks to build on, and gestures to build with. The benchmark of offers uses them too.

use std::sync::Arc;

use chicane_scene::tiles::{Brick, Cell, Grid, Land, Slot, TileRole, TileSet, TileTrack};
use chicane_tiles::{Change, repair, road, set};

/// Seeded random numbers.
pub struct Dice(pub u64);

impl Dice {
    pub fn below(&mut self, limit: usize) -> usize {
        self.0 = (self.0.wrapping_mul(6_364_136_223_846_793_005)).wrapping_add(1);
        (self.0 >> 33) as usize % limit
    }

    pub fn pick<'a, T>(&mut self, items: &'a [T]) -> Option<&'a T> {
        items.get(self.below(items.len().max(1)))
    }
}

pub fn brick(track: &TileTrack, name: &str, cell: [i32; 3], rotation: u8) -> Brick {
    Brick {
        cell: Cell::from(cell),
        tile: track.set.find(name).expect(name),
        rotation,
    }
}

/// Bare land with these heights at its corners. Those below 0 are under water.
pub fn land(set: Arc<TileSet>, size: [i32; 2], height: impl Fn(i32, i32) -> i32) -> TileTrack {
    let mut grid = Grid::filled(size[0], size[1], &[]).unwrap();
    let bare = set
        .tiles
        .iter()
        .zip(0..)
        .filter(|it| it.0.role == TileRole::Land);
    for (column, row) in grid.places() {
        let corners = [(0, 0), (1, 0), (1, 1), (0, 1)].map(|(x, y)| height(column + x, row + y));
        let height = corners.into_iter().min().unwrap();
        let wanted = Land {
            corners: corners.map(Some),
            water: height < 0,
        };
        let mut all = bare
            .clone()
            .flat_map(|it| (0..4).map(move |rotation| (it, rotation)));
        let found = all.find(|((it, _), turn)| it.land.unwrap().placed(*turn, height) == wanted);
        let ((_, tile), rotation) = found.expect("the set has every form of land");
        grid.stack_mut(column, row).unwrap().push(Slot {
            tile,
            rotation,
            height,
        });
    }
    TileTrack {
        set,
        grid,
        ..TileTrack::default()
    }
}

/// The track with one more tile, and its repair.
pub fn with(track: &TileTrack, name: &str, cell: [i32; 3], rotation: u8) -> TileTrack {
    let change = Change {
        add: vec![brick(track, name, cell, rotation)],
        remove: Vec::new(),
    };
    repair::after(track, &change)
        .unwrap()
        .applied(track)
        .unwrap()
}

/// Flat land with a start that faces north.
pub fn flat(side: i32, [column, row]: [i32; 2]) -> TileTrack {
    let grass = land(set::standard(), [side; 2], |_, _| 0);
    with(&grass, "start", [column, row, 0], 0)
}

/// Hills and lakes, with a start on level ground in the middle.
pub fn hilly(side: i32, dice: &mut Dice) -> TileTrack {
    let mut spot = || [(); 2].map(|()| dice.below(side as usize) as i32);
    let [hills, lakes] = [(); 2].map(|()| Vec::from_iter((0..side / 4).map(|_| spot())));
    let away = |[x, y]: [i32; 2], column: i32, row: i32| (x - column).abs().max((y - row).abs());
    let height = |column, row| {
        let clearing = away([side / 2; 2], column, row) - 2;
        let nearest = |spots: &[[i32; 2]]| spots.iter().map(|&it| away(it, column, row)).min();
        let hill = (4 - nearest(&hills).unwrap()).min(2).min(clearing);
        match hill < 0 && clearing > 0 && nearest(&lakes).unwrap() < 3 {
            true => -1,
            false => hill.max(0),
        }
    };
    let land = land(set::standard(), [side; 2], height);
    with(&land, "start", [side / 2, side / 2, 0], 0)
}

/// The track after each of some offers has been taken at the first cursor.
pub fn extended(track: &TileTrack, ids: &str) -> TileTrack {
    ids.split_whitespace().fold(track.clone(), |track, id| {
        let offer = road::extend(&track, road::cursors(&track)[0], id);
        offer.unwrap().change.applied(&track).unwrap()
    })
}

/// An open end, mostly the first, and one of its offers. `None` when nothing more can be built.
pub fn random_move(track: &TileTrack, dice: &mut Dice) -> Option<(road::Cursor, road::Offer)> {
    let mut cursors = road::cursors(track);
    if dice.below(5) == 0 && !cursors.is_empty() {
        let first = dice.below(cursors.len());
        cursors.rotate_left(first);
    }
    (cursors.into_iter()).find_map(|it| Some((it, dice.pick(&road::offers(track, it))?.clone())))
}
