//! Whole runs.

use chicane_scene::{Area, Changes, Edit};

use super::*;

#[test]
fn it_laps_the_demo_both_ways_close_to_the_line_and_always_alike() {
    let scene = demo().read_scene();
    for (index, route) in scene.routes.iter().enumerate() {
        let run = drive(&scene, index, 1).unwrap();
        assert_eq!((run.trouble, run.lap_seconds.len()), (None, 1));
        for &point in &route.line {
            let near = |sample: &Sample| sample.position.distance(point) < 4.0;
            assert!(run.recording.samples.iter().any(near), "missed {point}");
        }
        assert!(run == drive(&scene, index, 1).unwrap());
    }
}

#[test]
fn it_rides_over_a_bump_that_the_racing_line_runs_through() {
    let mut track = demo();
    let before = track.read_scene();
    let top = before.routes[0].line[22];
    let area = Area::column(top.x, top.y, 35.0);
    let raise = Edit::Raise { area, height: 6.0 };
    track.edit(&raise, &mut Changes::default()).unwrap();
    for route in 0..2 {
        let [flat, bumpy] = [&before, &track.read_scene()].map(|scene| {
            let run = drive(scene, route, 1).unwrap();
            assert_eq!(run.trouble, None);
            run.recording.samples
        });
        let away = |a: DVec3, b: DVec3| (a - b).truncate().length();
        let rises = bumpy.iter().filter(|it| away(it.position, top) < 70.0);
        let rises = rises.map(|&Sample { position, .. }| {
            let old = flat.iter().map(|it| it.position);
            let old = old.min_by(|&a, &b| away(a, position).total_cmp(&away(b, position)));
            let t = (away(position, top) / 35.0).min(1.0);
            let rise = position.z - old.unwrap().z;
            let road = 6.0 * (1.0 - 3.0 * t * t + 2.0 * t * t * t);
            assert!((rise - road).abs() < 1.2, "{rise} and {road} at {position}");
            rise
        });
        assert!(rises.fold(0.0, f64::max) > 5.0);
    }
}

#[test]
fn it_falls_through_faces_that_do_not_collide() {
    let mut scene = ring();
    for sector in &mut scene.sectors[20..24] {
        sector.faces[0].collision = Collision::None;
    }
    let trouble = drive(&scene, 0, 1).unwrap().trouble.unwrap();
    assert_eq!(trouble.cause, Cause::Fell);
    assert!(
        trouble.position.distance(on_ring(20, 0.0)) < 5.0,
        "{trouble}"
    );
}

#[test]
fn it_sticks_at_a_wall_across_the_road() {
    let mut scene = ring();
    add_wall(&mut scene, on_ring(20, -30.0), on_ring(20, 30.0));
    let trouble = drive(&scene, 0, 1).unwrap().trouble.unwrap();
    assert_eq!(trouble.cause, Cause::Stuck);
    assert!(
        trouble.position.distance(on_ring(20, 0.0)) < 8.0,
        "{trouble}"
    );
}

#[test]
fn a_run_on_another_thread_reports_progress_and_can_be_cancelled() {
    fn shared<T: Send + Sync>(value: T) -> T {
        value
    }
    let world = shared(World::on_grid(&ring(), 0).unwrap());
    let (sender, receiver) = std::sync::mpsc::sync_channel(0);
    let report = move |fraction| match sender.send(fraction) {
        Ok(()) => ControlFlow::Continue(()),
        Err(_) => ControlFlow::Break(()),
    };
    let worker = std::thread::spawn(|| world.run(2, report));
    let heard = Vec::from_iter(receiver.into_iter().take_while(|&it| it < 0.5));
    assert!(heard.is_sorted() && heard.last() > Some(&0.45));
    assert_eq!(worker.join().unwrap(), Err(DriveError::Cancelled));
}

#[test]
fn what_a_track_lacks_is_named() {
    let refusal = |change: fn(&mut Scene)| {
        let mut scene = ring();
        change(&mut scene);
        drive(&scene, 0, 1).unwrap_err()
    };
    assert_eq!(refusal(|it| it.sectors.clear()), DriveError::NoRoad);
    assert_eq!(refusal(|it| it.routes.clear()), DriveError::NoStart);
    assert_eq!(refusal(|it| it.routes[0].line.clear()), DriveError::NoLine);
    assert_eq!(
        refusal(|it| it.routes[0].line.fill(DVec3::ONE)),
        DriveError::NoLine
    );
    assert_eq!(
        refusal(|it| it.routes[0].line[5].x = 1e30),
        DriveError::LineTooLong
    );
    assert_eq!(
        refusal(|it| it.routes[0].line[5].z = f64::NAN),
        DriveError::LineTooLong
    );
    let lost = refusal(|it| it.routes[0].start = Some((DVec3::ZERO, DVec3::ZERO)));
    assert_eq!(lost, DriveError::OffRoad(DVec3::ZERO));
}

#[test]
fn every_run_on_a_mangled_track_ends() {
    let mut seed = 1_u32;
    let mut random = || {
        seed = seed.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
        f64::from(seed >> 8) / f64::from(1 << 23) - 1.0
    };
    for size in [0.5, 3.0, 20.0, 300.0].repeat(5) {
        let mut scene = ring();
        let corners = scene.sectors[2..58]
            .iter_mut()
            .flat_map(|it| &mut it.positions);
        for corner in corners.chain(&mut scene.routes[0].line) {
            *corner += point(random(), random(), random()) * size;
        }
        let run = drive(&scene, 0, 1).unwrap();
        assert_eq!(run.trouble.is_some(), run.lap_seconds.is_empty());
        assert!(
            run.recording
                .samples
                .iter()
                .all(|it| it.position.is_finite())
        );
    }
}
