//! Maps with grids of tiles, compiled, driven and exported.

use std::{env, ops::ControlFlow, sync::LazyLock};

use chicane_check::Severity;
use chicane_convert::{compile, export};
use chicane_demo::Template;
use chicane_drive::World;
use chicane_map::Map;
use chicane_pod::Variant;
use chicane_scene::{
    Changes, Collision, Content, DVec3, Direction, Edit, Scene,
    tiles::{Brick, TileTrack},
};
use chicane_tiles::{Change, close_circuit, land, road};
use proptest::{
    prelude::RngCore,
    test_runner::{RngAlgorithm, TestRng},
};
use serde_json::Value;

use crate::{
    build::{compiled, faces, lap},
    promises::ask_ubipod,
};

/// It crosses its own first straight, 80 m north of the start.
const EIGHT: &str = "straight straight straight corner:left straight corner:left straight \
    corner:left ramp:up bridge ramp:down corner:right straight straight straight corner:right \
    straight corner:right";

static VIADUCT: LazyLock<Map> = LazyLock::new(|| built(EIGHT));

fn track(map: &Map) -> TileTrack {
    map.read_scene().grids[&0].clone()
}

fn change(map: &mut Map, track: &TileTrack, change: &Change) {
    let edit = change.edit(track, "Tiles");
    map.edit(&edit, &mut Changes::default()).unwrap();
}

fn built(ids: &str) -> Map {
    let mut map = Template::Tiles.map();
    for id in ids.split_whitespace() {
        let track = track(&map);
        let offer = road::extend(&track, road::cursors(&track)[0], id).unwrap();
        change(&mut map, &track, &offer.change);
    }
    map
}

pub fn errors(content: &dyn Content, scene: &Scene) -> Vec<String> {
    let problems = chicane_check::check(content, scene).into_iter();
    let errors = problems.filter(|it| it.severity == Severity::Error);
    errors
        .map(|it| format!("{} at {:?}", it.message, it.at))
        .collect()
}

/// What goes wrong on a lap.
pub fn trouble(scene: &Scene, direction: Direction) -> Option<String> {
    let world = World::on_route(scene, 0, direction).unwrap();
    let run = world.run(1, |_| ControlFlow::Continue(())).unwrap();
    let cut = run.finishes.iter().find(|it| !it.is_valid());
    let cut = cut.map(|it| format!("{direction:?}: skipped {:?}", it.skipped));
    run.trouble.map(|it| format!("{direction:?}: {it}")).or(cut)
}

fn troubles(scene: &Scene) -> Vec<String> {
    let directions = [Direction::Forward, Direction::Reverse].into_iter();
    directions.filter_map(|it| trouble(scene, it)).collect()
}

#[test]
fn a_figure_of_eight_with_a_viaduct_is_a_whole_track_with_no_entity() {
    let grid = track(&VIADUCT);
    assert!(grid.grid.bricks().any(|it| grid.tile(it).kind == "viaduct"));
    assert!(VIADUCT.source().entities.is_empty());
    let (compiled, track, scene) = compiled(VIADUCT.source(), Variant::Bl4);
    assert_eq!(compiled.warnings, [""; 0]);
    assert_eq!(chicane_check::check(&track, &scene), []);
    assert!(faces(&scene) <= 4400 && scene.pages <= 7 && scene.sectors.len() > 7);
    for route in 0..2 {
        assert_eq!(scene.routes[route].checkpoints.len(), 5);
        assert!(scene.routes[route].line.iter().any(|it| it.z > 12.0));
        assert!((20.0..60.0).contains(&lap(&scene, route)));
    }
    assert_eq!(compile(&VIADUCT, Variant::Bl4).unwrap(), compiled);
}

#[test]
fn rings_with_jumps_compile_to_tracks_with_nothing_to_mend() {
    for ring in [
        // A checkpoint has open grass on one hand, and the start's gantry 30 m away on the other.
        "jump corner:left corner:left straight straight corner:left",
        // One of the even steps of the racing line ends over the gap.
        "bank-right:in bank:out bank-wide-right bank-corner:right bank-left:out jump straight \
            straight corner:right straight",
    ] {
        let (_, track, scene) = compiled(built(ring).source(), Variant::Bl4);
        assert!(!scene.routes[0].line.is_empty());
        assert_eq!(chicane_check::check(&track, &scene), [], "{ring}");
        assert_eq!(troubles(&scene), [""; 0], "{ring}");
    }
}

