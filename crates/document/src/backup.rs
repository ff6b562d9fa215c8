//! The copies that are kept of a file that is about to be replaced.

use std::{
    io,
    path::{Path, PathBuf},
};

use chicane_disk::File;

use crate::{
    formats, mods,
    replace::{create_beside, existing, folder_of},
};

/// `NAME.EXT.HASH.orig`, the name of a version that is not the original.
pub(crate) fn of_version(path: &Path, hash: &str) -> PathBuf {
    path.with_added_extension(format!("{}.orig", mods::short(hash)))
}

/// Copies `target` to `NAME.EXT.orig`. Once that exists, a later version is kept only if it is
/// `precious`, or is the base of a mod beside it.
pub(crate) fn make(target: &Path, precious: bool) -> io::Result<Option<PathBuf>> {
    let Some(old) = existing(target)? else {
        return Ok(None);
    };
    let is_file = |path: &Path| existing(path).map(|found| found.is_some_and(|it| it.is_file()));
    let mut backup = target.with_added_extension("orig");
    if is_file(&backup)? {
        let bases = mods::base_hashes(folder_of(target));
        if !precious && bases.is_empty() {
            return Ok(None);
        }
        let (hash, original) = (hash_of(target)?, hash_of(&backup)?);
        backup = of_version(target, &hash);
        if hash == original || !(precious || bases.contains(&hash)) || is_file(&backup)? {
            return Ok(None);
        }
    }
    let copy = create_beside(target, Some(&old))?;
    io::copy(&mut File::open(target)?, &mut copy.as_file())?;
    copy.as_file().sync_all()?;
    copy.persist_noclobber(&backup)
        .map_err(|cause| io::Error::new(cause.kind(), format!("{}: {cause}", backup.display())))?;
    Ok(Some(backup))
}

fn hash_of(path: &Path) -> io::Result<String> {
    formats::base_hash(io::BufReader::new(File::open(path)?))
}
