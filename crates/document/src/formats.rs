//! Which formats exist. A format is named by its extension.

use std::{
    io::{self, Read, Seek},
    path::Path,
};

use chicane_demo::Template;
use chicane_map::{Map, package};
use chicane_pod::{Track, Variant};
use chicane_scene::{Content, hash};

use crate::{OpenCause, open, options::Tiles, quake3};

/// The extensions of the files that can be opened and saved. Letter case does not matter.
pub const EXTENSIONS: &[&str] = &["BL3", "BL4", "BL6", "BL7", "BL8", "BL9", MAP, STUNTS];

/// The extensions of the files that open as a new document of another format.
pub const IMPORT_EXTENSIONS: &[&str] = &[
    chicane_stunts::TRK_EXTENSION,
    quake3::BSP,
    quake3::PK3,
    quake3::RADIANT,
];

/// The largest file that is opened or saved.
pub const MAX_FILE_BYTES: u64 = chicane_pod::MAX_FILE_BYTES as u64;

pub(crate) const MAP: &str = package::EXTENSION;
pub(crate) const STUNTS: &str = chicane_stunts::EXTENSION;

/// How a zip starts.
const ZIP: &[u8; 4] = b"PK\x03\x04";

/// The format that a file's name claims.
pub(crate) fn named_by(path: &Path) -> Option<&'static str> {
    let extension = path.extension()?;
    let mut known = EXTENSIONS.iter().copied();
    known.find(|known| extension.eq_ignore_ascii_case(known))
}

/// Whether a file of this name is imported, and cannot be saved.
pub(crate) fn is_imported(path: &Path) -> bool {
    (IMPORT_EXTENSIONS.iter()).any(|extension| open::has_extension(path, extension))
}

/// The format that a document really has.
pub(crate) fn held_by(content: &dyn Content) -> Option<&'static str> {
    let format = content.format();
    let mut known = EXTENSIONS.iter().copied();
    known.find(|known| format.starts_with(known))
}

/// Whether it is a variant of POD. They share their fields, and convert into each other.
pub(crate) fn is_pod(format: &str) -> bool {
    Variant::from_extension(format).is_some()
}

/// What a message calls a document of this format.
pub(crate) fn noun(format: &str) -> String {
    match format {
        MAP => "map".into(),
        STUNTS => "track of Ultimate Stunts".into(),
        other => format!("{other} track"),
    }
}

/// Reads a file's bytes. `hint` only settles what the bytes leave open.
pub(crate) fn read(
    file: &[u8],
    hint: Option<&str>,
    tiles: &Tiles,
) -> Result<Box<dyn Content>, OpenCause> {
    if chicane_stunts::is_track(file) || (hint == Some(STUNTS) && !file.starts_with(ZIP)) {
        return Ok(Box::new(chicane_stunts::Track::read(
            file,
            &tiles.library(),
        )?));
    }
    if file.starts_with(ZIP) || hint == Some(MAP) {
        return Ok(Box::new(package::unpack(file)?));
    }
    match Track::read(file, hint.and_then(Variant::from_extension)) {
        Ok(track) => Ok(Box::new(track)),
        Err(error) => Err(OpenCause::Content(error.to_string())),
    }
}

/// A file that opens as `content`. Unlike [`Content::encode`], it never bakes a map's light.
pub(crate) fn encode_source(content: &dyn Content) -> Vec<u8> {
    Map::of(content).map_or_else(|| content.encode(), package::pack_source)
}

/// The hash by which a mod knows its base. A map's covers only its source, so a mod outlives
/// another release compiling it, or another program zipping it.
pub(crate) fn base_hash(mut file: impl Read + Seek) -> io::Result<String> {
    let mut start = [0; ZIP.len()];
    let is_zip = file.read_exact(&mut start).is_ok() && start == *ZIP;
    file.rewind()?;
    if is_zip && let Ok(manifest) = package::find_manifest(&mut file) {
        return Ok(manifest.index.hash);
    }
    file.rewind()?;
    let mut hasher = blake3::Hasher::new();
    Ok(hasher.update_reader(file)?.finalize().to_hex().to_string())
}

/// The [`base_hash`] of a file in memory.
pub(crate) fn base_hash_of_file(file: &[u8]) -> String {
    base_hash(io::Cursor::new(file)).unwrap_or_default()
}

/// The [`base_hash`] of the file that a document saves as.
pub(crate) fn base_hash_of(content: &dyn Content) -> String {
    Map::of(content).map_or_else(|| hash(&content.encode()), package::source_hash)
}

/// What a document made from a template is called until it is saved.
pub(crate) fn title(template: Template) -> &'static str {
    match template {
        Template::Demo => "Demo circuit",
        _ => "Untitled",
    }
}

/// A new document.
pub(crate) fn build(
    template: Template,
    extension: &str,
    tiles: &Tiles,
) -> Result<Box<dyn Content>, OpenCause> {
    if extension.eq_ignore_ascii_case(STUNTS) {
        return match template {
            Template::Empty | Template::Tiles => {
                Ok(Box::new(chicane_stunts::Track::blank(&tiles.library())?))
            }
            _ => Err(OpenCause::Content(format!(
                "the template {} is not made of the game's tiles; use `tiles`",
                template.name()
            ))),
        };
    }
    if extension.eq_ignore_ascii_case(MAP) {
        return Ok(Box::new(template.map()));
    }
    let variant = Variant::from_extension(extension).ok_or(OpenCause::UnknownExtension)?;
    let file = template.build(variant);
    let file = file.map_err(|error| OpenCause::Content(error.to_string()))?;
    read(&file, Some(extension), tiles)
}
