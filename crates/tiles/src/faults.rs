//! Finds the boundaries that do not hold.

use std::collections::BTreeSet;

use chicane_scene::tiles::{Boundary, Brick, Cell, Claim, Grid, Side, TileRole, TileTrack};

use crate::repair::{ends_at_rim, meets};

/// A boundary that does not hold, or two tiles that take the same cell.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Fault {
    /// The tile that is let down.
    pub brick: Brick,
    /// Where, seen from that tile's side. For an overlap, the floor of the cell.
    pub boundary: Boundary,
    /// What is wrong, in a sentence.
    pub message: String,
}

/// Every fault of a track, once each, in the order of their bricks' rows and columns. A boundary
/// that fails several tiles is one fault, which is a road's rather than the land's.
pub fn faults(track: &TileTrack) -> Vec<Fault> {
    let (survey, mut faults) = (Survey::new(track), Vec::new());
    for place in track.grid.places() {
        survey.column(place, &mut faults);
    }
    faults
}

/// Brings the [`faults`] of a track up to date after these columns and rows have changed.
pub fn faults_around(track: &TileTrack, changed: &[(i32, i32)], faults: &mut Vec<Fault>) {
    let (survey, grid) = (Survey::new(track), &track.grid);
    // Two tiles matter to each other when they reach the two sides of one boundary.
    let radius = 2 * survey.farthest().min(Grid::MAX_SIDE) + 1;
    let each = i64::from(2 * radius + 1).pow(2);
    if each.saturating_mul(changed.len() as i64) > 4 * i64::from(grid.columns() * grid.rows()) {
        *faults = self::faults(track);
        return;
    }
    let around = |middle: i32| middle.saturating_sub(radius)..=middle.saturating_add(radius);
    let mut stale = BTreeSet::new();
    for &(column, row) in changed {
        stale.extend(around(row).flat_map(|row| around(column).map(move |column| (row, column))));
    }
    let place = |fault: &Fault| (fault.brick.cell.row, fault.brick.cell.column);
    faults.retain(|fault| !stale.contains(&place(fault)));
    for (row, column) in stale {
        survey.column((column, row), faults);
    }
    faults.sort_by_key(place);
}

/// A brick and its layer, which tells apart two that are alike.
type Layered = (Brick, usize);

/// A claim at its place in the grid.
type Carried = (Layered, Claim);

struct Survey<'a> {
    track: &'a TileTrack,
    /// For each side, the steps from a tile's column to those where it may put a flag on that side.
    claim_steps: [Vec<Cell>; 6],
    /// The same for the cells that it takes.
    room_steps: Vec<Cell>,
}

impl<'a> Survey<'a> {
    fn new(track: &'a TileTrack) -> Self {
        let mut claim_steps: [BTreeSet<Cell>; 6] = Default::default();
        let mut room_steps = BTreeSet::new();
        for tile in &track.set.tiles {
            for rotation in 0..4 {
                let step = |cell: Cell| Cell { height: 0, ..cell }.turned(rotation);
                for Boundary { cell, side } in tile.claims.iter().map(|it| it.boundary) {
                    claim_steps[side.turned(rotation) as usize].insert(step(cell));
                }
                room_steps.extend(tile.room.iter().map(|&cell| step(cell)));
            }
        }
        Self {
            track,
            claim_steps: claim_steps.map(Vec::from_iter),
            room_steps: Vec::from_iter(room_steps),
        }
    }

    /// The steps come in all four rotations, so the greatest column is the greatest distance.
    fn farthest(&self) -> i32 {
        let steps = self.claim_steps.iter().flatten().chain(&self.room_steps);
        steps.map(|step| step.column).max().unwrap_or(0)
    }

    /// The bricks that may reach a cell, each with that cell as its tile names it.
    fn reaching(&self, cell: Cell, steps: &[Cell]) -> impl Iterator<Item = (Layered, Cell)> {
        let columns = steps.iter().map(move |&step| cell - step);
        let bricks = columns.flat_map(|it| self.track.grid.bricks_at(it.column, it.row).zip(0..));
        bricks.map(move |it| (it, (cell - it.0.cell).turned(4 - it.0.rotation % 4)))
    }

    /// The flags on one side of a boundary.
    fn carried(&self, boundary: Boundary) -> impl Iterator<Item = Carried> {
        let bricks = self.reaching(boundary.cell, &self.claim_steps[boundary.side as usize]);
        bricks.flat_map(move |(owner, cell)| {
            let local = Boundary::new(cell, boundary.side.turned(4 - owner.0.rotation % 4));
            let claims = self.track.tile(owner.0).claims.iter();
            (claims.filter(move |it| it.boundary == local)).map(move |&it| placed(owner, it))
        })
    }

