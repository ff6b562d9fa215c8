//! Builds maps, and judges what they compile to.

use std::{env, ops::ControlFlow, path::PathBuf, sync::LazyLock};

use chicane_convert::{Compiled, compile};
use chicane_drive::World;
use chicane_map::{
    Map, Source,
    compile::road::Spline,
    library,
    source::{Block, Checkpoint, Entity, Handle, Purpose, Road, Route, Shape, Structure},
};
use chicane_pod::{Track, Variant};
use chicane_scene::{Content, DVec3, Scene};

pub static EIGHT: LazyLock<Source> = LazyLock::new(eight);

pub fn variable(name: &str) -> PathBuf {
    env::var_os(name)
        .unwrap_or_else(|| panic!("{name} is not set"))
        .into()
}

pub fn material(name: &str) -> Option<u32> {
    Some(
        *library()
            .materials
            .iter()
            .find(|it| it.1.name == name)
            .unwrap()
            .0,
    )
}

pub fn model(name: &str) -> u32 {
    *library()
        .models
        .iter()
        .find(|it| it.1.name == name)
        .unwrap()
        .0
}

pub fn add_box(source: &mut Source, position: [f64; 3], size: [f64; 3], material: Option<u32>) {
    let (position, size) = (position.into(), size.into());
    source.add_piece(
        Shape::Box(Block {
            position,
            size,
            material,
            ..Block::default()
        })
        .into(),
    );
}

pub fn add(source: &mut Source, position: impl Into<DVec3>, purpose: Purpose) -> u32 {
    source.add_entity(Entity {
        position: position.into(),
        purpose,
        ..Entity::default()
    })
}

/// A closed road through these handles, with a spawn, and gates at these shares of the lap.
pub fn circuit(handles: Vec<Handle>, gates: &[f64]) -> Source {
    let mut source = library().clone();
    let road = Road {
        handles,
        closed: true,
        material: material("asphalt"),
        kerb_material: material("kerb"),
        wall_material: material("barrier"),
        structure_material: material("concrete"),
        bank_material: material("rock"),
        ..Road::default()
    };
    let road = source.add_piece(Shape::Road(road).into());
    let spline = Spline::of(&source, road).unwrap();
    let mut post = |distance: f64, purpose| {
        let station = spline.at(distance);
        let angles = DVec3::Z * libm::atan2(station.ahead.y, station.ahead.x).to_degrees();
        source.add_entity(Entity {
            position: station.position,
            angles,
            purpose,
            ..Entity::default()
        })
    };
    let gate = || Purpose::Gate {
        width: 24.0,
        height: 8.0,
    };
    let (spawn, start) = (Some(post(10.0, Purpose::Spawn)), Some(post(30.0, gate())));
    let checkpoint = |share: &f64| Checkpoint {
        gate: post(share * spline.length(), gate()),
        required: true,
        ends_stage: false,
    };
    let checkpoints = gates.iter().map(checkpoint).collect();
    source.add_route(Route {
        spawn,
        start,
        stop: start,
        checkpoints,
        ..Route::default()
    });
    source
}

/// A figure of eight with a bridge and a tunnel, on a square kilometre of grass.
fn eight() -> Source {
    use Structure::{Bridge, Ground, Tunnel};
    let handles = [
        ([-60.0, 0.0, 0.0], 0.0, Ground),
        ([60.0, 0.0, 0.0], 0.0, Ground),
        ([160.0, 30.0, 0.0], 6.0, Tunnel),
        ([170.0, 140.0, 2.0], 8.0, Ground),
        ([60.0, 170.0, 7.0], 8.0, Ground),
        ([0.0, 60.0, 12.0], 0.0, Bridge),
        ([0.0, -60.0, 12.0], 0.0, Ground),
        ([-60.0, -170.0, 7.0], -8.0, Ground),
        ([-170.0, -140.0, 2.0], -8.0, Ground),
        ([-160.0, -30.0, 0.0], -6.0, Ground),
    ];
    let handle = |(position, bank, structure): ([f64; 3], _, _)| Handle {
        position: position.into(),
        bank,
        structure,
        ..Handle::default()
    };
    let mut source = circuit(handles.map(handle).into(), &[0.3, 0.45, 0.8]);
    source.identity.name = "Figure of 8 — ü".into();
    add_box(
        &mut source,
        [0.0, 0.0, -2.0],
        [1000.0, 1000.0, 2.0],
        material("grass"),
    );
    add_box(
        &mut source,
        [80.0, 80.0, 0.0],
        [40.0, 30.0, 50.0],
        material("windows"),
    );
    add_box(
        &mut source,
        [-60.0, 25.0, 0.0],
        [50.0, 0.2, 4.0],
        material("fence"),
    );
    for index in 0..8 {
        let (model, scale) = (model("tree"), 1.0 + f64::from(index) / 10.0);
        add(
            &mut source,
            [-150.0 + f64::from(index) * 14.0, 45.0, 0.0],
            Purpose::Prop { model, scale },
        );
    }
    add(
        &mut source,
        [172.0, 80.0, 5.0],
        Purpose::Light {
            colour: [255, 200, 120],
            radius: 30.0,
            strength: 1.0,
        },
    );
    add(
        &mut source,
        [30.0, 4.0, 0.0],
        Purpose::RepairZone {
            size: DVec3::new(20.0, 6.0, 4.0),
        },
    );
    source
}

pub fn compiled(source: &Source, variant: Variant) -> (Compiled, Track, Scene) {
    let compiled = compile(&Map::new(source).unwrap(), variant).unwrap();
    let track = Track::read(&compiled.file, Some(variant)).unwrap();
    assert!(track.is_fully_read() && track.warnings().is_empty());
    let scene = track.read_scene();
    (compiled, track, scene)
}

pub fn faces(scene: &Scene) -> usize {
    scene.sectors.iter().map(|it| it.faces.len()).sum()
}

#[track_caller]
pub fn assert_clean(track: &Track, scene: &Scene) {
    let problems = chicane_check::check(track, scene);
    assert!(problems.is_empty(), "{}: {problems:#?}", track.variant());
}

/// The seconds that the autopilot takes for a lap.
#[track_caller]
pub fn lap(scene: &Scene, route: usize) -> f64 {
    let world = World::on_grid(scene, route).unwrap();
    let run = world.run(1, |_| ControlFlow::Continue(())).unwrap();
    assert_eq!(run.trouble, None, "route {route}");
    run.lap_seconds[0]
}
