//! Opens, edits, undoes, checks, compiles and saves each kind of document, at its usual size and at
//! about ten times that. It fails if time or memory grows more than twice as fast as the document.
//!
//! It needs `CHICANE_SAMPLES`. Name kinds or works after `--` to measure only those. The documents
//! stay in the target folder's `tmp/scale`, to profile the program on.

mod cost;
mod documents;
mod grids;
mod work;

use std::{env, fs, path::Path};

use anyhow::{Result, ensure};
use cost::Cost;
use documents::KINDS;
use work::WORKS;

/// Sorting and caches make sound work grow somewhat faster than its job. A square grows ten times faster.
const MOST_TIMES_THE_JOB: f64 = 2.0;
/// Below this, a ratio is noise and nobody waits.
const NEGLIGIBLE: Cost = Cost {
    milliseconds: 2.0,
    megabytes: 1.0,
};

fn main() -> Result<()> {
    // `cargo test --all-targets` runs this too, with no optimisation and without the flag.
    if !env::args().any(|argument| argument == "--bench") {
        return Ok(());
    }
    cost::use_one_thread()?;
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join("scale");
    fs::create_dir_all(&folder)?;

    println!("| Kind | Work | ms | Large | Ratio | MB | Large | Ratio |");
    println!("|---|---|---|---|---|---|---|---|");
    let mut missed = Vec::new();
    for kind in chosen(KINDS, |it| it.name) {
        let (usual, large) = (kind.write(1, &folder)?, kind.write(10, &folder)?);
        let job = large.size / usual.size;
        let (name, unit) = (kind.name, kind.unit);
        println!(
            "| {name} | {unit} | {:.0} | {:.0} | {job:.1} | | | |",
            usual.size, large.size
        );
        for (work, measure) in chosen(WORKS, |it| it.0) {
            let most = job * MOST_TIMES_THE_JOB;
            let (usual, mut cost) = (measure(&usual)?, measure(&large)?);
            // A busy neighbour on the same core can double a time.
            if cost.milliseconds > usual.milliseconds * job {
                cost = cost.or_quicker(measure(&large)?);
            }
            let large = cost;
            let time = large.milliseconds / usual.milliseconds;
            let memory = large.megabytes / usual.megabytes;
            println!(
                "| | {work} | {:.2} | {:.2} | {time:.1} | {:.2} | {:.2} | {memory:.1} |",
                usual.milliseconds, large.milliseconds, usual.megabytes, large.megabytes
            );
            if time > most && large.milliseconds > NEGLIGIBLE.milliseconds {
                missed.push(format!("the time of {name} {work}"));
            }
            if memory > most && large.megabytes > NEGLIGIBLE.megabytes {
                missed.push(format!("the memory of {name} {work}"));
            }
        }
    }
    ensure!(missed.is_empty(), "these outgrow their job: {missed:?}");
    Ok(())
}

/// Those that an argument names, or else all.
fn chosen<T>(all: &[T], name: impl Fn(&T) -> &str) -> Vec<&T> {
    let is_named = |it: &T| env::args().any(|argument| argument == name(it));
    let is_any_named = all.iter().any(is_named);
    Vec::from_iter(all.iter().filter(|it| is_named(it) || !is_any_named))
}
