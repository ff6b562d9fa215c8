//! The files that were open lately.

use std::path::PathBuf;

use bevy::prelude::*;
use chicane_core::Stored;
use serde::{Deserialize, Serialize};

use crate::OpenDocument;

const MOST: usize = 8;

/// The files that were opened or saved lately, newest first.
#[derive(Resource, Clone, Debug, Default, PartialEq, Eq, Deref, Serialize, Deserialize)]
#[serde(transparent)]
pub struct RecentFiles(Vec<PathBuf>);

impl Stored for RecentFiles {
    const FILE: &str = "recent.ron";
}

pub(crate) fn note(document: Res<OpenDocument>, mut recent: ResMut<RecentFiles>) {
    // RON holds only Unicode.
    let Some(path) = document.path().filter(|path| path.to_str().is_some()) else {
        return;
    };
    if recent.first().is_none_or(|first| first != path) {
        recent.0.retain(|other| other != path);
        recent.0.insert(0, path.to_owned());
        recent.0.truncate(MOST);
    }
}
