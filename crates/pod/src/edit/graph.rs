//! Inserts and removes the nodes of a route graph.

use std::ops::Range;

use chicane_scene::{Direction, EditError, Id, Level};
use glam::IVec3;

use super::{Rewrite, lines::between};
use crate::{
    Track,
    bytes::{self, stored},
    index::{self, Record},
};

/// A level's route graph, taken apart. It has no nodes if the level has none.
pub(super) struct Graph {
    pub first_line: Id,
    stored: Option<index::Graph>,
    lap: i32,
    /// The number by which nodes name the first arc: 1, unless one of them names a 0.
    first_arc: i32,
    nodes: Vec<Node>,
    arcs: Vec<Arc>,
    /// The first and last node of each, counted from 1.
    branches: Vec<[i32; 2]>,
    /// The records of what has been removed.
    removed: Vec<Range<usize>>,
    /// The number of items in the inner lists when it was read.
    old_items: i32,
}

#[derive(Clone)]
struct Node {
    /// Its record; for a new one, the empty place for it.
    range: Range<usize>,
    /// Its position, its distance and, except in an OEM track, its branch.
    head: Vec<i32>,
    leaving: Vec<i32>,
    arriving: Vec<i32>,
}

#[derive(Clone, Default)]
struct Arc {
    range: Range<usize>,
    /// Nodes, counted from 1.
    ends: [i32; 2],
    lines: Vec<i32>,
    measured: i32,
    distances: Vec<i32>,
}

const DISTANCE: usize = 3;

fn counted(list: &[i32]) -> Vec<i32> {
    [&[list.len() as i32], list].concat()
}

impl Graph {
    pub fn read(track: &Track, way: Direction, level: Level) -> Self {
        let (stream, index) = (&track.stream[..], &track.index);
        let list = |at| bytes::word_list(stream, at, 1);
        let node = |record: &Record| Node {
            range: record.range(),
            head: (record.start..record.head)
                .step_by(4)
                .map(|at| bytes::word(stream, at))
                .collect(),
            leaving: list(record.parts[0]),
            arriving: list(record.parts[1]),
        };
        let arc = |record: &Record| Arc {
            range: record.range(),
            ends: bytes::words(stream, record.start),
            lines: list(record.parts[0]),
            measured: bytes::word(stream, record.parts[1]),
            distances: list(record.parts[1] + 4),
        };
        let stored = index.graphs.get(&(way, level)).copied();
        let branches = stored.into_iter().flat_map(|graph| graph.branches.starts());
        let nodes: Vec<_> = index
            .list(Id::Node(way, level, 0))
            .records
            .iter()
            .map(node)
            .collect();
        let names_zero = |node: &Node| node.leaving.contains(&0) || node.arriving.contains(&0);
        let mut graph = Self {
            first_line: Id::Line(way, level, 0),
            stored,
            lap: stored.map_or(0, |graph| bytes::word(stream, graph.start)),
            first_arc: (!nodes.iter().any(names_zero)).into(),
            nodes,
            arcs: index
                .list(Id::Arc(way, level, 0))
                .records
                .iter()
                .map(arc)
                .collect(),
            branches: branches.map(|at| bytes::words(stream, at)).collect(),
            removed: Vec::new(),
            old_items: 0,
        };
        graph.old_items = graph.items();
        graph
    }

    fn items(&self) -> i32 {
        let nodes = self
            .nodes
            .iter()
            .map(|it| it.leaving.len() + it.arriving.len());
        let arcs = self
            .arcs
            .iter()
            .map(|it| it.lines.len() + it.distances.len());
        nodes.chain(arcs).sum::<usize>() as i32
    }

    /// The lists that have a distance for each of a line's points. Lines are taken to count from
    /// 0 through all stretches; a measured line that its arc does not list, to be a place in that list.
    pub fn distances_along(
        &mut self,
        line: Id,
        points: usize,
    ) -> impl Iterator<Item = &mut Vec<i32>> {
        let is_on_it = move |arc: &&mut Arc| {
            let listed = arc
                .lines
                .get(arc.measured as usize)
                .filter(|_| !arc.lines.contains(&arc.measured));
            Some(*listed.unwrap_or(&arc.measured) as u32) == line.index()
                && arc.distances.len() == points
        };
        self.arcs
            .iter_mut()
            .filter(is_on_it)
            .map(|arc| &mut arc.distances)
    }

    /// Adds to every number of a node that is above `last`.
    fn renumber_nodes(&mut self, last: i32, step: i32) {
        let ends = self
            .arcs
            .iter_mut()
            .map(|arc| &mut arc.ends)
            .chain(&mut self.branches);
        for end in ends.flatten().filter(|end| **end > last) {
            *end = end.saturating_add(step);
        }
    }

