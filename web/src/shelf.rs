//! Where the files that a user gives the page go on the editor's disk.
//!
//! Single files lie together at the top or, where a name is taken there, in the first numbered folder
//! that has room. A zip or a folder gets a new folder. So no file takes the place of another.

use std::{
    collections::BTreeMap,
    io::{self, Cursor, Read},
    path::{Path, PathBuf},
    time::SystemTime,
};

use chicane_disk::memory;
use chicane_document::{EXTENSIONS, IMPORT_EXTENSIONS, MOD_EXTENSION, is_mod};
use chicane_map::package::FOLDER_FILE;
use zip::ZipArchive;

/// Settings and journals. The browser's storage has these paths, so they never change.
pub const USER_FOLDER: &str = "/.chicane";
/// The data folder of Ultimate Stunts.
pub const DATA: &str = "/ultimate-stunts";
/// What is written here is downloaded and forgotten.
pub const DOWNLOADS: &str = "/downloads";

const MOST_BYTES: u64 = 512 << 20;
const MOST_FILES: usize = 20_000;

/// A file from the user.
pub struct Arrival {
    /// Its name, behind those of its folders if a folder was given.
    pub name: PathBuf,
    /// Its contents.
    pub bytes: Vec<u8>,
    /// When it was written.
    pub modified: SystemTime,
    /// Whether the browser lends a handle to it.
    pub has_handle: bool,
    /// Its path on the editor's disk, if that handle came before.
    pub known_as: Option<PathBuf>,
}

/// What became of some arrivals.
#[derive(Debug, Default)]
pub struct Received {
    /// Each file that is now on the disk, and which arrival it is, unless it was in a zip.
    pub files: Vec<(PathBuf, Option<usize>)>,
    /// The folder of the last zip or folder, or else that of the single files.
    pub folder: PathBuf,
}

type Group = Vec<(Arrival, Option<usize>)>;

/// Whether a path has one of these extensions.
pub fn has_extension(path: &Path, extensions: &[&str]) -> bool {
    let own = path.extension().unwrap_or_default();
    extensions.iter().any(|it| own.eq_ignore_ascii_case(it))
}

/// Puts files on the disk. `is_linked` says whether a path there stands for a real file.
pub fn receive(
    arrivals: Vec<Arrival>,
    is_linked: &dyn Fn(&Path) -> bool,
) -> Result<Received, String> {
    let (mut single, mut groups) = (Group::new(), BTreeMap::<PathBuf, Group>::new());
    for (index, mut file) in arrivals.into_iter().enumerate() {
        let top = PathBuf::from_iter(file.name.iter().take(1));
        if top != file.name {
            file.name = file.name.iter().skip(1).collect();
            groups.entry(top).or_default().push((file, Some(index)));
        } else if has_extension(&top, &["zip"]) {
            let files = unzip(&file).map_err(|cause| format!("{}: {cause}", top.display()))?;
            groups.insert(top.with_extension(""), files);
        } else {
            single.push((file, Some(index)));
        }
    }
    let mut received = Received {
        folder: folder_for(&Vec::from_iter(single.iter().map(|it| &it.0)), is_linked),
        files: Vec::new(),
    };
    received.put(single)?;
    for (name, mut files) in groups {
        let data = files.iter().find_map(|it| data_folder_of(&it.0.name));
        received.folder = data
            .as_ref()
            .map_or_else(|| new_folder(&name), |_| DATA.into());
        let inner = data.unwrap_or_else(|| common_folder(files.iter().map(|it| &*it.0.name)));
        files.retain_mut(|(file, _)| {
            let name = file.name.strip_prefix(&inner).map(Path::to_owned);
            name.map(|name| file.name = name).is_ok()
        });
        received.put(files)?;
    }
    Ok(received)
}

fn top_folders() -> impl Iterator<Item = PathBuf> {
    let numbered = (2..).map(|number| format!("/{number}").into());
    ["/".into()].into_iter().chain(numbered)
}

/// The folders that hold single files.
pub fn folders() -> Vec<PathBuf> {
    let is_numbered = |path: &Path| path.to_string_lossy()[1..].parse::<u32>().is_ok();
    let found = memory::walk("/".as_ref(), 1, is_numbered).flatten();
    found
        .filter(|it| memory::metadata(it).is_ok_and(|it| it.is_dir()))
        .collect()
}

/// Where single files go that came together.
pub fn folder_for(files: &[&Arrival], is_linked: &dyn Fn(&Path) -> bool) -> PathBuf {
    let fits = |file: &Arrival, path: PathBuf| match memory::read(&path) {
        Err(error) => error.kind() == io::ErrorKind::NotFound,
        Ok(_) if file.has_handle || is_linked(&path) => file.known_as == Some(path),
        // Where a browser cannot follow a mod, giving it again reloads it.
        Ok(bytes) => bytes == file.bytes || is_mod(&path),
    };
    let has_room = |folder: &PathBuf| {
        !memory::metadata(folder).is_ok_and(|it| it.is_file())
            && files.iter().all(|file| fits(file, folder.join(&file.name)))
    };
    let known = files
        .iter()
        .filter_map(|it| Some(it.known_as.as_ref()?.parent()?.to_owned()));
    known
        .chain(top_folders())
        .find(has_room)
        .unwrap_or_default()
}

