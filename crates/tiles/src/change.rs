//! What a tool does to a grid.

use chicane_scene::{
    Edit, EditError,
    tiles::{Brick, Cell, Grid, TileTrack},
};

/// Tiles to take out, and then tiles to put in.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[allow(missing_docs)]
pub struct Change {
    pub remove: Vec<Brick>,
    pub add: Vec<Brick>,
}

/// Why a tool cannot do what was asked, in words for the user.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct Refusal(pub String);

impl From<Refusal> for EditError {
    fn from(refusal: Refusal) -> Self {
        Self::Refused(refusal.0)
    }
}

impl Change {
    /// Whether it does nothing.
    pub fn is_empty(&self) -> bool {
        self.remove.is_empty() && self.add.is_empty()
    }

    /// Adds a later change, so that the two are one.
    pub fn then(&mut self, later: Self) {
        fn cancel(brick: Brick, undone: &mut Vec<Brick>, done: &mut Vec<Brick>) {
            match undone.iter().position(|&it| it == brick) {
                Some(index) => drop(undone.remove(index)),
                None => done.push(brick),
            }
        }
        for brick in later.remove {
            cancel(brick, &mut self.add, &mut self.remove);
        }
        for brick in later.add {
            cancel(brick, &mut self.remove, &mut self.add);
        }
    }

    /// Adds what turns a few tiles into a few others, leaving alone those that both have.
    pub(crate) fn replace(&mut self, old: impl IntoIterator<Item = Brick>, mut new: Vec<Brick>) {
        for brick in old {
            match new.iter().position(|&it| it == brick) {
                Some(index) => drop(new.remove(index)),
                None => self.remove.push(brick),
            }
        }
        self.add.append(&mut new);
    }

    /// The edit that makes it, with a name for the history.
    pub fn edit(&self, track: &TileTrack, label: impl Into<String>) -> Edit {
        let named = |bricks: &[Brick]| bricks.iter().map(|&it| track.named(it)).collect();
        Edit::Tiles {
            grid: track.number,
            label: label.into(),
            remove: named(&self.remove),
            add: named(&self.add),
        }
    }

    /// The track afterwards. A new tile goes before the first higher one of its column.
    pub fn applied(&self, track: &TileTrack) -> Result<TileTrack, Refusal> {
        let mut changed = track.clone();
        for &brick in &self.remove {
            let stack = stack_of(&mut changed.grid, brick.cell)?;
            let layer = stack.iter().position(|&slot| slot == brick.slot());
            stack.remove(layer.ok_or_else(|| {
                let (name, turn) = (&track.tile(brick).name, brick.rotation);
                Refusal(format!(
                    "there is no {name} with rotation {turn} at {}",
                    brick.cell
                ))
            })?);
        }
        for &brick in &self.add {
            let stack = stack_of(&mut changed.grid, brick.cell)?;
            if stack.len() >= Grid::MAX_LAYERS {
                let (cell, most) = (brick.cell, Grid::MAX_LAYERS);
                return Err(Refusal(format!(
                    "a tile at {cell} is past the limit of {most} in a column"
                )));
            }
            let above = stack.iter().position(|it| it.height > brick.cell.height);
            stack.insert(above.unwrap_or(stack.len()), brick.slot());
        }
        Ok(changed)
    }
}

fn stack_of(grid: &mut Grid, cell: Cell) -> Result<&mut Vec<chicane_scene::tiles::Slot>, Refusal> {
    let (last_column, last_row, highest) = (grid.columns() - 1, grid.rows() - 1, Grid::MAX_HEIGHT);
    let stack = grid.stack_mut(cell.column, cell.row);
    stack.filter(|_| (-highest..=highest).contains(&cell.height)).ok_or_else(|| {
        Refusal(format!(
            "{cell} is outside the grid, which has columns 0 to {last_column}, rows 0 to {last_row} and heights -{highest} to {highest}"
        ))
    })
}
