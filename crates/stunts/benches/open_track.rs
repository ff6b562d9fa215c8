//! The largest sample from its file to a scene with every picture decoded, and one edit of it,
//! each against only reading the data folder's files. It fails if a target is missed.

use std::{error::Error, fs, hint::black_box, path::PathBuf, time::Instant};

use chicane_scene::{Changes, Content, Edit, Id};
use chicane_stunts::{Disk, Library, Track};

const RUNS: usize = 15;
const MOST_TO_OPEN_MILLISECONDS: f64 = 500.0;
const MOST_TO_EDIT_MILLISECONDS: f64 = 8.0;

type Done<T = ()> = Result<T, Box<dyn Error>>;

fn median_milliseconds(mut work: impl FnMut() -> Done) -> Done<f64> {
    let mut times = Vec::new();
    for _ in 0..RUNS {
        let start = Instant::now();
        work()?;
        times.push(start.elapsed().as_secs_f64() * 1000.0);
    }
    times.sort_by(f64::total_cmp);
    Ok(times[RUNS / 2])
}

fn main() -> Done {
    let samples = std::env::var_os("CHICANE_SAMPLES").ok_or("CHICANE_SAMPLES is not set")?;
    let data = PathBuf::from(samples).join("ultimate-stunts");
    let path = data.join("tracks/andr3.track");
    let open = || -> Done<Track> {
        Ok(Track::read(
            &fs::read(&path)?,
            &Library::new(Disk::new(&data)),
        )?)
    };
    let baseline = median_milliseconds(|| {
        for folder in ["tiles", "textures", "environment"] {
            for entry in fs::read_dir(data.join(folder))? {
                black_box(fs::read(entry?.path())?);
            }
        }
        Ok(())
    })?;
    let scene = median_milliseconds(|| open().map(|track| drop(black_box(track.read_scene()))))?;
    let decoded = median_milliseconds(|| {
        let scene = open()?.read_scene();
        let horizon = scene.atmosphere.iter().flat_map(|it| &it.horizon_picture);
        for picture in scene
            .materials
            .values()
            .flat_map(|it| &it.picture)
            .chain(horizon)
        {
            picture.texture().map_err(Clone::clone)?;
        }
        Ok(())
    })?;
    let mut track = open()?;
    let (mut shown, mut rotation) = (track.read_scene(), 0);
    let edit = median_milliseconds(|| {
        let mut changes = Changes::default();
        rotation = (rotation + 1) % 4;
        track.edit(
            &Edit::set([Id::Tile(0, 15, 15, 0)], "rotation", rotation),
            &mut changes,
        )?;
        track.refresh(&mut shown, changes);
        Ok(())
    })?;
    for (what, time) in [
        ("reading the data folder's files", baseline),
        ("file to scene", scene),
        ("with every picture decoded", decoded),
        ("an edit, with its routes and refresh", edit),
    ] {
        println!("{what:40}{time:8.1} ms{:8.1} × reading", time / baseline);
    }
    match decoded < MOST_TO_OPEN_MILLISECONDS && edit < MOST_TO_EDIT_MILLISECONDS {
        true => Ok(()),
        false => Err("a target was missed".into()),
    }
}
