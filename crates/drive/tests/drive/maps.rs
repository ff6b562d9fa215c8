//! Routes, surfaces, pads and teleporters, on maps made here.

use chicane_map::{
    Map, Source,
    compile::road::Spline,
    source::{Block, Checkpoint, Entity, Handle, Purpose, Road, Route, Shape, Structure},
};
use chicane_scene::{Direction, Medal, Surface, angles_of};

use super::*;

const SQUARE: [[f64; 3]; 4] = [
    [0.0, -100.0, 0.0],
    [100.0, 0.0, 4.0],
    [0.0, 100.0, 0.0],
    [-100.0, 0.0, 0.0],
];
const BYPASS: [[f64; 3]; 5] = [
    SQUARE[0],
    [130.0, -100.0, 2.0],
    [180.0, 0.0, 6.0],
    [130.0, 100.0, 3.0],
    SQUARE[2],
];
const STRAIGHT: [[f64; 3]; 2] = [[0.0; 3], [400.0, 0.0, 0.0]];

fn road(points: &[[f64; 3]], closed: bool) -> Road {
    let handle = |&point: &[f64; 3]| Handle {
        position: point.into(),
        ..Handle::default()
    };
    Road {
        handles: points.iter().map(handle).collect(),
        closed,
        ..Road::default()
    }
}

/// Puts an entity on a road, facing along it.
fn place(source: &mut Source, piece: u32, distance: f64, purpose: Purpose) -> u32 {
    let station = Spline::of(source, piece).unwrap().at(distance);
    let angles = DVec3::Z * angles_of(station.rotation()).z;
    source.add_entity(Entity {
        position: station.position,
        angles,
        purpose,
        ..Entity::default()
    })
}

fn gate(source: &mut Source, piece: u32, distance: f64) -> Checkpoint {
    let metre = 1.0 / source.identity.metres_per_unit;
    let purpose = Purpose::Gate {
        width: 22.0 * metre,
        height: 8.0 * metre,
    };
    let gate = place(source, piece, distance * metre, purpose);
    Checkpoint {
        gate,
        required: true,
        ends_stage: false,
    }
}

/// A map of one road with a spawn on it, and a route through gates at these distances. On an open
/// road the last is the stop. The gates are the first entities.
fn course(mut road: Road, gates: &[f64], metres_per_unit: f64) -> (Source, Route) {
    let (mut source, closed) = (Source::default(), road.closed);
    source.identity.metres_per_unit = metres_per_unit;
    for handle in &mut road.handles {
        handle.position /= metres_per_unit;
        handle.width /= metres_per_unit;
    }
    source.add_piece(Shape::Road(road).into());
    let mut checkpoints = Vec::from_iter(gates.iter().map(|&it| gate(&mut source, 0, it)));
    place(
        &mut source,
        0,
        (gates[0] - 20.0) / metres_per_unit,
        Purpose::Spawn,
    );
    let start = Some(checkpoints.remove(0).gate);
    let stop = if closed {
        start
    } else {
        checkpoints.pop().map(|it| it.gate)
    };
    (
        source,
        Route {
            start,
            stop,
            checkpoints,
            ..Route::default()
        },
    )
}

fn circuit() -> (Source, Route) {
    course(road(&SQUARE, true), &[560.0, 350.0, 450.0], 1.0)
}

fn sprint() -> (Source, Route) {
    course(road(&STRAIGHT, false), &[30.0, 120.0, 300.0], 1.0)
}

fn scene(source: &Source, route: &Route) -> Scene {
    let mut source = source.clone();
    source.add_route(route.clone());
    Map::new(&source).unwrap().read_scene()
}

fn race(source: &Source, route: &Route, direction: Direction, laps: usize) -> Run {
    let world = World::on_route(&scene(source, route), 0, direction).unwrap();
    world.run(laps, |_| ControlFlow::Continue(())).unwrap()
}

fn finish(source: &Source, route: &Route, direction: Direction) -> Finish {
    let run = race(source, route, direction, 1);
    assert_eq!(run.trouble, None);
    run.best.unwrap()
}

fn missed(source: &Source, route: &Route) -> Option<u32> {
    let run = race(source, route, Direction::Forward, 1);
    assert_eq!(run.trouble.map(|it| it.cause), Some(Cause::MissedGate));
    assert!(run.lap_seconds.is_empty());
    run.trouble?.gate
}