fn new_folder(name: &Path) -> PathBuf {
    let own = Path::new("/").join(name);
    let numbered = (2..).map(|number| format!("{} {number}", own.display()).into());
    let is_free = |folder: &PathBuf| {
        memory::metadata(folder).is_err()
            && [USER_FOLDER, DATA, DOWNLOADS]
                .iter()
                .all(|it| folder != Path::new(it))
    };
    [own.clone()]
        .into_iter()
        .chain(numbered)
        .find(is_free)
        .unwrap_or_default()
}

/// The folder above `tiles`, if this file describes a tile of Ultimate Stunts.
fn data_folder_of(file: &Path) -> Option<PathBuf> {
    let tiles = file.parent().filter(|_| has_extension(file, &["conf"]))?;
    let is_tiles = tiles.file_name()?.eq_ignore_ascii_case("tiles");
    Some(tiles.parent().filter(|_| is_tiles)?.into())
}

/// The deepest folder that holds all these files.
pub fn common_folder<'a>(files: impl Iterator<Item = &'a Path>) -> PathBuf {
    let folders = files.filter_map(Path::parent);
    let shared = folders.reduce(|a, b| a.ancestors().find(|it| b.starts_with(it)).unwrap_or(a));
    shared.map(Path::to_owned).unwrap_or_default()
}

fn unzip(zip: &Arrival) -> io::Result<Group> {
    let mut archive = ZipArchive::new(Cursor::new(&zip.bytes))?;
    let too_large = archive.decompressed_size() > Some(MOST_BYTES.into());
    let too_much = || {
        io::Error::other(format!(
            "it holds more than {} MiB or {MOST_FILES} files",
            MOST_BYTES >> 20
        ))
    };
    if too_large || archive.len() > MOST_FILES {
        return Err(too_much());
    }
    let (mut files, mut room) = (Vec::new(), MOST_BYTES);
    for index in 0..archive.len() {
        let entry = archive.by_index(index)?;
        // Windows writes either slash, and macOS adds hidden files of its own.
        let name = entry.name().replace('\\', "/");
        let is_odd = |part: &str| part.is_empty() || part.starts_with('.') || part == "__MACOSX";
        if name.trim_start_matches("./").split('/').any(is_odd) {
            continue;
        }
        room = room.checked_sub(entry.size()).ok_or_else(too_much)?;
        let (size, mut bytes) = (entry.size(), Vec::new());
        // One byte more, so that the end and its checksum are reached.
        if entry.take(size + 1).read_to_end(&mut bytes)? as u64 != size {
            return Err(io::Error::other(format!(
                "{name} is not as long as it says"
            )));
        }
        let name = name.trim_start_matches("./").into();
        files.push((
            Arrival {
                name,
                bytes,
                modified: zip.modified,
                has_handle: false,
                known_as: None,
            },
            None,
        ));
    }
    Ok(files)
}

impl Received {
    fn put(&mut self, files: Group) -> Result<(), String> {
        for (file, index) in files {
            let path = self.folder.join(&file.name);
            // More data is added to what is there, where a track may have been edited.
            let is_track = path.starts_with(DATA) && has_extension(&path, EXTENSIONS);
            if !is_track || memory::metadata(&path).is_err() {
                let put = memory::put(&path, file.bytes, file.modified);
                put.map_err(|cause| format!("{}: {cause}", file.name.display()))?;
            }
            self.files.push((path, index));
        }
        Ok(())
    }

    /// The paths of the files.
    pub fn paths(&self) -> impl Iterator<Item = &Path> + Clone {
        self.files.iter().map(|it| &*it.0)
    }

    /// Whether the data of Ultimate Stunts was among them.
    pub fn has_data(&self) -> bool {
        self.paths().any(|path| path.starts_with(DATA))
    }

    /// What the user may have meant to open. A mod comes with its track, and a track with its data.
    pub fn documents(&self) -> Vec<PathBuf> {
        let is_track =
            |path: &Path| has_extension(path, EXTENSIONS) || has_extension(path, IMPORT_EXTENSIONS);
        let kinds: [&dyn Fn(&Path) -> bool; 4] = [
            &|path| {
                path.to_string_lossy()
                    .to_lowercase()
                    .ends_with(&format!(".{MOD_EXTENSION}"))
            },
            &|path| path.ends_with(FOLDER_FILE) && path.parent() != Some("/".as_ref()),
            &|path| is_track(path) && !path.starts_with(DATA),
            &is_track,
        ];
        let Some(kind) = kinds.iter().find(|kind| self.paths().any(*kind)) else {
            return Vec::new();
        };
        let mut found = Vec::from_iter(self.paths().filter(|path| kind(path)).map(Path::to_owned));
        for path in found.iter_mut().filter(|path| path.ends_with(FOLDER_FILE)) {
            path.pop();
        }
        found.sort();
        found
    }
}

#[cfg(test)]
mod tests;
