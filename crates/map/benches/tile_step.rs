//! One step of road mode through a map: the edit is made, and the scene is refreshed. It fails if a
//! grid of 300 × 300 is much slower than one of 30 × 30, or its patch is large.

use std::{error::Error, time::Instant};

use chicane_map::Map;
use chicane_scene::{
    Changes, Content, DVec3, Edit,
    tiles::{Brick, TileTrack},
};
use chicane_tiles::{Change, road};

const STEPS: usize = 100;
/// A row, which is what an edit rewrites, is 10 times as long. The area is 100 times as large.
const MOST_RATIO: f64 = 20.0;
const MOST_PATCH_BYTES: usize = 256;

type Outcome<T> = Result<T, Box<dyn Error>>;

/// Grass turned every way, so that no row can be stored as runs.
fn roughened(track: &TileTrack) -> Edit {
    let grass = track.set.find("grass");
    let remove = Vec::from_iter(track.grid.bricks().filter(|it| Some(it.tile) == grass));
    let turn = |brick: &Brick| Brick {
        rotation: ((brick.cell.column + brick.cell.row) % 4) as u8,
        ..*brick
    };
    let add = remove.iter().map(turn).collect();
    Change { remove, add }.edit(track, "")
}

fn map(side: u32, is_rough: bool) -> Outcome<Map> {
    let (mut map, mut changes) = (Map::default(), Changes::default());
    let sides = [("columns", side.into()), ("rows", side.into())];
    map.edit(&Edit::create("tiles", DVec3::ZERO, sides), &mut changes)?;
    if let Some(track) = map.track(0).filter(|_| is_rough) {
        map.edit(&roughened(track), &mut changes)?;
    }
    for tile in ["straight", "corner:left", "straight", "ramp", "bridge"] {
        map.edit(&step(&map, tile)?, &mut changes)?;
    }
    Ok(map)
}

fn step(map: &Map, tile: &str) -> Outcome<Edit> {
    let track = map.track(0).ok_or("there is no grid")?;
    let cursor = *road::cursors(track).first().ok_or("there is no cursor")?;
    Ok(road::extend(track, cursor, tile)?.change.edit(track, ""))
}

/// The fewest milliseconds of a step and of its edit alone, and the bytes of its patch.
fn measure(mut map: Map) -> Outcome<([f64; 2], usize)> {
    let (mut scene, edit) = (map.read_scene(), step(&map, "bridge-corner:right")?);
    let (mut times, mut bytes) = ([Vec::new(), Vec::new()], 0);
    for _ in 0..STEPS {
        let (start, mut changes) = (Instant::now(), Changes::default());
        let patch = map.edit(&edit, &mut changes)?;
        times[1].push(start.elapsed());
        map.refresh(&mut scene, changes);
        times[0].push(start.elapsed());
        bytes = (patch.splices.iter().map(|it| it.old.len() + it.new.len())).sum();
        let changes = map.apply(&patch.reversed())?;
        map.refresh(&mut scene, changes);
    }
    // A busy machine interrupts long steps more often than short ones, which would skew a median.
    let fewest = times.map(|all| all.into_iter().min().unwrap_or_default().as_secs_f64() * 1e3);
    Ok((fewest, bytes))
}

fn main() -> Outcome<()> {
    for (land, is_rough) in [("plain", false), ("rough", true)] {
        let mut small = None;
        for side in [30, 300] {
            let ([step, edit], bytes) = measure(map(side, is_rough)?)?;
            let ratio = step / *small.get_or_insert(step);
            println!(
                "{side:3} × {side:3}, {land}: {step:.2} ms a step ({ratio:.1} ×), of which {edit:.2} ms to edit; {bytes} bytes"
            );
            if ratio > MOST_RATIO || bytes > MOST_PATCH_BYTES {
                let most = format!("{MOST_RATIO} times the time, and {MOST_PATCH_BYTES} bytes");
                return Err(format!("a step may take at most {most}").into());
            }
        }
    }
    Ok(())
}