/// A car at the origin of a plain of this surface, and of whatever else `source` has.
fn on_plain(mut source: Source, surface: Surface) -> World {
    let size = point(1200.0, 1200.0, 1.0);
    source.add_piece(
        Shape::Box(Block {
            position: DVec3::NEG_Z,
            size,
            surface,
            ..Block::default()
        })
        .into(),
    );
    source.add_entity(Entity::default());
    World::on_grid(&Map::new(&source).unwrap().read_scene(), 0).unwrap()
}

fn with_pad(velocity: DVec3) -> Source {
    let mut source = Source::default();
    let purpose = Purpose::Pad {
        size: point(4.0, 8.0, 0.2),
        velocity,
    };
    source.add_entity(Entity {
        position: DVec3::X * 20.0,
        purpose,
        ..Entity::default()
    });
    source
}

/// The car's greatest height in each flight, at full throttle.
fn flights(mut world: World) -> Vec<f64> {
    hold(&mut world, 8.0, keys(1.0, 0.0, 0.0));
    let heights = Vec::from_iter(world.recording().samples.iter().map(|it| it.position.z));
    let tops = heights
        .windows(3)
        .filter(|it| it[1] > it[0].max(it[2]).max(2.0));
    tops.map(|it| it[1]).collect()
}

#[test]
fn a_circuit_is_timed_both_ways_with_its_stages_and_medal() {
    let (source, mut route) = circuit();
    route.checkpoints[1].ends_stage = true;
    (route.medals.silver, route.medals.gold) = (Some(30.0), Some(10.0));
    for (direction, longer) in [(Direction::Forward, 0), (Direction::Reverse, 1)] {
        let run = race(&source, &route, direction, 2);
        assert_eq!((run.trouble, run.lap_seconds.len()), (None, 2));
        let Finish {
            seconds,
            stage_seconds: stages,
            medal,
            ..
        } = run.best.unwrap();
        assert_eq!(
            (seconds, medal, stages.len()),
            (run.lap_seconds[1], Some(Medal::Silver), 2)
        );
        assert!((stages[0] + stages[1] - seconds).abs() < 1e-9);
        assert!(stages[longer] > 3.0 * stages[1 - longer], "{stages:?}");
    }
}

#[test]
fn an_open_route_is_driven_once_either_way_even_with_its_gates_at_the_roads_ends() {
    let bent = road(&[[0.0; 3], [150.0, 0.0, 5.0], [220.0, 90.0, 0.0]], false);
    let (source, route) = course(bent, &[2.0, 1000.0], 1.0);
    for direction in Direction::ALL {
        let run = race(&source, &route, direction, 3);
        assert_eq!((run.trouble, run.lap_seconds.len()), (None, 1));
        assert!(
            (6.0..14.0).contains(&run.lap_seconds[0]),
            "{:?}",
            run.lap_seconds
        );
    }
}

#[test]
fn the_autopilot_takes_a_branch_and_a_banked_figure_of_eight_both_ways() {
    let (mut source, mut route) = circuit();
    let bypass = Road {
        forks_from: Some(0),
        joins: Some(0),
        ..road(&BYPASS, false)
    };
    source.add_piece(Shape::Road(bypass).into());
    let short = finish(&source, &route, Direction::Forward).seconds;
    route.checkpoints.insert(0, gate(&mut source, 1, 250.0));
    for direction in Direction::ALL {
        assert!(finish(&source, &route, direction).seconds > short + 3.0);
    }

    let half = [
        [40.0, 40.0, 0.0],
        [120.0, 60.0, 0.0],
        [170.0, 0.0, 5.0],
        [120.0, -60.0, 10.0],
        [40.0, -40.0, 10.0],
    ];
    let other = half.map(|[x, y, z]| [-x, y, 10.0 - z]);
    let mut eight = road(&[half, other].concat(), true);
    for (index, bank) in [(2, -15.0), (7, 15.0)] {
        eight.handles[index].bank = bank;
    }
    (eight.handles[4].structure, eight.handles[0].structure) =
        (Structure::Bridge, Structure::Tunnel);
    let (source, route) = course(eight, &[30.0, 170.0, 405.0], 1.0);
    for direction in Direction::ALL {
        assert!(finish(&source, &route, direction).seconds < 40.0);
    }
}

