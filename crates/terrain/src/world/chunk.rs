//! The squares in which the world is meshed, and the choice of them for a camera.

use std::collections::BTreeSet;

use chicane_scene::{ChunkId, DVec2, DVec3};

use super::{World, rect::Rect};

/// The cells along a chunk's side.
pub(super) const CELLS: i32 = 32;
const FINEST_CELL_METRES: f64 = 2.0;
const COARSEST: u8 = 5;
/// A chunk is divided when the camera is within this many of its sides.
const NEARNESS: f64 = 1.5;
const AROUND: [[i32; 2]; 8] = [
    [-1, -1],
    [0, -1],
    [1, -1],
    [-1, 0],
    [1, 0],
    [-1, 1],
    [0, 1],
    [1, 1],
];

/// A square of the world, at every height. It knows which neighbours are coarser, so in one world
/// equal chunks have equal meshes: use it as the key of a cache.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Chunk {
    level: u8,
    place: [i32; 2],
    /// A bit for each of [`AROUND`].
    coarser: u8,
}

impl From<Chunk> for ChunkId {
    fn from(chunk: Chunk) -> Self {
        Self {
            level: chunk.level,
            place: chunk.place,
            seams: chunk.coarser,
        }
    }
}

impl From<ChunkId> for Chunk {
    fn from(id: ChunkId) -> Self {
        Self {
            level: id.level.min(Self::HORIZON.level),
            place: id.place,
            coarser: id.seams,
        }
    }
}

impl Chunk {
    /// Stands for all the sea outside the land's square, and not for a square of its own.
    pub const HORIZON: Self = Self {
        level: COARSEST + 1,
        place: [-2, -2],
        coarser: 0,
    };

    /// The chunk of 64 m that holds a point, for use among others as fine.
    pub fn finest(point: DVec2) -> Self {
        Self::holding(point, 0)
    }

    /// 0 is the finest, with cells of 2 m. Each level doubles that.
    pub fn level(self) -> u8 {
        self.level
    }

    /// Its south-west corner.
    pub fn corner(self) -> DVec2 {
        DVec2::from(self.place.map(f64::from)) * self.size()
    }

    /// The length of its side, in metres.
    pub fn size(self) -> f64 {
        Self::cell_at(self.level) * f64::from(CELLS)
    }

    pub(super) fn cell_at(level: u8) -> f64 {
        FINEST_CELL_METRES * f64::from(1 << level)
    }

    pub(super) fn rect(self) -> Rect {
        Rect {
            min: self.corner(),
            max: self.corner() + self.size(),
        }
    }

    /// The coarsest level whose heights it uses.
    pub(super) fn coarsest_level(self) -> u8 {
        self.level + u8::from(self.coarser != 0)
    }

    /// Whether a vertex of its grid is within some cells of a coarser chunk.
    pub(super) fn is_by_coarser(self, vertex: [i32; 2], cells: i32) -> bool {
        let is_near = |way: i32, at: i32| match way {
            -1 => at <= cells,
            1 => at >= CELLS - cells,
            _ => true,
        };
        self.coarser != 0
            && AROUND.iter().enumerate().any(|(bit, way)| {
                self.coarser >> bit & 1 == 1 && (0..2).all(|it| is_near(way[it], vertex[it]))
            })
    }

    fn new(level: u8, place: [i32; 2]) -> Self {
        Self {
            level,
            place,
            coarser: 0,
        }
    }

    fn holding(point: DVec2, level: u8) -> Self {
        let place = (point / Self::new(level, [0; 2]).size()).floor();
        Self::new(level, place.to_array().map(|it| it as i32))
    }

    fn covering(rect: Rect, level: u8) -> impl Iterator<Item = Self> {
        let [[west, south], [east, north]] =
            [rect.min, rect.max].map(|it| Self::holding(it, level).place);
        (south..=north).flat_map(move |y| (west..=east).map(move |x| Self::new(level, [x, y])))
    }

    /// The parent of each neighbour.
    fn parents_around(self) -> [Self; 8] {
        AROUND.map(|way| {
            Self::new(
                self.level + 1,
                [0, 1].map(|i| (self.place[i] + way[i]) >> 1),
            )
        })
    }

    fn children(self) -> [Self; 4] {
        let [x, y] = self.place;
        [0, 1, 2, 3].map(|it| Self::new(self.level - 1, [2 * x + it % 2, 2 * y + it / 2]))
    }
}

/// The chunks that are divided in four. Those that are left and touch differ by at most a level.
#[derive(Default)]
struct Tree(BTreeSet<Chunk>);

