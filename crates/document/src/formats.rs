//! The only file here that knows which formats exist. A format is named by its extension.

use std::path::Path;

use chicane_demo::Template;
use chicane_pod::{Track, Variant};
use chicane_scene::Content;

use crate::OpenCause;

/// The extensions of the files that can be opened and saved. Letter case does not matter.
pub const EXTENSIONS: &[&str] = &["BL3", "BL4", "BL6", "BL7", "BL8", "BL9"];

/// The largest file that is opened or saved.
pub const MAX_FILE_BYTES: u64 = chicane_pod::MAX_FILE_BYTES as u64;

/// The format that a file's name claims.
pub(crate) fn named_by(path: &Path) -> Option<&'static str> {
    let extension = path.extension()?;
    let mut known = EXTENSIONS.iter().copied();
    known.find(|known| extension.eq_ignore_ascii_case(known))
}

/// The format that a document really has.
pub(crate) fn held_by(content: &dyn Content) -> Option<&'static str> {
    let format = content.format();
    let mut known = EXTENSIONS.iter().copied();
    known.find(|known| format.starts_with(known))
}

/// Reads a file's bytes. `hint` only settles what the bytes leave open.
pub(crate) fn read(file: &[u8], hint: Option<&str>) -> Result<Box<dyn Content>, OpenCause> {
    match Track::read(file, hint.and_then(Variant::from_extension)) {
        Ok(track) => Ok(Box::new(track)),
        Err(error) => Err(OpenCause::Content(error.to_string())),
    }
}

/// What a document made from a template is called until it is saved.
pub(crate) fn title(template: Template) -> &'static str {
    match template {
        Template::Demo => "Demo circuit",
        _ => "Untitled",
    }
}

/// The bytes of a new file.
pub(crate) fn build(template: Template, extension: &str) -> Result<Vec<u8>, OpenCause> {
    let variant = Variant::from_extension(extension).ok_or(OpenCause::UnknownExtension)?;
    let file = template.build(variant);
    file.map_err(|error| OpenCause::Content(error.to_string()))
}
