//! All that differs in a browser, where the editor's files are in memory and only the page can reach
//! the user's.

use std::{path::PathBuf, sync::Arc};

use bevy::prelude::*;
use chicane_core::Reply;

/// The way to the user's files. On the desktop there is no page, since paths lead straight to them.
#[derive(Resource, Clone, Default)]
pub struct FileAccess(pub Option<Arc<dyn Page>>);

/// Carries files between the user and the editor's disk.
pub trait Page: Send + Sync {
    /// Whether the user can choose a real file to write, with [`Choice::Place`].
    fn writes_in_place(&self) -> bool;

    /// The folders in which it has put the files that it was given.
    fn folders(&self) -> Vec<PathBuf>;

    /// Lets the user choose, and replies with the path that it has on the editor's disk, if any.
    fn choose(&self, choice: Choice, reply: Reply<PathBuf>);

    /// Takes all that has been written to the user. If that fails, it is unwritten again.
    fn deliver(&self, reply: Reply<Result<Delivery, String>>);
}

/// What the user is to choose.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Choice {
    /// Anything that could be dropped. The page opens it as it would then, and does not reply.
    Document,
    /// A file with one of these extensions, and any files that it needs.
    File(Vec<&'static str>),
    /// A folder to read.
    Folder,
    /// A zip of the data folder of Ultimate Stunts.
    Data,
    /// Some pk3s. The reply is their folder.
    Archives,
    /// A real file to write, with the name that is offered.
    Place(String),
    /// A file of this name that is downloaded whenever it is written, and stays on the disk.
    KeptDownload(String),
    /// One that is forgotten once it is downloaded.
    Download(String),
}

/// How written files have reached the user.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Delivery {
    /// Over the real file. Its backup, if one was made, is a download.
    InPlace,
    /// As a download, which replaces nothing.
    Download,
}
