//! The only plugin that changes the document. It turns [`EditRequest`](chicane_core::EditRequest)s
//! into patches, opens and saves files off the main thread, keeps the recovery journal, and asks
//! before anything could be lost.

mod access;
mod edits;
mod files;
mod meshes;
mod recent;
mod recovery;
mod task;
mod title;
mod travelling;

use std::path::PathBuf;

use bevy::prelude::*;
use chicane_core::{DocumentReplaced, EditorSystems, StoredAppExt};
use chicane_document::{Document, Report};
use chicane_scene::Changes;

pub use access::{Choice, Delivery, FileAccess, Page};
pub use recent::RecentFiles;
pub use recovery::Recovery;
pub use task::{Errands, Task};
pub use travelling::TravellingMap;

/// Owns the document. Insert an [`OpenDocument`] before the first frame.
pub struct PersistencePlugin;

impl Plugin for PersistencePlugin {
    fn build(&self, app: &mut App) {
        app.add_message::<Answer>()
            .add_message::<DocumentPatched>()
            .add_message::<ThingsAdded>()
            .add_message::<FileRequest>()
            .add_message::<Verified>()
            .init_resource::<files::Pending>()
            .init_resource::<NextDocument>()
            .init_resource::<FileAccess>()
            .init_resource::<Prompt>()
            .init_resource::<DataFolder>()
            .init_resource::<Archives>()
            .init_resource::<Recovery>()
            .init_resource::<Task>()
            .init_resource::<Unreadable>()
            .init_resource::<Errands>()
            .init_stored::<RecentFiles>()
            .add_systems(Startup, (announce, recovery::look_for_work))
            .add_systems(
                Update,
                (
                    edits::apply,
                    files::advance,
                    edits::publish,
                    recovery::record,
                    recent::note,
                    title::follow,
                )
                    .chain()
                    .in_set(EditorSystems::Apply),
            );
    }
}

fn announce(mut replaced: MessageWriter<DocumentReplaced>) {
    replaced.write(DocumentReplaced);
}

/// The open document. Other plugins can read it, and only this one can change it.
#[derive(Resource, Deref)]
pub struct OpenDocument(Document);

impl OpenDocument {
    /// The document to start with.
    pub fn new(document: Document) -> Self {
        Self(document)
    }
}

/// The bytes have changed this frame, in these parts.
#[derive(Message, Clone, Debug)]
pub struct DocumentPatched(pub Changes);

/// This frame's patch made things that the user will go on to work with.
#[derive(Message, Clone, Copy, Debug)]
pub struct ThingsAdded;

/// Asks for work on files.
#[derive(Message, Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum FileRequest {
    /// Opens a file.
    Open(PathBuf),
    /// Asks which of these files to open.
    OpenOneOf(Vec<PathBuf>),
    /// Opens one of the maps in a pk3.
    OpenMap(PathBuf, String),
    /// Imports the Quake 3 map again, and any later one, with the textures of this folder's pk3s.
    FindTextures(PathBuf),
    /// Makes the edits of a mod file on the open track.
    ApplyMod(PathBuf),
    /// Writes the history as a mod file, which does not become the open file.
    SaveMod(PathBuf),
    /// Adds a glTF or OBJ file to the open map, where that file has it.
    ImportMesh(PathBuf),
    /// Opens the track of Ultimate Stunts again, and any later one, with this data folder.
    ChooseData(PathBuf),
    /// Starts a track of Ultimate Stunts with this data folder.
    NewStuntsTrack(PathBuf),
    /// Looks whether another program has changed the open file.
    CheckDisk,
    /// Verifies the tracks under a folder. A [`Verified`] follows.
    Verify(PathBuf),
    /// Opens one of [`Recovery::offers`].
    Recover(usize),
    /// Deletes one of [`Recovery::offers`].
    DiscardRecovery(usize),
}

/// The report that a [`FileRequest::Verify`] asked for.
#[derive(Message)]
pub struct Verified(pub Report);

/// The question that waits for an [`Answer`], if any.
#[derive(Resource, Clone, Debug, Default, PartialEq, Eq)]
pub struct Prompt(pub Option<Question>);

/// Why the open file cannot be read as it is on disk now. The view shows its last good version.
#[derive(Resource, Clone, Debug, Default, PartialEq, Eq)]
pub struct Unreadable(pub Option<String>);

/// Something that only the user can decide.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Question {
    /// Save the changes before they are closed? [`Answer::No`] discards them.
    SaveFirst,
    /// The file changed on disk, and there are unsaved edits. Load it?
    LoadOutsideChange,
    /// The file changed on disk. Save over it? [`Answer::No`] asks for another name.
    Overwrite,
    /// Where to save? Takes [`Answer::Path`].
    SavePath,
    /// A mod was made for another track, as these words say. Apply it anyway?
    WrongBase(String),
    /// This pk3 holds these maps. Takes [`Answer::Cancel`], and then any [`FileRequest::OpenMap`].
    WhichMap(PathBuf, Vec<String>),
    /// These files came together. Takes [`Answer::Cancel`], and then any [`FileRequest::Open`].
    WhichFile(Vec<PathBuf>),
}

/// The user's answer to the [`Prompt`].
#[derive(Message, Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[allow(missing_docs)]
pub enum Answer {
    Yes,
    No,
    Cancel,
    Path(PathBuf),
}

/// The data folder of Ultimate Stunts, if the user has named one.
#[derive(Resource, Clone, Debug, Default)]
pub struct DataFolder(pub Option<PathBuf>);

/// A document that another plugin has made. It replaces the open one, once that is saved or given up.
#[derive(Resource, Default)]
pub struct NextDocument(pub Option<Document>);

/// The pk3 files and folders that the user has named for Quake 3's textures.
#[derive(Resource, Clone, Debug, Default)]
pub struct Archives(pub Vec<PathBuf>);
