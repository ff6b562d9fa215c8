//! A grid of tiles, as a piece holds it.

use std::collections::{BTreeMap, BTreeSet};

use chicane_scene::{
    DVec3,
    tiles::{Grid, TileTrack},
};
use serde::{Deserialize, Serialize};

use super::{Piece, Row, text::is_default};

/// A grid of tiles, and the set that they come from.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Tiles {
    /// The middle of the floor of column 0 and row 0, which is the north-west corner.
    pub position: DVec3,
    /// The map's file that holds the tile set.
    pub set: String,
    /// The set's file that it follows, or empty: a path from the map's folder, or a whole one.
    #[serde(skip_serializing_if = "is_default")]
    pub source: String,
    /// The map's material for each that the set names.
    #[serde(skip_serializing_if = "is_default")]
    pub materials: BTreeMap<String, u32>,
    /// The map's model for each that the set names.
    #[serde(skip_serializing_if = "is_default")]
    pub models: BTreeMap<String, u32>,
    /// The name of the tile that each number in the rows stands for.
    pub tiles: BTreeMap<u16, String>,
    /// From north to south.
    pub rows: Vec<Row>,
}

impl Tiles {
    /// How many columns each row has.
    pub(crate) fn columns(&self) -> i32 {
        let first = self.rows.first().and_then(|row| row.survey().ok());
        first.map_or(0, |survey| survey.columns)
    }

    /// Takes the position and the tiles of a track.
    pub fn lay(&mut self, track: &TileTrack) {
        self.position = track.origin;
        self.rows.clear();
        self.rewrite(track, 0..track.grid.rows());
    }

    /// Takes these rows of a track, and keeps its others. Each tile that stays keeps its number.
    pub(crate) fn rewrite(&mut self, track: &TileTrack, rows: impl IntoIterator<Item = i32>) {
        let (grid, set) = (&track.grid, &track.set);
        (self.rows).resize(grid.rows() as usize, String::new().into());
        let (mut known, list) = (vec![None; set.tiles.len()], &mut self.tiles);
        let mut number = |tile: u16| {
            *known[usize::from(tile)].get_or_insert_with(|| {
                let name = &set.tile(tile).name;
                let listed = list.iter().find(|it| it.1 == name).map(|it| *it.0);
                let free = || (0..=u16::MAX).find(|it| !list.contains_key(it));
                let number = listed.or_else(free).unwrap_or_default();
                list.insert(number, name.clone());
                number
            })
        };
        for row in rows {
            let stacks = (0..grid.columns()).map(|column| grid.stack(column, row));
            self.rows[row as usize] = Row::renumbered(stacks, &mut number);
        }
        let surveys = self.rows.iter().filter_map(|row| row.survey().ok());
        let mut used = BTreeSet::<u16>::new();
        surveys.for_each(|survey| used.extend(&survey.tiles));
        self.tiles.retain(|number, _| used.contains(number));
    }

    /// Whether two grids make the same of their sets.
    pub(crate) fn has_set_of(&self, other: &Self) -> bool {
        (&self.set, &self.materials, &self.models) == (&other.set, &other.materials, &other.models)
    }

    pub(super) fn check_rows(&self) -> Result<(), String> {
        let (columns, rows) = (self.columns(), self.rows.len());
        let has_room = rows <= Grid::MAX_SIDE as usize && columns * rows as i32 <= Grid::MAX_AREA;
        for (index, row) in self.rows.iter().enumerate().take_while(|_| has_room) {
            let survey = (row.survey()).map_err(|cause| format!("row {index}: {cause}"))?;
            if survey.columns != columns {
                let own = survey.columns;
                return Err(format!(
                    "row {index} has {own} columns, and row 0 has {columns}"
                ));
            }
            if let Some(tile) = survey.tiles.iter().find(|it| !self.tiles.contains_key(it)) {
                return Err(format!("row {index} has tile {tile}, which is not listed"));
            }
        }
        Grid::filled(columns, i32::try_from(rows).unwrap_or(i32::MAX), &[]).map(drop)
    }
}

impl Piece {
    /// Takes over each row that `old` has too, so that it is not read again.
    pub(crate) fn share_rows(&mut self, old: &Self) {
        if let (Some(new), Some(old)) = (self.tiles_mut(), old.tiles()) {
            for (new, old) in new.rows.iter_mut().zip(&old.rows) {
                if new == old {
                    *new = old.clone();
                }
            }
        }
    }
}
