//! Models that follow their glTF or OBJ file whenever it is exported again.

use std::{
    collections::BTreeMap,
    fs,
    path::{self, Path, PathBuf},
};

use bevy::prelude::*;
use chicane_core::{DocumentReplaced, EditRequest, Notice, Waker};
use chicane_document::{Watcher, read_mesh};
use chicane_persistence::{Errands, OpenDocument};
use chicane_scene::{DVec3, Edit, Id, Kind};

use crate::watch::Bell;

/// The models of the open map that have a source.
#[derive(Resource, Default)]
pub(crate) struct LinkedMeshes(BTreeMap<Id, Link>);

struct Link {
    source: String,
    path: PathBuf,
    bell: Bell,
    /// One for the file, and one for each that it names. `None` until it has first been read.
    watchers: Option<Vec<Watcher>>,
}

/// What to store as a model's source: a path from the map's folder where there is one, so that
/// the two can move together.
pub fn mesh_source(document: &OpenDocument, file: &Path) -> String {
    let whole = path::absolute(file).unwrap_or_else(|_| file.into());
    let inside = document
        .path()
        .and_then(|map| whole.strip_prefix(map.parent()?).ok());
    match inside {
        Some(inside) => Vec::from_iter(inside.iter().map(|part| part.to_string_lossy())).join("/"),
        None => whole.to_string_lossy().into(),
    }
}

impl LinkedMeshes {
    fn list(&mut self, document: &OpenDocument) {
        let content = document.content();
        let folder = document
            .path()
            .and_then(Path::parent)
            .unwrap_or(Path::new(""));
        let link = |model: Id| {
            let source =
                Some(content.get(model, "source")?.to_string()).filter(|it| !it.is_empty())?;
            let path = folder.join(&source);
            let known = self.0.remove(&model).filter(|link| link.path == path);
            let new = || Link {
                source,
                path,
                bell: Bell::rung(),
                watchers: None,
            };
            Some((model, known.unwrap_or_else(new)))
        };
        self.0 = content
            .ids(Kind::Model)
            .into_iter()
            .filter_map(link)
            .collect();
    }
}

pub(crate) fn follow_meshes(
    mut replaced: MessageReader<DocumentReplaced>,
    document: Res<OpenDocument>,
    (mut links, mut errands): (ResMut<LinkedMeshes>, ResMut<Errands>),
) {
    if replaced.read().count() > 0 {
        links.0.clear();
    }
    if document.in_gesture() {
        return;
    }
    if document.is_changed() {
        links.list(&document);
    }
    for (&model, link) in links.0.iter().filter(|(_, link)| link.bell.has_rung()) {
        // At first, only a file that is newer than the map is news.
        let known_until = link
            .watchers
            .is_none()
            .then(|| document.path().map(PathBuf::from));
        let path = link.path.clone();
        errands.run("Reading a mesh", move |_| {
            let written = |path: &Path| fs::metadata(path).and_then(|it| it.modified()).ok();
            let is_news =
                known_until.is_none_or(|map| map.is_some_and(|map| written(&path) > written(&map)));
            let read = read_mesh(&path);
            move |world: &mut World| {
                let mut watched = vec![path.clone()];
                watched.extend(read.iter().flat_map(|files| files.paths.clone()));
                let Some(source) = watch(world, model, watched).filter(|_| is_news) else {
                    return;
                };
                match read {
                    Ok(files) => {
                        world.write_message_batch(files.warnings.into_iter().map(Notice::warning));
                        world.write_message(EditRequest::Once(Edit::ImportMesh {
                            file: files.file,
                            beside: files.beside,
                            source,
                            at: DVec3::ZERO,
                            replace: Some(model),
                        }));
                    }
                    Err(error) => {
                        world.write_message(Notice::warning(format!(
                            "{error}. The map keeps the mesh that it has."
                        )));
                    }
                }
            }
        });
    }
}

/// Watches these files for a model, and returns its source, unless it no longer follows the first.
fn watch(world: &mut World, model: Id, mut paths: Vec<PathBuf>) -> Option<String> {
    let waker = world.resource::<Waker>().clone();
    let mut links = world.resource_mut::<LinkedMeshes>();
    let link = links
        .0
        .get_mut(&model)
        .filter(|link| link.path == paths[0])?;
    paths.dedup();
    // Somebody else's map names folders that do not exist here, which is no fault.
    let start = |path: &PathBuf| Watcher::new(path, link.bell.clapper(&waker)).ok();
    link.watchers = Some(paths.iter().filter_map(start).collect());
    Some(link.source.clone())
}
