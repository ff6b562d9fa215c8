//! Times a map's route by its gates.

use chicane_scene::{DVec3, Direction, Gate, Id, Medal, Timing};

use crate::{Laps, penalties::Penalties};

/// How far outside a gate the middle of the car may pass: half of the car's width.
const MARGIN_METRES: f64 = 1.0;
/// The steepest bank on which a level gate still reaches down to the low side of the road.
const STEEPEST_BANK: f64 = 0.5;
/// A car that stands no further than this past the start of an open route has started.
const HEAD_START_METRES: f64 = 10.0;

/// One whole run of a route, or one lap of a circuit. Times are whole thousandths of a second.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Finish {
    /// From the start gate to the stop gate, with any penalty.
    pub seconds: f64,
    /// How long each stage took. The last ends at the stop gate.
    pub stage_seconds: Vec<f64>,
    /// `None` if it was too slow even to count as finished.
    pub medal: Option<Medal>,
    /// What the skipped tiles added.
    pub penalty_seconds: f64,
    /// The tiles that it skipped, in driving order.
    pub skipped: Vec<Id>,
}

impl Finish {
    /// Whether it took no short cut.
    pub fn is_valid(&self) -> bool {
        self.skipped.is_empty()
    }
}

/// How a car is doing on a map's route. The clock itself is [`Laps::current`].
#[derive(Clone, Debug)]
pub struct Timer {
    route: usize,
    direction: Direction,
    /// Turned round already, in reverse.
    timing: Timing,
    pub(crate) start: Gate,
    stop: Gate,
    metre: f64,
    is_running: bool,
    passed: Vec<bool>,
    /// The clock at the end of each stage so far.
    splits: Vec<f64>,
    last_stage: Option<(usize, f64)>,
    finishes: Vec<Finish>,
    missed: Option<u32>,
    /// Whether the latest lap did not count.
    pub(crate) is_void: bool,
    /// On a grid's route.
    penalties: Option<Penalties>,
    /// Whether the car has come to the end of a road that has no finish.
    pub(crate) is_at_dead_end: bool,
    /// The numbers of the gates that count when their shape is entered, from any side, and whether
    /// the next move enters each.
    pub(crate) entered: Vec<(u32, bool)>,
}

fn thousandths(seconds: f64) -> f64 {
    (seconds * 1000.0).round() / 1000.0
}

/// The middle of a gate's underside, and the way through it.
pub(crate) fn threshold(gate: &Gate) -> (DVec3, DVec3) {
    let [left, right, _, top] = gate.corners;
    let ahead = (top - left).cross(right - left).normalize_or_zero();
    (left.midpoint(right), ahead)
}

impl Timer {
    /// `None` if the route lacks a start or a stop.
    pub(crate) fn new(
        timing: &Timing,
        route: usize,
        direction: Direction,
        metre: f64,
        penalties: Option<Penalties>,
    ) -> Option<Self> {
        let mut timing = timing.clone();
        if direction == Direction::Reverse {
            (timing.start, timing.stop) = (timing.stop, timing.start);
            timing.checkpoints.reverse();
            let ends = timing.start.iter_mut().chain(&mut timing.stop);
            for gate in ends.chain(&mut timing.checkpoints) {
                gate.corners = [1, 0, 3, 2].map(|corner| gate.corners[corner]);
            }
        }
        Some(Self {
            route,
            direction,
            start: timing.start?,
            stop: timing.stop?,
            metre,
            is_running: false,
            passed: vec![false; timing.checkpoints.len()],
            splits: Vec::new(),
            last_stage: None,
            finishes: Vec::new(),
            missed: None,
            is_void: false,
            penalties,
            is_at_dead_end: false,
            entered: Vec::new(),
            timing,
        })
    }

    /// The route's place in [`Scene::routes`](chicane_scene::Scene::routes).
    pub fn route(&self) -> usize {
        self.route
    }

    /// The way that it is driven.
    pub fn direction(&self) -> Direction {
        self.direction
    }

    /// Whether it ends where it starts.
    pub fn is_circuit(&self) -> bool {
        self.timing.is_circuit()
    }

    /// The gate to head for: the start, then each required checkpoint, then the stop. In free
    /// order it is the first on the route's list that is still to be passed.
    pub fn next_gate(&self) -> Gate {
        match self.is_running {
            true => self.owed(self.passed.len()).unwrap_or(self.stop),
            false => self.start,
        }
    }

