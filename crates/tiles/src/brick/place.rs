//! What gives way when tiles are put in, and what is left when they are taken out.

use std::collections::{BTreeMap, BTreeSet};

use chicane_scene::tiles::{Brick, Land, TileRole, TileSet, TileTrack};

use crate::{
    Change,
    land::ground::{self, BareLand, Place},
};

/// Puts tiles in, in place of those that they cannot share a cell with. Those that come together
/// never displace each other.
pub fn place(track: &TileTrack, bricks: &[Brick]) -> Change {
    relocate(track, &[], bricks)
}

/// Takes tiles out. One that had land in it leaves that land, unless it was bare land itself.
pub fn remove(track: &TileTrack, bricks: &[Brick]) -> Change {
    let mut work = Work::new(track);
    bricks.iter().for_each(|&brick| work.take(brick));
    for brick in std::mem::take(&mut work.taken) {
        if track.tile(brick).role != TileRole::Land {
            work.leave_land(brick, &[]);
        }
    }
    work.change()
}

/// Takes `from` out and places `to`. No hole is left in the land: a whole hill or pond leaves level
/// ground, and anything else leaves the land that it lay on.
pub(crate) fn relocate(track: &TileTrack, from: &[Brick], to: &[Brick]) -> Change {
    if from == to {
        return Change::default();
    }
    let (set, mut work) = (&*track.set, Work::new(track));
    from.iter().for_each(|&brick| work.take(brick));
    // What hung over other land leaves none, even if it now takes the place of that land.
    let mut taken = std::mem::take(&mut work.taken);
    taken.retain(|&brick| {
        ground::of(set, brick)
            .is_some_and(|land| !work.has_land(ground::place_of(brick), land, &[]))
    });
    work.taken = taken;
    let is_terrain = (to.iter()).any(|&brick| track.tile(brick).role == TileRole::Land);
    to.iter().for_each(|&new| work.make_room(new, is_terrain));
    let mut arrived = BTreeMap::<Place, Vec<Brick>>::new();
    for &brick in to {
        work.column(ground::place_of(brick)).push(brick);
        let place = ground::place_of(brick);
        arrived.entry(place).or_default().push(brick);
    }
    let level = level_around(track, from);
    let moved = BTreeSet::from_iter(from);
    for brick in std::mem::take(&mut work.taken) {
        let place = ground::place_of(brick);
        let arrived = arrived.get(&place).map_or(&[][..], Vec::as_slice);
        if is_terrain && arrived.iter().any(|&it| ground::of(set, it).is_some()) {
            continue;
        }
        match level.filter(|_| moved.contains(&brick)) {
            Some(level) => work.lay(place, ground::flat(level), None, arrived),
            None => work.leave_land(brick, arrived),
        }
    }
    work.change()
}

/// The height of the dry land around some tiles, if they stand out of it and it is level.
fn level_around(track: &TileTrack, bricks: &[Brick]) -> Option<i32> {
    let lands = (bricks.iter()).filter_map(|&it| Some((it, ground::of(&track.set, it)?)));
    let places = BTreeSet::from_iter(lands.clone().map(|it| ground::place_of(it.0)));
    let mut levels = BTreeSet::new();
    for corner in places.iter().flat_map(|&place| ground::corners_of(place)) {
        for (index, place) in ground::places_around(corner).into_iter().enumerate() {
            if let Some(land) = ground::at(track, place).filter(|_| !places.contains(&place)) {
                levels.extend(land.corners[index].map(|it| (it, ground::is_wet(land, index))));
            }
        }
    }
    let &(level, is_wet) = levels.first().filter(|_| levels.len() == 1)?;
    let mut lands = lands.map(|(_, land)| land);
    let is_uneven = lands.any(|land| ground::span(land).0 != ground::span(land).1);
    (is_uneven && !is_wet).then_some(level)
}

/// Whether two lands cannot both be in a column because they meet or cross.
fn lands_clash(one: Land, other: Land) -> bool {
    let [one_span, other_span] = [one, other].map(ground::span);
    !ground::are_halves(one, other) && one_span.0 <= other_span.1 && other_span.0 <= one_span.1
}

