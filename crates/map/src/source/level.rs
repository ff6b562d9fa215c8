//! A game's compiled level, which is kept whole.

use chicane_collision::trace::Hull;
use chicane_scene::{DVec3, Surface};
use serde::{Deserialize, Serialize, de::DeserializeOwned};

use super::{Piece, Shape, Source, limits, text::is_default};

/// A level that was imported. It stays where it is, because no bit of its collision may change.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Level {
    /// What the game calls it.
    pub name: String,
    /// The file that holds the game's own bytes.
    pub original: String,
    /// The file that holds its [`Solids`].
    pub hull: String,
    /// The file that holds its [`Visual`].
    pub visual: String,
    /// The picture of its light.
    #[serde(skip_serializing_if = "is_default")]
    pub lightmap: Option<String>,
    /// The material of each slot of its visual.
    pub materials: Vec<u32>,
}

/// One of a level's models, as the shape of an entity. It moves with the entity, and never turns.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Inline {
    /// Its number in the hull and the visual.
    pub model: u32,
    /// The middle of its underside, in its own coordinates. That is put at the entity's position.
    pub anchor: DVec3,
    /// The extent of the box around it.
    pub size: DVec3,
    /// Whether it is seen.
    #[serde(skip_serializing_if = "is_default")]
    pub drawn: bool,
    /// Whether it stops cars and players.
    #[serde(skip_serializing_if = "is_default")]
    pub solid: bool,
}

/// The collision of a [`Level`].
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Solids {
    /// What traces run on.
    pub hull: Hull,
    /// What each of the hull's sides is like, by name.
    pub sides: Vec<Surface>,
    /// The same for its patches.
    pub patches: Vec<Surface>,
}

/// What is seen of a [`Level`], in the map's units.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[allow(missing_docs)]
pub struct Visual {
    pub batches: Vec<Batch>,
}

/// The triangles of one model that have one material.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Batch {
    /// 0 for the world, or else an [`Inline::model`].
    pub model: u32,
    /// An index into [`Level::materials`].
    pub slot: u32,
    /// Its own vertices.
    pub vertices: Vec<LitVertex>,
    /// Three of them each, anticlockwise from the front.
    pub triangles: Vec<[u32; 3]>,
}

/// A vertex of a [`Batch`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[allow(missing_docs)]
pub struct LitVertex {
    pub position: [f32; 3],
    pub normal: [f32; 3],
    /// Its place on its material's pictures.
    pub uv: [f32; 2],
    /// Its place on the level's lightmap. With a negative u it has none.
    pub lightmap: [f32; 2],
    /// It multiplies the lightmap, in sRGB.
    pub colour: [u8; 3],
}

fn encode(magic: &[u8], data: &impl Serialize) -> Vec<u8> {
    postcard::to_extend(data, magic.to_vec()).expect("a vector takes any bytes")
}

fn decode<T: DeserializeOwned>(magic: &[u8], file: &[u8]) -> Result<T, String> {
    let body = file.strip_prefix(magic);
    let body = body.ok_or("it is not of a kind that this version of Chicane knows")?;
    postcard::from_bytes(body).map_err(|_| "it is damaged".into())
}

impl Solids {
    const MAGIC: &[u8] = b"Chicane level hull 1\n";

    /// The bytes of a `.hull` file.
    pub fn write(&self) -> Vec<u8> {
        encode(Self::MAGIC, self)
    }

    /// Reads a `.hull` file. Every index of the result is valid, and every number finite.
    pub(crate) fn read(file: &[u8]) -> Result<Self, String> {
        let read: Self = decode(Self::MAGIC, file)?;
        let hull = &read.hull;
        hull.validate().map_err(|error| error.to_string())?;
        if (read.sides.len(), read.patches.len()) != (hull.sides.len(), hull.patches.len()) {
            return Err("it is damaged".into());
        }
        // Finding a brush's corners takes each pair of its sides, and brushes can share sides.
        let sides = hull.brushes.iter().map(|it| u64::from(it.sides.count));
        match sides.map(|it| it * it).fold(0, u64::saturating_add) {
            ..=limits::SIDE_PAIRS => Ok(read),
            _ => Err("its brushes have too many sides".into()),
        }
    }
}

impl Visual {
    const MAGIC: &[u8] = b"Chicane level visual 1\n";

    /// The bytes of a `.visual` file.
    pub fn write(&self) -> Vec<u8> {
        encode(Self::MAGIC, self)
    }

    /// Reads a `.visual` file. Every corner of the result is a vertex, and every number finite.
    pub(crate) fn read(file: &[u8]) -> Result<Self, String> {
        let read: Self = decode(Self::MAGIC, file)?;
        let is_finite = |it: &LitVertex| {
            let numbers = [&it.position[..], &it.normal, &it.uv, &it.lightmap];
            numbers.into_iter().flatten().all(|it| it.is_finite())
        };
        let is_whole = read.batches.iter().all(|batch| {
            let mut corners = batch.triangles.as_flattened().iter();
            batch.vertices.iter().all(is_finite)
                && corners.all(|&corner| (corner as usize) < batch.vertices.len())
        });
        is_whole.then_some(read).ok_or("it is damaged".into())
    }
}

impl Piece {
    /// The level that it is.
    pub fn level(&self) -> Option<&Level> {
        match &self.shape {
            Shape::Level(level) => Some(level),
            _ => None,
        }
    }
}

impl Source {
    /// The level that was imported, and its piece's number.
    pub fn level(&self) -> Option<(u32, &Level)> {
        (self.pieces.iter()).find_map(|(&number, piece)| Some((number, piece.level()?)))
    }

    pub(crate) fn solids(&self, level: &Level) -> Option<Solids> {
        Solids::read(self.files.get(&level.hull)?).ok()
    }

    /// Whether it has any record that came with brushes and levels, in version 3 of the format.
    pub(crate) fn has_game_records(&self) -> bool {
        let is_new = |it: &Shape| matches!(it, Shape::Brush(_) | Shape::Patch(_) | Shape::Level(_));
        let is_tga = |name: &String| super::has_extension(name, &["tga"]);
        let mut materials = self.materials.values();
        !self.identity.keys.is_empty()
            || self.files.keys().any(is_tga)
            || self.pieces.values().any(|it| is_new(&it.shape))
            || (self.entities.values()).any(|it| {
                it.purpose.sort() == "other" || it.inline.is_some() || !it.keys.is_empty()
            })
            || (self.routes.values()).any(|it| !it.cancels.is_empty() || !it.keys.is_empty())
            || materials.any(|it| it.sky || !is_default(&it.blend) || it.game_flags.is_some())
    }
}
