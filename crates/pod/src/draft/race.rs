//! Writes the action table, and the race in both directions.

use chicane_scene::DVec3;

use super::writer::{Writer, Written};
use super::{Action, Draft, Race, Time};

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
        self.place = "rivals".into();
        for (difficulty, rivals) in difficulties(&draft.forward).into_iter().zip(&draft.rivals) {
            self.mark_offset();
            self.text(difficulty)?;
            self.rivals(rivals)?;
        }
        Ok(())
    }

    fn race(&mut self, race: &Race, actions: &[Action]) -> Written {
        self.times(race)?;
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
            if self.optional("track.lev", !race.nodes.is_empty())? {
                self.graph(race)?;
            }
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

    fn times(&mut self, race: &Race) -> Written {
        const SPLITS: usize = 5;
        if race.splits.len() > SPLITS {
            return self.refuse_count("split times", race.splits.len(), "at most 5");
        }
        for (times, room) in [(race.lap.as_slice(), 1), (&race.splits, SPLITS)] {
            self.words([(!times.is_empty()).into()]);
            for seconds in [|time: &Time| time.least, |time: &Time| time.average] {
                times.iter().try_for_each(|it| self.fixed(seconds(it)))?;
                self.zeros(room - times.len());
            }
        }
        Ok(())
    }
}
