//! Moves corners, and those that must follow for each column to have a shape that the set has.
//!
//! The corners of a column differ by at most one step, and water covers either all of its lowest
//! corners or none. Corners move only one way in one change, so following always ends.

use std::collections::{BTreeMap, BTreeSet};

use chicane_scene::tiles::{Grid, Land, TileTrack};

use super::{
    Earthwork, MOST_CORNERS,
    ground::{self, BareLand, Place},
};
use crate::Refusal;

/// How a corner lies. Water is above dry land of the height of its bed.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Level {
    pub height: i32,
    pub is_wet: bool,
}

fn dry(height: i32) -> Level {
    let is_wet = false;
    Level { height, is_wet }
}

fn wet(height: i32) -> Level {
    let is_wet = true;
    Level { height, is_wet }
}

fn level_in(land: Land, corner: usize) -> Option<Level> {
    let (height, is_wet) = (land.corners[corner]?, ground::is_wet(land, corner));
    Some(Level { height, is_wet })
}

/// A corner's level in each column around it. They differ only where the land is broken.
pub(super) fn levels(track: &TileTrack, corner: Place) -> impl Iterator<Item = Level> {
    let places = ground::places_around(corner).into_iter().enumerate();
    places.filter_map(|(index, place)| level_in(ground::at(track, place)?, index))
}

fn around((column, row): Place) -> impl Iterator<Item = Place> {
    let all = (-1..=1).flat_map(move |y| (-1..=1).map(move |x| (column + x, row + y)));
    all.filter(move |&it| it != (column, row))
}

pub(super) struct Relief<'a> {
    track: &'a TileTrack,
    moved: BTreeMap<Place, Level>,
    /// Columns with a corner that has moved since they were looked at.
    unsettled: BTreeSet<Place>,
}

impl<'a> Relief<'a> {
    pub fn new(track: &'a TileTrack) -> Self {
        Self {
            track,
            moved: BTreeMap::new(),
            unsettled: BTreeSet::new(),
        }
    }

    /// The new land of each column that changes.
    pub fn worked(
        mut self,
        corners: &[Place],
        work: Earthwork,
        bare: &mut BareLand,
    ) -> Result<Vec<(Place, Land)>, Refusal> {
        self.begin(corners, work)?;
        // Saddles wait, since most are gone by the time that the slopes are settled.
        let mut saddles = BTreeSet::new();
        loop {
            if let Some(place) = self.unsettled.pop_first() {
                self.settle(place, work)?;
                saddles.extend(self.land(place).filter(|&it| is_saddle(it)).map(|_| place));
            } else if let Some(place) = saddles.pop_first() {
                let land = self.land(place).filter(|&it| is_saddle(it));
                if land.is_some_and(|land| bare.exactly(place, land, None).is_none()) {
                    self.unsaddle(place, work)?;
                }
            } else {
                break;
            }
        }
        let places = self.moved.keys().flat_map(|&it| ground::places_around(it));
        let mut lands = Vec::new();
        for place in BTreeSet::from_iter(places) {
            let Some(land) = self.land(place) else {
                continue;
            };
            if (0..4).any(|corner| level_in(land, corner) != self.levels(place)[corner]) {
                let (column, row) = place;
                return Err(Refusal(format!(
                    "the water would run out at column {column}, row {row}; raise its bank or its bed first"
                )));
            }
            if Some(land) != ground::at(self.track, place) {
                lands.push((place, land));
            }
        }
        Ok(lands)
    }

    fn begin(&mut self, corners: &[Place], work: Earthwork) -> Result<(), Refusal> {
        let level = |&corner: &Place| Some((corner, levels(self.track, corner).max()?));
        let mut chosen = BTreeMap::from_iter(corners.iter().filter_map(level));
        if let (Some((column, row)), true) = (corners.first(), chosen.is_empty()) {
            let (columns, rows) = (self.track.grid.columns(), self.track.grid.rows());
            return Err(Refusal(format!(
                "there is no land at corner {column}, {row}; corners run from 0, 0 to {columns}, {rows}"
            )));
        }
        chosen.retain(|_, level| work == Earthwork::Raise || !level.is_wet);
        if let (Some((column, row)), true) = (corners.first(), chosen.is_empty()) {
            return Err(Refusal(format!(
                "corner {column}, {row} is under water already"
            )));
        }
        while let Some((corner, level)) = chosen.pop_first() {
            match work {
                Earthwork::Raise => self.put(corner, dry(level.height + 1))?,
                Earthwork::Lower => self.put(corner, dry(level.height - 1))?,
                Earthwork::Flood => {
                    let (mut pond, mut edge) = (BTreeMap::from([(corner, level)]), vec![corner]);
                    while let Some(corner) = edge.pop() {
                        let joined = around(corner).filter_map(|it| chosen.remove_entry(&it));
                        for (corner, level) in joined {
                            pond.insert(corner, level);
                            edge.push(corner);
                        }
                    }
                    let bed = self.bed(&pond);
                    pond.keys().try_for_each(|&it| self.put(it, wet(bed)))?;
                }
            }
        }
        Ok(())
    }

