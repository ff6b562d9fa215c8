//! The ways in which each tile can be entered, and their names. These depend on the set alone.

use chicane_scene::tiles::{Boundary, Brick, Cell, Side, Tile, TileRole, TileSet};

use super::Cursor;
use crate::repair::{Rules, Shape};

/// A tile, entered by one of its ends.
pub(crate) struct Entry {
    pub id: String,
    pub title: String,
    pub tile: u16,
    /// Where the road comes in and goes out, as the tile names them.
    pub ends: [Boundary; 2],
    /// Whether it comes into a fork by one of the branches.
    pub is_join: bool,
}

impl Entry {
    /// The bricks that follow a cursor: one, or four if the road goes straight up or down.
    pub fn bricks(&self, cursor: Cursor) -> impl Iterator<Item = Brick> + use<> {
        let (tile, end, wanted) = (self.tile, self.ends[0], cursor.end.opposite());
        let rotations = (0..4).filter(move |&it| end.side.turned(it) == wanted.side);
        rotations.map(move |rotation| Brick {
            cell: wanted.cell - end.cell.turned(rotation),
            tile,
            rotation,
        })
    }
}

/// Every entry of every road but a start, in the set's order. Those that differ only by a turn of
/// a symmetric tile are one.
pub(crate) fn entries(set: &TileSet, rules: &Rules) -> Vec<Entry> {
    let mut can_stop: Vec<_> = set.flags.iter().map(|it| it.may_stay_open).collect();
    let dead_ends = set.tiles.iter().filter(|it| it.role == TileRole::DeadEnd);
    for claim in dead_ends.flat_map(|tile| &tile.claims) {
        let flag = &set.flags[usize::from(claim.flag)];
        (flag.meets.iter()).for_each(|&met| can_stop[usize::from(met)] = true);
    }

    let mut entries = Vec::new();
    for (index, (tile, shapes)) in set.tiles.iter().zip(rules.shapes.chunks(4)).enumerate() {
        if tile.role != TileRole::Road || tile.is_start {
            continue;
        }
        // The cursor never rests inside a tile of several parts, so ends there need no telling apart
        // from the end that it is entered by.
        let is_outer = |ends: &[Boundary; 2]| {
            let mut flags = road_flags(set, tile, ends[0]);
            flags.all(|flag| can_stop[usize::from(flag)])
        };
        let (outer, inner): (Vec<_>, Vec<_>) =
            distinct_ends(shapes).into_iter().partition(is_outer);
        let mut named: Vec<_> = outer.iter().zip(words(set, tile, &outer)).collect();
        for (ends, word) in inner.iter().zip(words(set, tile, &inner)) {
            let word = if outer.is_empty() {
                word
            } else {
                joined(["inner", &word])
            };
            named.push((ends, word));
        }
        for (&ends, word) in named {
            let title = if tile.title.is_empty() {
                &tile.name
            } else {
                &tile.title
            };
            let (id, title) = match word.is_empty() {
                true => (tile.name.clone(), title.clone()),
                false => (
                    format!("{}:{word}", tile.name),
                    format!("{title}, {}", word.replace('-', " ")),
                ),
            };
            entries.push(Entry {
                id,
                title,
                tile: index as u16,
                ends,
                is_join: is_join(tile, ends),
            });
        }
    }
    entries
}

/// Each end that is not like an earlier one, with the other end of its first way.
fn distinct_ends(shapes: &[Shape]) -> Vec<[Boundary; 2]> {
    let symmetries = || shapes.iter().filter(|it| it.twin == shapes[0].twin);
    let mut distinct: Vec<[Boundary; 2]> = Vec::new();
    for &([from, to], _) in &shapes[0].ways {
        for ends in [[from, to], [to, from]] {
            let mut alike = symmetries().map(|it| it.at(Cell::ZERO).boundary_at(ends[0]));
            if !alike.any(|end| distinct.iter().any(|it| it[0] == end)) {
                distinct.push(ends);
            }
        }
    }
    distinct
}

/// The flags at an end that ask for something, other than those of the land.
fn road_flags(set: &TileSet, tile: &Tile, end: Boundary) -> impl Iterator<Item = u16> {
    let claims = tile.claims.iter().filter(move |it| it.boundary == end);
    claims.map(|it| it.flag).filter(|&flag| {
        let flag = &set.flags[usize::from(flag)];
        !flag.meets.is_empty() && !flag.ends_at_rim
    })
}

fn is_shared(tile: &Tile, end: Boundary) -> bool {
    let mut ways = tile.ways.iter().filter(|way| way.ends.contains(&end));
    ways.nth(1).is_some()
}

fn is_join(tile: &Tile, [from, to]: [Boundary; 2]) -> bool {
    !is_shared(tile, from) && is_shared(tile, to)
}

fn turn([from, to]: [Boundary; 2]) -> &'static str {
    match to.side {
        Side::Top | Side::Bottom => "",
        side if side == from.side.turned(3) => "left",
        side if side == from.side.turned(1) => "right",
        _ => "",
    }
}

fn rise([from, to]: [Boundary; 2]) -> &'static str {
    ["down", "", "up"][(to.cell.height.cmp(&from.cell.height) as i8 + 1) as usize]
}

fn joined<const N: usize>(words: [&str; N]) -> String {
    let words: Vec<_> = words.into_iter().filter(|it| !it.is_empty()).collect();
    words.join("-")
}

/// What tells some entries of a tile apart. A lone entry needs no word, nor does a fork's stem.
fn words(set: &TileSet, tile: &Tile, all: &[[Boundary; 2]]) -> Vec<String> {
    if all.len() == 1 {
        return vec![String::new()];
    }
    let by_shape = all.iter().map(|&ends| match is_join(tile, ends) {
        true => joined(["join", turn(ends), rise(ends)]),
        false if is_shared(tile, ends[0]) && !is_shared(tile, ends[1]) => String::new(),
        false => joined([turn(ends), rise(ends)]),
    });
    // The set lists plain road first, so a road that leaves by a later flag goes into something.
    let by_flags = |index: usize| {
        let [from, to] = all[index].map(|end| road_flags(set, tile, end).max());
        ["in", "", "out"][(from.cmp(&to) as i8 + 1) as usize].into()
    };
    let by_direction = |index: usize| match tile.ways.iter().any(|way| way.ends == all[index]) {
        true => "forward".into(),
        false => "reverse".into(),
    };
    let by_number = |index: usize| (index + 1).to_string();

    let mut words: Vec<_> = by_shape.collect();
    let tests: [&dyn Fn(usize) -> String; 3] = [&by_flags, &by_direction, &by_number];
    for test in tests {
        let is_taken = |word: &String| words.iter().filter(|&it| it == word).count() > 1;
        let refined = words
            .iter()
            .enumerate()
            .map(|(index, word)| match is_taken(word) {
                true => joined([word, &test(index)]),
                false => word.clone(),
            });
        words = refined.collect();
    }
    words
}
