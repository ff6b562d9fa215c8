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
        let states = self.nodes.len() * HEADINGS;
        // A state is a node and a heading. A cost of 0 marks one that was never reached.
        let (mut costs, mut previous) = (vec![0.0_f32; states], vec![0_u32; states]);
        let (mut done, mut open) = (vec![false; states], BinaryHeap::new());
        // Several arrivals may leave a node by one heading, and only the cheapest is followed.
        let mut departures = vec![0.0_f32; states];
        for heading in journey.heading.map_or(0..HEADINGS, |it| it..it + 1) {
            let state = journey.start * HEADINGS + heading;
            (costs[state], previous[state]) = (1.0, state as u32);
            open.push(Reverse((0, state as u32)));
        }
        while let Some(Reverse((_, state))) = open.pop() {
            let state = state as usize;
            let (node, heading) = (state / HEADINGS, state % HEADINGS);
            if std::mem::replace(&mut done[state], true) {
                continue;
            }
            if (journey.is_goal)(node, heading) {
                let back = |&it: &usize| Some(previous[it] as usize).filter(|&back| back != it);
                let states = std::iter::successors(Some(state), back);
                let mut path = Vec::from_iter(states.map(|it| survey.place(it / HEADINGS)));
                path.reverse();
                return Some((path, node));
            }
            for &(heading, turn_cost) in &turns[heading] {
                let leaving = costs[state] + turn_cost as f32;
                let cheapest = &mut departures[node * HEADINGS + heading];
                if *cheapest != 0.0 && *cheapest <= leaving {
                    continue;
                }
                *cheapest = leaving;
                for (to, cost) in self.moves(journey, node, heading).into_iter().flatten() {
                    let (next, cost) = (to * HEADINGS + heading, leaving + cost as f32);
                    if !done[next] && (costs[next] == 0.0 || cost < costs[next]) {
                        (costs[next], previous[next]) = (cost, state as u32);
                        let ahead = survey.place(to).distance(journey.aim)
                            * (1.0 + journey.care * USUAL_COST);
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
    fn moves(&self, journey: &Journey, from: usize, heading: usize) -> [Option<(usize, f64)>; 2] {
        let Some(to) = self.step(journey, from, heading) else {
            return [None; 2];
        };
        let length = offset(heading).length() * self.survey.cell;
        let ((start, start_cost), (end, end_cost)) = (self.nodes[from], self.nodes[to]);
        let steepness = (end - start).abs() / (length * journey.limits.gradient);
        let climb = match steepness <= 1.0 {
            true => steepness * steepness,
            false => 1.0 + EARTHWORK_COST * (steepness - 1.0),
        };
        let ground = journey.care * ((start_cost + end_cost) / 2.0 + climb);
        let step = (to, length * (1.0 + ground + journey.repulsion[to]));
        let span = (steepness > 1.0).then(|| self.span(journey, from, heading, end > start));
        [Some(step), span.flatten()]
    }

    /// Goes straight on until the ground is back within the steepest gradient.
    fn span(
        &self,
        journey: &Journey,
        from: usize,
        heading: usize,
        is_tunnel: bool,
    ) -> Option<(usize, f64)> {
        let profile = self.survey.land.profile();
        let price = match is_tunnel {
            true => profile.tunnel_cost,
            false => profile.bridge_cost,
        };
        let cells = offset(heading).length();
        let (length, start) = (cells * self.survey.cell, self.nodes[from].0);
        let (mut node, mut cost) = (from, 0.0);
        for steps in 1..=(LONGEST_SPAN / cells) as u32 {
            node = self.step(journey, node, heading)?;
            cost += length * (1.0 + journey.care * price + journey.repulsion[node]);
            let rise = self.nodes[node].0 - start;
            let beyond = if is_tunnel { rise } else { -rise };
            if beyond <= journey.limits.gradient * length * f64::from(steps) {
                let is_level = rise.abs() <= journey.limits.gradient * length * f64::from(steps);
                return is_level.then_some((node, cost));
            }
        }
        None
    }

    fn step(&self, journey: &Journey, from: usize, heading: usize) -> Option<usize> {
        (self.survey.step(from, STEPS[heading])).filter(|&to| journey.repulsion[to].is_finite())
    }
}
