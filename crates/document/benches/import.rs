//! Imports every map and Radiant source of OpenArena, and times each map from its pk3 to a scene
//! with every picture decoded, against only unpacking its BSP. It fails if one misses the target.

#[path = "../tests/quake3/openarena.rs"]
mod openarena;

use std::{error::Error, hint::black_box, time::Instant};

use chicane_document::{Document, Progress, read_bsp};
use openarena::*;
use rayon::prelude::*;

const RUNS: usize = 3;
const MOST_MILLISECONDS: f64 = 1000.0;

fn median_milliseconds(work: impl Fn()) -> f64 {
    let mut times = [(); RUNS].map(|()| {
        let start = Instant::now();
        work();
        start.elapsed().as_secs_f64() * 1000.0
    });
    times.sort_by(f64::total_cmp);
    times[RUNS / 2]
}

fn make_ready((path, name): &Named) {
    let document = Document::open_with(path, &options(name), &Progress::default()).unwrap();
    let scene = document.content().read_scene();
    let materials = scene.materials.values();
    let pictures = materials.flat_map(|it| it.picture.iter().chain(&it.emissive_picture));
    let lightmap = scene.sectors[0].lightmap.iter().flat_map(|it| &it.picture);
    let pictures = Vec::from_iter(pictures.chain(lightmap));
    black_box(
        pictures
            .par_iter()
            .filter(|it| it.texture().is_ok())
            .count(),
    );
}

fn main() -> Result<(), Box<dyn Error>> {
    let (levels, sources) = (levels(), sources());
    levels.iter().for_each(check_level);
    sources.iter().for_each(check_source);
    println!("{} maps and {} sources import", levels.len(), sources.len());

    let mut rows = Vec::from_iter(levels.iter().map(|level @ (path, name)| {
        let unpack = || read_bsp(path, &options(name)).unwrap().1.len();
        let baseline = median_milliseconds(|| _ = black_box(unpack()));
        (
            median_milliseconds(|| make_ready(level)),
            baseline,
            unpack(),
            name,
        )
    }));
    rows.sort_by(|a, b| a.0.total_cmp(&b.0));
    let largest = rows
        .iter()
        .max_by_key(|it| it.2)
        .ok_or("there are no maps")?;
    let slowest = &rows[rows.len() - 1];
    for (what, (time, baseline, _, name)) in [
        ("median", &rows[rows.len() / 2]),
        ("largest", largest),
        ("slowest", slowest),
    ] {
        println!(
            "{what:10}{name:20}{time:8.1} ms{:8.1} × unpacking",
            time / baseline
        );
    }
    match slowest.0 < MOST_MILLISECONDS {
        true => Ok(()),
        false => Err("a target was missed".into()),
    }
}
