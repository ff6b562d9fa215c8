//! Writes the action table, and the race in both directions.

use chicane_scene::DVec3;

use super::writer::{ABSENT, Writer, Written};
use super::{Action, Draft, Race};

const DIFFICULTIES: [&str; 3] = ["EASY", "NORMAL", "HARD"];

impl Action {
    fn name(self) -> &'static str {
        match self {
            Self::Lap => "P-Chrono Tour",
            Self::LapBackwards => "N-Chrono Tour",
            Self::Split => "P-Chrono Inter",
            Self::SplitBackwards => "N-Chrono Inter",
            Self::EnterTunnel => "Tunnel Entree",
            Self::LeaveTunnel => "Tunnel Sortie",
        }
    }
}

/// The actions in use, sorted by name as the table must be.
pub(super) fn actions(draft: &Draft) -> Vec<Action> {
    let mut actions: Vec<Action> = chains(&draft.forward)
        .chain(chains(&draft.reverse))
        .flatten()
        .copied()
        .collect();
    actions.sort_by_key(|action| action.name());
    actions.dedup();
    actions
}

fn chains(race: &Race) -> impl Iterator<Item = &Vec<Action>> {
    race.planes
        .iter()
        .flat_map(|plane| [&plane.along, &plane.against])
}

/// A race with no racing lines has no difficulties to name.
fn difficulties(race: &Race) -> [&'static str; 3] {
    DIFFICULTIES.map(|name| if race.lines.is_empty() { "" } else { name })
}

impl Writer {
    /// The prologue, the action table and the empty lists of macros.
    pub(super) fn prologue(&mut self, actions: &[Action]) -> Written {
        self.words([3, 0]);
        self.count(actions.len());
        // None of our actions takes parameters.
        self.zeros(1);
        for action in actions {
            self.text(action.name())?;
            self.zeros(2);
        }
        self.zeros(7);
        Ok(())
    }

    /// Both directions and the lists of rivals, with offsets 1 to 8.
    pub(super) fn races(&mut self, draft: &Draft, actions: &[Action]) -> Written {
        self.place = "forward race".into();
        self.race(&draft.forward, actions)?;
        self.mark_offset();
        self.place = "reverse race".into();
        self.race(&draft.reverse, actions)?;
        for difficulty in difficulties(&draft.forward) {
            self.mark_offset();
            self.text(difficulty)?;
            self.text(ABSENT)?;
        }
        Ok(())
    }

    fn race(&mut self, race: &Race, actions: &[Action]) -> Written {
        // No lap or split times are set.
        self.zeros(14);
        let has_triggers = !race.planes.is_empty() || !race.checkpoints.is_empty();
        if self.optional("track.bal", has_triggers)? {
            self.triggers(race, actions)?;
        }
        self.count(race.slots.len());
        for slot in &race.slots {
            self.vector(slot.position)?;
            self.direction(slot.heading)?;
            self.direction(DVec3::Z.cross(slot.heading))?;
        }
        for (level, difficulty) in difficulties(race).into_iter().enumerate() {
            if level > 0 {
                self.mark_offset();
            }
            self.text(difficulty)?;
            if self.optional("track.lev", !race.lines.is_empty())? {
                self.lines(&race.lines)?;
            }
            // The route graph.
            self.text(ABSENT)?;
        }
        Ok(())
    }

    fn triggers(&mut self, race: &Race, actions: &[Action]) -> Written {
        self.count(chains(race).map(Vec::len).sum());
        let mut firsts = Vec::new();
        let mut step = 0;
        for chain in chains(race) {
            firsts.push(if chain.is_empty() { -1 } else { step });
            for (place, action) in chain.iter().enumerate() {
                step += 1;
                self.count(actions.partition_point(|other| other.name() < action.name()));
                self.words([0, if place + 1 < chain.len() { step } else { -1 }]);
            }
        }

        self.count(race.planes.len());
        for (plane, firsts) in race.planes.iter().zip(firsts.chunks(2)) {
            for corner in plane.corners {
                self.vector(corner)?;
            }
            self.direction(super::scenery::newell(&plane.corners))?;
            self.words(firsts.iter().copied());
        }

        self.count(race.checkpoints.len());
        for checkpoint in &race.checkpoints {
            self.index("plane", checkpoint.plane, race.planes.len())?;
            self.bytes(
                [1, checkpoint.distance]
                    .into_iter()
                    .flat_map(i16::to_le_bytes),
            );
            for &end in &race.planes[checkpoint.plane].corners[..2] {
                self.vector(end)?;
            }
        }
        // No phases, and so no steps for them.
        self.zeros(2);
        Ok(())
    }

    fn lines(&mut self, lines: &[Vec<DVec3>]) -> Written {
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
}
