//! Tile tracks: their route, their colliders, and the penalties for short cuts.

use chicane_demo::Template;
use chicane_scene::{
    Direction, Id,
    tiles::{Brick, Cell, TileTrack},
};
use chicane_tiles::{
    brick,
    race::{self, Ending, Race},
    road,
};

use super::*;

/// Anticlockwise round the two columns west of the start, from two rows north to two south.
const OVAL: &str = "straight corner:left straight corner:left straight straight straight \
    corner:left straight corner:left";

#[derive(Clone)]
struct Yard(Scene);

impl Yard {
    fn new() -> Self {
        Self(Template::Tiles.map().read_scene())
    }

    fn track(&self) -> &TileTrack {
        &self.0.grids[&0]
    }

    fn changed(mut self, change: impl FnOnce(&TileTrack) -> chicane_tiles::Change) -> Self {
        let track = change(self.track()).applied(self.track()).unwrap();
        self.0.routes = Vec::from_iter(race::route(&track));
        self.0.grids.insert(0, track);
        self
    }

    fn road(self, ids: &str) -> Self {
        ids.split_whitespace().fold(self, |yard, id| {
            yard.changed(|it| road::extend(it, road::cursors(it)[0], id).unwrap().change)
        })
    }

    /// The cell so many tiles east and north of the origin, where the start is at first.
    fn cell(&self, east: i32, north: i32) -> Cell {
        self.track().cell_at(DVec3::Z) + Cell::new(east, -north, 0)
    }

    fn place(self, name: &str, [east, north]: [i32; 2], rotation: u8) -> Self {
        let brick = Brick {
            cell: self.cell(east, north),
            tile: self.track().set.find(name).unwrap(),
            rotation,
        };
        self.changed(|it| brick::place(it, &[brick]))
    }

    fn id(&self, [east, north]: [i32; 2]) -> Id {
        let cell = self.cell(east, north);
        self.track().id(cell.column, cell.row, 0)
    }

    fn world(&self) -> World {
        World::on_grid(&self.0, 0).unwrap()
    }

    fn run(&self, direction: Direction, laps: usize) -> Run {
        let world = World::on_route(&self.0, 0, direction).unwrap();
        world.run(laps, |_| ControlFlow::Continue(())).unwrap()
    }
}

/// Drives slowly through these places, which are counted in tiles.
fn steer_through(world: &mut World, places: &[[f64; 2]]) {
    for &[east, north] in places {
        let (goal, limit) = (point(east, north, 0.0) * 40.0, world.seconds() + 40.0);
        loop {
            let body = world.body();
            let aim = (body.rotation.transpose() * (goal - body.position)).truncate();
            if aim.length() < 5.0 {
                break;
            }
            assert!(world.seconds() < limit, "stuck at {}", body.position);
            let throttle = f32::from(world.speed() < 11.0);
            let steer = aim.to_angle() as f32 * 2.0;
            world.advance(0.02, Driver::Person(keys(throttle, 0.0, steer)));
        }
    }
}

/// The oval, from its north-west corner to just past the start line.
const HOME: &[[f64; 2]] = &[
    [-2.0, 0.6],
    [-2.0, -1.6],
    [-1.6, -2.0],
    [-0.4, -2.0],
    [0.0, -1.6],
    [0.0, 0.3],
];
const NORTH_END: &[[f64; 2]] = &[[0.0, 1.6], [-0.4, 2.0], [-1.6, 2.0], [-2.0, 1.6]];

#[test]
fn a_closed_road_is_a_circuit_that_is_lapped_both_ways_with_no_penalty() {
    let oval = Yard::new().road(OVAL);
    let (route, race) = (&oval.0.routes[0], Race::of(oval.track()).unwrap());
    assert_eq!(
        (race.ending, race.main_legs().count()),
        (Ending::Circuit, 12)
    );
    assert!(route.timing.as_ref().unwrap().is_circuit() && route.checkpoints.len() == 4);
    for direction in [Direction::Forward, Direction::Reverse] {
        let run = oval.run(direction, 2);
        assert_eq!((run.trouble, run.finishes.len()), (None, 2));
        assert!(
            run.finishes
                .iter()
                .all(|it| it.is_valid() && it.penalty_seconds == 0.0)
        );
        assert!((12.0..30.0).contains(&run.lap_seconds[1]), "{run:?}");
    }
}

