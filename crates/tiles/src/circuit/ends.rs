//! Finds the open ends that a new road must join for the race to be whole.

use std::collections::{BTreeMap, BTreeSet};

use chicane_scene::tiles::{Boundary, Brick, TileTrack};

use crate::{
    Refusal,
    race::{self, Joints, Leg},
    road::Cursor,
};

/// Of the ends that would do, only the nearest few are aimed for.
const MOST_GOALS: usize = 8;

/// An open end, and the tile whose it is.
#[derive(Clone, Copy)]
pub(super) struct End {
    pub end: Boundary,
    pub brick: Brick,
    /// Whether a car leaps from it to another road, so that it may be open on purpose.
    leaps: bool,
}

/// What is to be joined.
pub(super) struct Gap {
    pub from: End,
    /// Any one of these, of which there is at least one.
    pub to: Vec<End>,
    /// Where they lead, for messages.
    pub goal: &'static str,
}

impl Gap {
    pub fn of(track: &TileTrack, cursor: Cursor) -> Result<Self, Refusal> {
        let refuse = |cause: String| Err(Refusal(cause));
        let has_way = |brick: &Brick| !track.tile(*brick).ways.is_empty();
        let Some(start) = race::starts(track).find(has_way) else {
            return refuse("the track has no start tile to lead to; place one first".into());
        };
        let is_finish = |&brick: &Brick| track.tile(brick).is_finish && !track.tile(brick).is_start;
        let finish = track.grid.bricks().filter(is_finish).find(has_way);
        let (last, goal) = finish.map_or((start, "the start"), |it| (it, "the finish"));

        let (ahead, arrives) = follow(track, start, false, last);
        if arrives {
            return refuse(match finish {
                Some(_) => "the road already leads from the start to the finish".into(),
                None => "the circuit is already closed".into(),
            });
        }
        let behind = follow(track, last, true, start).0;
        let find = |ends: &[End]| ends.iter().copied().find(|it| it.end == cursor.end);
        let (from, mut to, goal) = match (find(&ahead), find(&behind)) {
            (Some(from), _) => (from, behind, goal),
            (None, Some(from)) => (from, ahead, "the road from the start"),
            (None, None) => {
                let (cell, side) = (cursor.end.cell, cursor.end.side.name());
                return refuse(format!(
                    "the {side} side of {cell} is not an open end of the road that leaves the start"
                ));
            }
        };
        to.retain(|it| it.end != from.end);
        if to.iter().any(|it| !it.leaps) {
            to.retain(|it| !it.leaps);
        }
        to.sort_by_key(|it| {
            let apart = it.end.cell - from.end.cell;
            apart.column.abs() + apart.row.abs()
        });
        to.truncate(MOST_GOALS);
        match to.is_empty() {
            true => refuse(format!("{goal} has no open end to lead a road to")),
            false => Ok(Self { from, to, goal }),
        }
    }
}

/// The open ends that can be driven to from a tile, and whether `last` can.
fn follow(track: &TileTrack, first: Brick, backwards: bool, last: Brick) -> (Vec<End>, bool) {
    let first = Leg {
        brick: first,
        way: 0,
        backwards,
    };
    let (joints, mut seen) = (Joints::new(track), BTreeSet::from([first.reversed()]));
    let (mut waiting, mut ends, mut arrives) = (vec![first], Vec::new(), false);
    let lips = match backwards {
        true => lips(track, &joints),
        false => BTreeMap::new(),
    };
    while let Some(leg) = waiting.pop() {
        let (mut next, leaps) = joints.after(leg);
        next.extend(lips.get(&leg).into_iter().flatten());
        if next.is_empty() || leaps {
            let (end, brick, leaps) = (leg.exit(track), leg.brick, !next.is_empty());
            ends.push(End { end, brick, leaps });
        }
        for leg in next.into_iter().filter(|&it| seen.insert(it)) {
            match leg.brick == last {
                true => arrives = true,
                false => waiting.push(leg),
            }
        }
    }
    (ends, arrives)
}

/// For each leg that a car lands on, those that it leaps from, all reversed. A drop leads only one
/// way, so driving backwards would stop at its foot.
fn lips(track: &TileTrack, joints: &Joints) -> BTreeMap<Leg, Vec<Leg>> {
    let mut lips = BTreeMap::<_, Vec<_>>::new();
    for brick in track.grid.bricks() {
        let ways = 0..track.tile(brick).ways.len();
        for (way, backwards) in ways.flat_map(|way| [(way, false), (way, true)]) {
            let lip = Leg {
                brick,
                way,
                backwards,
            };
            if let (landings, true) = joints.after(lip) {
                for landing in landings {
                    lips.entry(landing.reversed())
                        .or_default()
                        .push(lip.reversed());
                }
            }
        }
    }
    lips
}
