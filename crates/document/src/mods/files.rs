//! Finding the files that a mod names. A mod may come from a stranger, so no name and no link
//! leads out of the folder that is searched.

use std::{
    ffi::OsStr,
    path::{Path, PathBuf},
};

use chicane_disk as disk;
use chicane_scene::{Asset, Content, Edit};

use super::{
    Loaded, is_mod,
    text::{self, Mod, Wanted},
};
use crate::{OpenCause, OpenOptions, formats, open, origin::Fingerprint, quake3, recipe::Base};

/// Enough of a hash to tell files apart, for people.
pub(crate) fn short(hash: &str) -> String {
    hash.chars().take(8).collect()
}

pub(super) fn last_part(name: &str) -> &str {
    name.rsplit(['/', '\\']).next().unwrap_or(name)
}

/// The files that an edit names, each with whether it is a picture, mesh or sound, not a track.
pub(super) fn assets(edit: &mut Edit) -> Vec<(&mut Asset, bool)> {
    match edit {
        Edit::All(edits) => edits.iter_mut().flat_map(assets).collect(),
        Edit::Follow(edit) => assets(edit),
        Edit::CopyModel { from, .. } => vec![(from, false)],
        _ => edit.assets_mut().into_iter().map(|it| (it, true)).collect(),
    }
}

fn entries(folder: &Path) -> Vec<PathBuf> {
    let entries = disk::read_dir(folder).into_iter().flatten().flatten();
    let mut paths: Vec<_> = entries.map(|entry| entry.path()).collect();
    paths.sort();
    paths
}

fn is_inside(path: &Path, folder: &Path) -> bool {
    let real = (disk::canonicalize(path), disk::canonicalize(folder));
    matches!(real, (Ok(path), Ok(folder)) if path.starts_with(&folder))
}

/// What `name` stands for under `folder`, in any letter case and with either slash.
pub(super) fn find(folder: &Path, name: &str) -> Result<Option<PathBuf>, String> {
    let outside = || Err(format!("{name} is outside the mod's folder"));
    let parts = || name.split(['/', '\\']).filter(|part| *part != ".");
    if name.starts_with(['/', '\\']) || parts().any(|part| part == "..") {
        return outside();
    }
    let mut path = folder.to_owned();
    // Only names that the folder lists are joined, so none is a drive or a device.
    for part in parts() {
        let lower = |name: &OsStr| name.to_string_lossy().to_lowercase();
        let mut found = entries(&path);
        found.retain(|entry| entry.file_name().map(lower) == Some(part.to_lowercase()));
        found.sort_by_key(|entry| !entry.ends_with(part));
        match found.into_iter().next() {
            Some(next) if is_inside(&next, folder) => path = next,
            Some(link) if disk::exists(&link) => return outside(),
            _ => return Ok(None),
        }
    }
    Ok(Some(path))
}

/// The track with this hash, by its name or among the folder's tracks and backups.
pub(super) fn find_track(folder: &Path, name: &str, wanted: &str) -> Option<(PathBuf, Vec<u8>)> {
    let others = entries(folder).into_iter().filter(|path| {
        (formats::named_by(path).is_some() || open::has_extension(path, "orig"))
            && is_inside(path, folder)
    });
    let named = find(folder, name).ok().flatten();
    let mut paths = named.into_iter().chain(others);
    paths.find_map(|path| {
        let file = open::read_file(&path).ok()?;
        (formats::base_hash_of_file(&file) == wanted).then_some((path, file))
    })
}

/// The hashes of the tracks that the mods in a folder were made for.
pub(crate) fn base_hashes(folder: &Path) -> Vec<String> {
    let mods = entries(folder).into_iter().filter(|path| is_mod(path));
    let read = |path: PathBuf| Mod::parse(&text::read_file(&path).ok()?).ok();
    mods.filter_map(read).map(|text| text.base.hash).collect()
}

/// The backup that an install made of `name`. A mod with no hash must not be applied on its own
/// installed result.
fn find_replaced(folder: &Path, name: &str) -> Option<PathBuf> {
    let start = format!("{}.", name.to_lowercase());
    entries(folder).into_iter().find(|path| {
        open::file_name(path).to_lowercase().starts_with(&start)
            && open::has_extension(path, "orig")
            && is_inside(path, folder)
    })
}

/// What `name` stands for in the first folder that has it.
fn find_in(folders: &[PathBuf], name: &str) -> Result<Option<PathBuf>, String> {
    let mut found = folders.iter().map(|folder| find(folder, name));
    found.find_map(Result::transpose).transpose()
}

/// The path and bytes of the track with this hash.
fn find_by_hash(folders: &[PathBuf], name: &str, wanted: &str) -> Option<(PathBuf, Vec<u8>)> {
    folders.iter().find_map(|it| find_track(it, name, wanted))
}

/// Whether `base` is the track that a mod asks for.
pub(super) fn is_named(base: &Base, wanted: &Wanted) -> bool {
    let is_same_file = match wanted.hash.as_str() {
        "" => wanted.file.to_lowercase() == base.file.to_lowercase(),
        hash => hash == base.hash,
    };
    is_same_file && wanted.takes_map(base.map.as_deref())
}

pub(super) fn wrong_base(wanted: &Wanted, found: &Base) -> OpenCause {
    let with_map = |file: String, map: &str| match map {
        "" => file,
        _ => format!("{file} with its map {map}"),
    };
    let map = found.map.as_deref().unwrap_or_default();
    OpenCause::WrongBase {
        expected: with_map(describe(&wanted.file, &wanted.hash), &wanted.map),
        found: with_map(describe(&found.file, &found.hash), map),
    }
}