impl Tree {
    fn divide(&mut self, chunk: Chunk) {
        if self.0.insert(chunk) && chunk.level < COARSEST {
            for parent in chunk.parents_around() {
                self.divide(parent);
            }
        }
    }

    fn divide_near(&mut self, chunk: Chunk, eye: DVec2, altitude: f64) {
        let away = DVec2::new(chunk.rect().distance(eye), altitude).length();
        if chunk.level > 0 && away < NEARNESS * chunk.size() {
            self.divide(chunk);
            for child in chunk.children() {
                self.divide_near(child, eye, altitude);
            }
        }
    }

    /// Only the finest chunks are bored, so a tunnel that has one must have no other.
    fn divide_along_tunnels(&mut self, world: &World) {
        let mut tunnels = Vec::from_iter(world.around_tunnels());
        while let Some(index) = tunnels.iter().position(|it| !it.is_disjoint(&self.0)) {
            for chunk in tunnels.swap_remove(index) {
                self.divide(chunk);
            }
        }
    }

    fn leaves(&self, mut chunk: Chunk, is_wanted: &impl Fn(Chunk) -> bool, all: &mut Vec<Chunk>) {
        if !is_wanted(chunk) {
            return;
        }
        if self.0.contains(&chunk) {
            for child in chunk.children() {
                self.leaves(child, is_wanted, all);
            }
            return;
        }
        if chunk.level < COARSEST {
            for (bit, parent) in chunk.parents_around().iter().enumerate() {
                chunk.coarser |= u8::from(!self.0.contains(parent)) << bit;
            }
        }
        all.push(chunk);
    }
}

impl World {
    /// For each tunnel, the chunks that must be divided for it to be bored.
    fn around_tunnels(&self) -> impl Iterator<Item = BTreeSet<Chunk>> {
        let tunnels = self.roads.iter().flat_map(|road| road.tunnels());
        tunnels.map(|segments| {
            let reaches = segments.iter().map(|it| it.bore_reach());
            let reaches = reaches.map(|it| it.grown(3.0 * FINEST_CELL_METRES));
            BTreeSet::from_iter(reaches.flat_map(|it| Chunk::covering(it, 1)))
        })
    }

    /// Chunks of one level that cover all the land, but for finer ones that bore the tunnels.
    pub fn whole(&self, level: u8) -> Vec<Chunk> {
        let (land, mut tree, mut chunks) = (self.rect(), Tree::default(), Vec::new());
        let parents = (level < COARSEST).then(|| Chunk::covering(land, level + 1));
        let divided = parents.into_iter().flatten();
        for chunk in divided.chain(self.around_tunnels().flatten()) {
            tree.divide(chunk);
        }
        let is_wanted = |it: Chunk| it.corner().cmplt(land.max).all();
        for root in Chunk::covering(land, COARSEST) {
            tree.leaves(root, &is_wanted, &mut chunks);
        }
        chunks
    }

    /// The chunks of one level that cover the land between a south-west and a north-east corner.
    pub fn chunks_over(&self, [min, max]: [DVec2; 2], level: u8) -> Vec<Chunk> {
        let land = self.rect();
        if !land.touches(Rect { min, max }) {
            return Vec::new();
        }
        let [min, max] = [min, max].map(|it| it.max(land.min).min(land.max - 1e-6));
        Chunk::covering(Rect { min, max }, level.min(COARSEST)).collect()
    }

    /// The chunks that cover the land within `radius` of a camera, seen from above, nearest first.
    /// Far ones are coarser, and their meshes meet without cracks.
    pub fn chunks(&self, eye: DVec3, radius: f64) -> Vec<Chunk> {
        let (land, below) = (self.rect(), eye.truncate());
        let altitude = (eye.z - self.height(below.max(land.min).min(land.max))).max(0.0);
        let (mut tree, mut chunks) = (Tree::default(), Vec::new());
        for root in Chunk::covering(land, COARSEST) {
            tree.divide_near(root, below, altitude);
        }
        tree.divide_along_tunnels(self);
        let away = |chunk: Chunk| chunk.rect().distance(below);
        let is_wanted = |it: Chunk| it.corner().cmplt(land.max).all() && away(it) <= radius;
        for root in Chunk::covering(land, COARSEST) {
            tree.leaves(root, &is_wanted, &mut chunks);
        }
        chunks.sort_by(|&a, &b| away(a).total_cmp(&away(b)));
        chunks
    }
}
