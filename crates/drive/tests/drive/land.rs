//! The car on generated land.

use chicane_map::Map;
use chicane_scene::{Changes, Edit, Id, Terrain};

use super::*;

fn island() -> Map {
    let mut world = chicane_demo::World::default();
    (world.seed, world.profile.size) = (3, 512);
    world.map(|_| ()).unwrap()
}

/// The first place of a grid over the land that is wanted, on the ground or sea bed.
fn find(land: &Terrain, is_wanted: impl Fn(DVec3) -> bool) -> DVec3 {
    let places = (0..60 * 60).map(|it| point(f64::from(it % 60), f64::from(it / 60), 0.0));
    let places = places.map(|it| it * 8.0 + 20.0);
    let mut grounded = places.map(|it| it.with_z(land.height(it.truncate()).unwrap()));
    grounded.find(|&it| is_wanted(it)).expect("such a place")
}

fn depth(land: &Terrain, at: DVec3) -> f64 {
    land.sea_level(at.truncate()).unwrap() - land.height(at.truncate()).unwrap_or(0.0)
}

/// The land alone.
fn bare() -> (Scene, Terrain) {
    let mut map = island();
    let ids = Vec::from_iter(map.source().pieces.keys().skip(1).map(|&it| Id::Piece(it)));
    (map.edit(&Edit::Remove { ids }, &mut Changes::default())).unwrap();
    let scene = map.read_scene();
    let land = scene.terrains[&0].clone();
    (scene, land)
}

#[test]
fn the_highway_is_lapped_both_ways() {
    let scene = island().read_scene();
    for direction in chicane_scene::Direction::ALL {
        let world = World::on_route(&scene, 0, direction).unwrap();
        let run = world.run(1, |_| ControlFlow::Continue(())).unwrap();
        assert_eq!((run.trouble, run.lap_seconds.len()), (None, 1));
    }
}

#[test]
fn the_land_carries_a_car_from_chunk_to_chunk() {
    let (scene, land) = bare();
    let mut furthest = 0.0_f64;
    // Some runs soon end at a building or a cliff.
    for row in [140.0, 180.0, 220.0, 260.0, 300.0, 340.0] {
        let start = find(&land, |it| depth(&land, it) < -1.0 && it.y >= row);
        let Ok(mut world) = World::at(&scene, start, DVec3::X) else {
            continue;
        };
        while world.seconds() < 8.0 && world.trouble().is_none() {
            hold(&mut world, 0.5, keys(0.7, 0.0, 0.0));
            let car = world.body().position;
            assert!(!land.is_solid(car), "it is in the ground at {car}");
            furthest = furthest.max(car.distance(start));
        }
    }
    assert!(furthest > 70.0, "{furthest}");
}

#[test]
fn a_car_sinks_in_the_sea_and_a_reset_brings_it_ashore() {
    let (scene, land) = bare();
    let south = |it: DVec3, metres: f64| it - DVec3::Y * metres;
    let is_shore =
        |it: DVec3| it.y > 50.0 && depth(&land, it) < -0.5 && depth(&land, south(it, 40.0)) > 3.0;
    let mut world = World::at(&scene, find(&land, is_shore), DVec3::NEG_Y).unwrap();
    for _ in 0..100 {
        if world.trouble().is_none() {
            hold(&mut world, 0.1, keys(1.0, 0.0, 0.0));
        }
    }
    let trouble = world.trouble().unwrap();
    assert_eq!(trouble.cause, Cause::Sank);
    assert!(depth(&land, trouble.position) > 1.0);
    world.reset();
    assert!(depth(&land, world.body().position) < 0.0);
}
