//! Leads the race round what stands on the road. POD races both ways, and a ramp is a wall from
//! behind.

use std::ops::Range;

use chicane_scene::DVec3;

use super::{course::CLEARANCE, ground::Ground};

/// A detour takes this many points of the line to leave the middle, and as many to come back.
const EASING: usize = 8;
/// Faces that are met within this many points of each other are passed in one detour.
const TOGETHER: usize = 2 * EASING + 4;
/// In metres: the room that a detour leaves on each side, and else the least.
const MARGINS: [f64; 2] = [2.5, 1.5];
const WIDEST: f64 = 30.0;

/// A closed line, with the half-width of the road at each point.
type Line = [(DVec3, f64)];

/// The line, moved aside wherever it meets a wall and the road has room beside that.
pub(super) fn around_obstacles(line: &Line, ground: &Ground) -> Vec<(DVec3, f64)> {
    let (count, mut led) = (line.len(), line.to_vec());
    for run in obstacles(line, ground) {
        // One point of full offset lies before it, and one after.
        let held = run.start + count - 1..run.end + count + 2;
        if held.len() + 2 * EASING >= count {
            continue;
        }
        let first = held.start - EASING;
        for (index, point) in (first..).zip(detour(line, held, ground).unwrap_or_default()) {
            // With no more room than its clearance, the racing line keeps to the detour.
            led[index % count] = (point, line[index % count].1.min(CLEARANCE));
        }
    }
    led
}

/// The runs of legs that meet faces, of which at least one is a wall. The last may wrap round.
fn obstacles(line: &Line, ground: &Ground) -> Vec<Range<usize>> {
    let leg = |index: usize| [index, index + 1].map(|it| line[it % line.len()].0);
    let mut runs = Vec::<Range<usize>>::new();
    let is_walled = |index: usize| ground.stops_car(leg(index)[0], leg(index)[1]);
    for index in (0..line.len()).filter(|&it| is_walled(it) || !ground.is_clear(leg(it))) {
        match runs.last_mut().filter(|run| index - run.end < TOGETHER) {
            Some(run) => run.end = index + 1,
            None => runs.push(index..index + 1),
        }
    }
    if let [first, .., last] = &mut runs[..]
        && first.start + line.len() - last.end < TOGETHER
    {
        last.end = first.end + line.len();
        runs.remove(0);
    }
    runs.retain(|run| run.clone().any(is_walled));
    runs
}

/// The nearest clear way past the `held` points, with its easing at both ends.
fn detour(line: &Line, held: Range<usize>, ground: &Ground) -> Option<Vec<DVec3>> {
    let at = |index: usize| line[index % line.len()];
    let lane = |offset: f64, margin: f64| -> Option<Vec<DVec3>> {
        let point = |index: usize| {
            let away = held.start.saturating_sub(index) + (index + 1).saturating_sub(held.end);
            let share = 1.0 - away as f64 / (EASING + 1) as f64;
            let aside = offset * share * share * (3.0 - 2.0 * share) + margin;
            let left = DVec3::Z.cross(at(index + 1).0 - at(index - 1).0);
            let place = at(index).0 + left.normalize_or_zero() * aside;
            Some(ground.road_at(place, 1.0 + aside.abs())?.0)
        };
        let points = (held.start - EASING..held.end + EASING).map(point);
        let points = points.collect::<Option<Vec<_>>>()?;
        let is_clear = points.windows(2).all(|it| ground.is_clear([it[0], it[1]]));
        is_clear.then_some(points)
    };
    let room = held.clone().map(|it| at(it).1).fold(WIDEST, f64::min);
    MARGINS.into_iter().find_map(|margin| {
        let halves = (1..=((room - margin / 2.0) * 2.0) as u32).map(f64::from);
        let mut offsets = halves.flat_map(|it| [it / 2.0, -it / 2.0]);
        offsets.find_map(|offset| {
            lane(offset, margin).and(lane(offset, -margin))?;
            lane(offset, 0.0)
        })
    })
}
