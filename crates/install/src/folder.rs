//! The only way to the disk: names match in any letter case, and nothing leaves the game's folder.

use std::{
    fs::{self, File, Metadata},
    io::{self, Write},
    path::{Path, PathBuf},
};

use chicane_pod::MAX_FILE_BYTES;

use crate::error::{Error, Result};

/// Always the same name, so that what a killed writer left can be found.
const TEMPORARY: &str = ".chicane-install.tmp";

/// The game's folder. Its files are named from there, with `/` between the parts.
pub(crate) struct Folder(PathBuf);

/// A file that has been read.
pub(crate) struct Contents {
    pub bytes: Vec<u8>,
    pub hash: String,
    pub metadata: Metadata,
}

impl Folder {
    pub fn open(path: &Path) -> Result<Self> {
        fs::read_dir(path).map_err(failed("open", path))?;
        let folder = Self(path.to_owned());
        match folder.shown("Data").is_dir() || !folder.programs().is_empty() {
            true => Ok(folder),
            false => Err(Error::NotAGame(folder.0)),
        }
    }

    /// The names of the game's programs, in lower case.
    pub fn programs(&self) -> Vec<String> {
        let names = self.names("").into_iter().map(|name| name.to_lowercase());
        names
            .filter(|name| name.contains("pod") && name.ends_with(".exe"))
            .collect()
    }

    /// What a folder holds, sorted.
    pub fn names(&self, folder: &str) -> Vec<String> {
        let entries = fs::read_dir(self.0.join(folder)).into_iter().flatten();
        let mut names: Vec<_> = entries
            .filter_map(|entry| entry.ok()?.file_name().into_string().ok())
            .collect();
        names.sort();
        names
    }

    /// Every file under `Data`, sorted.
    pub fn data(&self) -> Vec<String> {
        let walk = walkdir::WalkDir::new(self.shown("Data")).sort_by_file_name();
        let files = walk.into_iter().flatten();
        let name = |file: walkdir::DirEntry| {
            let parts = file.path().strip_prefix(&self.0).ok()?.iter();
            let parts: Option<Vec<_>> = parts.map(|part| part.to_str()).collect();
            Some(parts?.join("/"))
        };
        files
            .filter(|file| !file.file_type().is_dir())
            .filter_map(name)
            .collect()
    }

    /// A name in the letter case of the disk, as far as it exists.
    pub fn spelled(&self, name: &str) -> String {
        let mut parts: Vec<String> = Vec::new();
        for part in name.split('/') {
            let alike = self.names(&parts.join("/")).into_iter();
            let alike = alike.filter(|name| name.eq_ignore_ascii_case(part));
            let best = alike.min_by_key(|name| name != part);
            parts.push(best.unwrap_or(part.into()));
        }
        parts.join("/")
    }

    /// A file's whole path, unchecked.
    pub fn shown(&self, name: &str) -> PathBuf {
        self.0.join(self.spelled(name))
    }

    pub fn bad(&self, name: &str, cause: impl ToString) -> Error {
        Error::BadFile {
            path: self.shown(name),
            cause: cause.to_string(),
        }
    }

    /// A file's whole path, if it lies in the game's folder once links are followed.
    pub fn path(&self, name: &str) -> Result<PathBuf> {
        let outside = || self.bad(name, "it leads outside the game's folder");
        let is_plain = |part: &str| {
            !part.is_empty() && !part.ends_with(['.', ' ']) && !part.contains(['\\', ':'])
        };
        if !name.split('/').all(is_plain) {
            return Err(outside());
        }
        let path = self.shown(name);
        let existing = path.ancestors().find(|it| it.symlink_metadata().is_ok());
        match (existing.map(Path::canonicalize), self.0.canonicalize()) {
            (Some(Ok(found)), Ok(root)) if found.starts_with(&root) => Ok(path),
            _ => Err(outside()),
        }
    }

