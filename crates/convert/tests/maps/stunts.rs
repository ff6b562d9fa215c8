//! The tracks of Ultimate Stunts: checked, driven and compiled.

use std::{fs, ops::ControlFlow};

use chicane_convert::export;
use chicane_drive::World;
use chicane_pod::Variant;
use chicane_scene::{Content, Direction};
use chicane_stunts::{Disk, Library, Track};
use chicane_tiles::race::{Ending, Race};

use crate::{
    build::{faces, variable},
    tiles::{errors, trouble},
};

fn samples<const N: usize>(names: [&str; N]) -> [(&str, Track); N] {
    let folder = variable("CHICANE_SAMPLES").join("ultimate-stunts");
    let library = Library::new(Disk::new(&folder));
    names.map(|name| {
        let file = fs::read(folder.join(format!("tracks/{name}.track"))).unwrap();
        (name, Track::read(&file, &library).unwrap())
    })
}

#[rustfmt::skip]
const DRIVEN: [&str; 10] = [
    "StuntsImportExample", "clifftest", "corners", "downhill", "hill", "nocorners", "serge", "small",
    "test", "wheeltest",
];
/// Their roads lead through a blocked pipe, which a driver passes on its wall.
const BLOCKED: [&str; 4] = ["andr1", "andr3", "andr4", "default"];

#[test]
#[ignore = "needs CHICANE_SAMPLES"]
fn every_sample_reaches_its_finish_and_has_no_error() {
    for (name, track) in samples(DRIVEN)
        .into_iter()
        .chain(samples(BLOCKED))
        .chain(samples(["mcp"]))
    {
        let scene = track.read_scene();
        assert_ne!(
            Race::of(&scene.grids[&0]).unwrap().ending,
            Ending::Open,
            "{name}"
        );
        assert_eq!(errors(&track, &scene), [""; 0], "{name}");
    }
}

#[test]
#[ignore = "needs CHICANE_SAMPLES"]
fn the_autopilot_finishes_the_samples_that_need_no_stunt() {
    let troubles = samples(DRIVEN).into_iter().filter_map(|(name, track)| {
        Some((name, trouble(&track.read_scene(), Direction::Forward)?))
    });
    assert_eq!(Vec::from_iter(troubles), []);
}

#[test]
#[ignore = "needs CHICANE_SAMPLES"]
fn the_autopilot_leaps_every_gap_up_to_a_blocked_pipe() {
    for (name, track) in samples(BLOCKED) {
        let scene = track.read_scene();
        let world = World::on_grid(&scene, 0).unwrap();
        let run = world.run(1, |_| ControlFlow::Continue(())).unwrap();
        let (grid, place) = (&scene.grids[&0], run.trouble.unwrap().position);
        let cell = grid.cell_at(place);
        let mut tiles = grid.grid.bricks_at(cell.column, cell.row);
        assert!(
            tiles.any(|it| grid.tile(it).name.contains("blockedpipe")),
            "{name}: {place}"
        );
    }
}

#[test]
#[ignore = "needs CHICANE_SAMPLES"]
fn the_largest_samples_compile_to_about_stock_size() {
    for (name, track) in samples(["andr3", "default"]) {
        let exported = export(&track, "a.bl4".as_ref()).unwrap();
        assert!(
            exported.lost.iter().any(|it| it.contains("Simplified")),
            "{name}"
        );
        let compiled = chicane_pod::Track::read(&exported.files[0].1, Some(Variant::Bl4)).unwrap();
        let scene = compiled.read_scene();
        assert!(
            faces(&scene) <= 4400 && scene.pages <= 7,
            "{name}: {}",
            faces(&scene)
        );
        assert_eq!(errors(&compiled, &scene), [""; 0], "{name}");
    }
}
