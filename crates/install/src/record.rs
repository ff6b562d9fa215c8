//! What Chicane has installed, kept in the game's folder beside the backups.

use std::fs::{self, File, TryLockError};

use serde::{Deserialize, Serialize};

use crate::{
    Report,
    error::{Error, Result},
    folder::{Contents, Folder, failed, file_name},
};

const VERSION: u32 = 1;
pub(crate) const STORE: &str = "Chicane-backup";
pub(crate) const RECORD: &str = "Chicane-backup/installed.ron";
const LOCK: &str = "Chicane-backup/lock";

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Record {
    version: u32,
    pub tracks: Vec<Entry>,
    /// The folders that had to be made, outermost first.
    pub folders: Vec<String>,
    /// The game's list of tracks, while any is added to it.
    pub list: Option<Placed>,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Entry {
    pub name: String,
    /// The name of the file that it came from.
    pub source: String,
    pub files: Vec<Placed>,
    /// If it is added to the game's list, the hashes of what we wrote there.
    pub listed: Vec<String>,
}

/// A file that we wrote, or were about to.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Placed {
    pub path: String,
    /// The hash of what was there first.
    pub original: Option<String>,
    /// The hashes of what we wrote. There are several only while it is being replaced.
    pub written: Vec<String>,
}

impl Record {
    pub fn read(folder: &Folder) -> Result<Self> {
        #[derive(Deserialize)]
        struct Header {
            version: u32,
        }
        let Some(file) = folder.read(RECORD)? else {
            return Ok(Self::default());
        };
        let text = String::from_utf8_lossy(&file.bytes);
        let text = text.trim_start_matches('\u{feff}');
        let damaged = |error| folder.bad(RECORD, format!("it is damaged at {error}"));
        let Header { version } = ron::from_str(text).map_err(damaged)?;
        if version > VERSION {
            let cause = format!("it is of version {version}, from a newer Chicane");
            return Err(folder.bad(RECORD, cause));
        }
        let record: Self = ron::from_str(text).map_err(damaged)?;
        let files = record.files().chain(&record.list);
        let names = files.flat_map(|file| [Some(file.path.clone()), file.backup()]);
        for name in names.flatten().chain(record.folders.iter().cloned()) {
            folder.path(&name).map_err(|it| folder.bad(RECORD, it))?;
        }
        Ok(record)
    }

    pub fn write(&mut self, folder: &Folder) -> Result<()> {
        if self.tracks.is_empty() {
            return folder.remove(RECORD);
        }
        self.version = VERSION;
        let text = ron::ser::to_string_pretty(self, Default::default());
        let text = text.map_err(|error| folder.bad(RECORD, error))?;
        folder.write(RECORD, text.as_bytes(), None)
    }

    pub fn files(&self) -> impl Iterator<Item = &Placed> {
        self.tracks.iter().flat_map(|track| &track.files)
    }

    pub fn position(&self, name: &str) -> Option<usize> {
        let mut tracks = self.tracks.iter();
        tracks.position(|track| track.name.eq_ignore_ascii_case(name))
    }
}

impl Placed {
    pub fn new(path: &str, found: Option<&Contents>) -> Self {
        Self {
            path: path.into(),
            original: found.map(|found| found.hash.clone()),
            written: Vec::new(),
        }
    }

    /// The hash is in the name, so no backup can ever replace one that differs.
    pub fn backup(&self) -> Option<String> {
        let hash: String = self.original.as_ref()?.chars().take(16).collect();
        Some(format!("{STORE}/{}.{hash}.orig", file_name(&self.path)))
    }

    /// The backup, if it is whole.
    pub fn read_backup(&self, folder: &Folder) -> Result<Option<Contents>> {
        let backup = self.backup().map(|name| folder.read(&name)).transpose()?;
        Ok(backup.flatten().filter(|it| self.is_original(it)))
    }

    /// Copies the file to its backup, if it is still the original and has none.
    pub fn back_up(&self, folder: &Folder, found: &Contents, report: &mut Report) -> Result<()> {
        if let Some(backup) = self.backup()
            && self.is_original(found)
            && self.read_backup(folder)?.is_none()
        {
            folder.write(&backup, &found.bytes, Some(&found.metadata))?;
            report.backups.push(backup);
        }
        Ok(())
    }

    pub fn is_original(&self, found: &Contents) -> bool {
        self.original.as_ref() == Some(&found.hash)
    }

    /// Whether somebody else wrote it.
    pub fn is_foreign(&self, found: &Contents) -> bool {
        !self.is_original(found) && !self.written.contains(&found.hash)
    }
}

/// Keeps other Chicanes out of the folder, and leaves no trace once nothing is installed.
pub(crate) struct Lock<'a>(&'a Folder, Option<File>);

impl<'a> Lock<'a> {
    pub fn take(folder: &'a Folder) -> Result<Self> {
        let (store, path) = (folder.path(STORE)?, folder.path(LOCK)?);
        fs::create_dir_all(&store).map_err(failed("make", &store))?;
        let mut options = File::options();
        let file = options.write(true).create(true).truncate(false).open(&path);
        let file = file.map_err(failed("make", &path))?;
        // A disk that has no locks is no reason to refuse.
        if let Err(TryLockError::WouldBlock) = file.try_lock() {
            let busy = format!("another Chicane is at work in {}", store.display());
            return Err(Error::Refused(busy));
        }
        Ok(Self(folder, Some(file)))
    }
}

impl Drop for Lock<'_> {
    fn drop(&mut self) {
        let Self(folder, file) = self;
        folder.sweep(RECORD);
        if !folder.shown(RECORD).exists() {
            folder.remove(LOCK).ok();
            file.take();
            folder.prune(STORE);
        }
    }
}