    /// `None` if there is no such file.
    pub fn read(&self, name: &str) -> Result<Option<Contents>> {
        let path = self.path(name)?;
        let metadata = match path.symlink_metadata() {
            Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(None),
            found => found.map_err(failed("read", &path))?,
        };
        if !metadata.is_file() {
            return Err(self.bad(name, "it is a link, a folder or a device, not a plain file"));
        }
        if metadata.len() > MAX_FILE_BYTES as u64 {
            let limit = MAX_FILE_BYTES >> 20;
            return Err(self.bad(name, format!("it is past the limit of {limit} MiB")));
        }
        let bytes = fs::read(&path).map_err(failed("read", &path))?;
        Ok(Some(Contents {
            hash: chicane_scene::hash(&bytes),
            bytes,
            metadata,
        }))
    }

    /// Makes or replaces a file in one step, with the date and permissions of `like`.
    pub fn write(&self, name: &str, bytes: &[u8], like: Option<&Metadata>) -> Result<()> {
        let path = self.path(name)?;
        let temporary = path.with_file_name(TEMPORARY);
        let folder = path.parent().unwrap_or(&self.0);
        let write = || {
            step()?;
            fs::create_dir_all(folder)?;
            self.sweep(name);
            let mut file = File::create_new(&temporary)?;
            file.write_all(bytes)?;
            if let Some(like) = like {
                // Some disks keep neither, and the bytes are what matters.
                like.modified().and_then(|at| file.set_modified(at)).ok();
                file.set_permissions(like.permissions()).ok();
            }
            file.sync_all()?;
            #[cfg_attr(target_family = "wasm", expect(clippy::drop_non_drop))]
            drop(file);
            step()?;
            unprotect(&path);
            fs::rename(&temporary, &path)
        };
        write().map_err(failed("write", &path))?;
        // Windows cannot sync a folder.
        File::open(folder).and_then(|it| it.sync_all()).ok();
        Ok(())
    }

    /// Removes what an unfinished [`Folder::write`] left beside a file.
    pub fn sweep(&self, name: &str) {
        if let Ok(path) = self.path(name) {
            let temporary = path.with_file_name(TEMPORARY);
            step().and_then(|()| fs::remove_file(temporary)).ok();
        }
    }

    /// Removes a file, if it is there.
    pub fn remove(&self, name: &str) -> Result<()> {
        let path = self.path(name)?;
        unprotect(&path);
        match step().and_then(|()| fs::remove_file(&path)) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(()),
            result => result.map_err(failed("remove", &path)),
        }
    }

    /// Removes a folder if it is empty, and says whether it is gone.
    pub fn prune(&self, name: &str) -> bool {
        self.path(name).is_ok_and(|path| {
            step().and_then(|()| fs::remove_dir(&path)).ok();
            !path.exists()
        })
    }

    /// Copies a file that somebody else changed to a free name beside it.
    pub fn set_aside(&self, name: &str, found: &Contents) -> Result<String> {
        let mut copy = format!("{name}.changed");
        for number in 2.. {
            if self.read(&copy)?.is_none_or(|it| it.hash == found.hash) {
                break;
            }
            copy = format!("{name}.changed-{number}");
        }
        self.write(&copy, &found.bytes, Some(&found.metadata))?;
        Ok(format!("{name} had been changed; it is kept as {copy}."))
    }
}

/// Files that were copied from a CD are read-only, and Windows will not replace those.
fn unprotect(path: &Path) {
    if cfg!(windows)
        && let Ok(metadata) = path.metadata()
    {
        let mut permissions = metadata.permissions();
        #[allow(clippy::permissions_set_readonly_false)]
        permissions.set_readonly(false);
        fs::set_permissions(path, permissions).ok();
    }
}

pub(crate) fn failed(verb: &'static str, path: &Path) -> impl FnOnce(io::Error) -> Error {
    move |cause| Error::Disk {
        verb,
        path: path.to_owned(),
        cause,
    }
}

/// Comes before each change to the disk, so that tests can stop the work anywhere.
fn step() -> io::Result<()> {
    #[cfg(test)]
    crate::tests::step()?;
    Ok(())
}

/// The last part of a path, whether ours or one in the game's list.
pub(crate) fn file_name(path: &str) -> &str {
    path.rsplit(['/', '\\']).next().unwrap_or(path)
}

/// A file's base name, and its extension.
pub(crate) fn split(path: &str) -> (&str, &str) {
    let name = file_name(path);
    name.rsplit_once('.').unwrap_or((name, ""))
}
