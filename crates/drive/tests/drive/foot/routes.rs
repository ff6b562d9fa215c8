use std::ops::ControlFlow;

use chicane_collision::trace::{Duty, contents, surface};
use chicane_drive::{
    Cause,
    foot::{Event, Walker},
};
use chicane_scene::{DVec3, Direction, Role};

use super::{Course, assert_near, gate, hold, keys, movement::pool};

fn story(walker: &mut Walker) -> String {
    let word = |event| match event {
        Event::Started(route) => format!("start {route}"),
        Event::Finished(route, finish) => format!("finish {route} {:.1}", finish.seconds),
        Event::Cancelled(route) => format!("cancel {route}"),
        _ => "moved".into(),
    };
    Vec::from_iter(walker.take_events().into_iter().map(word)).join(", ")
}

#[test]
fn two_routes_that_share_a_start_are_both_timed() {
    let mut walker = Course::floor(2000.0)
        .route(&[[704.0, 0.0]])
        .route(&[[384.0, 0.0]])
        .walker();
    hold(&mut walker, 1.5, keys("forward"));
    assert_eq!(story(&mut walker), "start 0, start 1, finish 1 1.0");
    assert_eq!(walker.timer().unwrap().route(), 1);
    hold(&mut walker, 1.5, keys("forward"));
    assert_eq!(story(&mut walker), "finish 0 2.0");
    assert_near(walker.laps().best().unwrap(), 2.0, 0.002);
}

#[test]
fn a_cancel_gate_stops_only_its_own_route() {
    let mut course = Course::floor(2000.0)
        .route(&[[704.0, 0.0]])
        .route(&[[384.0, 0.0]]);
    course.scene.routes[0].timing.as_mut().unwrap().cancels = vec![gate([200.0, 0.0])];
    let mut walker = course.walker();
    hold(&mut walker, 3.0, keys("forward"));
    assert_eq!(
        story(&mut walker),
        "start 0, start 1, cancel 0, finish 1 1.0"
    );
}

#[test]
fn a_gate_with_a_shape_counts_when_it_is_touched_from_any_side() {
    let course = Course::floor(2000.0).route(&[[384.0, 0.0]]);
    let mut course = [64, 384]
        .into_iter()
        .fold(course, |it, x| it.fixture(x, Duty::Triggers, Role::Gate));
    let timing = course.scene.routes[0].timing.as_mut().unwrap();
    (timing.start, timing.stop) = (timing.stop, timing.start);
    let mut walker = Walker::at(course.arena(), DVec3::X * 600.0, 0.0).unwrap();
    hold(&mut walker, 3.0, keys("back"));
    assert_eq!(story(&mut walker), "start 0, finish 0 1.0");
}

#[test]
fn a_fall_stops_the_clock() {
    let mut walker = Course::floor(200.0).route(&[[2000.0, 0.0]]).walker();
    hold(&mut walker, 1.0, keys("forward"));
    hold(&mut walker, 2.0, keys(""));
    assert_eq!(
        (story(&mut walker).as_str(), walker.laps().current()),
        ("start 0, moved, cancel 0", None)
    );
}