    /// How many checkpoints have been passed in this run, and how many there are.
    pub fn passed(&self) -> (usize, usize) {
        (
            self.passed.iter().filter(|&&it| it).count(),
            self.passed.len(),
        )
    }

    /// The stage that ended last, counted from 1, and how long it took.
    pub fn last_stage(&self) -> Option<(usize, f64)> {
        self.last_stage
    }

    /// Every whole run, in order.
    pub fn finishes(&self) -> &[Finish] {
        &self.finishes
    }

    /// The quickest of them.
    pub fn best(&self) -> Option<&Finish> {
        self.finishes
            .iter()
            .min_by(|a, b| a.seconds.total_cmp(&b.seconds))
    }

    /// The entity number of a required gate that the car has left out. It stays until the car
    /// next passes a required gate in its turn.
    pub fn missed(&self) -> Option<u32> {
        self.missed
    }

    /// Whether the route is that of a grid of tiles.
    pub fn is_on_tiles(&self) -> bool {
        self.penalties.is_some()
    }

    /// Whether it is a road of tiles that reaches no finish. It can be driven, but gives no time.
    pub fn is_unfinished(&self) -> bool {
        self.penalties.as_ref().is_some_and(|it| it.is_unfinished)
    }

    /// What the tiles that this run has skipped so far will add to it. The clock does not have it.
    pub fn penalty_seconds(&self) -> f64 {
        self.penalties.as_ref().map_or(0.0, |it| it.seconds)
    }

    /// Those tiles, in driving order. One that the car goes back for leaves the list.
    pub fn skipped(&self) -> &[Id] {
        self.penalties.as_ref().map_or(&[], |it| &it.skipped)
    }

    /// Whether an open route has been driven to its end.
    pub(crate) fn is_over(&self) -> bool {
        let has_ended = self.is_at_dead_end || !self.finishes.is_empty();
        !self.is_circuit() && !self.is_running && has_ended
    }

    /// The first required checkpoint before `index` that has not been passed.
    fn owed(&self, index: usize) -> Option<Gate> {
        let mut gates = self.timing.checkpoints.iter().zip(&self.passed).take(index);
        gates.find_map(|(gate, passed)| (gate.required && !passed).then_some(*gate))
    }

    /// Whether a point is within a gate, seen along the way through it.
    fn frames(&self, gate: &Gate, point: DVec3) -> bool {
        let [left, right, _, top] = gate.corners;
        let (offset, margin) = (point - left.midpoint(right), MARGIN_METRES * self.metre);
        let aside = offset.dot((right - left).normalize_or_zero()).abs();
        let height = offset.dot((top - left).normalize_or_zero());
        let slack = margin + STEEPEST_BANK * aside;
        aside <= left.distance(right) / 2.0 + margin
            && (-slack..=top.distance(left) + margin).contains(&height)
    }

    /// The share of a move that is left when it goes through a gate, and whether it goes forwards.
    fn crossing(&self, gate: &Gate, from: DVec3, to: DVec3) -> Option<(f64, bool)> {
        if let Some(&(_, is_entered)) = self.entered.iter().find(|it| it.0 == gate.number) {
            return is_entered.then_some((0.0, true));
        }
        let (middle, ahead) = threshold(gate);
        let (before, after) = ((from - middle).dot(ahead), (to - middle).dot(ahead));
        let left = after / (after - before);
        ((before > 0.0) != (after > 0.0) && self.frames(gate, to + (from - to) * left))
            .then_some((left, after > 0.0))
    }

    /// Notes where the car begins.
    pub(crate) fn stand(&mut self, laps: &mut Laps, position: DVec3) {
        let (middle, ahead) = threshold(&self.start);
        let past = (position - middle).dot(ahead) / self.metre;
        let is_just_past = past > 0.0 && past < HEAD_START_METRES;
        if !self.is_circuit() && is_just_past && self.frames(&self.start, position) {
            self.restart(laps, Some(0.0));
        }
    }

