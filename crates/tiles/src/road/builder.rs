//! Tries tiles at a cursor, on a site whose changes can be undone.

use std::collections::BTreeSet;

use chicane_scene::tiles::{Boundary, Brick, TileTrack};

use super::{Cursor, Entry, MOST_FOLLOWING, Offer, leaps::landings};
use crate::{
    Change,
    repair::{Obstacle, Rules, Search, Site, meets},
};

/// Past this much [`Site::work`], [`Builder::steps`] tries no more tiles.
const MOST_WORK: u64 = 20_000_000;

/// Road mode on one track. To look ahead, `commit` a step's change to the site and `rewind` it.
pub(crate) struct Builder<'a> {
    pub site: Site<'a>,
    entries: &'a [Entry],
}

impl<'a> Builder<'a> {
    pub fn new(rules: &'a Rules, entries: &'a [Entry], track: &'a TileTrack) -> Self {
        let site = Site::new(rules, track);
        Self { site, entries }
    }

    /// Whether a road ends at a cursor.
    pub fn is_open(&mut self, Cursor { end }: Cursor) -> bool {
        self.site.road_at(end).is_some() && self.site.road_at(end.opposite()).is_none()
    }

    /// Whether an entry begins with the kind of road that ends at a cursor.
    pub fn suits(&mut self, cursor: Cursor, entry: &Entry) -> bool {
        (entry.bricks(cursor)).any(|brick| self.check_end(cursor, brick).is_ok())
    }

    fn check_end(&mut self, Cursor { end }: Cursor, brick: Brick) -> Result<(), Obstacle> {
        let (set, entrance) = (&self.site.track.set, end.opposite());
        for claim in self.site.claims(brick).filter(|it| it.boundary == entrance) {
            let flag = &set.flags[usize::from(claim.flag)];
            if !flag.meets.is_empty()
                && !flag.ends_at_rim
                && !(self.site.flags_on(end)).any(|(flag, turn)| meets(set, claim, flag, turn))
            {
                return Err(Obstacle::Unmet(brick, claim));
            }
            // Or the repair would change the last tile to suit this one.
            if (self.site.flags_on(end)).any(|(other, _)| flag.excludes.contains(&other)) {
                return Err(Obstacle::Unmet(brick, claim));
            }
        }
        Ok(())
    }

    /// One tile and its repair, with no tile following.
    pub fn step(&mut self, cursor: Cursor, entry: &Entry) -> Result<Offer, Obstacle> {
        let mut obstacle = None;
        for brick in entry.bricks(cursor) {
            let change = (self.check_end(cursor, brick))
                .and_then(|()| Search::new(&mut self.site).placing(&[brick]))
                .and_then(|change| self.without_strays(change));
            match change {
                Ok(change) => {
                    let names = (entry.id.clone(), entry.title.clone());
                    return Ok(self.offer(cursor, names, brick, change));
                }
                Err(found) => obstacle = obstacle.or(Some(found)),
            }
        }
        Err(obstacle.unwrap_or(Obstacle::Askew))
    }

    /// Where roads may stay open, a repair could give a viaduct a bridge that leads nowhere.
    fn without_strays(&mut self, change: Change) -> Result<Change, Obstacle> {
        let (track, before) = (self.site.track, self.site.now());
        if !track.set.flags.iter().any(|flag| flag.may_stay_open) {
            return Ok(change);
        }
        let ends = |brick: Brick| {
            let ends = track.tile(brick).ways.iter().flat_map(|way| way.ends);
            ends.map(move |end| brick.boundary_at(end))
        };
        let mut roads = change.add.clone();
        roads.retain(|&it| ends(it).all(|end| self.site.road_at(end).is_none()));
        roads.retain(|&it| ends(it).next().is_some());
        if roads.len() < 2 {
            return Ok(change);
        }
        self.site.commit(&change);
        roads.retain(|&it| ends(it).all(|end| self.site.road_at(end.opposite()).is_none()));
        self.site.rewind(before);
        roads
            .last()
            .map_or(Ok(change), |&it| Err(Obstacle::Stray(it)))
    }

    /// The first `most` steps from a cursor.
    pub fn steps(&mut self, cursor: Cursor, most: usize) -> Vec<Offer> {
        let mut steps = Vec::new();
        if !self.is_open(cursor) {
            return steps;
        }
        for entry in self.entries {
            if steps.len() >= most || self.site.work > MOST_WORK {
                return steps;
            }
            steps.extend(self.step(cursor, entry));
        }
        if steps.len() < most {
            steps.extend(self.jumps(cursor));
        }
        // Only the first tile that can lead to a place is offered with the joins there.
        let mut reached = Vec::new();
        for lead in self.entries {
            if steps.len() >= most || self.site.work > MOST_WORK {
                break;
            }
            for brick in lead.bricks(cursor) {
                let end = brick.boundary_at(lead.ends[1]);
                if self.site.rules.shape(brick).ways.len() == 1
                    && !reached.contains(&end)
                    && self.site.has_road(end.opposite().cell)
                    && self.check_end(cursor, brick).is_ok()
                {
                    let joins = self.joins(cursor, lead, brick);
                    reached.extend((!joins.is_empty()).then_some(end));
                    steps.extend(joins);
                }
            }
        }
        steps
    }

