//! Why a track was not installed or uninstalled.

use std::{io, path::PathBuf};

pub(crate) type Result<T> = std::result::Result<T, Error>;

/// Why the work was refused, or stopped. Nothing has been lost.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs)]
pub enum Error {
    #[error("{} is not POD's folder: it holds neither Data nor the game's program", .0.display())]
    NotAGame(PathBuf),
    /// Forcing the work gets past this.
    #[error("{} has been changed since Chicane installed {name}", .path.display())]
    Changed { name: String, path: PathBuf },
    /// Forcing the work gets past this.
    #[error("the backup {} is missing or damaged", .0.display())]
    NoBackup(PathBuf),
    #[error("{name:?} cannot be a track's name in the game: {cause}")]
    BadName { name: String, cause: &'static str },
    #[error("{}: {cause}", .path.display())]
    BadFile { path: PathBuf, cause: String },
    #[error("cannot {verb} {}: {cause}", .path.display())]
    Disk {
        verb: &'static str,
        path: PathBuf,
        cause: io::Error,
    },
    /// Any other cause, in words for the user.
    #[error("{0}")]
    Refused(String),
}

impl Error {
    /// Whether the same work would go ahead if it were forced.
    pub fn can_be_forced(&self) -> bool {
        matches!(self, Self::Changed { .. } | Self::NoBackup(_))
    }
}
