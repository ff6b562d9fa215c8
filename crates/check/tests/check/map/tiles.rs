//! Grids of tiles in a map.

use chicane_demo::Template;
use chicane_scene::tiles::{Brick, Cell, TileTrack};
use chicane_tiles::{Change, brick, road};

use super::*;

const RING: &str = "straight corner:left corner:left straight straight straight corner:left \
    corner:left";

impl Subject {
    fn meadow() -> Self {
        Self(Template::Tiles.map())
    }

    fn track(&self) -> TileTrack {
        self.0.read_scene().grids[&0].clone()
    }

    fn tiled(self, change: impl FnOnce(&TileTrack) -> Change) -> Self {
        let track = self.track();
        self.edit(change(&track).edit(&track, "Tiles"))
    }

    fn extended(self, ids: &str) -> Self {
        ids.split_whitespace().fold(self, |subject, id| {
            subject.tiled(|it| road::extend(it, road::cursors(it)[0], id).unwrap().change)
        })
    }

    fn placed(self, name: &str, step: [i32; 3]) -> Self {
        self.tiled(|track| {
            let brick = Brick {
                cell: track.cell_at(DVec3::Z) + Cell::from(step),
                tile: track.set.find(name).unwrap(),
                rotation: 0,
            };
            brick::place(track, &[brick])
        })
    }

    /// The id of a tile, by its steps from the start's column.
    fn tile(&self, columns: i32, rows: i32, layer: usize) -> Id {
        let (track, step) = (self.track(), Cell::new(columns, rows, 0));
        let cell = track.cell_at(DVec3::Z) + step;
        track.id(cell.column, cell.row, layer)
    }
}

#[test]
fn a_road_that_is_being_built_is_only_open_and_a_closed_one_is_sound() {
    let fresh = Subject::meadow();
    fresh.has("open-road", Warning, fresh.tile(0, 0, 0), "no finish");
    let begun = fresh.clone().extended("straight corner:left");
    begun.has("open-road", Warning, begun.tile(0, -2, 0), "no finish");
    fresh.extended(RING).is_sound();
}

#[test]
fn a_bridge_on_nothing_is_an_error_whose_fix_repairs_around_it() {
    let mut broken = Subject::meadow().extended(RING).placed("bridge", [5, 0, 2]);
    let (problems, bridge) = (broken.problems(), broken.tile(5, 0, 1));
    assert!(!problems.is_empty());
    for problem in &problems {
        let found = (problem.rule, problem.severity, problem.id);
        assert_eq!(found, ("broken-boundary", Error, bridge));
    }
    broken = broken.edit(problems[0].fix.clone().unwrap().edit);
    broken.is_sound();
    let (track, top) = (broken.track(), broken.tile(5, 0, 3));
    assert_eq!(
        track.tile(track.brick(top).unwrap()).name,
        "bridge",
        "on two pillars"
    );
}

#[test]
fn a_race_has_exactly_one_start() {
    let ring = Subject::meadow().extended(RING);
    let twice = ring.clone().placed("start", [0, 1, 0]);
    let second = twice.tile(0, 1, 0);
    twice.mends("several-starts", Error, second, "besides the one");
    let none = ring.placed("straight", [0, 0, 0]);
    let first = none.tile(-1, -2, 0);
    none.mends("no-start", Warning, first, "No tile is a start");
}

#[test]
fn a_tile_that_the_set_lacks_is_a_warning_for_each_kind() {
    let ring = Subject::meadow().extended(RING);
    let ring = ring.placed("wood", [4, 0, 0]).placed("wood", [5, 0, 0]);
    let mut scene = ring.0.read_scene();
    let set = std::sync::Arc::make_mut(&mut scene.grids.get_mut(&0).unwrap().set);
    let wood = usize::from(set.find("wood").unwrap());
    set.tiles[wood].role = chicane_scene::tiles::TileRole::Missing;
    let problems = check(&ring.0, &scene);
    let missing = Vec::from_iter(problems.iter().filter(|it| it.rule == "missing-tile"));
    assert!(
        missing.len() == 1 && missing[0].message.contains("2 places"),
        "{problems:#?}"
    );
    assert_eq!(
        (missing[0].severity, missing[0].id),
        (Warning, ring.tile(4, 0, 0))
    );
}

#[test]
fn tiles_are_ground_for_what_stands_on_them() {
    let ring = Subject::meadow().extended(RING);
    ring.clone()
        .standing(Purpose::Spawn, [0.0, -10.0, 0.0])
        .is_sound();
    let above = ring.standing(Purpose::Spawn, [200.0, 0.0, 9.0]);
    above.mends("start-off-road", Warning, Id::Entity(0), "above the road");
}
