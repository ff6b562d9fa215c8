//! Landscape mode.

use std::sync::Arc;

use chicane_tiles::{
    land::{self, Earthwork::*},
    set,
};

use crate::plot::{Plot, Tally, build_at_random};

fn field() -> Plot {
    Plot::new(set::standard(), 12, 12)
}

/// A road from north to south in column 5.
fn with_road() -> Plot {
    let cells = Vec::from_iter((1..11).map(|row| [5, row, 0]));
    field().lay("straight", &cells, 0).clone()
}

/// The corners on both sides of that road.
fn beside_road(rows: std::ops::RangeInclusive<i32>) -> Vec<(i32, i32)> {
    rows.flat_map(|row| [(5, row), (6, row)]).collect()
}

#[test]
fn raising_and_lowering_undo_each_other() {
    for corner in [(4, 4), (0, 0), (12, 5)] {
        for [first, second] in [[Raise, Lower], [Lower, Raise], [Flood, Raise]] {
            let mut plot = field();
            assert_ne!(*plot.reshape(&[corner], first), field());
            assert_eq!(*plot.reshape(&[corner], second), field());
        }
    }
}

#[test]
fn neighbours_follow_a_corner() {
    let mut plot = field();
    for _ in 0..3 {
        plot.reshape(&[(6, 6)], Raise);
    }
    let heights = (2..=10).map(|x| land::corner_height(&plot.0, (x, 6)).unwrap());
    assert_eq!(Vec::from_iter(heights), [0, 0, 1, 2, 3, 2, 1, 0, 0]);
    assert_eq!(plot.column(6, 6), "hill-corner 2");
    assert_eq!(plot.column(7, 6), "hillside 1");
}

#[test]
fn water_fills_a_pit_spreads_to_what_is_lowered_and_keeps_its_banks() {
    let mut plot = field();
    plot.reshape(&[(4, 4)], Lower).reshape(&[(4, 4)], Flood);
    assert_eq!(plot, *field().reshape(&[(4, 4)], Flood));
    plot.reshape(&[(5, 4)], Lower);
    assert_eq!(plot.column(4, 4), "shore -1");

    plot.reshape(&[(7, 4)], Lower);
    let refusal = plot.try_reshape(&[(6, 4)], Lower).unwrap_err().0;
    assert!(
        refusal.contains("water would run out at column 6"),
        "{refusal}"
    );
    assert!(
        plot.try_reshape(&[(4, 4)], Flood)
            .unwrap_err()
            .0
            .contains("already")
    );
    assert!(
        plot.try_reshape(&[(i32::MIN, 13)], Raise)
            .unwrap_err()
            .0
            .contains("no land")
    );
}

#[test]
fn a_set_with_no_saddle_moves_a_third_corner() {
    let diagonal = [(4, 4), (5, 5)];
    assert_eq!(field().reshape(&diagonal, Raise).column(4, 4), "saddle 0");
    let mut set = (*set::standard()).clone();
    set.tiles
        .retain(|it| !["saddle", "strait"].contains(&it.name.as_str()));
    let plot = Plot::new(Arc::new(set), 12, 12);
    for (work, tile) in [
        (Raise, "hollow 0"),
        (Lower, "hill-corner -1"),
        (Flood, "headland -1"),
    ] {
        assert_eq!(plot.clone().reshape(&diagonal, work).column(4, 4), tile);
    }
}

#[test]
fn scenery_stays_if_its_land_suits_it() {
    let mut plot = field();
    plot.place("wood", [4, 4, 0], 1).place("wood", [5, 4, 0], 0);
    plot.reshape(&[(4, 4), (5, 4), (4, 5), (5, 5)], Raise);
    assert_eq!(
        [plot.column(4, 4), plot.column(5, 4)],
        ["wood 1", "hillside 0"]
    );
}

#[test]
fn a_road_bridges_a_valley_and_comes_down_again() {
    let (mut plot, corners) = (with_road(), beside_road(5..=6));
    assert_eq!(
        plot.reshape(&corners, Lower).column(5, 5),
        "grass -1, pillar -1, bridge 0"
    );
    let deeper = "grass -2, pillar -2, column -1, bridge 0";
    assert_eq!(plot.reshape(&corners, Lower).column(5, 5), deeper);
    let valley = (4..=7).flat_map(|x| (4..=7).map(move |y| (x, y)));
    plot.reshape(&corners, Raise)
        .reshape(&Vec::from_iter(valley), Raise);
    assert_eq!(plot, with_road());
    assert_eq!(
        plot.reshape(&corners, Flood).column(5, 5),
        "water -1, pillar -1, bridge 0"
    );
}

#[test]
fn a_road_tunnels_through_a_hill_and_comes_out_again() {
    let (mut plot, corners) = (with_road(), beside_road(5..=6));
    plot.reshape(&corners, Raise);
    let columns = [4, 5, 6].map(|row| plot.column(5, row));
    assert_eq!(
        columns,
        ["tunnel-mouth 0", "tunnel 0, grass 1", "tunnel-mouth 0"]
    );
    assert_eq!(*plot.reshape(&corners, Lower), with_road());
}

#[test]
fn a_ramp_becomes_a_slope_when_the_land_meets_it() {
    let mut plot = field();
    plot.lay("start", &[[5, 9, 0]], 0)
        .extend("straight ramp:up bridge bridge");
    let (before, corners) = (plot.clone(), beside_road(4..=7));
    plot.reshape(&corners, Raise);
    let columns = [7, 6, 4].map(|row| plot.column(5, row));
    assert_eq!(columns, ["slope 0", "straight 1", "dead-end 1"]);
    assert_eq!(*plot.reshape(&corners, Lower), before);
}

#[test]
fn a_refusal_names_the_road() {
    let refusal = with_road().try_reshape(&[(5, 5)], Raise).unwrap_err().0;
    assert!(
        refusal.starts_with("straight at column 5, row 4, height 0"),
        "{refusal}"
    );
    let mut plot = field();
    let refusal = plot
        .lay("start", &[[5, 9, 0]], 0)
        .try_reshape(&[(5, 9)], Flood);
    assert!(
        refusal
            .unwrap_err()
            .0
            .starts_with("start at column 5, row 9")
    );
}

#[test]
fn random_land_and_roads_keep_every_boundary_and_way() {
    let (mut plot, mut tally) = (Plot::new(set::standard(), 16, 16), Tally::default());
    plot.lay("start", &[[8, 8, 0]], 0);
    (0..20).for_each(|seed| build_at_random(plot.clone(), seed, &mut tally));
    println!("{tally:?}");
    assert!(
        tally.reshaped > tally.not_reshaped && tally.roads_swapped > 10,
        "{tally:?}"
    );
    assert!(tally.closed > 5 + 4 * tally.not_closed, "{tally:?}");
}
