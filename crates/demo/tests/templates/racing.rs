//! The demo can be raced, as a map and as a POD track.

use std::ops::ControlFlow;

use chicane_check::check;
use chicane_drive::World;
use chicane_scene::Direction;

use super::*;

/// The seconds of the autopilot's lap.
fn lap(world: World) -> f64 {
    let run = world.run(1, |_| ControlFlow::Continue(())).unwrap();
    assert_eq!((run.trouble, run.lap_seconds.len()), (None, 1));
    run.lap_seconds[0]
}

#[test]
fn the_checks_find_nothing() {
    let problems = check(&*MAP, &SCENE);
    assert!(problems.is_empty(), "{problems:#?}");
    for track in tracks() {
        let problems = check(&track, &track.read_scene());
        assert!(problems.is_empty(), "{problems:#?}");
    }
}

#[test]
fn the_autopilot_laps_the_tracks_both_ways() {
    for scene in tracks().map(|track| track.read_scene()) {
        for route in 0..2 {
            lap(World::on_grid(&scene, route).unwrap());
        }
    }
}

#[test]
fn the_autopilot_laps_the_map_both_ways_close_to_the_authors_time() {
    let medals = MAP.source().routes[&0].medals;
    for direction in Direction::ALL {
        let seconds = lap(World::on_route(&SCENE, 0, direction).unwrap());
        assert!(
            (seconds - medals.author.unwrap()).abs() < 2.0,
            "{seconds} s"
        );
        assert!(seconds < medals.gold.unwrap());
    }
}
