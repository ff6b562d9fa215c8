//! Gives a line its heights, and finds where it is a bridge or a tunnel.

use super::{City, Road, RoadPoint, Structure, Tier, curve::Curve, survey::least};
use crate::{Land, Sample};

/// The share of the steepest gradient that the highway and a lesser road use. The rest is for the
/// spline that will join the points, and for laying that on a junction.
const GRADIENT_MARGINS: [f64; 2] = [0.95, 0.9];
/// For how many points a road climbs gently as it leaves a junction.
const RAMP: usize = 4;
/// How many levels a road may climb from one point to the next.
const REACH: usize = 2;
/// How far a road stays above the sea: on a bridge, and on land.
const CLEARANCE: [f64; 2] = [3.5, 1.0];
/// Past this cost, a deeper cutting is a tunnel and a higher bank a bridge, and costs little more.
const STRUCTURE_COST: f64 = 14.0;
/// What each metre costs that a lesser road ends above or below its town.
const LANDING_COST: f64 = 1000.0;

/// The heights of a road's first points, of which there is at least one.
pub(super) struct Anchor {
    pub heights: Vec<f64>,
}

/// The road along `curve` that moves the least earth and is nowhere too steep.
pub(super) fn grade(
    land: &Land,
    cities: &[City],
    curve: &Curve,
    tier: Tier,
    anchor: Anchor,
) -> Road {
    let limits = tier.limits(land.profile());
    let mut ground = Vec::from_iter(curve.points.iter().map(|&at| {
        let is_near = |city: &City| city.position.truncate().distance(at) < city.radius / 2.0;
        (land.sample(at.x, at.y), cities.iter().any(is_near))
    }));
    if curve.closed {
        ground.push(ground[0]);
    }
    let shortest = (curve.sides().map(|(from, to)| from.distance(to))).fold(f64::MAX, f64::min);
    let margin = GRADIENT_MARGINS[usize::from(!curve.closed)];
    let level = margin * limits.gradient * shortest / REACH as f64;
    let mut heights = cheapest_heights(&ground, level, &anchor, curve.closed);
    heights.truncate(curve.points.len());
    let held = anchor.heights.len();
    heights[..held].copy_from_slice(&anchor.heights);
    // A wider road is a faster one, and needs rounder crests.
    for _ in 0..(2.0 * limits.width) as u32 {
        heights = rounded(&heights, held, curve.closed);
    }
    let mut structures = structures(&ground, &heights);
    // A junction is open to the sky.
    for structure in structures
        .iter_mut()
        .take(if curve.closed { 0 } else { held })
    {
        if *structure == Structure::Tunnel {
            *structure = Structure::Ground;
        }
    }
    let points =
        (curve.points.iter().zip(heights).zip(structures)).map(|((at, z), structure)| RoadPoint {
            position: at.extend(z),
            width: limits.width,
            structure,
        });
    Road {
        tier,
        closed: curve.closed,
        points: points.collect(),
    }
}

pub(super) fn lowest(sample: &Sample) -> f64 {
    sample.sea_level + CLEARANCE[usize::from(!sample.biome.is_water())]
}

fn cost(height: f64, (sample, is_in_city): &(Sample, bool)) -> f64 {
    let flooded = (lowest(sample) - height).max(0.0);
    let away = (height - sample.height.max(lowest(sample))).abs();
    let earthwork = away * (0.5 + 0.15 * away);
    200.0 * flooded
        + match is_in_city {
            true => 20.0 * away + earthwork,
            false => earthwork.min(STRUCTURE_COST + 0.05 * away),
        }
}

