//! The land in the corridor as it truly is: its heights, what covers it, and its buildings.

use std::collections::{BTreeSet, HashMap};

use chicane_scene::{
    Bounds, ChunkId, Collision, DVec2, DVec3, Face, Mesh, Scene, Surface, Terrain,
};
use rayon::prelude::*;

use super::spine::{REACH, Spine};

/// The land is sampled this many times along the side of a chunk.
const SAMPLES: f64 = 32.0;
/// In metres: the least side of the chunks that are sampled, for a short lap and a long one.
const SIDES: [f64; 2] = [256.0, 512.0];
const LONG_LAP: f64 = 6000.0;

/// What lies at one place.
#[derive(Clone, Copy, Default)]
pub(super) struct Cover {
    pub ground: Option<Face>,
    /// The sea, or its ice.
    pub water: Option<Face>,
}

/// The top of the land or water, in metres.
#[derive(Clone, Copy)]
pub(super) struct Spot {
    pub position: DVec3,
    pub is_wet: bool,
}

pub(super) struct Survey<'a> {
    scene: &'a Scene,
    scale: f64,
    /// The distance between samples.
    cell: f64,
    /// Each sample's index. With the covers in it, the table would not fit the processor's cache.
    samples: HashMap<[i32; 2], u32>,
    covers: Vec<Cover>,
    /// Where the samples are, in the order of their chunks.
    pub places: Vec<DVec2>,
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
            samples: HashMap::new(),
            covers: Vec::new(),
            places: Vec::new(),
            buildings: Vec::new(),
            has_trees: false,
        };
        for terrain in scene.terrains.values() {
            let (chunks, side) = chunks(terrain, spine, side / scale, scale);
            survey.cell = survey.cell.max(side * scale / SAMPLES);
            let read = |&chunk: &ChunkId| {
                let mesh = terrain.mesh(chunk);
                let has_trees = mesh.faces.iter().any(|it| is_tree(&mesh, it));
                (survey.covers_of(&mesh), buildings(&mesh), has_trees)
            };
            for (covers, buildings, has_trees) in chunks.par_iter().map(read).collect::<Vec<_>>() {
                survey.buildings.extend(buildings);
                survey.has_trees |= has_trees;
                for (index, cover) in covers {
                    let next = survey.covers.len() as u32;
                    let sample = *survey.samples.entry(index).or_insert(next);
                    if sample == next {
                        (survey.places).push(DVec2::from(index.map(f64::from)) * survey.cell);
                        survey.covers.push(cover);
                    }
                    survey.covers[sample as usize] = cover;
                }
            }
        }
        survey
    }

    fn index(&self, point: DVec2) -> [i32; 2] {
        (point / self.cell).round().as_ivec2().to_array()
    }

    fn covers_of(&self, mesh: &Mesh) -> Vec<([i32; 2], Cover)> {
        let index = |point: DVec3| self.index(point.truncate() * self.scale);
        let ([west, south], [east, north]) = (index(mesh.bounds.min), index(mesh.bounds.max));
        if mesh.positions.is_empty() {
            return Vec::new();
        }
        let columns = east - west + 1;
        let mut covers = vec![Cover::default(); (columns * (north - south + 1)) as usize];
        let slot = |&point: &DVec3| {
            let [x, y] = index(point);
            ((y - south) * columns + x - west) as usize
        };
        let slots = Vec::from_iter(mesh.positions.iter().map(slot));
        for face in mesh.faces.iter().take_while(|it| it.corner_count == 3) {
            let is_solid = face.collision != Collision::None;
            let is_water = face.flags.contains(Surface::ICY) || !is_solid && !is_tree(mesh, face);
            for &vertex in face.vertices() {
                let cover = &mut covers[slots[vertex as usize]];
                if is_water {
                    cover.water = Some(*face);
                } else if is_solid {
                    cover.ground = Some(*face);
                }
            }
        }
        let indices = (0..).map(|it| [west + it % columns, south + it / columns]);
        let covers = indices.zip(covers);
        covers.filter(|it| it.1.ground.is_some()).collect()
    }

    /// What covers the sample that is nearest to a place.
    pub fn cover(&self, point: DVec2) -> Cover {
        let sample = self.samples.get(&self.index(point));
        sample.map_or_else(Cover::default, |&it| self.covers[it as usize])
    }

    /// The height of the ground or sea bed.
    pub fn height(&self, point: DVec2) -> Option<f64> {
        let terrains = self.scene.terrains.values();
        let heights = terrains.filter_map(|it| it.height(point / self.scale));
        Some(heights.reduce(f64::max)? * self.scale)
    }

    pub fn spot(&self, point: DVec2) -> Option<Spot> {
        let (ground, terrains) = (self.height(point)?, self.scene.terrains.values());
        let levels = terrains.filter_map(|it| Some(it.sea_level(point / self.scale)? * self.scale));
        let level = levels.reduce(f64::max).filter(|&it| it > ground);
        Some(Spot {
            position: point.extend(level.unwrap_or(ground)),
            is_wet: level.is_some(),
        })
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

/// Of the faces that stop nothing, those of the sea are level and those of trees are not.
fn is_tree(mesh: &Mesh, face: &Face) -> bool {
    let [a, b, c] = [0, 1, 2].map(|it| mesh.positions[face.corners[it] as usize]);
    face.collision == Collision::None && (b - a).cross(c - a).normalize_or(DVec3::Z).z < 0.99
}

/// Buildings follow the ground. Only they have quads, and each starts with its walls. A tower's
/// top starts on the roof below it.
fn buildings(chunk: &Mesh) -> Vec<Mesh> {
    let faces = chunk.faces.iter().skip_while(|it| it.corner_count == 3);
    let faces = Vec::from_iter(faces.filter(|it| it.collision != Collision::None));
    let is_wall = |it: &Face| it.corner_count == 4 && it.collision == Collision::Wall;
    let building = |faces: &[&Face]| {
        let mut mesh = Mesh::default();
        // A pitched roof hides the flat one, and no car gets onto either.
        let is_house = faces.iter().any(|it| it.corner_count == 3);
        let shows = |it: &&&Face| !is_house || it.corner_count == 3 || is_wall(it);
        for &&(mut face) in faces.iter().filter(shows) {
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
    let each =
        faces.chunk_by(|last, next| is_wall(last) || !is_wall(next) || level(last) == level(next));
    each.map(building).collect()
}