#[test]
fn the_autopilot_takes_each_kind_of_obstacle() {
    let (floor, far) = (Course::floor(2000.0), [1000.0, 0.0]);
    let island = |x, top| Course::floor(300.0).block(x, [-400.0, top], 0);
    let stones = island([400.0, 420.0], 0.0).block([520.0, 540.0], [-64.0, 0.0], 0);
    let (throw, exit) = (
        DVec3::new(400.0, 0.0, 800.0),
        Some((DVec3::new(900.0, 0.0, 200.0), 0.0)),
    );
    for (name, course, line) in [
        ("gap", island([500.0, 2000.0], 0.0), &[far][..]),
        (
            "gap upwards",
            island([440.0, 2000.0], 32.0),
            &[[300.0, 0.0], [440.0, 32.0], [999.0, 32.0]],
        ),
        (
            "stones",
            stones.block([700.0, 2000.0], [-64.0, 0.0], 0),
            &[far],
        ),
        (
            "drop",
            island([300.0, 2000.0], -300.0),
            &[[300.0, 0.0], [400.0, -300.0], [999.0, -300.0]],
        ),
        (
            "ledge",
            floor.clone().block([300.0, 500.0], [0.0, 44.0], 0),
            &[far],
        ),
        (
            "crawl",
            floor.clone().block([300.0, 500.0], [44.0, 300.0], 0),
            &[far],
        ),
        (
            "ladder",
            floor
                .clone()
                .block([300.0, 2000.0], [0.0, 2000.0], surface::LADDER),
            &[[290.0, 0.0], [290.0, 2000.0], [999.0, 2000.0]],
        ),
        ("pool", pool(contents::WATER), &[far]),
        (
            "slick ramp",
            floor.clone().ramp([300.0, 500.0], 60.0, surface::SLICK),
            &[far],
        ),
        (
            "pad",
            island([700.0, 2000.0], 200.0).zone(Role::Pad(throw), 200.0, None),
            &[[200.0, 0.0], [800.0, 200.0], [1500.0, 200.0]],
        ),
        (
            "teleporter",
            island([800.0, 2000.0], 200.0).zone(Role::Teleporter, 200.0, exit),
            &[[200.0, 0.0], [900.0, 200.0], [1500.0, 200.0]],
        ),
    ] {
        let course = course.route(line);
        let run = course.run(0);
        assert_eq!((run.trouble, run.lap_seconds.len()), (None, 1), "{name}");
        assert_eq!(run, course.run(0), "{name}");
    }
}

#[test]
fn the_autopilot_says_where_a_course_cannot_be_done() {
    let line = [[1000.0, 0.0]];
    let mut aside = Course::floor(2000.0).route(&line);
    let checkpoints = &mut aside.scene.routes[0].timing.as_mut().unwrap().checkpoints;
    checkpoints.push(gate([500.0, 400.0]));
    for (course, cause, x) in [
        (
            Course::floor(300.0)
                .block([620.0, 2000.0], [-64.0, 0.0], 0)
                .route(&line),
            Cause::Fell,
            314.0,
        ),
        (
            Course::floor(2000.0)
                .block([300.0, 400.0], [0.0, 80.0], 0)
                .route(&line),
            Cause::Stuck,
            285.0,
        ),
        (
            Course::floor(2000.0)
                .zone(Role::Teleporter, 500.0, Some((DVec3::ZERO, 0.0)))
                .route(&line),
            Cause::Fell,
            468.0,
        ),
        (aside, Cause::MissedGate, 1096.0),
    ] {
        let trouble = course.run(0).trouble.unwrap();
        assert_eq!(
            (trouble.cause, trouble.gate),
            (cause, (cause == Cause::MissedGate).then_some(500))
        );
        assert_near(trouble.position.x, x, 4.0);
        assert!(trouble.to_string().starts_with("the player "));
    }
}

#[test]
fn with_no_line_the_autopilot_goes_from_gate_to_gate_either_way() {
    let mut course = Course::floor(2000.0).route(&[[704.0, 0.0]]);
    course.scene.routes[0].line.clear();
    for direction in [Direction::Forward, Direction::Reverse] {
        let walker = Walker::on_route(course.arena(), 0, direction).unwrap();
        let run = walker.run(3, |_| ControlFlow::Continue(())).unwrap();
        assert_near(run.lap_seconds.iter().sum(), 2.0, 0.002);
        assert_near(run.recording.samples[10].speed, 320.0, 0.5);
    }
}

#[test]
fn the_autopilot_laps_a_circuit() {
    let mut course = Course::floor(2000.0).route(&[[64.0, 0.0]]);
    let corners = [
        (64.0, 0.0),
        (500.0, 0.0),
        (500.0, 220.0),
        (-200.0, 220.0),
        (-200.0, 0.0),
    ];
    course.scene.routes[0].line = corners.map(|(x, y)| DVec3::new(x, y, 0.0)).into();
    let walker = Walker::on_route(course.arena(), 0, Direction::Forward).unwrap();
    let run = walker.run(3, |_| ControlFlow::Continue(())).unwrap();
    assert_eq!((run.trouble, run.lap_seconds.len()), (None, 3));
    run.lap_seconds
        .iter()
        .for_each(|&lap| assert_near(lap, 5.75, 0.5));
}