#[test]
fn only_a_required_gate_can_be_missed_and_it_is_named() {
    for (mut source, mut route) in [circuit(), sprint()] {
        let high = route.checkpoints[0].gate;
        route.line = scene(&source, &route).routes.remove(0).line;
        std::sync::Arc::make_mut(source.entities.get_mut(&high).unwrap())
            .position
            .z += 12.0;
        assert_eq!(missed(&source, &route), Some(high));
        route.checkpoints[0].required = false;
        assert_eq!(
            finish(&source, &route, Direction::Forward).medal,
            Some(Medal::Finished)
        );
    }
}

#[test]
fn gates_out_of_order_count_only_in_free_order() {
    let (source, mut route) = circuit();
    route.line = scene(&source, &route).routes.remove(0).line;
    route.checkpoints.reverse();
    assert_eq!(missed(&source, &route), Some(route.checkpoints[1].gate));
    route.in_order = false;
    route.medals.finished = Some(1.0);
    assert_eq!(finish(&source, &route, Direction::Forward).medal, None);
}

#[test]
fn a_driver_sees_the_next_gate_and_the_last_stage_and_the_autopilot_stops_at_the_end() {
    let (source, mut route) = sprint();
    route.checkpoints[0].ends_stage = true;
    let mut world = World::on_grid(&scene(&source, &route), 0).unwrap();
    let mut seen = Vec::new();
    for _ in 0..150 {
        world.advance(0.1, Driver::Autopilot);
        let timer = world.timer().unwrap();
        let stage = timer.last_stage().map(|it| it.0);
        seen.push((
            timer.next_gate().number,
            timer.passed().0,
            stage,
            world.laps().current().is_some(),
        ));
    }
    seen.dedup();
    assert_eq!(
        seen,
        [
            (0, 0, None, false),
            (1, 0, None, true),
            (2, 1, Some(1), true),
            (0, 0, Some(2), false)
        ]
    );
    assert!(world.speed() < 0.5 && world.trouble().is_none());
}

#[test]
fn backing_over_the_line_or_a_reset_makes_no_lap() {
    let (source, mut route) = circuit();
    route.checkpoints.clear();
    let mut world = World::on_grid(&scene(&source, &route), 0).unwrap();
    for _ in 0..3 {
        while world.laps().current().is_none_or(|clock| clock < 0.2) {
            world.advance(0.05, Driver::Autopilot);
        }
        world.reset();
        hold(&mut world, 1.5, keys(0.0, 1.0, 0.0));
        (0..30).for_each(|_| world.advance(0.1, Driver::Autopilot));
    }
    assert_eq!(world.laps().last(), None);
}

#[test]
fn a_car_put_on_the_road_takes_the_route_in_its_direction() {
    let (source, route) = circuit();
    for (heading, direction) in [
        (DVec3::X, Direction::Forward),
        (DVec3::NEG_X, Direction::Reverse),
    ] {
        let world = World::at(&scene(&source, &route), SQUARE[0].into(), heading).unwrap();
        assert_eq!(world.timer().unwrap().direction(), direction);
    }
    let incomplete = scene(
        &source,
        &Route {
            stop: None,
            ..route
        },
    );
    assert_eq!(drive(&incomplete, 0, 1), Err(DriveError::IncompleteRoute));
}

#[test]
fn the_unit_changes_no_time_and_gravity_does() {
    let time = |metres_per_unit, gravity| {
        let (mut source, route) = course(road(&SQUARE, true), &[560.0], metres_per_unit);
        source.rules.gravity = gravity;
        finish(&source, &route, Direction::Forward).seconds
    };
    let usual = time(1.0, 9.81);
    assert!((time(1.0 / 32.0, 9.81) - usual).abs() < 0.01);
    assert!(time(1.0, 3.0) > usual * 1.3 && time(1.0, 30.0) < usual);
}

