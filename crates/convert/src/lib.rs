//! Writes a document as a POD track, as a map, as a level of Quake 3, as glTF or as OBJ.
//!
//! ```
//! use chicane_pod::{Track, Variant, draft::Draft};
//!
//! let track = Track::read(&Draft::default().write(Variant::Bl4)?, None)?;
//! let exported = chicane_convert::export(&track, "empty.glb".as_ref())?;
//! assert!(exported.files[0].1.starts_with(b"glTF"));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod compile;
pub mod from_quake3;
mod gltf;
mod land;
mod losses;
mod material;
mod obj;
mod object;
pub mod quake_entities;
mod to_map;
mod to_quake3;

use std::path::{Path, PathBuf};

use chicane_map::{Map, MapError};
use chicane_pod::{ConvertError, Track, Variant, draft::DraftError};
use chicane_quake3::bsp::BspError;
use chicane_scene::{Content, PictureError, Scene};
pub use compile::{Compiled, compile};
pub use to_map::{Mapped, to_map};
pub use to_quake3::{Collision, Leak, collision, hull, leak};

use crate::{compile::MOST_ROAD_FACES, to_quake3::MOST_FACES};

/// The extensions that [`export`] takes. Letter case does not matter.
pub const EXTENSIONS: &[&str] = &[
    "BL3", "BL4", "BL6", "BL7", "BL8", "BL9", "chicane", "glb", "gltf", "obj", "map", "bsp", "pk3",
];

/// The most faces that glTF and OBJ are written with, counting those of every prop and tile.
pub const MAX_FACES: usize = 10_000_000;

/// A document in another format. It is not on the disk: `chicane_document::write_files` puts it there.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Exported {
    /// Each file's path and bytes: the one that was asked for, then those that it needs beside it.
    pub files: Vec<(PathBuf, Vec<u8>)>,
    /// What the format cannot hold, in sentences.
    pub lost: Vec<String>,
    /// What may keep a compiled map from being raced, in sentences.
    pub warnings: Vec<String>,
}

