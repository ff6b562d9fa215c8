//! The zips that a game's files come in.

use std::{
    collections::BTreeMap,
    io::{self, BufReader, Cursor, Read, Seek, SeekFrom, Write},
    path::{Path, PathBuf},
    sync::Arc,
};

use chicane_disk::{self as disk, File};
use zip::{CompressionMethod, System, ZipArchive, ZipWriter, write::SimpleFileOptions};

/// The most bytes that one entry may unpack to.
pub(crate) const MAX_ENTRY_BYTES: u64 = 256 << 20;
/// The most bytes that all entries of one archive may unpack to.
pub(crate) const MAX_ARCHIVE_BYTES: u64 = 4 << 30;
/// The most entries of one archive, and files of one folder.
pub(crate) const MAX_ENTRIES: usize = 65_535;
/// An entry that unpacks to more than this must not be [`MAX_RATIO`] times its packed size.
const SMALL_BYTES: u64 = 32 << 20;
const MAX_RATIO: u64 = 200;
/// The folders of a game that hold what a map needs, and how deep they are searched.
const FOLDERS: [&str; 6] = ["env", "levelshots", "maps", "models", "scripts", "textures"];
const MOST_DEPTH: usize = 8;

/// What is wrong with an archive.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{cause}")]
#[non_exhaustive]
pub struct Pk3Error {
    /// The archive or folder, which the message does not name.
    pub archive: PathBuf,
    /// What is wrong with it. It names the entry.
    pub cause: String,
}

fn fault(archive: &Path, cause: impl ToString) -> Pk3Error {
    Pk3Error {
        archive: archive.into(),
        cause: cause.to_string(),
    }
}

/// Archives and folders as one tree, whose paths match in any letter case. What is added later wins.
#[derive(Clone, Default)]
pub struct Files {
    archives: Vec<(PathBuf, ZipArchive<Input>)>,
    places: BTreeMap<String, Place>,
}

#[derive(Clone)]
enum Place {
    Packed {
        archive: usize,
        entry: usize,
        size: u64,
    },
    Loose(PathBuf),
}

/// A clone opens its file again, so that threads read at once and no file stays open.
enum Input {
    Disk(Arc<Path>, Option<BufReader<File>>),
    Memory(Cursor<Arc<[u8]>>),
}

trait Seekable: Read + Seek {}
impl<T: Read + Seek> Seekable for T {}

impl Input {
    fn opened(&mut self) -> io::Result<&mut dyn Seekable> {
        Ok(match self {
            Self::Disk(_, Some(file)) => file,
            Self::Disk(path, closed) => closed.insert(BufReader::new(File::open(path)?)),
            Self::Memory(bytes) => bytes,
        })
    }
}

impl Clone for Input {
    fn clone(&self) -> Self {
        match self {
            Self::Disk(path, _) => Self::Disk(path.clone(), None),
            Self::Memory(bytes) => Self::Memory(bytes.clone()),
        }
    }
}

impl Read for Input {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.opened()?.read(buffer)
    }
}

impl Seek for Input {
    fn seek(&mut self, to: SeekFrom) -> io::Result<u64> {
        self.opened()?.seek(to)
    }

    fn stream_position(&mut self) -> io::Result<u64> {
        self.opened()?.stream_position()
    }
}

fn key(path: &str) -> String {
    path.to_ascii_lowercase().replace('\\', "/")
}

fn check_path(name: &str) -> Result<(), String> {
    let path = key(name);
    let is_whole = path.starts_with('/') || path.as_bytes().get(1) == Some(&b':');
    match is_whole || path.split('/').any(|part| part == "..") {
        true => Err(format!("the path {name:?} leads out of the archive")),
        false => Ok(()),
    }
}

fn check_size(name: &str, size: u64, packed: u64) -> Result<(), String> {
    let cause = if size > MAX_ENTRY_BYTES {
        format!("past the limit of {} MiB", MAX_ENTRY_BYTES >> 20)
    } else if size > SMALL_BYTES && size / MAX_RATIO > packed {
        format!("from only {packed}, as a zip bomb does")
    } else {
        return Ok(());
    };
    Err(format!("{name:?} unpacks to {size} bytes, {cause}"))
}

