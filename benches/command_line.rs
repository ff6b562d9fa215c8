//! `chicane edit` on a track of stock size (open, one edit, save), against a plain synced copy
//! and against ubipod's load and save. The runs are interleaved, so all meet the same noise.
//!
//! Then maps: reading a manifest, against that of a small map, and compiling the demo with light
//! from nothing, against converting the track that it becomes.
//!
//! It needs `dd`, GNU `time`, `CHICANE_SAMPLES` and `CHICANE_PYTHON`, and fails if a target is
//! missed.

use std::{
    env, fs,
    path::{Path, PathBuf},
    process::Command,
    time::Instant,
};

use anyhow::{Context, Result, ensure};
use chicane_document::Template;
use chicane_map::{
    Map, Source, package,
    source::{Block, Shape},
};
use chicane_scene::DVec3;

const ROUNDS: usize = 105;
/// ubipod takes long enough for fewer runs to do.
const ROUNDS_PER_SLOW_RUN: usize = 15;

const MOST_TIMES_DD: f64 = 3.0;
const LEAST_TIMES_FASTER: f64 = 20.0;
const MOST_MEGABYTES: f64 = 30.0;

const MANY_PIECES: u32 = 10_000;
const MOST_TIMES_SMALL: f64 = 1.5;
const MOST_COMPILE_MILLISECONDS: f64 = 2000.0;

/// One command to time. It runs in a folder that holds its files.
struct Contender {
    name: &'static str,
    words: Vec<String>,
    /// Removed before each run, so that every run does the same work.
    removes: &'static str,
    every: usize,
    milliseconds: Vec<f64>,
}

impl Contender {
    fn new(name: &'static str, program: &[&str], arguments: &str, removes: &'static str) -> Self {
        let words = program.iter().copied().chain(arguments.split(' '));
        Self {
            name,
            words: words.map(String::from).collect(),
            removes,
            every: 1,
            milliseconds: Vec::new(),
        }
    }

    /// Runs it under `wrapper`, and returns the milliseconds taken and its standard error.
    fn run(&self, folder: &Path, wrapper: &[&str]) -> Result<(f64, String)> {
        fs::remove_file(folder.join(self.removes)).ok();
        // Otherwise the next sync would pay for the removal.
        fs::File::open(folder)?.sync_all()?;
        let own = self.words.iter().map(String::as_str);
        let words: Vec<_> = wrapper.iter().copied().chain(own).collect();
        let mut command = Command::new(words[0]);
        command.args(&words[1..]).current_dir(folder);
        let start = Instant::now();
        let output = command.output().with_context(|| words.join(" "))?;
        let milliseconds = start.elapsed().as_secs_f64() * 1e3;
        let messages = String::from_utf8_lossy(&output.stderr).into_owned();
        ensure!(output.status.success(), "{}: {messages}", self.name);
        Ok((milliseconds, messages))
    }

    fn peak_megabytes(&self, folder: &Path) -> Result<f64> {
        let (_, messages) = self.run(folder, &["time", "--format=%M"])?;
        let kibibytes: f64 = messages.lines().last().unwrap_or_default().parse()?;
        Ok(kibibytes * 1024.0 / 1e6)
    }

    fn quantile(&self, fraction: f64) -> f64 {
        let mut sorted = self.milliseconds.clone();
        sorted.sort_by(f64::total_cmp);
        sorted[(sorted.len() as f64 * fraction) as usize]
    }
}

fn main() -> Result<()> {
    // `cargo test --all-targets` runs this too, with no optimisation and without the flag.
    if !env::args().any(|argument| argument == "--bench") {
        return Ok(());
    }
    let are_maps_met = maps()?;
    ensure!(tracks()? && are_maps_met, "a target was missed");
    Ok(())
}

/// Whether every target was met.
fn tracks() -> Result<bool> {
    let variable = |name: &str| env::var(name).with_context(|| format!("set {name}"));
    let track = fs::read(PathBuf::from(variable("CHICANE_SAMPLES")?).join("pod/EIGHT.BL4"))?;
    // The temporary folder may be in memory, where a sync costs nothing.
    let folder = tempfile::tempdir_in(env!("CARGO_TARGET_TMPDIR"))?;
    let folder = folder.path();
    for name in ["in.bl4", "first.bl4", "later.bl4"] {
        fs::write(folder.join(name), &track)?;
    }

    let mut contenders = contenders(&variable("CHICANE_PYTHON")?);
    // Measuring the memory first also warms the caches.
    let peaks = contenders.iter().map(|one| one.peak_megabytes(folder));
    let peaks: Vec<f64> = peaks.collect::<Result<_>>()?;
    ensure!(
        fs::read(folder.join("new.bl4"))? != track,
        "nothing changed"
    );
    race(&mut contenders, folder)?;

    let [dd, ubipod, chicane] = [0, 2, 3].map(|index| contenders[index].quantile(0.5));
    println!("EIGHT.BL4, {} bytes", track.len());
    println!("{:42}median ms   (quartiles)    x dd  peak MB", "");
    for (contender, peak) in contenders.iter().zip(&peaks) {
        let [low, median, high] = [0.25, 0.5, 0.75].map(|at| contender.quantile(at));
        let (name, ratio) = (contender.name, median / dd);
        println!("{name:42}{median:9.2} {low:6.1} {high:6.1} {ratio:7.2} {peak:8.1}");
    }
    let (times_dd, faster) = (chicane / dd, ubipod / chicane);
    let peak = peaks[3..].iter().copied().fold(0.0, f64::max);
    println!("{times_dd:.2} x dd (target: at most {MOST_TIMES_DD})");
    println!("{faster:.0} x faster than ubipod (target: at least {LEAST_TIMES_FASTER})");
    println!("{peak:.1} MB (target: under {MOST_MEGABYTES})");
    Ok(times_dd <= MOST_TIMES_DD && faster >= LEAST_TIMES_FASTER && peak < MOST_MEGABYTES)
}

