//! The line along the middle of a tile's road.

use chicane_scene::{Bounds, DVec2, DVec3};

use super::shape::{HALF, Knife, NEAR, Strip, Triangle};

/// A path is found at this many steps.
const STATIONS: usize = 12;
/// A car needs a gap this wide, and steers for it from this far away.
const GAP: f64 = 4.0;

/// An end of a path.
#[derive(Clone, Copy)]
pub struct Tip {
    pub point: DVec3,
    /// The way into the tile, if the road is square to its side.
    pub inward: Option<DVec2>,
}

/// A smooth curve between the tips, moved sideways and in height on to the road.
pub fn trace(
    road: &[Triangle],
    walls: &[Triangle],
    [from, to]: [Tip; 2],
    width: f64,
) -> Vec<DVec3> {
    if from.inward.or(to.inward).is_none() {
        return vec![from.point, to.point];
    }
    let (start, end) = (from.point.truncate(), to.point.truncate());
    let chord = (end - start).normalize_or(DVec2::Y);
    let reflected = |heading: DVec2| chord * 2.0 * heading.dot(chord) - heading;
    let arriving = to.inward.map(|it| -it);
    let first = from.inward.or(arriving.map(reflected)).unwrap_or(chord);
    let last = arriving.unwrap_or(reflected(first));
    // With arms of this length, a Bézier curve is very nearly an arc.
    let half_turn_cosine = ((1.0 + first.dot(last)).max(0.0) / 2.0).sqrt();
    let arm = start.distance(end) / (1.5 * (1.0 + half_turn_cosine));
    let handles = [start, start + first * arm, end - last * arm, end];

    let (mut path, mut dodges) = (vec![from.point], vec![(0, DVec2::ZERO)]);
    for station in 1..STATIONS {
        let part = station as f64 / STATIONS as f64;
        let [a, b, c] = [0, 1, 2].map(|it| handles[it].lerp(handles[it + 1], part));
        let (behind, before) = (a.lerp(b, part), b.lerp(c, part));
        let knife = Knife {
            at: behind.lerp(before, part),
            ahead: (before - behind).normalize_or(chord),
        };
        let guess = DVec2::Y * from.point.lerp(to.point, part).z;
        let strips = Strip::joined(knife.cuts(road), |_, _| true);
        let distance = |strip: &Strip| strip.at(0.0).distance(guess);
        let strips = strips
            .iter()
            .filter(|it| it.faces_up && distance(it) < width);
        let strip = strips.min_by(|a, b| distance(a).total_cmp(&distance(b)));
        let place = strip.map_or(guess, |strip| strip.at(centred(strip, knife, width)));
        path.push((knife.at + knife.right() * place.x).extend(place.y));
        if first.abs_diff_eq(chord, 0.01) {
            let gap = strip.and_then(|strip| gap(strip, knife, walls));
            dodges.extend(gap.map(|x| (station, knife.right() * (x - place.x))));
        }
    }
    path.push(to.point);
    dodges.push((STATIONS, DVec2::ZERO));
    for pair in dodges.windows(2) {
        let [(first, from), (last, to)] = [pair[0], pair[1]];
        for (step, point) in path[first..last].iter_mut().enumerate() {
            let part = step as f64 / (last - first) as f64;
            *point += from.lerp(to, part).extend(0.0);
        }
    }
    simplified(path)
}

/// How far to the right a path must move to keep clear of a road's edges.
fn centred(strip: &Strip, knife: Knife, width: f64) -> f64 {
    // Where the tile ends, the road goes on in the next.
    let edge = |x: f64| {
        Some(x).filter(|x| (knife.at + knife.right() * x).abs().max_element() < HALF - NEAR)
    };
    let least = edge(strip.left().x).map_or(strip.left().x, |x| x + 0.4 * width);
    let most = edge(strip.right().x).map_or(strip.right().x, |x| x - 0.4 * width);
    match least <= most {
        true => 0_f64.clamp(least, most),
        false => (least + most) / 2.0,
    }
}

/// The middle of the wider gap beside the blocks that stand on the road here, if any do.
fn gap(strip: &Strip, knife: Knife, walls: &[Triangle]) -> Option<f64> {
    let (left, right, road) = (strip.left().x, strip.right().x, strip.middle().y);
    let walls = (walls.iter()).map(|it| Bounds::of(it.corners.map(|corner| knife.view(corner))));
    let blocks = walls.filter(|it| {
        let is_near = it.min.y < GAP && it.max.y > -GAP && it.size().y < HALF / 2.0;
        let stands = (it.min.z - road).abs() < NEAR && it.size().z > NEAR;
        is_near && stands && it.max.x > left + 2.0 * NEAR && it.min.x < right - 2.0 * NEAR
    });
    let block = blocks.reduce(Bounds::union)?;
    let (from, to) = match block.min.x - left > right - block.max.x {
        true => (left, block.min.x),
        false => (block.max.x, right),
    };
    (to - from >= GAP).then_some((from + to) / 2.0)
}

/// To the centimetre, and without the points that lie on a straight line.
fn simplified(path: Vec<DVec3>) -> Vec<DVec3> {
    let mut kept = Vec::<DVec3>::new();
    for point in path.into_iter().map(|it| (it * 100.0).round() / 100.0) {
        if let [.., before, last] = kept[..]
            && (last - before).cross(point - before).length() < 0.05 * point.distance(before)
        {
            kept.pop();
        }
        kept.push(point);
    }
    kept
}

/// The middle of a road that only climbs, as a loop's does, from its foot to its top.
pub fn climb(road: &[Triangle]) -> Vec<DVec3> {
    let slopes = road.iter().filter(|it| !it.is_level());
    let mut corners = Vec::from_iter(slopes.flat_map(|it| it.corners));
    corners.sort_by(|a, b| a.z.total_cmp(&b.z));
    let rungs = corners.chunk_by(|a, b| b.z - a.z < 0.1);
    simplified(
        rungs
            .map(|it| Bounds::of(it.iter().copied()).centre())
            .collect(),
    )
}
