//! Which tile lies where.

use std::sync::Arc;

use super::{Boundary, Cell};

/// One tile of a column. Several may share a height.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Slot {
    /// An index into [`TileSet::tiles`](super::TileSet::tiles).
    pub tile: u16,
    /// From 0 to 3.
    pub rotation: u8,
    /// In steps of the tile's height.
    pub height: i32,
}

/// A tile at a place.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Brick {
    /// Where it is.
    pub cell: Cell,
    /// An index into [`TileSet::tiles`](super::TileSet::tiles).
    pub tile: u16,
    /// From 0 to 3.
    pub rotation: u8,
}

/// Columns of slots. Copies share the rows that neither has changed, so copying is cheap.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Grid {
    columns: i32,
    rows: Vec<Arc<Vec<Vec<Slot>>>>,
}

impl Slot {
    /// Itself, in a column.
    pub fn at(self, column: i32, row: i32) -> Brick {
        Brick {
            cell: Cell::new(column, row, self.height),
            tile: self.tile,
            rotation: self.rotation,
        }
    }
}

impl Brick {
    /// What its column holds.
    pub fn slot(self) -> Slot {
        Slot {
            tile: self.tile,
            rotation: self.rotation,
            height: self.cell.height,
        }
    }

    /// Where a cell that its tile names lies in the grid.
    pub fn cell_at(self, local: Cell) -> Cell {
        self.cell + local.turned(self.rotation)
    }

    /// Where a boundary that its tile names lies in the grid.
    pub fn boundary_at(self, local: Boundary) -> Boundary {
        Boundary::new(self.cell_at(local.cell), local.side.turned(self.rotation))
    }
}

impl Grid {
    /// The most columns, and the most rows.
    pub const MAX_SIDE: i32 = 4096;
    /// The most columns times rows.
    pub const MAX_AREA: i32 = 1 << 20;
    /// The most slots in a column.
    pub const MAX_LAYERS: usize = 64;
    /// No tile lies higher than this, or lower than minus this.
    pub const MAX_HEIGHT: i32 = 10_000;

    /// A grid whose columns each hold `stack`. Fails, with the reason, past the limits.
    pub fn filled(columns: i32, rows: i32, stack: &[Slot]) -> Result<Self, String> {
        let fits = |side| (1..=Self::MAX_SIDE).contains(&side);
        if !fits(columns) || !fits(rows) || columns * rows > Self::MAX_AREA {
            return Err(format!(
                "a grid cannot be {columns} × {rows}: each side is from 1 to {}, and their product at most {}",
                Self::MAX_SIDE,
                Self::MAX_AREA
            ));
        }
        let row = Arc::new(vec![stack.to_vec(); columns as usize]);
        let rows = vec![row; rows as usize];
        Ok(Self { columns, rows })
    }

    /// How many columns each row has.
    pub fn columns(&self) -> i32 {
        self.columns
    }

    /// How many rows it has.
    pub fn rows(&self) -> i32 {
        self.rows.len() as i32
    }

    /// Whether it has this column.
    pub fn contains(&self, column: i32, row: i32) -> bool {
        (0..self.columns).contains(&column) && (0..self.rows()).contains(&row)
    }

    /// The slots of a column, by layer. There are none outside the grid.
    pub fn stack(&self, column: i32, row: i32) -> &[Slot] {
        let row = self.rows.get(row as usize);
        let stack = row.and_then(|row| row.get(column as usize));
        stack.map_or(&[], Vec::as_slice)
    }

    /// The slots of a column, to change.
    pub fn stack_mut(&mut self, column: i32, row: i32) -> Option<&mut Vec<Slot>> {
        Arc::make_mut(self.rows.get_mut(row as usize)?).get_mut(column as usize)
    }

    /// The tiles of a column, by layer.
    pub fn bricks_at(&self, column: i32, row: i32) -> impl Iterator<Item = Brick> + Clone {
        (self.stack(column, row).iter()).map(move |slot| slot.at(column, row))
    }

    /// Every column and row, row by row.
    pub fn places(&self) -> impl Iterator<Item = (i32, i32)> + use<> {
        let columns = self.columns;
        (0..self.rows()).flat_map(move |row| (0..columns).map(move |column| (column, row)))
    }

    /// Every tile, row by row.
    pub fn bricks(&self) -> impl Iterator<Item = Brick> {
        (self.places()).flat_map(|(column, row)| self.bricks_at(column, row))
    }

    /// The columns and rows, of either grid, where the two differ.
    pub fn differences<'a>(&'a self, other: &'a Self) -> impl Iterator<Item = (i32, i32)> + 'a {
        let rows = 0..self.rows().max(other.rows());
        let columns = self.columns.max(other.columns);
        rows.filter(|&row| self.rows.get(row as usize) != other.rows.get(row as usize))
            .flat_map(move |row| (0..columns).map(move |column| (column, row)))
            .filter(|&(column, row)| self.stack(column, row) != other.stack(column, row))
    }
}
