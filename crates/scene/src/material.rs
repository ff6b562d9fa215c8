//! Physically based materials, whose pictures are decoded only when someone looks.

use std::{
    fmt,
    sync::{Arc, OnceLock},
};

use serde::{Deserialize, Serialize};

use crate::{PictureError, Texture};

/// How a surface meets light. Each picture multiplies its numbers, as in glTF.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Material {
    /// Its name.
    pub name: String,
    /// Its base colour, in sRGB.
    pub colour: [u8; 3],
    /// The picture of its base colour.
    pub picture: Option<Picture>,
    /// From 0, a mirror, to 1, matt.
    pub roughness: f32,
    /// From 0 to 1, for bare metal.
    pub metal: f32,
    /// Roughness in green, and metal in blue.
    pub roughness_metal_picture: Option<Picture>,
    /// Normals in tangent space, with green towards the top of the picture.
    pub normal_picture: Option<Picture>,
    /// The light that it gives off, in linear red, green and blue.
    pub emissive: [f32; 3],
    /// The picture of that light.
    pub emissive_picture: Option<Picture>,
    /// How much of a clear, shining coat lies over it, from 0 to 1.
    pub gloss: f32,
    /// How much frost lies over it, from 0 to 1.
    pub frost: f32,
    /// Whether the clear texels of its picture are holes.
    pub see_through: bool,
    /// Whether it shows from behind too.
    pub two_sided: bool,
    /// How it mixes with what lies behind it.
    pub blend: Blend,
    /// Whether its faces are openings to the sky, which hide nothing and cast no shadow.
    pub sky: bool,
}

/// How a [`Material`] mixes with what lies behind it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Blend {
    /// It hides it.
    #[default]
    Opaque,
    /// By the alpha of its picture, as glass does.
    Alpha,
    /// It adds its colour, as a flame does.
    Add,
    /// It multiplies by its colour, as a stain does.
    Multiply,
}

/// The light on a mesh. At a point it is the picture's texel times the vertices' colour, both in
/// sRGB, and it multiplies the material's colour.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Lightmap {
    /// One picture for the whole mesh. Without one, the colours alone count.
    pub picture: Option<Picture>,
    /// Each vertex's place on the picture. One with a negative u does not use it.
    pub uvs: Vec<[f32; 2]>,
    /// Each vertex's colour.
    pub colours: Vec<[u8; 3]>,
}

/// A PNG, JPEG or TGA file. Its clones share one decoded texture.
#[derive(Clone)]
pub struct Picture(Arc<Shared>);

struct Shared {
    name: String,
    file: Arc<[u8]>,
    decoded: OnceLock<Result<Texture, PictureError>>,
}

impl Picture {
    /// A picture that has not been decoded yet.
    pub fn new(name: impl Into<String>, file: Arc<[u8]>) -> Self {
        Self(Arc::new(Shared {
            name: name.into(),
            file,
            decoded: OnceLock::new(),
        }))
    }

    /// The file's name.
    pub fn name(&self) -> &str {
        &self.0.name
    }

    /// The file's bytes.
    pub fn file(&self) -> &Arc<[u8]> {
        &self.0.file
    }

    /// Its texels, which the first call decodes.
    pub fn texture(&self) -> Result<&Texture, &PictureError> {
        let Shared { file, decoded, .. } = &*self.0;
        decoded.get_or_init(|| Texture::from_file(file)).as_ref()
    }

    /// Whether [`Picture::texture`] would answer at once.
    pub fn is_decoded(&self) -> bool {
        self.0.decoded.get().is_some()
    }
}

impl PartialEq for Picture {
    fn eq(&self, other: &Self) -> bool {
        let (own, others) = (self.file(), other.file());
        self.name() == other.name() && (Arc::ptr_eq(own, others) || own == others)
    }
}

impl fmt::Debug for Picture {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.debug_tuple("Picture").field(&self.name()).finish()
    }
}

/// An sRGB channel as an amount of light, from 0 to 1.
pub fn to_linear(channel: u8) -> f32 {
    match f32::from(channel) / 255.0 {
        dark @ ..=0.04045 => dark / 12.92,
        level => libm::powf((level + 0.055) / 1.055, 2.4),
    }
}

/// An amount of light as an sRGB channel. More than 1 is white.
pub fn to_srgb(light: f32) -> u8 {
    let level = match light {
        ..=0.003_130_8 => light * 12.92,
        _ => 1.055 * libm::powf(light, 1.0 / 2.4) - 0.055,
    };
    (level * 255.0).round() as u8
}
