//! Several files as one input.

use std::{
    collections::BTreeMap,
    io::{Cursor, Read, Write},
};

use chicane_scene::Asset;
use zip::{CompressionMethod, ZipArchive, ZipWriter, write::SimpleFileOptions};

pub type Files = BTreeMap<String, Vec<u8>>;

const MOST_BYTES: u64 = 1 << 20;

pub fn read(input: &[u8]) -> Option<Files> {
    let mut zip = ZipArchive::new(Cursor::new(input)).ok()?;
    let count = zip.len();
    let file = |index| {
        let (entry, mut bytes) = (zip.by_index(index).ok()?, Vec::new());
        let name = entry.name().to_owned();
        entry.take(MOST_BYTES).read_to_end(&mut bytes).ok()?;
        Some((name, bytes))
    };
    (0..count).map(file).collect()
}

pub fn write(files: &Files) -> Vec<u8> {
    let options = SimpleFileOptions::DEFAULT.compression_method(CompressionMethod::Stored);
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, bytes) in files {
        if zip.start_file(name, options).is_ok() {
            zip.write_all(bytes).unwrap();
        }
    }
    zip.finish().unwrap().into_inner()
}

pub fn assets(input: &[u8]) -> Vec<Asset> {
    let files = read(input).unwrap_or_default().into_iter();
    files.map(|(name, bytes)| Asset::new(name, bytes)).collect()
}