#[test]
fn a_bridge_casts_a_shadow() {
    let (_, _, scene) = compiled(VIADUCT.source(), Variant::Bl4);
    let to_sun = VIADUCT.read_scene().atmosphere.unwrap().to_sun;
    let mean_light = |place: DVec3| {
        let lights = scene.sectors.iter().flat_map(|mesh| {
            let ground = mesh
                .faces
                .iter()
                .filter(|it| it.collision == Collision::Road);
            let vertices = ground.flat_map(|it| it.vertices()).map(|&it| it as usize);
            let near = vertices.filter(|&it| mesh.positions[it].distance(place) < 9.0);
            near.map(|it| mesh.light[it])
        });
        let lights = Vec::from_iter(lights);
        lights.iter().sum::<f32>() / lights.len() as f32
    };
    let shadow = DVec3::new(0.0, 80.0, 12.0) - to_sun * (12.0 / to_sun.z);
    let (shaded, open) = (mean_light(shadow), mean_light(DVec3::new(80.0, 20.0, 0.0)));
    assert!(shaded < open * 0.85, "{shaded} and {open}");
}

#[test]
fn an_unfinished_road_compiles_as_scenery_with_a_grid() {
    let (compiled, _, scene) = compiled(built("straight corner:left").source(), Variant::Bl4);
    assert!(compiled.warnings[0].contains("does not come back to the start tile"));
    assert!(scene.routes[0].start.is_some() && scene.routes[0].line.is_empty());
}

#[test]
fn a_huge_wood_comes_down_to_stock_size_and_the_losses_are_listed() {
    let mut map = VIADUCT.clone();
    let (west, east, north, south) = (100, 100, 100, 100);
    let resize = Edit::ResizeGrid {
        grid: 0,
        west,
        east,
        north,
        south,
    };
    map.edit(&resize, &mut Changes::default()).unwrap();
    let grid = track(&map);
    let [grass, tile] = ["grass", "wood"].map(|it| grid.set.find(it).unwrap());
    let is_near = |it: &Brick| it.tile == grass && grid.floor(it.cell).length() < 500.0;
    let remove = Vec::from_iter(grid.grid.bricks().filter(is_near));
    let add = remove.iter().map(|&it| Brick { tile, ..it }).collect();
    change(&mut map, &grid, &Change { remove, add });

    let (compiled, track, scene) = compiled(map.source(), Variant::Bl4);
    assert!(faces(&scene) <= 4400, "{}", faces(&scene));
    for words in ["Simplified", "ornaments", "far from the road"] {
        assert!(
            compiled.lost.iter().any(|it| it.contains(words)),
            "{:?}",
            compiled.lost
        );
    }
    assert_eq!([errors(&track, &scene), troubles(&scene)].concat(), [""; 0]);
}

/// Some hills, then random offers, and then the shortest way home.
fn random_circuit(seed: u8) -> Option<Map> {
    let mut random = TestRng::from_seed(RngAlgorithm::ChaCha, &[seed; 32]);
    let mut below = |count: usize| random.next_u32() as usize % count;
    let mut map = Template::Tiles.map();
    let first = track(&map);
    let (mut track, mut all) = (first.clone(), Change::default());
    let mut make = |track: &mut TileTrack, step: Change| {
        *track = step.applied(track).unwrap();
        all.then(step);
    };
    for _ in 0..seed % 3 * 8 {
        let [column, row] = [0; 2].map(|_| 6 + below(16) as i32);
        let corners = Vec::from_iter((0..16).map(|it| (column + it % 4, row + it / 4)));
        if let Ok(step) = land::reshape(&track, &corners, land::Earthwork::Raise) {
            make(&mut track, step);
        }
    }
    for _ in 0..10 + below(30) {
        let mut offers = road::offers(&track, *road::cursors(&track).first()?);
        offers.retain(|it| it.next.is_some() && !track.tile(it.brick).is_finish);
        let offer = offers.get(below(offers.len().max(1)))?;
        make(&mut track, offer.change.clone());
    }
    let home = close_circuit(&track, *road::cursors(&track).first()?).ok()?;
    make(&mut track, home);
    change(&mut map, &first, &all);
    Some(map)
}

