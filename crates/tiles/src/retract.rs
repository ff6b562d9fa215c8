//! Takes a road back by one tile, in a track that has no history of how it was laid.

use std::collections::BTreeSet;

use chicane_scene::tiles::{Boundary, Brick, TileRole, TileTrack};

use crate::{Change, Refusal, brick, repair, road::Cursor};

/// A wide corner or a jump is several tiles, which only go together.
const MOST_TILES: usize = 8;
/// How many columns away a tile may have an end.
const REACH: i32 = 4;

/// The ends of each of a brick's ways, in the grid.
fn ways(track: &TileTrack, brick: Brick) -> impl Iterator<Item = [Boundary; 2]> {
    let ways = track.tile(brick).ways.iter();
    ways.map(move |way| way.ends.map(|end| brick.boundary_at(end)))
}

/// The tile that a road leaves by `end`, and where the road came into it.
fn before(track: &TileTrack, end: Boundary) -> Option<(Brick, Boundary)> {
    let around = |middle: i32| middle - REACH..=middle + REACH;
    let mut bricks = around(end.cell.row)
        .flat_map(|row| around(end.cell.column).map(move |column| (column, row)))
        .flat_map(|(column, row)| track.grid.bricks_at(column, row));
    bricks.find_map(|brick| {
        let way = ways(track, brick).find(|way| way.contains(&end))?;
        Some((brick, way[usize::from(way[0] == end)]))
    })
}

/// Takes out the way that ends at `end`. A crossing or fork leaves a tile with its other ways.
fn without_way(track: &TileTrack, gone: Brick, end: Boundary) -> Change {
    let key = |way: [Boundary; 2]| [way[0].min(way[1]), way[0].max(way[1])];
    let sorted = |mut ways: Vec<[Boundary; 2]>| (ways.sort_unstable(), ways).1;
    let others = ways(track, gone).filter(|way| !way.contains(&end));
    let others = sorted(others.map(key).collect());
    let land = |it: Brick| track.tile(it).land.map(|land| land.placed(it.rotation, 0));
    let mut all = (0..track.set.tiles.len() as u16).flat_map(|tile| {
        (0..4).map(move |rotation| Brick {
            tile,
            rotation,
            ..gone
        })
    });
    let heir = all.find(|&it| {
        !others.is_empty()
            && !track.tile(it).is_start
            && !track.tile(it).is_finish
            && land(it) == land(gone)
            && sorted(ways(track, it).map(key).collect()) == others
    });
    match heir {
        Some(heir) => Change {
            remove: vec![gone],
            add: vec![heir],
        },
        None => brick::remove(track, &[gone]),
    }
}

/// What may have been there only for a tile's sake. The repair brings back what is still needed.
fn attendants(track: &TileTrack, gone: Brick) -> Vec<Brick> {
    let own = track.grid.bricks_at(gone.cell.column, gone.cell.row);
    let supports = own.filter(|&it| track.tile(it).role == TileRole::Support);
    let beyond = ways(track, gone).flatten().map(|end| end.opposite().cell);
    let beyond = beyond.flat_map(|cell| track.grid.bricks_at(cell.column, cell.row));
    let caps = beyond.filter(|&it| track.tile(it).role == TileRole::DeadEnd);
    Vec::from_iter(BTreeSet::from_iter(supports.chain(caps)))
}

/// Removes the last tile before the cursor, and repairs what is around it.
pub fn retract(track: &TileTrack, cursor: Cursor) -> Result<Change, Refusal> {
    let (mut removal, mut end) = (Change::default(), cursor.end);
    for _ in 0..MOST_TILES {
        let rest = removal.applied(track)?;
        let Some((brick, entry)) = before(&rest, end) else {
            break;
        };
        if track.tile(brick).is_start {
            return Err(Refusal("the road is back at its start".into()));
        }
        removal.then(without_way(&rest, brick, end));
        let rest = removal.applied(track)?;
        removal.then(brick::remove(&rest, &attendants(&rest, brick)));
        end = entry.opposite();
        // Otherwise the repair has only put the road back.
        if let Ok(change) = repair::after(track, &removal)
            && before(&change.applied(track)?, entry)
                .is_none_or(|_| track.tile(brick).ways.len() > 1)
        {
            return Ok(change);
        }
    }
    Err(Refusal(
        "this road cannot be taken back; remove its tiles in brick mode".into(),
    ))
}
