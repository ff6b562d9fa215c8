//! The tiles that a car can touch. All tiles of one kind and rotation share their shapes, which are
//! made when first needed, so the size of a grid costs nothing.

use std::{collections::BTreeSet, sync::OnceLock};

use chicane_scene::{
    Bounds, Collision, DVec3, Surface,
    tiles::{Brick, Cell, TileTrack},
};
use chicane_tiles::Overhang;
use rapier3d::prelude::*;

use crate::{
    ground::{LOAD_RADIUS, narrow, widen},
    shapes::{self, Shapes},
};

pub(crate) struct Tiles {
    track: TileTrack,
    /// That of the physics, in the scene.
    origin: DVec3,
    metres_per_unit: f64,
    overhang: Overhang,
    /// For each kind of tile and each rotation.
    shapes: Vec<[OnceLock<Shapes>; 4]>,
    loaded: BTreeSet<(i32, i32)>,
}

impl Tiles {
    pub fn new(track: &TileTrack, origin: DVec3, metres_per_unit: f64) -> Self {
        Self {
            track: track.clone(),
            origin,
            metres_per_unit,
            overhang: Overhang::of(track),
            shapes: track.set.tiles.iter().map(|_| Default::default()).collect(),
            loaded: BTreeSet::new(),
        }
    }

    pub fn has_road(&self) -> bool {
        let mut faces = self.track.set.tiles.iter().flat_map(|it| &it.mesh.faces);
        faces.any(|face| face.collision == Collision::Road)
    }

    /// The columns whose tiles may come within `metres` of a point, seen from above.
    fn columns_near(&self, point: Vector, metres: f32) -> impl Iterator<Item = (i32, i32)> + use<> {
        let point = widen(point) / self.metres_per_unit + self.origin;
        let reach = f64::from(metres) / self.metres_per_unit;
        (self.overhang).columns(&self.track, Bounds::of([point - reach, point + reach]))
    }

    fn position(&self, cell: Cell) -> Vector {
        narrow((self.track.floor(cell) - self.origin) * self.metres_per_unit)
    }

    fn shapes(&self, brick: Brick) -> &[(Surface, SharedShape)] {
        self.shapes[usize::from(brick.tile)][usize::from(brick.rotation % 4)].get_or_init(|| {
            let mesh = &self.track.tile(brick).mesh;
            let point = |at: &DVec3| narrow(brick.turn() * *at * self.metres_per_unit);
            let points = Vec::from_iter(mesh.positions.iter().map(point));
            shapes::by_surface(mesh, &points)
        })
    }

    /// The colliders around a point that have not been given before.
    pub fn load_around(&mut self, point: Vector) -> Vec<(Surface, ColliderBuilder)> {
        let mut colliders = Vec::new();
        for (column, row) in self.columns_near(point, LOAD_RADIUS) {
            if !self.loaded.insert((column, row)) {
                continue;
            }
            for brick in self.track.grid.bricks_at(column, row) {
                colliders.extend(self.shapes(brick).iter().map(|(surface, shape)| {
                    let collider = ColliderBuilder::new(shape.clone());
                    (*surface, collider.translation(self.position(brick.cell)))
                }));
            }
        }
        colliders
    }

    /// The triangles whose boxes touch an upright line.
    pub fn triangles_on(&self, column: Aabb) -> Vec<(Triangle, Surface)> {
        let mut found = Vec::new();
        let columns = self.columns_near(column.mins, 0.0);
        for brick in columns.flat_map(|(column, row)| self.track.grid.bricks_at(column, row)) {
            let position = self.position(brick.cell);
            let local = Aabb::new(column.mins - position, column.maxs - position);
            for (surface, shape) in self.shapes(brick) {
                found.extend(
                    shapes::triangles_in(shape, &local).map(|Triangle { a, b, c }| {
                        (
                            Triangle::new(a + position, b + position, c + position),
                            *surface,
                        )
                    }),
                );
            }
        }
        found
    }
}
