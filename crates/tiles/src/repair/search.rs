//! Branch and bound over the needs of a change.
//!
//! Any repair must make one of the moves that answer an open need, so trying them all for one need
//! at a time finds the least. Nothing added is taken out again, which makes every branch end. The
//! need with the fewest moves goes first: a chain of pillars has one at each step, and costs no more
//! than its length.

use chicane_scene::tiles::Brick;

use super::{MOST_NEW_ROAD, Moment, Obstacle, Site, needs::Need};
use crate::Change;

/// A search stops after this much [`Site::work`] for each tile of the change, with the best repair
/// so far. Only a set whose demands go round in circles comes near it.
const MOST_WORK: u64 = 400_000;

/// The most tiles that a repair takes out and puts in, which also bounds its depth.
const MOST_TILES: usize = 1000;

#[derive(Clone, Copy)]
enum Move {
    Put { brick: Brick, is_new_road: bool },
    Take(usize),
}

/// One repair. It leaves the site as it found it.
pub(crate) struct Search<'s, 'a> {
    site: &'s mut Site<'a>,
    start: Moment,
    work_limit: u64,
    most_road: usize,
    /// The best so far, and how many tiles its repair changes.
    best: Option<(Change, usize)>,
    obstacle: Option<Obstacle>,
    /// Whether a move was passed over only because it lays more road.
    wants_road: bool,
    answers: Vec<Brick>,
    displaced: Vec<usize>,
}

impl<'s, 'a> Search<'s, 'a> {
    pub fn new(site: &'s mut Site<'a>) -> Self {
        Self {
            start: site.now(),
            site,
            work_limit: 0,
            most_road: MOST_NEW_ROAD,
            best: None,
            obstacle: None,
            wants_road: false,
            answers: Vec::new(),
            displaced: Vec::new(),
        }
    }

    /// The same search, for a repair that lays no road of its own.
    pub fn without_new_road(mut self) -> Self {
        self.most_road = 0;
        self
    }

    /// Puts these very bricks in, and repairs around them.
    pub fn placing(mut self, bricks: &[Brick]) -> Result<Change, Obstacle> {
        let mut needs = Vec::new();
        let placed = bricks.iter().try_for_each(|&brick| {
            self.site.displaced(brick, false, &mut self.displaced)?;
            self.site.put(brick, false, &self.displaced, &mut needs)
        });
        self.finish(placed.map(|()| needs), bricks.len())
    }

    /// See [`after`](super::after).
    pub fn after(mut self, change: &Change) -> Result<Change, Obstacle> {
        let needs = self.make(change);
        self.finish(needs, change.remove.len() + change.add.len())
    }

    fn make(&mut self, change: &Change) -> Result<Vec<Need>, Obstacle> {
        let (mut needs, mut reshaped) = (Vec::new(), Vec::new());
        let place = |brick: Brick| (brick.cell.column, brick.cell.row);
        for &brick in &change.remove {
            let number = self.site.find(brick).ok_or(Obstacle::Absent(brick))?;
            self.site.take(number, false, &mut needs);
            reshaped.extend(self.site.rules.shape(brick).land.map(|_| place(brick)));
        }
        reshaped.sort_unstable();
        for &brick in &change.add {
            let sets_land = reshaped.binary_search(&place(brick)).is_ok();
            self.site.displaced(brick, sets_land, &mut self.displaced)?;
            self.site.put(brick, true, &self.displaced, &mut needs)?;
        }
        Ok(needs)
    }

    fn finish(
        mut self,
        needs: Result<Vec<Need>, Obstacle>,
        tiles: usize,
    ) -> Result<Change, Obstacle> {
        self.work_limit = self.site.work + MOST_WORK * (1 + tiles as u64 / 16);
        let repair = needs.and_then(|mut needs| {
            needs.retain(|&need| self.site.is_open(need));
            for road in 0..=self.most_road {
                (self.obstacle, self.wants_road) = (None, false);
                self.descend(needs.clone(), road, 0);
                if self.best.is_some() || !self.wants_road {
                    break;
                }
            }
            let obstacle = self.obstacle.filter(|_| self.site.work <= self.work_limit);
            let best = self.best.take().map(|best| best.0);
            best.ok_or(obstacle.unwrap_or(Obstacle::TooHard))
        });
        self.site.rewind(self.start);
        repair
    }

