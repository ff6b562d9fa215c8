//! Unpacks a map. A size that the file states is checked against the limits before anything is
//! read, and then no more than that is read.

use std::{
    collections::{BTreeMap, HashMap},
    io::{Cursor, Read, Seek},
    sync::Arc,
};

use chicane_light::Lighting;
use zip::{ZipArchive, read::ZipFile, result::ZipError};

use super::{
    BLOBS, Blob, LIGHT, MANIFEST, MAX_INDEX_BYTES, MAX_MANIFEST_BYTES, Manifest, Total, check_path,
    read_versioned, within,
};
use crate::{
    Map, MapError,
    source::{Buffer, text},
};

const ZIP: &str = "the map's zip";
const INDEX: &str = "the index";

/// Reads the manifest from the front of a file, and no further.
pub fn read_manifest(mut file: impl Read) -> Result<Manifest, MapError> {
    let first = zip::read::read_zipfile_from_stream(&mut file).map_err(not_a_zip)?;
    let first = first.filter(|entry| entry.name() == MANIFEST);
    manifest(first.ok_or_else(|| MapError::new(MANIFEST, "it is not the first entry"))?)
}

/// The same as [`read_manifest`], but also for a map that another program has zipped again.
pub fn find_manifest(mut file: impl Read + Seek) -> Result<Manifest, MapError> {
    read_manifest(&mut file).or_else(|_| Archive::open(file)?.manifest())
}

/// Opens a `.chicane` file. It checks every blob, and decodes no picture.
pub fn unpack(file: &[u8]) -> Result<Map, MapError> {
    let mut archive = Archive::open(Cursor::new(file))?;
    let manifest = archive.manifest()?;
    within(INDEX, manifest.index.bytes, MAX_INDEX_BYTES)?;
    let index = text::read(&archive.blob(INDEX, &manifest.index)?);
    let index: BTreeMap<String, Blob> = index.map_err(|cause| MapError::new(INDEX, cause))?;
    let mut total = Total::default();
    for (name, blob) in index.iter().chain(&manifest.compiled) {
        check_path(name)?;
        total.add(name, blob.bytes)?;
    }

    let mut buffers = Vec::new();
    for (name, blob) in index {
        Buffer::named(&name).map_err(|cause| MapError::new(&name, cause))?;
        let bytes = archive.blob(&name, &blob)?;
        buffers.push((name, bytes));
    }
    let map = Map::from_buffers(buffers)?;
    for (name, blob) in &manifest.compiled {
        let bytes = archive.blob(&format!("the compiled {name}"), blob)?;
        // Light of another version is baked again.
        let light = bytes.strip_prefix(LIGHT.1).filter(|_| name == LIGHT.0);
        if let Some(Ok(lighting)) = light.map(postcard::from_bytes::<Lighting>) {
            map.baker().remember(&lighting);
        }
    }
    Ok(map)
}

fn not_a_zip(error: ZipError) -> MapError {
    let cause = format!("it is cut short, damaged or not a zip at all ({error})");
    MapError::new(ZIP, cause)
}

fn manifest(entry: ZipFile<impl Read>) -> Result<Manifest, MapError> {
    within(MANIFEST, entry.size(), MAX_MANIFEST_BYTES)?;
    let bytes = contents(entry).map_err(|cause| MapError::new(MANIFEST, format!("it {cause}")))?;
    read_versioned(MANIFEST, &bytes)
}

fn contents(entry: ZipFile<impl Read>) -> Result<Vec<u8>, String> {
    let (size, mut bytes) = (entry.size(), Vec::new());
    let read = entry.take(size + 1).read_to_end(&mut bytes);
    match read.map_err(|error| format!("is damaged ({error})"))? as u64 == size {
        true => Ok(bytes),
        false => Err(format!("is not the {size} bytes that the zip states")),
    }
}

struct Archive<R> {
    zip: ZipArchive<R>,
    /// Each entry's place, by its name from the manifest's folder.
    entries: HashMap<String, usize>,
    read: HashMap<usize, Arc<[u8]>>,
}

impl<R: Read + Seek> Archive<R> {
    fn open(file: R) -> Result<Self, MapError> {
        let mut zip = ZipArchive::new(file).map_err(not_a_zip)?;
        let (mut names, mut total) = (Vec::new(), Total::default());
        for place in 0..zip.len() {
            let name = zip.name_for_index(place).unwrap_or_default().to_owned();
            check_path(&name)?;
            let damaged = |error| MapError::new(&name, format!("it is damaged ({error})"));
            total.add(&name, zip.by_index_raw(place).map_err(damaged)?.size())?;
            names.push(name.replace('\\', "/"));
        }
        // Zipping a folder puts its name in front of every entry.
        let folders = names.iter().filter_map(|name| name.strip_suffix(MANIFEST));
        let folders = folders.filter(|folder| folder.is_empty() || folder.ends_with('/'));
        let folder = folders.min_by_key(|folder| folder.len());
        let missing = || MapError::new(MANIFEST, "it is missing, so this zip is not a map");
        let folder = folder.ok_or_else(missing)?;
        let entries = (names.iter().enumerate())
            .filter_map(|(place, name)| Some((name.strip_prefix(folder)?.to_owned(), place)));
        Ok(Self {
            zip,
            entries: entries.collect(),
            read: HashMap::new(),
        })
    }

    fn manifest(&mut self) -> Result<Manifest, MapError> {
        let entry = self.zip.by_index(self.entries[MANIFEST]);
        manifest(entry.map_err(|error| MapError::new(MANIFEST, error))?)
    }

    /// The bytes of the blob that holds `part`.
    fn blob(&mut self, part: &str, blob: &Blob) -> Result<Arc<[u8]>, MapError> {
        let name = format!("{BLOBS}{:.100}", blob.hash);
        check_path(&name)?;
        let fault = |cause: &str| MapError::new(part, format!("its blob {name} {cause}"));
        let &place = self.entries.get(&name).ok_or_else(|| fault("is missing"))?;
        let other_size = || {
            fault(&format!(
                "is not the {} bytes that it should be",
                blob.bytes
            ))
        };
        if let Some(known) = self.read.get(&place) {
            let fits = known.len() as u64 == blob.bytes;
            return fits.then(|| known.clone()).ok_or_else(other_size);
        }
        let entry = self.zip.by_index(place);
        let entry = entry.map_err(|error| fault(&format!("cannot be read ({error})")))?;
        if entry.size() != blob.bytes {
            return Err(other_size());
        }
        let bytes = contents(entry).map_err(|cause| fault(&cause))?;
        if Blob::of(&bytes) != *blob {
            return Err(fault("is damaged: its bytes have another hash"));
        }
        Ok(self.read.entry(place).or_insert(bytes.into()).clone())
    }
}
