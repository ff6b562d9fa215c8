//! Whole circuits.

#[path = "../../../../tests/oracle/ubipod.rs"]
mod ubipod;

use std::{fs, sync::Arc};

use chicane_convert::{compile, export};
use chicane_map::{
    Map, Source,
    source::{Block, Curve, Form, Handle, Purpose, Road, Route, Shape, Sides},
};
use chicane_pod::Variant;
use chicane_scene::{Content, DVec3, Direction, Id, Kind, Scene, Value, sin_cos_degrees};

use crate::build::*;

fn ring(radius: f64, handle: Handle) -> Source {
    let handles = (0..8).map(|index| {
        let (sin, cos) = sin_cos_degrees(f64::from(index) * 45.0);
        Handle {
            position: DVec3::new(cos * 1.5, sin, 0.0) * radius,
            ..handle
        }
    });
    circuit(handles.collect(), &[])
}

fn actions(track: &dyn Content, scene: &Scene, way: Direction) -> Vec<String> {
    let planes = scene
        .markers
        .keys()
        .filter(|id| matches!(id, Id::Plane(it, _) if *it == way));
    planes
        .map(|&id| track.get(id, "actions").unwrap().to_string())
        .collect()
}

#[test]
fn a_circuit_is_whole_clean_and_lapped_both_ways() {
    let (compiled, track, scene) = compiled(&EIGHT, Variant::Bl4);
    assert_eq!(compiled.warnings, [""; 0]);
    assert_clean(&track, &scene);
    assert!(
        faces(&scene) <= 4400 && scene.pages <= 7,
        "{}",
        faces(&scene)
    );
    let kinds = [
        Kind::Start,
        Kind::Rival,
        Kind::Checkpoint,
        Kind::Prop,
        Kind::Light,
        Kind::RepairZone,
    ];
    assert_eq!(
        kinds.map(|kind| track.ids(kind).len()),
        [16, 21, 8, 8, 1, 1]
    );
    assert!(scene.sky.clouds.is_some() && scene.sky.horizon.is_some());
    for way in Direction::ALL {
        let along = [
            "P-Chrono Tour",
            "P-Chrono Inter",
            "P-Chrono Inter",
            "P-Chrono Inter",
            "Tunnel Entree",
            "Tunnel Sortie",
        ];
        let actions = actions(&track, &scene, way);
        assert_eq!(actions.len(), along.len());
        for (found, wanted) in actions.iter().zip(along) {
            assert!(
                found.starts_with(&format!("along: {wanted}")),
                "{actions:?}"
            );
        }
        let Some(Value::Number(least)) = track.get(Id::Times(way), "least_lap") else {
            panic!("no lap time")
        };
        assert!((least..least * 2.0).contains(&lap(&scene, way as usize)));
    }
    // The racing line is shorter than the middle of the road.
    let length = |line: &[DVec3]| line.windows(2).map(|it| it[0].distance(it[1])).sum::<f64>();
    let middle = Map::new(&EIGHT).unwrap().read_scene().routes.remove(0).line;
    assert!(length(&scene.routes[0].line) < length(&middle) - 10.0);
}

#[test]
fn every_variant_is_clean_with_or_without_walls_and_ground() {
    let bare = Handle {
        walls: Sides::Neither,
        kerbs: Sides::Neither,
        width: 9.0,
        ..Handle::default()
    };
    let mut open = ring(60.0, bare);
    add_box(&mut open, [0.0, 0.0, -1.0], [400.0, 400.0, 1.0], None);
    for (source, variants) in [
        (open, Variant::ALL),
        (ring(40.0, Handle::default()), &[Variant::Bl7, Variant::Bl4]),
    ] {
        for &variant in variants {
            let (_, track, scene) = compiled(&source, variant);
            assert_clean(&track, &scene);
            if variant == Variant::Bl4 {
                assert!(lap(&scene, 0) > 5.0 && lap(&scene, 1) > 5.0);
            }
        }
    }
}

#[test]
fn a_lap_line_is_as_wide_as_its_gate_so_that_it_can_take_in_a_pit_lane() {
    let mut source = ring(60.0, Handle::default());
    let start = source.routes[&0].start.unwrap();
    for (width, wanted) in [(70.0, 70.0), (1e6, 500.0)] {
        let height = 8.0;
        Arc::make_mut(source.entities.get_mut(&start).unwrap()).purpose =
            Purpose::Gate { width, height };
        let (_, track, scene) = compiled(&source, Variant::Bl4);
        assert_clean(&track, &scene);
        for way in Direction::ALL {
            let corners = &scene.markers[&Id::Plane(way, 0)].outline;
            assert!((wanted..wanted + 5.0).contains(&corners[0].distance(corners[1])));
        }
    }
}

