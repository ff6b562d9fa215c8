//! A* over the survey's nodes and 16 headings, after Galin and others, "Procedural Generation of
//! Roads" (2010). Costs are in metres of level road.

use std::{cmp::Reverse, collections::BinaryHeap};

use chicane_scene::DVec2;

use super::{Limits, survey::Survey};
use crate::Biome;

pub(super) const HEADINGS: usize = 16;
#[rustfmt::skip]
pub(super) const STEPS: [[isize; 2]; HEADINGS] = [
    [1, 0], [2, 1], [1, 1], [1, 2], [0, 1], [-1, 2], [-1, 1], [-2, 1],
    [-1, 0], [-2, -1], [-1, -1], [-1, -2], [0, -1], [1, -2], [1, -1], [2, -1],
];
const HEIGHT_COST: f64 = 400.0;
const BEACH_COST: f64 = 15.0;
/// What a metre costs for each time that the ground exceeds the steepest gradient.
const EARTHWORK_COST: f64 = 18.0;
/// What the ground is expected to add to each metre that lies ahead. Expecting nothing would find
/// the very cheapest path, but only after flooding the land.
const USUAL_COST: f64 = 4.5;
/// The longest straight bridge or tunnel, in cells.
const LONGEST_SPAN: f64 = 44.0;
/// Smoothing tightens a turn, so the search keeps this much wider.
const TURN_MARGIN: f64 = 1.2;

/// A heading's step, in cells.
pub(super) fn offset(heading: usize) -> DVec2 {
    DVec2::from(STEPS[heading].map(|it| it as f64))
}

/// A node's column and row, which a search keeps to spare itself the division.
type Cell = [usize; 2];

/// What is known of a node and a heading. A cost of 0 marks what has not happened.
#[derive(Clone, Copy, Default)]
struct State {
    cost: f32,
    /// Several arrivals may leave a node by one heading, and only the cheapest is followed.
    departure: f32,
    previous: u32,
    is_done: bool,
}

/// The states of the nodes that a search has reached, which are few of all.
struct States {
    /// For each node, its place in `reached`, counted from 1.
    places: Vec<u32>,
    reached: Vec<[State; HEADINGS]>,
}

impl States {
    fn new(nodes: usize) -> Self {
        Self {
            places: vec![0; nodes],
            reached: Vec::new(),
        }
    }

    fn at(&mut self, state: usize) -> &mut State {
        let place = &mut self.places[state / HEADINGS];
        if *place == 0 {
            self.reached.push([State::default(); HEADINGS]);
            *place = self.reached.len() as u32;
        }
        &mut self.reached[*place as usize - 1][state % HEADINGS]
    }
}

/// What a search knows of the ground: for each node, the height to drive at and a metre's cost.
pub(super) struct Ground<'a> {
    survey: &'a Survey<'a>,
    nodes: Vec<(f64, f64)>,
}

pub(super) struct Journey<'a> {
    pub start: usize,
    /// The heading that it arrives at `start` with, if that matters.
    pub heading: Option<usize>,
    /// Whether it may end at a node with a heading.
    pub is_goal: &'a dyn Fn(usize, usize) -> bool,
    /// Where the nearest goal is.
    pub aim: DVec2,
    /// Added to a metre's cost at each node. Infinity forbids it.
    pub repulsion: &'a [f64],
    pub limits: Limits,
    /// How much the ground counts: 1 in full, and 0 gives the simplest curve.
    pub care: f64,
}

impl<'a> Ground<'a> {
    pub fn new(survey: &'a Survey) -> Self {
        let nodes = survey.samples.iter().enumerate().map(|(node, sample)| {
            let altitude = survey.altitude(node);
            let cost = match sample.biome {
                Biome::Sea | Biome::Ice => survey.land.profile().bridge_cost,
                Biome::Beach => BEACH_COST,
                _ => HEIGHT_COST * altitude * altitude * altitude,
            };
            (sample.height.max(sample.sea_level), cost)
        });
        let nodes = nodes.collect();
        Self { survey, nodes }
    }

