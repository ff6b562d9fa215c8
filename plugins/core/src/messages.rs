//! What the plugins tell each other.

use std::path::PathBuf;

use bevy::prelude::*;
use chicane_scene::{Changes, Edit};

use crate::Viewpoint;

/// Asks the persistence plugin to change the document. One gesture is one undo step.
#[derive(Message, Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum EditRequest {
    /// A whole step.
    Once(Edit),
    /// A drag so far, measured from its start. It replaces what the gesture held.
    Drag(Edit),
    /// One more dab of a stroke.
    Dab(Edit),
    /// Ends the gesture and keeps it.
    Finish,
    /// Ends the gesture and takes it back.
    Cancel,
    /// Undoes or redoes until this many steps are applied.
    JumpTo(usize),
}

/// The gesture was ended by something other than its tool: undo, Esc, a save or an error.
/// The tool must not go on with it.
#[derive(Message, Clone, Copy, Debug)]
pub struct GestureCancelled;

/// Another document has been opened.
#[derive(Message, Clone, Copy, Debug)]
pub struct DocumentReplaced;

/// These parts of the [`CurrentScene`](crate::CurrentScene) have just been read again.
#[derive(Message, Clone, Debug)]
pub struct SceneChanged(pub Changes);

/// Asks for a PNG of the scene. A [`Notice`] says how it went, a few frames later.
#[derive(Message, Clone, Debug)]
pub struct SavePicture {
    /// Where from.
    pub viewpoint: Viewpoint,
    /// Its width and height.
    pub size: UVec2,
    /// Where to write it.
    pub path: PathBuf,
}

impl SavePicture {
    /// The largest texture that every desktop adapter allows.
    pub const LARGEST_SIDE: u32 = 8192;
}

/// A sentence for the user, shown as a toast and kept in the log.
#[derive(Message, Clone, Debug, PartialEq, Eq)]
#[allow(missing_docs)]
pub struct Notice {
    pub level: Level,
    pub text: String,
}

/// How much a [`Notice`] matters.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[allow(missing_docs)]
pub enum Level {
    Info,
    Warning,
    Error,
}

impl Notice {
    /// Something was done.
    pub fn info(text: impl ToString) -> Self {
        Self {
            level: Level::Info,
            text: text.to_string(),
        }
    }

    /// Something is odd, and nothing is lost.
    pub fn warning(text: impl ToString) -> Self {
        Self {
            level: Level::Warning,
            text: text.to_string(),
        }
    }

    /// Something was not done.
    pub fn error(text: impl ToString) -> Self {
        Self {
            level: Level::Error,
            text: text.to_string(),
        }
    }
}