#[test]
fn the_race_goes_round_a_ramp_which_is_a_wall_from_behind() {
    let mut source = ring(80.0, Handle::default());
    let (position, size) = (DVec3::new(0.0, -80.0, 0.0), DVec3::new(16.0, 8.0, 2.0));
    let ramp = Block {
        position,
        size,
        ..Block::default()
    };
    source.add_piece(Shape::Ramp(ramp).into());
    let (compiled, track, scene) = compiled(&source, Variant::Bl4);
    assert_eq!(compiled.warnings, [""; 0]);
    assert_clean(&track, &scene);
    assert!(lap(&scene, 0) > 5.0 && lap(&scene, 1) > 5.0);
}

#[test]
fn embankments_that_cross_under_a_fork_are_no_crack() {
    let handles = |plan: &[[i32; 3]]| {
        let handle = |place: &[i32; 3]| Handle {
            position: place.map(f64::from).into(),
            ..Handle::default()
        };
        Vec::from_iter(plan.iter().map(handle))
    };
    let oval = [
        [-120, -70],
        [0, -80],
        [120, -70],
        [120, 70],
        [0, 80],
        [-120, 70],
    ];
    let mut source = circuit(handles(&oval.map(|[x, y]| [x, y, 10 + x / 15])), &[]);
    let lane = Road {
        handles: handles(&[[100, 80, 17], [50, 110, 10], [-50, 110, 4], [-100, 80, 3]]),
        forks_from: Some(0),
        joins: Some(0),
        ..Road::default()
    };
    source.add_piece(Shape::Road(lane).into());
    // The borders of sectors are counted from the start gate.
    let gate = Arc::make_mut(
        source
            .entities
            .get_mut(&source.routes[&0].start.unwrap())
            .unwrap(),
    );
    gate.position = DVec3::new(-16.8, -80.1, 8.8);
    let (_, track, scene) = compiled(&source, Variant::Bl4);
    assert_clean(&track, &scene);
}

#[test]
fn the_race_rides_over_a_hump_and_not_through_it() {
    let mut source = ring(80.0, Handle::default());
    let curve = Curve {
        form: Form::SineWave,
        ..Curve::default()
    };
    let block = Block {
        position: DVec3::new(0.0, -80.0, 0.0),
        size: DVec3::new(40.0, 30.0, 1.5),
        ..Block::default()
    };
    source.add_piece(Shape::Curve { curve, block }.into());
    let (_, _, scene) = compiled(&source, Variant::Bl4);
    assert!(scene.routes[0].line.iter().any(|it| it.z > 1.5));
}

#[test]
fn the_bytes_do_not_depend_on_the_threads() {
    let map = Map::new(&ring(40.0, Handle::default())).unwrap();
    let alone = rayon::ThreadPoolBuilder::new()
        .num_threads(1)
        .build()
        .unwrap();
    let file = alone.install(|| compile(&map, Variant::Bl4).unwrap().file);
    assert!(export(&map, "a.bl4".as_ref()).unwrap().files[0].1 == file);
}

#[test]
fn what_pod_cannot_hold_is_listed_and_a_blocked_road_is_a_warning() {
    let mut source = ring(40.0, Handle::default());
    let (size, velocity) = (DVec3::ONE, DVec3::X);
    let pad = add(&mut source, [0.0; 3], Purpose::Pad { size, velocity });
    for name in ["wind", "Sound 12"] {
        let zone = add(
            &mut source,
            [0.0; 3],
            Purpose::SoundZone {
                size,
                sound: None,
                volume: 1.0,
            },
        );
        Arc::make_mut(source.entities.get_mut(&zone).unwrap()).name = name.into();
    }
    add(
        &mut source,
        [-60.0, 0.0, 0.0],
        Purpose::Prop {
            model: model("tree"),
            scale: 3.0,
        },
    );
    add_box(&mut source, [0.0, -40.0, 0.0], [2.0, 30.0, 3.0], None);
    source.add_route(Route::default());
    let (compiled, track, scene) = compiled(&source, Variant::Bl4);
    let lost = compiled.lost.join("\n");
    let zone = format!("sound zones (entity:{})", pad + 1);
    for part in [
        &format!("pads (entity:{pad})"),
        &zone,
        "route:1",
        "block the road: 1 prop",
    ] {
        assert!(lost.contains(part), "{lost}");
    }
    assert!(scene.props.is_empty());
    assert_eq!(track.get(Id::Sound(0), "number"), Some(Value::Number(12.0)));
    assert!(
        compiled.warnings[0].contains("meets a wall"),
        "{:?}",
        compiled.warnings
    );
}

#[test]
#[ignore = "needs CHICANE_PYTHON"]
fn ubipod_reads_a_circuit_and_writes_the_same_data() {
    let folder = tempfile::tempdir().unwrap();
    for variant in [Variant::Bl3, Variant::Bl4] {
        let (compiled, _, scene) = compiled(&EIGHT, variant);
        let path = folder.path().join(format!("EIGHT.{variant}"));
        fs::write(&path, compiled.file).unwrap();
        let read = ubipod::ask("read_track.py", ["--exact".into(), path]).remove(0);
        assert_eq!(
            read["route_file"]["sectors"].as_array().unwrap().len(),
            scene.sectors.len()
        );
    }
}