/// Why a document cannot be exported. Its message does not name the file.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs)]
pub enum ExportError {
    #[error("the extension must be one of {}", EXTENSIONS.join(", "))]
    UnknownExtension,
    #[error("only a POD track or a map can become a {0}")]
    NotATrack(Variant),
    #[error("with its props and tiles it has more than the limit of {MAX_FACES} faces")]
    TooLarge,
    #[error("it is {0:.0} m across, and a POD track can be at most 64000")]
    TooWide(f64),
    #[error("the tiles along its road have more than the limit of {MOST_ROAD_FACES} faces")]
    TooManyTiles,
    #[error("it does not fit a POD track: {0}")]
    Draft(DraftError),
    #[error("it does not fit a map: {0}")]
    Map(MapError),
    #[error("with its tiles it has more than the limit of {MOST_FACES} faces for a Quake 3 level")]
    TooManyFaces,
    #[error("the level that it was imported from is damaged: {0}")]
    Level(BspError),
    #[error("its level's BSP is not the one that was imported, as their collision differs")]
    OtherLevel,
    #[error("entity:{entity} has the shape of the model *{model}, which its level lacks")]
    NoSuchModel { entity: u32, model: u32 },
    #[error("a compiled level has no Radiant source; write a .bsp or a .pk3")]
    LevelAsSource,
    #[error("it does not fit a pk3: {0}")]
    Archive(String),
    #[error(transparent)]
    Convert(#[from] ConvertError),
    #[error(transparent)]
    Picture(#[from] PictureError),
}

// `#[from]` would make these causes sources too, and a chain of errors would then say them twice.
impl From<DraftError> for ExportError {
    fn from(error: DraftError) -> Self {
        Self::Draft(error)
    }
}

impl From<MapError> for ExportError {
    fn from(error: MapError) -> Self {
        Self::Map(error)
    }
}

/// Converts a document to the format that the extension of `path` names.
pub fn export(content: &dyn Content, path: &Path) -> Result<Exported, ExportError> {
    let extension = path.extension().unwrap_or_default().to_string_lossy();
    let one_file = |file, lost, warnings| Exported {
        files: vec![(path.into(), file)],
        lost,
        warnings,
    };
    if extension.eq_ignore_ascii_case("chicane") {
        let Mapped { map, lost } = to_map(content)?;
        return Ok(one_file(map.encode(), lost, Vec::new()));
    }
    let is_named = |it: &&str| extension.eq_ignore_ascii_case(it);
    if let Some(format) = to_quake3::EXTENSIONS.into_iter().find(is_named) {
        let Mapped { map, lost } = to_map(content)?;
        let mut exported = to_quake3::export(&map, path, format)?;
        exported.lost.splice(..0, lost);
        return Ok(exported);
    }
    let Some(to) = Variant::from_extension(&extension) else {
        return export_scene(&content.read_scene(), path);
    };
    if let Some(map) = Map::of(content) {
        let compiled = compile(map, to)?;
        return Ok(one_file(compiled.file, compiled.lost, compiled.warnings));
    }
    if let Some(track) = content.as_any().and_then(|it| it.downcast_ref::<Track>()) {
        let converted = track.convert(to)?;
        return Ok(one_file(converted.file, converted.lost, Vec::new()));
    }
    if !content.read_scene().only_tiles {
        return Err(ExportError::NotATrack(to));
    }
    let Mapped { map, mut lost } = to_map(content)?;
    let compiled = compile(&map, to)?;
    lost.extend(compiled.lost);
    Ok(one_file(compiled.file, lost, compiled.warnings))
}

/// Converts a scene to glTF or OBJ, as the extension of `path` says: y is up, in metres.
pub fn export_scene(scene: &Scene, path: &Path) -> Result<Exported, ExportError> {
    let extension = path.extension().unwrap_or_default().to_ascii_lowercase();
    let typed = path.file_stem().unwrap_or_default().to_string_lossy();
    let mut stem = plain(&typed);
    // Otherwise "a b" and "a_b" would share their materials and pictures.
    if stem != typed {
        stem += &format!("_{:.4}", chicane_scene::hash(typed.as_bytes()));
    }
    let (scene, mut lost) = land::meshed(scene);
    let (scene, objects) = (&*scene, object::all(&scene)?);
    let mut beside = Vec::new();
    let file = match extension.to_str() {
        Some("glb") => gltf::write(scene, &objects, &stem, None)?,
        Some("gltf") => gltf::write(scene, &objects, &stem, Some(&mut beside))?,
        Some("obj") => obj::write(scene, &objects, &stem, &mut beside)?,
        _ => return Err(ExportError::UnknownExtension),
    };
    lost.extend(losses::list(scene, &objects, extension == "obj"));
    let beside = (beside.into_iter()).map(|(name, bytes)| (path.with_file_name(name), bytes));
    Ok(Exported {
        files: [(path.into(), file)].into_iter().chain(beside).collect(),
        lost,
        warnings: Vec::new(),
    })
}

/// The names and bytes of the files that lie beside the main one.
type Beside = Vec<(String, Vec<u8>)>;

/// A name that is one word in OBJ, which has no way to quote, and needs no escapes in a URI.
fn plain(name: &str) -> String {
    let letter = |(place, letter): (usize, char)| match letter {
        '-' | '.' if place > 0 => letter,
        _ if letter.is_alphanumeric() => letter,
        _ => '_',
    };
    name.chars().enumerate().map(letter).collect()
}

/// An item's place in a list, which it joins if it is new.
fn number<T: PartialEq>(list: &mut Vec<T>, item: T) -> usize {
    let found = list.iter().position(|known| *known == item);
    found.unwrap_or_else(|| {
        list.push(item);
        list.len() - 1
    })
}
