//! Carries files between the user, the editor's disk and the browser's storage.

use std::{
    cell::RefCell,
    path::{Path, PathBuf},
};

use bevy::prelude::*;
use chicane_core::{CurrentScene, Notice, Reply};
use chicane_disk::memory::{self, Change};
use chicane_document::{is_mesh, is_mod};
use chicane_persistence::{Choice, DataFolder, Delivery, FileRequest, Page, Recovery, Task};
use js_sys::{Array, futures::spawn_local};
use wasm_bindgen::prelude::*;

use crate::{
    app::post,
    parcel::{self, is_backup},
    scripts::{self, Given},
    shelf::{self, Arrival, DATA, DOWNLOADS, Received, USER_FOLDER, has_extension},
};

thread_local! {
    /// What has been written for the user, and not yet delivered.
    static WRITTEN: RefCell<Vec<Change>> = RefCell::default();
}

pub struct Browser;

impl Page for Browser {
    fn writes_in_place(&self) -> bool {
        scripts::has_pickers()
    }

    fn folders(&self) -> Vec<PathBuf> {
        shelf::folders()
    }

    fn choose(&self, choice: Choice, reply: Reply<PathBuf>) {
        spawn_local(async move {
            let files = |extensions: &[&str]| {
                scripts::pick_files(extensions.iter().map(|&it| it.into()).collect())
            };
            let picked = match &choice {
                Choice::Download(name) => {
                    memory::create_dir_all(DOWNLOADS).ok();
                    return reply.send(Path::new(DOWNLOADS).join(name));
                }
                Choice::KeptDownload(name) => {
                    let new = Arrival {
                        name: name.into(),
                        bytes: Vec::new(),
                        modified: chicane_disk::now(),
                        has_handle: true,
                        known_as: None,
                    };
                    return reply.send(place(&new));
                }
                Choice::Place(name) => scripts::pick_place(name).await,
                Choice::Folder => scripts::pick_folder().await,
                Choice::Data => files(&["zip"]).await,
                Choice::Archives => files(&["pk3"]).await,
                // A mesh, a mod or a tile set may need any other file beside it.
                Choice::File(wanted) if !wanted.iter().any(|it| ["obj", "ron"].contains(it)) => {
                    files(wanted).await
                }
                _ => files(&[]).await,
            };
            post(move |world| match picked.map(given) {
                Ok(given) if given.is_empty() => {}
                Ok(given) => match take(world, &choice, &given) {
                    Ok(path) => path
                        .into_iter()
                        .zip([reply])
                        .for_each(|(path, reply)| reply.send(path)),
                    Err(words) => _ = world.write_message(Notice::error(words)),
                },
                Err(thrown) => _ = world.write_message(Notice::error(scripts::cause(thrown))),
            });
        });
    }

    fn deliver(&self, reply: Reply<Result<Delivery, String>>) {
        sort_changes();
        let written = WRITTEN.take();
        spawn_local(async { reply.send(deliver(written).await) });
    }
}

fn given(list: JsValue) -> Vec<Given> {
    Array::from(&list)
        .iter()
        .map(JsCast::unchecked_into)
        .collect()
}

fn text(path: &Path) -> &str {
    // Every path here was made of a script's strings.
    path.to_str().unwrap_or_default()
}

fn is_linked(path: &Path) -> bool {
    scripts::is_linked(text(path))
}

/// Where a file is to be written that will stay on the editor's disk.
fn place(file: &Arrival) -> PathBuf {
    let folder = shelf::folder_for(&[file], &is_linked);
    // If this fails, so does the write, which says why.
    memory::create_dir_all(&folder).ok();
    folder.join(&file.name)
}

/// Takes the files that were dropped on the page.
#[wasm_bindgen]
pub fn dropped(list: JsValue) {
    post(move |world| {
        let taken = take(world, &Choice::Document, &given(list));
        world.write_message_batch(taken.err().map(Notice::error));
    });
}

/// Puts a stored file, or one that another program has changed, on the editor's disk.
#[wasm_bindgen]
pub fn put(path: &str, bytes: Vec<u8>, modified: f64) -> Result<(), JsError> {
    // A save that this overtakes must still be seen, so that it can fail.
    sort_changes();
    Ok(memory::put(path.as_ref(), bytes, scripts::time(modified))?)
}

/// Shelves what the user gave, and returns the path that was asked for.
fn take(world: &mut World, choice: &Choice, given: &[Given]) -> Result<Option<PathBuf>, String> {
    let arrivals = Vec::from_iter(given.iter().map(|it| Arrival {
        name: it.name().into(),
        bytes: it.bytes(),
        modified: scripts::time(it.modified()),
        has_handle: it.handle().is_object(),
        known_as: it.known_as().map(PathBuf::from),
    }));
    if let (Choice::Place(_), [file]) = (choice, &arrivals[..]) {
        let path = place(file);
        scripts::link(text(&path), &given[0]);
        return Ok(Some(path));
    }
    let received = shelf::receive(arrivals, &is_linked)?;
    for (path, index) in &received.files {
        scripts::keep(text(path), 0, memory::read(path).unwrap_or_default(), false);
        index
            .iter()
            .for_each(|&index| scripts::link(text(path), &given[index]));
    }
    Ok(Some(match choice {
        Choice::Document => {
            open_received(world, &received);
            return Ok(None);
        }
        Choice::Data if received.has_data() => DATA.into(),
        Choice::Data => {
            return Err(format!(
                "{} is not a zip of the data folder of Ultimate Stunts, which holds tiles",
                given[0].name()
            ));
        }
        Choice::File(wanted) => {
            let found = received.paths().find(|path| has_extension(path, wanted));
            found
                .ok_or_else(|| format!("Choose a file that ends in {}", wanted.join(", ")))?
                .into()
        }
        _ => received.folder,
    }))
}