    /// Splits the arc to the first node that follows; both halves keep its lines and distances.
    /// With no such arc, one leads to the new node.
    pub fn insert_node(&mut self, after: usize, point: IVec3, share: f64) {
        let (from, new) = (after as i32 + 1, after as i32 + 2);
        let old = &self.nodes[after];
        let mut node = Node {
            range: old.range.end..old.range.end,
            head: [&point.to_array(), &old.head[DISTANCE..]].concat(),
            leaving: Vec::new(),
            arriving: Vec::new(),
        };
        let nodes = 1..=self.nodes.len() as i32;
        let leads_on =
            |[start, end]: [i32; 2]| start == from && end != from && nodes.contains(&end);
        let split = (0..self.arcs.len()).filter(|&it| leads_on(self.arcs[it].ends));
        let split = split.min_by_key(|&it| self.arcs[it].ends[1]);
        let name = self.arcs.len() as i32 + self.first_arc;
        let mut arc = Arc::default();
        if let Some(split) = split {
            let old_name = split as i32 + self.first_arc;
            let next = &mut self.nodes[self.arcs[split].ends[1] as usize - 1];
            let (here, there) = (node.head[DISTANCE], next.head[DISTANCE]);
            // Distances count down, and start again at the lap line.
            let there = if there > here {
                there.saturating_sub(self.lap)
            } else {
                there
            };
            node.head[DISTANCE] = between(here, there, share);
            if let (Some(branch), Some(next)) = (node.head.get_mut(4), next.head.get(4)) {
                *branch = *next.max(branch);
            }
            next.arriving
                .iter_mut()
                .filter(|it| **it == old_name)
                .for_each(|it| *it = name);
            (node.arriving, node.leaving) = (vec![old_name], vec![name]);
            self.renumber_nodes(from, 1);
            arc = self.arcs[split].clone();
            (arc.ends[0], self.arcs[split].ends[1]) = (new, new);
        } else {
            self.renumber_nodes(from, 1);
            self.nodes[after].leaving.push(name);
            (node.arriving, arc.ends) = (vec![name], [from, new]);
        }
        let end = self.stored.map_or(0, |graph| graph.branches.start);
        arc.range = end..end;
        self.arcs.push(arc);
        self.nodes.insert(after + 1, node);
    }

    /// Joins the arcs on its two sides into one.
    pub fn remove_node(&mut self, id: Id) -> Result<(), EditError> {
        let number = id.index().unwrap_or_default() as usize;
        let name = number as i32 + 1;
        let [leaving, arriving] = [0, 1].map(|end| {
            Vec::from_iter((0..self.arcs.len()).filter(|&it| self.arcs[it].ends[end] == name))
        });
        if leaving.len() > 1 || arriving.len() > 1 || self.branches.as_flattened().contains(&name) {
            return Err(EditError::Refused(format!(
                "{id} cannot be removed, because the route forks or joins there"
            )));
        }
        match (arriving.first(), leaving.first()) {
            (Some(&kept), Some(&gone)) if kept != gone => {
                let (
                    Arc {
                        ends, mut lines, ..
                    },
                    arc,
                ) = (self.arcs[gone].clone(), &mut self.arcs[kept]);
                lines.retain(|line| !arc.lines.contains(line));
                arc.lines.extend(lines);
                arc.ends[1] = ends[1];
                let [gone_name, kept_name] = [gone, kept].map(|it| it as i32 + self.first_arc);
                let names = self.nodes.iter_mut().flat_map(|node| &mut node.arriving);
                names
                    .filter(|it| **it == gone_name)
                    .for_each(|it| *it = kept_name);
                self.remove_arc(gone);
            }
            (Some(&gone), _) | (_, Some(&gone)) => self.remove_arc(gone),
            _ => {}
        }
        self.removed.push(self.nodes.remove(number).range);
        self.renumber_nodes(name, -1);
        Ok(())
    }

    fn remove_arc(&mut self, number: usize) {
        let name = number as i32 + self.first_arc;
        self.removed.push(self.arcs.remove(number).range);
        for list in self
            .nodes
            .iter_mut()
            .flat_map(|it| [&mut it.leaving, &mut it.arriving])
        {
            list.retain(|&it| it != name);
            list.iter_mut()
                .filter(|it| **it > name)
                .for_each(|it| *it -= 1);
        }
    }

    /// Writes what has changed.
    pub fn write(self, rewrite: &mut Rewrite) {
        let Some(graph) = self.stored else { return };
        rewrite.put_words(
            graph.start + 4,
            &[self.nodes.len() as i32, self.arcs.len() as i32],
        );
        if !rewrite.track.dialect.oem {
            rewrite.count(graph.start + 16, self.items() - self.old_items);
        }
        for Node {
            range,
            head,
            leaving,
            arriving,
        } in self.nodes
        {
            rewrite.replace(
                range,
                &stored([head, counted(&leaving), counted(&arriving)].concat()),
            );
        }
        for arc in self.arcs {
            let words = [
                arc.ends.into(),
                counted(&arc.lines),
                vec![arc.measured],
                counted(&arc.distances),
            ];
            rewrite.replace(arc.range, &stored(words.concat()));
        }
        for (at, ends) in graph.branches.starts().zip(self.branches) {
            rewrite.put_words(at, &ends);
        }
        for range in self.removed {
            rewrite.replace(range, &[]);
        }
    }
}