/// Whether every target was met.
fn maps() -> Result<bool> {
    let folder = tempfile::tempdir_in(env!("CARGO_TARGET_TMPDIR"))?;
    let folder = folder.path();
    let demo = Template::Demo;
    for (name, file) in [
        ("small.chicane", package::pack(&boxes(1)?)),
        ("large.chicane", package::pack(&boxes(MANY_PIECES)?)),
        // It holds no compiled data, so each run compiles every piece and bakes all the light.
        ("unlit.chicane", package::pack_source(&demo.map())),
        ("demo.bl4", demo.build(chicane_pod::Variant::Bl4)?),
    ] {
        fs::write(folder.join(name), file)?;
    }
    let contender = |name, arguments, removes, every| Contender {
        every,
        ..Contender::new(name, &[env!("CARGO_BIN_EXE_chicane")], arguments, removes)
    };
    let slow = ROUNDS_PER_SLOW_RUN;
    let mut contenders = [
        contender(
            "manifest, 1 piece",
            "info small.chicane --manifest",
            "none",
            1,
        ),
        contender(
            "manifest, 10,000 pieces",
            "info large.chicane --manifest",
            "none",
            1,
        ),
        contender(
            "open and save, 10,000 pieces",
            "edit large.chicane --out copy.chicane",
            "copy.chicane",
            slow,
        ),
        contender(
            "the demo's BL4 to BL3",
            "convert demo.bl4 out.bl3",
            "out.bl3",
            slow,
        ),
        contender(
            "the demo map to BL4, light from nothing",
            "convert unlit.chicane out.bl4",
            "out.bl4",
            slow,
        ),
    ];
    race(&mut contenders, folder)?;

    println!("{:42}median ms   (quartiles)", "Maps");
    for contender in &contenders {
        let [low, median, high] = [0.25, 0.5, 0.75].map(|at| contender.quantile(at));
        println!("{:42}{median:9.2} {low:6.1} {high:6.1}", contender.name);
    }
    let [small, large, _, track, compile] = contenders.map(|it| it.quantile(0.5));
    let (times_small, times_track) = (large / small, compile / track);
    println!("{times_small:.2} x the small manifest (target: at most {MOST_TIMES_SMALL})");
    println!(
        "{times_track:.1} x converting the track, {compile:.0} ms (target: under {MOST_COMPILE_MILLISECONDS})\n"
    );
    Ok(times_small <= MOST_TIMES_SMALL && compile < MOST_COMPILE_MILLISECONDS)
}

fn boxes(count: u32) -> Result<Map> {
    let mut source = Source::default();
    for number in 0..count {
        let position = DVec3::new((number % 100).into(), (number / 100).into(), 0.0) * 20.0;
        let block = Block {
            position,
            ..Block::default()
        };
        source.add_piece(Shape::Box(block).into());
    }
    Ok(Map::new(&source)?)
}

fn race(contenders: &mut [Contender], folder: &Path) -> Result<()> {
    for round in 0..ROUNDS {
        for contender in contenders.iter_mut().filter(|one| round % one.every == 0) {
            let (milliseconds, _) = contender.run(folder, &[])?;
            contender.milliseconds.push(milliseconds);
        }
    }
    Ok(())
}

/// `dd`, `dd` with one large block, ubipod, and then Chicane's three kinds of save.
fn contenders(python: &str) -> [Contender; 6] {
    let script = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/oracle/resave_track.py");
    let dd = |name, options| {
        let arguments = format!("if=in.bl4 of=copy.bl4 {options}");
        Contender::new(name, &["dd"], &arguments, "copy.bl4")
    };
    let edit = |name, from, to, removes| {
        let arguments = format!("edit {from}.bl4 --move-prop 3 1 0 0 --out {to}.bl4");
        Contender::new(name, &[env!("CARGO_BIN_EXE_chicane")], &arguments, removes)
    };
    let ubipod = Contender::new("ubipod", &[python, script], "in.bl4 py.bl4", "py.bl4");
    [
        dd("dd conv=fsync", "conv=fsync"),
        dd("dd conv=fsync bs=2M", "conv=fsync bs=2M"),
        Contender {
            every: ROUNDS_PER_SLOW_RUN,
            ..ubipod
        },
        edit("chicane edit, to a new file", "in", "new", "new.bl4"),
        edit("chicane edit, in place", "later", "later", "none"),
        edit(
            "chicane edit, in place, making the backup",
            "first",
            "first",
            "first.bl4.orig",
        ),
    ]
}
