//! Chooses the few points of a blueprint's road that become its handles.
//!
//! Each point has a wanted spacing, which changes gently along the road, since a short stretch beside
//! a long one makes the spline wobble. Wherever the spline strays, that shrinks. Where it turns or
//! climbs too sharply, the points are eased as well. Then the handles are placed again.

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
const GROWTH: f64 = 0.3;
/// What is left of a stretch's spacing each time that it fails.
const SHRINKAGE: f64 = 0.85;
/// A road that only strays gains nothing from more rounds, but a tight bend by a junction eases slowly.
const USUAL_ROUNDS: usize = 80;
const MOST_ROUNDS: usize = 320;
/// How far the spline may be from the points: sideways, and in height.
const TOLERANCE_METRES: [f64; 2] = [1.5, 0.4];
/// How often the spline is measured, and the share of each limit that it may use there.
const STEP_METRES: f64 = 1.5;
const MARGIN: f64 = 0.99;
/// How many points beyond a stretch are eased with it, less and less.
const FRINGE: usize = 4;
/// How many points lead into a junction.
const ALIGNED: usize = 16;

/// What is wrong with one stretch of a spline.
struct Faults {
    strays: bool,
    /// How much it uses of the tightest turn, as x and y, and of the steepest gradient, as z.
    used: DVec3,
}

/// Gives the first of `pieces` the shape of `road`, and joins it to the second.
pub(super) fn fit(source: &mut Source, pieces: (u32, Option<u32>), road: &Road, limits: Limits) {
    let (piece, parent) = pieces;
    let mut points = road.points.clone();
    points.extend(road.points.first().filter(|_| road.closed));
    if let Some(parent) = parent.and_then(|it| Spline::of(source, it)) {
        align(&mut points, &parent);
    }
    let (mut best, mut least) = (source.pieces[&piece].clone(), f64::MAX);
    let mut spacings = vec![WIDEST_SPACING; points.len()];
    for round in 1..=MOST_ROUNDS {
        let places = choose(&points, &spacings);
        let kept = places[..places.len() - usize::from(road.closed)].iter();
        if let Some(Shape::Road(made)) =
            (source.pieces.get_mut(&piece)).map(|it| &mut Arc::make_mut(it).shape)
        {
            made.handles = kept
                .map(|&it| handle(&point_at(&points, it), road.tier))
                .collect();
            (made.closed, made.joins) = (road.closed, parent);
        }
        let Some(spline) = Spline::of(source, piece) else {
            return;
        };
        let (mut worst, mut sharpness) = (0.0_f64, vec![DVec3::ZERO; points.len()]);
        for (index, ends) in places.windows(2).enumerate() {
            let inside = &points[ends[0].ceil() as usize..ends[1] as usize + 1];
            let Faults { strays, used } = faults(&spline, index, inside, limits);
            let sharp = used.map(|it| f64::from(it > 1.0));
            // To stray is a lesser fault than to break a limit.
            worst = worst.max(used.max_element()).max(f64::from(strays));
            if strays || sharp != DVec3::ZERO {
                let (stretch, length) = (
                    ends[0] as usize..=ends[1].ceil() as usize,
                    ends[1] - ends[0],
                );
                let shrunk = |it: f64| (it * 0.97).min(length * SHRINKAGE).max(1.0);
                (spacings[stretch.clone()].iter_mut()).for_each(|it| *it = shrunk(*it));
                if length < 6.0 {
                    (sharpness[stretch].iter_mut()).for_each(|it| *it = it.max(sharp));
                }
            }
        }
        if worst <= least {
            (best, least) = (source.pieces[&piece].clone(), worst);
        }
        if worst < 1.0 || worst == 1.0 && round >= USUAL_ROUNDS {
            break;
        }
        spread(&mut spacings, road.closed, |it, before| {
            it.min(before + GROWTH)
        });
        spread(&mut sharpness, road.closed, |it, before| {
            it.max(before - 1.0 / FRINGE as f64)
        });
        ease(&mut points, &sharpness, road.closed);
    }
    source.pieces.insert(piece, best);
}

/// Brings a road to the height and direction of its parent's spline, which are not quite the
/// blueprint's.
fn align(points: &mut [RoadPoint], parent: &Spline) {
    let [.., third, second, end] = *points else {
        return;
    };
    let [third, second, end] = [third, second, end].map(|it| it.position);
    let station = parent.at(parent.nearest(end));
    let own = ((end - second) * 3.0 - (second - third))
        .truncate()
        .normalize();
    let ahead = station.ahead.truncate().normalize();
    let turn = (ahead * ahead.dot(own).signum()).rotate(own.with_y(-own.y));
    let count = points.len().min(ALIGNED) as f64 - 1.0;
    for (index, point) in points.iter_mut().rev().enumerate() {
        let (offset, t) = (
            (point.position - end).truncate(),
            (index as f64 / count).min(1.0),
        );
        let aside = (turn.rotate(offset) - offset) * (1.0 - t) * (1.0 - t);
        point.position += aside.extend(station.position.z - end.z);
    }
}

