//! Chooses the few points of a blueprint's road that become its handles.
//!
//! Each point has a wanted spacing. Wherever the spline strays or breaks a limit, that shrinks and
//! the handles are placed again. It changes gently along the road, since a short stretch beside a
//! long one makes the spline wobble.

use std::sync::Arc;

use chicane_map::{
    Source,
    compile::road::Spline,
    source::{self, Handle, Shape, Sides},
};
use chicane_scene::DVec3;
use chicane_terrain::{Limits, Road, RoadPoint, Structure, Tier};

use super::rounded;

/// The most points from one handle to the next.
const WIDEST_SPACING: f64 = 32.0;
/// How much the spacing may grow from one point to the next.
const GROWTH: f64 = 0.4;
/// What is left of a stretch's spacing each time that it fails.
const SHRINKAGE: f64 = 0.85;
const MOST_ROUNDS: usize = 40;
/// How far the spline may be from the blueprint: sideways, and in height.
const TOLERANCE_METRES: [f64; 2] = [2.0, 0.6];
/// How often the spline is measured, and the share of each limit that it may use there.
const STEP_METRES: f64 = 1.5;
const MARGIN: f64 = 0.995;

/// Gives the first of `pieces` the shape of `road`, and joins it to the second.
pub(super) fn fit(source: &mut Source, pieces: (u32, Option<u32>), road: &Road, limits: Limits) {
    let (piece, parent) = pieces;
    let mut points = road.points.clone();
    points.extend(road.points.first().filter(|_| road.closed));
    let mut spacings = vec![WIDEST_SPACING; points.len()];
    for _ in 0..MOST_ROUNDS {
        let chosen = choose(&points, &spacings);
        let handles = chosen[..chosen.len() - usize::from(road.closed)].iter();
        if let Some(Shape::Road(made)) =
            (source.pieces.get_mut(&piece)).map(|it| &mut Arc::make_mut(it).shape)
        {
            made.handles = handles.map(|&it| handle(&points[it], road.tier)).collect();
            (made.closed, made.joins) = (road.closed, parent);
        }
        let Some(spline) = Spline::of(source, piece) else {
            return;
        };
        let before = spacings.clone();
        for (index, ends) in chosen.windows(2).enumerate() {
            let stretch = ends[0]..=ends[1];
            if !keeps_to(&spline, index, &points[stretch.clone()], limits) {
                let shorter = (ends[1] - ends[0]) as f64 * SHRINKAGE;
                (spacings[stretch].iter_mut()).for_each(|it| *it = (*it * 0.95).min(shorter));
            }
        }
        if spacings == before {
            return;
        }
        ease(&mut spacings, road.closed);
    }
}

fn handle(point: &RoadPoint, tier: Tier) -> Handle {
    let sides = |has_them: bool| {
        if has_them {
            Sides::Both
        } else {
            Sides::Neither
        }
    };
    let is_highway = tier == Tier::Highway;
    let (structure, has_walls) = match point.structure {
        Structure::Bridge => (source::Structure::Bridge, true),
        Structure::Tunnel => (source::Structure::Tunnel, is_highway),
        _ => (source::Structure::Ground, false),
    };
    Handle {
        position: point.position.map(rounded),
        width: rounded(point.width),
        kerbs: sides(is_highway),
        walls: sides(has_walls),
        structure,
        ..Handle::default()
    }
}

/// Lets no spacing be much wider than its neighbours'.
fn ease(spacings: &mut [f64], closed: bool) {
    let count = spacings.len();
    for _ in 0..2 {
        let mut most = f64::MAX;
        for index in (0..count).cycle().take(count << usize::from(closed)) {
            spacings[index] = spacings[index].min(most);
            most = spacings[index] + GROWTH;
        }
        spacings.reverse();
    }
}

/// The indices of the handles: both ends, each change of structure, and enough between.
fn choose(points: &[RoadPoint], spacings: &[f64]) -> Vec<usize> {
    let last = points.len() - 1;
    let changes = (1..last).filter(|&it| points[it].structure != points[it - 1].structure);
    let mut chosen = vec![0];
    for end in changes.chain([last]) {
        let start = chosen[chosen.len() - 1];
        let share = |index: usize| 1.0 / spacings[index].max(1.0);
        let total: f64 = (start..end).map(share).sum();
        let each = total / total.ceil();
        let (mut passed, mut due) = (0.0, each);
        for index in start + 1..end {
            passed += share(index - 1);
            if passed + share(index) / 2.0 > due {
                chosen.push(index);
                due += each;
            }
        }
        chosen.push(end);
    }
    chosen
}

/// Whether one stretch of a spline stays by its points, and within the limits.
fn keeps_to(spline: &Spline, stretch: usize, points: &[RoadPoint], limits: Limits) -> bool {
    let [from, to] = [stretch, stretch + 1].map(|it| spline.distance_of(it as f64));
    let count = ((to - from) / STEP_METRES).ceil().max(2.0);
    let at = |step: u32| spline.at(from + (to - from) * f64::from(step) / count);
    let stations = Vec::from_iter((0..=count as u32).map(at));
    let is_gentle = stations.windows(2).all(|pair| {
        let [before, after] = [pair[0].ahead, pair[1].ahead].map(DVec3::truncate);
        let run = (pair[1].position - pair[0].position).truncate().length();
        let turn = before.normalize().distance(after.normalize());
        pair[1].ahead.z.abs() <= MARGIN * limits.gradient * after.length()
            && turn * limits.turn_radius <= MARGIN * run
    });
    let is_near = |point: &RoadPoint| {
        stations.iter().any(|station| {
            let offset = point.position - station.position;
            offset.dot(station.ahead).abs() < STEP_METRES
                && offset.dot(station.left).abs() < TOLERANCE_METRES[0]
                && offset.dot(station.up).abs() < TOLERANCE_METRES[1]
        })
    };
    is_gentle && points.iter().all(is_near)
}