/// `CHICANE_CIRCUITS=200` tries more.
#[test]
fn the_autopilot_laps_random_circuits_and_their_pod_tracks_both_ways() {
    let count = env::var("CHICANE_CIRCUITS").map_or(3, |it| it.parse().unwrap());
    let circuits = (0..=u8::MAX).filter_map(|seed| Some((seed, random_circuit(seed)?)));
    let (mut tried, mut wrong) = (0, Vec::new());
    for (seed, map) in circuits.take(count) {
        let (own, (compiled, track, scene)) =
            (map.read_scene(), compiled(map.source(), Variant::Bl4));
        let found = [
            ("map", [errors(&map, &own), troubles(&own)].concat()),
            (
                "BL4",
                [compiled.warnings, errors(&track, &scene), troubles(&scene)].concat(),
            ),
        ];
        for (file, words) in found.into_iter().filter(|it| !it.1.is_empty()) {
            wrong.push(format!("seed {seed}, {file}: {}", words.join("; ")));
        }
        tried += 1;
    }
    assert!(
        tried >= 3 && wrong.is_empty(),
        "of {tried}:\n{}",
        wrong.join("\n")
    );
}

#[test]
fn gltf_has_each_kind_once_and_a_node_for_each_tile() {
    let files = export(&*VIADUCT, "a.gltf".as_ref()).unwrap().files;
    let gltf: Value = serde_json::from_slice(&files[0].1).unwrap();
    let is_drawn = |it: &&Value| !it["name"].as_str().unwrap().starts_with("invisible");
    let list = |name: &str| gltf[name].as_array().unwrap().iter().filter(is_drawn);
    let grid = track(&VIADUCT);
    let kinds = std::collections::BTreeSet::from_iter(grid.grid.bricks().map(|it| it.tile));
    assert_eq!(list("meshes").count(), kinds.len());
    let nodes = Vec::from_iter(list("nodes").filter(|it| it["mesh"].is_u64()));
    assert_eq!(nodes.len(), grid.grid.bricks().count());
    for (node, (id, brick)) in nodes.iter().zip(grid.ids().zip(grid.grid.bricks())) {
        let DVec3 { x, y, z } = grid.floor(brick.cell);
        assert_eq!(node["extras"]["id"], id.to_string());
        assert_eq!(node["translation"], serde_json::json!([x, z, -y]));
    }
}

#[test]
fn obj_has_every_tile_in_its_place() {
    let files = export(&*VIADUCT, "a.obj".as_ref()).unwrap().files;
    let (text, grid) = (str::from_utf8(&files[0].1).unwrap(), track(&VIADUCT));
    let objects = text.lines().filter(|it| it.starts_with("o tile_"));
    assert_eq!(objects.count(), grid.grid.bricks().count());
    let vertices = text.lines().filter_map(|it| it.strip_prefix("v "));
    let bounds = chicane_scene::Bounds::of(vertices.map(|line| {
        let numbers = Vec::from_iter(line.split(' ').map(|it| it.parse().unwrap()));
        DVec3::new(numbers[0], -numbers[2], numbers[1])
    }));
    let whole = grid.bounds();
    assert!(bounds.min.abs_diff_eq(whole.min, 1e-3) && bounds.max.abs_diff_eq(whole.max, 1e-3));
}

#[test]
#[ignore = "needs CHICANE_PYTHON"]
fn ubipod_reads_a_track_of_tiles_and_writes_the_same_data() {
    let (compiled, _, scene) = compiled(VIADUCT.source(), Variant::Bl4);
    assert_eq!(ask_ubipod(&compiled.file), Ok(scene.sectors.len()));
}
