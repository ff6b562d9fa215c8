//! What a change leaves to be put right, and the moves that can do it.

use chicane_scene::tiles::{Boundary, Brick, Cell, Claim, Grid, Side, TileRole};

use super::{Obstacle, Site, ends_at_rim, meets, site::Mark};

/// Something that a piece asks for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Need {
    /// That this claim of its own be met.
    Meeting(usize, Claim),
    /// Having gone, that another have its land.
    Land(usize),
    /// Having gone, that another have all of its ways.
    Ways(usize),
}

fn moved(boundary: Boundary, by: Cell) -> Boundary {
    Boundary::new(boundary.cell + by, boundary.side)
}

impl<'a> Site<'a> {
    /// A brick's claims, at their places in the grid.
    pub fn claims(&self, brick: Brick) -> impl Iterator<Item = Claim> + use<'a> {
        (self.rules.shape(brick).claims.iter()).map(move |&claim| Claim {
            boundary: moved(claim.boundary, brick.cell),
            ..claim
        })
    }

    /// Whether one brick has all the ways of another, with the same kind of road at their ends.
    fn succeeds(&self, brick: Brick, old: Brick) -> bool {
        let (shape, step) = (self.rules.shape(brick), old.cell - brick.cell);
        let old = self.rules.shape(old);
        old.ways.iter().all(|way| shape.has_way(way, step))
            && old.joints.iter().all(|&joint| {
                let boundary = moved(joint.boundary, step);
                shape.claims.contains(&Claim { boundary, ..joint })
            })
    }

    /// Whether taking a piece out could see to its own claim. A road's heir would make the same.
    pub(super) fn may_withdraw(&self, number: usize, claim: Claim) -> bool {
        let brick = self.pieces[number].brick;
        let mut joints = self.rules.shape(brick).joints.iter();
        self.may_go(number)
            && !joints
                .any(|it| (moved(it.boundary, brick.cell), it.flag) == (claim.boundary, claim.flag))
    }

    /// Whether a brick has other land than its column.
    pub(super) fn changes_land(&mut self, brick: Brick) -> bool {
        self.rules.shape(brick).land.is_some_and(|(form, step)| {
            !(self.marks(brick.cell + step)).any(|it| it.0 == Mark::Land(form) && it.1.is_given)
        })
    }

    /// Whether a brick is a support that wants to stand on something, and lies under everything.
    pub(super) fn is_groundless(&mut self, brick: Brick) -> bool {
        let (shape, flags) = (self.rules.shape(brick), &self.track.set.flags);
        let stands = |it: &Claim| {
            it.boundary.side == Side::Bottom && !flags[usize::from(it.flag)].meets.is_empty()
        };
        shape.role == TileRole::Support
            && shape.claims.iter().any(stands)
            && self.is_below_all(brick.cell)
    }

    /// Whether a brick is road that was not there.
    pub(super) fn is_new_road(&mut self, brick: Brick) -> bool {
        let (rules, shape) = (self.rules, self.rules.shape(brick));
        let Some(&([end, _], _)) = shape.ways.first() else {
            return shape.role == TileRole::Road;
        };
        !(self.marks(brick.cell + end.cell)).any(|(mark, piece, _)| {
            mark == Mark::End(end.side) && piece.is_given && {
                let (old, step) = (rules.shape(piece.brick), brick.cell - piece.brick.cell);
                shape.ways.iter().all(|way| old.has_way(way, step))
            }
        })
    }

    /// Whether a repair may take a piece out.
    pub(super) fn may_go(&self, number: usize) -> bool {
        let piece = self.pieces[number];
        piece.is_given && !self.rules.shape(piece.brick).is_fixed
    }

    /// Whether a need has still to be seen to.
    pub(super) fn is_open(&mut self, need: Need) -> bool {
        let rules = self.rules;
        match need {
            Need::Meeting(number, claim) => self.pieces[number].is && !self.holds(claim),
            Need::Land(number) => {
                let old = self.pieces[number].brick;
                rules.shape(old).land.is_some_and(|(form, cell)| {
                    !(self.marks(old.cell + cell)).any(|it| it.0 == Mark::Land(form) && it.1.is)
                })
            }
            Need::Ways(number) => {
                let old = self.pieces[number].brick;
                rules.shape(old).ways.first().is_some_and(|way| {
                    let heir = self.road_at(moved(way.0[0], old.cell));
                    !heir.is_some_and(|heir| self.succeeds(heir, old))
                })
            }
        }
    }

    /// Whether a claim is met, or need not be, or was a fault already.
    fn holds(&mut self, claim: Claim) -> bool {
        let (track, beyond) = (self.track, claim.boundary.opposite());
        let flag = &track.set.flags[usize::from(claim.flag)];
        if flag.meets.is_empty() {
            return true;
        }
        let mut was_met = false;
        for (other, turn, piece, _) in self.flags(beyond) {
            if meets(&track.set, claim, other, turn) {
                if piece.is {
                    return true;
                }
                was_met |= piece.was;
            }
        }
        let is_old = |it: (u16, u8, &super::site::Piece, usize)| {
            it.2.was && (it.0, it.1) == (claim.flag, claim.turn)
        };
        ends_at_rim(track, claim)
            || (!was_met && self.flags(claim.boundary).any(is_old))
            || (flag.may_stay_open
                && !was_met
                && track.grid.contains(beyond.cell.column, beyond.cell.row)
                && self.road_at(beyond).is_none())
    }

    /// Lists the pieces that must go for a brick to be put in. Unless `sets_land`, it must have
    /// the land that is there.
    pub(super) fn displaced(
        &mut self,
        brick: Brick,
        sets_land: bool,
        pieces: &mut Vec<usize>,
    ) -> Result<(), Obstacle> {
        let (rules, shape, cell) = (self.rules, self.rules.shape(brick), brick.cell);
        let heights = -Grid::MAX_HEIGHT..=Grid::MAX_HEIGHT;
        if !self.track.grid.contains(cell.column, cell.row) || !heights.contains(&cell.height) {
            return Err(Obstacle::Outside(brick));
        }
        pieces.clear();
        if !sets_land && self.changes_land(brick) {
            return Err(Obstacle::Land(brick));
        }
        if let Some((form, step)) = shape.land {
            let holders = self
                .marks(cell + step)
                .filter(|it| it.0 == Mark::Land(form) && it.1.is);
            pieces.extend(holders.map(|it| it.2));
        }
        let holders = pieces.len();
        for &step in &shape.room {
            let marks = self.marks(cell + step);
            pieces.extend((marks.filter(|it| it.0 == Mark::Room && it.1.is)).map(|it| it.2));
        }
        let in_the_way =
            |site: &Self, number: usize| Obstacle::Taken(brick, site.pieces[number].brick);
        let stays =
            |&&it: &&usize| !self.may_go(it) || !self.succeeds(brick, self.pieces[it].brick);
        if let Some(&number) = pieces.iter().find(stays) {
            return Err(in_the_way(self, number));
        }
        for claim in self.claims(brick) {
            let clashes = &rules.clashes[usize::from(claim.flag)];
            if clashes.is_empty() {
                continue;
            }
            let own = self.flags(claim.boundary);
            let old = own
                .filter(|it| it.2.was && it.0 == claim.flag)
                .map(|it| it.3)
                .next();
            for side in [claim.boundary, claim.boundary.opposite()] {
                let clashing = self
                    .flags(side)
                    .filter(|it| it.2.is && clashes.contains(&it.0));
                // Two that clashed before are an old fault.
                let new = clashing.filter(|it| !it.2.was || old.is_none_or(|old| old == it.3));
                for (flag, _, piece, number) in new {
                    // Whatever took over that piece's land would clash too.
                    if rules.shape(piece.brick).land_flags.contains(&flag)
                        && !pieces[..holders].contains(&number)
                    {
                        return Err(Obstacle::Land(brick));
                    }
                    pieces.push(number);
                }
            }
        }
        pieces.sort_unstable_by_key(|&number| (self.pieces[number].brick, number));
        pieces.dedup();
        match pieces.iter().find(|&&number| !self.may_go(number)) {
            Some(&number) => Err(in_the_way(self, number)),
            None => Ok(()),
        }
    }

    /// Whether a brick has the rules of one that the repair took from its place.
    pub(super) fn would_restore(&mut self, brick: Brick) -> bool {
        let (rules, twin) = (self.rules, self.rules.shape(brick).twin);
        self.marks(brick.cell).any(|(mark, piece, _)| {
            mark == Mark::Origin
                && piece.is_given
                && !piece.is
                && rules.shape(piece.brick).twin == twin
        })
    }

    /// Adds the needs of whatever faces a boundary.
    fn disturb(&mut self, boundary: Boundary, needs: &mut Vec<Need>) {
        let (boundary, flags) = (boundary.opposite(), &self.track.set.flags);
        for (flag, turn, piece, number) in self.flags(boundary) {
            if piece.is && !flags[usize::from(flag)].meets.is_empty() {
                let claim = Claim {
                    boundary,
                    flag,
                    turn,
                };
                needs.push(Need::Meeting(number, claim));
            }
        }
    }

    /// Takes a piece out, and adds the needs that this may open.
    pub(super) fn take(&mut self, number: usize, is_kept: bool, needs: &mut Vec<Need>) {
        self.update(number, |piece| {
            (piece.is, piece.is_given) = (false, is_kept)
        });
        if is_kept {
            needs.extend([Need::Ways(number), Need::Land(number)]);
        }
        for claim in self.claims(self.pieces[number].brick) {
            self.disturb(claim.boundary, needs);
        }
    }

    /// Puts a brick in, in place of those that it displaces, and adds the needs that this may open.
    pub(super) fn put(
        &mut self,
        brick: Brick,
        is_given: bool,
        displaced: &[usize],
        needs: &mut Vec<Need>,
    ) -> Result<(), Obstacle> {
        for &number in displaced {
            self.take(number, true, needs);
        }
        let number = self.add(brick, is_given);
        needs.extend(self.claims(brick).map(|it| Need::Meeting(number, it)));
        // An end that was left open no longer may be.
        for end in self.rules.shape(brick).ways.iter().flat_map(|way| way.0) {
            self.disturb(moved(end, brick.cell), needs);
        }
        match *self.layers(brick.cell) > Grid::MAX_LAYERS {
            true => Err(Obstacle::Full(brick)),
            false => Ok(()),
        }
    }

    /// Lists every brick that would answer a need, whether or not it fits.
    pub(super) fn answers(&mut self, need: Need, bricks: &mut Vec<Brick>) {
        let (rules, set) = (self.rules, &*self.track.set);
        let spares = rules.spares.iter().map(|&index| &rules.shapes[index]);
        bricks.clear();
        match need {
            Need::Meeting(_, claim) => {
                let beyond = claim.boundary.opposite();
                for &flag in &set.flags[usize::from(claim.flag)].meets {
                    for &(shape, own) in rules.carriers(flag, beyond.side) {
                        if meets(set, claim, flag, own.turn) {
                            bricks.push(rules.shapes[shape].at(beyond.cell - own.boundary.cell));
                        }
                    }
                }
            }
            Need::Land(number) => {
                let old = self.pieces[number].brick;
                bricks.extend(spares.filter_map(|shape| {
                    let (wanted, own) = (rules.shape(old).land?, shape.land?);
                    (wanted.0 == own.0).then(|| shape.at(old.cell + wanted.1 - own.1))
                }));
            }
            Need::Ways(number) => {
                let old = self.pieces[number].brick;
                let wanted = moved(rules.shape(old).ways[0].0[0], old.cell);
                for shape in spares {
                    let ends = shape.ways.iter().flat_map(|way| way.0);
                    let ends = ends.filter(|end| end.side == wanted.side);
                    let heirs = ends.map(|end| shape.at(wanted.cell - end.cell));
                    bricks.extend(heirs.filter(|&heir| self.succeeds(heir, old)));
                }
            }
        }
        self.work += bricks.len() as u64;
    }
}