    /// Notes a reset. One that puts the car behind the start undoes its start.
    pub(crate) fn put_back(&mut self, laps: &mut Laps, [from, to]: [DVec3; 2]) {
        let crossing = self.crossing(&self.start, from, to);
        if matches!(crossing, Some((_, false))) && !self.passed.contains(&true) {
            self.restart(laps, None);
        }
    }

    pub(crate) fn restart(&mut self, laps: &mut Laps, clock: Option<f64>) {
        (laps.current, self.is_running) = (clock, clock.is_some());
        self.passed.fill(false);
        self.splits.clear();
        self.penalties.iter_mut().for_each(Penalties::restart);
    }

    /// Notes a move of the car that took `seconds`.
    pub(crate) fn pass(&mut self, laps: &mut Laps, [from, to]: [DVec3; 2], seconds: f64) {
        laps.current = laps.current.map(|clock| clock + seconds);
        let mut cancels = self.timing.cancels.iter();
        if self.is_running && cancels.any(|gate| self.crossing(gate, from, to).is_some()) {
            self.restart(laps, None);
        }
        if let Some(clock) = laps.current {
            self.penalties.iter_mut().for_each(|it| it.pass([from, to]));
            let checkpoint = self.checkpoint([from, to], |left| clock - left * seconds);
            // A route may go through its own start or stop on the way, as a checkpoint.
            if checkpoint.is_some_and(|it| [self.start.number, self.stop.number].contains(&it)) {
                return;
            }
            if let Some((left, true)) = self.crossing(&self.stop, from, to) {
                self.finish(laps, clock - left * seconds);
            }
        }
        // Once a checkpoint is passed, the way may lead through the start again.
        let is_under_way = self.is_running && self.passed.contains(&true);
        if let Some((left, is_forwards)) = self.crossing(&self.start, from, to)
            && !is_under_way
        {
            self.restart(laps, is_forwards.then_some(left * seconds));
        }
    }

    /// Counts the checkpoint that a move goes through, either way, and returns its gate's number.
    fn checkpoint(&mut self, [from, to]: [DVec3; 2], clock: impl Fn(f64) -> f64) -> Option<u32> {
        let in_order = self.timing.in_order;
        let latest = self.passed.iter().rposition(|&it| it).filter(|_| in_order);
        let mut counted = None;
        for index in latest.map_or(0, |it| it + 1)..self.passed.len() {
            let gate = self.timing.checkpoints[index];
            let is_new = !self.passed[index] && counted != Some(gate.number);
            let Some((left, _)) = self.crossing(&gate, from, to).filter(|_| is_new) else {
                continue;
            };
            if let Some(owed) = self.owed(index).filter(|_| in_order) {
                self.missed = Some(owed.number);
                break;
            }
            (self.passed[index], counted) = (true, Some(gate.number));
            self.missed = self.missed.filter(|_| !gate.required);
            if gate.ends_stage {
                self.end_stage(clock(left));
            }
        }
        counted
    }

    fn end_stage(&mut self, clock: f64) {
        let (began, clock) = (self.splits.last().copied(), thousandths(clock));
        self.splits.push(clock);
        self.last_stage = Some((self.splits.len(), thousandths(clock - began.unwrap_or(0.0))));
    }

    fn finish(&mut self, laps: &mut Laps, clock: f64) {
        if self.is_unfinished() {
            self.is_at_dead_end = true;
            return self.restart(laps, None);
        }
        self.penalties.iter_mut().for_each(Penalties::finish);
        let clock = clock + self.penalty_seconds();
        self.missed = self.owed(self.passed.len()).map(|gate| gate.number);
        // On an open route the clock runs on, and the driver may go back for the gate.
        self.is_void = self.missed.is_some() && self.is_circuit();
        if self.missed.is_none() {
            self.end_stage(clock);
            let begins = [0.0].iter().chain(&self.splits);
            let stages = self.splits.iter().zip(begins);
            let seconds = thousandths(clock);
            laps.finished.push(seconds);
            self.finishes.push(Finish {
                seconds,
                stage_seconds: stages
                    .map(|(end, begin)| thousandths(end - begin))
                    .collect(),
                medal: self.timing.medals.earned(seconds),
                penalty_seconds: thousandths(self.penalty_seconds()),
                skipped: self.skipped().to_vec(),
            });
        }
        if self.missed.is_none() || self.is_void {
            self.restart(laps, None);
        }
    }
}
