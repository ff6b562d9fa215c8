//! Generates worlds from seeds in a row, and checks and laps each as a map and as a POD track, which
//! ubipod must read. Arguments, all optional: the size, the number of seeds, and the first.

#[path = "../tests/maps/promises.rs"]
mod promises;

use std::{error::Error, time::Instant};

use chicane_map::compile::road::Spline;
use chicane_pod::Variant;
use chicane_scene::Content;

fn try_seed(seed: u64, size: u32) -> Result<String, String> {
    let map = promises::world(seed, size);
    let (scene, start) = (map.read_scene(), Instant::now());
    let problems = promises::is_clean(&map, &scene);
    let checked = start.elapsed();
    let compiled = chicane_convert::compile(&map, Variant::Bl4).map_err(|it| it.to_string())?;
    let compiling = start.elapsed() - checked;
    let track = promises::judge(&map, &compiled)?;
    let sectors = promises::ask_ubipod(&compiled.file)?;
    if sectors != track.sectors.len() {
        return Err(format!("ubipod finds {sectors} sectors"));
    }
    let on_map = promises::laps(&scene).map_err(|it| format!("in the map, {it}"))?;
    let on_track = promises::laps(&track)?;
    problems.map_err(|it| format!("the track is sound, but in the map: {it}"))?;
    let lap = Spline::of(map.source(), promises::HIGHWAY).map_or(0.0, |it| it.length());
    let faces: usize = track.sectors.iter().map(|it| it.faces.len()).sum();
    Ok(format!(
        "a lap of {lap:.0} m, checked in {checked:.2?} and compiled in {compiling:.2?} to {faces} faces in {sectors} sectors; laps of {on_map:.0?} s on the map and {on_track:.0?} s on the track"
    ))
}

fn main() -> Result<(), Box<dyn Error>> {
    let mut arguments = std::env::args().skip(1).filter(|it| it != "--bench");
    let size = arguments.next().map_or(Ok(4096), |it| it.parse())?;
    let seeds: u64 = arguments.next().map_or(Ok(10), |it| it.parse())?;
    let first = arguments.next().map_or(Ok(0), |it| it.parse())?;
    let mut failures = 0;
    for seed in first..first + seeds {
        let outcome = try_seed(seed, size).inspect_err(|_| failures += 1);
        println!(
            "seed {seed}: {}",
            outcome.unwrap_or_else(|it| format!("FAILED: {it}"))
        );
    }
    match failures {
        0 => Ok(()),
        _ => Err(format!("{failures} seeds break a promise").into()),
    }
}
