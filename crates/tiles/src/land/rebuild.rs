//! Builds a column again on new land.

use chicane_scene::tiles::{Brick, Cell, Land, Slot, TileRole, TileSet, TileTrack};

use super::ground::{self, BareLand, Place};
use crate::{
    Refusal,
    trial::{self, Trial},
};

/// What a column holds once it has `land`. Dead ends are left to the repair.
pub(super) fn column(
    track: &TileTrack,
    trial: &Trial,
    bare: &mut BareLand,
    (column, row): Place,
    land: Land,
) -> Result<Vec<Slot>, Refusal> {
    let set = &*track.set;
    let mut old = Vec::from_iter(track.grid.bricks_at(column, row));
    old.sort_by_key(|brick| brick.cell.height);
    let has = |role| (old.iter().copied()).filter(move |&it| set.tile(it.tile).role == role);
    if let Some(missing) = has(TileRole::Missing).next() {
        let (name, cell) = (&set.tile(missing.tile).name, missing.cell);
        return Err(Refusal(format!(
            "{name} at {cell} is missing from the set, so it is not known what land it needs"
        )));
    }
    let like = old.iter().rfind(|it| set.tile(it.tile).land.is_some());
    let Some(floor) = bare.exactly((column, row), land, like.map(|it| it.tile)) else {
        let shape = describe(land);
        return Err(Refusal(match has(TileRole::Road).next() {
            Some(road) => stranded(set, road, land),
            None => format!("the set has no tile for {shape}, at column {column}, row {row}"),
        }));
    };
    let mut stack = Vec::from_iter(floor.iter().map(|brick| brick.slot()));
    for road in has(TileRole::Road) {
        let change = (heirs(set, trial, road, land).into_iter()).find_map(|heir| {
            let is_intact = |change: &crate::Change| {
                let count = |bricks: &[Brick]| trial::ends(set, bricks).count();
                count(&change.add) == count(&change.remove) + count(&[heir])
            };
            trial.put(&stack, heir).filter(is_intact)
        });
        let change = change.ok_or_else(|| Refusal(stranded(set, road, land)))?;
        trial::apply(&mut stack, &change);
    }
    let before = ground::at(track, (column, row)).unwrap_or(land);
    let rise = ground::lowest(land) - ground::lowest(before);
    for scenery in has(TileRole::Scenery).filter(|_| before.placed(0, rise) == land) {
        let cell = scenery.cell + Cell::new(0, 0, rise);
        let displaces_only_land = |change: &crate::Change| {
            (change.remove.iter()).all(|it| set.tile(it.tile).role == TileRole::Land)
        };
        let placed = trial.put(&stack, Brick { cell, ..scenery });
        if let Some(change) = placed.filter(displaces_only_land) {
            trial::apply(&mut stack, &change);
        }
    }
    Ok(stack)
}

/// The bricks that have just the ways of a road, and no other land than this. The best comes first.
fn heirs(set: &TileSet, trial: &Trial, road: Brick, land: Land) -> Vec<Brick> {
    let (old, tile) = (trial.rules.shape(road), set.tile(road.tile));
    let mut heirs = vec![road];
    if let Some(&([first, _], _)) = old.ways.first() {
        let peers = trial.rules.shapes.iter().filter(|shape| {
            let other = set.tile(shape.tile);
            (shape.role, shape.ways.len()) == (old.role, old.ways.len())
                && (other.is_start, other.is_finish) == (tile.is_start, tile.is_finish)
                && (!old.is_fixed || shape.rotation == old.rotation)
        });
        for shape in peers {
            let ends = shape.ways.iter().flat_map(|way| way.0);
            let steps = ends.filter(|end| end.side == first.side);
            let steps = steps.map(|end| end.cell - first.cell).filter(|&step| {
                (step.column, step.row) == (0, 0)
                    && old.ways.iter().all(|way| shape.has_way(way, step))
            });
            heirs.extend(steps.map(|step| shape.at(road.cell - step)));
        }
    }
    heirs.retain(|&heir| ground::of(set, heir).is_none_or(|own| own == land));
    heirs.sort_by_cached_key(|&heir| {
        let differs = |&(_, end): &_| trial::joint(set, road, end) != trial::joint(set, heir, end);
        let changed_joints = trial::ends(set, &[road]).filter(differs).count();
        let kind = set.tile(heir.tile);
        // A road lies on the ground where it can, and keeps its looks where it can.
        (
            kind.land.is_none(),
            heir != road,
            trial::reluctance(kind),
            changed_joints,
        )
    });
    heirs
}

fn stranded(set: &TileSet, road: Brick, land: Land) -> String {
    let (name, cell, shape) = (&set.tile(road.tile).name, road.cell, describe(land));
    format!("{name} at {cell} is in the way: no tile carries that road where there is {shape}")
}

fn describe(land: Land) -> String {
    let (low, high) = ground::span(land);
    let raised = land
        .corners
        .iter()
        .flatten()
        .filter(|&&it| it > low)
        .count();
    match (land.water, raised) {
        (true, 0) => "water".into(),
        (true, _) => "a shore of that shape".into(),
        (false, 0) => format!("level land at height {low}"),
        (false, 2) => format!("a slope from height {low} to {high}"),
        (false, _) => format!("the corner of a hill, from height {low} to {high}"),
    }
}