    fn column(&self, (column, row): (i32, i32), faults: &mut Vec<Fault>) {
        for owner in self.track.grid.bricks_at(column, row).zip(0..) {
            let (brick, tile) = (owner.0, self.track.tile(owner.0));
            let mut report = |boundary, message| {
                faults.push(Fault {
                    brick,
                    boundary,
                    message,
                });
            };
            let mut rivals = Vec::new();
            for cell in tile.room.iter().map(|&local| brick.cell_at(local)) {
                let mut others = self.reaching(cell, &self.room_steps);
                let rival = others.find(|(other, local)| {
                    *other < owner && self.track.tile(other.0).room.contains(local)
                });
                if let Some((rival, _)) = rival.filter(|it| !rivals.contains(&it.0)) {
                    rivals.push(rival);
                    let (own, other) = (&tile.name, &self.track.tile(rival.0).name);
                    let message = format!("{own} and {other} both take {cell}");
                    report(Boundary::new(cell, Side::Bottom), message);
                }
            }
            let mut reported = Vec::new();
            for own in tile.claims.iter().map(|&claim| placed(owner, claim)) {
                let boundary = own.1.boundary;
                if self.fails(own) && !reported.contains(&boundary) && self.is_foremost(own) {
                    reported.extend([boundary, boundary.opposite()]);
                    report(boundary, self.message(own));
                }
            }
        }
    }

    fn fails(&self, own: Carried) -> bool {
        self.is_unmet(own.1) || self.excluded(own).is_some()
    }

    fn is_unmet(&self, claim: Claim) -> bool {
        let set = &self.track.set;
        !set.flags[usize::from(claim.flag)].meets.is_empty()
            && !ends_at_rim(self.track, claim)
            && !(self.carried(claim.boundary.opposite()))
                .any(|(_, other)| meets(set, claim, other.flag, other.turn))
            && !self.is_unknown(claim.boundary.opposite().cell)
    }

    /// Whether a placeholder is in the cell's column. Its real tile may well meet any flag.
    fn is_unknown(&self, cell: Cell) -> bool {
        let mut bricks = self.track.grid.bricks_at(cell.column, cell.row);
        bricks.any(|it| self.track.tile(it).role == TileRole::Missing)
    }

    fn both_sides(&self, boundary: Boundary) -> impl Iterator<Item = Carried> {
        (self.carried(boundary.opposite())).chain(self.carried(boundary))
    }

    fn excluded(&self, (owner, claim): Carried) -> Option<Carried> {
        let excludes = &self.track.set.flags[usize::from(claim.flag)].excludes;
        if excludes.is_empty() {
            return None;
        }
        (self.both_sides(claim.boundary)).find(|it| it.0 != owner && excludes.contains(&it.1.flag))
    }

    /// Whether this is the one that a failing boundary is reported for.
    fn is_foremost(&self, own: Carried) -> bool {
        let rank = |(owner, claim): Carried| {
            let is_land = self.track.set.flags[usize::from(claim.flag)].ends_at_rim;
            let is_road = self.track.tile(owner.0).role == TileRole::Road;
            (is_land, !is_road, owner)
        };
        !(self.both_sides(own.1.boundary)).any(|other| rank(other) < rank(own) && self.fails(other))
    }

    fn message(&self, own: Carried) -> String {
        let (track, ((brick, _), claim)) = (self.track, own);
        let flag = |claim: Claim| track.set.flags[usize::from(claim.flag)].name.as_str();
        let name = |brick: Brick| track.tile(brick).name.as_str();
        let beyond = claim.boundary.opposite();
        let problem = if let Some(((other, _), excluded)) = self.excluded(own) {
            format!("which excludes the {} of {}", flag(excluded), name(other))
        } else if !track.grid.contains(beyond.cell.column, beyond.cell.row) {
            "but the grid ends there".into()
        } else if let Some(((other, _), _)) = self.carried(beyond).next() {
            let facing = self.carried(beyond).filter(|it| it.0.0 == other);
            let facing: Vec<_> = facing.map(|it| it.1).collect();
            let flags: Vec<_> = facing.iter().map(|&it| flag(it)).collect();
            let wanted = &track.set.flags[usize::from(claim.flag)].meets;
            let turned = match facing.iter().any(|it| wanted.contains(&it.flag)) {
                true => ", turned another way",
                false => "",
            };
            let (other, flags) = (name(other), flags.join(" and "));
            format!("but {other} faces it with {flags}{turned}")
        } else {
            let mut stack = track.grid.bricks_at(beyond.cell.column, beyond.cell.row);
            match stack.find(|it| it.cell == beyond.cell) {
                Some(other) => format!("but {} does not meet it", name(other)),
                None => "but nothing is there to meet it".into(),
            }
        };
        let Boundary { cell, side } = claim.boundary;
        let (own, flag, side) = (name(brick), flag(claim), side.name());
        format!("{own} has {flag} on the {side} side of {cell}, {problem}")
    }
}

fn placed(owner: Layered, claim: Claim) -> Carried {
    let claim = Claim {
        boundary: owner.0.boundary_at(claim.boundary),
        turn: (claim.turn % 4 + owner.0.rotation % 4) % 4,
        flag: claim.flag,
    };
    (owner, claim)
}
