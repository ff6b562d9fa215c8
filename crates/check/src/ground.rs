//! Finds the faces near a place: the road, other ground, and walls.

use std::{cell::OnceCell, ops::RangeInclusive};

use chicane_scene::{Bounds, Collision, DVec3, Face, Hierarchy, Id, Mesh, Scene, tiles::TileTrack};
use chicane_tiles::Overhang;

use crate::{
    land::Land,
    triangle::{Triangle, least},
};

/// How far a car's origin is above the road.
pub const RIDE_HEIGHT: f64 = 0.45;
/// How far up or down a thing may have strayed from the ground that it belongs on.
pub const STRAYED: f64 = 30.0;
/// A face whose normal rises less than this is no ground.
const LEAST_UPWARD: f64 = 0.05;
/// Without flags, a face whose normal rises this much counts as road.
const GENTLE: f64 = 0.7;

pub struct Ground<'a> {
    scene: &'a Scene,
    /// A metre, in the scene's units.
    pub metre: f64,
    /// BL7 does not say which faces are road.
    has_flags: bool,
    sectors: Hierarchy,
    /// A sector's tree is built when a search first reaches it.
    faces: Vec<OnceCell<Hierarchy>>,
    grids: Vec<Grid<'a>>,
    lands: Vec<Land<'a>>,
}

struct Grid<'a> {
    track: &'a TileTrack,
    overhang: Overhang,
    /// A tree for each kind of tile, around its own origin.
    faces: Vec<OnceCell<Hierarchy>>,
}

/// A triangle of a sector's face, of a tile, or of land.
#[derive(Clone, Copy)]
pub struct Piece {
    pub id: Id,
    pub face: Face,
    pub triangle: Triangle,
    pub is_road: bool,
}

impl Piece {
    /// The number of its sector, which in a map is that of its piece.
    pub fn sector(&self) -> u32 {
        match self.id {
            Id::Tile(piece, ..) | Id::Piece(piece) => piece,
            face => face.sector().unwrap_or_default(),
        }
    }

    /// Whether things can stand on it.
    pub fn is_ground(&self) -> bool {
        let rise = self.triangle.normal().z;
        let faces_up = rise > LEAST_UPWARD || self.face.two_sided && rise < -LEAST_UPWARD;
        self.is_road || self.face.drawn && faces_up
    }
}

/// The cube that reaches this far from a point.
pub fn around(point: DVec3, reach: f64) -> Bounds {
    Bounds::of([point]).grown(DVec3::splat(reach))
}

pub fn triangles<'a>(mesh: &'a Mesh, face: &'a Face) -> impl Iterator<Item = Triangle> + 'a {
    let corner = |corner: usize| mesh.positions[face.corners[corner] as usize];
    (face.triangles().iter()).map(move |corners| Triangle(corners.map(corner)))
}

pub fn tree_of(mesh: &Mesh) -> Hierarchy {
    Hierarchy::new(mesh.faces.iter().map(|face| Bounds::of(mesh.outline(face))))
}

impl<'a> Grid<'a> {
    fn pieces_in(&self, bounds: Bounds) -> impl Iterator<Item = Piece> {
        let track = self.track;
        let tiles = self
            .overhang
            .columns(track, bounds)
            .flat_map(move |(column, row)| {
                let layers = track.grid.bricks_at(column, row).enumerate();
                layers.map(move |(layer, brick)| (track.id(column, row, layer), brick))
            });
        tiles.flat_map(move |(id, brick)| {
            let mesh = &track.tile(brick).mesh;
            let local = |it: DVec3| brick.turn().transpose() * (it - track.floor(brick.cell));
            let tree = self.faces[usize::from(brick.tile)].get_or_init(|| tree_of(mesh));
            let near = tree.touching(Bounds::of([bounds.min, bounds.max].map(local)));
            near.into_iter().flat_map(move |number| {
                let face = &mesh.faces[number as usize];
                triangles(mesh, face).map(move |Triangle(corners)| Piece {
                    id,
                    face: *face,
                    triangle: Triangle(corners.map(|it| track.point(brick, it))),
                    is_road: face.collision == Collision::Road,
                })
            })
        })
    }
}

impl<'a> Ground<'a> {
    pub fn new(scene: &'a Scene, has_flags: bool) -> Self {
        let grid = |track| Grid {
            track,
            overhang: Overhang::of(track),
            faces: vec![OnceCell::new(); track.set.tiles.len()],
        };
        Self {
            scene,
            metre: 1.0 / scene.metres_per_unit.unwrap_or(1.0),
            has_flags,
            sectors: Hierarchy::new(scene.sectors.iter().map(|sector| sector.bounds)),
            faces: vec![OnceCell::new(); scene.sectors.len()],
            grids: scene.grids.values().map(grid).collect(),
            lands: scene.terrains.iter().map(Land::new).collect(),
        }
    }

