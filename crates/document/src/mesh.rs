//! Reading a glTF or OBJ file from disk, with the files that it names.

use std::{
    collections::BTreeSet,
    path::{Component, Path, PathBuf},
};

use chicane_disk as disk;
use chicane_map::{Map, import};
use chicane_scene::{Asset, DVec3, Edit, Id};

use crate::{Document, OpenCause, OpenError, is_tile_set, open, replace::folder_of};

/// The most files that a mesh may name.
const MAX_FILES: usize = 4096;

/// A mesh may come from a stranger, so outside its folder it reaches only files of these kinds.
const OUTSIDE: [&str; 5] = ["bin", "mtl", "png", "jpg", "jpeg"];

/// A mesh file that [`Edit::ImportMesh`] can read, or a tile set for [`Edit::ImportTileSet`].
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct MeshFiles {
    /// The glTF or OBJ file.
    pub file: Asset,
    /// The buffers, material files and pictures that it names, and that exist.
    pub beside: Vec<Asset>,
    /// Where each of these was read, the mesh first, as absolute paths.
    pub paths: Vec<PathBuf>,
    /// What is missing or left out, in sentences that do not name the mesh's file.
    pub warnings: Vec<String>,
}

/// An OBJ is the longest way to write a mesh.
const MAX_MESH_BYTES: usize = import::MAX_OBJ_BYTES;

/// Reads a `.gltf`, `.glb` or `.obj` and what it names, and checks that they make a model.
pub fn read_mesh(path: &Path) -> Result<MeshFiles, OpenError> {
    let read = || {
        let bytes = open::read_within(path, MAX_MESH_BYTES)?;
        if open::has_extension(path, "obj") {
            import::check_obj_counts(&bytes).map_err(OpenCause::Content)?;
        }
        gather(Asset::new(open::file_name(path), bytes), path)
    };
    read().map_err(|cause| cause.of(path))
}

/// Whether a file's name is that of a mesh.
pub fn is_mesh(path: &Path) -> bool {
    let mut extensions = import::EXTENSIONS.iter();
    extensions.any(|extension| open::has_extension(path, extension))
}

fn gather(file: Asset, path: &Path) -> Result<MeshFiles, OpenCause> {
    let mut mesh = named_by(file, path, |path| open::has_extension(path, "mtl"))?;
    let imported = import::mesh(&mesh.file, &mesh.beside);
    mesh.warnings = imported
        .map_err(|it| OpenCause::Content(it.cause))?
        .warnings;
    Ok(mesh)
}

/// A file with those that it names, and those that they name if they pass `names_others`.
pub(crate) fn named_by(
    file: Asset,
    path: &Path,
    names_others: fn(&Path) -> bool,
) -> Result<MeshFiles, OpenCause> {
    let mut found = vec![(file, disk::absolute(path)?)];
    let top = disk::canonicalize(folder_of(path))?;
    let (mut asked, mut total, mut done) = (BTreeSet::new(), 0, 0);
    while let Some((naming, path)) = found.get(done).cloned() {
        let names = done == 0 || names_others(&path);
        let named = names.then(|| import::named_files(&naming));
        for named in named.into_iter().flatten() {
            if !asked.insert(named.name.clone()) {
                continue;
            }
            if asked.len() > MAX_FILES {
                let cause = format!("it names more than the limit of {MAX_FILES} files");
                return Err(OpenCause::Content(cause));
            }
            let is_allowed = |path: &PathBuf| {
                path.starts_with(&top) || OUTSIDE.iter().any(|it| open::has_extension(path, it))
            };
            let Some(path) = find(folder_of(&path), &named.path).filter(is_allowed) else {
                continue;
            };
            let unreadable = |cause| OpenCause::Content(format!("{}: {cause}", named.path));
            let bytes = open::read_file(&path).map_err(unreadable)?;
            total += bytes.len() as u64;
            open::check_size(total)?;
            found.push((Asset::new(named.name, bytes), path));
        }
        done += 1;
    }
    let (mut beside, paths): (Vec<_>, _) = found.into_iter().unzip();
    let file = beside.remove(0);
    Ok(MeshFiles {
        file,
        beside,
        paths,
        warnings: Vec::new(),
    })
}

