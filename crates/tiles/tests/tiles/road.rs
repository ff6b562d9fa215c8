//! What road mode does in the situations that a user meets.

use std::sync::Arc;

use chicane_scene::tiles::{Boundary, Cell, Claim, Flag, Side, Tile, TileRole, TileSet, TileTrack};
use chicane_tiles::{Change, faults, repair, road, set};

use crate::yard::{brick, extended, flat, land, with};

fn names(track: &TileTrack, column: i32, row: i32) -> Vec<&str> {
    let bricks = track.grid.bricks_at(column, row);
    let name = |brick| match track.tile(brick) {
        part if part.role == TileRole::Support => part.kind.as_str(),
        tile => tile.name.as_str(),
    };
    bricks.map(name).collect()
}

fn ids(track: &TileTrack) -> Vec<String> {
    let offers = road::offers(track, road::cursors(track)[0]);
    offers.into_iter().map(|offer| offer.id).collect()
}

fn ends(track: &TileTrack) -> Vec<([i32; 3], Side)> {
    let cursors = road::cursors(track).into_iter();
    cursors
        .map(|it| (it.end.cell.into(), it.end.side))
        .collect()
}

fn refusal(track: &TileTrack, id: &str) -> String {
    let refused = road::extend(track, road::cursors(track)[0], id);
    refused.unwrap_err().0
}

fn with_set(track: &TileTrack, change: impl FnOnce(&mut TileSet)) -> TileTrack {
    let mut track = track.clone();
    change(Arc::make_mut(&mut track.set));
    track
}

/// North from column 5, row 8, and round to the left until it heads east for its own straight.
const ROUND: &str = "straight straight straight corner:left straight corner:left corner:left";

#[test]
fn ids_say_how_a_tile_is_entered() {
    let ids = ids(&flat(12, [5, 8]));
    for id in "straight corner:left corner:right wide-left ramp:up crossing fork-left \
        fork-left:join fork-left:join-right bank-left:in"
        .split_whitespace()
    {
        assert!(ids.iter().any(|it| it == id), "{id} is not in {ids:?}");
    }
    for absent in [
        "start",
        "straight:",
        "crossing:",
        "slope",
        "bridge",
        "wide-apex",
    ] {
        assert!(!ids.iter().any(|it| it.starts_with(absent)), "{ids:?}");
    }
    let track = flat(12, [5, 8]);
    assert_eq!(extended(&track, "Corner:LEFT"), extended(&track, "corner"));
    assert_eq!(
        ends(&extended(&track, "corner:left"))[0],
        ([5, 7, 0], Side::West)
    );
}

#[test]
fn a_refusal_gives_the_reason_and_what_fits() {
    let track = flat(12, [5, 8]);
    for (id, reason) in [
        (
            "slope:up",
            "slope at column 5, row 7, height 0 would change the land",
        ),
        ("start", "start is a start"),
        ("pillar", "pillar has no road"),
        ("stairs", "no tile called stairs"),
        ("corner:up", "corner:up is not offered"),
    ] {
        let message = refusal(&track, id);
        assert!(message.contains(reason), "{message}");
        assert!(
            message.contains("These fit: straight, corner:left"),
            "{message}"
        );
    }
    assert!(refusal(&flat(12, [5, 1]), "straight").contains("where the grid ends"));
}

#[test]
fn a_high_bridge_grows_pillars() {
    let climb = format!("ramp:up {} bridge", "bridge-ramp:up ".repeat(49));
    let track = extended(&flat(56, [5, 54]), &climb);
    let column = [&["grass"][..], &["pillar"; 50], &["bridge"]].concat();
    assert_eq!(names(&track, 5, 3), column);
    assert_eq!(faults(&track), []);
}

#[test]
fn a_figure_of_eight_passes_over_a_viaduct() {
    let over = "straight straight straight corner:left straight corner:left straight corner:left \
        ramp:up bridge";
    let track = extended(&flat(12, [5, 8]), over);
    assert_eq!(names(&track, 5, 6), ["viaduct", "bridge"]);
    let track = extended(
        &track,
        "ramp:down corner:right straight straight corner:right straight",
    );
    assert_eq!((ends(&track), faults(&track)), (vec![], vec![]));
}

#[test]
fn a_road_under_a_bridge_becomes_a_viaduct() {
    let track = with(&flat(12, [5, 8]), "bridge", [5, 6, 3], 1);
    let track = extended(&track, "straight");
    assert_eq!(
        names(&track, 5, 6),
        ["viaduct", "pillar", "pillar", "bridge"]
    );
    assert_eq!(ends(&track)[0], ([5, 6, 0], Side::North));
}

#[test]
fn a_straight_met_on_the_level_is_crossed_unless_the_user_joins_it() {
    let track = extended(&flat(12, [5, 8]), ROUND);
    let crossed = extended(&track, "straight");
    assert_eq!(names(&crossed, 5, 5), ["crossing"]);
    assert_eq!(ends(&crossed)[0], ([5, 5, 0], Side::East));

    let joined = extended(&track, "straight+fork-left:join-right");
    assert_eq!(names(&joined, 5, 5), ["fork-left"]);
    assert_eq!(
        (ends(&joined), faults(&joined)),
        (vec![([5, 8, 0], Side::South)], vec![])
    );
}

#[test]
fn a_jump_is_not_given_up_for_a_crossing() {
    let track = extended(
        &flat(12, [5, 8]),
        &ROUND.replacen("straight corner", "jump corner", 1),
    );
    assert!(!ids(&track).iter().any(|id| id.starts_with("straight")));
}

