//! The land in three dimensions: sculpted by brushes, carved by roads, and meshed in chunks.
//!
//! A [`World`] stores only its inputs, and its shape is a function of place:
//!
//! 1. The [`Land`] gives a height, and each [`Stroke`] changes it in turn (`stroke`).
//! 2. Roads are cut into flat segments (`road`). Each sets a least and a greatest height around
//!    it, which make embankments, cuttings and a tunnel's cover (`segment`). Their order does not
//!    matter, so junctions need no code.
//! 3. Density is the height above that ground, or the depth inside a tunnel's bore if that is
//!    greater (`field`). It is positive in the air.
//!
//! A [`Chunk`] is a square of 32 by 32 cells at every height (`chunk`). It samples one height for
//! each vertex, and a column of densities only by a tunnel (`lattice`). Marching cubes runs in the
//! cells with such a column, and the others are two triangles (`surface`, `cubes`). Beside a coarser
//! chunk, every other vertex of the border is left out, so the two share their edges exactly. Only
//! the finest chunks are bored; from afar a portal shows land inside. Faces are cut where biomes
//! meet (`painter`), cities get `buildings` and forests `trees`, and the sea goes on to the `horizon`.
//!
//! The roads themselves, with their decks, piers and linings, are a map's road pieces. Leave
//! out a piece's own embankment, which would stick out wherever the land falls more steeply.
//!
//! To show a world, keep a mesh for each of [`World::chunks`]. After an edit, make the next world
//! from the last, and mesh again those that [`World::changes_since`] touches.

mod buildings;
mod cast;
mod chunk;
mod cover;
mod cubes;
mod dirty;
mod field;
mod horizon;
mod lattice;
mod painter;
mod rect;
mod road;
mod segment;
mod skin;
mod soundings;
mod stroke;
mod surface;
mod trees;

use std::sync::{
    Arc,
    atomic::{AtomicUsize, Ordering},
};

use buildings::Town;
use chicane_scene::{Bounds, DVec2, DVec3, Mesh, Paint};
pub use chunk::Chunk;
pub use cover::Cover;
pub use dirty::Dirty;
use field::Field;
use lattice::Lattice;
use painter::Painter;
use rect::Rect;
use road::Carving;
pub use road::{CentreLine, CentrePoint};
use skin::Skin;
use stroke::Dab;
pub use stroke::Stroke;

use crate::{Blueprint, City, HeightMap, Land};

/// How far from the origin a road or stroke may be, across and in height.
const MOST_METRES: f64 = 1e5;
const MOST_HEIGHT_METRES: f64 = 1e4;
const MOST_SEGMENTS: usize = 1_000_000;
const MOST_STROKES: usize = 10_000;
/// A smoothing samples every stroke under it. This bounds the count of such pairs.
const MOST_SMOOTHED: usize = 2_000_000;

/// Land with its strokes, roads and cities. Clones share everything, and the `with_` methods reuse
/// what has not changed.
#[derive(Clone)]
pub struct World {
    land: Arc<Land>,
    dabs: Arc<[Dab]>,
    roads: Arc<[Arc<Carving>]>,
    towns: Arc<[Town]>,
    has_trees: bool,
}

/// Why a world cannot be made. Things are counted from 0.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs)]
pub enum WorldError {
    #[error("stroke {index}: {cause}")]
    Stroke { index: usize, cause: String },
    #[error("point {point} of road {road}: {cause}")]
    RoadPoint {
        road: usize,
        point: usize,
        cause: String,
    },
    #[error("the land takes at most {MOST_STROKES} strokes, not {0}")]
    TooManyStrokes(usize),
    #[error("its smoothing lies over too many strokes: more than {MOST_SMOOTHED} pairs overlap")]
    TooMuchSmoothing,
    #[error("the roads would be carved in {0} segments, and at most {MOST_SEGMENTS} can be")]
    TooMuchRoad(usize),
}

impl World {
    /// Untouched land.
    pub fn new(land: Land) -> Self {
        Self {
            land: Arc::new(land),
            dabs: Arc::default(),
            roads: Arc::default(),
            towns: Arc::default(),
            has_trees: false,
        }
    }

    /// Land with the roads and cities of its blueprint.
    pub fn from_blueprint(land: Land, blueprint: &Blueprint) -> Result<Self, WorldError> {
        let world = Self::new(land).with_cities(&blueprint.cities);
        world.with_roads(blueprint.roads.iter().map(CentreLine::from))
    }

    /// The same with these strokes instead of its own. They apply in order, and before the roads.
    /// A chunk's cost grows with the strokes over it, so space a drag's dabs by distance.
    pub fn with_strokes(&self, strokes: &[Stroke]) -> Result<Self, WorldError> {
        Stroke::check_all(strokes)?;
        let pairs = self.dabs.iter().zip(strokes);
        let kept = pairs.take_while(|(dab, stroke)| dab.stroke == **stroke);
        let mut dabs = Vec::from_iter(kept.map(|(dab, _)| dab.clone()));
        for stroke in &strokes[dabs.len()..] {
            dabs.push(Dab::new(*stroke, &self.land, &dabs));
        }
        Ok(Self {
            dabs: dabs.into(),
            ..self.clone()
        })
    }

