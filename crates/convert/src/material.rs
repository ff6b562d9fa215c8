//! What faces must share to be drawn together.

use chicane_scene::{self as scene, Collision, Face, Paint, Picture, PictureError, Scene};

use crate::plain;

const JPEG: &[u8] = b"\xff\xd8\xff";

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Material {
    /// None for an invisible wall.
    pub paint: Option<Paint>,
    pub see_through: bool,
    pub two_sided: bool,
    pub collision: Option<&'static str>,
    pub surface: u8,
}

impl Material {
    pub fn of(face: &Face) -> Self {
        Self {
            paint: face.drawn.then_some(face.paint),
            see_through: face.drawn
                && face.see_through
                && matches!(face.paint, Paint::Texture(_) | Paint::Material(_)),
            two_sided: face.two_sided,
            collision: match face.collision {
                Collision::Road => Some("road"),
                Collision::Wall => Some("wall"),
                _ => None,
            },
            surface: face.surface,
        }
    }

    /// It spells out every part, such as `page_3_road_surface_2`, so no two are the same.
    pub fn name(self, scene: &Scene) -> String {
        let paint = match self.paint {
            Some(Paint::Texture(texture)) => texture_name(scene, texture),
            Some(Paint::Colour([red, green, blue])) => {
                format!("colour_{red:02x}{green:02x}{blue:02x}")
            }
            Some(Paint::Material(number)) => match self.of_map(scene) {
                Some(material) => plain(&format!("material_{number}_{}", material.name)),
                None => format!("material_{number}"),
            },
            Some(_) => "missing".into(),
            None => "invisible".into(),
        };
        let surface = format!("surface_{}", self.surface);
        let parts = [
            Some(&*paint),
            self.collision,
            (self.surface != 0).then_some(&surface),
            self.see_through.then_some("see_through"),
            self.two_sided.then_some("two_sided"),
        ];
        Vec::from_iter(parts.into_iter().flatten()).join("_")
    }

    /// The material of a map that it shows.
    pub fn of_map(self, scene: &Scene) -> Option<&scene::Material> {
        match self.paint? {
            Paint::Material(number) => scene.materials.get(&number),
            _ => None,
        }
    }

    pub fn texture(self) -> Option<u32> {
        match self.paint? {
            Paint::Texture(texture) => Some(texture),
            _ => None,
        }
    }

    /// In sRGB, from 0 to 1. It multiplies the texture.
    pub fn colour(self, scene: &Scene) -> [f32; 3] {
        let of_map = self.of_map(scene).map(|it| Paint::Colour(it.colour));
        match of_map.or(self.paint) {
            Some(Paint::Colour(colour)) => colour.map(|channel| f32::from(channel) / 255.0),
            Some(Paint::Missing) => [1.0, 0.0, 1.0],
            _ => [1.0; 3],
        }
    }

    pub fn opacity(self) -> f32 {
        self.paint.is_some().into()
    }
}

/// The name for a picture of a map among exported files, and its media type. `None` if it is damaged.
pub(crate) fn picture_file(picture: &Picture) -> Option<(String, &'static str)> {
    picture.texture().ok()?;
    let (extension, media_type) = match picture.file().starts_with(JPEG) {
        true => ("jpg", "image/jpeg"),
        false => ("png", "image/png"),
    };
    // The hash keeps apart names that differ only in punctuation.
    let stem = picture
        .name()
        .rsplit_once('.')
        .map_or(picture.name(), |it| it.0);
    let hash = chicane_scene::hash(picture.file());
    Some((format!("{}_{hash:.8}.{extension}", plain(stem)), media_type))
}

/// The bytes of the file that [`picture_file`] names. A TGA becomes a PNG.
pub(crate) fn picture_bytes(picture: &Picture) -> Result<Vec<u8>, PictureError> {
    match picture.file().starts_with(JPEG) || picture.file().starts_with(b"\x89PNG") {
        true => Ok(picture.file().to_vec()),
        false => picture.texture().map_err(Clone::clone)?.to_png(),
    }
}

pub(crate) fn texture_name(scene: &Scene, texture: u32) -> String {
    match (texture as usize) < scene.pages {
        true => format!("page_{texture}"),
        false => format!("texture_{texture}"),
    }
}
