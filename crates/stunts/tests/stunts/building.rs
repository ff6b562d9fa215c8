//! Brick mode, landscape mode and closing the circuit, with the game's own tiles.

#[path = "../../../tiles/tests/tiles/plot.rs"]
mod plot;

use chicane_stunts::{Disk, Library, Track};
use chicane_tiles::{brick, close_circuit, land::Earthwork::*, road};
use plot::{Plot, Tally, build_at_random};

use crate::sample_folder;

fn field(side: i32) -> Plot {
    let catalogue = Library::new(Disk::new(sample_folder())).catalogue();
    Plot::new(catalogue.set.clone(), side, side)
}

#[test]
#[ignore = "needs the samples"]
fn an_inner_corner_is_two_halves() {
    let flat = field(10);
    let mut plot = flat.clone();
    assert_eq!(
        plot.reshape(&[(4, 4), (5, 4), (5, 5)], Raise).column(4, 4),
        "diag3 0, diag4 1"
    );
    assert_eq!(
        plot.place("roadhoriz", [4, 4, 0], 0).column(4, 4),
        "roadhoriz 0"
    );
    for [first, second] in [[Raise, Lower], [Lower, Raise], [Flood, Raise]] {
        assert_eq!(
            *flat
                .clone()
                .reshape(&[(4, 4)], first)
                .reshape(&[(4, 4)], second),
            flat
        );
    }
}

#[test]
#[ignore = "needs the samples"]
fn a_road_follows_the_land() {
    let mut before = field(12);
    before.lay(
        "roadhoriz",
        &Vec::from_iter((1..11).map(|row| [5, row, 0])),
        0,
    );
    let corners = [(5, 5), (6, 5), (5, 6), (6, 6)];
    for (first, second, middle) in [
        (Lower, Raise, "bridgehoriz1 -1, bridgeroad1 0"),
        (Flood, Raise, "water1 -1, pillars -1, bridgeroad2 0"),
        (Raise, Lower, "trench1c 0"),
    ] {
        let mut plot = before.clone();
        plot.reshape(&corners, first);
        assert_eq!(plot.column(5, 5), middle);
        assert_eq!(*plot.reshape(&corners, second), before, "{middle}");
    }
}

#[test]
#[ignore = "needs the samples"]
fn closing_bridges_a_road_with_plain_tiles() {
    let mut plot = field(13);
    plot.lay("start", &[[6, 11, 0]], 0)
        .lay("finish", &[[6, 1, 0]], 0);
    plot.lay("roadhoriz", &Vec::from_iter((1..12).map(|x| [x, 6, 0])), 1);
    let mut names = plot.close().unwrap();
    names.sort();
    names.dedup();
    assert_eq!(names, ["bridgeroad1", "jump1", "roadhoriz", "viaduct1"]);
}

#[test]
#[ignore = "needs the samples"]
fn random_land_and_roads_keep_every_boundary_and_way() {
    let (mut plot, mut tally) = (field(16), Tally::default());
    plot.lay("startfinish", &[[8, 8, 0]], 0);
    (0..25).for_each(|seed| build_at_random(plot.clone(), seed, &mut tally));
    println!("{tally:?}");
    assert!(
        tally.reshaped > tally.not_reshaped && tally.roads_swapped > 10,
        "{tally:?}"
    );
    assert!(tally.closed > 5 + tally.not_closed, "{tally:?}");
}

#[test]
#[ignore = "needs the samples"]
fn closing_leads_out_of_a_divided_road() {
    let mut plot = field(9);
    plot.lay("startfinish", &[[4, 5, 0]], 0)
        .lay("hroade", &[[4, 4, 0]], 0);
    assert!(plot.close().unwrap().iter().any(|it| it == "hroade"));
}

#[test]
#[ignore = "needs the samples"]
fn closing_mends_a_gap_that_lies_before_a_drop() {
    let library = Library::new(Disk::new(sample_folder()));
    for (name, column, row) in [("andr1", 28, 18), ("andr3", 21, 29), ("andr4", 24, 29)] {
        let file = std::fs::read(sample_folder().join(format!("tracks/{name}.track"))).unwrap();
        let whole = Track::read(&file, &library).unwrap().tiles().clone();
        let lost = Vec::from_iter(whole.grid.bricks_at(column, row));
        let open = brick::remove(&whole, &lost).applied(&whole).unwrap();
        let change = close_circuit(&open, road::cursors(&open)[0]).unwrap();
        let cells = Vec::from_iter(change.add.iter().map(|it| it.cell));
        assert_eq!(cells, [lost[0].cell], "{name}");
    }
}
