//! Reading a tile set from disk, with the pictures and meshes that it names.

use std::path::{Path, PathBuf};

use chicane_map::{Map, import};
use chicane_scene::{Asset, Edit};

use crate::{
    Document, MeshFiles, OpenCause, OpenError,
    mesh::{named_by, relative},
    open,
    replace::folder_of,
};

/// Reads a tile set and the files that it names, and checks that it is one.
pub fn read_tile_set(path: &Path) -> Result<MeshFiles, OpenError> {
    let read = || {
        let bytes = open::read_within(path, chicane_tiles::set::MAX_BYTES)?;
        let file = Asset::new(open::file_name(path), bytes);
        if !is_tile_set(path) {
            return Err(OpenCause::Content("a tile set's name ends in .ron".into()));
        }
        import::check_tile_set(&file).map_err(|it| OpenCause::Content(it.cause))?;
        let mut set = named_by(file, path, |path| {
            crate::is_mesh(path) || open::has_extension(path, "mtl")
        })?;
        for mesh in set
            .beside
            .iter()
            .filter(|it| crate::is_mesh(it.file.as_ref()))
        {
            let warnings = import::mesh(mesh, &set.beside)?.warnings;
            (set.warnings).extend(warnings.iter().map(|it| format!("{}: {it}", mesh.file)));
        }
        Ok(set)
    };
    read().map_err(|cause| cause.of(path))
}

/// Whether a file's name may be that of a tile set.
pub fn is_tile_set(path: &Path) -> bool {
    let name = open::file_name(path).to_lowercase();
    name.ends_with(".ron") && !name.ends_with(".mod.ron") && !name.ends_with(".assembly.ron")
}

impl MeshFiles {
    /// The edit that gives a grid the set from [`read_tile_set`]. The grid follows the file by its
    /// path from the folder of `map`, the map's own file, or without one by its whole path.
    pub fn load_tile_set(self, map: Option<&Path>, grid: u32) -> Edit {
        let path = &self.paths[0];
        let source = map.and_then(|map| relative(path, folder_of(map)));
        let source = source.unwrap_or_else(|| path.to_string_lossy().into_owned());
        self.tile_set(grid, source)
    }

    /// The edit that makes it a grid's new set.
    pub fn reload_tile_set(self, followed: &FollowedTileSet) -> Edit {
        self.tile_set(followed.grid, followed.source.clone())
    }

    fn tile_set(self, grid: u32, source: String) -> Edit {
        Edit::ImportTileSet {
            grid,
            file: self.file,
            beside: self.beside,
            source,
        }
    }
}

/// A grid that follows a tile set's file.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct FollowedTileSet {
    /// The number of its piece.
    pub grid: u32,
    /// The path as the piece holds it.
    pub source: String,
    /// The file, which may be gone.
    pub path: PathBuf,
}

impl Document {
    /// The grids of a map that follow a file.
    pub fn followed_tile_sets(&self) -> Vec<FollowedTileSet> {
        let base = self.history.base.folder();
        let folder = self.path().map(folder_of).or(base.as_deref());
        let Some(map) = Map::of(self.content()) else {
            return Vec::new();
        };
        let followed = map.tracks().filter_map(|track| {
            let source = &map.source().pieces[&track.number].tiles()?.source;
            is_tile_set(source.as_ref()).then(|| FollowedTileSet {
                grid: track.number,
                source: source.clone(),
                path: folder.unwrap_or(Path::new("")).join(source),
            })
        });
        followed.collect()
    }
}
