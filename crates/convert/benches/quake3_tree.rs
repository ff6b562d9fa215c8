//! Traces on our compiler's tree, against the same on q3map2's, for each Radiant source of
//! OpenArena's community pack. It fails if ours is slower by more than a fifth.

#[allow(dead_code)]
#[path = "../../collision/tests/collision/traces/dice.rs"]
mod dice;
#[path = "../tests/to_quake3/theirs.rs"]
mod theirs;

use std::{error::Error, hint::black_box, time::Instant};

use chicane_collision::trace::Tracer;

const LEAST_RATIO: f64 = 0.8;
const RUNS: usize = 20;
const STRETCH: usize = 50;

fn main() -> Result<(), Box<dyn Error>> {
    let mut is_met = true;
    theirs::each_source(|name, map, bsp| {
        let start = Instant::now();
        let hulls = [chicane_convert::hull(&map).expect(name), bsp.hull()];
        let compiling = start.elapsed().as_secs_f64();
        let queries = theirs::walk(&bsp, &hulls[1], 5000);
        let tracers = hulls.map(|it| Tracer::new(&it).expect(name));
        // The best run of each short stretch, which another program seldom interrupts.
        let mut best = vec![[f64::MAX; 2]; queries.len().div_ceil(STRETCH)];
        for (tracer, run) in tracers.iter().cycle().zip(0..2 * RUNS) {
            for (stretch, best) in queries.chunks(STRETCH).zip(&mut best) {
                let start = Instant::now();
                (stretch.iter()).for_each(|it| _ = black_box(tracer.trace(it)));
                best[run % 2] = best[run % 2].min(start.elapsed().as_secs_f64());
            }
        }
        let [ours, theirs] = [0, 1].map(|tree| best.iter().map(|it| it[tree]).sum::<f64>());
        let ratio = theirs / ours;
        println!("{name}: traces are {ratio:.2} times as quick; the hull took {compiling:.2} s");
        is_met &= ratio >= LEAST_RATIO;
    });
    is_met.then_some(()).ok_or("a target was missed".into())
}
