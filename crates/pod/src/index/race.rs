//! The sections about the race: triggers, start slots, racing lines, route graphs and rivals.

use std::ops::Range;

use chicane_scene::{Direction as Way, Id, Level};

use super::{
    List, Record,
    cursor::{Run, Walk},
    walker::Walker,
};
use crate::bytes::VECTOR;

/// What the race in one direction has, besides things with ids.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Direction {
    /// The pool that the planes' chains are in.
    pub steps: Run,
    /// The racing lines and route graph of each level, with their names.
    pub levels: Vec<Range<usize>>,
}

/// What a route graph has, besides its nodes and arcs.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Graph {
    /// The length of the lap, which the counts follow.
    pub start: usize,
    pub branches: Run,
}

impl Walker<'_> {
    pub(super) fn repair_zones(&mut self) -> Walk {
        self.repair_places(68, 0)
    }

    pub(super) fn pits(&mut self) -> Walk {
        self.repair_places(VECTOR, 1)
    }

    /// The repair time that they share is a different field in each layout, so a different part.
    fn repair_places(&mut self, size: usize, part: usize) -> Walk {
        let mut list = List::default().with(self.cursor.list(size, "repair zones")?, None);
        let seconds_at = self.cursor.skip(4)?;
        for record in &mut list.records {
            record.parts[part] = seconds_at;
        }
        self.index.lists.insert(Id::RepairZone(0), list);
        Ok(())
    }

    /// A direction up to the end of its easy level.
    pub(super) fn direction(&mut self) -> Walk {
        self.index.directions.push(Direction::default());
        self.times()?;
        self.optional(Self::triggers)?;
        self.start_slots()?;
        self.level()
    }

    /// The direction and level being read.
    fn place(&self) -> (Way, Level) {
        let directions = &self.index.directions;
        let levels = directions.last().map_or(0, |last| last.levels.len());
        let way = Way::ALL[usize::from(directions.len() > 1)];
        (way, Level::ALL[levels.min(2)])
    }

    pub(super) fn times(&mut self) -> Walk {
        let record = Record::fixed(self.cursor.skip(56)?, 56);
        self.single(Id::Times(self.place().0), record);
        Ok(())
    }

    pub(super) fn triggers(&mut self) -> Walk {
        let (way, steps) = (self.place().0, self.cursor.steps()?);
        if let Some(direction) = self.index.directions.last_mut() {
            direction.steps = steps;
        }
        self.fixed_list(Id::Plane(way, 0), 68, "planes")?;
        if !self.dialect.oem {
            self.fixed_list(Id::Checkpoint(way, 0), 32, "checkpoints")?;
        }
        self.cursor.steps()?;
        for _ in 0..self.cursor.count(5, "phases")? {
            self.cursor.text()?;
            self.cursor.word()?;
        }
        Ok(())
    }

    pub(super) fn start_slots(&mut self) -> Walk {
        self.fixed_list(Id::Start(self.place().0, 0), 3 * VECTOR, "start slots")
    }

    pub(super) fn level(&mut self) -> Walk {
        self.cursor.text()?;
        let start = self.cursor.at;
        self.optional(Self::racing_lines)?;
        self.optional(Self::route_graph)?;
        if let Some(direction) = self.index.directions.last_mut() {
            direction.levels.push(start..self.cursor.at);
        }
        if self.dialect.oem {
            self.rivals_of_next_level()?;
        }
        Ok(())
    }

    fn racing_lines(&mut self) -> Walk {
        let (way, level) = self.place();
        if self.dialect.oem {
            self.cursor.list(4, "words before the racing lines")?;
        }
        self.fixed_list(Id::Point(way, level, 0), VECTOR, "points")?;
        let mut lines = List::default();
        for stretch in 0..self.cursor.count(4, "stretches")? {
            lines = lines.with(self.cursor.list(16, "racing lines")?, Some(stretch as u32));
        }
        if self.cursor.text()?.is("PLANS CONTRAINTES") {
            self.cursor.list(12, "rules")?;
        }
        self.index.lists.insert(Id::Line(way, level, 0), lines);
        Ok(())
    }

    fn route_graph(&mut self) -> Walk {
        let (way, level) = self.place();
        let (cursor, oem) = (&mut self.cursor, self.dialect.oem);
        let start = cursor.skip(4)?; // The length of the lap.
        let node_count = cursor.count(24, "nodes")?;
        let arc_count = cursor.count(20, "arcs")?;
        let mut branches = 0;
        if !oem {
            branches = cursor.count(12, "branches")?;
            cursor.word()?; // The total of items in the inner lists.
        }
        let (mut nodes, mut arcs) = (List::default(), List::default());
        for _ in 0..node_count {
            let head = VECTOR + if oem { 4 } else { 8 };
            let at = cursor.skip(head)?;
            let arriving_at = cursor.list(4, "arcs")?.end();
            cursor.list(4, "arcs")?;
            let parts = [at + head, arriving_at, start];
            nodes
                .records
                .push(Record::new(at..cursor.at, head, 0, parts));
        }
        for _ in 0..arc_count {
            let at = cursor.skip(8)?;
            cursor.list(4, "racing lines")?;
            let parts = [at + 8, cursor.skip(4)?, 0];
            cursor.list(4, "distances")?;
            arcs.records.push(Record::new(at..cursor.at, 8, 0, parts));
        }
        let graph = Graph {
            start,
            branches: cursor.run(branches, 12)?,
        };
        self.index.graphs.insert((way, level), graph);
        self.index.lists.insert(Id::Node(way, level, 0), nodes);
        self.index.lists.insert(Id::Arc(way, level, 0), arcs);
        Ok(())
    }

    pub(super) fn rivals(&mut self) -> Walk {
        self.cursor.text()?;
        self.rivals_of_next_level()
    }

    fn rivals_of_next_level(&mut self) -> Walk {
        let mut list = List::default();
        self.optional(|walker| walker.shelf(&mut list, None, (14, 0, "rivals"), Self::rival))?;
        let mut firsts = Level::ALL.into_iter().map(|level| Id::Rival(level, 0));
        if let Some(first) = firsts.find(|first| !self.index.lists.contains_key(first)) {
            self.index.lists.insert(first, list);
        }
        Ok(())
    }

    fn rival(&mut self) -> Walk<Record> {
        let cursor = &mut self.cursor;
        let start = cursor.at;
        cursor.text()?;
        let skill_at = cursor.skip(8)?;
        cursor.text()?;
        let parts = [start, skill_at, cursor.at];
        cursor.list(12, "attacks")?;
        Ok(Record::new(start..cursor.at, 0, 0, parts))
    }
}
