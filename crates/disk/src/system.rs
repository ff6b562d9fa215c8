//! The computer's own files.

pub use std::{
    fs::{
        File, Metadata, canonicalize, create_dir, create_dir_all, metadata, read, read_dir,
        read_link, read_to_string, remove_file,
    },
    path::absolute,
};
use std::{
    io,
    path::{Path, PathBuf},
};

use tempfile::{Builder, NamedTempFile};
use walkdir::WalkDir;

use crate::Walked;

/// A new file that is removed when this is dropped, unless it has been kept.
#[derive(Debug)]
pub struct Temporary(NamedTempFile);

impl Temporary {
    /// One with ordinary permissions, and six random letters between the two ends of its name.
    pub fn new_in(folder: &Path, prefix: &str, suffix: &str) -> io::Result<Self> {
        let mut builder = Builder::new();
        let builder = builder.prefix(prefix).suffix(suffix);
        let made = builder.make_in(folder, |path| File::create_new(path));
        made.map(Self)
    }

    /// The same, but for its owner's eyes only. Windows marks it as temporary until it is kept.
    pub fn private_in(folder: &Path, prefix: &str, suffix: &str) -> io::Result<Self> {
        let mut builder = Builder::new();
        let made = builder.prefix(prefix).suffix(suffix).tempfile_in(folder);
        made.map(Self)
    }

    /// The open file.
    pub fn as_file(&self) -> &File {
        self.0.as_file()
    }

    /// Puts it in the place of `path`, in one step.
    pub fn persist(mut self, path: &Path) -> io::Result<()> {
        // Unlike tempfile's own, this replaces a file that another program is reading on Windows.
        std::fs::rename(self.0.path(), path)?;
        self.0.disable_cleanup(true);
        Ok(())
    }

    /// The same, unless something is there.
    pub fn persist_noclobber(self, path: &Path) -> io::Result<()> {
        Ok(self.0.persist_noclobber(path).map(drop)?)
    }

    /// Keeps it, open and where it is.
    pub fn keep(self) -> io::Result<(File, PathBuf)> {
        Ok(self.0.keep()?)
    }
}

/// `root` and what is up to `depth` levels below it, each folder before its contents, in
/// alphabetical order. It follows no link, and leaves out what `enter` refuses.
pub fn walk(
    root: &Path,
    depth: usize,
    enter: impl Fn(&Path) -> bool,
) -> impl Iterator<Item = Walked> {
    let walk = WalkDir::new(root).max_depth(depth).sort_by_key(|entry| {
        let name = entry.file_name();
        (name.to_ascii_lowercase(), name.to_owned())
    });
    let entered = (walk.into_iter()).filter_entry(move |it| it.depth() == 0 || enter(it.path()));
    entered.map(move |entry| match entry {
        Ok(entry) => Ok(entry.into_path()),
        Err(error) => {
            let path = error.path().unwrap_or(root).to_owned();
            let cause = error.into_io_error();
            Err((path, cause.unwrap_or(io::ErrorKind::Other.into())))
        }
    })
}