    pub fn is_road(&self, mesh: &Mesh, face: &Face) -> bool {
        match self.has_flags {
            true => face.collision == Collision::Road,
            false => triangles(mesh, face).any(|it| it.normal().z > GENTLE),
        }
    }

    /// The sectors whose boxes touch a box.
    pub fn sectors_in(&self, bounds: Bounds) -> Vec<u32> {
        self.sectors.touching(bounds)
    }

    /// The triangles of the faces whose boxes touch a box. Those of land come last, and are
    /// meshed only if the search gets that far.
    pub fn pieces_in(&self, bounds: Bounds) -> impl Iterator<Item = Piece> {
        let of_land = self.lands.iter().flat_map(move |it| it.pieces_in(bounds));
        self.built_in(bounds).chain(of_land)
    }

    /// The same without land, for a search along a road: that has carved its own way through.
    pub fn built_in(&self, bounds: Bounds) -> impl Iterator<Item = Piece> {
        let of_sectors = self.sectors_in(bounds).into_iter().flat_map(move |sector| {
            let mesh = &self.scene.sectors[sector as usize];
            let tree = self.faces[sector as usize].get_or_init(|| tree_of(mesh));
            tree.touching(bounds).into_iter().flat_map(move |number| {
                let face = &mesh.faces[number as usize];
                triangles(mesh, face).map(move |triangle| Piece {
                    id: Id::Face(sector, number),
                    face: *face,
                    triangle,
                    is_road: self.is_road(mesh, face),
                })
            })
        });
        of_sectors.chain(self.grids.iter().flat_map(move |it| it.pieces_in(bounds)))
    }

    /// Each place straight over or under a point, and within `reach`, that a face passes through.
    pub fn plumb(&self, point: DVec3, reach: f64) -> impl Iterator<Item = (DVec3, Piece)> {
        self.pieces_in(Bounds::of([point]).grown(DVec3::Z * reach))
            .filter_map(move |piece| Some((piece.triangle.plumb(point)?, piece)))
            .filter(move |(place, _)| (place.z - point.z).abs() <= reach)
    }

    /// The nearest road straight over or under a point.
    pub fn road_at(&self, point: DVec3, reach: f64) -> Option<(DVec3, Piece)> {
        let roads = self.plumb(point, reach).filter(|it| it.1.is_road);
        least(roads, |it| (it.0.z - point.z).abs())
    }

    /// Whether a point is at one of these heights above some road.
    pub fn is_on_road(&self, point: DVec3, heights: RangeInclusive<f64>) -> bool {
        self.plumb(point, heights.end().max(-heights.start()))
            .any(|(place, piece)| piece.is_road && heights.contains(&(point.z - place.z)))
    }

    /// Where a car would be on the road straight over or under a point.
    pub fn settled(&self, point: DVec3) -> Option<DVec3> {
        Some(self.road_at(point, STRAYED * self.metre)?.0 + DVec3::Z * RIDE_HEIGHT * self.metre)
    }

    /// Where a car would be on the road that is nearest to a point, a little in from its edge.
    pub fn nearest_road(&self, point: DVec3) -> Option<DVec3> {
        const INSET: f64 = 2.0;
        [8.0, 32.0, 128.0].into_iter().find_map(|metres| {
            let reach = metres * self.metre;
            let roads = self.pieces_in(around(point, reach)).filter(|it| it.is_road);
            let places = roads.map(|it| (it.triangle.nearest(point), it.triangle));
            let (place, triangle) = least(places, |it| it.0.distance_squared(point))?;
            let inside = place.move_towards(triangle.middle(), INSET * self.metre);
            self.settled(inside)
                .filter(|_| place.distance(point) <= reach)
        })
    }

    /// Where the way between two points meets a wall.
    pub fn wall_on(&self, way: [DVec3; 2]) -> Option<DVec3> {
        self.pieces_in(Bounds::of(way))
            .filter(|piece| piece.face.collision == Collision::Wall)
            .find_map(|piece| piece.triangle.crossing(way))
    }

    /// How a point misses the road, in words that follow "is".
    pub fn miss(&self, point: DVec3) -> String {
        match self
            .road_at(point, STRAYED * self.metre)
            .map(|it| point.z - it.0.z)
        {
            Some(height) if height < 0.0 => format!("{:.1} under the road", -height),
            Some(height) => format!("{height:.1} above the road"),
            None => "off the road".into(),
        }
    }
}
