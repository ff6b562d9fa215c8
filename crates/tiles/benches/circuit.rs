//! Closes a circuit from the far corner of a grid, over roads, hills and water. The baseline is a
//! check of every boundary of the same track. It fails if a target is missed.

#[path = "../tests/tiles/plot.rs"]
mod plot;

use std::{error::Error, hint::black_box, time::Instant};

use chicane_tiles::{close_circuit, faults, road, set};
use plot::{Dice, Plot};

const RUNS: usize = 7;

/// The road from the start runs north and then east along the rim. Other roads cross the whole of
/// the way back, and the land between them is shaped `earthworks` times.
fn track(side: i32, earthworks: usize) -> Plot {
    let (mut plot, last) = (Plot::new(set::standard(), side, side), side - 3);
    plot.place("start", [1, last, 0], 0);
    plot.place("corner", [1, 1, 0], 1);
    for along in 2..last {
        plot.place("straight", [1, along, 0], 0);
        plot.place("straight", [along, 1, 0], 1);
    }
    plot.place("dead-end", [last, 1, 0], 3);
    plot.place("dead-end", [1, last + 1, 0], 2);
    for row in (6..last - 2).step_by(6) {
        let cells = Vec::from_iter((3..side - 1).map(|column| [column, row, 0]));
        plot.lay("straight", &cells, 1);
    }
    let mut dice = Dice(1);
    for _ in 0..earthworks {
        let (corners, work) = dice.earthwork(&plot.0.grid);
        if let Ok(change) = chicane_tiles::land::reshape(&plot.0, &corners, work) {
            plot.apply(&change);
        }
    }
    plot
}

/// The same, with a wall that no road can cross.
fn cut_in_two(side: i32) -> Plot {
    let mut plot = track(side, 0);
    for column in 0..side {
        for height in 1..=2 {
            plot.place("bank", [column, side / 2 + 3, height], 0);
        }
        if column != 1 {
            plot.place("bank", [column, side / 2 + 3, 0], 0);
        }
    }
    plot
}

fn median_milliseconds<T>(work: impl Fn() -> T) -> f64 {
    let mut times = [(); RUNS].map(|()| {
        let start = Instant::now();
        black_box(work());
        start.elapsed()
    });
    times.select_nth_unstable(RUNS / 2).1.as_secs_f64() * 1e3
}

fn main() -> Result<(), Box<dyn Error>> {
    let mut missed = Vec::new();
    for (name, plot, closes, most) in [
        ("30 × 30, roads", track(30, 0), true, 200.0),
        ("30 × 30, roads and land", track(30, 80), true, 200.0),
        ("30 × 30, no way", cut_in_two(30), false, 200.0),
        ("300 × 300, roads and land", track(300, 2000), true, 3000.0),
        ("300 × 300, no way", cut_in_two(300), false, 3000.0),
    ] {
        let cursor = road::cursors(&plot.0)[0];
        let closing = median_milliseconds(|| close_circuit(&plot.0, cursor));
        let baseline = median_milliseconds(|| faults(&plot.0));
        let (ratio, outcome) = (closing / baseline, plot.clone().close());
        let result = match &outcome {
            Ok(road) => format!("{} tiles of road", road.len()),
            Err(_) => "refused".into(),
        };
        println!(
            "{name:26} {closing:7.1} ms, {ratio:5.1} × the baseline of {baseline:.1} ms; {result}"
        );
        if closing > most || outcome.is_ok() != closes {
            missed.push(format!(
                "{name}: {closing:.0} of {most} ms, {:?}",
                outcome.err()
            ));
        }
    }
    match missed.is_empty() {
        true => Ok(()),
        false => Err(missed.join("; ").into()),
    }
}
