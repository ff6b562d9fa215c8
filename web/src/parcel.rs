//! What the editor has written, as one download.

use std::{
    io::{self, Cursor, Write},
    path::{Path, PathBuf},
};

use zip::{ZipWriter, write::SimpleFileOptions};

use crate::shelf::{DOWNLOADS, common_folder, has_extension};

/// Whether a file is the copy of one that was saved over.
pub fn is_backup(path: &Path) -> bool {
    has_extension(path, &["orig"])
}

/// The name and bytes of the download: one file as it is, and several as a zip.
pub fn pack(mut files: Vec<(PathBuf, Vec<u8>)>) -> io::Result<(String, Vec<u8>)> {
    let name = |path: &Path| path.file_name().unwrap_or_default().display().to_string();
    if let [(path, bytes)] = &mut files[..] {
        return Ok((name(path), std::mem::take(bytes)));
    }
    let paths = files.iter().map(|it| &*it.0);
    let folder = common_folder(paths.clone());
    let main = paths.min_by_key(|it| !has_extension(it, &["ron", "obj", "gltf", "bsp", "map"]));
    let title = match main.filter(|_| folder.parent() != Some(DOWNLOADS.as_ref())) {
        Some(main) => name(&main.with_extension("")),
        None => name(&folder),
    };
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    for (path, bytes) in &files {
        let inside = path.strip_prefix(&folder).unwrap_or(path);
        zip.start_file_from_path(inside, SimpleFileOptions::DEFAULT)?;
        zip.write_all(bytes)?;
    }
    Ok((format!("{title}.zip"), zip.finish()?.into_inner()))
}