#[test]
fn a_short_cut_adds_the_penalties_of_the_tiles_that_it_skips() {
    let oval = Yard::new().road(OVAL);
    let skipped = [[0, 2], [-1, 2], [-2, 2]].map(|it| oval.id(it));
    let penalty = |id: &Id| {
        oval.track()
            .tile(oval.track().brick(*id).unwrap())
            .penalty_seconds
    };
    let penalty: f64 = skipped.iter().map(penalty).sum();
    let mut world = oval.world();
    steer_through(&mut world, &[[0.0, 1.15], [-1.8, 1.25], [-2.0, 0.6]]);
    let timer = world.timer().unwrap();
    assert_eq!(
        (timer.skipped(), timer.penalty_seconds()),
        (&skipped[..], penalty)
    );

    let began = world.seconds() - world.laps().current().unwrap();
    steer_through(&mut world, HOME);
    let driven = world.seconds() - world.laps().current().unwrap() - began;
    let lap = world.timer().unwrap().finishes()[0].clone();
    assert!(!lap.is_valid() && lap.skipped == skipped && lap.penalty_seconds == penalty);
    assert!(
        penalty > 0.0 && (lap.seconds - driven - penalty).abs() < 0.02,
        "{lap:?}"
    );

    steer_through(&mut world, &[NORTH_END, HOME].concat());
    assert!(world.timer().unwrap().finishes()[1].is_valid());
}

#[test]
fn going_back_for_skipped_tiles_takes_their_penalty_away() {
    let mut world = Yard::new().road(OVAL).world();
    steer_through(&mut world, &[[0.0, 1.15], [-1.8, 1.25], [-2.0, 0.6]]);
    assert_eq!(world.timer().unwrap().skipped().len(), 3);
    steer_through(&mut world, &[[-1.0, 0.3], [0.0, 0.8]]);
    steer_through(&mut world, &[NORTH_END, HOME].concat());
    assert!(world.timer().unwrap().finishes()[0].is_valid());
}

#[test]
fn both_branches_of_a_fork_are_valid_and_a_blind_one_is_no_part_of_the_race() {
    let blind = Yard::new().road(OVAL).place("fork-left", [0, 1], 0);
    let blind = blind.place("straight", [-1, 1], 1);
    assert_eq!(Race::of(blind.track()).unwrap().legs.len(), 13);

    let forked = blind.place("fork-right", [-2, 1], 0);
    let race = Race::of(forked.track()).unwrap();
    assert_eq!((race.main_legs().count(), race.legs.len()), (10, 16));
    let gates = &forked.0.routes[0].checkpoints;
    assert!(
        !gates.is_empty() && gates.iter().all(|it| it[0].y < 20.0),
        "{gates:?}"
    );
    for direction in [Direction::Forward, Direction::Reverse] {
        assert!(forked.run(direction, 1).finishes[0].is_valid());
    }
    let mut world = forked.world();
    steer_through(&mut world, &[NORTH_END, HOME].concat());
    assert!(world.timer().unwrap().finishes()[0].is_valid());
}

#[test]
fn turning_at_a_crossing_is_a_short_cut() {
    let eight = Yard::new().road(
        "straight straight corner:left corner:left corner:left corner:right straight \
        straight corner:right",
    );
    let mut world = eight.world();
    steer_through(
        &mut world,
        &[[0.0, 1.8], [0.6, 2.0], [1.0, 1.6], [1.0, 0.6]],
    );
    let skipped = world.timer().unwrap().skipped();
    assert!(
        [[0, 3], [-1, 3], [-1, 2]]
            .iter()
            .all(|&it| skipped.contains(&eight.id(it)))
    );
    assert!(eight.run(Direction::Forward, 1).finishes[0].is_valid());
}

#[test]
fn a_sprint_ends_at_its_finish_tile() {
    let sprint = Yard::new().road("straight corner:right straight finish straight straight");
    assert_eq!(Race::of(sprint.track()).unwrap().ending, Ending::Finish);
    let run = sprint.run(Direction::Forward, 3);
    assert_eq!((run.trouble, run.lap_seconds.len()), (None, 1));
}

#[test]
fn an_unfinished_road_is_driven_to_its_end_and_gives_no_time() {
    for (road, end) in [
        ("", [0, 0]),
        ("straight straight corner:right straight", [1, 3]),
    ] {
        let yard = Yard::new().road(road);
        let run = yard.run(Direction::Forward, 1);
        let trouble = run.trouble.unwrap();
        assert_eq!((trouble.cause, run.lap_seconds.len()), (Cause::RoadEnds, 0));
        assert_eq!(
            yard.track().cell_at(trouble.position),
            yard.cell(end[0], end[1])
        );
    }
}

#[test]
fn a_grid_with_no_start_says_so_and_can_still_be_driven_on() {
    let bare = Yard::new().place("grass", [0, 0], 0);
    assert_eq!(
        World::on_grid(&bare.0, 0).err(),
        Some(DriveError::NoStartTile)
    );
    let mut world = World::at(&bare.0, point(200.0, 0.0, 0.0), DVec3::X).unwrap();
    assert!(hold(&mut world, 4.0, keys(1.0, 0.0, 0.0)) > 0.99);
    let position = world.body().position;
    assert!(
        position.x > 280.0 && (0.3..1.0).contains(&position.z),
        "{position}"
    );
}