    /// Goes on from a state that has changed `tiles`, and may lay `road` more tiles of new road.
    fn descend(&mut self, mut needs: Vec<Need>, road: usize, tiles: usize) {
        needs.retain(|&need| self.site.is_open(need));
        if needs.is_empty() {
            self.best = Some((self.site.change_since(self.start), tiles));
            return;
        }
        for next in self.fewest_moves(&needs, road) {
            let to_beat = self.best.as_ref().map_or(MOST_TILES, |best| best.1);
            if tiles + 1 >= to_beat || self.site.work > self.work_limit {
                return;
            }
            let (before, mut needs) = (self.site.now(), needs.clone());
            match next {
                Move::Take(number) => {
                    self.site.take(number, true, &mut needs);
                    self.descend(needs, road, tiles + 1);
                }
                Move::Put { brick, is_new_road } => {
                    let put = (self.site.displaced(brick, false, &mut self.displaced))
                        .and_then(|()| self.site.put(brick, false, &self.displaced, &mut needs));
                    let tiles = tiles + 1 + self.displaced.len();
                    match put {
                        Ok(()) if tiles < to_beat => {
                            self.descend(needs, road - usize::from(is_new_road), tiles);
                        }
                        Ok(()) => {}
                        Err(obstacle) => self.obstacle = self.obstacle.or(Some(obstacle)),
                    }
                }
            }
            self.site.rewind(before);
        }
    }

    /// The moves for the need that has the fewest.
    fn fewest_moves(&mut self, needs: &[Need], road: usize) -> Vec<Move> {
        // Holes come first, since they are the likeliest to have no move. Land that is let down comes
        // last, and only if nothing else is open: what mends the other side mends it too, and land
        // taken out while a hole is open would spread the hole over the grid.
        let rank = |need: &Need| match *need {
            Need::Land(_) | Need::Ways(_) => 0,
            Need::Meeting(number, claim) => {
                let flag = &self.site.track.set.flags[usize::from(claim.flag)];
                1 + u8::from(flag.ends_at_rim && self.site.may_go(number))
            }
        };
        // Within a rank the newest is first, so that a chain is followed to its end.
        let mut ranked: Vec<_> = needs.iter().rev().map(|it| (rank(it), *it)).collect();
        ranked.sort_by_key(|it| it.0);
        let has_hole = ranked.first().is_some_and(|it| it.0 == 0);
        let mut fewest: Option<(usize, Vec<Move>, bool)> = None;
        for (rank, need) in ranked {
            if rank == 2 && fewest.is_some() {
                break;
            }
            let (moves, wants_road) = self.moves(need, road);
            if moves.is_empty() && self.obstacle.is_none() {
                let brick = |number: usize| self.site.pieces[number].brick;
                self.obstacle = Some(match need {
                    Need::Meeting(number, claim) => Obstacle::Unmet(brick(number), claim),
                    Need::Land(number) | Need::Ways(number) => {
                        Obstacle::Irreplaceable(brick(number))
                    }
                });
            }
            let spreads = has_hole && matches!(moves[..], [Move::Take(_), ..]);
            let count = if spreads { usize::MAX } else { moves.len() };
            if fewest.as_ref().is_none_or(|it| count < it.0) {
                fewest = Some((count, moves, wants_road));
            }
            if count <= 1 {
                break;
            }
        }
        let (_, moves, wants_road) = fewest.unwrap_or_default();
        self.wants_road |= wants_road;
        moves
    }

    /// The moves that answer a need, and whether there would be more with more road.
    fn moves(&mut self, need: Need, road: usize) -> (Vec<Move>, bool) {
        let (mut bricks, mut wants_road) = (Vec::new(), false);
        self.site.answers(need, &mut self.answers);
        for &brick in &self.answers {
            if self.site.changes_land(brick) || self.site.is_groundless(brick) {
                continue;
            }
            let is_new_road = self.site.is_new_road(brick);
            let is_too_much = is_new_road && road == 0;
            if (is_too_much && wants_road)
                || (is_new_road && self.site.rules.shape(brick).is_fork)
                || (self.site.displaced(brick, false, &mut self.displaced)).is_err()
                || self.site.would_restore(brick)
            {
                continue;
            }
            match is_too_much {
                true => wants_road = true,
                false => bricks.push((is_new_road, brick)),
            }
        }
        bricks.sort_unstable_by_key(|&(is_new, it)| (is_new, it.tile, it.rotation, it.cell));
        bricks.dedup();
        let puts =
            (bricks.into_iter()).map(|(is_new_road, brick)| Move::Put { brick, is_new_road });
        let take = match need {
            Need::Meeting(number, claim) if self.site.may_withdraw(number, claim) => {
                Some(Move::Take(number))
            }
            _ => None,
        };
        // Taking a tile out is tried first: a pillar with nothing on it goes, rather than grows.
        (take.into_iter().chain(puts).collect(), wants_road)
    }
}
