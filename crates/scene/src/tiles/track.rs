//! A grid of tiles at its place in the scene.

use std::sync::Arc;

use glam::{DMat3, DVec3};
use serde::{Deserialize, Serialize};

use super::{Boundary, Brick, Cell, Grid, Tile, TileSet};
use crate::{Bounds, Id};

/// A grid and its set. Every slot names a tile of the set.
#[derive(Clone, Debug, Default)]
pub struct TileTrack {
    /// The first number in its tiles' ids: in a map its piece's, and otherwise 0.
    pub number: u32,
    /// The origin of a tile at column 0, row 0 and height 0.
    pub origin: DVec3,
    /// The kinds of tile. Their paints name the scene's materials.
    pub set: Arc<TileSet>,
    /// Which lies where.
    pub grid: Grid,
}

/// A tile at a place, as an edit holds it: its name, column, row, height and rotation.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct NamedBrick(pub String, pub i32, pub i32, pub i32, pub u8);

impl PartialEq for TileTrack {
    fn eq(&self, other: &Self) -> bool {
        (self.number, self.origin, &self.grid) == (other.number, other.origin, &other.grid)
            && (Arc::ptr_eq(&self.set, &other.set) || self.set == other.set)
    }
}

impl Brick {
    /// Its turn, which is exact.
    pub fn turn(self) -> DMat3 {
        let [x, y] = [[1., 0.], [0., 1.], [-1., 0.], [0., -1.]][usize::from(self.rotation % 4)];
        DMat3::from_cols(DVec3::new(x, y, 0.0), DVec3::new(-y, x, 0.0), DVec3::Z)
    }
}

impl TileTrack {
    /// A brick's kind of tile.
    pub fn tile(&self, brick: Brick) -> &Tile {
        self.set.tile(brick.tile)
    }

    /// The middle of a cell's floor.
    pub fn floor(&self, cell: Cell) -> DVec3 {
        let [column, row, height] = <[i32; 3]>::from(cell).map(f64::from);
        self.origin + DVec3::new(column, -row, height) * self.set.size
    }

    /// The cell that a point is in, which may be outside the grid.
    pub fn cell_at(&self, point: DVec3) -> Cell {
        let steps = (point - self.origin) / self.set.size;
        Cell::new(
            steps.x.round() as i32,
            (-steps.y).round() as i32,
            steps.z.floor() as i32,
        )
    }

    /// Where a point of a brick's tile lies.
    pub fn point(&self, brick: Brick, local: DVec3) -> DVec3 {
        brick.turn() * local + self.floor(brick.cell)
    }

    /// The box of a cell.
    pub fn cell_bounds(&self, cell: Cell) -> Bounds {
        let (floor, half) = (self.floor(cell), self.set.size.with_z(0.0) / 2.0);
        Bounds::of([floor - half, floor + half.with_z(self.set.size.z)])
    }

    /// The flat box that two cells share.
    pub fn boundary_bounds(&self, boundary: Boundary) -> Bounds {
        let [own, other] = [boundary, boundary.opposite()].map(|it| self.cell_bounds(it.cell));
        Bounds::of([own.min.max(other.min), own.max.min(other.max)])
    }

    /// The box around a brick's faces or, if it has none, around its cell.
    pub fn brick_bounds(&self, brick: Brick) -> Bounds {
        match self.tile(brick).mesh.bounds {
            local if local.is_empty() => self.cell_bounds(brick.cell),
            local => Bounds::of([local.min, local.max].map(|corner| self.point(brick, corner))),
        }
    }

    /// The box around all of its tiles.
    pub fn bounds(&self) -> Bounds {
        let boxes = self.grid.bricks().map(|brick| self.brick_bounds(brick));
        boxes.fold(Bounds::EMPTY, Bounds::union)
    }

    /// The id of a column's layer.
    pub fn id(&self, column: i32, row: i32, layer: usize) -> Id {
        Id::Tile(self.number, column as u16, row as u16, layer as u8)
    }

    /// The id of a brick, if the grid holds it.
    pub fn id_of(&self, brick: Brick) -> Option<Id> {
        let Cell { column, row, .. } = brick.cell;
        let layer = self.grid.bricks_at(column, row).position(|it| it == brick);
        Some(self.id(column, row, layer?))
    }

    /// The id of every tile, row by row.
    pub fn ids(&self) -> impl Iterator<Item = Id> {
        self.grid.places().flat_map(move |(column, row)| {
            (0..self.grid.stack(column, row).len()).map(move |layer| self.id(column, row, layer))
        })
    }

    /// The tile with this id, if it is one of this grid's.
    pub fn brick(&self, id: Id) -> Option<Brick> {
        match id {
            Id::Tile(number, column, row, layer) if number == self.number => {
                (self.grid.bricks_at(column.into(), row.into())).nth(layer.into())
            }
            _ => None,
        }
    }

    /// A brick as an edit holds it.
    pub fn named(&self, brick: Brick) -> NamedBrick {
        let [column, row, height] = brick.cell.into();
        let name = self.tile(brick).name.clone();
        NamedBrick(name, column, row, height, brick.rotation)
    }
}