    /// For each place where a car that leaps from the cursor comes down, the first tile that fits.
    fn jumps(&mut self, cursor: Cursor) -> Vec<Offer> {
        let (track, entries) = (self.site.track, self.entries);
        let ramp = self.site.road_at(cursor.end);
        let ends = ramp
            .into_iter()
            .flat_map(|it| landings(track, it, cursor.end));
        let jump = |end: Boundary| {
            (self.site.road_at(end).is_none()).then_some(())?;
            let mut offer = (entries.iter()).find_map(|it| self.step(Cursor { end }, it).ok())?;
            let word = if end.cell.height < cursor.end.cell.height {
                "drop"
            } else {
                "leap"
            };
            offer.id = format!("{word}+{}", offer.id);
            offer.title = format!("A {word} over a gap; {}", offer.title);
            Some(offer)
        };
        ends.filter_map(jump).collect()
    }

    /// The road that an end leads to, across a gap if need be, and the boundary that it begins at.
    fn road_beyond(&mut self, end: Boundary) -> Option<(Brick, Boundary)> {
        if let Some(brick) = self.site.road_at(end.opposite()) {
            return Some((brick, end.opposite()));
        }
        landings(self.site.track, self.site.road_at(end)?, end).find_map(|landing| {
            let brick = self.site.road_at(landing.opposite())?;
            (self.site.road_at(landing).is_none()).then_some((brick, landing.opposite()))
        })
    }

    /// Each fork by which the road beyond a brick can be joined.
    fn joins(&mut self, cursor: Cursor, lead: &Entry, brick: Brick) -> Vec<Offer> {
        let end = brick.boundary_at(lead.ends[1]);
        let mut joins = Vec::new();
        if self.site.road_at(end.opposite()).is_some() {
            return joins;
        }
        for entry in self.entries.iter().filter(|it| it.is_join) {
            for fork in entry.bricks(Cursor { end }) {
                if let Ok(change) = Search::new(&mut self.site).placing(&[brick, fork]) {
                    let id = format!("{}+{}", lead.id, entry.id);
                    let title = format!("{}; {}", lead.title, entry.title);
                    joins.push(self.offer(cursor, (id, title), fork, change));
                    break;
                }
            }
        }
        joins
    }

    fn offer(
        &mut self,
        cursor: Cursor,
        names: (String, String),
        brick: Brick,
        change: Change,
    ) -> Offer {
        let before = self.site.now();
        self.site.commit(&change);
        let next = self.follow(cursor.end);
        self.site.rewind(before);
        Offer {
            id: names.0,
            title: names.1,
            brick,
            change,
            next,
            following: Vec::new(),
        }
    }

    /// Drives on from the end of a way, taking each tile's first, to an open end.
    fn follow(&mut self, mut end: Boundary) -> Option<Cursor> {
        let (track, mut seen) = (self.site.track, BTreeSet::new());
        while let Some((brick, entrance)) = self.road_beyond(end) {
            let tile = track.tile(brick);
            if tile.is_start || !seen.insert(end) {
                return None;
            }
            let ways = tile.ways.iter();
            let mut ways = ways.map(|way| way.ends.map(|it| brick.boundary_at(it)));
            let [from, to] = ways.find(|ends| ends.contains(&entrance))?;
            end = if from == entrance { to } else { from };
        }
        Some(Cursor { end })
    }

    /// Adds to a step each next tile that is the only one possible.
    pub fn advance(&mut self, mut offer: Offer) -> Offer {
        let before = self.site.now();
        self.site.commit(&offer.change);
        // Where the road has joined another, the far end of that one is left alone.
        let mut laid = offer.change.add.clone();
        while offer.following.len() < MOST_FOLLOWING
            && let Some(cursor) = offer.next
            && (self.site.road_at(cursor.end)).is_some_and(|last| laid.contains(&last))
            && let Ok([only]) = <[Offer; 1]>::try_from(self.steps(cursor, 2))
            && self.site.work <= MOST_WORK
        {
            self.site.commit(&only.change);
            laid.clone_from(&only.change.add);
            offer.change.then(only.change);
            offer.following.push(only.id);
            offer.next = only.next;
        }
        self.site.rewind(before);
        offer
    }
}
