//! Importing a mesh, which is read off the main thread.

use std::path::{Path, PathBuf};

use bevy::prelude::*;
use chicane_core::{EditRequest, Notice};
use chicane_document::read_mesh;
use chicane_scene::DVec3;

use crate::Errands;

/// The mesh lies where its file has it, so that several from one scene fit together.
pub(crate) fn import(errands: &mut Errands, path: PathBuf, map: Option<&Path>) {
    let map = map.map(PathBuf::from);
    errands.run("Reading the mesh", move |_| {
        let read = read_mesh(&path);
        move |world: &mut World| match read {
            Ok(files) => {
                let named = |warning| Notice::warning(format!("{}: {warning}", files.file.file));
                world.write_message_batch(files.warnings.iter().map(named));
                world.write_message(Notice::info(format!(
                    "{} lies where its file has it. \"Bring to the pointer\" fetches it.",
                    files.file.file
                )));
                world.write_message(EditRequest::Once(files.import(map.as_deref(), DVec3::ZERO)));
            }
            Err(error) => _ = world.write_message(Notice::error(error)),
        }
    });
}
