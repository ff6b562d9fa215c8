//! Tests on made-up game folders.

mod adding;
mod oracle;
mod replacing;
mod safety;

use std::{
    cell::RefCell,
    collections::BTreeMap,
    fs, io,
    ops::Range,
    path::{Path, PathBuf},
};

use chicane_pod::{Track, draft};
use chicane_scene::{Content, DVec3};

use crate::*;

const LIST: &str = "DATA/binary/Scripts/Circuits.bin";
const ALPHA: &str = "DATA/binary/CIRCUITS/Alpha.bl4";

thread_local! {
    /// How many changes to the disk have been tried, and which of them fail.
    static STEPS: RefCell<(usize, Range<usize>)> = const { RefCell::new((0, 0..0)) };
}

pub(crate) fn step() -> io::Result<()> {
    STEPS.with_borrow_mut(|(count, failing)| {
        *count += 1;
        match failing.contains(&(*count - 1)) {
            true => Err(io::ErrorKind::StorageFull.into()),
            false => Ok(()),
        }
    })
}

/// A square track with a lap of four times `side`.
fn track(side: f64) -> Track {
    let corners = [(0.0, 0.0), (side, 0.0), (side, side), (0.0, side)];
    let corners = corners.map(|(x, y)| DVec3::new(x, y, 0.0)).to_vec();
    let mut sector = draft::Sector::default();
    sector.mesh.positions = corners.clone();
    sector.mesh.faces.push(draft::Face {
        corners: vec![0, 1, 2, 3],
        ..Default::default()
    });
    sector.light = vec![64; 4];
    let mut draft = draft::Draft::default();
    draft.sectors.push(sector);
    draft.forward.lines.push(corners);
    Track::read(&draft.write(Variant::Bl4).unwrap(), Some(Variant::Bl4)).unwrap()
}

/// A row of the game's list, masked.
fn row(texts: [&str; 5], id: u8) -> Vec<u8> {
    let mut row = [0; 140];
    for (at, text) in [0, 20, 84, 97, 110].into_iter().zip(texts) {
        row[at..][..text.len()].copy_from_slice(text.as_bytes());
    }
    row[124..134].copy_from_slice(&[3, 0, id, 0, 0xA0, 0x0F, 0, 0, 5, 4]);
    row.map(|byte| byte ^ 0x50).to_vec()
}

fn list(count: u32, rows: &[Vec<u8>]) -> Vec<u8> {
    [count.to_le_bytes().to_vec(), rows.concat()].concat()
}

/// Black pictures: 40 × 30 with a palette, and two of 32 × 8 without.
fn pictures() -> Vec<u8> {
    let words: [[u32; 4]; 3] = [
        [40 | 30 << 16, 7, 0, 0],
        [32 | 8 << 16, 8, 1200, 0xFFFF],
        [32 | 8 << 16, 9, 1712, 0xFFFF],
    ];
    let words = [3, 2224, 1].into_iter().chain(words.concat());
    let header = words.flat_map(u32::to_le_bytes);
    header.chain([0; 512 + 2224]).collect()
}

/// A game's folder, inside another that shows what leaks out.
struct Disk(tempfile::TempDir);

impl Disk {
    fn holding(files: &[&str]) -> Self {
        let disk = Self(tempfile::tempdir().unwrap());
        fs::create_dir(disk.game()).unwrap();
        for file in files {
            disk.write(file, file.as_bytes());
        }
        disk
    }

    /// It lists Alpha and Beta, which is on the CD, and has a spare row with id 126.
    fn new() -> Self {
        let disk = Self::holding(&[ALPHA]);
        let rows = [
            row(
                ["Alpha", "Alpha City", "alpha.tga", "salpha.tga", "rev1.tga"],
                1,
            ),
            row(["Beta", "Beta Bay", "beta.tga", "sbeta.tga", "rev2.tga"], 2),
            row(["Spare", "", "", "", ""], 126),
        ];
        disk.write(LIST, &list(2, &rows));
        disk.write("DATA/binary/mimg/ALPHA.img", &pictures());
        disk
    }

    fn game(&self) -> PathBuf {
        self.0.path().join("game")
    }

    fn write(&self, name: &str, bytes: &[u8]) {
        let path = self.game().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, bytes).unwrap();
    }

    fn read(&self, name: &str) -> Vec<u8> {
        fs::read(self.game().join(name)).unwrap()
    }

    /// Every folder and file, with the hash of its bytes.
    fn snapshot(&self) -> BTreeMap<PathBuf, Option<String>> {
        let entry = |path: &Path| {
            let hash = fs::read(path).ok().map(|it| chicane_scene::hash(&it));
            (path.strip_prefix(&self.0).unwrap().to_owned(), hash)
        };
        let walk = walkdir::WalkDir::new(&self.0).into_iter();
        walk.map(|it| entry(it.unwrap().path())).collect()
    }

    fn install(&self, side: f64, options: &Options) -> Result<Report, Error> {
        install(&track(side), &self.game(), options)
    }

    fn uninstall(&self, name: &str) -> Result<Report, Error> {
        uninstall(name, &self.game(), false)
    }

    /// The work must fail with these words, and change nothing.
    #[track_caller]
    fn refuses(&self, words: &str, work: impl FnOnce() -> Result<Report, Error>) {
        let before = self.snapshot();
        let message = work().unwrap_err().to_string();
        assert!(message.contains(words), "{message}");
        assert_eq!(self.snapshot(), before);
    }
}

fn named(name: &str) -> Options {
    Options {
        name: name.into(),
        ..Options::default()
    }
}

fn added(name: &str) -> Options {
    Options {
        add: true,
        ..named(name)
    }
}
