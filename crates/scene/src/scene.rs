//! A document as the editor sees it, whatever its format. Every index in a scene is valid: a
//! reader leaves out or marks what its file gets wrong.
//!
//! The records will gain fields, so start from `default()` and assign.

use std::collections::BTreeMap;

use glam::{DMat3, DVec3};

use crate::{
    Atmosphere, Bounds, Clip, Flipbook, Id, Lightmap, Material, Morph, Owners, Role, Surface,
    Terrain, Timing, tiles::TileTrack,
};

/// All that is drawn and picked.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Scene {
    /// The ground and buildings, in world coordinates.
    pub sectors: Vec<Mesh>,
    /// The shapes that props share.
    pub models: Vec<Model>,
    /// Placed models.
    pub props: Vec<Prop>,
    /// Placed lights.
    pub lights: Vec<Light>,
    /// The pages of the sectors, then the pictures of the models and the sky.
    pub textures: Vec<Texture>,
    /// How many of the first textures are pages, which a sector's faces may use.
    pub pages: usize,
    /// What surrounds the track.
    pub sky: Sky,
    /// The ways to race it.
    pub routes: Vec<Route>,
    /// Every other thing that has a place: sounds, animations and the race's data.
    pub markers: BTreeMap<Id, Marker>,
    /// The moving shapes that animations share.
    pub clips: Vec<Clip>,
    /// Textures that change on faces of the sectors.
    pub flipbooks: Vec<Flipbook>,
    /// Sectors that change shape.
    pub morphs: Vec<Morph>,
    /// What [`Paint::Material`] names. It may name one that is missing.
    pub materials: BTreeMap<u32, Material>,
    /// The sun and sky that light the materials. A game file has none: its light is painted on.
    pub atmosphere: Option<Atmosphere>,
    /// Which pieces and entities of a map the sectors, props and lights show.
    pub owners: Owners,
    /// How long a unit is, if not a metre.
    pub metres_per_unit: Option<f64>,
    /// In metres a second squared, if the document says.
    pub gravity: Option<f64>,
    /// The grids of tiles, by their numbers.
    pub grids: BTreeMap<u32, TileTrack>,
    /// Whether it is a game's track that holds a grid and nothing else, and so is lit but is no map.
    pub only_tiles: bool,
    /// The generated land, by the numbers of its pieces.
    pub terrains: BTreeMap<u32, Terrain>,
}

/// A thing with a place, which the editor draws as a handle and some lines.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Marker {
    /// Where it is; for a shape, the middle of its corners.
    pub position: DVec3,
    /// How it is turned, if it faces some way. Its own +x is ahead; for a plane, the normal.
    pub rotation: Option<DMat3>,
    /// The corners of a plane or zone, or the ends of a checkpoint.
    pub outline: Vec<DVec3>,
    /// The markers that follow it on a racing line or in a route graph.
    pub next: Vec<Id>,
    /// For an animation, an index into [`Scene::clips`].
    pub clip: Option<u32>,
    /// For an entity of a map, what it does.
    pub role: Option<Role>,
    /// The box that it fills, which stands on `position` and is turned by `rotation`.
    pub size: Option<DVec3>,
}

/// Faces over shared vertices.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Mesh {
    /// Each vertex's position.
    pub positions: Vec<DVec3>,
    /// Each vertex's brightness: 1 shows a texture as painted.
    pub light: Vec<f32>,
    /// Each vertex's normal. Only a mesh of [`Paint::Material`]s has them.
    pub normals: Vec<[f32; 3]>,
    /// The faces, in file order.
    pub faces: Vec<Face>,
    /// The box around `positions`.
    pub bounds: Bounds,
    /// For a sector, the sectors that are drawn from it. `None` for mere scenery.
    pub sees: Option<Vec<u32>>,
    /// Light that a game's compiler made, which takes the place of the sun and sky.
    pub lightmap: Option<Lightmap>,
}

