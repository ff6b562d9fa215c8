//! The routes that the file holds, which are all that the game knows of the race.

use std::collections::{BTreeMap, BTreeSet};

use chicane_scene::tiles::{Brick, Cell};

use super::{Reading, write::Rewrite};
use crate::layout::Checkpoint;

/// A place that routes pass more often than this is matched with its first lines only.
const MOST_REPEATS: usize = 32;

/// A checkpoint to store.
struct Wanted {
    brick: Brick,
    ends_route: bool,
}

impl Reading {
    fn brick(&self, slot @ [column, row, _]: [i32; 3]) -> Option<Brick> {
        Some(self.slot(self.layout.cell(slot)?)?.at(column, row))
    }

    pub fn stored_routes(&self) -> Vec<Vec<Cell>> {
        let routes = self.layout.checkpoints.split_inclusive(|it| it.ends_route);
        let place = |it: &Checkpoint| Some(self.brick(it.slot)?.cell);
        (routes.map(|route| route.iter().filter_map(place).collect())).collect()
    }

    /// Why the game would not load the stored routes, if it would not.
    pub fn stored_routes_fault(&self) -> Option<String> {
        let (mut earlier, mut routes) = (BTreeSet::new(), 0);
        let mut is_first = true;
        for checkpoint in &self.layout.checkpoints {
            let fault = |cause| Some(format!("line {} {cause}", checkpoint.line.number));
            let Some(brick) = self.brick(checkpoint.slot) else {
                return fault("names no tile");
            };
            let (tile, is_known) = (self.description(brick.tile), !earlier.insert(brick.cell));
            // What a missing description would say is not known.
            let is_unread = tile.model_file.is_empty();
            match (is_first, routes) {
                (true, 0) if !tile.is_start && !is_unread => return fault("is not the start"),
                (true, 1..) if !is_known => return fault("forks from no earlier route"),
                _ => {}
            }
            let may_end = tile.is_finish || is_unread || (routes > 0 && is_known);
            if checkpoint.ends_route && !may_end {
                return fault("ends a route away from the finish");
            }
            is_first = checkpoint.ends_route;
            routes += usize::from(is_first);
        }
        None
    }

    /// An unfinished route has no `end`, which is how the game will still load it.
    fn derived(&self) -> Vec<Wanted> {
        let mut wanted = Vec::new();
        for route in &self.routes.routes {
            wanted.extend(route.iter().enumerate().map(|(index, stop)| Wanted {
                brick: stop.brick,
                ends_route: self.routes.is_complete && index + 1 == route.len(),
            }));
        }
        wanted
    }

    /// The layer that names a checkpoint: `present` if that will do, and else the road tile's.
    fn layer_of(&self, brick: Brick, present: Option<i32>) -> Option<i32> {
        let flags = |it: Brick| {
            let tile = self.description(it.tile);
            (it.cell, tile.is_start, tile.is_finish)
        };
        let at = |layer| self.brick([brick.cell.column, brick.cell.row, layer]);
        let layers = 0..self.layout.layers.len() as i32;
        let alike = present.filter(|&layer| at(layer).map(flags) == Some(flags(brick)));
        alike
            .or_else(|| layers.clone().find(|&layer| at(layer) == Some(brick)))
            .or_else(|| (layers.clone()).find(|&it| at(it).is_some_and(|it| it.cell == brick.cell)))
    }
}

