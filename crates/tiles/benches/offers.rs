//! The offers for the whole palette, at every open end of several busy tracks, on a small grid and
//! on a large one that has the same tiles in its middle. It fails if a target is missed.

#[path = "../tests/tiles/yard.rs"]
mod yard;

use std::{error::Error, hint::black_box, time::Instant};

use chicane_scene::tiles::{Cell, TileTrack};
use chicane_tiles::road::{self, Cursor};
use yard::{Dice, extended, flat, hilly, land, random_move};

const MOST_MILLISECONDS: f64 = 16.0;
const MOST_RATIO: f64 = 2.0;
const SMALL: i32 = 30;
const LARGE: i32 = 300;
const MARGIN: i32 = (LARGE - SMALL) / 2;
const RUNS: usize = 7;

fn tangled(mut track: TileTrack, dice: &mut Dice) -> Result<TileTrack, Box<dyn Error>> {
    for _ in 0..250 {
        if let Some((_, offer)) = random_move(&track, dice) {
            track = offer.change.applied(&track)?;
        }
    }
    Ok(track)
}

fn enlarged(small: &TileTrack) -> TileTrack {
    let mut large = land(small.set.clone(), [LARGE; 2], |_, _| 0);
    for (column, row) in small.grid.places() {
        if let Some(stack) = large.grid.stack_mut(column + MARGIN, row + MARGIN) {
            *stack = small.grid.stack(column, row).to_vec();
        }
    }
    large
}

/// The best of some runs, which is the one that other programs disturbed least.
fn milliseconds(track: &TileTrack, cursor: Cursor) -> f64 {
    let run = |_| {
        let start = Instant::now();
        black_box(road::offers(track, cursor));
        start.elapsed().as_secs_f64() * 1e3
    };
    (0..RUNS).map(run).fold(f64::MAX, f64::min)
}

fn main() -> Result<(), Box<dyn Error>> {
    let (dice, middle) = (&mut Dice(1), [SMALL / 2; 2]);
    let climb = format!("ramp:up {}", "bridge-ramp:up ".repeat(23));
    let mut is_met = true;
    for (name, small) in [
        ("open grass", flat(SMALL, middle)),
        (
            "a bridge 24 steps high",
            extended(&flat(SMALL, [15, 28]), &climb),
        ),
        ("a tangle on grass", tangled(flat(SMALL, middle), dice)?),
        ("a tangle in the hills", tangled(hilly(SMALL, dice), dice)?),
    ] {
        let (large, cursors) = (enlarged(&small), road::cursors(&small));
        let (mut on_small, mut on_large) = (0.0_f64, 0.0_f64);
        for &(mut cursor) in &cursors {
            on_small = on_small.max(milliseconds(&small, cursor));
            cursor.end.cell = cursor.end.cell + Cell::new(MARGIN, MARGIN, 0);
            on_large = on_large.max(milliseconds(&large, cursor));
        }
        let (ratio, ends) = (on_large / on_small, cursors.len());
        println!(
            "{name:24} worst of {ends:3} ends: {on_small:.2} ms on {SMALL} × {SMALL}, \
             {on_large:.2} ms on {LARGE} × {LARGE} ({ratio:.2} times)"
        );
        is_met &= on_small < MOST_MILLISECONDS && ratio <= MOST_RATIO;
    }
    match is_met {
        true => Ok(()),
        false => Err(format!(
            "offers must take under {MOST_MILLISECONDS} ms, and at most {MOST_RATIO} times that on the large grid"
        )
        .into()),
    }
}
