//! A map unpacked on the disk.

use std::{
    collections::BTreeSet,
    io::{self, Write},
    path::{Path, PathBuf},
};

use chicane_disk as disk;
use chicane_map::{
    Map,
    package::{self, FOLDER_FILE},
    source::limits,
};

use crate::{
    OpenCause, SaveError, open,
    replace::{Stage, create_beside, folder_of, replaceable},
};

/// What [`write_folder`] changed.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Unpacked {
    /// The files that are new or different.
    pub written: Vec<PathBuf>,
    /// The files of things that the map no longer has.
    pub removed: Vec<PathBuf>,
}

/// Whether a map was unpacked here.
pub fn is_map_folder(path: &Path) -> bool {
    disk::is_file(path.join(FOLDER_FILE))
}

/// What is in a folder and in the folders in it, but for hidden things such as `.git`.
fn names(folder: &Path) -> io::Result<BTreeSet<String>> {
    let shows = |path: &Path| !open::file_name(path).starts_with('.');
    let mut names = BTreeSet::new();
    for entry in disk::walk(folder, 2, shows) {
        let entry = entry.map_err(|(_, cause)| cause)?;
        let name = entry.strip_prefix(folder).ok();
        let parts = name.and_then(|it| it.iter().map(|it| it.to_str()).collect::<Option<Vec<_>>>());
        // No part of a map has these in its name.
        let name = parts.map(|parts| parts.join("/"));
        names.extend(name.filter(|name| !name.is_empty() && !name.contains([':', '\\'])));
    }
    Ok(names)
}

/// A folder may come from a stranger, and a link in it could lead to any of the user's files.
fn is_link(folder: &Path, name: &str) -> bool {
    let top = name.split('/').next().unwrap_or(name);
    folder.join(top).is_symlink() || folder.join(name).is_symlink()
}

pub(crate) fn read(folder: &Path) -> Result<Map, OpenCause> {
    let read = |name: &str| {
        if is_link(folder, name) {
            return Err("it is a link, not a file".into());
        }
        let most = match name.starts_with("files/") {
            true => limits::FILE_BYTES,
            false => limits::RECORD_BYTES,
        };
        let bytes = open::read_within(&folder.join(name), most);
        bytes.map(Into::into).map_err(|cause| cause.to_string())
    };
    Ok(package::read_folder(&names(folder)?, read)?)
}

/// Unpacks a map into a folder that is new, empty but for hidden things, or a map's. It replaces
/// and removes only the files of that older map, and changes nothing if another is in the way.
/// A record that has not changed keeps its comments and line ends.
pub fn write_folder(map: &Map, folder: &Path) -> Result<Unpacked, SaveError> {
    let refusal = |cause: String| SaveError::Folder {
        path: folder.into(),
        cause,
    };
    let present = match disk::exists(folder) {
        true if !disk::is_dir(folder) => return Err(refusal("it is a file, not a folder".into())),
        true => names(folder).map_err(Stage::Compare.failed(folder))?,
        false => BTreeSet::new(),
    };
    let mut owned = BTreeSet::new();
    if !present.is_empty() {
        if !is_map_folder(folder) {
            return Err(refusal(format!(
                "it is not empty, and not a map's folder, which has a {FOLDER_FILE}"
            )));
        }
        let old = open::read_file(&folder.join(FOLDER_FILE));
        let old = old.and_then(|old| Ok(package::owned_in_folder(&present, &old)?));
        owned = old.map_err(|cause| refusal(cause.to_string()))?;
    }

    // On some disks a name in another letter case is the same file.
    let ours = BTreeSet::from_iter(owned.iter().map(|name| name.to_lowercase()));
    let mut changed = Vec::new();
    for (name, bytes) in package::to_folder(map) {
        let (path, is_present) = (folder.join(&name), present.contains(&name));
        let is_ours = owned.remove(&name) || (!is_present && ours.contains(&name.to_lowercase()));
        if is_link(folder, &name) {
            return Err(refusal(format!("{name} is behind a link")));
        }
        let is_same = |old: Vec<u8>| package::says_the_same(&name, &old, &bytes);
        if is_present && open::read_file(&path).is_ok_and(is_same) {
            continue;
        }
        if replaceable(&path)?.is_some() && !is_ours {
            let cause = format!("{name} is in the way, and is not a file of the map that is there");
            return Err(refusal(cause));
        }
        changed.push((path, bytes));
    }

    let mut unpacked = Unpacked::default();
    if !disk::exists(folder) {
        disk::create_dir(folder).map_err(Stage::Create.failed(folder))?;
    }
    // These go while the old list still names them, so that a second try finds what is left.
    let gone = owned.iter().map(|name| folder.join(name));
    for path in gone.filter(|path| !disk::is_dir(path)) {
        disk::remove_file(&path).map_err(Stage::Write.failed(&path))?;
        unpacked.removed.push(path);
    }
    for (path, bytes) in changed {
        put(&path, &bytes).map_err(Stage::Write.failed(&path))?;
        unpacked.written.push(path);
    }
    Ok(unpacked)
}

/// Replaces a file whole. There is no backup and no wait for the disk: git keeps a folder's past.
fn put(path: &Path, bytes: &[u8]) -> io::Result<()> {
    disk::create_dir_all(folder_of(path))?;
    let new = create_beside(path, None)?;
    new.as_file().write_all(bytes)?;
    new.persist(path)
}