/// What to write in `new`, which still has the checkpoints of `old`. Lines that still hold stay.
pub(super) fn update(old: &Reading, new: &Reading, [west, north]: [i32; 2]) -> Rewrite {
    let lines = &new.layout.checkpoints;
    let carried = |line: &Checkpoint| {
        let mut brick = old.brick(line.slot)?;
        brick.cell = brick.cell + Cell::new(west, north, 0);
        Some(brick)
    };
    let had = Vec::from_iter(lines.iter().map(carried));
    let mut wanted = by_hand(old, new, &had).unwrap_or_else(|| new.derived());
    // Some tracks have always done without their last `end`.
    if let (Some(line), Some(last)) = (lines.last(), wanted.last_mut())
        && old.routes.is_complete
        && old.routes.routes == new.routes.routes
    {
        last.ends_route = line.ends_route;
    }

    let (mut rewrite, end) = (Rewrite::default(), &new.layout.line_end);
    let numbers = |wanted: &Wanted, present| {
        let layer = new.layer_of(wanted.brick, present).unwrap_or_default();
        [wanted.brick.cell.column, wanted.brick.cell.row, layer]
    };
    let tail = |wanted: &Wanted| if wanted.ends_route { " end" } else { "" };
    let text = |wanted: &Wanted| {
        let [column, row, layer] = numbers(wanted, None);
        format!("{column},{row},{layer}:{}", tail(wanted))
    };
    let first = lines.first().map_or(&new.layout.routes.end, |it| &it.line);
    let (mut at, mut done) = (first.span.start, (0, 0));
    for (kept, keeps) in (common(&had, &wanted).into_iter()).chain([(lines.len(), wanted.len())]) {
        let mut fresh = wanted[done.1..keeps].iter();
        for Checkpoint { line, .. } in &lines[done.0..kept] {
            match fresh.next() {
                Some(wanted) => rewrite.replace(line.span.clone(), text(wanted)),
                None => rewrite.remove(line),
            }
            at = line.next;
        }
        rewrite.insert(at, String::from_iter(fresh.map(|it| text(it) + end)));
        if let (Some(line), Some(wanted)) = (lines.get(kept), wanted.get(keeps)) {
            let slot @ [column, row, layer] = numbers(wanted, Some(line.slot[2]));
            if slot != line.slot {
                let span = line.line.span.start..line.colon;
                rewrite.replace(span, format!("{column},{row},{layer}"));
            }
            if wanted.ends_route != line.ends_route {
                rewrite.replace(line.colon + 1..line.line.span.end, tail(wanted));
            }
            at = line.line.next;
        }
        done = (kept + 1, keeps + 1);
    }
    rewrite
}

/// Where no race could be derived and none can be now, the stored one was written by hand or its
/// tiles' files are missing. It stays for as long as its tiles do.
fn by_hand(old: &Reading, new: &Reading, had: &[Option<Brick>]) -> Option<Vec<Wanted>> {
    let derived = old.routes.routes.iter().flatten().map(|it| it.brick.cell);
    if old.routes.is_complete
        || new.routes.is_complete
        || had.is_empty()
        || derived.eq(old.stored_routes().concat())
        || old.stored_routes_fault().is_some()
    {
        return None;
    }
    let kept = |(brick, line): (&Option<Brick>, &Checkpoint)| {
        Some(Wanted {
            brick: brick.filter(|&it| new.tiles.id_of(it).is_some())?,
            ends_route: line.ends_route,
        })
    };
    had.iter().zip(&new.layout.checkpoints).map(kept).collect()
}

/// The longest run of places that both lists have in the same order, as pairs of indices.
fn common(had: &[Option<Brick>], wanted: &[Wanted]) -> Vec<(usize, usize)> {
    let mut lines = BTreeMap::<Cell, Vec<usize>>::new();
    for (index, brick) in had.iter().enumerate() {
        if let Some(brick) = brick {
            lines.entry(brick.cell).or_default().push(index);
        }
    }
    // Each pair with the one before it, and for each length the run that ends soonest.
    let (mut pairs, mut ends) = (Vec::<((usize, usize), _)>::new(), Vec::<usize>::new());
    for (index, wanted) in wanted.iter().enumerate() {
        let matching = lines.get(&wanted.brick.cell).map_or(&[][..], Vec::as_slice);
        for &line in matching.iter().take(MOST_REPEATS).rev() {
            let length = ends.partition_point(|&end| pairs[end].0.0 < line);
            match ends.get_mut(length) {
                Some(end) if pairs[*end].0.0 == line => continue,
                Some(end) => *end = pairs.len(),
                None => ends.push(pairs.len()),
            }
            pairs.push(((line, index), length.checked_sub(1).map(|it| ends[it])));
        }
    }
    let back = std::iter::successors(ends.last().copied(), |&pair| pairs[pair].1);
    let mut run = Vec::from_iter(back.map(|pair| pairs[pair].0));
    run.reverse();
    run
}