/// Dynamic programming over heights that are a whole number of levels from the anchor's last.
fn cheapest_heights(
    ground: &[(Sample, bool)],
    level: f64,
    anchor: &Anchor,
    closed: bool,
) -> Vec<f64> {
    let (held, start) = (
        anchor.heights.len(),
        anchor.heights[anchor.heights.len() - 1],
    );
    let surface = ground.iter().map(|(it, _)| it.height.max(lowest(it)));
    let levels_to = |height: f64| {
        let levels = ((height - start).abs() / level).ceil() as usize;
        levels.min(REACH * ground.len())
    };
    let below = levels_to(surface.clone().fold(start, f64::min));
    let count = below + 1 + levels_to(surface.fold(start, f64::max));
    let height = |index: usize| start + (index as f64 - below as f64) * level;

    let mut costs = vec![f64::INFINITY; count];
    costs[below] = 0.0;
    let (mut climbs, last) = (Vec::<Vec<i8>>::new(), ground.len() - 1);
    for (point, ground) in ground.iter().enumerate().skip(1) {
        let reach = match point.checked_sub(held) {
            None => 0,
            Some(..RAMP) if !closed => 1,
            _ => REACH as i8,
        };
        // Only levels that the road can have climbed to, and in a loop can still come back from.
        let points_away = if closed {
            point.min(last - point)
        } else {
            point
        };
        let low = below.saturating_sub(REACH * points_away);
        let high = count.min(below + REACH * points_away + 1);
        let (mut next, mut row) = (vec![f64::INFINITY; count], vec![0; count]);
        next[low..high].copy_from_slice(&costs[low..high]);
        for by in (-reach..=reach).rev().filter(|&by| by != 0) {
            let first = low.max(by.max(0) as usize);
            let end = high.min(count.saturating_add_signed(by.into()));
            let (effort, from) = (
                0.3 * f64::from(by * by),
                first.wrapping_add_signed((-by).into()),
            );
            let targets = next.iter_mut().zip(&mut row).take(end).skip(first);
            for ((cheapest, climb), cost) in targets.zip(costs.get(from..).unwrap_or_default()) {
                let is_cheaper = cost + effort < *cheapest;
                *cheapest = if is_cheaper { cost + effort } else { *cheapest };
                *climb = if is_cheaper { by } else { *climb };
            }
        }
        for (to, total) in (low..high).zip(&mut next[low..high]) {
            *total += cost(height(to), ground);
        }
        costs = next;
        climbs.push(row);
    }
    let town = &ground[last].0;
    let ending = |&it: &usize| costs[it] + LANDING_COST * (height(it) - town.height).abs();
    let free_end = least(0..count, ending).filter(|_| !closed);
    let mut index = free_end.unwrap_or(below);
    let mut heights = vec![height(index)];
    for row in climbs.iter().rev() {
        index = index.saturating_add_signed(-isize::from(row[index]));
        heights.push(height(index));
    }
    heights.reverse();
    heights
}

/// Each new slope is a mean of old ones, so none gets steeper.
fn rounded(heights: &[f64], held: usize, closed: bool) -> Vec<f64> {
    let count = heights.len();
    let blend = |index: usize| {
        let [before, after] = match closed {
            true => [(index + count - 1) % count, (index + 1) % count],
            false if index < held || index + 1 == count => return heights[index],
            false => [index - 1, index + 1],
        };
        0.5 * heights[index] + 0.25 * (heights[before] + heights[after])
    };
    (0..count).map(blend).collect()
}

/// A tunnel or a bridge begins at a modest depth or height, but only where it reaches a great one.
fn structures(ground: &[(Sample, bool)], heights: &[f64]) -> Vec<Structure> {
    let kinds = ground.iter().zip(heights).map(|((sample, _), height)| {
        let above = height - sample.height;
        match above {
            _ if sample.biome.is_water() => (Structure::Bridge, true),
            4.0.. => (Structure::Bridge, above > 8.0),
            ..-8.0 => (Structure::Tunnel, above < -11.0),
            _ => (Structure::Ground, true),
        }
    });
    let kinds = Vec::from_iter(kinds);
    let runs = kinds.chunk_by(|a, b| a.0 == b.0).flat_map(|run| {
        let is_long = run.len() >= 4 || run[0].0 != Structure::Tunnel;
        let is_needed = is_long && run.iter().any(|it| it.1);
        (run.iter()).map(move |it| if is_needed { it.0 } else { Structure::Ground })
    });
    runs.collect()
}
