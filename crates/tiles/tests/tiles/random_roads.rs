//! Thousands of random offered moves, and what must be true after each.

use std::collections::BTreeSet;

use chicane_scene::tiles::{Boundary, Brick, Land, TileTrack};
use chicane_tiles::{faults, faults_around, road};

use crate::yard::{Dice, flat, hilly, random_move};

fn ways(track: &TileTrack) -> BTreeSet<BTreeSet<Boundary>> {
    let ways = track.grid.bricks().flat_map(|brick| {
        (track.tile(brick).ways.iter()).map(move |way| way.ends.map(|end| brick.boundary_at(end)))
    });
    ways.map(BTreeSet::from).collect()
}

fn lands(track: &TileTrack) -> Vec<(i32, i32, Land)> {
    let land = |it: Brick| {
        let land = track.tile(it).land?.placed(it.rotation, it.cell.height);
        Some((it.cell.column, it.cell.row, land))
    };
    track.grid.bricks().filter_map(land).collect()
}

fn starts(track: &TileTrack) -> Vec<Brick> {
    let bricks = track.grid.bricks();
    bricks.filter(|&it| track.tile(it).is_start).collect()
}

/// Makes a thousand moves, on as many tracks as it takes. Gives the names of the tiles that came.
fn build_at_random(new_track: impl Fn(&mut Dice) -> TileTrack) -> BTreeSet<String> {
    let (mut dice, mut moves, mut names) = (Dice(1), 0, BTreeSet::new());
    while moves < 1000 {
        let mut track = new_track(&mut dice);
        assert_eq!(faults(&track), []);
        for _ in 0..40 {
            let Some((cursor, offer)) = random_move(&track, &mut dice) else {
                break;
            };
            let next = offer.change.applied(&track).unwrap();
            let at = format!("move {moves}: {offer:?}");
            assert_eq!(faults(&next), [], "{at}");
            assert!(ways(&next).is_superset(&ways(&track)), "{at}");
            assert_eq!(lands(&next), lands(&track), "{at}");
            assert_eq!(starts(&next), starts(&track), "{at}");
            if let Some(end) = offer.next {
                let (before, after) = (road::cursors(&track), road::cursors(&next));
                assert!(after.contains(&end), "{at}");
                if before[0] == cursor && leaves_the_start(&track, cursor) {
                    assert_eq!(after[0], end, "{at}");
                }
            }
            names.extend(
                offer
                    .change
                    .add
                    .iter()
                    .map(|&it| track.tile(it).name.clone()),
            );
            (track, moves) = (next, moves + 1);
        }
    }
    names
}

/// Whether a cursor is reached from the start by each tile's first way.
fn leaves_the_start(track: &TileTrack, cursor: road::Cursor) -> bool {
    let start = starts(track)[0];
    let mut end = start.boundary_at(track.tile(start).ways[0].ends[1]);
    let onward = |entrance: Boundary| {
        let mut roads = track.grid.bricks().filter(|&it| it != start);
        roads.find_map(|brick| {
            let ways = track.tile(brick).ways.iter();
            let mut ways = ways.map(|way| way.ends.map(|end| brick.boundary_at(end)));
            let ends = ways.find(|ends| ends.contains(&entrance))?;
            ends.into_iter().find(|&end| end != entrance)
        })
    };
    let mut seen = BTreeSet::new();
    while let Some(next) = onward(end.opposite()).filter(|&it| seen.insert(it)) {
        end = next;
    }
    end == cursor.end
}

#[test]
fn random_moves_on_flat_land_break_nothing() {
    let names = build_at_random(|_| flat(10, [5, 5]));
    for name in ["pillar", "viaduct", "crossing", "fork-left", "wide-apex"] {
        assert!(names.contains(name), "{name} never came");
    }
}

#[test]
fn random_moves_on_hilly_wet_land_break_nothing() {
    let names = build_at_random(|dice| hilly(12, dice));
    for name in ["slope", "tunnel", "bridge", "pillar"] {
        assert!(names.contains(name), "{name} never came");
    }
}

/// Takes a tile out, or puts any tile anywhere, with no repair.
fn damage(track: &mut TileTrack, dice: &mut Dice) -> (i32, i32) {
    let [column, row] = [(); 2].map(|()| dice.below(track.grid.rows() as usize) as i32);
    let stack = track.grid.stack_mut(column, row).unwrap();
    if dice.below(3) == 0 {
        stack.pop();
    } else {
        stack.push(chicane_scene::tiles::Slot {
            tile: dice.below(track.set.tiles.len()) as u16,
            rotation: dice.below(4) as u8,
            height: dice.below(3) as i32,
        });
    }
    (column, row)
}

#[test]
fn faults_around_a_change_equal_those_of_the_whole_track() {
    let mut dice = Dice(2);
    let mut track = hilly(12, &mut dice);
    let mut known = faults(&track);
    for _ in 0..200 {
        let changed = [(); 2].map(|()| damage(&mut track, &mut dice));
        faults_around(&track, &changed, &mut known);
        assert_eq!(known, faults(&track));
    }
    assert!(known.len() > 100);
}

#[test]
fn random_moves_on_a_broken_track_make_no_new_fault() {
    let places = |track: &TileTrack| -> BTreeSet<_> {
        let boundaries = faults(track).into_iter().map(|fault| fault.boundary);
        boundaries.map(|it| it.min(it.opposite())).collect()
    };
    let (mut dice, mut moves) = (Dice(3), 0);
    while moves < 300 {
        let mut track = flat(10, [5, 5]);
        for _ in 0..12 {
            damage(&mut track, &mut dice);
        }
        for _ in 0..30 {
            let Some((_, offer)) = random_move(&track, &mut dice) else {
                break;
            };
            let next = offer.change.applied(&track).unwrap();
            let new = &places(&next) - &places(&track);
            assert!(new.is_empty(), "{offer:?} broke {new:?}");
            assert!(ways(&next).is_superset(&ways(&track)), "{offer:?}");
            (track, moves) = (next, moves + 1);
        }
    }
}
