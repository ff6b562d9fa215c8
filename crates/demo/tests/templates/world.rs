//! Generated worlds as maps.

mod promises;

use chicane_demo::World;
use chicane_map::{compile::line, source::Structure};
use chicane_scene::{Bounds, DVec3, Picker, Ray};
use chicane_terrain::{Blueprint, HeightMap, Profile};

use super::*;

static ISLAND: LazyLock<Map> = LazyLock::new(|| Template::World.map());

#[test]
fn every_road_keeps_to_its_blueprint_its_limits_and_the_land() {
    let (mut world, mut metres, mut handles) = (World::default(), 0.0, 0);
    for (preset, seed) in [("tiny", 1), ("small", 7), ("medium", 2)] {
        (world.profile, world.seed) = (Profile::preset(preset).unwrap(), seed);
        let blueprint = Blueprint::new(&world.land().unwrap()).unwrap();
        let map = world.map_from(&blueprint).unwrap();
        assert_eq!(promises::broken(&map, &world.profile, &blueprint), [""; 0]);
        let roads = Vec::from_iter(map.source().pieces.values().filter_map(|it| it.road()));
        assert_eq!(roads.len(), blueprint.roads.len());
        assert!(roads[0].closed && roads[1..].iter().all(|road| road.joins.is_some()));
        metres += blueprint.roads[0].length();
        handles += roads[0].handles.len();
    }
    assert!(
        metres > 15.0 * handles as f64,
        "{handles} handles in {metres} m"
    );
}

#[test]
fn the_template_has_a_race_through_a_tunnel_and_over_a_bridge() {
    let source = ISLAND.source();
    let handles = &source.pieces[&1].road().unwrap().handles;
    for structure in [Structure::Tunnel, Structure::Bridge] {
        assert!(handles.iter().any(|it| it.structure == structure));
    }
    let line = line::of(source, &source.routes[&0]).unwrap();
    assert!(line.closed && line.is_complete && source.routes[&0].spawn.is_some());
    let capitol = &source.pieces[&0].terrain().unwrap().cities[0];
    assert!(line.points[0].distance(capitol.position) < 150.0);
    assert_eq!(ISLAND.warnings(), [""; 0]);
}

/// The meshes of both, which the promises do not look at.
#[test]
fn no_face_of_land_lies_on_a_road_or_in_a_tunnel() {
    let (land, roads) = (ISLAND.terrain(0).unwrap(), ISLAND.read_scene().sectors);
    let driven = roads.iter().flat_map(|mesh| {
        let is_carriageway = |it: &&chicane_scene::Face| it.paint == mesh.faces[0].paint;
        let faces = mesh.faces.iter().take_while(is_carriageway);
        faces.flat_map(|it| {
            it.corners[..3]
                .iter()
                .map(|&it| mesh.positions[it as usize])
        })
    });
    let driven = Vec::from_iter(driven);
    let chunks = driven
        .iter()
        .flat_map(|&it| land.chunks_over(Bounds::of([it]), 0));
    let mut scene = Scene::default();
    let chunks = std::collections::BTreeSet::from_iter(chunks);
    scene.sectors = chunks.into_iter().map(|it| land.mesh(it)).collect();
    let (picker, direction) = (Picker::new(&scene), DVec3::Z);
    assert!(driven.len() > 1000);
    for origin in driven {
        let hit = picker.cast(&scene, Ray { origin, direction }, |it| it.distance < 3.5);
        assert!(hit.is_none(), "{origin}");
    }
}

#[test]
fn a_map_gives_back_the_world_that_it_was_made_from() {
    let mut world = World::default();
    (world.profile, world.seed) = (Profile::preset("tiny").unwrap(), u64::MAX);
    let heights = HeightMap::of(&world.land().unwrap(), 128);
    world.height_map = Some(heights.to_png().unwrap().into());
    world.pins.crater = Some([250.0, 400.0].into());
    let mut stages = Vec::new();
    let map = world.map(|stage| stages.push(stage)).unwrap();
    assert_eq!(stages, ["survey", "cities", "highway", "roads", "map"]);
    assert_eq!((World::of(&map), World::of(&MAP)), (Some(world), None));
}
