//! One step of dragging a road's handle: the last step is undone, the edit is made with what stands
//! on the road following it, and the scene is refreshed. It fails if the target is missed.

use std::{error::Error, time::Instant};

use chicane_map::{
    Map, Source,
    source::{Block, Entity, Handle, Purpose, Road, Shape},
};
use chicane_scene::{Changes, Content, DVec3, Edit, Id, Patch, sin_cos_degrees};

const STEPS: usize = 200;
const MOST_MILLISECONDS: f64 = 8.0;

fn road(points: impl IntoIterator<Item = DVec3>, closed: bool) -> Shape {
    let handle = |position| Handle {
        position,
        ..Handle::default()
    };
    Shape::Road(Road {
        handles: points.into_iter().map(handle).collect(),
        closed,
        ..Road::default()
    })
}

/// A circuit of 2.5 km with a route and a hundred lamps, beside a field of other pieces.
fn map(pieces: u32, is_road: fn(u32) -> bool) -> Result<Map, Box<dyn Error>> {
    let around = |share: f64| {
        let (sin, cos) = sin_cos_degrees(360.0 * share);
        DVec3::new(400.0 * cos - 600.0, 400.0 * sin, 0.0)
    };
    let mut source = Source::default();
    source.add_piece(road((0..24).map(|it| around(f64::from(it) / 24.0)), true).into());
    for lamp in 0..100 {
        source.add_entity(Entity {
            position: around(f64::from(lamp) / 100.0) + DVec3::Z * 6.0,
            purpose: Purpose::Light {
                colour: [255; 3],
                radius: 20.0,
                strength: 1.0,
            },
            ..Entity::default()
        });
    }
    for piece in 1..pieces {
        let position = DVec3::new((piece % 100).into(), (piece / 100).into(), 0.0) * 40.0;
        let block = Block {
            position,
            ..Block::default()
        };
        source.add_piece(match is_road(piece) {
            true => road([position, position + DVec3::X * 30.0], false).into(),
            false => Shape::Box(block).into(),
        });
    }
    let (mut map, road) = (Map::new(&source)?, Id::Piece(0));
    map.edit(&Edit::AddRoute { road }, &mut Changes::default())?;
    Ok(map)
}

/// The median milliseconds of a step, and of its undo and edit alone.
fn drag(mut map: Map) -> Result<[f64; 2], Box<dyn Error>> {
    let (mut scene, mut last) = (map.read_scene(), Patch::default());
    let mut times = [Vec::new(), Vec::new()];
    for step in 1..=STEPS {
        let (ids, by) = (vec![Id::Handle(0, 6)], DVec3::splat(step as f64 / 16.0));
        let start = Instant::now();
        let mut changes = map.apply(&last.reversed())?;
        last = map.edit(&Edit::Move { ids, by }.followed(), &mut changes)?;
        times[1].push(start.elapsed());
        map.refresh(&mut scene, changes);
        times[0].push(start.elapsed());
    }
    Ok(times.map(|mut all| all.select_nth_unstable(STEPS / 2).1.as_secs_f64() * 1e3))
}

fn main() -> Result<(), Box<dyn Error>> {
    let mut slowest = 0.0_f64;
    for (name, map) in [
        ("1 piece", map(1, |_| false)?),
        (
            "10,000 pieces, mostly boxes",
            map(10_000, |it| it % 10 == 0)?,
        ),
        ("10,000 roads", map(10_000, |_| true)?),
    ] {
        let [step, edit] = drag(map)?;
        println!("{name:28} {step:.2} ms a step, of which {edit:.2} ms to undo and edit");
        slowest = slowest.max(step);
    }
    match slowest < MOST_MILLISECONDS {
        true => Ok(()),
        false => Err(format!("a step must take under {MOST_MILLISECONDS} ms").into()),
    }
}
