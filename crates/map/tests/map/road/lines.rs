use chicane_map::{
    compile::line::{self, Line},
    source::{Checkpoint, Entity, Purpose, Route},
};

use super::*;

/// A route through gates, each a position and a heading in degrees.
fn route(source: &mut Source, gates: &[([f64; 3], f64)], is_circuit: bool) -> Route {
    let gates = gates.iter().map(|&(position, heading)| {
        source.add_entity(Entity {
            position: position.into(),
            angles: DVec3::Z * heading,
            purpose: Purpose::Gate {
                width: 20.0,
                height: 8.0,
            },
            ..Entity::default()
        })
    });
    let mut gates = Vec::from_iter(gates);
    let start = Some(gates.remove(0));
    let checkpoint = |gate| Checkpoint {
        gate,
        required: true,
        ends_stage: false,
    };
    Route {
        start,
        stop: if is_circuit { start } else { gates.pop() },
        checkpoints: gates.into_iter().map(checkpoint).collect(),
        ..Route::default()
    }
}

fn steps(line: &Line) -> impl Iterator<Item = f64> {
    let pairs = line.points.iter().zip(line.points.iter().cycle().skip(1));
    pairs
        .take(line.points.len() - usize::from(!line.closed))
        .map(|(a, b)| a.distance(*b))
}

fn passes(line: &Line, point: [f64; 3]) -> bool {
    line.points.iter().any(|it| it.distance(point.into()) < 4.0)
}

#[test]
fn one_gate_gives_a_lap_in_the_way_that_it_faces() {
    for (heading, sign) in [(0.0, 1.0), (180.0, -1.0)] {
        let mut source = source_of([round(100.0), open(&[[900.0; 3], [990.0; 3]])]);
        let route = route(&mut source, &[([0.0, -100.0, 0.0], heading)], true);
        let line = line::of(&source, &route).unwrap();
        assert!(line.closed && line.is_complete && line.points[1].x * sign > 5.0);
        assert!((steps(&line).sum::<f64>() - 628.0).abs() < 1.0);
        assert_eq!(
            (line.half_widths, line.pieces),
            (vec![9.0; line.points.len()], vec![0])
        );
    }
}

#[test]
fn a_gate_at_a_crossing_is_on_the_road_of_its_height_and_heading() {
    for (height, gate, heading, way) in [
        (10.0, 0.0, 90.0, [1.0, 1.0]),
        (10.0, 10.0, 90.0, [-1.0, 1.0]),
        (0.0, 0.0, 45.0, [1.0, 1.0]),
        (0.0, 0.0, -45.0, [1.0, -1.0]),
    ] {
        let mut source = source_of([eight(height)]);
        let route = route(&mut source, &[([0.0, 0.0, gate], heading)], true);
        let next = line::of(&source, &route).unwrap().points[2];
        assert_eq!([next.x.signum(), next.y.signum()], way);
    }
}

#[test]
fn a_branch_is_taken_either_way_round_if_a_required_gate_is_on_it() {
    let branch = [
        [0.0, -100.0, 0.0],
        [130.0, -100.0, 0.0],
        [180.0, 0.0, 0.0],
        [130.0, 100.0, 0.0],
        [0.0, 100.0, 0.0],
    ];
    for heading in [90.0, -90.0] {
        let mut source = source_of([round(100.0), bypass(&branch)]);
        let mut route = route(
            &mut source,
            &[([-100.0, 0.0, 0.0], -heading), (branch[2], heading)],
            true,
        );
        let line = line::of(&source, &route).unwrap();
        assert!(line.is_complete && passes(&line, branch[2]) && !passes(&line, [100.0, 0.0, 0.0]));
        assert!(steps(&line).all(|step| (0.5..7.0).contains(&step)));
        route.checkpoints[0].required = false;
        assert!(passes(
            &line::of(&source, &route).unwrap(),
            [100.0, 0.0, 0.0]
        ));
    }
}

#[test]
fn gates_in_free_order_are_taken_as_they_come() {
    let mut source = source_of([round(100.0)]);
    let gates = [
        ([0.0, -100.0, 0.0], 0.0),
        ([-100.0, 0.0, 0.0], 270.0),
        ([100.0, 0.0, 0.0], 90.0),
    ];
    let mut route = route(&mut source, &gates, true);
    for (in_order, laps) in [(true, 2.0), (false, 1.0)] {
        route.in_order = in_order;
        let length: f64 = steps(&line::of(&source, &route).unwrap()).sum();
        assert_eq!((length / 628.0).round(), laps);
    }
}

#[test]
fn an_open_route_runs_from_its_spawn_and_over_a_jump() {
    let ramp = open(&[[0.0; 3], [200.0, 0.0, 4.0]]);
    let mut source = source_of([
        ramp,
        open(&[[230.0, 0.0, 0.0], [330.0, 0.0, 0.0], [400.0, 80.0, 0.0]]),
    ]);
    source.add_entity(Entity {
        position: DVec3::X * 10.0,
        ..Entity::default()
    });
    let route = route(
        &mut source,
        &[([50.0, 0.0, 1.0], 0.0), ([400.0, 80.0, 0.0], 60.0)],
        false,
    );
    let line = line::of(&source, &route).unwrap();
    assert!(!line.closed && line.is_complete && passes(&line, [330.0, 0.0, 0.0]));
    assert!(line.points[0].distance(DVec3::X * 10.0) < 0.5);
    assert_eq!(line.points.last(), Some(&DVec3::new(400.0, 80.0, 0.05)));
}

#[test]
fn without_roads_the_gates_are_joined_and_a_stored_line_is_kept() {
    let (mut source, places) = (
        Source::default(),
        [[0.0; 3], [90.0, 0.0, 0.0], [0.0, 90.0, 0.0]],
    );
    let mut route = route(&mut source, &places.map(|it| (it, 0.0)), true);
    let line = line::of(&source, &route).unwrap();
    assert_eq!(
        (line.points, line.is_complete),
        (places.map(DVec3::from).to_vec(), false)
    );
    assert_eq!(line::of(&source, &Route::default()), None);

    source.add_piece(Shape::Road(round(100.0)).into());
    route.line = vec![DVec3::ZERO, DVec3::X * 97.0];
    let line = line::of(&source, &route).unwrap();
    assert_eq!(
        (line.points, line.half_widths),
        (route.line, vec![10.0, 9.0])
    );
}