#[test]
fn a_fork_takes_one_branch_and_caps_the_other() {
    let track = extended(&flat(12, [5, 8]), "fork-left straight");
    assert_eq!(names(&track, 4, 7), ["dead-end"]);
    let expected = [
        ([5, 6, 0], Side::North),
        ([5, 7, 0], Side::West),
        ([5, 8, 0], Side::South),
    ];
    assert_eq!(ends(&track), expected);
}

#[test]
fn a_wide_corner_completes_itself() {
    let track = extended(&flat(12, [5, 8]), "wide-left");
    assert_eq!(ends(&track)[0], ([4, 6, 0], Side::West));
    assert_eq!(faults(&track), []);
}

#[test]
fn the_only_possible_tile_is_placed_too() {
    let mut set = TileSet::clone(&set::standard());
    let kept = ["straight", "corner", "start", "dead-end", "grass"];
    set.tiles.retain(|tile| kept.contains(&tile.name.as_str()));
    let follow = |rows| {
        let lane = land(Arc::new(set.clone()), [1, rows], |_, _| 0);
        let track = with(&lane, "start", [0, rows - 2, 0], 0);
        let offer = road::extend(&track, road::cursors(&track)[0], "straight").unwrap();
        let track = offer.change.applied(&track).unwrap();
        assert_eq!(
            (road::cursors(&track).first(), faults(&track)),
            (offer.next.as_ref(), vec![])
        );
        offer.following
    };
    assert_eq!(follow(6), ["straight"; 2]);
    assert_eq!(follow(40).len(), road::MOST_FOLLOWING);
}

#[test]
fn a_set_with_no_dead_end_leaves_the_road_open() {
    let bare = with_set(&land(set::standard(), [6, 6], |_, _| 0), |set| {
        (set.tiles
            .iter_mut()
            .filter(|it| it.role == TileRole::DeadEnd))
        .for_each(|it| it.role = TileRole::Scenery);
        let road = set.flags.iter_mut().find(|it| it.name == "normal_road");
        road.unwrap().may_stay_open = true;
    });
    let track = extended(&with(&bare, "start", [2, 4, 0], 0), "straight corner:right");
    assert_eq!(names(&track, 3, 2), ["grass"]);
    assert_eq!(faults(&track).len(), 2);
    assert!(!ids(&track).iter().any(|id| id.starts_with("bank:")));
}

#[test]
fn demands_that_never_end_are_given_up() {
    // Each of twelve supports wants another to the north, the west and the east of it.
    let track = with_set(&flat(200, [100, 100]), |set| {
        let (flag, mut more) = (set.flags.len() as u16, Flag::default());
        more.meets = vec![flag + 1];
        set.flags.extend([more, Flag::default()]);
        let claim = |height, side, flag| Claim {
            boundary: Boundary::new(Cell::new(0, 0, height), side),
            flag,
            turn: 0,
        };
        for height in 1..=12 {
            let mut tile = Tile::default();
            tile.role = TileRole::Support;
            tile.claims = vec![
                claim(0, Side::South, flag + 1),
                claim(height, Side::Top, flag + 1),
            ];
            tile.claims
                .extend([Side::North, Side::West, Side::East].map(|it| claim(1, it, flag)));
            set.tiles.push(tile);
        }
        let corner = usize::from(set.find("corner").unwrap());
        set.tiles[corner].claims.push(claim(5, Side::North, flag));
    });
    assert!(refusal(&track, "corner").contains("takes too long"));
    assert!(ids(&track).contains(&"ramp:up".into()));
}

#[test]
fn the_pillars_of_a_removed_bridge_go_with_it() {
    let track = extended(&flat(12, [5, 8]), "ramp:up bridge-ramp:up bridge");
    let bridge = brick(&track, "bridge", [5, 5, 2], 0);
    let change = Change {
        remove: track
            .grid
            .bricks_at(5, 5)
            .filter(|it| it.cell == bridge.cell)
            .collect(),
        add: Vec::new(),
    };
    let track = repair::after(&track, &change)
        .unwrap()
        .applied(&track)
        .unwrap();
    assert_eq!(names(&track, 5, 5), ["grass", "dead-end-bridge"]);
    assert_eq!(faults(&track), []);
}

#[test]
fn a_fault_names_both_tiles_and_the_flag() {
    let messages = |remove: &[(&str, [i32; 3])], name, cell| -> Vec<_> {
        let track = land(set::standard(), [3, 3], |_, _| 0);
        let change = Change {
            remove: remove
                .iter()
                .map(|it| brick(&track, it.0, it.1, 0))
                .collect(),
            add: vec![brick(&track, name, cell, 0)],
        };
        let faults = faults(&change.applied(&track).unwrap());
        faults.into_iter().map(|fault| fault.message).collect()
    };
    assert_eq!(
        messages(&[("grass", [1, 0, 0])], "straight", [1, 0, 0]),
        [
            "straight has normal_road on the north side of column 1, row 0, height 0, but the grid ends there",
            "straight has normal_road on the south side of column 1, row 0, height 0, but grass faces it with flat_grass",
        ]
    );
    let floating = messages(&[], "pillar", [1, 1, 4]);
    assert!(
        floating[0].ends_with("but nothing is there to meet it"),
        "{floating:?}"
    );
    let buried = messages(&[], "bridge", [1, 1, 0]);
    assert!(
        buried
            .iter()
            .any(|it| it.ends_with("excludes the earth of grass")),
        "{buried:?}"
    );

    let track = flat(6, [2, 2]);
    let change = Change {
        remove: Vec::new(),
        add: vec![brick(&track, "pillar", [2, 2, 0], 0)],
    };
    let overlap = &faults(&change.applied(&track).unwrap())[0];
    assert_eq!(
        overlap.message,
        "pillar and start both take column 2, row 2, height 0"
    );
}
