//! Writes the files that a document was converted to.

use std::path::{Path, PathBuf};

use chicane_disk as disk;

use crate::{
    SaveError,
    replace::{Old, Stage, folder_of, is_same_file, replace, replaceable},
};

/// Writes each file as safely as a track, and returns the backups that it made. It writes nothing
/// if one of them is `source`, the document's own file, or is a folder or read-only.
pub fn write_files(
    files: &[(PathBuf, Vec<u8>)],
    source: Option<&Path>,
) -> Result<Vec<PathBuf>, SaveError> {
    if let Some((main, _)) = files.first() {
        let folder = disk::metadata(folder_of(main));
        folder.map_err(Stage::Create.failed(main))?;
    }
    let mut changed = Vec::new();
    for (path, bytes) in files {
        if source.is_some_and(|source| is_same_file(source, path)) {
            return Err(SaveError::IsSource { path: path.clone() });
        }
        // An export has many pictures that seldom change, and each would gain a backup.
        let is_as_long = replaceable(path)?.is_some_and(|old| old.len() == bytes.len() as u64);
        if !(is_as_long && disk::read(path).is_ok_and(|old| old == *bytes)) {
            changed.push((path, bytes));
        }
    }
    let mut backups = Vec::new();
    // The first file comes last, so a program that watches it finds the others in place.
    for (path, bytes) in changed.into_iter().rev() {
        backups.extend(replace(path, bytes, Old::Output, &mut |_| Ok(()))?);
    }
    Ok(backups)
}