    /// The same with these roads instead of its own.
    pub fn with_roads(
        &self,
        lines: impl IntoIterator<Item = CentreLine>,
    ) -> Result<Self, WorldError> {
        let lines = Vec::from_iter(lines);
        for (road, line) in lines.iter().enumerate() {
            for (point, it) in line.points.iter().enumerate() {
                (it.check()).map_err(|cause| WorldError::RoadPoint { road, point, cause })?;
            }
        }
        let segments = lines.iter().map(CentreLine::segment_count).sum();
        if segments > MOST_SEGMENTS {
            return Err(WorldError::TooMuchRoad(segments));
        }
        let roads = lines.into_iter().enumerate().map(|(index, line)| {
            let old = self.roads.get(index).filter(|old| old.line == line);
            old.cloned().unwrap_or_else(|| Arc::new(Carving::new(line)))
        });
        Ok(Self {
            roads: roads.collect(),
            ..self.clone()
        })
    }

    /// The same with the roads of another.
    pub fn with_roads_of(&self, other: &Self) -> Self {
        Self {
            roads: other.roads.clone(),
            ..self.clone()
        }
    }

    /// The same with buildings in these cities instead of its own.
    pub fn with_cities(&self, cities: &[City]) -> Self {
        Self {
            towns: cities.iter().map(Town::from).collect(),
            ..self.clone()
        }
    }

    /// The same with trees in its meshes.
    pub fn with_trees(&self) -> Self {
        Self {
            has_trees: true,
            ..self.clone()
        }
    }

    /// The land before strokes and roads.
    pub fn land(&self) -> &Land {
        &self.land
    }

    /// A box around it. Its height is estimated from the middle of each stroke.
    pub fn bounds(&self) -> Bounds {
        let rises = || self.dabs.iter().map(|dab| dab.rise);
        let top = self.land.relief() + rises().fold(0.0, f64::max);
        let points = self.roads.iter().flat_map(|road| &road.line.points);
        let heights = points.map(|it| it.position.z);
        let heights = heights.chain([rises().fold(0.0, f64::min) - 1.0, top + 1.0]);
        let corners = [self.rect().min, self.rect().max];
        Bounds::of(heights.flat_map(|z| corners.map(|it| it.extend(z))))
    }

    /// The height of the ground or sea bed: under a bridge, and over a tunnel.
    pub fn height(&self, point: DVec2) -> f64 {
        Field::new(self, Rect::at(point), 0).height(point, 0)
    }

    /// Positive in the air, water and tunnels, and negative in the ground.
    pub fn density(&self, point: DVec3) -> f64 {
        Field::new(self, Rect::at(point.truncate()), 0).density(point)
    }

    /// A chunk's ground, water and buildings, in the world's coordinates. `paint` chooses what
    /// shows each cover, such as a map's material for [`Cover::library_material`].
    pub fn mesh(&self, chunk: Chunk, paint: impl Fn(Cover) -> Paint) -> Mesh {
        let mut skin = Skin::new(chunk, &paint);
        match chunk {
            Chunk::HORIZON => horizon::sea(&self.land, &mut skin),
            _ => self.cover(chunk, &mut skin),
        }
        let mut mesh = skin.mesh;
        mesh.bounds = Bounds::of(mesh.positions.iter().copied());
        mesh
    }

    /// Its heights with a pixel for each metre, and how many of them did not fit from 0 to the relief.
    pub fn height_map(&self) -> (HeightMap, usize) {
        let (side, clipped) = (self.land.profile().size, AtomicUsize::new(0));
        let map = HeightMap::from_rows(side, |y| {
            let [min, max] = [0.0, self.land.size()].map(|x| DVec2::new(x, y * self.land.size()));
            let (row, clipped) = (Field::new(self, Rect { min, max }, 0), &clipped);
            move |x| {
                let share = row.height(min.with_x(x * max.x), 0) / self.land.relief();
                if !(0.0..=1.0).contains(&share) {
                    clipped.fetch_add(1, Ordering::Relaxed);
                }
                share
            }
        });
        (map, clipped.into_inner())
    }

    fn cover(&self, chunk: Chunk, skin: &mut Skin) {
        let field = Field::new(self, lattice::reach(chunk), chunk.coarsest_level());
        let lattice = Lattice::new(&field, chunk);
        let towns = self.towns_in(chunk);
        surface::ground(&lattice, Painter::new(skin, &self.land, &towns, chunk));
        surface::water(&lattice, skin);
        buildings::build(&towns, &field, chunk, skin);
        if self.has_trees {
            trees::plant(&towns, &field, &lattice, skin);
        }
    }

    fn towns_in(&self, chunk: Chunk) -> Vec<&Town> {
        let towns = self.towns.iter();
        towns
            .filter(|it| it.reach().touches(chunk.rect()))
            .collect()
    }

    fn rect(&self) -> Rect {
        Rect {
            min: DVec2::ZERO,
            max: DVec2::splat(self.land.size()),
        }
    }
}