/// The real path of a file, in any letter case: many meshes were made on disks that ignore it.
fn find(folder: &Path, name: &str) -> Option<PathBuf> {
    let step = |folder: PathBuf, part: &str| {
        let exact = folder.join(part);
        if disk::exists(&exact) {
            return Some(exact);
        }
        let entries = disk::read_dir(folder).ok()?.flatten().map(|it| it.path());
        let lower = part.to_lowercase();
        (entries.filter(|it| open::file_name(it).to_lowercase() == lower)).min()
    };
    let path = name.split('/').try_fold(folder.to_owned(), step)?;
    disk::canonicalize(&path)
        .ok()
        .filter(|path| disk::is_file(path))
}

impl MeshFiles {
    /// The edit that places it in a map. The model follows the file by its path from the folder of
    /// `map`, the map's own file, or without one by its whole path.
    pub fn import(self, map: Option<&Path>, at: DVec3) -> Edit {
        let path = &self.paths[0];
        let source = map.and_then(|map| relative(path, folder_of(map)));
        Edit::ImportMesh {
            source: source.unwrap_or_else(|| path.to_string_lossy().into_owned()),
            file: self.file,
            beside: self.beside,
            at,
            replace: None,
        }
    }

    /// The edit that makes it a model's new shape.
    pub fn reload(self, followed: &FollowedMesh) -> Edit {
        Edit::ImportMesh {
            file: self.file,
            beside: self.beside,
            source: followed.source.clone(),
            at: DVec3::ZERO,
            replace: Some(followed.model),
        }
    }
}

/// With `/` between its parts. `None` if they are on different drives.
pub(crate) fn relative(file: &Path, folder: &Path) -> Option<String> {
    let file = disk::canonicalize(folder_of(file))
        .ok()?
        .join(file.file_name()?);
    let folder = disk::canonicalize(folder).ok()?;
    let pairs = file.components().zip(folder.components());
    let shared = pairs.take_while(|(a, b)| a == b).count();
    let up = folder
        .components()
        .skip(shared)
        .map(|_| Component::ParentDir);
    let parts = up.chain(file.components().skip(shared));
    let parts: Option<Vec<_>> = parts.map(|part| part.as_os_str().to_str()).collect();
    parts.filter(|_| shared > 0).map(|parts| parts.join("/"))
}

/// Words for the user, if a map that was at `old` would at `new` no longer find a mesh's file.
/// Saving never changes a map, so it cannot mend the path.
pub(crate) fn left_behind(map: &Map, old: &Path, new: &Path) -> Option<String> {
    let (models, pieces) = (map.source().models.iter(), map.source().pieces.iter());
    let grids = pieces.filter_map(|(&number, it)| Some((Id::Piece(number), &it.tiles()?.source)));
    let mut followers = (models.map(|(&number, it)| (Id::Model(number), &it.source))).chain(grids);
    followers.find_map(|(id, followed)| {
        let [file, now] = [old, new].map(|map| folder_of(map).join(followed));
        let is_lost =
            (is_mesh(&file) || is_tile_set(&file)) && disk::is_file(&file) && !disk::is_file(&now);
        let source = is_lost.then(|| relative(&file, folder_of(new)))??;
        Some(format!(
            "{id} follows {followed}, which is not found from the map's new folder; \
             to go on following it, set its source to {source}"
        ))
    })
}

/// A model that follows a file.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct FollowedMesh {
    /// The model.
    pub model: Id,
    /// The path as the model holds it.
    pub source: String,
    /// The file, which may be gone.
    pub path: PathBuf,
}

impl Document {
    /// The models of a map that follow a glTF or OBJ file.
    pub fn followed_meshes(&self) -> Vec<FollowedMesh> {
        let base = self.history.base.folder();
        let folder = self.path().map(folder_of).or(base.as_deref());
        let models = Map::of(self.content()).map(|map| &map.source().models);
        let followed = models
            .into_iter()
            .flatten()
            .map(|(&number, it)| FollowedMesh {
                model: Id::Model(number),
                source: it.source.clone(),
                path: folder.unwrap_or(Path::new("")).join(&it.source),
            });
        followed.filter(|it| is_mesh(it.source.as_ref())).collect()
    }
}
