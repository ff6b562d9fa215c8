//! Reads the land of a column, and finds the bare tiles that have a given land.

use std::{cmp::Reverse, collections::BTreeMap};

use chicane_scene::tiles::{Brick, Land, Slot, TileRole, TileSet, TileTrack};

/// A column and row, of a tile or of a corner.
pub(crate) type Place = (i32, i32);

/// From a column to its corners, in the order of [`Land::corners`].
const CORNERS: [Place; 4] = [(0, 0), (1, 0), (1, 1), (0, 1)];

pub(crate) fn place_of(brick: Brick) -> Place {
    (brick.cell.column, brick.cell.row)
}

pub(crate) fn corners_of((column, row): Place) -> [Place; 4] {
    CORNERS.map(|(x, y)| (column + x, row + y))
}

/// The columns that have this as their first, second, third and fourth corner.
pub(crate) fn places_around((column, row): Place) -> [Place; 4] {
    CORNERS.map(|(x, y)| (column.saturating_sub(x), row.saturating_sub(y)))
}

pub(crate) fn flat(height: i32) -> Land {
    Land {
        corners: [Some(height); 4],
        water: false,
    }
}

/// A brick's land, where it lies.
pub(crate) fn of(set: &TileSet, brick: Brick) -> Option<Land> {
    let land = set.tile(brick.tile).land?;
    let height = brick.cell.height.clamp(i32::MIN / 2, i32::MAX / 2);
    Some(land.placed(brick.rotation, height))
}

/// A column's land: the highest, if it has several, and both halves of one that is split.
pub(crate) fn at(track: &TileTrack, (column, row): Place) -> Option<Land> {
    let lands = (track.grid.bricks_at(column, row)).filter_map(|brick| of(&track.set, brick));
    let top = lands.clone().max_by_key(|&land| span(land))?;
    let other = lands.filter(|&land| are_halves(top, land)).last();
    Some(other.map_or(top, |other| joined(top, other)))
}

pub(crate) fn is_whole(land: Land) -> bool {
    land.corners.iter().all(Option::is_some)
}

/// Whether two lands together make a whole one.
pub(crate) fn are_halves(one: Land, other: Land) -> bool {
    let fit = |corner: usize| match (one.corners[corner], other.corners[corner]) {
        (Some(one), Some(other)) => one == other,
        (None, None) => false,
        (None, _) => other.corners[(corner + 2) % 4].is_none(),
        (_, None) => true,
    };
    !is_whole(one) && !is_whole(other) && (0..4).all(fit)
}

fn joined(one: Land, other: Land) -> Land {
    Land {
        corners: std::array::from_fn(|corner| one.corners[corner].or(other.corners[corner])),
        water: one.water || other.water,
    }
}

pub(crate) fn lowest(land: Land) -> i32 {
    land.corners.into_iter().flatten().min().unwrap_or(0)
}

/// The lowest and the highest step that it reaches. Water reaches the step above its bed.
pub(crate) fn span(land: Land) -> (i32, i32) {
    let (low, high) = (lowest(land), land.corners.into_iter().flatten().max());
    (low, high.unwrap_or(0).max(low + i32::from(land.water)))
}

pub(crate) fn is_wet(land: Land, corner: usize) -> bool {
    land.water && land.corners[corner] == Some(lowest(land))
}

/// A set's bare land, by its shape.
pub(crate) struct BareLand<'a> {
    set: &'a TileSet,
    /// For a land whose lowest corner is at 0, and a tile to be like.
    known: BTreeMap<(Land, Option<u16>), Option<Vec<Slot>>>,
}

impl<'a> BareLand<'a> {
    pub fn new(set: &'a TileSet) -> Self {
        let known = BTreeMap::new();
        Self { set, known }
    }

    /// One tile that has this land or else two halves. Of several, that which shares most flags
    /// with the tile `like`, so that a road across sand leaves sand.
    pub fn exactly(&mut self, place: Place, land: Land, like: Option<u16>) -> Option<Vec<Brick>> {
        let (set, floor) = (self.set, lowest(land));
        let shape = land.placed(0, -floor);
        let slots = (self.known.entry((shape, like))).or_insert_with(|| search(set, shape, like));
        let raised = |&slot: &Slot| {
            let height = slot.height + floor;
            Slot { height, ..slot }.at(place.0, place.1)
        };
        Some(slots.as_ref()?.iter().map(raised).collect())
    }

    /// The same or, if the set lacks the shape, flat land at its foot.
    pub fn nearest(&mut self, place: Place, land: Land, like: Option<u16>) -> Vec<Brick> {
        let exact = self.exactly(place, land, like);
        (exact.or_else(|| self.exactly(place, flat(lowest(land)), like))).unwrap_or_default()
    }
}

fn search(set: &TileSet, shape: Land, like: Option<u16>) -> Option<Vec<Slot>> {
    let model = like.map_or(&[][..], |like| &set.tile(like).claims);
    let mut parts = Vec::new();
    for (tile, kind) in (0..).zip(&set.tiles) {
        let Some(land) = kind.land.filter(|_| kind.role == TileRole::Land) else {
            continue;
        };
        let is_foreign = |flag| !model.is_empty() && model.iter().all(|it| it.flag != flag);
        let foreign = kind.claims.iter().filter(|it| is_foreign(it.flag)).count();
        for rotation in 0..4 {
            let turned = land.placed(rotation, 0);
            let pairs = || turned.corners.into_iter().zip(shape.corners);
            let height = pairs().find_map(|(own, wanted)| Some(wanted? - own?));
            let height = height.unwrap_or(0);
            if pairs().all(|(own, wanted)| own.is_none_or(|own| Some(own + height) == wanted)) {
                let slot = Slot {
                    tile,
                    rotation,
                    height,
                };
                let rank = (Reverse(Some(tile) == like), foreign);
                parts.push((rank, slot, turned.placed(0, height)));
            }
        }
    }
    parts.sort_by_key(|&(rank, ..)| rank);
    if let Some(&(_, slot, _)) = parts.iter().find(|part| part.2 == shape) {
        return Some(vec![slot]);
    }
    parts.iter().find_map(|&(_, slot, land)| {
        let completes = |other| are_halves(land, other) && joined(land, other) == shape;
        let &(_, other, _) = parts.iter().find(|part| completes(part.2))?;
        let mut slots = vec![slot, other];
        slots.sort_by_key(|slot| slot.height);
        Some(slots)
    })
}
