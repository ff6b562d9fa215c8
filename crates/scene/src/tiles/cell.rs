//! Places in a grid, and the boundaries between them.

use std::{
    fmt,
    ops::{Add, Sub},
};

use serde::{Deserialize, Serialize};

/// A place in a grid, or the step from one place to another. Written out, it is
/// `(column, row, height)`.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize,
)]
#[serde(from = "[i32; 3]", into = "[i32; 3]")]
#[allow(missing_docs)]
pub struct Cell {
    pub column: i32,
    pub row: i32,
    pub height: i32,
}

/// One of a cell's six sides. The first four follow each other anticlockwise.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[allow(missing_docs)]
pub enum Side {
    North,
    West,
    South,
    East,
    Top,
    Bottom,
}

/// Where two cells touch, as one of them sees it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[allow(missing_docs)]
pub struct Boundary {
    pub cell: Cell,
    pub side: Side,
}

impl Cell {
    /// A tile's own cell.
    pub const ZERO: Self = Self::new(0, 0, 0);

    /// The cell at a column, row and height.
    pub const fn new(column: i32, row: i32, height: i32) -> Self {
        Self {
            column,
            row,
            height,
        }
    }

    /// The same step after some quarter turns.
    pub fn turned(self, rotation: u8) -> Self {
        (0..rotation % 4).fold(self, |it, _| Self::new(it.row, -it.column, it.height))
    }
}

impl Add for Cell {
    type Output = Self;

    fn add(self, by: Self) -> Self {
        Self::new(
            self.column.saturating_add(by.column),
            self.row.saturating_add(by.row),
            self.height.saturating_add(by.height),
        )
    }
}

impl Sub for Cell {
    type Output = Self;

    fn sub(self, by: Self) -> Self {
        Self::new(
            self.column.saturating_sub(by.column),
            self.row.saturating_sub(by.row),
            self.height.saturating_sub(by.height),
        )
    }
}

impl From<[i32; 3]> for Cell {
    fn from([column, row, height]: [i32; 3]) -> Self {
        Self::new(column, row, height)
    }
}

impl From<Cell> for [i32; 3] {
    fn from(cell: Cell) -> Self {
        [cell.column, cell.row, cell.height]
    }
}

impl fmt::Display for Cell {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [column, row, height] = (*self).into();
        write!(out, "column {column}, row {row}, height {height}")
    }
}

impl Side {
    /// All six.
    pub const ALL: [Self; 6] = [
        Self::North,
        Self::West,
        Self::South,
        Self::East,
        Self::Top,
        Self::Bottom,
    ];

    /// Its word.
    pub fn name(self) -> &'static str {
        ["north", "west", "south", "east", "top", "bottom"][self as usize]
    }

    /// Where it faces after some quarter turns.
    pub fn turned(self, rotation: u8) -> Self {
        match self {
            Self::Top | Self::Bottom => self,
            _ => Self::ALL[(self as usize + usize::from(rotation)) % 4],
        }
    }

    /// The side that faces it.
    pub fn opposite(self) -> Self {
        match self {
            Self::Top => Self::Bottom,
            Self::Bottom => Self::Top,
            _ => self.turned(2),
        }
    }

    /// The step to the cell beyond it.
    pub fn step(self) -> Cell {
        match self {
            Self::Top => Cell::new(0, 0, 1),
            Self::Bottom => Cell::new(0, 0, -1),
            _ => Cell::new(0, -1, 0).turned(self as u8),
        }
    }
}

impl Boundary {
    /// A side of a cell.
    pub const fn new(cell: Cell, side: Side) -> Self {
        Self { cell, side }
    }

    /// The same boundary, as the other cell sees it.
    pub fn opposite(self) -> Self {
        Self::new(self.cell + self.side.step(), self.side.opposite())
    }
}
