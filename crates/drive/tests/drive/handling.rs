//! A person at the keyboard.

use super::*;

fn start(scene: &Scene) -> World {
    World::at(scene, DVec3::ZERO, DVec3::X).unwrap()
}

#[test]
fn it_stands_still_on_its_wheels_on_a_slope() {
    let mut scene = plain();
    (scene.sectors[0].positions.iter_mut()).for_each(|it| it.z = 0.2 * it.x + 0.1 * it.y);
    let mut world = start(&scene);
    let before = world.body().position;
    hold(&mut world, 10.0, Controls::default());
    let crept = world.body().position.distance(before);
    assert!(crept < 0.5 && world.trouble().is_none(), "{crept}");
    for DVec3 { x, y, z } in world.wheels().map(|wheel| wheel.position) {
        assert!((z - 0.2 * x - 0.1 * y - WHEEL_RADIUS).abs() < 0.05);
    }
}

#[test]
fn it_speeds_up_brakes_and_reverses() {
    let mut world = start(&plain());
    hold(&mut world, 4.0, keys(1.0, 0.0, 0.0));
    assert!(world.speed() > 40.0 && world.body().position.y.abs() < 0.5);
    hold(&mut world, 2.0, keys(0.0, 1.0, 0.0));
    assert!(world.speed() < 5.0, "{}", world.speed());
    let stopped = world.body().position.x;
    hold(&mut world, 3.0, keys(0.0, 1.0, 0.0));
    assert!(world.body().position.x < stopped - 20.0 && world.speed() < 16.0);
}

#[test]
fn full_steering_neither_flips_nor_spins_it() {
    for (run_up, throttle, brake) in [
        (1.0, 1.0, 0.0),
        (3.0, 0.0, 0.0),
        (9.0, 1.0, 0.0),
        (9.0, 0.0, 1.0),
    ] {
        let mut world = start(&plain());
        hold(&mut world, run_up, keys(1.0, 0.0, 0.0));
        for steer in [1.0, -1.0] {
            let before = world.body().rotation;
            assert!(hold(&mut world, 1.0, keys(throttle, brake, steer)) > 0.98);
            let body = world.body();
            let turned = body.rotation.x_axis.dot(before.y_axis) * f64::from(steer);
            hold(&mut world, 0.02, keys(throttle, brake, steer));
            let way = (world.body().position - body.position).normalize();
            assert!(
                turned > 0.1 && way.dot(body.rotation.x_axis) > 0.97,
                "{run_up} {turned} {way}"
            );
        }
    }
}

#[test]
fn the_handbrake_swings_the_tail_out() {
    let turned = |handbrake| {
        let mut world = start(&plain());
        hold(&mut world, 2.5, keys(1.0, 0.0, 0.0));
        let mut controls = keys(0.0, 0.0, 1.0);
        controls.handbrake = handbrake;
        assert!(hold(&mut world, 0.8, controls) > 0.95);
        world.body().rotation.x_axis.angle_between(DVec3::X)
    };
    assert!(
        turned(true) > 1.3 * turned(false),
        "{} {}",
        turned(true),
        turned(false)
    );
}

#[test]
fn it_scrapes_along_a_wall_without_catching_on_seams() {
    let mut scene = plain();
    for x in (0..200).map(|step| f64::from(step) * 5.0) {
        add_wall(&mut scene, point(x, 8.0, 0.0), point(x + 5.0, 8.0, 0.0));
    }
    let mut world = start(&scene);
    assert!(hold(&mut world, 4.0, keys(1.0, 0.0, 0.2)) > 0.95);
    for _ in 0..300 {
        let (before, speed) = (world.body().position, world.speed());
        hold(&mut world, 0.02, keys(1.0, 0.0, 0.2));
        let now = world.body().position;
        assert!((6.5..7.1).contains(&now.y), "{now}");
        assert!(
            now.x - before.x > 0.9 * speed / 60.0 && world.speed() > speed - 0.2,
            "{now} {speed}"
        );
    }
    assert!(world.speed() > 50.0);
}

