//! OpenArena's maps, and what ioquake3 answered on three of them.

use std::{env, fs::File, io::Read, path::PathBuf};

use chicane_collision::trace::Query;
use flate2::read::GzDecoder;
use sha2::{Digest, Sha256};
use zip::ZipArchive;

/// Each sample's name, its archive, and the start of its SHA-256.
pub const SAMPLES: [(&str, &str, &str); 3] = [
    ("oa_shouse", "pak1-maps", "6a187136755a09d5"),
    ("pul1ctf", "pak1-maps", "3f0bb2b595b7d274"),
    ("oacmpctf3", "z_oacmp-volume1-v3", "828af3a0a671a9cd"),
];

pub struct Row {
    pub query: Query,
    /// From `fraction` to `startsolid`.
    pub trace: [u32; 12],
    /// At the start and at the end.
    pub contents: [u32; 2],
}

fn folder(variable: &str) -> PathBuf {
    env::var_os(variable).expect(variable).into()
}

fn game() -> PathBuf {
    folder("CHICANE_QUAKE3").join("usr/share/games/openarena")
}

fn all(mut reader: impl Read) -> Vec<u8> {
    let mut bytes = Vec::new();
    reader.read_to_end(&mut bytes).unwrap();
    bytes
}

pub fn sample((name, archive, hash): (&str, &str, &str)) -> Vec<u8> {
    let file = File::open(game().join(format!("baseoa/{archive}.pk3"))).unwrap();
    let mut archive = ZipArchive::new(file).unwrap();
    let bytes = all(archive.by_name(&format!("maps/{name}.bsp")).unwrap());
    assert!(format!("{:x}", Sha256::digest(&bytes)).starts_with(hash));
    bytes
}

/// Visits every map of every archive, with its name.
pub fn each_map(mut visit: impl FnMut(&str, &[u8])) {
    let within = |path: PathBuf| {
        path.read_dir()
            .into_iter()
            .flatten()
            .map(|it| it.unwrap().path())
    };
    let mut paths = Vec::from_iter(within(game()).flat_map(within));
    paths.sort();
    for path in paths
        .iter()
        .filter(|it| it.extension().is_some_and(|it| it == "pk3"))
    {
        let mut archive = ZipArchive::new(File::open(path).unwrap()).unwrap();
        for index in 0..archive.len() {
            let file = archive.by_index(index).unwrap();
            if let Some(name) = file.name().strip_suffix(".bsp").map(str::to_owned) {
                visit(&name, &all(file));
            }
        }
    }
}

/// The cells of each row after the header.
pub fn table(name: &str, kind: &str) -> Vec<Vec<String>> {
    let path = folder("CHICANE_SAMPLES").join(format!("quake3/{name}.{kind}.tsv.gz"));
    let text = String::from_utf8(all(GzDecoder::new(File::open(path).unwrap()))).unwrap();
    let cells = |line: &str| line.split('\t').map(str::to_owned).collect();
    text.lines().skip(1).map(cells).collect()
}

pub fn rows(name: &str) -> Vec<Row> {
    let row = |cells: Vec<String>| {
        let word = |at: usize| u32::from_str_radix(&cells[at], 16).unwrap();
        let [start, end, mins, maxs] =
            [3, 6, 9, 12].map(|at| [at, at + 1, at + 2].map(word).map(f32::from_bits));
        let (mask, model) = (word(15), cells[2].parse().unwrap());
        Row {
            query: Query {
                start,
                end,
                mins,
                maxs,
                mask,
                model,
            },
            trace: std::array::from_fn(|at| word(16 + at)),
            contents: [28, 29].map(word),
        }
    };
    table(name, "traces").into_iter().map(row).collect()
}
