//! Maps as levels of Quake 3, read back as the game and Radiant read them.

#[path = "../../../collision/tests/collision/traces/dice.rs"]
mod dice;
mod files;
mod levels;
mod sealing;
mod solids;
mod sources;
mod surfaces;
mod theirs;

use chicane_collision::trace::{Hull, Query, Trace, Tracer, contents};
use chicane_convert::{Exported, export, from_quake3::from_bsp};
use chicane_map::{
    Map, Source,
    source::{Block, Entity, Purpose, Shape},
};
use chicane_quake3::{bsp::Bsp, entities, pk3::Files};
use chicane_scene::DVec3;
use dice::Dice;

/// A map in the game's units, with a spawn at the origin.
fn empty() -> Source {
    let mut source = Source::default();
    (source.identity.metres_per_unit, source.rules.gravity) = (1.0 / 32.0, 25.0);
    source.add_entity(Entity::default());
    source
}

/// It also has a small floor under the spawn.
fn floor() -> Source {
    let mut source = empty();
    add_box(&mut source, [-256.0, -256.0, -16.0], [256.0, 256.0, 0.0]);
    source
}

fn block(min: [f64; 3], max: [f64; 3]) -> Block {
    let (min, max) = (DVec3::from(min), DVec3::from(max));
    Block {
        position: min.midpoint(max).with_z(min.z),
        size: max - min,
        ..Block::default()
    }
}

fn add_box(source: &mut Source, min: [f64; 3], max: [f64; 3]) -> u32 {
    source.add_piece(Shape::Box(block(min, max)).into())
}

fn add_entity(source: &mut Source, position: [f64; 3], purpose: Purpose) -> u32 {
    source.add_entity(Entity {
        position: position.into(),
        purpose,
        ..Entity::default()
    })
}

fn exported(source: &Source, file: &str) -> Exported {
    export(&Map::new(source).unwrap(), file.as_ref()).unwrap()
}

fn compiled(source: &Source) -> Bsp {
    Bsp::read(&exported(source, "test.bsp").files[0].1).unwrap()
}

fn hull(source: &Source) -> Hull {
    chicane_convert::hull(&Map::new(source).unwrap()).unwrap()
}

fn imported(file: &[u8]) -> Source {
    let mapped = from_bsp("test", file.into(), &Files::default());
    mapped.unwrap().map.source().clone()
}

fn archive(file: &[u8]) -> Files {
    let mut files = Files::default();
    files.add_bytes("test.pk3", file).unwrap();
    files
}

fn of_class(bsp: &Bsp, class: &str) -> Vec<entities::Entity> {
    let all = entities::read(&bsp.entities).unwrap();
    all.into_iter().filter(|it| it.is(class)).collect()
}

/// A point's trace against what stops a player.
fn ray(start: [f32; 3], end: [f32; 3]) -> Query {
    Query {
        start,
        end,
        mask: contents::STOPS_PLAYERS,
        ..Query::default()
    }
}

/// Awkward queries, each with its result.
fn traces(hull: &Hull, seed: u64, count: usize) -> Vec<(Query, Trace)> {
    let (tracer, mut dice, mut last) = (Tracer::new(hull).unwrap(), Dice(seed), Default::default());
    let next = |_| {
        let query = dice.query(hull, &last);
        last = (query, tracer.trace(&query));
        last
    };
    (0..count).map(next).collect()
}

/// `Debug` tells all floats apart, and 0 from -0.
#[track_caller]
fn assert_same_bits(one: &Trace, other: &Trace) {
    assert_eq!(format!("{one:?}"), format!("{other:?}"));
}

#[track_caller]
fn assert_says(sentences: &[String], words: &[&str]) {
    let has_all = |it: &String| words.iter().all(|word| it.contains(word));
    assert!(
        sentences.iter().any(has_all),
        "no {words:?} in {sentences:#?}"
    );
}