#[test]
fn a_thin_wall_stops_it_at_top_speed_and_a_reset_frees_it() {
    let mut scene = plain();
    add_wall(
        &mut scene,
        point(600.0, -99.0, 0.0),
        point(600.0, 99.0, 0.0),
    );
    let mut world = start(&scene);
    assert!(hold(&mut world, 20.0, keys(1.0, 0.0, 0.0)) > 0.8);
    assert_eq!(world.trouble().map(|it| it.cause), Some(Cause::Stuck));
    world.reset();
    assert!((575.0..592.0).contains(&world.body().position.x) && world.trouble().is_none());
    hold(&mut world, 0.2, Controls::default());
    let samples = world.recording().samples.iter();
    assert_eq!(samples.filter(|it| it.after_reset).count(), 1);
}

#[test]
fn after_a_fall_it_is_reset_onto_the_racing_line() {
    let mut world = World::on_grid(&ring(), 0).unwrap();
    hold(&mut world, 6.0, keys(1.0, 0.0, 0.0));
    let trouble = world.trouble().unwrap();
    assert_eq!(trouble.cause, Cause::Fell);
    world.reset();
    hold(&mut world, 1.0, Controls::default());
    let body = world.body();
    let outwards = body.position - point(2000.0, -300.0, 50.0);
    assert!((outwards.length() - 100.0).abs() < 1.0 && world.trouble().is_none());
    assert!(outwards.normalize().cross(body.rotation.x_axis).z > 0.99);
    assert!(body.position.distance(trouble.position) < 30.0);
}

#[test]
fn the_frame_rate_changes_nothing_and_the_pose_moves_between_steps() {
    let [slow, mut fast] = [8, 256].map(|rate| {
        let mut world = World::on_grid(&ring(), 0).unwrap();
        (0..rate * 41 / 8).for_each(|_| world.advance(1.0 / f64::from(rate), Driver::Autopilot));
        world
    });
    assert!(slow.recording() == fast.recording());
    for _ in 0..20 {
        let before = fast.body().position;
        fast.advance(0.003, Driver::Autopilot);
        let speed = fast.body().position.distance(before) / 0.003;
        assert!((speed - fast.speed()).abs() < 1.0);
    }
}

#[test]
fn a_lap_counts_against_the_line_too_but_must_go_round() {
    let mut world = World::at(&ring(), on_ring(3, 0.0), DVec3::NEG_Y).unwrap();
    assert_eq!(world.laps().current(), None);
    for _ in 0..4 {
        hold(&mut world, 3.0, keys(0.5, 0.0, 0.0));
        hold(&mut world, 3.0, keys(0.0, 1.0, 0.0));
        world.reset();
    }
    assert!(world.laps().current().is_some() && world.laps().last().is_none());

    let mut world = World::at(&ring(), on_ring(3, 0.0), DVec3::NEG_Y).unwrap();
    for _ in 0..70 * 60 {
        let body = world.body();
        let aim = body.position + body.rotation.x_axis * 15.0 - point(2000.0, -300.0, 50.0);
        let throttle = f32::from(world.speed() < 25.0);
        hold(
            &mut world,
            0.02,
            keys(throttle, 0.0, (100.0 - aim.length()) as f32 / 3.0),
        );
    }
    let laps = world.laps();
    assert_eq!(laps.finished().len(), 2);
    assert!((laps.last().unwrap() - 628.0 / 25.0).abs() < 1.0 && laps.best() <= laps.last());
}

#[test]
fn a_car_put_down_anywhere_takes_the_route_that_runs_its_way() {
    let scene = demo().read_scene();
    let line = &scene.routes[0].line;
    for way in [1.0, -1.0] {
        let mut world = World::at(&scene, line[40], (line[41] - line[40]) * way).unwrap();
        (0..8).for_each(|_| world.advance(0.5, Driver::Autopilot));
        let goal = line[(40.0 + 4.0 * way) as usize];
        let mut samples = world.recording().samples.iter();
        assert!(samples.any(|it| it.position.distance(goal) < 8.0));
    }
}