/// The road between its points, on a Catmull-Rom spline.
fn point_at(points: &[RoadPoint], place: f64) -> RoadPoint {
    let (index, t) = (place as usize, place.fract());
    let near = |offset: isize| Some(points.get(index.checked_add_signed(offset)?)?.position);
    let from = points[index].position;
    let to = near(1).unwrap_or(from);
    let before = near(-1).unwrap_or(from * 2.0 - to);
    let after = near(2).unwrap_or(to * 2.0 - from);
    let bulge = (from * 2.0 - before - to) * (1.0 - t) + (to * 2.0 - from - after) * t;
    RoadPoint {
        position: from + (to - from) * t + bulge * (t * (1.0 - t) / 2.0),
        ..points[index]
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

/// Lets each value depend on its neighbour's, first along the road and then back.
fn spread<T: Copy>(values: &mut [T], closed: bool, next: impl Fn(T, T) -> T) {
    let count = values.len();
    for _ in 0..2 {
        for step in 1..count << usize::from(closed) {
            values[step % count] = next(values[step % count], values[(step - 1) % count]);
        }
        values.reverse();
    }
}

/// Draws each point towards the middle of its neighbours, by its share of each axis. A loop's last
/// point is its first, and an open road keeps its ends and the way into its junction.
fn ease(points: &mut [RoadPoint], shares: &[DVec3], closed: bool) {
    let (old, last) = (
        Vec::from_iter(points.iter().map(|it| it.position)),
        points.len() - 1,
    );
    let pull_at = |index: usize| {
        let (before, after) = (
            index.checked_sub(1),
            Some(index + 1).filter(|&it| it <= last),
        );
        old[before.unwrap_or(last - 1)].midpoint(old[after.unwrap_or(1)]) - old[index]
    };
    let eased = if closed { 0..last + 1 } else { 1..last - 1 };
    for index in eased {
        let mut pull = pull_at(index);
        // Straightening would leave a kink where the road is held, so there its bend is evened out.
        if !closed && index + ALIGNED > last && index > 1 {
            let around = pull_at(index - 1).midpoint(pull_at(index + 1));
            pull = ((pull - around) / 1.5).with_z(pull.z);
        }
        points[index].position += pull * shares[index] / 2.0;
    }
    if closed {
        points[last] = points[0];
    }
}

/// The places of the handles among the points: both ends, each change of structure, and enough between.
fn choose(points: &[RoadPoint], spacings: &[f64]) -> Vec<f64> {
    let last = points.len() - 1;
    let changes = (1..last).filter(|&it| points[it].structure != points[it - 1].structure);
    let (mut places, mut start) = (vec![0.0], 0);
    for end in changes.chain([last]) {
        let total: f64 = spacings[start..end].iter().map(|it| 1.0 / it).sum();
        let count = (total - 0.01).ceil().max(1.0);
        let (mut passed, mut placed) = (0.0, 1.0);
        for (index, spacing) in (start..).zip(&spacings[start..end]) {
            while placed < count && total * placed / count < passed + 1.0 / spacing {
                places.push(index as f64 + (total * placed / count - passed) * spacing);
                placed += 1.0;
            }
            passed += 1.0 / spacing;
        }
        places.push(end as f64);
        start = end;
    }
    places
}

fn faults(spline: &Spline, stretch: usize, points: &[RoadPoint], limits: Limits) -> Faults {
    let [from, to] = [stretch, stretch + 1].map(|it| spline.distance_of(it as f64));
    let count = ((to - from) / STEP_METRES).ceil().max(2.0);
    let at = |step: u32| spline.at(from + (to - from) * f64::from(step) / count);
    let stations = Vec::from_iter((0..=count as u32).map(at));
    let used = stations.windows(2).fold(DVec3::ZERO, |used, pair| {
        let [before, after] = [pair[0].ahead, pair[1].ahead].map(DVec3::truncate);
        let run = (pair[1].position - pair[0].position).truncate().length();
        let turn = before.normalize().distance(after.normalize()) * limits.turn_radius / run;
        let climb = pair[1].ahead.z.abs() / (limits.gradient * after.length());
        used.max(DVec3::new(turn, turn, climb) / MARGIN)
    });
    let is_near = |point: &RoadPoint| {
        stations.iter().any(|station| {
            let offset = point.position - station.position;
            offset.dot(station.ahead).abs() < STEP_METRES
                && offset.dot(station.left).abs() < TOLERANCE_METRES[0]
                && offset.dot(station.up).abs() < TOLERANCE_METRES[1]
        })
    };
    let strays = !points.iter().all(is_near);
    Faults { strays, used }
}