#[test]
fn surfaces_change_the_grip_and_the_autopilot_slows_on_ice() {
    let [slick, icy, usual] = [Surface::SLICK, Surface::ICY, Surface::empty()].map(|surface| {
        let mut world = on_plain(Source::default(), surface);
        hold(&mut world, 2.0, keys(1.0, 0.0, 0.0));
        world.speed()
    });
    assert!(
        slick < 2.0 && icy > 2.0 * slick && usual > 2.0 * icy,
        "{slick} {icy} {usual}"
    );
    let [usual, grip] = [Surface::empty(), Surface::GRIP].map(|surface| {
        // So light that the tyres limit the turn, and not the steering.
        let mut source = Source::default();
        source.rules.gravity = 3.0;
        let mut world = on_plain(source, surface);
        hold(&mut world, 3.0, keys(1.0, 0.0, 0.0));
        hold(&mut world, 1.5, keys(0.0, 0.0, 1.0));
        world.body().position.y
    });
    assert!(grip > usual * 1.2, "{usual} {grip}");

    let mut frozen = road(&SQUARE, true);
    frozen.handles[1].surface = Surface::ICY;
    let [icy, dry] = [course(frozen, &[560.0], 1.0), circuit()]
        .map(|it| finish(&it.0, &it.1, Direction::Forward).seconds);
    assert!(icy > dry + 2.0, "{icy} {dry}");
}

#[test]
fn a_pad_throws_the_car_and_floors_and_walls_that_bounce_throw_it_back() {
    let plain = flights(on_plain(with_pad(DVec3::Z * 16.0), Surface::empty()));
    assert!(
        plain.len() == 1 && (8.0..10.5).contains(&plain[0]),
        "{plain:?}"
    );
    let bouncing = flights(on_plain(with_pad(DVec3::Z * 16.0), Surface::BOUNCE));
    assert!(
        bouncing.len() > 2 && bouncing[1] > 0.6 * bouncing[0],
        "{bouncing:?}"
    );

    let [stopped, thrown] = [Surface::empty(), Surface::BOUNCE].map(|surface| {
        let mut source = Source::default();
        source.add_piece(
            Shape::Box(Block {
                position: DVec3::X * 40.0,
                surface,
                ..Block::default()
            })
            .into(),
        );
        let mut world = on_plain(source, Surface::empty());
        hold(&mut world, 2.0, keys(1.0, 0.0, 0.0));
        hold(&mut world, 2.0, Controls::default());
        world.body().position.x
    });
    assert!(stopped > 30.0 && thrown < 15.0, "{stopped} {thrown}");
}

#[test]
fn a_teleporter_keeps_the_speed_and_does_not_send_the_car_straight_back() {
    let mut source = Source::default();
    for (position, turn, to) in [
        (DVec3::X * 20.0, 0.0, 1),
        (point(-300.0, 50.0, 0.0), 90.0, 0),
    ] {
        let purpose = Purpose::Teleporter {
            size: DVec3::splat(6.0),
            to: Some(to),
        };
        source.add_entity(Entity {
            position,
            angles: DVec3::Z * turn,
            purpose,
            ..Entity::default()
        });
    }
    let mut world = on_plain(source, Surface::empty());
    hold(&mut world, 2.5, keys(1.0, 0.0, 0.0));
    let position = world.body().position;
    assert!(
        (position.x + 300.0).abs() < 1.0 && position.y > 65.0 && world.speed() > 28.0,
        "{position}"
    );
    assert_eq!(
        world
            .recording()
            .samples
            .iter()
            .filter(|it| it.after_reset)
            .count(),
        1
    );
}

#[test]
fn walls_hold_a_car_at_full_speed() {
    let (source, route) = course(
        road(&[[0.0; 3], [900.0, 0.0, 0.0]], false),
        &[30.0, 850.0],
        1.0,
    );
    let scene = scene(&source, &route);
    for (run_up, steer) in [(0.5, 1.0), (3.0, -1.0), (7.0, 1.0), (7.0, -0.3)] {
        let mut world = World::on_grid(&scene, 0).unwrap();
        hold(&mut world, run_up, keys(1.0, 0.0, 0.0));
        hold(&mut world, 4.0, keys(1.0, 0.0, steer));
        assert!(
            world
                .recording()
                .samples
                .iter()
                .all(|it| it.position.y.abs() < 10.0)
        );
    }
    let (source, route) = circuit();
    let mut world = World::on_grid(&self::scene(&source, &route), 0).unwrap();
    hold(&mut world, 15.0, keys(1.0, 0.0, 0.0));
    assert!(
        world.body().position.length() < 110.0 && world.speed() > 15.0,
        "{}",
        world.speed()
    );
}