/// Whether `old` must go for `new`. In terrain, which has bare land in it, land is never stacked.
fn displaces(set: &TileSet, new: Brick, old: Brick, is_terrain: bool) -> bool {
    let [new_tile, old_tile] = [new, old].map(|it| set.tile(it.tile));
    let takes = |cell| old_tile.room.iter().any(|&it| old.cell_at(it) == cell);
    let is_unknown = old_tile.role == TileRole::Missing && !new_tile.room.is_empty();
    if new_tile.room.iter().any(|&it| takes(new.cell_at(it)))
        || (new.cell == old.cell && (new.tile == old.tile || is_unknown))
    {
        return true;
    }
    match (ground::of(set, new), ground::of(set, old)) {
        _ if ground::place_of(new) != ground::place_of(old) => false,
        (Some(one), Some(other)) if ground::are_halves(one, other) => false,
        (Some(one), Some(other)) if old_tile.role == TileRole::Land => {
            is_terrain || lands_clash(one, other)
        }
        (Some(_), Some(_)) => new.cell == old.cell,
        _ => false,
    }
}

/// The columns that have been touched, as they now are.
struct Work<'a> {
    track: &'a TileTrack,
    columns: BTreeMap<Place, Vec<Brick>>,
    taken: Vec<Brick>,
    bare: BareLand<'a>,
    /// The most columns that a tile's room lies from the tile.
    reach: i32,
}

impl<'a> Work<'a> {
    fn new(track: &'a TileTrack) -> Self {
        let room = track.set.tiles.iter().flat_map(|tile| &tile.room);
        let reach = room.map(|cell| cell.column.abs().max(cell.row.abs())).max();
        Self {
            track,
            columns: BTreeMap::new(),
            taken: Vec::new(),
            bare: BareLand::new(&track.set),
            reach: reach.unwrap_or(0),
        }
    }

    fn column(&mut self, place: Place) -> &mut Vec<Brick> {
        let bricks = || self.track.grid.bricks_at(place.0, place.1).collect();
        self.columns.entry(place).or_insert_with(bricks)
    }

    fn take(&mut self, brick: Brick) {
        let column = self.column(ground::place_of(brick));
        if let Some(layer) = column.iter().position(|&it| it == brick) {
            column.remove(layer);
            self.taken.push(brick);
        }
    }

    fn make_room(&mut self, new: Brick, is_terrain: bool) {
        let (set, (column, row)) = (&*self.track.set, ground::place_of(new));
        if !self.track.grid.contains(column, row) {
            return;
        }
        let near = -2 * self.reach..=2 * self.reach;
        let places = (near.clone()).flat_map(|y| near.clone().map(move |x| (column + x, row + y)));
        for place in places {
            let (gone, kept): (Vec<_>, Vec<_>) =
                (self.column(place).iter()).partition(|&&old| displaces(set, new, old, is_terrain));
            gone.iter().for_each(|&old| self.take(old));
            // Whole land that takes the place of one half takes that of the other too.
            if place == (column, row) && ground::of(set, new).is_some_and(ground::is_whole) {
                let pair = |a, b| ground::of(set, a).zip(ground::of(set, b));
                let is_orphan = |&old: &Brick| {
                    let mut pairs = gone.iter().filter_map(|&it| pair(it, old));
                    pairs.any(|(one, other)| ground::are_halves(one, other))
                };
                (kept.into_iter().filter(is_orphan)).for_each(|old| self.take(old));
            }
        }
    }

    fn leave_land(&mut self, brick: Brick, arrived: &[Brick]) {
        if let Some(land) = ground::of(&self.track.set, brick) {
            self.lay(ground::place_of(brick), land, Some(brick.tile), arrived);
        }
    }

    /// Whether a column has land in place of `land`. What has just arrived, and hangs clear of
    /// that, does not count.
    fn has_land(&mut self, place: Place, land: Land, arrived: &[Brick]) -> bool {
        let set = &*self.track.set;
        self.column(place).iter().any(|&brick| {
            ground::of(set, brick).is_some_and(|other| match arrived.contains(&brick) {
                true if ground::is_whole(land) => lands_clash(land, other),
                true => ground::is_whole(other) || lands_clash(land, other),
                false => !ground::are_halves(land, other),
            })
        })
    }

    /// Lays bare land in a column, unless it has land still.
    fn lay(&mut self, place: Place, land: Land, like: Option<u16>, arrived: &[Brick]) {
        if !self.has_land(place, land, arrived) {
            let bricks = self.bare.nearest(place, land, like);
            self.column(place).extend(bricks);
        }
    }

    fn change(self) -> Change {
        let mut change = Change::default();
        for ((column, row), now) in self.columns {
            change.replace(self.track.grid.bricks_at(column, row), now);
        }
        change
    }
}
