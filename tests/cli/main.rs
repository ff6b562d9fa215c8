//! The command line, run as a user runs it.

mod bad_input;
mod check;
mod commands;
mod convert;
mod diff;
mod drive;
mod edits;
mod generate;
mod install;
mod killing;
mod manual;
mod maps;
mod mods;
mod quake3_export;
mod quake3_import;
mod samples;
mod saving;
mod stunts;
mod things;
mod tiles;
mod trace;

use std::{fs, path::PathBuf, sync::LazyLock};

use assert_cmd::Command;
use chicane_document::{Document, Progress, Template};
use chicane_scene::Scene;
use serde_json::{Value, json};
use tempfile::TempDir;

const PROGRAM: &str = env!("CARGO_BIN_EXE_chicane");

/// The frozen canyon circuit, which has something of every kind.
static DEMO: LazyLock<Vec<u8>> = LazyLock::new(|| include_bytes!("../fixtures/canyon.bl4").into());

/// A folder to run commands in.
struct Folder(TempDir);

/// What a command printed.
struct Printed {
    out: String,
    messages: String,
}

impl Folder {
    fn empty() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    /// It holds the canyon circuit as `in.bl4`.
    fn with_demo() -> Self {
        let folder = Self::empty();
        folder.write("in.bl4", &DEMO);
        folder
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn write(&self, name: &str, bytes: &[u8]) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), bytes).unwrap();
    }

    fn read(&self, name: &str) -> Vec<u8> {
        fs::read(self.path(name)).unwrap()
    }

    fn names(&self) -> Vec<String> {
        let entries = fs::read_dir(&self.0).unwrap();
        let mut names: Vec<_> = entries
            .map(|entry| entry.unwrap().file_name().into_string().unwrap())
            .collect();
        names.sort();
        names
    }

    fn open(&self, name: &str) -> Document {
        Document::open(&self.path(name), &Progress::default()).unwrap()
    }

    fn scene(&self, name: &str) -> Scene {
        self.open(name).content().read_scene()
    }

    /// Runs `chicane`, which must end with this status. Single quotes keep words together.
    #[track_caller]
    fn exits(&self, status: i32, line: &str) -> Printed {
        self.fed(status, line, b"")
    }

    /// The same, with this on its standard input.
    #[track_caller]
    fn fed(&self, status: i32, line: &str, input: &[u8]) -> Printed {
        let parts = line.split('\'').enumerate();
        let words = parts.flat_map(|(index, part)| match index % 2 {
            0 => part.split_whitespace().collect(),
            _ => vec![part],
        });
        let mut command = Command::new(PROGRAM);
        command.current_dir(&self.0).args(words).write_stdin(input);
        let output = command.env("RUST_BACKTRACE", "1").output().unwrap();
        let [out, messages] = [output.stdout, output.stderr].map(|s| String::from_utf8(s).unwrap());
        assert_eq!(
            output.status.code(),
            Some(status),
            "{line}\n{out}{messages}"
        );
        Printed { out, messages }
    }

    #[track_caller]
    fn run(&self, line: &str) -> Printed {
        self.exits(0, line)
    }

    #[track_caller]
    fn json(&self, line: &str) -> Value {
        serde_json::from_str(&self.run(&format!("{line} --json")).out).unwrap()
    }

    /// The command must fail with one line that has all of `words`, and write nothing.
    #[track_caller]
    fn refuses(&self, line: &str, words: &[&str]) {
        let before = self.names();
        let Printed { out, messages } = self.exits(1, line);
        assert!(
            out.is_empty() && messages.lines().count() == 1,
            "{messages}"
        );
        assert_has(&messages, words);
        assert_eq!(self.names(), before);
    }
}

#[track_caller]
fn assert_has(text: &str, words: &[&str]) {
    for word in words {
        assert!(text.contains(word), "no {word:?} in:\n{text}");
    }
}

/// The canyon circuit with its decoded bytes changed, in a sound container with this key.
fn recoded(key: u32, change: impl FnOnce(&mut [u8])) -> Vec<u8> {
    const BLOCK_BYTES: usize = 0x4000;
    let document = Folder::with_demo().open("in.bl4");
    let mut stream = document.content().buffers()[0].1.to_vec();
    change(&mut stream);
    let mut file = Vec::new();
    for block in stream.chunks(BLOCK_BYTES - 4) {
        let words = block.as_chunks().0.iter().copied().map(u32::from_le_bytes);
        file.extend(words.clone().flat_map(|word| (word ^ key).to_le_bytes()));
        file.extend(words.fold(0, u32::wrapping_add).to_le_bytes());
    }
    file
}

const TRACK_KEY: u32 = 0x0F7E;

/// The canyon circuit with nonsense where its second offset points, well after the sectors.
fn partly_readable() -> Vec<u8> {
    recoded(TRACK_KEY, |stream| {
        let offset = u32::from_le_bytes(stream[12..16].try_into().unwrap()) as usize;
        stream[offset - 4 * (offset / 0x4000)..].fill(0x7F);
    })
}
