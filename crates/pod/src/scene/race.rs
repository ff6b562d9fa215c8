//! Reads the markers and the routes.

use std::{
    collections::{BTreeMap, BTreeSet},
    ops::Range,
};

use chicane_scene::{DVec3, Direction, Id, Level, Marker, Route};

use crate::{
    Track,
    bytes::{self, VECTOR},
    index::Record,
    placement::Placement,
};

/// The end of a racing line is linked to at most this many lines of the next stretch.
const MOST_ALTERNATIVES: usize = 16;

impl Track {
    pub(crate) fn markers(&self) -> BTreeMap<Id, Marker> {
        let mut links = BTreeMap::new();
        let records = self
            .index
            .records(|first| !matches!(first, Id::Prop(_) | Id::Light(_)));
        let marker = |(id, _)| Some((id, self.marker(id, &mut links)?));
        records.filter_map(marker).collect()
    }

    pub(super) fn refresh_markers(&self, markers: &mut BTreeMap<Id, Marker>, stale: &BTreeSet<Id>) {
        let mut links = BTreeMap::new();
        for &id in stale {
            match self.marker(id, &mut links) {
                Some(marker) => markers.insert(id, marker),
                None => markers.remove(&id),
            };
        }
    }

    /// `links` keeps those of each list that has been met.
    fn marker(&self, id: Id, links: &mut BTreeMap<Id, Vec<Vec<Id>>>) -> Option<Marker> {
        let (stream, record) = (&self.stream[..], self.index.record(id)?);
        let placement = Placement::of(id, record)?;
        let mut marker = Marker::default();
        marker.position = bytes::to_units(placement.position(stream));
        marker.rotation = placement.rotation(stream);
        if placement.points.count > 1 {
            marker.outline = placement.outline(stream).map(bytes::to_units).collect();
        }
        match id {
            Id::Animation(_) => {
                let clip = bytes::word(stream, record.start) as u32;
                marker.clip = ((clip as usize) < self.index.clips.len()).then_some(clip);
            }
            Id::Point(.., number) | Id::Node(.., number) => {
                let links = links
                    .entry(id.with_index(0))
                    .or_insert_with(|| self.links(id));
                marker.next = std::mem::take(links.get_mut(number as usize)?);
            }
            _ => {}
        }
        Some(marker)
    }

    /// What follows each point, or each node, of the list that numbers this one.
    pub(crate) fn links(&self, id: Id) -> Vec<Vec<Id>> {
        let count = self.index.list(id).records.len();
        let mut pairs = match id {
            Id::Point(way, level, _) => self.steps_of_lines(way, level, count),
            Id::Node(way, level, _) => {
                let arcs = self.index.list(Id::Arc(way, level, 0)).records.iter();
                // Arcs count nodes from 1.
                let ends = arcs.map(|arc| bytes::words(&self.stream, arc.start));
                ends.map(|ends| ends.map(|end| end.wrapping_sub(1) as usize))
                    .collect()
            }
            _ => Vec::new(),
        };
        pairs.sort_unstable();
        pairs.dedup();
        let mut links = vec![Vec::new(); count];
        for [from, to] in pairs {
            if from != to && from.max(to) < count {
                links[from].push(id.with_index(to as u32));
            }
        }
        links
    }

    /// The points of a racing line, as stored. They need not exist.
    pub(crate) fn run_of(&self, line: &Record) -> Range<usize> {
        let [_, count, first] = bytes::words(&self.stream, line.start);
        let first = first as u32 as usize;
        first..first + usize::from(count as u16)
    }

    /// The lines of each stretch, as runs of points that exist. Empty ones are left out.
    fn stretches(&self, way: Direction, level: Level) -> Vec<Vec<Range<usize>>> {
        let count = self.index.list(Id::Point(way, level, 0)).records.len();
        let lines = &self.index.list(Id::Line(way, level, 0)).records;
        let runs = |lines: &[Record]| {
            let runs = lines.iter().map(|line| self.run_of(line));
            let runs = runs.map(|run| run.start..run.end.min(count));
            Vec::from_iter(runs.filter(|run| !run.is_empty()))
        };
        let stretches = lines.chunk_by(|one, other| one.owner == other.owner);
        stretches
            .map(runs)
            .filter(|runs| !runs.is_empty())
            .collect()
    }

    /// From each point to the next on its line, and from each line to those of the next stretch.
    fn steps_of_lines(&self, way: Direction, level: Level, count: usize) -> Vec<[usize; 2]> {
        let stretches = self.stretches(way, level);
        let (mut steps, mut ends) = (Vec::new(), vec![0; count]);
        for (runs, following) in stretches.iter().zip(stretches.iter().cycle().skip(1)) {
            for run in runs {
                ends[run.start] = run.end.max(ends[run.start]);
                let following = following.iter().take(MOST_ALTERNATIVES);
                steps.extend(following.map(|next| [run.end - 1, next.start]));
            }
        }
        let mut reach = 0;
        for (point, end) in ends.into_iter().enumerate() {
            reach = end.max(reach);
            steps.extend((point + 1 < reach).then_some([point, point + 1]));
        }
        steps
    }

    pub(crate) fn routes(&self) -> Vec<Route> {
        let ways = Direction::ALL.into_iter().take(self.index.directions.len());
        ways.map(|way| self.route(way)).collect()
    }

    fn route(&self, way: Direction) -> Route {
        let pair = |at| [at, at + VECTOR].map(|at| bytes::point(&self.stream, at));
        let mut laps = Level::ALL.into_iter().map(|level| self.lap(way, level));
        let checkpoints = self.index.list(Id::Checkpoint(way, 0)).records.iter();
        let mut route = Route::default();
        route.name = way.name().into();
        route.checkpoints = checkpoints.map(|it| pair(it.start + 8)).collect();
        route.line = laps.find(|lap| !lap.is_empty()).unwrap_or_default();
        route.start = (self.index.record(Id::Start(way, 0))).map(|it| pair(it.start).into());
        route
    }

    /// The first line of each stretch, joined.
    fn lap(&self, way: Direction, level: Level) -> Vec<DVec3> {
        let points = &self.index.list(Id::Point(way, level, 0)).records;
        let stretches = self.stretches(way, level).into_iter();
        // Lines may share their ends, but a lap that runs through the points again and again is noise.
        let numbers = stretches
            .flat_map(|runs| runs[0].clone())
            .take(2 * points.len());
        let point = |number: usize| bytes::point(&self.stream, points[number].start);
        let mut lap: Vec<_> = numbers.map(point).collect();
        lap.dedup();
        lap
    }
}