/// A triangle or quad.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Face {
    /// Vertex indices, anticlockwise from the front. The first `corner_count` are used.
    pub corners: [u32; 4],
    /// 3 or 4; or 0 for a broken face, which keeps its place so that ids match the file.
    pub corner_count: u8,
    /// Each corner's place on the texture, from (0, 0) at the top left to (1, 1). A
    /// material repeats beyond that.
    pub uv: [[f32; 2]; 4],
    /// Its colour or texture.
    pub paint: Paint,
    /// Whether light blends from corner to corner, or is even across the face.
    pub smooth: bool,
    /// False for an invisible wall.
    pub drawn: bool,
    /// Whether it shows from behind too.
    pub two_sided: bool,
    /// Whether the texture's clear texels are holes.
    pub see_through: bool,
    /// What it does to a car.
    pub collision: Collision,
    /// The number of its surface; 0 is normal grip.
    pub surface: u8,
    /// In a map, its surface by name.
    pub flags: Surface,
}

/// What covers a face.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Paint {
    /// Red, green and blue.
    Colour([u8; 3]),
    /// An index into [`Scene::textures`].
    Texture(u32),
    /// A texture that the file lacks.
    #[default]
    Missing,
    /// A key of [`Scene::materials`].
    Material(u32),
}

/// What a face does to a car.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Collision {
    /// Cars pass through.
    #[default]
    None,
    /// Cars drive on it.
    Road,
    /// Cars hit it.
    Wall,
}

/// A shape that props share.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Model {
    /// Its name.
    pub name: String,
    /// Its faces, around its own origin.
    pub mesh: Mesh,
}

/// A placed model: `world = rotation * local + position`.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Prop {
    /// An index into [`Scene::models`]; `None` if the file names one that it lacks.
    pub model: Option<u32>,
    /// Where its origin is.
    pub position: DVec3,
    /// As stored, so not always a true rotation.
    pub rotation: DMat3,
}

/// A placed light.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Light {
    /// Where it is.
    pub position: DVec3,
    /// How far it reaches.
    pub radius: f64,
    /// Its linear red, green and blue where it is brightest, if it is baked into the scene.
    pub shine: [f32; 3],
}

/// A picture.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Texture {
    /// Its width in texels, above 0.
    pub width: u32,
    /// Its height in texels, above 0.
    pub height: u32,
    /// Red, green, blue and alpha in sRGB, top row first. Clear texels are black.
    pub rgba: Vec<u8>,
    /// The smaller pictures that were packed on it.
    pub regions: Vec<Region>,
}

/// A named rectangle of a [`Texture`].
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Region {
    /// Its name.
    pub name: String,
    /// The column and row of its top left texel.
    pub first: [u32; 2],
    /// The column and row of its bottom right texel.
    pub last: [u32; 2],
}

/// What surrounds the track. Both pictures are indices into [`Scene::textures`].
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Sky {
    /// Repeats across a ceiling far above.
    pub clouds: Option<u32>,
    /// Runs once around the horizon, and is clear where the sky shows.
    pub horizon: Option<u32>,
    /// How far one sees before the fog hides everything.
    pub fog_distance: Option<f64>,
}

/// A way to race the track.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Route {
    /// Its name, such as `forward`.
    pub name: String,
    /// The two ends of each checkpoint's line.
    pub checkpoints: Vec<[DVec3; 2]>,
    /// One lap of the racing line, in driving order.
    pub line: Vec<DVec3>,
    /// The front of the grid: a position, and the way that a car there faces.
    pub start: Option<(DVec3, DVec3)>,
    /// In a map, its gates and medals.
    pub timing: Option<Timing>,
}

impl Face {
    /// The vertex indices in use.
    pub fn vertices(&self) -> &[u32] {
        &self.corners[..usize::from(self.corner_count)]
    }

    /// Its triangles, as corner numbers: ABC, and for a quad ACD.
    pub fn triangles(&self) -> &'static [[usize; 3]] {
        &[[0, 1, 2], [0, 2, 3]][..usize::from(self.corner_count).saturating_sub(2)]
    }
}

impl Mesh {
    /// The positions of a face's corners.
    pub fn outline<'a>(&'a self, face: &'a Face) -> impl Iterator<Item = DVec3> + Clone + 'a {
        face.vertices()
            .iter()
            .map(|&vertex| self.positions[vertex as usize])
    }
}
