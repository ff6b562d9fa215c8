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
const MOST_ROUNDS: usize = 80;
/// How far the spline may be from the points: sideways, and in height.
const TOLERANCE_METRES: [f64; 2] = [1.5, 0.4];
/// How often the spline is measured, and the share of each limit that it may use there.
const STEP_METRES: f64 = 1.5;
const MARGIN: f64 = 0.99;
/// How many points beyond a stretch are eased with it, less and less.
const FRINGE: usize = 4;

/// What is wrong with one stretch of a spline.
struct Faults {
    strays: bool,
    /// 1 for x and y if it turns too tightly, and for z if it is too steep.
    sharp: DVec3,
}

/// Gives the first of `pieces` the shape of `road`, and joins it to the second.
pub(super) fn fit(source: &mut Source, pieces: (u32, Option<u32>), road: &Road, limits: Limits) {
    let (piece, parent) = pieces;
    let mut points = road.points.clone();
    points.extend(road.points.first().filter(|_| road.closed));
    // The parent's spline is not quite where its blueprint is.
    if let Some((parent, end)) = parent
        .and_then(|it| Spline::of(source, it))
        .zip(road.points.last())
    {
        let rise = parent.at(parent.nearest(end.position)).position.z - end.position.z;
        points.iter_mut().for_each(|it| it.position.z += rise);
    }
    let mut spacings = vec![WIDEST_SPACING; points.len()];
    for _ in 0..MOST_ROUNDS {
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
        let (mut is_done, mut sharpness) = (true, vec![DVec3::ZERO; points.len()]);
        for (index, ends) in places.windows(2).enumerate() {
            let inside = &points[ends[0].ceil() as usize..ends[1] as usize + 1];
            let Faults { strays, sharp } = faults(&spline, index, inside, limits);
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
                is_done = false;
            }
        }
        if is_done {
            return;
        }
        spread(&mut spacings, road.closed, |it, before| {
            it.min(before + GROWTH)
        });
        spread(&mut sharpness, road.closed, |it, before| {
            it.max(before - 1.0 / FRINGE as f64)
        });
        ease(&mut points, &sharpness, road.closed);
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
    let eased = if closed { 0..last + 1 } else { 1..last - 1 };
    for index in eased {
        let [before, after] = [last - 1, 1].map(|step| old[(index + step) % last]);
        points[index].position += (before.midpoint(after) - old[index]) * shares[index] / 2.0;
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
    let sharp = stations.windows(2).fold(DVec3::ZERO, |sharp, pair| {
        let [before, after] = [pair[0].ahead, pair[1].ahead].map(DVec3::truncate);
        let run = (pair[1].position - pair[0].position).truncate().length();
        let turn = before.normalize().distance(after.normalize());
        let is_tight = f64::from(turn * limits.turn_radius > MARGIN * run);
        let is_steep = pair[1].ahead.z.abs() > MARGIN * limits.gradient * after.length();
        sharp.max(DVec3::new(is_tight, is_tight, is_steep.into()))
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
    Faults { strays, sharp }
}
