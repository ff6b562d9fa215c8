//! The reference traces on one core, against the plain way, and the time to make each OpenArena map
//! ready for traces. It fails if a target is missed or a bit differs.

#[path = "../../collision/tests/collision/traces/plain.rs"]
mod plain;
#[allow(dead_code)]
#[path = "../tests/bsp/reference.rs"]
mod reference;

use std::{error::Error, hint::black_box, time::Instant};

use chicane_collision::trace::{Query, Trace, Tracer};
use chicane_quake3::bsp::Bsp;
use plain::{Plain, bits};
use reference::{Row, SAMPLES, each_map, rows, sample};

const LEAST_TRACES_A_SECOND: f64 = 600_000.0;
const LEAST_RATIO: f64 = 1.4;
const MOST_READY_SECONDS: f64 = 0.3;
const RUNS: usize = 30;
const STRETCH: usize = 250;

fn seconds(work: impl FnOnce()) -> f64 {
    let start = Instant::now();
    work();
    start.elapsed().as_secs_f64()
}

/// Each run takes all the rows in order. Each stretch of them counts with its best time, which is
/// the one that other programs disturbed least.
fn rate(rows: &[Row], mut trace: impl FnMut(&Query) -> Trace) -> f64 {
    assert!(rows.iter().all(|row| bits(&trace(&row.query)) == row.trace));
    let mut best = vec![f64::MAX; rows.len().div_ceil(STRETCH)];
    for _ in 0..RUNS {
        for (stretch, best) in rows.chunks(STRETCH).zip(&mut best) {
            *best = best.min(seconds(|| {
                for row in stretch {
                    black_box(trace(black_box(&row.query)));
                }
            }));
        }
    }
    rows.len() as f64 / best.iter().sum::<f64>()
}

fn main() -> Result<(), Box<dyn Error>> {
    let mut is_met = true;
    for map in SAMPLES {
        let (hull, rows) = (Bsp::read(&sample(map))?.hull(), rows(map.0));
        let (tracer, mut plain) = (Tracer::new(&hull)?, Plain::new(&hull));
        let (ours, baseline) = (
            rate(&rows, |it| tracer.trace(it)),
            rate(&rows, |it| plain.trace(it)),
        );
        let ratio = ours / baseline;
        println!(
            "{}: {ours:.0} traces a second, {ratio:.1} times the plain way's {baseline:.0}",
            map.0
        );
        is_met &= ours >= LEAST_TRACES_A_SECOND && ratio >= LEAST_RATIO;
    }
    let mut slowest = (0.0, String::new());
    each_map(|name, bytes| {
        let ready = || {
            drop(black_box(
                Tracer::new(&Bsp::read(bytes).expect(name).hull()).expect(name),
            ))
        };
        let taken = seconds(ready);
        if taken > slowest.0 {
            slowest = (taken, name.to_owned());
        }
    });
    println!(
        "slowest to read and make ready: {}, {:.0} ms",
        slowest.1,
        slowest.0 * 1e3
    );
    match is_met && slowest.0 <= MOST_READY_SECONDS {
        true => Ok(()),
        false => Err("a target was missed".into()),
    }
}
