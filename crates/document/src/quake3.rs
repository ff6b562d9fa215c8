//! Opens the files of Quake 3 and Urban Terror as maps, with the textures that lie around them.

use std::path::{Path, PathBuf};

use chicane_convert::{
    Mapped,
    from_quake3::{from_bsp, from_radiant},
};
use chicane_disk as disk;
use chicane_quake3::pk3::{Files, Pk3Error};
use rayon::prelude::*;

use crate::{
    OpenCause, OpenError, OpenOptions,
    open::{self, has_extension},
    replace::{folder_of, is_same_file},
};

pub(crate) const BSP: &str = "bsp";
pub(crate) const PK3: &str = "pk3";
pub(crate) const RADIANT: &str = "map";
/// A source with the most brushes has about this many.
pub(crate) const MAX_RADIANT_BYTES: usize = 64 << 20;

/// The folders of a game's own that hold its archives.
const GAMES: [&str; 3] = ["baseoa", "baseq3", "q3ut4"];

pub(crate) fn is_named(path: &Path) -> bool {
    [BSP, PK3, RADIANT].iter().any(|it| has_extension(path, it))
}

/// The name and bytes of a BSP that is a file or in a pk3, with nothing imported.
pub fn read_bsp(path: &Path, options: &OpenOptions) -> Result<(String, Vec<u8>), OpenError> {
    let read = read(path, path, options).map(|(name, bytes, _)| (name, bytes));
    read.map_err(|cause| cause.of(path))
}

fn archive(path: &Path) -> Result<Files, OpenCause> {
    let mut files = Files::default();
    disk::metadata(path)?;
    files.add_archive(path)?;
    Ok(files)
}

/// The map's name, its bytes, and the files that came with it.
fn read(
    path: &Path,
    named: &Path,
    options: &OpenOptions,
) -> Result<(String, Vec<u8>, Files), OpenCause> {
    if !has_extension(named, PK3) {
        let name = open::file_name(&named.with_extension(""));
        return Ok((name, open::read_file(path)?, Files::default()));
    }
    let files = archive(path)?;
    let name = choose(files.maps(), options.map.as_deref())?;
    let bytes = files.read(&format!("maps/{name}.{BSP}"))?;
    Ok((name, bytes.unwrap_or_default(), files))
}

fn choose(mut maps: Vec<String>, wanted: Option<&str>) -> Result<String, OpenCause> {
    let bare = wanted.map(|wanted| {
        let lower = wanted.to_ascii_lowercase();
        let name = lower.strip_prefix("maps/").unwrap_or(&lower);
        name.strip_suffix(".bsp").unwrap_or(name).to_owned()
    });
    match bare {
        _ if maps.is_empty() => Err(OpenCause::NoMap),
        Some(name) if maps.contains(&name) => Ok(name),
        Some(wanted) => Err(OpenCause::NoSuchMap { wanted, maps }),
        None if maps.len() == 1 => Ok(maps.remove(0)),
        None => Err(OpenCause::SeveralMaps(maps)),
    }
}

/// The map in a file, and its name. `named` is what the file was called before it became a backup.
pub(crate) fn import(
    path: &Path,
    named: &Path,
    options: &OpenOptions,
) -> Result<(String, Mapped), OpenCause> {
    let (name, bytes, own) = read(path, named, options)?;
    let (mut files, passed_over) = around(path, options)?;
    files.merge(own);
    let imported = match has_extension(named, RADIANT) {
        true => from_radiant(&name, &bytes, &files),
        false => from_bsp(&name, bytes.into(), &files),
    };
    let mut imported = imported.map_err(|cause| match has_extension(named, PK3) {
        true => OpenCause::Content(format!("maps/{name}.{BSP}: {cause}")),
        false => OpenCause::Content(cause.to_string()),
    })?;
    imported.lost.extend(passed_over);
    Ok((name, imported))
}

/// The folders whose files a map may use. Later ones win.
fn folders(path: &Path, options: &OpenOptions) -> Vec<PathBuf> {
    let own = folder_of(path);
    let whole = disk::canonicalize(own).ok();
    let in_maps = whole.filter(|it| {
        it.file_name()
            .is_some_and(|it| it.eq_ignore_ascii_case("maps"))
    });
    let mut folders = Vec::from_iter(in_maps.and_then(|it| Some(it.parent()?.to_owned())));
    folders.push(own.into());
    let others = options.archives.iter().filter(|it| disk::is_dir(it));
    for data in options.data.iter().chain(others) {
        folders.extend(GAMES.iter().map(|it| data.join(it)));
        folders.push(data.clone());
    }
    folders
}

/// The files beside a map and those that were asked for, and a sentence for each archive among the
/// first that cannot be used.
fn around(path: &Path, options: &OpenOptions) -> Result<(Files, Vec<String>), OpenCause> {
    let (mut files, mut passed_over) = (Files::default(), Vec::new());
    let folders = folders(path, options);
    for (place, folder) in folders.iter().enumerate() {
        if folders[place + 1..]
            .iter()
            .any(|it| is_same_file(it, folder))
        {
            continue;
        }
        let entries = disk::read_dir(folder).into_iter().flatten().flatten();
        let mut archives = Vec::from_iter(entries.map(|it| it.path()));
        archives.retain(|it| has_extension(it, PK3) && !is_same_file(it, path));
        archives.sort_by_key(|it| (it.as_os_str().to_ascii_lowercase(), it.clone()));
        let read: Vec<_> = archives.par_iter().map(|it| archive(it)).collect();
        for (path, read) in archives.iter().zip(read) {
            match read {
                Ok(read) => files.merge(read),
                Err(cause) => passed_over.push(format!(
                    "No textures are taken from {}: {cause}.",
                    open::file_name(path)
                )),
            }
        }
        if disk::is_dir(folder)
            && let Err(Pk3Error { archive, cause, .. }) = files.add_folder(folder)
        {
            let folder = archive.display();
            passed_over.push(format!("No textures are taken from {folder}: {cause}."));
        }
    }
    for path in options.archives.iter().filter(|it| !disk::is_dir(it)) {
        let named = |cause: OpenCause| OpenCause::Content(cause.of(path).to_string());
        files.merge(archive(path).map_err(named)?);
    }
    Ok((files, passed_over))
}