/// The key and size of each entry, if all are within the limits.
fn survey(zip: &mut ZipArchive<Input>) -> Result<Vec<(String, u64)>, String> {
    if zip.len() > MAX_ENTRIES {
        return Err(format!("it has more than {MAX_ENTRIES} entries"));
    }
    let (mut keys, mut total) = (Vec::new(), 0);
    for index in 0..zip.len() {
        let name = zip.name_for_index(index).unwrap_or_default().to_owned();
        check_path(&name)?;
        let entry = zip.by_index_raw(index);
        let entry = entry.map_err(|error| format!("{name:?} is damaged ({error})"))?;
        check_size(&name, entry.size(), entry.compressed_size())?;
        total += entry.size();
        if total > MAX_ARCHIVE_BYTES {
            let most = MAX_ARCHIVE_BYTES >> 30;
            return Err(format!(
                "with {name:?} it unpacks to more than the limit of {most} GiB, as a zip bomb does"
            ));
        }
        keys.push((key(&name), entry.size()));
    }
    Ok(keys)
}

impl Files {
    /// Adds an archive on the disk. Nothing is unpacked yet, but its paths and sizes are checked.
    pub fn add_archive(&mut self, path: &Path) -> Result<(), Pk3Error> {
        // Opening a pipe would wait for a writer.
        match disk::metadata(path)
            .map_err(|it| fault(path, it))?
            .is_file()
        {
            true => self.add(path, Input::Disk(path.into(), None)),
            false => Err(fault(path, "it is not a file")),
        }
    }

    /// The same for an archive in memory, which errors call `name`.
    pub fn add_bytes(&mut self, name: &str, bytes: impl Into<Arc<[u8]>>) -> Result<(), Pk3Error> {
        self.add(name.as_ref(), Input::Memory(Cursor::new(bytes.into())))
    }

    fn add(&mut self, path: &Path, input: Input) -> Result<(), Pk3Error> {
        let mut zip = ZipArchive::new(input).map_err(|error| {
            let cause = format!("it is cut short, damaged or not a zip at all ({error})");
            fault(path, cause)
        })?;
        let keys = survey(&mut zip).map_err(|cause| fault(path, cause))?;
        let archive = self.archives.len();
        for (entry, (key, size)) in keys.into_iter().enumerate() {
            if !key.ends_with('/') {
                self.places.insert(
                    key,
                    Place::Packed {
                        archive,
                        entry,
                        size,
                    },
                );
            }
        }
        self.archives.push((path.into(), zip.clone()));
        Ok(())
    }

    /// Adds the loose files in a game folder's `textures`, `scripts` and the like.
    pub fn add_folder(&mut self, folder: &Path) -> Result<(), Pk3Error> {
        let (mut left, mut count) = (vec![(folder.to_owned(), String::new(), 0)], 0);
        while let Some((path, start, depth)) = left.pop() {
            let entries = disk::read_dir(&path).map_err(|error| fault(&path, error))?;
            let mut paths = Vec::from_iter(entries.flatten().map(|it| it.path()));
            paths.sort();
            for path in paths {
                let name = key(&path.file_name().unwrap_or_default().to_string_lossy());
                count += usize::from(depth > 0);
                if count > MAX_ENTRIES {
                    let cause = format!("it has more than {MAX_ENTRIES} files");
                    return Err(fault(folder, cause));
                }
                if depth > 0 && disk::is_file(&path) {
                    (self.places).insert(format!("{start}{name}"), Place::Loose(path));
                } else if (depth > 0 || FOLDERS.contains(&&*name))
                    && depth < MOST_DEPTH
                    && disk::is_dir(&path)
                {
                    left.push((path, format!("{start}{name}/"), depth + 1));
                }
            }
        }
        Ok(())
    }

