//! The land in the corridor as it truly is: its heights, what covers it, and its buildings.

use std::collections::{BTreeSet, HashMap};

use chicane_scene::{
    Bounds, ChunkId, Collision, DVec2, DVec3, Face, Mesh, Scene, Sounding, Terrain,
};
use rayon::prelude::*;

use super::spine::{REACH, Spine};

/// The land is sampled this many times along the side of a chunk.
const SAMPLES: f64 = 32.0;
/// In metres: the least side of the chunks that are sampled, for a short lap and a long one.
const SIDES: [f64; 2] = [256.0, 512.0];
const LONG_LAP: f64 = 6000.0;

/// The top of the land or water, in metres.
#[derive(Clone, Copy)]
pub(super) struct Spot {
    pub position: DVec3,
    pub is_wet: bool,
}

impl Spot {
    fn of(ground: DVec3, sea_level: f64) -> Self {
        Self {
            position: ground.with_z(ground.z.max(sea_level)),
            is_wet: sea_level > ground.z,
        }
    }
}

pub(super) struct Survey<'a> {
    scene: &'a Scene,
    scale: f64,
    /// The distance between samples.
    cell: f64,
    /// Each sample's index. With the samples in it, the table would not fit the processor's cache.
    indices: HashMap<[i32; 2], u32>,
    /// In the map's units, and in the order of their chunks.
    samples: Vec<Sounding>,
    /// Each in the map's units.
    pub buildings: Vec<Mesh>,
    pub has_trees: bool,
}

impl<'a> Survey<'a> {
    pub fn new(scene: &'a Scene, spine: &Spine, scale: f64) -> Self {
        let side = match spine.points.is_empty() {
            true => (spine.land.size().truncate().max_element() / 8.0).max(SIDES[0]),
            false => SIDES[usize::from(spine.length() > LONG_LAP)],
        };
        let mut survey = Self {
            scene,
            scale,
            cell: side / SAMPLES,
            indices: HashMap::new(),
            samples: Vec::new(),
            buildings: Vec::new(),
            has_trees: false,
        };
        let mut found = Vec::new();
        for terrain in scene.terrains.values() {
            let (chunks, side) = chunks(terrain, spine, side / scale, scale);
            survey.cell = survey.cell.max(side * scale / SAMPLES);
            found.par_extend(chunks.par_iter().map(|&it| terrain.soundings(it)));
        }
        (survey.indices).reserve(found.iter().map(|it| it.samples.len()).sum());
        for chunk in found {
            survey.buildings.extend(buildings(&chunk.buildings));
            survey.has_trees |= chunk.has_trees;
            chunk.samples.into_iter().for_each(|it| survey.add(it));
        }
        survey
    }

    /// Where pieces of land overlap, the highest counts.
    fn add(&mut self, sample: Sounding) {
        let key = self.key(sample.position.truncate() * self.scale);
        let index = *self.indices.entry(key).or_insert(self.samples.len() as u32);
        let top = |it: &Sounding| it.position.z.max(it.sea_level);
        match self.samples.get_mut(index as usize) {
            Some(known) if top(known) < top(&sample) => *known = sample,
            Some(_) => {}
            None => self.samples.push(sample),
        }
    }

    fn key(&self, point: DVec2) -> [i32; 2] {
        (point / self.cell).round().as_ivec2().to_array()
    }

    /// The sample that is nearest to a place.
    pub fn sample(&self, point: DVec2) -> Option<&Sounding> {
        let index = self.indices.get(&self.key(point))?;
        Some(&self.samples[*index as usize])
    }

    /// The spot of each sample.
    pub fn spots(&self) -> impl Iterator<Item = Spot> {
        let spot = |it: &Sounding| Spot::of(it.position * self.scale, it.sea_level * self.scale);
        self.samples.iter().map(spot)
    }

    /// The level of the sea, wherever the land reaches.
    pub fn sea_level(&self, point: DVec2) -> Option<f64> {
        self.highest(|it| it.sea_level(point / self.scale))
    }

    pub fn spot(&self, point: DVec2) -> Option<Spot> {
        let ground = self.highest(|it| it.height(point / self.scale))?;
        Some(Spot::of(point.extend(ground), self.sea_level(point)?))
    }

    fn highest(&self, level: impl Fn(&Terrain) -> Option<f64>) -> Option<f64> {
        let levels = self.scene.terrains.values().filter_map(level);
        Some(levels.reduce(f64::max)? * self.scale)
    }
}

/// The finest chunks with at least this side that reach the corridor, and the side that they have.
fn chunks(terrain: &Terrain, spine: &Spine, least: f64, scale: f64) -> (Vec<ChunkId>, f64) {
    let middle = Bounds::of([terrain.bounds().centre()]);
    let side = |level: u8| {
        let chunk = terrain.chunks_over(middle, level).first().copied();
        chunk.map_or(least, |it| {
            terrain.square(it)[1].x - terrain.square(it)[0].x
        })
    };
    let level = (0..4).find(|&it| side(it) >= least * 0.99).unwrap_or(4);
    let around = |it: &DVec2| Bounds::of([it - REACH, it + REACH].map(|it| it.extend(0.0) / scale));
    let whole = spine.points.is_empty().then(|| terrain.bounds());
    let areas = spine.points.iter().map(around).chain(whole);
    let chunks = BTreeSet::from_iter(areas.flat_map(|it| terrain.chunks_over(it, level)));
    (chunks.into_iter().collect(), side(level))
}

/// Each building starts with its walls. A tower's top starts on the roof below it.
fn buildings(chunk: &Mesh) -> Vec<Mesh> {
    let is_wall = |it: &Face| it.corner_count == 4 && it.collision == Collision::Wall;
    let building = |faces: &[Face]| {
        let mut mesh = Mesh::default();
        // A pitched roof hides the flat one, and no car gets onto either.
        let is_house = faces.iter().any(|it| it.corner_count == 3);
        let shows = |it: &&Face| !is_house || it.corner_count == 3 || is_wall(it);
        for &(mut face) in faces.iter().filter(shows) {
            face.collision = Collision::Wall;
            for vertex in &mut face.corners[..face.corner_count.into()] {
                mesh.positions.push(chunk.positions[*vertex as usize]);
                *vertex = mesh.positions.len() as u32 - 1;
            }
            mesh.faces.push(face);
        }
        mesh.bounds = Bounds::of(mesh.positions.iter().copied());
        mesh
    };
    let level = |it: &Face| chunk.positions[it.corners[0] as usize].z;
    let each = chunk
        .faces
        .chunk_by(|last, next| is_wall(last) || !is_wall(next) || level(last) == level(next));
    each.map(building).collect()
}
