//! Tries a road in one column, with no regard for its neighbours. The answer then depends only on
//! what the column holds, so a tool that plans many tiles at once can remember it, and needs the
//! full repair only once, for the whole plan.

use std::sync::Arc;

use chicane_scene::tiles::{Boundary, Brick, Cell, Grid, Side, Slot, Tile, TileSet, TileTrack};

use crate::{
    Change,
    repair::{Obstacle, Rules, Search, Site},
};

/// The flags at the end of a way, other than those of the land.
pub(crate) type Joint = Vec<u16>;

/// See the module.
pub(crate) struct Trial<'a> {
    set: &'a TileSet,
    /// The set with only the rules that hold within a column.
    upright: Arc<TileSet>,
    pub rules: Rules,
}

impl<'a> Trial<'a> {
    pub fn new(set: &'a TileSet) -> Self {
        let is_own = |cell: Cell| (cell.column, cell.row) == (0, 0);
        let is_upright =
            |it: Boundary| is_own(it.cell) && matches!(it.side, Side::Top | Side::Bottom);
        let mut upright = TileSet::default();
        (upright.size, upright.flags) = (set.size, set.flags.clone());
        for whole in &set.tiles {
            let mut tile = Tile::default();
            (tile.role, tile.land, tile.ways) = (whole.role, whole.land, whole.ways.clone());
            (tile.is_start, tile.is_finish) = (whole.is_start, whole.is_finish);
            tile.claims
                .extend(whole.claims.iter().filter(|it| is_upright(it.boundary)));
            tile.room
                .extend(whole.room.iter().filter(|&&it| is_own(it)));
            upright.tiles.push(tile);
        }
        Self {
            set,
            rules: Rules::new(&upright),
            upright: Arc::new(upright),
        }
    }

    /// Puts a brick into a column that holds `stack`, with its supports. It fails if another road
    /// would have to change at its ends.
    pub fn put(&self, stack: &[Slot], brick: Brick) -> Option<Change> {
        let track = TileTrack {
            set: self.upright.clone(),
            grid: Grid::filled(1, 1, stack).ok()?,
            ..TileTrack::default()
        };
        let mut site = Site::new(&self.rules, &track);
        let search = Search::new(&mut site).without_new_road();
        let mut change = search.placing(&[brick.slot().at(0, 0)]).ok()?;
        for moved in change.remove.iter_mut().chain(&mut change.add) {
            *moved = moved.slot().at(brick.cell.column, brick.cell.row);
        }
        let joints = |bricks: &[Brick]| {
            let ends =
                ends(self.set, bricks).map(|(brick, end)| (end, joint(self.set, brick, end)));
            Vec::from_iter(ends)
        };
        let (old, own, new) = (
            joints(&change.remove),
            joints(&[brick]),
            joints(&change.add),
        );
        let is_sound = old.iter().all(|it| new.contains(it))
            && new.iter().all(|it| old.contains(it) || own.contains(it));
        is_sound.then_some(change)
    }
}

/// Makes a change to one column, as [`Change::applied`] would.
pub(crate) fn apply(stack: &mut Vec<Slot>, change: &Change) {
    for brick in &change.remove {
        if let Some(layer) = stack.iter().position(|&it| it == brick.slot()) {
            stack.remove(layer);
        }
    }
    stack.extend(change.add.iter().map(|brick| brick.slot()));
    stack.sort_by_key(|slot| slot.height);
}

/// Both ends of each way of some bricks.
pub(crate) fn ends(set: &TileSet, bricks: &[Brick]) -> impl Iterator<Item = (Brick, Boundary)> {
    bricks.iter().flat_map(move |&brick| {
        let ends = set.tile(brick.tile).ways.iter().flat_map(|way| way.ends);
        ends.map(move |end| (brick, brick.boundary_at(end)))
    })
}

/// The joint that a brick has on a boundary of the grid.
pub(crate) fn joint(set: &TileSet, brick: Brick, end: Boundary) -> Joint {
    let claims = set.tile(brick.tile).claims.iter();
    let there = claims.filter(|claim| brick.boundary_at(claim.boundary) == end);
    let flags = there.map(|claim| claim.flag);
    let mut joint = Vec::from_iter(flags.filter(|&it| !set.flags[usize::from(it)].ends_at_rim));
    joint.sort_unstable();
    joint
}

/// How much a tool would rather not lay a tile that nobody asked for, in tenths of a tile of road.
pub(crate) fn reluctance(tile: &Tile) -> u32 {
    match tile.kind.as_str() {
        "straight" | "corner" | "slope" => 0,
        "ramp" | "bridge" => 3,
        "viaduct" => 5,
        "tunnel" => 12,
        "crossing" => 60,
        _ => 40,
    }
}

/// A plan with its full repair, which may lay no road of its own.
pub(crate) fn confirm(rules: &Rules, track: &TileTrack, plan: &Change) -> Result<Change, Obstacle> {
    let mut site = Site::new(rules, track);
    Search::new(&mut site).without_new_road().after(plan)
}
