//! Flat outlines: taking one from another, and filling them with triangles.

use chicane_scene::{DVec2, DVec3};

/// Points nearer than this are one.
const SAME: f64 = 1e-6;
/// How far from an edge its two sides are sampled.
const BESIDE: f64 = 1e-5;

pub(super) fn edges<T: Copy>(outline: &[T]) -> impl Iterator<Item = (T, T)> + Clone {
    let next = outline.iter().cycle().skip(1);
    outline.iter().copied().zip(next.copied())
}

/// Twice an outline's area, along its normal.
pub(super) fn area(outline: &[DVec3]) -> DVec3 {
    edges(outline).map(|(a, b)| a.cross(b)).sum()
}

pub(super) fn contains(outline: &[DVec3], point: DVec2) -> bool {
    let crosses = |&(a, b): &(DVec3, DVec3)| {
        (a.y > point.y) != (b.y > point.y)
            && point.x < a.x + (point.y - a.y) / (b.y - a.y) * (b.x - a.x)
    };
    edges(outline).filter(crosses).count() % 2 == 1
}

/// How far along an edge a point lies, if it is on the edge and at neither end.
pub(super) fn share_along(from: DVec2, to: DVec2, point: DVec2) -> Option<f64> {
    let (run, length) = (to - from, from.distance(to));
    let along = (point - from).dot(run) / length;
    let is_on = run.perp_dot(point - from).abs() < SAME * length;
    (is_on && along > SAME && along < length - SAME).then(|| along / length)
}

/// What is left of `whole`, seen from above, once `cuts` are taken away. Outlines run
/// anticlockwise, and holes clockwise. A point of a cut keeps its height.
pub(super) fn subtract(whole: &[DVec3], cuts: &[Vec<DVec3>]) -> Vec<Vec<DVec3>> {
    let outlines = cuts.iter().map(Vec::as_slice).chain([whole]);
    let all = Vec::from_iter(outlines.flat_map(edges));
    let is_left = |point| contains(whole, point) && !cuts.iter().any(|it| contains(it, point));
    let mut points: Vec<DVec3> = Vec::new();
    let mut number = |point: DVec3| {
        let is_same = |it: &DVec3| it.truncate().distance_squared(point.truncate()) < SAME * SAME;
        points.iter().position(is_same).unwrap_or_else(|| {
            points.push(point);
            points.len() - 1
        })
    };
    let mut border = Vec::new();
    for &(from, to) in &all {
        let left = (to - from).truncate().normalize_or_zero().perp() * BESIDE;
        for piece in stops(from, to, &all).windows(2) {
            let middle = piece[0].midpoint(piece[1]).truncate();
            let (from, to) = match (is_left(middle + left), is_left(middle - left)) {
                (true, false) => (number(piece[0]), number(piece[1])),
                (false, true) => (number(piece[1]), number(piece[0])),
                _ => continue,
            };
            if from != to && !border.contains(&(from, to)) {
                border.push((from, to));
            }
        }
    }
    loops(&points, border)
}

/// An edge's ends and, in order between them, the places where others meet it.
fn stops(from: DVec3, to: DVec3, others: &[(DVec3, DVec3)]) -> Vec<DVec3> {
    let (start, end) = (from.truncate(), to.truncate());
    let mut stops = vec![(0.0, from), (1.0, to)];
    for &(a, b) in others {
        let sides = [a, b].map(|it| (end - start).perp_dot(it.truncate() - start));
        let crossing =
            (sides[0] * sides[1] < 0.0).then(|| a.lerp(b, sides[0] / (sides[0] - sides[1])));
        for point in [a].into_iter().chain(crossing) {
            let share = share_along(start, end, point.truncate());
            stops.extend(share.map(|share| (share, from.lerp(to, share))));
        }
    }
    stops.sort_by(|a, b| a.0.total_cmp(&b.0));
    stops.dedup_by(|a, b| a.1.distance(b.1) < SAME);
    stops.into_iter().map(|stop| stop.1).collect()
}

/// Joins edges end to end. Where outlines touch, the sharpest left turn keeps them apart.
fn loops(points: &[DVec3], mut border: Vec<(usize, usize)>) -> Vec<Vec<DVec3>> {
    let run = |(from, to): (usize, usize)| (points[to] - points[from]).truncate();
    let mut found = Vec::new();
    while let Some(first) = border.pop() {
        let (mut outline, mut last) = (vec![points[first.0]], first);
        while last.1 != first.0 {
            let turn = |index: usize| {
                let (before, after) = (run(last), run(border[index]));
                libm::atan2(before.perp_dot(after), before.dot(after))
            };
            let onward = (0..border.len()).filter(|&index| border[index].0 == last.1);
            let Some(next) = onward.max_by(|&a, &b| turn(a).total_cmp(&turn(b))) else {
                break;
            };
            last = border.swap_remove(next);
            outline.push(points[last.0]);
        }
        found.extend((outline.len() >= 3).then_some(outline));
    }
    found
}

/// Fills an anticlockwise outline with triangles, and with quads where it is convex. Every point
/// stays a corner of some face, even on a straight edge, so that no crack opens there.
pub(super) fn fill(points: &[DVec2]) -> Vec<Vec<usize>> {
    let turn =
        |a: usize, b: usize, c: usize| (points[b] - points[a]).perp_dot(points[c] - points[b]);
    let mut rest = Vec::from_iter(0..points.len());
    let mut faces = Vec::new();
    while rest.len() >= 3 {
        let count = rest.len();
        let ear = |at: usize| {
            [
                rest[(at + count - 1) % count],
                rest[at],
                rest[(at + 1) % count],
            ]
        };
        let is_convex = |&at: &usize| turn(ear(at)[0], ear(at)[1], ear(at)[2]) > SAME;
        let mut ears = Vec::from_iter((0..count).filter(is_convex));
        if count <= 4 && ears.len() == count {
            faces.push(rest);
            break;
        }
        // Short diagonals make the fewest slivers.
        let span = |at: usize| points[ear(at)[0]].distance_squared(points[ear(at)[2]]);
        ears.sort_by(|&a, &b| span(a).total_cmp(&span(b)));
        let is_empty = |&at: &usize| {
            let holds = |point| edges(&ear(at)).all(|(a, b)| turn(a, b, point) > -SAME);
            !rest.iter().any(|&it| !ear(at).contains(&it) && holds(it))
        };
        let Some(at) = ears.into_iter().find(is_empty) else {
            break;
        };
        faces.push(ear(at).to_vec());
        rest.remove(at);
    }
    faces
}
