//! The blueprint at two sizes and the live preview, beside one loop of plain A* on the full grid.
//! It fails if a target is missed.

use std::{
    cmp::Reverse, collections::BinaryHeap, error::Error, fs, hint::black_box, time::Instant,
};

use chicane_terrain::{Biome, Blueprint, GenerateError, Land, Pins, Profile, preview};
use rayon::prelude::*;

const SEEDS: u32 = 5;

fn land(size: u32, seed: u32) -> Result<Land, GenerateError> {
    Land::new(&Profile::sized(size), seed.into(), &Pins::default())
}

/// The seconds that `work` takes for each seed, with the making of the land: the median of three runs.
fn time<T>(
    size: u32,
    work: impl Fn(&Land) -> Result<T, GenerateError>,
) -> Result<Vec<f64>, GenerateError> {
    let once = |seed| -> Result<f64, GenerateError> {
        let start = Instant::now();
        black_box(work(&land(size, seed)?)?);
        Ok(start.elapsed().as_secs_f64())
    };
    let median = |seed| {
        let mut runs: [f64; 3] = [once(seed)?, once(seed)?, once(seed)?];
        runs.sort_by(f64::total_cmp);
        Ok(runs[1])
    };
    (0..SEEDS).map(median).collect()
}

/// The seconds of three legs with 8 neighbours and a node for each metre. The costs are those of
/// height, beach and water, and are worked out before the clock starts.
fn plain_loop(land: &Land) -> Result<f64, GenerateError> {
    let side = land.profile().size as usize;
    let price = |node: usize| {
        let sample = land.sample((node % side) as f64, (node / side) as f64);
        let altitude = (sample.height - sample.sea_level) / (land.relief() - sample.sea_level);
        1.0 + match sample.biome {
            Biome::Sea | Biome::Ice => land.profile().bridge_cost,
            Biome::Beach => 15.0,
            _ => 400.0 * altitude * altitude * altitude,
        } as f32
    };
    let prices: Vec<f32> = (0..side * side).into_par_iter().map(price).collect();
    let cities = Blueprint::without_roads(land)?.cities;
    let hub = |it: usize| cities[it].position.y as usize * side + cities[it].position.x as usize;
    let start = Instant::now();
    for leg in 0..3 {
        black_box(plain_leg(&prices, side, hub(leg), hub((leg + 1) % 3)));
    }
    Ok(start.elapsed().as_secs_f64())
}

fn plain_leg(prices: &[f32], side: usize, start: usize, goal: usize) -> Vec<usize> {
    let distance = |a: usize, b: usize| {
        let (east, north) = ((a % side).abs_diff(b % side), (a / side).abs_diff(b / side));
        ((east * east + north * north) as f32).sqrt()
    };
    let (mut costs, mut previous) = (vec![f32::MAX; prices.len()], vec![0_u32; prices.len()]);
    let mut done = vec![false; prices.len()];
    let mut open = BinaryHeap::from([Reverse((0, start as u32))]);
    costs[start] = 0.0;
    while let Some(Reverse((_, node))) = open.pop().filter(|_| !done[goal]) {
        let node = node as usize;
        if std::mem::replace(&mut done[node], true) {
            continue;
        }
        let around = |it: usize| it.saturating_sub(1)..side.min(it + 2);
        for row in around(node / side) {
            for column in around(node % side) {
                let next = row * side + column;
                let is_diagonal = row != node / side && column != node % side;
                let length = if is_diagonal {
                    std::f32::consts::SQRT_2
                } else {
                    1.0
                };
                let cost = costs[node] + length * prices[next];
                if !done[next] && cost < costs[next] {
                    (costs[next], previous[next]) = (cost, node as u32);
                    open.push(Reverse((
                        (cost + distance(next, goal)).to_bits(),
                        next as u32,
                    )));
                }
            }
        }
    }
    let back = |&it: &usize| (it != start).then_some(previous[it] as usize);
    std::iter::successors(Some(goal), back).collect()
}

/// The most memory that this process has held. Only Linux tells.
fn peak_megabytes() -> Option<f64> {
    let status = fs::read_to_string("/proc/self/status").ok()?;
    let line = status.lines().find_map(|it| it.strip_prefix("VmHWM:"))?;
    Some(line.split_whitespace().next()?.parse::<f64>().ok()? / 1000.0)
}

fn main() -> Result<(), Box<dyn Error>> {
    let slowest = |times: &[f64]| times.iter().copied().fold(0.0, f64::max);
    let (large, huge) = (time(4096, Blueprint::new)?, time(8192, Blueprint::new)?);
    let megabytes = peak_megabytes();
    let live = time(8192, |it| {
        Ok(preview(it, &Blueprint::without_roads(it)?, 320))
    })?;
    let plain = plain_loop(&land(4096, 0)?)?;
    let (seconds, speed_up) = (slowest(&large), plain / large[0]);
    let growth = huge.iter().sum::<f64>() / large.iter().sum::<f64>();
    let live = 1e3 * slowest(&live);
    let mut results = vec![
        (
            seconds < 3.0,
            format!("4096²: {seconds:.2} s at worst (under 3)"),
        ),
        (
            speed_up >= 20.0,
            format!("plain A*: {plain:.1} s, {speed_up:.0} × as long (at least 20)"),
        ),
        (
            growth <= 4.5,
            format!("8192²: {growth:.2} × as long as 4096² (at most 4.5)"),
        ),
        (
            live < 150.0,
            format!("live preview: {live:.0} ms at worst (under 150)"),
        ),
    ];
    results.extend(megabytes.map(|it| (it < 1500.0, format!("8192²: {it:.0} MB (under 1500)"))));
    for (is_met, result) in &results {
        println!("{result}{}", if *is_met { "" } else { ": MISSED" });
    }
    match results.iter().all(|it| it.0) {
        true => Ok(()),
        false => Err("a target was missed".into()),
    }
}
