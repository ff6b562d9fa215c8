//! Finds the roads near a route without looking at the rest.

use std::collections::{BTreeMap, BTreeSet};

use chicane_scene::{Bounds, DVec3};

use super::Map;
use crate::{
    compile::line,
    source::{Purpose, Road, Route},
};

/// The box of each road, sorted by the power of two that its length in x is within, and then by
/// its strip of that width. So a box reaches no further than the strip after its own.
#[derive(Clone, Default)]
pub(crate) struct Strips(BTreeMap<(u32, i64, u32), Bounds>);

fn strip(x: f64, power: u32) -> i64 {
    (x.floor() as i64) >> power
}

impl Strips {
    pub fn note(&mut self, number: u32, old: Option<&Road>, new: Option<&Road>) {
        let entry = |road: &Road| {
            let bounds = line::road_bounds(road, 0.0);
            let power = (bounds.size().x as u64 + 1).ilog2() + 1;
            ((power, strip(bounds.min.x, power), number), bounds)
        };
        if let Some((key, _)) = old.map(entry) {
            self.0.remove(&key);
        }
        self.0.extend(new.map(entry));
    }

    fn touching(&self, area: Bounds) -> impl Iterator<Item = u32> {
        let widest = self.0.keys().next_back().map_or(0, |key| key.0);
        (0..=widest).flat_map(move |power| {
            let (first, last) = (strip(area.min.x, power) - 1, strip(area.max.x, power));
            let found = self.0.range((power, first, 0)..=(power, last, u32::MAX));
            found.filter(move |it| it.1.touches(area)).map(|it| it.0.2)
        })
    }
}

impl Map {
    /// The points of [`line::of`].
    pub(super) fn line(&self, route: &Route) -> Vec<DVec3> {
        if route.line.len() >= 2 {
            return route.line.clone();
        }
        let source = &self.source;
        let posts = || route.links().filter_map(|it| source.entities.get(&it));
        let reach = posts().fold(0.0, |most, it| match it.purpose {
            Purpose::Gate { width, height } => width.max(height).max(most),
            _ => most,
        });
        let reach = reach + line::SLACK_METRES / source.identity.metres_per_unit;
        let areas = posts().map(|it| Bounds::of([it.position - reach, it.position + reach]));
        let mut roads = BTreeSet::from_iter(areas.flat_map(|it| self.index.strips.touching(it)));
        let mut open = Vec::from_iter(roads.iter().copied());
        while let Some(road) = open.pop() {
            let trunks = source
                .pieces
                .get(&road)
                .into_iter()
                .flat_map(|it| it.trunks());
            let linked = trunks.chain(self.index.branches(road));
            open.extend(linked.filter(|&it| roads.insert(it)));
        }
        line::among(source, route, roads).map_or(Vec::new(), |line| line.points)
    }
}
