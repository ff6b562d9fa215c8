//! How far each column of a grid is from the race, and which are near enough to keep.

use chicane_scene::{
    Bounds,
    tiles::{Brick, TileTrack},
};
use chicane_tiles::{Overhang, race::Race};

use crate::ExportError;

/// Columns are left out past this many metres from the race.
const HORIZON: f64 = 1000.0;
/// No further ring of columns is taken once there are this many faces to simplify.
const ENOUGH_FACES: usize = 500_000;
/// The road alone may have this many.
pub(crate) const MOST_ROAD_FACES: usize = 1_000_000;

/// A grid, with the columns that are kept.
pub(in crate::compile) struct Reach<'a> {
    pub track: &'a TileTrack,
    pub race: Option<Race>,
    /// Each column and row, by how many columns lie between it and the race.
    pub rings: Vec<Vec<(i32, i32)>>,
}

impl<'a> Reach<'a> {
    /// A grid with no race is measured from the places that `others` holds, or else its middle.
    pub fn new(
        track: &'a TileTrack,
        others: &[Bounds],
        metres_per_unit: f64,
    ) -> Result<Self, ExportError> {
        let (grid, race) = (&track.grid, Race::of(track));
        let legs = race.iter().flat_map(|race| &race.legs);
        let mut ring = Vec::from_iter(legs.map(|it| (it.brick.cell.column, it.brick.cell.row)));
        let overhang = Overhang::of(track);
        let mut near = Vec::from_iter(others.iter().flat_map(|&it| overhang.columns(track, it)));
        if ring.is_empty() && near.is_empty() {
            near.push((grid.columns() / 2, grid.rows() / 2));
        }
        let mut is_seen = vec![false; (grid.columns() * grid.rows()) as usize];
        let mut is_new = |&(column, row): &(i32, i32)| {
            let place = (row * grid.columns() + column) as usize;
            grid.contains(column, row) && !std::mem::replace(&mut is_seen[place], true)
        };
        let (mut rings, mut faces) = (Vec::new(), 0);
        let count = (HORIZON / (track.set.size.x * metres_per_unit))
            .ceil()
            .max(2.0) as usize;
        ring.retain(&mut is_new);
        while rings.len() <= count && (!ring.is_empty() || !near.is_empty()) {
            let bricks = ring.iter().flat_map(|it| grid.bricks_at(it.0, it.1));
            faces += bricks
                .map(|it| track.tile(it).mesh.faces.len())
                .sum::<usize>();
            match rings.len() {
                0 | 1 if faces > MOST_ROAD_FACES => return Err(ExportError::TooManyTiles),
                2.. if faces > ENOUGH_FACES => break,
                _ => {}
            }
            let around = |&(column, row): &(i32, i32)| {
                (0..9).map(move |it| (column + it % 3 - 1, row + it / 3 - 1))
            };
            let next = ring.iter().flat_map(around).chain(near.drain(..));
            let next = next.filter(&mut is_new).collect();
            rings.push(std::mem::replace(&mut ring, next));
        }
        Ok(Self { track, race, rings })
    }

    /// Each tile that is kept, with its ring.
    pub fn bricks(&self) -> impl Iterator<Item = (usize, Brick)> {
        self.rings.iter().enumerate().flat_map(|(ring, columns)| {
            let bricks = (columns.iter()).flat_map(|it| self.track.grid.bricks_at(it.0, it.1));
            bricks.map(move |brick| (ring, brick))
        })
    }

    pub fn bounds(&self) -> Bounds {
        let boxes = self.bricks().map(|it| self.track.brick_bounds(it.1));
        boxes.fold(Bounds::EMPTY, Bounds::union)
    }
}
