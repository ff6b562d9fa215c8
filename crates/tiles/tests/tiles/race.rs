//! The route that a grid's ways make.

use chicane_scene::tiles::{Grid, Slot, TileTrack};
use chicane_tiles::{race, set};

/// A road that runs north in a grid of one column, with these tiles from the south.
fn sprint(names: &[&str]) -> TileTrack {
    let (set, rows) = (set::standard(), names.len() as i32);
    let mut grid = Grid::filled(1, rows, &[]).unwrap();
    for (row, name) in (0..rows).rev().zip(names) {
        grid.stack_mut(0, row).unwrap().push(Slot {
            tile: set.find(name).unwrap(),
            rotation: 0,
            height: 0,
        });
    }
    TileTrack {
        set,
        grid,
        ..TileTrack::default()
    }
}

#[test]
fn no_checkpoint_stands_on_a_jump_or_a_crossing() {
    let track = sprint(&["start", "jump", "straight", "jump", "crossing", "finish"]);
    let route = race::route(&track).unwrap();
    let rows = route.checkpoints.iter();
    let rows = rows.map(|it| track.cell_at(it[0].midpoint(it[1])).row);
    assert_eq!(Vec::from_iter(rows), [3]);

    let track = sprint(&["start", "jump", "jump", "jump", "crossing", "finish"]);
    assert!(race::route(&track).unwrap().checkpoints.is_empty());
}
