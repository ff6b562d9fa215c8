//! Inserts and removes the points of racing lines, and copies a level.

use std::collections::BTreeSet;

use chicane_scene::{DVec3, Direction, EditError, Id, Level};
use glam::{I64Vec3, IVec3};

use super::{
    Rewrite,
    graph::Graph,
    out_of_range,
    transform::{displaced, shifted},
};
use crate::{Track, bytes::stored, index::Record};

/// How far along +x a new point goes when nothing says where the way leads, in stored integers.
const STRIDE: i64 = 10 << 16;

impl Track {
    /// Where a new point or node goes: `at`, or halfway to the next, or as far on as the last step.
    /// Also its share of the way to the next.
    fn place_after(&self, after: Id, at: Option<DVec3>) -> Result<(IVec3, f64), EditError> {
        let position = |id| Ok::<_, EditError>(self.placement(id)?.position(&self.stream));
        let (here, links) = (position(after)?, self.links(after));
        let next = links[after.index().unwrap_or_default() as usize].first();
        let next = next.copied().map(position).transpose()?;
        let previous = links.iter().position(|next| next.contains(&after));
        let previous = previous
            .map(|it| position(after.with_index(it as u32)))
            .transpose()?;
        let point = match (at, next, previous) {
            (Some(at), ..) => shifted(IVec3::ZERO, at),
            (_, Some(next), _) => displaced(here, (next.as_i64vec3() - here.as_i64vec3()) / 2),
            (.., Some(previous)) => displaced(here, here.as_i64vec3() - previous.as_i64vec3()),
            _ => displaced(here, I64Vec3::X * STRIDE),
        };
        let point =
            point.ok_or_else(|| out_of_range(format!("the new {}", after.kind().name())))?;
        let [behind, ahead] =
            [here, next.unwrap_or(point)].map(|it| it.as_dvec3().distance(point.as_dvec3()));
        Ok((point, behind / (behind + ahead).max(1.0)))
    }
}

/// The number that lies a share of the way between two others.
pub(super) fn between(from: i32, to: i32, share: f64) -> i32 {
    (f64::from(from) + (f64::from(to) - f64::from(from)) * share).round() as i32
}

impl Rewrite<'_> {
    pub(super) fn insert_after(&mut self, after: Id, at: Option<DVec3>) -> Result<(), EditError> {
        let (Id::Point(way, level, number) | Id::Node(way, level, number)) = after else {
            return Err(EditError::Refused(format!(
                "nothing can be inserted after {after}; only after a point or a node"
            )));
        };
        let (point, share) = self.track.place_after(after, at)?;
        let mut graph = Graph::read(self.track, way, level);
        match after {
            Id::Node(..) => graph.insert_node(number as usize, point, share),
            _ => self.insert_point(after, point, share, &mut graph)?,
        }
        graph.write(self);
        Ok(())
    }

    fn insert_point(
        &mut self,
        after: Id,
        point: IVec3,
        share: f64,
        graph: &mut Graph,
    ) -> Result<(), EditError> {
        let track = self.track;
        self.insert(track.record(after)?.end, &stored(point.to_array()));
        (track.index.list(after).shelves.iter()).for_each(|shelf| self.count(shelf.start, 1));
        let number = after.index().unwrap_or_default() as usize;
        let lines = || track.index.beside(graph.first_line);
        let runs = || lines().map(|(id, line)| (id, line, track.run_of(line)));
        // Where lines share an end, the point belongs to the one that goes on from there.
        let goes_on = runs().any(|(.., run)| run.contains(&number) && number + 1 < run.end);
        for (id, line, run) in Vec::from_iter(runs()) {
            if run.start > number {
                self.count(line.start + 8, 1);
            } else if number + usize::from(goes_on) < run.end {
                self.resize_line(id, line, run.len() + 1)?;
                for distances in graph.distances_along(id, run.len()) {
                    let place = number - run.start;
                    let next = distances.get(place + 1).unwrap_or(&distances[place]);
                    distances.insert(place + 1, between(distances[place], *next, share));
                }
            }
        }
        Ok(())
    }

    fn resize_line(&mut self, id: Id, line: &Record, points: usize) -> Result<(), EditError> {
        let count = i16::try_from(points).ok().filter(|&count| count >= 2);
        let count = count.ok_or_else(|| {
            EditError::Refused(format!(
                "{id} must keep from 2 to 32767 points, but would have {points}"
            ))
        })?;
        self.put(line.start + 4, &count.to_le_bytes());
        Ok(())
    }

    /// Removes points and nodes of one level, which are sorted.
    pub(super) fn remove_from_level(
        &mut self,
        way: Direction,
        level: Level,
        ids: &[Id],
    ) -> Result<(), EditError> {
        let track = self.track;
        let mut graph = Graph::read(track, way, level);
        let (points, nodes): (BTreeSet<_>, _) =
            ids.iter().partition(|id| matches!(id, Id::Point(..)));
        self.restock(Id::Point(way, level, 0), &points, Vec::new())?;
        let gone: Vec<_> = points
            .iter()
            .filter_map(|id| Some(id.index()? as usize))
            .collect();
        for (id, line) in track.index.beside(graph.first_line) {
            let run = track.run_of(line);
            let [before, until] =
                [run.start, run.end].map(|end| gone.partition_point(|&it| it < end));
            self.count(line.start + 8, -(before as i32));
            if until > before {
                self.resize_line(id, line, run.len() - (until - before))?;
                for distances in graph.distances_along(id, run.len()) {
                    let mut numbers = run.clone();
                    distances.retain(|_| {
                        numbers
                            .next()
                            .is_some_and(|it| gone.binary_search(&it).is_err())
                    });
                }
            }
        }
        nodes
            .into_iter()
            .rev()
            .try_for_each(|id| graph.remove_node(id))?;
        graph.write(self);
        Ok(())
    }

    pub(super) fn copy_to_all_levels(
        &mut self,
        way: Direction,
        level: Level,
    ) -> Result<(), EditError> {
        let track = self.track;
        let levels = track
            .index
            .directions
            .get(way as usize)
            .map_or(&[][..], |it| &it.levels);
        let has_things =
            [Id::Point(way, level, 0), Id::Node(way, level, 0)].map(|it| track.index.record(it));
        let source = levels
            .get(level as usize)
            .filter(|_| has_things != [None; 2]);
        let source = source.ok_or_else(|| {
            let (way, level) = (way.name(), level.name());
            EditError::Refused(format!(
                "the {way} {level} race has no racing line or route graph to copy"
            ))
        })?;
        let new = &track.stream[source.clone()];
        for range in levels {
            // Only what differs is written, so that points that stay keep their ids.
            let old = &track.stream[range.clone()];
            let same = old
                .iter()
                .zip(new)
                .take_while(|(old, new)| old == new)
                .count();
            self.replace(range.start + same..range.end, &new[same..]);
        }
        Ok(())
    }
}