    /// The places of the cheapest path, from its start to its goal, and the goal's node.
    pub fn search(&self, journey: &Journey) -> Option<(Vec<DVec2>, usize)> {
        let (survey, turns) = (self.survey, self.turns(journey.limits));
        let (mut states, mut open) = (States::new(self.nodes.len()), BinaryHeap::new());
        for heading in journey.heading.map_or(0..HEADINGS, |it| it..it + 1) {
            let state = journey.start * HEADINGS + heading;
            (states.at(state).cost, states.at(state).previous) = (1.0, state as u32);
            open.push(Reverse((0, state as u32)));
        }
        while let Some(Reverse((_, state))) = open.pop() {
            let state = state as usize;
            let (node, heading) = (state / HEADINGS, state % HEADINGS);
            if std::mem::replace(&mut states.at(state).is_done, true) {
                continue;
            }
            if (journey.is_goal)(node, heading) {
                let back =
                    |&it: &usize| Some(states.at(it).previous as usize).filter(|&back| back != it);
                let states = std::iter::successors(Some(state), back);
                let mut path = Vec::from_iter(states.map(|it| survey.place(it / HEADINGS)));
                path.reverse();
                return Some((path, node));
            }
            let (arrival, from) = (
                states.at(state).cost,
                [node % survey.side, node / survey.side],
            );
            for &(heading, turn_cost) in &turns[heading] {
                let leaving = arrival + turn_cost as f32;
                let cheapest = &mut states.at(node * HEADINGS + heading).departure;
                if *cheapest != 0.0 && *cheapest <= leaving {
                    continue;
                }
                *cheapest = leaving;
                for (to, cost) in self.moves(journey, from, heading).into_iter().flatten() {
                    let (next, cost) = (self.node(to) * HEADINGS + heading, leaving + cost as f32);
                    let known = states.at(next);
                    if !known.is_done && (known.cost == 0.0 || cost < known.cost) {
                        (known.cost, known.previous) = (cost, state as u32);
                        let place = (DVec2::from(to.map(|it| it as f64)) + 0.5) * survey.cell;
                        let ahead = place.distance(journey.aim) * (1.0 + journey.care * USUAL_COST);
                        let whole = cost + ahead as f32;
                        // The bits of positive numbers are in their order.
                        open.push(Reverse((whole.to_bits(), next as u32)));
                    }
                }
            }
        }
        None
    }

    /// For each heading, those that may follow it, and what the turn costs.
    fn turns(&self, limits: Limits) -> [Vec<(usize, f64)>; HEADINGS] {
        let cell = self.survey.cell;
        std::array::from_fn(|from| {
            let near = (HEADINGS - 2..=HEADINGS + 2).map(|by| (from + by) % HEADINGS);
            let allowed = near.filter_map(|to| {
                let (a, b) = (offset(from), offset(to));
                let angle = libm::atan2(a.perp_dot(b), a.dot(b)).abs();
                let arc = cell * (a.length() + b.length()) / 2.0;
                (arc >= angle * limits.turn_radius * TURN_MARGIN)
                    .then_some((to, 0.5 * limits.width * cell * angle * angle))
            });
            allowed.collect()
        })
    }

    /// One step over the ground and, where that is too steep, a bridge or tunnel in its stead.
    fn moves(&self, journey: &Journey, from: Cell, heading: usize) -> [Option<(Cell, f64)>; 2] {
        let Some(to) = self.step(journey, from, heading) else {
            return [None; 2];
        };
        let length = offset(heading).length() * self.survey.cell;
        let ((start, start_cost), (end, end_cost)) =
            (self.nodes[self.node(from)], self.nodes[self.node(to)]);
        let steepness = (end - start).abs() / (length * journey.limits.gradient);
        let climb = match steepness <= 1.0 {
            true => steepness * steepness,
            false => 1.0 + EARTHWORK_COST * (steepness - 1.0),
        };
        let ground = journey.care * ((start_cost + end_cost) / 2.0 + climb);
        let step = (
            to,
            length * (1.0 + ground + journey.repulsion[self.node(to)]),
        );
        let span = (steepness > 1.0).then(|| self.span(journey, from, heading, end > start));
        [Some(step), span.flatten()]
    }

    /// Goes straight on until the ground is back within the steepest gradient.
    fn span(
        &self,
        journey: &Journey,
        from: Cell,
        heading: usize,
        is_tunnel: bool,
    ) -> Option<(Cell, f64)> {
        let profile = self.survey.land.profile();
        let price = match is_tunnel {
            true => profile.tunnel_cost,
            false => profile.bridge_cost,
        };
        let cells = offset(heading).length();
        let (length, start) = (cells * self.survey.cell, self.nodes[self.node(from)].0);
        let (mut cell, mut cost) = (from, 0.0);
        for steps in 1..=(LONGEST_SPAN / cells) as u32 {
            cell = self.step(journey, cell, heading)?;
            let node = self.node(cell);
            cost += length * (1.0 + journey.care * price + journey.repulsion[node]);
            let rise = self.nodes[node].0 - start;
            let beyond = if is_tunnel { rise } else { -rise };
            if beyond <= journey.limits.gradient * length * f64::from(steps) {
                let is_level = rise.abs() <= journey.limits.gradient * length * f64::from(steps);
                return is_level.then_some((cell, cost));
            }
        }
        None
    }

    fn node(&self, [column, row]: Cell) -> usize {
        row * self.survey.side + column
    }

    fn step(&self, journey: &Journey, from: Cell, heading: usize) -> Option<Cell> {
        let to = [0, 1].map(|axis| from[axis].wrapping_add_signed(STEPS[heading][axis]));
        let is_inside = to[0] < self.survey.side && to[1] < self.survey.side;
        (is_inside && journey.repulsion[self.node(to)].is_finite()).then_some(to)
    }
}
