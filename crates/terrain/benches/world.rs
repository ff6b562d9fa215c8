//! Meshing a world of 4096 m with 22 km of road, on one thread. It fails if a target is missed.
//!
//! Chunks are measured against sampling a chunk's whole volume, and a drag against a whole view.

use std::{error::Error, hint::black_box, time::Instant};

use chicane_scene::{Area, DVec2, DVec3, Paint, Ray, sin_cos_degrees};
use chicane_terrain::{
    CentreLine, CentrePoint, Chunk, City, Land, Pins, Profile, Stroke, Structure, World,
};

/// How many times faster than the volume a chunk must be: on average, and with a tunnel.
const LEAST_GAINS: [f64; 2] = [10.0, 3.0];
/// How many times faster than meshing the view a step of a drag must be.
const LEAST_DRAG_GAIN: f64 = 5.0;

/// The milliseconds of the quickest of three runs.
fn time<T>(mut work: impl FnMut() -> T) -> f64 {
    let times = (0..3).map(|_| {
        let start = Instant::now();
        black_box(work());
        start.elapsed().as_secs_f64() * 1e3
    });
    times.fold(f64::INFINITY, f64::min)
}

fn faces(world: &World, chunk: Chunk) -> usize {
    let mesh = world.mesh(chunk, |cover| Paint::Colour(cover.colour()));
    mesh.faces.len()
}

/// A road around the land's middle, with points 5 m apart, that rises and dips through the ground.
fn ring(land: &Land, radius: f64) -> CentreLine {
    let count = (radius * std::f64::consts::TAU / 5.0) as u32;
    let points = (0..count).map(|step| {
        let (sin, cos) = sin_cos_degrees(360.0 * f64::from(step) / f64::from(count));
        let place = DVec2::new(cos, sin) * radius + land.size() / 2.0;
        let height = land.height(place.x, place.y) + 8.0 * sin_cos_degrees(f64::from(4 * step)).0;
        CentrePoint::new(place.extend(height), 16.0, Structure::Ground)
    });
    CentreLine {
        points: points.collect(),
        closed: true,
    }
}

fn main() -> Result<(), Box<dyn Error>> {
    let land = Land::new(&Profile::sized(4096), 1, &Pins::default())?;
    let mut roads = Vec::from([1300.0, 1000.0, 750.0, 500.0].map(|it| ring(&land, it)));
    for point in roads[0].points.iter_mut().take(40) {
        point.structure = Structure::Tunnel;
        point.position.z -= 30.0;
    }
    let city = |point: &CentrePoint| City {
        position: point.position,
        radius: 150.0,
        ..City::default()
    };
    let cities = Vec::from_iter(roads[0].points.iter().step_by(200).map(city));
    let bare = World::new(land).with_cities(&cities);
    let world = bare.with_roads(roads.clone())?;
    let build = time(|| bare.with_roads(roads.clone()));
    println!("{build:8.2} ms to carve {} roads", roads.len());

    let tunnel = Chunk::finest(roads[0].points[20].position.truncate());
    let volume = time(|| {
        let node =
            |it: i32| DVec3::new((it % 33).into(), (it / 33 % 33).into(), (it / 1089).into());
        let nodes = (0..33 * 33 * 33).map(|it| tunnel.corner().extend(0.0) + node(it) * 2.0);
        nodes.map(|it| world.density(it)).sum::<f64>()
    });
    println!("{volume:8.2} ms to sample a volume of 33³");

    let handle = roads[0].points.len() / 2;
    let eye = roads[0].points[handle].position + DVec3::Z * 20.0;
    let chunks = world.chunks(eye, f64::INFINITY);
    let choose = time(|| world.chunks(eye, f64::INFINITY));
    let count: usize = chunks.iter().map(|&it| faces(&world, it)).sum();
    let cost = |world: &World, chunk| time(|| faces(world, chunk));
    let view: f64 = chunks.iter().map(|&it| cost(&world, it)).sum();
    let costs = [view / chunks.len() as f64, cost(&world, tunnel)];
    println!("{choose:8.2} ms to choose {} chunks", chunks.len());
    println!("{view:8.2} ms to mesh them, with {count} faces");
    println!(
        "{:8.2} ms a chunk, {:.2} ms with a tunnel",
        costs[0], costs[1]
    );

    roads[0].points[handle].position += DVec3::ONE;
    let moved = world.with_roads(roads.clone())?;
    let carve = time(|| (world.with_roads(roads.clone())).map(|it| it.changes_since(&world)));
    let dirty = moved.changes_since(&world);
    let dirty = Vec::from_iter(chunks.iter().filter(|&&it| dirty.touches(it)));
    let drag = carve + dirty.iter().map(|&&it| cost(&moved, it)).sum::<f64>();
    println!(
        "{drag:8.2} ms to move a point and mesh {} chunks",
        dirty.len()
    );

    let (origin, direction) = (eye + DVec3::Z * 300.0, DVec2::ONE.extend(-1.0));
    let cast = time(|| world.cast(Ray { origin, direction }, f64::INFINITY));
    println!("{cast:8.2} ms to cast a ray from 300 m up");

    let (area, strength) = (Area::column(eye.x, eye.y, 40.0), 0.5);
    let strokes = [Stroke::Smooth { area, strength }; 200];
    let load = time(|| world.with_strokes(&strokes));
    let under = cost(&world.with_strokes(&strokes)?, chunks[0]);
    println!("{load:8.2} ms to apply 200 smoothings in one place, {under:.2} ms for a chunk there");

    if (0..2).any(|it| costs[it] * LEAST_GAINS[it] > volume) {
        return Err(format!("chunks must be {LEAST_GAINS:?} times faster than the volume").into());
    }
    match drag * LEAST_DRAG_GAIN < view {
        true => Ok(()),
        false => Err(format!("a drag must be {LEAST_DRAG_GAIN} times faster than the view").into()),
    }
}
