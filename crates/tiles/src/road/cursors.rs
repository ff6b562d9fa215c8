//! Finds the open ends of a track's roads.

use std::collections::{BTreeMap, BTreeSet};

use chicane_scene::tiles::{Boundary, TileTrack};

use super::{Cursor, leaps::landings};

/// Every open end. The first is that of the road that leaves the start, if it has one; then come
/// those of its branches, and then all others. At a fork the road takes the tile's first way.
pub fn cursors(track: &TileTrack) -> Vec<Cursor> {
    let mut exits = BTreeMap::<Boundary, Vec<Boundary>>::new();
    let (mut ends, mut starts, mut jumps) = (Vec::new(), Vec::new(), Vec::new());
    for brick in track.grid.bricks() {
        let tile = track.tile(brick);
        for (index, way) in tile.ways.iter().enumerate() {
            let [from, to] = way.ends.map(|end| brick.boundary_at(end));
            exits.entry(from).or_default().push(to);
            exits.entry(to).or_default().push(from);
            ends.extend([to, from]);
            for end in [to, from] {
                jumps.extend(landings(track, brick, end).map(|it| (end, it.opposite())));
            }
            starts.extend((tile.is_start && index == 0).then_some([from, to]));
        }
    }

    let is_loose = |end: &Boundary| exits.contains_key(end) && !exits.contains_key(&end.opposite());
    jumps.retain(|(lip, landing)| is_loose(lip) && is_loose(landing));
    let jumps = BTreeMap::from_iter(jumps.into_iter().flat_map(|(a, b)| [(a, b), (b, a)]));
    let beyond = |end: Boundary| exits.get(jumps.get(&end).unwrap_or(&end.opposite()));
    let is_open = |end: Boundary| beyond(end).is_none();
    let (mut found, mut seen) = (Vec::new(), BTreeSet::new());
    // A road that comes back to the start the wrong way stops there.
    let mut ahead: Vec<_> = starts.iter().rev().map(|way| way[1]).collect();
    let behind: BTreeSet<_> = starts.iter().map(|way| way[0]).collect();
    while let Some(end) = ahead.pop() {
        if !behind.contains(&end) && seen.insert(end) {
            match beyond(end) {
                Some(onward) => ahead.extend(onward.iter().rev()),
                None => found.push(end),
            }
        }
    }
    // Nothing can follow a branch that runs off the grid, as some in real tracks do.
    found.sort_by_key(|end: &Boundary| {
        let beyond = end.opposite().cell;
        !track.grid.contains(beyond.column, beyond.row)
    });
    let mut others: Vec<_> = (ends.into_iter())
        .filter(|&end| is_open(end) && seen.insert(end))
        .collect();
    // The end behind the start is where a circuit closes, so it is the last to build from.
    others.sort_by_key(|end| behind.contains(end));
    (found.into_iter().chain(others).map(|end| Cursor { end })).collect()
}
