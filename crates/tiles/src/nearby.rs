//! Finds the columns whose tiles may reach a place.

use chicane_scene::{Bounds, DVec3, tiles::TileTrack};

/// A tile that reaches further than this many columns is not found out there.
const WIDEST_OVERHANG: f64 = 8.0;

/// How far the tiles of a set stick out of their columns.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Overhang(f64);

impl Overhang {
    /// That of a track's set.
    pub fn of(track: &TileTrack) -> Self {
        let boxes = track.set.tiles.iter().map(|tile| tile.mesh.bounds);
        let boxes = boxes.filter(|it| !it.is_empty());
        let reaches = boxes.map(|it| it.max.max(-it.min).truncate().max_element());
        let side = track.set.size.x;
        // A point on a boundary is in both columns.
        let least = side / 1000.0;
        Self(
            (reaches.fold(0.0, f64::max) - side / 2.0)
                .max(least)
                .min(WIDEST_OVERHANG * side),
        )
    }

    /// The columns and rows whose tiles may touch a box, row by row.
    pub fn columns(
        self,
        track: &TileTrack,
        bounds: Bounds,
    ) -> impl Iterator<Item = (i32, i32)> + use<> {
        let reach = DVec3::splat(self.0);
        let [south_west, north_east] =
            [bounds.min - reach, bounds.max + reach].map(|it| track.cell_at(it));
        let columns = south_west.column.max(0)..=north_east.column.min(track.grid.columns() - 1);
        let rows = north_east.row.max(0)..=south_west.row.min(track.grid.rows() - 1);
        rows.flat_map(move |row| columns.clone().map(move |column| (column, row)))
    }
}