pub(super) fn describe(file: &str, hash: &str) -> String {
    match hash {
        "" => file.to_owned(),
        _ => format!("{file} (hash {})", short(hash)),
    }
}

/// Reads the track that a mod in `folder` asks for.
pub(super) fn read_base(
    wanted: &Wanted,
    folder: &Path,
    options: &OpenOptions,
) -> Result<(Base, Box<dyn Content>), OpenCause> {
    let name = wanted.file.as_str();
    let folders = &[&[folder.to_owned()], &options.folders[..]].concat();
    let (own, others) = folders.split_at(1);
    let among = |folders| find_in(folders, name).map_err(OpenCause::Content);
    let replaced = || others.iter().find_map(|it| find_replaced(it, name));
    let named = among(own)?.or_else(replaced).or(among(others)?);
    let unreadable = |cause| OpenCause::Content(format!("its base track {name}: {cause}"));
    let by_hash = (!wanted.hash.is_empty()).then(|| find_by_hash(folders, name, &wanted.hash));
    let (path, file) = match (by_hash.flatten(), named) {
        (Some(found), _) => found,
        (_, Some(path)) => (path.clone(), open::read_file(&path).map_err(unreadable)?),
        _ => return Err(OpenCause::MissingBase(describe(name, &wanted.hash))),
    };
    let mut base = Base {
        file: name.to_owned(),
        hash: formats::base_hash_of_file(&file),
        folder: folder.to_str().map(str::to_owned),
        data: None,
        map: (!wanted.map.is_empty()).then(|| wanted.map.clone()),
    };
    let check = |base: &Base| match options.any_base || is_named(base, wanted) {
        true => Ok(()),
        false => Err(wrong_base(wanted, base)),
    };
    check(&base)?;
    let name = Path::new(name);
    if quake3::is_named(name) {
        let mut options = options.clone();
        options.map = options.map.or(base.map);
        let (map, imported) =
            quake3::import(&path, name, &options).map_err(|cause| match cause {
                OpenCause::SeveralMaps(_) => cause,
                _ => unreadable(cause),
            })?;
        base.map = open::has_extension(name, quake3::PK3).then_some(map);
        return check(&base).map(|()| (base, Box::new(imported.map) as _));
    }
    let content = formats::read(&file, formats::named_by(name), &options.tiles_for(&path));
    Ok((base, content.map_err(unreadable)?))
}

/// Gives edits the files that they name, reading each once.
pub(super) struct Shelf<'a> {
    /// The mod's folder, and then the others in which tracks are looked for.
    folders: &'a [PathBuf],
    tracks: Vec<Asset>,
    read: Vec<Asset>,
    pub pictures: Vec<(PathBuf, Fingerprint)>,
}

impl<'a> Shelf<'a> {
    pub fn new(folders: &'a [PathBuf], known: &[&Edit]) -> Self {
        let mut known = Edit::All(known.iter().copied().cloned().collect());
        let tracks = assets(&mut known).into_iter().filter(|it| !it.1);
        Self {
            folders,
            tracks: tracks.map(|it| it.0.clone()).collect(),
            read: Vec::new(),
            pictures: Vec::new(),
        }
    }

    pub fn fill(&mut self, edit: &mut Edit) -> Result<(), String> {
        for (asset, is_picture) in assets(edit) {
            asset.hash.make_ascii_lowercase();
            let found = self.fetch(asset, is_picture)?;
            if !asset.hash.is_empty() && asset.hash != found.hash {
                return Err(format!(
                    "it needs {}, but found {}; without its `hash`, the edit takes either",
                    describe(&asset.file, &asset.hash),
                    describe(&found.file, &found.hash),
                ));
            }
            (asset.hash, asset.bytes) = (found.hash, found.bytes);
        }
        Ok(())
    }

    fn fetch(&mut self, asset: &Asset, is_picture: bool) -> Result<Asset, String> {
        let name = asset.file.as_str();
        let folders = if is_picture {
            &self.folders[..1]
        } else {
            self.folders
        };
        let named = find_in(folders, name)?;
        if !is_picture && !asset.hash.is_empty() {
            if let Some(known) = self.tracks.iter().find(|it| it.hash == asset.hash) {
                return Ok(known.clone());
            }
            if let Some((_, file)) = find_by_hash(folders, name, &asset.hash) {
                let track = Asset::new(name, file);
                self.tracks.push(track.clone());
                return Ok(track);
            }
        }
        let missing = || format!("{} is not beside the mod", describe(name, &asset.hash));
        let path = named.ok_or_else(missing)?;
        let key = path.to_string_lossy().into_owned();
        let mut found = match self.read.iter().find(|it| it.file == key) {
            Some(found) => found.clone(),
            None => {
                let file = open::read_file(&path).map_err(|cause| format!("{name}: {cause}"))?;
                if is_picture {
                    self.pictures.push((path, Fingerprint::of(&file)));
                }
                let found = Asset::new(key, file);
                self.read.push(found.clone());
                found
            }
        };
        found.file = name.to_owned();
        Ok(found)
    }
}

/// The folders, below its own, in which the mod at `path` names pictures.
#[cfg_attr(target_family = "wasm", expect(dead_code))]
pub(crate) fn picture_folders(path: &Path) -> Vec<PathBuf> {
    let Ok(mut loaded) = Loaded::read(path) else {
        return Vec::new();
    };
    let folder = loaded.folder().to_owned();
    let named = loaded.text.edits.iter_mut().flat_map(Edit::assets_mut);
    let found = |asset: &mut Asset| find(&folder, asset.file.rsplit_once(['/', '\\'])?.0).ok()?;
    named.filter_map(found).collect()
}
