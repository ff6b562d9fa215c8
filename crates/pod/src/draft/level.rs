//! Writes what each difficulty has: racing lines, a route graph and rivals.

use chicane_scene::DVec3;

use super::Race;
use super::writer::{ABSENT, Writer, Written};

/// A driver that the computer plays.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Rival {
    /// The driver's name.
    pub name: String,
    /// How well the driver drives, on a scale that is not known.
    pub skill: i32,
    /// How the driver treats other cars.
    pub temper: Temper,
    /// The number of the car.
    pub car: u32,
}

/// How a [`Rival`] treats other cars.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
#[allow(missing_docs)]
pub enum Temper {
    #[default]
    Passive = 1,
    Defensive,
    Aggressive,
}

impl Writer {
    pub(super) fn lines(&mut self, lines: &[Vec<DVec3>]) -> Written {
        self.count(lines.iter().map(Vec::len).sum());
        for &point in lines.iter().flatten() {
            self.vector(point)?;
        }
        self.count(lines.len());
        let mut first = 0;
        for line in lines {
            if line.len() > i16::MAX as usize {
                return self.refuse_count("points in a racing line", line.len(), "at most 32767");
            }
            // One line in the stretch, at the lowest skill level and with no constraint.
            self.words([1, 1]);
            self.count(line.len());
            self.count(first);
            self.zeros(1);
            first += line.len();
        }
        // No rules at planes.
        self.text(ABSENT)
    }

    /// A ring with no branches, in which each stretch is an arc.
    pub(super) fn graph(&mut self, race: &Race) -> Written {
        let count = race.lines.len();
        self.expect_count("nodes", race.nodes.len(), count)?;
        let points = race.lines.concat();
        // The distance left in the lap at each point, and then at its end.
        let mut left = vec![0.0; points.len() + 1];
        for (index, point) in points.iter().enumerate().rev() {
            left[index] = left[index + 1] + point.distance(points[(index + 1) % points.len()]);
        }
        let mut first = 0;
        let runs = Vec::from_iter(race.lines.iter().map(|line| {
            first += line.len();
            first - line.len()..first
        }));

        self.fixed(left[0])?;
        // The last number is the total of items in the lists of the nodes and arcs.
        for total in [count, count, 0, 3 * count + points.len()] {
            self.count(total);
        }
        // Nodes and arcs name each other from 1.
        let name = |index: usize| (index % count) as i32 + 1;
        for (index, &node) in race.nodes.iter().enumerate() {
            self.vector(node)?;
            self.fixed(left[runs[index].start])?;
            self.words([-1, 1, name(index), 1, name(index + count - 1)]);
        }
        for (index, run) in runs.into_iter().enumerate() {
            self.words([name(index), name(index + 1), 1, index as i32, index as i32]);
            self.count(run.len());
            left[run].iter().try_for_each(|&left| self.fixed(left))?;
        }
        Ok(())
    }

    pub(super) fn rivals(&mut self, rivals: &[Rival]) -> Written {
        if !self.optional("track.lev", !rivals.is_empty())? {
            return Ok(());
        }
        self.count(rivals.len());
        for rival in rivals {
            self.text(&rival.name)?;
            self.words([rival.skill, rival.temper as i32]);
            self.text(&rival.car.to_string())?;
            // No attacks.
            self.zeros(1);
        }
        Ok(())
    }
}
