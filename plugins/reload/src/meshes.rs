//! Models that follow their glTF or OBJ file whenever it is exported again, and grids that follow
//! their tile set's.

use std::{
    collections::BTreeMap,
    path::{Path, PathBuf},
    slice,
};

use bevy::prelude::*;
use chicane_core::{DocumentReplaced, EditRequest, Notice, Waker};
use chicane_disk as disk;
use chicane_document::{
    FollowedMesh, FollowedTileSet, MeshFiles, OpenError, Watcher, read_mesh, read_tile_set,
};
use chicane_persistence::{Errands, OpenDocument};
use chicane_scene::{Edit, Id};

use crate::watch::Bell;

#[derive(Clone, PartialEq)]
enum Followed {
    Mesh(FollowedMesh),
    TileSet(FollowedTileSet),
}

impl Followed {
    fn id(&self) -> Id {
        match self {
            Self::Mesh(mesh) => mesh.model,
            Self::TileSet(set) => Id::Piece(set.grid),
        }
    }

    fn path(&self) -> &PathBuf {
        match self {
            Self::Mesh(mesh) => &mesh.path,
            Self::TileSet(set) => &set.path,
        }
    }

    fn noun(&self) -> &'static str {
        match self {
            Self::Mesh(_) => "mesh",
            Self::TileSet(_) => "tile set",
        }
    }

    fn read(&self) -> Result<MeshFiles, OpenError> {
        match self {
            Self::Mesh(mesh) => read_mesh(&mesh.path),
            Self::TileSet(set) => read_tile_set(&set.path),
        }
    }

    fn reload(&self, files: MeshFiles) -> Edit {
        match self {
            Self::Mesh(mesh) => files.reload(mesh),
            Self::TileSet(set) => files.reload_tile_set(set),
        }
    }
}

/// The models and grids of the open map that have a source.
#[derive(Resource, Default)]
pub(crate) struct LinkedMeshes(BTreeMap<Id, Link>);

struct Link {
    followed: Followed,
    bell: Bell,
    /// The file and those that it names, with their watchers. `None` until it has first been read.
    watchers: Option<(Vec<PathBuf>, Vec<Watcher>)>,
}

impl LinkedMeshes {
    fn list(&mut self, document: &OpenDocument) {
        let link = |followed: Followed| {
            let known = self
                .0
                .remove(&followed.id())
                .filter(|link| link.followed == followed);
            let model = followed.id();
            (
                model,
                known.unwrap_or_else(|| Link {
                    followed,
                    bell: Bell::rung(),
                    watchers: None,
                }),
            )
        };
        let meshes = document.followed_meshes().into_iter().map(Followed::Mesh);
        let sets = document
            .followed_tile_sets()
            .into_iter()
            .map(Followed::TileSet);
        self.0 = meshes.chain(sets).map(link).collect();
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
    for link in links.0.values().filter(|link| link.bell.has_rung()) {
        // At first, only a file that is newer than the map is news.
        let known_until = link
            .watchers
            .is_none()
            .then(|| document.path().map(PathBuf::from));
        let followed = link.followed.clone();
        errands.run("Reading a linked file", move |_| {
            let written = |path: &Path| disk::metadata(path).and_then(|it| it.modified()).ok();
            let is_newer = |map: PathBuf| written(followed.path()) > written(&map);
            let is_news = known_until.is_none_or(|map| map.is_some_and(is_newer));
            let read = followed.read();
            move |world: &mut World| {
                let paths = read
                    .as_ref()
                    .map_or(slice::from_ref(followed.path()), |files| &files.paths);
                if watch(world, &followed, paths) && is_news {
                    reload(world, &followed, read);
                }
            }
        });
    }
}

/// Watches these files for a model or grid. False if it no longer follows them.
fn watch(world: &mut World, followed: &Followed, paths: &[PathBuf]) -> bool {
    let waker = world.resource::<Waker>().clone();
    let mut links = world.resource_mut::<LinkedMeshes>();
    let Some(link) = links
        .0
        .get_mut(&followed.id())
        .filter(|link| link.followed == *followed)
    else {
        return false;
    };
    if link
        .watchers
        .as_ref()
        .is_none_or(|(watched, _)| watched != paths)
    {
        // Somebody else's map names folders that do not exist here, which is no fault.
        let start = |path: &PathBuf| Watcher::new(path, link.bell.clapper(&waker)).ok();
        link.watchers = Some((paths.into(), paths.iter().filter_map(start).collect()));
    }
    true
}

fn reload(world: &mut World, followed: &Followed, read: Result<MeshFiles, OpenError>) {
    match read {
        Ok(files) => {
            let named = |warning| Notice::warning(format!("{}: {warning}", files.file.file));
            world.write_message_batch(files.warnings.iter().map(named));
            world.write_message(EditRequest::Once(followed.reload(files)));
        }
        Err(error) => {
            world.write_message(Notice::warning(format!(
                "{error}. The map keeps the {} that it has.",
                followed.noun()
            )));
        }
    }
}
