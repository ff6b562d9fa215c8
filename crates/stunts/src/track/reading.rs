//! A track's file joined with the tiles that it names.

use std::sync::Arc;

use chicane_scene::tiles::{Grid, Slot, TileTrack};

use crate::{
    Catalogue, Description, Library, Routes, TrackError,
    layout::{Layout, Stored},
};

pub(super) struct Reading {
    pub file: Vec<u8>,
    pub layout: Layout,
    pub catalogue: Arc<Catalogue>,
    /// The set's tile for each id of the list but 0.
    pub kinds: Vec<u16>,
    pub tiles: TileTrack,
    pub routes: Routes,
}

impl Reading {
    pub fn of(file: Vec<u8>, library: &Library) -> Result<Self, TrackError> {
        let layout = Layout::read(&file)?;
        let (columns, rows) = (layout.columns.value as i32, layout.rows.value as i32);
        let mut grid = Grid::filled(columns, rows, &[]).map_err(TrackError)?;
        let (catalogue, kinds) = library.catalogue_for(&layout.entries[1..]);
        for (column, row) in grid.places() {
            let slots = layout.column(column, row).filter_map(|it| slot(&kinds, it));
            if let Some(stack) = grid.stack_mut(column, row) {
                stack.extend(slots);
            }
        }
        Ok(Self {
            routes: Routes::derive(&grid, &catalogue.descriptions),
            tiles: TileTrack {
                set: catalogue.set.clone(),
                grid,
                ..TileTrack::default()
            },
            file,
            layout,
            catalogue,
            kinds,
        })
    }

    /// What a cell of the file holds.
    pub fn slot(&self, cell: Stored) -> Option<Slot> {
        slot(&self.kinds, cell)
    }

    pub fn description(&self, tile: u16) -> &Description {
        &self.catalogue.descriptions[usize::from(tile)]
    }
}

fn slot(kinds: &[u16], cell: Stored) -> Option<Slot> {
    Some(Slot {
        tile: kinds[usize::from(cell.id.checked_sub(1)?)],
        rotation: cell.rotation,
        height: cell.height,
    })
}
