//! Checks the maps of many seeds, and times a drag of the highway and a dab of the brush on the
//! first. Arguments, all optional: a preset's name, and a number of seeds.

#[path = "../tests/templates/world/promises.rs"]
mod promises;

use std::{error::Error, time::Instant};

use chicane_demo::World;
use chicane_map::Map;
use chicane_scene::{Area, Changes, Content, DVec3, Edit, Id, Patch};
use chicane_terrain::{Blueprint, Profile};

const STEPS: usize = 100;
/// Thirty steps a second.
const MOST_MILLISECONDS: f64 = 33.0;

/// The median milliseconds from an edit to knowing which chunks in view to mesh again.
fn time(map: &mut Map, is_drag: bool, edit: impl Fn(f64) -> Edit) -> Result<f64, Box<dyn Error>> {
    let (mut scene, mut last, mut times) = (map.read_scene(), Patch::default(), Vec::new());
    let chunks = scene.terrains[&0].chunks_in_view(map.source().pieces[&1].position(), 1e4);
    for step in 1..=STEPS {
        let (start, old) = (Instant::now(), scene.terrains[&0].clone());
        let mut changes = match is_drag {
            true => map.apply(&last.reversed())?,
            false => Changes::default(),
        };
        last = map.edit(&edit(step as f64).followed(), &mut changes)?;
        map.refresh(&mut scene, changes);
        let is_dirty = scene.terrains[&0].changes_since(&*old);
        std::hint::black_box(chunks.iter().filter(|&&it| is_dirty(it)).count());
        times.push(start.elapsed());
    }
    Ok(times.select_nth_unstable(STEPS / 2).1.as_secs_f64() * 1e3)
}

fn time_edits(map: &mut Map) -> Result<f64, Box<dyn Error>> {
    let drag = time(map, true, |step| Edit::Move {
        ids: vec![Id::Handle(1, 6)],
        by: DVec3::splat(step / 16.0),
    })?;
    let dab = |step: f64| Edit::Raise {
        area: Area::column(
            200.0 + step.rem_euclid(50.0) * 6.0,
            200.0 + step / 8.0,
            35.0,
        ),
        height: 0.1,
    };
    let first = time(map, false, dab)?;
    let many = (0..2000).map(|it| dab(it.into())).collect();
    map.edit(&Edit::All(many), &mut Changes::default())?;
    let later = time(map, false, dab)?;
    println!("{drag:.2} ms a step of a drag; {first:.2} ms a dab, and {later:.2} ms after 2000");
    Ok(drag.max(later))
}

fn main() -> Result<(), Box<dyn Error>> {
    let mut arguments = std::env::args().skip(1).filter(|it| it != "--bench");
    let name = arguments.next().unwrap_or("large".into());
    let seeds: u64 = arguments.next().map_or(Ok(50), |it| it.parse())?;
    let (mut world, mut first) = (World::default(), None);
    world.profile = Profile::preset(&name).ok_or("there is no such preset")?;
    let (mut faults, mut metres, mut handles) = (0, 0.0, 0);
    for seed in 0..seeds {
        world.seed = seed;
        let blueprint = Blueprint::new(&world.land()?)?;
        let map = world.map_from(&blueprint)?;
        for fault in promises::broken(&map, &world.profile, &blueprint) {
            println!("seed {seed}: {fault}");
            faults += 1;
        }
        metres += blueprint.roads[0].length();
        handles += map.source().pieces[&1]
            .road()
            .map_or(0, |it| it.handles.len());
        first.get_or_insert(map);
    }
    println!(
        "{name}, {seeds} seeds: a handle for each {:.0} m of highway",
        metres / handles as f64
    );
    match first.as_mut().map(time_edits).transpose()? {
        _ if faults > 0 => Err(format!("{faults} promises are broken").into()),
        Some(MOST_MILLISECONDS..) => {
            Err(format!("an edit must take under {MOST_MILLISECONDS} ms").into())
        }
        _ => Ok(()),
    }
}
