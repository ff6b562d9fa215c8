//! Resources that outlast the program, each in a versioned RON file of the user's folder.

use std::{
    io::{self, Write},
    path::{Path, PathBuf},
};

use bevy::{ecs::component::Mutable, prelude::*};
use chicane_disk as disk;
use serde::{Deserialize, Serialize, de::DeserializeOwned};

use crate::Notice;

const LIMIT_BYTES: u64 = 1 << 20;

/// Where settings and recovery journals are kept. Without one, nothing is kept.
#[derive(Resource, Clone, Debug, Default)]
pub struct UserFolder(pub Option<PathBuf>);

impl UserFolder {
    /// A path in it.
    pub fn join(&self, name: &str) -> Option<PathBuf> {
        self.0.as_ref().map(|folder| folder.join(name))
    }
}

/// A resource that is read at the start, and written whenever it has changed.
pub trait Stored:
    Resource<Mutability = Mutable> + Default + Clone + PartialEq + Serialize + DeserializeOwned
{
    /// Its file's name.
    const FILE: &str;
    /// The version of its format.
    const VERSION: u32 = 1;
}

/// Adds [`Stored`] resources to an app.
pub trait StoredAppExt {
    /// Reads the resource from its file, and keeps the file up to date.
    fn init_stored<T: Stored>(&mut self) -> &mut Self;
}

#[derive(Serialize, Deserialize)]
struct Versioned<T> {
    version: u32,
    data: T,
}

#[derive(Debug, thiserror::Error)]
pub(crate) enum StoreError {
    #[error(transparent)]
    Io(#[from] io::Error),
    #[error("line {}, column {}: {}", .0.span.start.line, .0.span.start.col, .0.code)]
    Syntax(#[from] Box<ron::error::SpannedError>),
    #[error("it has version {0}, from a newer Chicane")]
    Newer(u32),
    #[error("it is larger than 1 MiB")]
    TooLarge,
    #[error("it is empty")]
    Empty,
    #[error(transparent)]
    NotText(#[from] chicane_scene::NotText),
}

/// The file's text, or `None` if there is no such file.
pub(crate) fn read_text(path: &Path) -> Result<Option<String>, StoreError> {
    match disk::metadata(path) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(None),
        Ok(metadata) if metadata.len() > LIMIT_BYTES => Err(StoreError::TooLarge),
        _ => Ok(Some(chicane_scene::text(&disk::read(path)?)?.into())),
    }
}

pub(crate) fn parse<T: DeserializeOwned>(text: &str, newest: u32) -> Result<T, StoreError> {
    #[derive(Deserialize)]
    struct Header {
        version: u32,
    }
    let text = text.trim_start_matches('\u{feff}');
    if text.trim().is_empty() {
        return Err(StoreError::Empty);
    }
    match ron::from_str(text) {
        Ok(Header { version }) if version > newest => Err(StoreError::Newer(version)),
        _ => Ok(ron::from_str(text).map_err(Box::new)?),
    }
}

fn write<T: Stored>(path: &Path, data: &T) -> io::Result<()> {
    let text = ron::ser::to_string_pretty(
        &Versioned {
            version: T::VERSION,
            data,
        },
        default(),
    );
    let folder = path.parent().unwrap_or(path);
    disk::create_dir_all(folder)?;
    let new = disk::Temporary::new_in(folder, ".tmp", "")?;
    new.as_file()
        .write_all(text.map_err(io::Error::other)?.as_bytes())?;
    new.persist(path)
}

impl StoredAppExt for App {
    fn init_stored<T: Stored>(&mut self) -> &mut Self {
        let Some(path) = self.world().resource::<UserFolder>().join(T::FILE) else {
            return self.init_resource::<T>();
        };
        let read = read_text(&path).and_then(|text| {
            text.map(|text| parse::<Versioned<T>>(&text, T::VERSION))
                .transpose()
        });
        let mut written = match read {
            Ok(found) => found.map(|found| found.data).unwrap_or_default(),
            Err(error) => {
                // It is not written over either: a newer editor, or the user, may still want it.
                let text = format!(
                    "{}: {error}. It is left alone; mend or delete it.",
                    path.display()
                );
                self.world_mut().write_message(Notice::warning(text));
                return self.init_resource::<T>();
            }
        };
        self.insert_resource(written.clone());
        let save = move |data: Res<T>,
                         mouse: Res<ButtonInput<MouseButton>>,
                         mut notices: MessageWriter<Notice>| {
            let dragging = mouse.get_pressed().len() > 0;
            if !dragging && *data != written {
                written = data.clone();
                if let Err(error) = write(&path, &written) {
                    notices.write(Notice::warning(format!(
                        "Cannot write {}: {error}",
                        path.display()
                    )));
                }
            }
        };
        self.add_systems(Last, save)
    }
}
