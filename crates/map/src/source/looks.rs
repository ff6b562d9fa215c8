//! The visual layer: materials, models and the environment. Colours are sRGB, and a picture or
//! sound is the name of one of the map's files.

use chicane_scene::{Blend, Surface, Weather};
use serde::{Deserialize, Serialize};

use super::text::{is_default, is_true};

/// A physically based material. Each picture multiplies its numbers, as in glTF.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[allow(missing_docs)]
pub struct Material {
    pub name: String,
    pub colour: [u8; 3],
    #[serde(skip_serializing_if = "is_default")]
    pub picture: Option<String>,
    /// How many metres its pictures cover, on pieces that do not place them.
    pub size: [f64; 2],
    pub roughness: f64,
    #[serde(skip_serializing_if = "is_default")]
    pub metal: f64,
    #[serde(skip_serializing_if = "is_default")]
    pub roughness_metal_picture: Option<String>,
    #[serde(skip_serializing_if = "is_default")]
    pub normal_picture: Option<String>,
    #[serde(skip_serializing_if = "is_default")]
    pub emissive: [u8; 3],
    pub emissive_strength: f64,
    #[serde(skip_serializing_if = "is_default")]
    pub emissive_picture: Option<String>,
    #[serde(skip_serializing_if = "is_default")]
    pub gloss: f64,
    #[serde(skip_serializing_if = "is_default")]
    pub frost: f64,
    #[serde(skip_serializing_if = "is_default")]
    pub see_through: bool,
    #[serde(skip_serializing_if = "is_default")]
    pub two_sided: bool,
    /// Whether the faces of a mesh that have it are drawn.
    #[serde(skip_serializing_if = "is_true")]
    pub drawn: bool,
    /// Whether the faces of a solid mesh that have it are solid.
    #[serde(skip_serializing_if = "is_true")]
    pub solid: bool,
    /// The surface of those faces. With neither road nor wall, their slope decides.
    #[serde(skip_serializing_if = "is_default")]
    pub surface: Surface,
    #[serde(skip_serializing_if = "is_default")]
    pub blend: Blend,
    /// Whether the sides and faces of a level that have it are openings to the sky.
    #[serde(skip_serializing_if = "is_default")]
    pub sky: bool,
    /// The bits for its surface and its contents in the game that it came from.
    #[serde(skip_serializing_if = "is_default")]
    pub game_flags: Option<[u32; 2]>,
}

impl Default for Material {
    fn default() -> Self {
        Self {
            name: String::new(),
            colour: [255; 3],
            picture: None,
            size: [8.0; 2],
            roughness: 0.9,
            metal: 0.0,
            roughness_metal_picture: None,
            normal_picture: None,
            emissive: [0; 3],
            emissive_strength: 1.0,
            emissive_picture: None,
            gloss: 0.0,
            frost: 0.0,
            see_through: false,
            two_sided: false,
            drawn: true,
            solid: true,
            surface: Surface::empty(),
            blend: Blend::Opaque,
            sky: false,
            game_flags: None,
        }
    }
}

/// A shape that mesh pieces and props share.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Model {
    /// Its name.
    pub name: String,
    /// The file that holds its [`Geometry`].
    pub geometry: String,
    /// The material of each of that geometry's slots.
    pub materials: Vec<u32>,
    /// The glTF or OBJ file that it follows, or empty: a path from the map's folder, or a whole one.
    #[serde(skip_serializing_if = "is_default")]
    pub source: String,
    /// The name and a hash of the material that this file last gave each slot. They tell what was
    /// changed there from what was changed here.
    #[serde(skip_serializing_if = "is_default")]
    pub imported: Vec<(String, String)>,
}

/// The faces of a model, in metres with z up.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Geometry {
    /// Each vertex's position.
    pub positions: Vec<[f32; 3]>,
    /// Each vertex's unit normal.
    pub normals: Vec<[f32; 3]>,
    /// Each vertex's place on its pictures, from (0, 0) at the top left. They repeat past 1.
    pub uvs: Vec<[f32; 2]>,
    /// The faces.
    pub polygons: Vec<Polygon>,
}

/// A triangle or quad of a [`Geometry`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Polygon {
    /// Three vertices, anticlockwise from the front.
    pub corners: [u32; 3],
    /// A quad's fourth.
    pub fourth: Option<u32>,
    /// An index into [`Model::materials`].
    pub slot: u32,
}

impl Geometry {
    const MAGIC: &[u8] = b"Chicane mesh 1\n";

    /// The bytes of a `.mesh` file.
    pub fn write(&self) -> Vec<u8> {
        postcard::to_extend(self, Self::MAGIC.to_vec()).expect("a vector takes any bytes")
    }

    /// Reads a `.mesh` file. Every index of the result is valid, and every number finite.
    pub fn read(file: &[u8]) -> Result<Self, String> {
        let body = file.strip_prefix(Self::MAGIC);
        let body = body.ok_or("it is not a mesh that this version of Chicane knows")?;
        let read: Self = postcard::from_bytes(body).map_err(|_| "the mesh is damaged")?;
        let count = read.positions.len();
        let vectors = read.positions.iter().chain(&read.normals).flatten();
        let mut numbers = vectors.chain(read.uvs.iter().flatten());
        let polygons = read.polygons.iter();
        let mut corners = polygons.flat_map(|it| it.corners.into_iter().chain(it.fourth));
        let is_whole = (read.normals.len(), read.uvs.len()) == (count, count)
            && numbers.all(|number| number.is_finite())
            && corners.all(|corner| (corner as usize) < count);
        drop(corners);
        is_whole.then_some(read).ok_or("the mesh is damaged".into())
    }
}

/// The sun, sky, fog, weather and music.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Environment {
    /// The hour, from 0 to 24. It moves the sun, and tints it and the sky.
    pub time_of_day: f64,
    /// The way to the sun at noon, in degrees anticlockwise from +x.
    pub noon_direction: f64,
    /// The sun's colour at noon.
    pub sun_colour: [u8; 3],
    /// 1 is a usual sun.
    pub sun_strength: f64,
    /// The sky's colour overhead, at noon.
    pub sky_colour: [u8; 3],
    /// The colour of the horizon and the fog, at noon.
    pub fog_colour: [u8; 3],
    /// How far one sees, in metres; 0 for no fog.
    pub fog_distance: f64,
    /// How much of the sky is cloud, from 0 to 1.
    pub cloud: f64,
    /// What the sky does.
    pub weather: Weather,
    /// Repeats across a ceiling far above, in place of the sky's colour and cloud.
    pub sky_picture: Option<String>,
    /// Runs once around the horizon, and is clear where the sky shows.
    pub horizon_picture: Option<String>,
    /// What plays everywhere.
    pub music: Option<String>,
}

impl Default for Environment {
    fn default() -> Self {
        Self {
            time_of_day: 14.5,
            noon_direction: 270.0,
            sun_colour: [255, 246, 228],
            sun_strength: 1.0,
            sky_colour: [72, 128, 208],
            fog_colour: [196, 214, 232],
            fog_distance: 2000.0,
            cloud: 0.35,
            weather: Weather::Clear,
            sky_picture: None,
            horizon_picture: None,
            music: None,
        }
    }
}