    /// Lays other files over these.
    pub fn merge(&mut self, mut later: Self) {
        for place in later.places.values_mut() {
            if let Place::Packed { archive, .. } = place {
                *archive += self.archives.len();
            }
        }
        self.archives.extend(later.archives);
        self.places.extend(later.places);
    }

    /// Every path, in lower case and in order.
    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.places.keys().map(String::as_str)
    }

    /// How many bytes the file at this path has, if there is one.
    pub fn size(&self, path: &str) -> Option<u64> {
        match self.places.get(&key(path))? {
            Place::Packed { size, .. } => Some(*size),
            Place::Loose(file) => Some(disk::metadata(file).ok()?.len()),
        }
    }

    /// The `NAME` of each `maps/NAME.bsp`.
    pub fn maps(&self) -> Vec<String> {
        let names = self.names();
        let names = names.filter_map(|it| it.strip_prefix("maps/")?.strip_suffix(".bsp"));
        names.map(str::to_owned).collect()
    }

    /// The paths of the shader scripts. Those of the archive that was added last come last.
    pub fn scripts(&self) -> Vec<&str> {
        let is_script = |it: &&str| it.starts_with("scripts/") && it.ends_with(".shader");
        let mut scripts = Vec::from_iter(self.names().filter(is_script));
        scripts.sort_by_key(|name| match self.places[*name] {
            Place::Packed { archive, .. } => archive,
            Place::Loose(_) => usize::MAX,
        });
        scripts
    }

    /// A file's bytes, if there is one. No more is ever unpacked than its archive states.
    pub fn read(&self, path: &str) -> Result<Option<Vec<u8>>, Pk3Error> {
        let (source, bytes) = match self.places.get(&key(path)) {
            None => return Ok(None),
            Some(Place::Loose(file)) => (file, read_loose(file)),
            Some(&Place::Packed { archive, entry, .. }) => {
                let (source, zip) = &self.archives[archive];
                (source, read_packed(zip.clone(), entry))
            }
        };
        let damaged = |error| fault(source, format!("{path:?} cannot be read: {error}"));
        bytes.map(Some).map_err(damaged)
    }
}

fn read_loose(path: &Path) -> io::Result<Vec<u8>> {
    let file = File::open(path)?;
    match file.metadata()?.len() {
        size @ ..=MAX_ENTRY_BYTES => read_exactly(size, file),
        _ => Err(io::ErrorKind::FileTooLarge.into()),
    }
}

fn read_packed(mut zip: ZipArchive<Input>, entry: usize) -> io::Result<Vec<u8>> {
    let entry = zip.by_index(entry)?;
    read_exactly(entry.size(), entry)
}

fn read_exactly(size: u64, input: impl Read) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::with_capacity(size as usize + 1);
    match input.take(size + 1).read_to_end(&mut bytes)? as u64 == size {
        true => Ok(bytes),
        false => Err(io::Error::other(format!(
            "it is not the {size} bytes that are stated"
        ))),
    }
}

/// An archive of these files, by their paths. Equal files give equal bytes from one release.
pub fn write(files: &BTreeMap<String, Vec<u8>>) -> Result<Vec<u8>, Pk3Error> {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    let failed = |cause: String| fault("".as_ref(), cause);
    for (name, bytes) in files {
        let size = bytes.len() as u64;
        (check_path(name).and(check_size(name, size, size))).map_err(failed)?;
        let method = match [".jpg", ".png"].iter().any(|it| name.ends_with(it)) {
            true => CompressionMethod::Stored,
            false => CompressionMethod::Deflated,
        };
        let options = SimpleFileOptions::DEFAULT.compression_method(method);
        let options = options.system(System::Unix).unix_permissions(0o644);
        let written = (zip.start_file(name, options)).and_then(|()| Ok(zip.write_all(bytes)?));
        written.map_err(|error| failed(format!("{name:?} cannot be written: {error}")))?;
    }
    let finished = zip.finish().map_err(|error| failed(error.to_string()))?;
    Ok(finished.into_inner())
}
