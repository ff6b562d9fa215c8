//! A map as a folder of its buffers, which other people's files may share.

use std::{
    collections::{BTreeMap, BTreeSet},
    sync::Arc,
};

use chicane_scene::Content;
use serde::{Deserialize, Serialize};

use super::{Total, check_path, read_versioned};
use crate::{
    Map, MapError, Source,
    source::{Buffer, check_file_name, text},
};

/// The file that makes a folder a map's.
pub const FOLDER_FILE: &str = "chicane.ron";

#[derive(PartialEq, Serialize, Deserialize)]
struct Folder {
    version: u32,
    /// Those in `files` that are the map's.
    #[serde(default)]
    files: BTreeSet<String>,
}

impl Folder {
    fn read(bytes: &[u8]) -> Result<Self, MapError> {
        let folder: Self = read_versioned(FOLDER_FILE, bytes)?;
        for name in &folder.files {
            let path = format!("files/{name}");
            check_path(&path)?;
            check_file_name(name).map_err(|cause| MapError::new(path, cause))?;
        }
        Ok(folder)
    }
}

/// Each file's path, with `/` between its parts, and its bytes. [`FOLDER_FILE`] is the first.
pub fn to_folder(map: &Map) -> Vec<(String, Vec<u8>)> {
    let folder = Folder {
        version: map.source().version(),
        files: map.source().files.keys().cloned().collect(),
    };
    let first = (FOLDER_FILE.into(), text::write(&folder, 2).into_bytes());
    let buffers = map.buffers().into_iter();
    let rest = buffers.map(|(name, bytes)| (name.into(), bytes.into()));
    [first].into_iter().chain(rest).collect()
}

/// Reads a folder's files, and passes over those that are not the map's. Comments and layout are
/// not kept.
pub fn from_folder(files: impl IntoIterator<Item = (String, Arc<[u8]>)>) -> Result<Map, MapError> {
    let files = BTreeMap::from_iter(files);
    let names = files.keys().cloned().collect();
    read_folder(&names, |name| Ok(files[name].clone()))
}

/// The same as [`from_folder`], given the paths of the files. It reads only the map's own.
pub fn read_folder(
    names: &BTreeSet<String>,
    mut read: impl FnMut(&str) -> Result<Arc<[u8]>, String>,
) -> Result<Map, MapError> {
    names.iter().try_for_each(|name| check_path(name))?;
    if !names.contains(FOLDER_FILE) {
        let cause = "it is missing, so this folder is not a map's";
        return Err(MapError::new(FOLDER_FILE, cause));
    }
    let mut total = Total::default();
    let mut read = |name: &str| {
        let bytes = read(name).map_err(|cause| MapError::new(name, cause))?;
        total.add(name, bytes.len() as u64)?;
        Ok::<_, MapError>(bytes)
    };
    let listed = Folder::read(&read(FOLDER_FILE)?)?.files;
    if let Some(name) = names.iter().find(|name| is_misnamed_record(name)) {
        let cause =
            "a record's file is named by its number, like 17.ron; rename it, or move it away";
        return Err(MapError::new(name, cause));
    }
    let mut records = BTreeMap::new();
    for name in names.iter().rev().filter(|name| is_record(name)) {
        let bytes = read(name)?;
        if bytes.is_empty() {
            return Err(MapError::new(name, "it is empty; delete it, or fill it"));
        }
        if records.insert(name.to_ascii_lowercase(), bytes).is_some() {
            let cause = "its name differs from another only in letter case";
            return Err(MapError::new(name, cause));
        }
    }
    let mut source = Source::from_buffers(records)?;

    let mut named = BTreeSet::new();
    for record in source.names() {
        named.extend(source.entry(&record).files().into_iter().cloned());
    }
    for name in listed.union(&named) {
        let path = format!("files/{name}");
        if names.contains(&path) {
            source.files.insert(name.clone(), read(&path)?);
        } else if listed.contains(name) && named.contains(name) {
            return Err(MapError::new(path, "it is missing"));
        }
    }
    Map::new(&source)
}

/// Those of a folder's files that are its map's, by what its [`FOLDER_FILE`] holds.
pub fn owned_in_folder(
    names: &BTreeSet<String>,
    folder_file: &[u8],
) -> Result<BTreeSet<String>, MapError> {
    let listed = Folder::read(folder_file)?.files;
    let is_listed =
        |name: &str| (name.strip_prefix("files/")).is_some_and(|it| listed.contains(it));
    let is_owned = |name: &&String| *name == FOLDER_FILE || is_record(name) || is_listed(name);
    Ok(names.iter().filter(is_owned).cloned().collect())
}

/// Whether two versions of a folder's file differ at most in comments, layout and line ends.
pub fn says_the_same(name: &str, old: &[u8], new: &[u8]) -> bool {
    if name == FOLDER_FILE {
        return Folder::read(old).is_ok_and(|old| Folder::read(new) == Ok(old));
    }
    let read = |bytes: &[u8]| Buffer::named(name)?.read(&bytes.into());
    let is_alike = || !old.is_empty() && read(old).is_ok_and(|old| read(new) == Ok(old));
    old == new || (is_record(name) && is_alike())
}

/// Passing over `pieces/bridge.ron` would leave out what somebody meant to add.
fn is_misnamed_record(name: &str) -> bool {
    let lower = name.to_ascii_lowercase();
    let among_records = |(folder, file): (&str, &str)| {
        !file.starts_with('.') && file.ends_with(".ron") && is_record(&format!("{folder}/0.ron"))
    };
    lower.split_once('/').is_some_and(among_records) && !is_record(name)
}

fn is_record(name: &str) -> bool {
    Buffer::named(&name.to_ascii_lowercase()).is_ok_and(|buffer| !matches!(buffer, Buffer::File(_)))
}
