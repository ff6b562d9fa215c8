//! The sections about the race: triggers, start slots, racing lines, route graphs and rivals.

use super::{Direction, RacingLines, cursor::Walk, walker::Walker};
use crate::bytes::VECTOR;

impl Walker<'_> {
    pub(super) fn repair_zones(&mut self) -> Walk {
        self.cursor.list(68, "repair zones")?;
        self.cursor.word().map(drop)
    }

    pub(super) fn pits(&mut self) -> Walk {
        self.cursor.list(VECTOR, "pits")?;
        self.cursor.word().map(drop)
    }

    /// A direction up to the end of its easy level.
    pub(super) fn direction(&mut self) -> Walk {
        self.index.directions.push(Direction::default());
        self.times()?;
        self.optional(Self::triggers)?;
        self.start_slots()?;
        self.level()
    }

    fn note_in_direction(&mut self, note: impl FnOnce(&mut Direction)) {
        if let Some(direction) = self.index.directions.last_mut() {
            note(direction);
        }
    }

    pub(super) fn times(&mut self) -> Walk {
        self.cursor.skip(56).map(drop)
    }

    pub(super) fn triggers(&mut self) -> Walk {
        self.cursor.steps()?;
        self.cursor.list(68, "planes")?;
        if !self.dialect.oem {
            let checkpoints = self.cursor.list(32, "checkpoints")?;
            self.note_in_direction(|direction| direction.checkpoints = checkpoints);
        }
        self.cursor.steps()?;
        for _ in 0..self.cursor.count(5, "phases")? {
            self.cursor.text()?;
            self.cursor.word()?;
        }
        Ok(())
    }

    pub(super) fn start_slots(&mut self) -> Walk {
        let slots = self.cursor.list(3 * VECTOR, "start slots")?;
        self.note_in_direction(|direction| direction.start_slots = slots);
        Ok(())
    }

    pub(super) fn level(&mut self) -> Walk {
        self.cursor.text()?;
        self.optional(Self::racing_lines)?;
        self.optional(Self::route_graph)?;
        if self.dialect.oem {
            self.optional(Self::rival_list)?;
        }
        Ok(())
    }

    fn racing_lines(&mut self) -> Walk {
        let cursor = &mut self.cursor;
        if self.dialect.oem {
            cursor.list(4, "words before the racing lines")?;
        }
        let points = cursor.list(VECTOR, "points")?;
        let count = cursor.count(4, "stretches")?;
        let stretches = (0..count).map(|_| cursor.list(16, "racing lines"));
        let stretches = stretches.collect::<Walk<_>>()?;
        if cursor.text()?.is("PLANS CONTRAINTES") {
            cursor.list(12, "rules")?;
        }
        let lines = RacingLines { points, stretches };
        self.note_in_direction(|direction| direction.racing_lines.push(lines));
        Ok(())
    }

    fn route_graph(&mut self) -> Walk {
        let (cursor, oem) = (&mut self.cursor, self.dialect.oem);
        cursor.word()?; // The length of the lap.
        let nodes = cursor.count(24, "nodes")?;
        let arcs = cursor.count(20, "arcs")?;
        let mut branches = 0;
        if !oem {
            branches = cursor.count(12, "branches")?;
            cursor.word()?; // The total of items in the inner lists.
        }
        for _ in 0..nodes {
            cursor.skip(VECTOR + if oem { 4 } else { 8 })?;
            cursor.list(4, "arcs")?;
            cursor.list(4, "arcs")?;
        }
        for _ in 0..arcs {
            cursor.skip(8)?;
            cursor.list(4, "racing lines")?;
            cursor.word()?;
            cursor.list(4, "distances")?;
        }
        cursor.run(branches, 12).map(drop)
    }

    pub(super) fn rivals(&mut self) -> Walk {
        self.cursor.text()?;
        self.optional(Self::rival_list)
    }

    fn rival_list(&mut self) -> Walk {
        let cursor = &mut self.cursor;
        for _ in 0..cursor.count(14, "rivals")? {
            cursor.text()?;
            cursor.skip(8)?;
            cursor.text()?;
            cursor.list(12, "attacks")?;
        }
        Ok(())
    }
}