    /// A pond shares the bed of any water beside it. Otherwise it lies one step below its lowest
    /// bank, so that a pit fills as it is.
    fn bed(&self, pond: &BTreeMap<Place, Level>) -> i32 {
        let outside = pond.keys().flat_map(|&it| around(it));
        let outside = outside.filter(|it| !pond.contains_key(it));
        let banks = Vec::from_iter(outside.filter_map(|it| levels(self.track, it).max()));
        let water = banks
            .iter()
            .filter(|it| it.is_wet)
            .map(|it| it.height)
            .min();
        let below_banks = banks.iter().map(|it| it.height - 1).min();
        let own = pond.values().map(|it| it.height).min().unwrap_or(0);
        water
            .or(below_banks.map(|it| it.min(own)))
            .unwrap_or(own - 1)
    }

    fn put(&mut self, corner: Place, level: Level) -> Result<(), Refusal> {
        self.moved.insert(corner, level);
        self.unsettled.extend(ground::places_around(corner));
        if level.height.abs() > Grid::MAX_HEIGHT {
            let most = Grid::MAX_HEIGHT;
            return Err(Refusal(format!("land lies from height -{most} to {most}")));
        }
        match self.moved.len() > MOST_CORNERS {
            true => Err(Refusal(format!(
                "that would move more than the limit of {MOST_CORNERS} corners"
            ))),
            false => Ok(()),
        }
    }

    fn levels(&self, place: Place) -> [Option<Level>; 4] {
        let (land, corners) = (ground::at(self.track, place), ground::corners_of(place));
        std::array::from_fn(|index| {
            let old = level_in(land?, index)?;
            Some(*self.moved.get(&corners[index]).unwrap_or(&old))
        })
    }

    fn land(&self, place: Place) -> Option<Land> {
        let levels = self.levels(place);
        levels.iter().any(Option::is_some).then(|| Land {
            corners: levels.map(|level| Some(level?.height)),
            water: levels.iter().flatten().any(|level| level.is_wet),
        })
    }

    fn corners(&self, place: Place) -> Vec<(Place, Level)> {
        let all = ground::corners_of(place)
            .into_iter()
            .zip(self.levels(place));
        Vec::from_iter(all.filter_map(|(corner, level)| Some((corner, level?))))
    }

    /// Makes the corners of a column follow its highest, or its lowest.
    fn settle(&mut self, place: Place, work: Earthwork) -> Result<(), Refusal> {
        let corners = self.corners(place);
        let levels = || corners.iter().map(|&(_, level)| level);
        let (Some(low), Some(high)) = (levels().min(), levels().max()) else {
            return Ok(());
        };
        let has_water = levels().any(|level| level == wet(low.height));
        for &(corner, level) in &corners {
            let has_moved = self.moved.contains_key(&corner);
            match work {
                Earthwork::Raise if level.height < high.height - 1 => {
                    self.put(corner, dry(high.height - 1))?;
                }
                Earthwork::Raise => {}
                // Water is never lowered. If its bank is, the change is refused at the end.
                _ if level.is_wet => {}
                _ if level.height > low.height + 1 => self.put(corner, dry(low.height + 1))?,
                _ if has_water && has_moved && level == dry(low.height) => {
                    self.put(corner, wet(low.height))?;
                }
                _ => {}
            }
        }
        Ok(())
    }

    /// Moves a third corner of a saddle, where possible one with no road beside it.
    fn unsaddle(&mut self, place: Place, work: Earthwork) -> Result<(), Refusal> {
        let rise = if work == Earthwork::Raise { 1 } else { -1 };
        let rank = |&(corner, level): &(Place, Level)| {
            let places = ground::places_around(corner).into_iter();
            let bricks = places.flat_map(|(column, row)| self.track.grid.bricks_at(column, row));
            let roads = bricks.filter(|&it| !self.track.tile(it).ways.is_empty());
            (level.height * rise, roads.count())
        };
        match self.corners(place).into_iter().min_by_key(rank) {
            Some((corner, level)) => self.put(corner, dry(level.height + rise)),
            None => Ok(()),
        }
    }
}

fn is_saddle(land: Land) -> bool {
    let [a, b, c, d] = land.corners;
    ground::is_whole(land) && a == c && b == d && a != b
}
