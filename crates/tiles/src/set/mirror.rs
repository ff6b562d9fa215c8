//! Swaps a tile's east and west.

use chicane_scene::tiles::{Boundary, Cell, Side, Tile};

/// `flags` holds each flag's mirror image.
pub(super) fn rules(tile: &mut Tile, flags: &[u16]) {
    for claim in &mut tile.claims {
        claim.boundary = boundary(claim.boundary);
        (claim.flag, claim.turn) = (flags[usize::from(claim.flag)], (4 - claim.turn) % 4);
    }
    for way in &mut tile.ways {
        way.ends = way.ends.map(boundary);
        way.path.iter_mut().for_each(|it| it.x = 0.0 - it.x);
    }
    tile.room.iter_mut().for_each(|it| *it = cell(*it));
    if let Some(land) = &mut tile.land {
        land.corners = [1, 0, 3, 2].map(|corner| land.corners[corner]);
    }
}

fn cell(cell: Cell) -> Cell {
    Cell::new(-cell.column, cell.row, cell.height)
}

fn boundary(boundary: Boundary) -> Boundary {
    let side = match boundary.side {
        Side::East | Side::West => boundary.side.opposite(),
        other => other,
    };
    Boundary::new(cell(boundary.cell), side)
}
