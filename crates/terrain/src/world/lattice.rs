//! A chunk's samples of the density field: an upright column at each vertex of its grid.

use chicane_scene::{DVec2, DVec3};

use super::{
    Chunk,
    chunk::CELLS,
    field::Field,
    rect::Rect,
    segment::{BORE_BAND_METRES, Bore},
};
use crate::{Biome, Sample};

/// One more vertex on each side gives normals that agree with the neighbour's.
const SIDE: i32 = CELLS + 3;
pub(super) const COLUMNS: usize = (SIDE * SIDE) as usize;

/// A column of the grid, and a whole number of metres up it.
pub(super) type Node = [i32; 3];

pub(super) struct Column {
    pub point: DVec2,
    /// The top of the ground.
    pub height: f64,
    /// The land before strokes and roads.
    pub land: Sample,
    /// Each metre's depth inside a bore, from `bottom` up. Empty away from tunnels.
    pub depths: Vec<f64>,
    pub bottom: i32,
}

impl Column {
    fn new(field: &Field, point: DVec2, level: u8, is_bored: bool) -> Self {
        let land = field.land.sample(point.x, point.y);
        let mut bores = Vec::new();
        if is_bored {
            bores.extend(field.bores(point));
        }
        let spans = || bores.iter().map(Bore::span);
        let bottom = spans().map(|it| it[0].floor() as i32).min().unwrap_or(0);
        let top = spans().map(|it| it[1].ceil() as i32).max().unwrap_or(0);
        let depth = |z: i32| {
            let depths = bores.iter().map(|bore| bore.depth(z.into()));
            depths.fold(-BORE_BAND_METRES, f64::max)
        };
        Self {
            point,
            height: field.reshape(point, land.height, level),
            land,
            depths: (bottom..top).map(depth).collect(),
            bottom,
        }
    }

    /// Whether the sea is ice here, or would be.
    pub fn is_frozen(&self) -> bool {
        matches!(self.land.biome, Biome::Ice | Biome::Snow)
    }

    /// The density, if a bore rather than the ground decides it.
    pub fn bored(&self, z: i32) -> Option<f64> {
        let depth = self.depths.get(usize::try_from(z - self.bottom).ok()?)?;
        Some(*depth).filter(|&depth| depth > f64::from(z) - self.height)
    }

    pub fn density(&self, z: i32) -> f64 {
        self.bored(z).unwrap_or(f64::from(z) - self.height)
    }
}

pub(super) struct Lattice {
    pub chunk: Chunk,
    columns: Vec<Column>,
}

/// Where a chunk's columns stand.
pub(super) fn reach(chunk: Chunk) -> Rect {
    chunk.rect().grown(Chunk::cell_at(chunk.level()))
}

pub(super) fn index([x, y]: [i32; 2]) -> usize {
    ((y + 1) * SIDE + x + 1) as usize
}

impl Lattice {
    pub fn new(field: &Field, chunk: Chunk) -> Self {
        Self::of(field, chunk, |row, point, vertex| {
            // The triangles of a seam are as large as the coarser chunk's.
            let level = chunk.level() + u8::from(chunk.is_by_coarser(vertex, 1));
            Column::new(row, point, level, level == 0)
        })
    }

    /// The true top of the land, which leaves no room for coarse triangles and has no bores.
    pub fn of_top(field: &Field, chunk: Chunk) -> Self {
        Self::of(field, chunk, |row, point, _| {
            Column::new(row, point, 0, false)
        })
    }

    fn of(field: &Field, chunk: Chunk, column: impl Fn(&Field, DVec2, [i32; 2]) -> Column) -> Self {
        // Cells beyond the land's edge shrink to nothing.
        let (cell, edge) = (Chunk::cell_at(chunk.level()), field.land.size());
        let point = |x: i32, y: i32| {
            (chunk.corner() + DVec2::new(x.into(), y.into()) * cell).min(DVec2::splat(edge))
        };
        let mut columns = Vec::with_capacity(COLUMNS);
        for y in -1..=CELLS + 1 {
            let row = field.within(Rect {
                min: point(-1, y),
                max: point(CELLS + 1, y),
            });
            columns.extend((-1..=CELLS + 1).map(|x| column(&row, point(x, y), [x, y])));
        }
        Self { chunk, columns }
    }

    pub fn column(&self, vertex: [i32; 2]) -> &Column {
        &self.columns[index(vertex)]
    }

    pub fn density(&self, [x, y, z]: Node) -> f64 {
        self.column([x, y]).density(z)
    }

    pub fn position(&self, [x, y, z]: Node) -> DVec3 {
        self.column([x, y]).point.extend(z.into())
    }

    /// How a quantity grows for each metre east and north.
    fn slope(&self, [x, y]: [i32; 2], of: impl Fn(&Column) -> f64) -> DVec2 {
        let change = |from, to| of(self.column(to)) - of(self.column(from));
        let changes = DVec2::new(
            change([x - 1, y], [x + 1, y]),
            change([x, y - 1], [x, y + 1]),
        );
        changes / (2.0 * Chunk::cell_at(self.chunk.level()))
    }

    pub fn ground_normal(&self, vertex: [i32; 2]) -> DVec3 {
        let slope = self.slope(vertex, |it| it.height);
        (-slope).extend(1.0).normalize()
    }

    /// The height of the ground at a point of the chunk, and its normal and land at the nearest vertex.
    pub fn ground_at(&self, point: DVec2) -> (f64, DVec3, Sample) {
        let place = (point - self.chunk.corner()) / Chunk::cell_at(self.chunk.level());
        let cell = place.to_array().map(|it| (it as i32).clamp(0, CELLS - 1));
        let share = place - DVec2::from(cell.map(f64::from));
        let [a, b, c, d] = corners(cell).map(|it| self.column(it).height);
        let (south, north) = (a + (b - a) * share.x, d + (c - d) * share.x);
        let nearest = [0, 1].map(|it| cell[it] + i32::from(share[it] > 0.5));
        let height = south + (north - south) * share.y;
        (
            height,
            self.ground_normal(nearest),
            self.column(nearest).land,
        )
    }

    /// The way in which density grows.
    pub fn gradient(&self, [x, y, z]: Node) -> DVec3 {
        let rise = (self.density([x, y, z + 1]) - self.density([x, y, z - 1])) / 2.0;
        self.slope([x, y], |it| it.density(z)).extend(rise)
    }

    /// Whether a cell has a corner by a tunnel.
    pub fn is_hollow(&self, cell: [i32; 2]) -> bool {
        (corners(cell).iter()).any(|&it| !self.column(it).depths.is_empty())
    }

    /// A cell's corners, less those that a coarser neighbour lacks, which fall on the one before.
    pub fn stitched(&self, cell: [i32; 2]) -> [[i32; 2]; 4] {
        corners(cell).map(|corner| match self.chunk.is_by_coarser(corner, 0) {
            true => corner.map(|it| it & !1),
            false => corner,
        })
    }
}

/// Anticlockwise from the south-west.
pub(super) fn corners([x, y]: [i32; 2]) -> [[i32; 2]; 4] {
    [[x, y], [x + 1, y], [x + 1, y + 1], [x, y + 1]]
}
