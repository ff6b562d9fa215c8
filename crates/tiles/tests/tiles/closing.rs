//! Closing the circuit.

use chicane_tiles::{
    close_circuit,
    land::Earthwork,
    race::{Ending, Race},
    road, set,
};

use crate::plot::Plot;

fn started(side: i32, start: [i32; 3]) -> Plot {
    Plot::new(set::standard(), side, side)
        .lay("start", &[start], 0)
        .clone()
}

fn count(names: &[String], wanted: &str) -> usize {
    names.iter().filter(|name| name.starts_with(wanted)).count()
}

/// A sprint from the south to the north of a grid of 13 × 13.
fn sprint() -> Plot {
    let mut plot = Plot::new(set::standard(), 13, 13);
    plot.lay("start-only", &[[6, 11, 0]], 0)
        .lay("finish", &[[6, 1, 0]], 0);
    plot
}

fn across(rows: [i32; 2]) -> Vec<(i32, i32)> {
    (0..=13)
        .flat_map(|x| (rows[0]..=rows[1]).map(move |y| (x, y)))
        .collect()
}

#[test]
fn a_lone_start_gets_the_smallest_ring() {
    let mut plot = started(8, [3, 3, 0]);
    let names = plot.close().unwrap();
    assert_eq!((names.len(), count(&names, "corner")), (5, 4));
    assert_eq!((plot.faults().len(), road::cursors(&plot.0).len()), (0, 0));
}

#[test]
fn it_closes_from_behind_the_start_too() {
    let mut plot = started(10, [3, 5, 0]);
    plot.extend("straight corner:right");
    plot.apply(&close_circuit(&plot.0, road::cursors(&plot.0)[1]).unwrap());
    assert_eq!(Race::of(&plot.0).unwrap().ending, Ending::Circuit);
    assert!(plot.faults().is_empty());
}

#[test]
fn it_gets_out_of_banking_and_down_from_a_height() {
    for (ids, needed) in [
        ("bank-left", "bank"),
        ("ramp:up bridge-ramp:up bridge", "bridge-ramp"),
    ] {
        let names = started(14, [6, 9, 0]).extend(ids).close().unwrap();
        assert_eq!(count(&names, needed), 1, "{names:?}");
    }
}

#[test]
fn a_road_in_the_way_is_bridged() {
    let mut plot = sprint();
    plot.lay("straight", &Vec::from_iter((1..12).map(|x| [x, 6, 0])), 1);
    let names = plot.close().unwrap();
    assert_eq!(plot.column(6, 6), "viaduct 0, bridge 1");
    assert_eq!((names.len(), count(&names, "ramp")), (10, 2));
    assert_eq!(Race::of(&plot.0).unwrap().ending, Ending::Finish);
}

#[test]
fn water_is_bridged_and_hills_are_climbed() {
    let names = sprint()
        .reshape(&across([5, 7]), Earthwork::Flood)
        .close()
        .unwrap();
    assert_eq!((names.len(), count(&names, "bridge")), (9, 4));
    let mut plot = sprint();
    plot.reshape(&across([6, 7]), Earthwork::Raise)
        .reshape(&across([6, 7]), Earthwork::Raise);
    assert_eq!(count(&plot.close().unwrap(), "slope"), 4);
}

#[test]
fn a_figure_of_eight_closes() {
    let mut plot = started(16, [8, 9, 0]);
    plot.extend("straight straight straight corner:left straight corner:left straight");
    plot.extend("corner:left ramp:up bridge ramp:down")
        .close()
        .unwrap();
    assert_eq!(plot.column(8, 7), "viaduct 0, bridge 1");
    assert!(plot.faults().is_empty());
}

#[test]
fn old_faults_elsewhere_do_not_matter() {
    let mut plot = started(8, [3, 3, 0]);
    plot.place("straight", [4, 3, 0], 1)
        .place("bridge", [7, 7, 4], 0);
    assert!(plot.close().is_ok());
}

#[test]
fn refusals_give_the_reason() {
    let reason = |plot: &Plot, cursor| close_circuit(&plot.0, cursor).unwrap_err().0;
    let mut plot = started(12, [3, 3, 0]);
    plot.lay("straight", &[[9, 9, 0]], 0);
    let cursors = road::cursors(&plot.0);
    assert!(
        reason(&plot, cursors[1]).contains("not an open end of the road that leaves the start")
    );
    plot.close().unwrap();
    assert!(reason(&plot, cursors[0]).contains("already closed"));
    plot.place("straight", [3, 3, 0], 0);
    assert!(reason(&plot, cursors[0]).contains("no start"));
}

#[test]
fn a_walled_in_end_is_named_even_on_a_large_grid() {
    for (row, cause) in [
        (149, "the road is walled in"),
        (151, "the start is walled in"),
    ] {
        let mut plot = started(300, [150, 150, 0]);
        for [x, y] in [[149, row], [151, row], [150, 2 * row - 150]] {
            plot.place("bank", [x, y, 0], 0).place("bank", [x, y, 1], 0);
        }
        let refusal = close_circuit(&plot.0, road::cursors(&plot.0)[0])
            .unwrap_err()
            .0;
        assert!(refusal.starts_with(cause), "{refusal}");
    }
}