fn open_received(world: &mut World, received: &Received) {
    let (scene, documents) = (world.resource::<CurrentScene>(), received.documents());
    let meshes = Vec::from_iter(
        received
            .paths()
            .filter(|path| is_mesh(path))
            .map(PathBuf::from),
    );
    let is_only_data = received.has_data() && received.paths().all(|path| path.starts_with(DATA));
    let first = received.paths().next();
    let requests = match (&documents[..], first) {
        _ if is_only_data && scene.only_tiles => vec![FileRequest::ChooseData(DATA.into())],
        ([], _) if is_only_data => vec![FileRequest::NewStuntsTrack(DATA.into())],
        ([only], _) => vec![FileRequest::Open(only.clone())],
        ([_, ..], _) => vec![FileRequest::OpenOneOf(documents)],
        _ if scene.is_map() && !meshes.is_empty() => {
            meshes.into_iter().map(FileRequest::ImportMesh).collect()
        }
        ([], Some(only))
            if received.files.len() == 1
                && (is_mod(only) || !has_extension(only, &["png", "jpg", "jpeg"])) =>
        {
            vec![FileRequest::Open(only.into())]
        }
        _ => {
            world.write_message(Notice::info(
                "None of that is a track. It is kept, for a mod or a map that names it.",
            ));
            Vec::new()
        }
    };
    if received.has_data() {
        world.insert_resource(DataFolder(Some(DATA.into())));
    }
    world.write_message_batch(requests);
}

/// Stores settings and journals at once, and sets the rest aside for delivery.
fn sort_changes() {
    for change in memory::take_changes() {
        match change.added {
            None => scripts::forget(text(&change.path)),
            Some(added) if change.path.starts_with(USER_FOLDER) => {
                scripts::keep(text(&change.path), change.kept, added, true)
            }
            Some(_) => WRITTEN.with_borrow_mut(|written| written.push(change)),
        }
    }
}

/// A task has its files delivered when it ends. This is for others, such as a picture.
pub fn keep_changes(task: Res<Task>) {
    sort_changes();
    if !task.is_running() && WRITTEN.with_borrow(|written| !written.is_empty()) {
        let written = WRITTEN.take();
        spawn_local(async {
            if let Err(cause) = deliver(written).await {
                post(|world| _ = world.write_message(Notice::error(cause)));
            }
        });
    }
}

async fn deliver(written: Vec<Change>) -> Result<Delivery, String> {
    let is_overtaken = |change: &Change| memory::read(&change.path).ok() != change.added;
    let file = |change: &Change| Some((change.path.clone(), change.added.clone()?));
    let sent = match written.iter().any(is_overtaken) {
        true => Err("another program has just changed the file".into()),
        false => send(written.iter().filter_map(file).collect()).await,
    };
    for change in written.into_iter().filter(|it| !is_overtaken(it)) {
        match change.added {
            _ if change.path.starts_with(DOWNLOADS) => {}
            Some(added) if sent.is_ok() => {
                scripts::keep(text(&change.path), change.kept, added, true)
            }
            _ => change.revert(),
        }
    }
    memory::remove(DOWNLOADS.as_ref());
    sent
}

async fn send(files: Vec<(PathBuf, Vec<u8>)>) -> Result<Delivery, String> {
    let (linked, mut others): (Vec<_>, Vec<_>) = files.into_iter().partition(|it| is_linked(&it.0));
    let delivery = match linked.is_empty() {
        true => Delivery::Download,
        false => Delivery::InPlace,
    };
    for (path, _) in &linked {
        scripts::prepare_to_write(text(path))
            .await
            .map_err(scripts::cause)?;
    }
    // A download replaces nothing, so it needs no backup.
    others.retain(|it| delivery == Delivery::InPlace || !is_backup(&it.0));
    if !others.is_empty() {
        let (name, bytes) = parcel::pack(others).map_err(|cause| cause.to_string())?;
        scripts::download(&name, bytes);
    }
    for (path, bytes) in linked {
        scripts::write_in_place(text(&path), bytes)
            .await
            .map_err(scripts::cause)?;
    }
    Ok(delivery)
}

/// A file from an earlier visit is opened from storage, and then reloads if the real one is newer.
pub fn refresh_opened(mut requests: MessageReader<FileRequest>, recovery: Res<Recovery>) {
    for request in requests.read() {
        let path = match request {
            FileRequest::Open(path) => Some(&**path),
            FileRequest::Recover(index) => recovery.offers().get(*index).and_then(|it| it.path()),
            _ => None,
        };
        path.into_iter()
            .for_each(|path| scripts::ask_to_read(text(path)));
    }
}
