//! Reads glTF and OBJ files. Both are in metres with y up; the model that they become has z up.

mod builder;
mod gltf;
mod mtl;
mod names;
mod obj;
mod polygon;
mod presets;

use chicane_scene::Asset;
pub use names::NamedFile;

use crate::{MapError, Source, compile::tile_set, fields::PICTURES, source::has_extension};
use builder::Builder;

/// The extensions that [`mesh`] takes. Letter case does not matter.
pub const EXTENSIONS: &[&str] = &["glb", "gltf", "obj"];

/// The most faces that a mesh may have, counting each use of a part.
pub(crate) const MAX_FACES: usize = 2_000_000;

/// Enough for a position, normal, texture coordinate and index at each corner of each triangle.
const MAX_VALUES: usize = 12 * MAX_FACES;

/// The most bytes of an OBJ. One with the most faces has about 200 MiB.
pub const MAX_OBJ_BYTES: usize = 256 << 20;

/// The most materials that its faces may use.
pub const MAX_MATERIALS: usize = 1024;

/// The most corners that a face may have.
pub const MAX_CORNERS: usize = 1024;

/// How far from the origin a vertex may be along any axis, in metres.
pub(crate) const MAX_METRES: f64 = 1e6;

/// A mesh file, read.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Imported {
    /// Model 0, with its materials and their files.
    pub source: Source,
    /// What was missing or left out, in sentences that do not name the mesh's file.
    pub warnings: Vec<String>,
}

/// Reads a `.gltf`, `.glb` or `.obj`. `beside` holds the files that it names, each under its
/// [`NamedFile::name`].
pub fn mesh(file: &Asset, beside: &[Asset]) -> Result<Imported, MapError> {
    let read = || {
        let bytes = file.contents().map_err(|error| error.to_string())?;
        let mut builder = Builder::new(&file.file, beside);
        match names::extension(&file.file).as_str() {
            "obj" => obj::read(bytes, &mut builder)?,
            "glb" | "gltf" => gltf::read(bytes, &mut builder)?,
            _ => return Err(format!("a mesh is one of {}", EXTENSIONS.join(", "))),
        }
        builder.finish()
    };
    read().map_err(|cause| MapError::new(&file.file, cause))
}

/// Refuses an OBJ with too many faces or vertices, which is quicker than making an [`Asset`] of it.
pub fn check_obj_counts(file: &[u8]) -> Result<(), String> {
    obj::survey(file)
}

/// The files that a glTF, OBJ or material file, or a tile set, names. A file that cannot be read
/// names none.
pub fn named_files(file: &Asset) -> Vec<NamedFile> {
    let bytes = file.contents().unwrap_or_default();
    let written = match names::extension(&file.file).as_str() {
        "obj" => obj::libraries(bytes),
        "mtl" => mtl::pictures(bytes),
        "glb" | "gltf" => gltf::files(bytes),
        "ron" => files_of_set(bytes),
        _ => Vec::new(),
    };
    let named = |written: &String| NamedFile::new(&file.file, written);
    written.iter().map(named).collect()
}

/// Why a file is not a tile set that [`Edit::ImportTileSet`](chicane_scene::Edit) can read.
pub fn check_tile_set(file: &Asset) -> Result<(), MapError> {
    let bytes = file.contents().map_err(|error| error.to_string());
    (bytes.and_then(tile_set::read).map(drop)).map_err(|cause| MapError::new(&file.file, cause))
}

fn files_of_set(bytes: &[u8]) -> Vec<String> {
    let Ok(set) = tile_set::read(bytes) else {
        return Vec::new();
    };
    let pictures = (set.materials().into_iter()).filter(|name| has_extension(name, PICTURES));
    let meshes = (set.models().into_iter()).filter(|name| has_extension(name, EXTENSIONS));
    pictures.chain(meshes).collect()
}
