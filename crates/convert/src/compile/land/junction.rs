//! Where a road ends on another, it is cut back to that one's side, so that no faces overlap.

use chicane_map::source::Structure;
use chicane_scene::DVec3;

use super::ribbon::{Mouth, Ribbon, Ring};

/// In metres: how near two roads are where they meet, and the gap by which a branch has left.
const MEETING: f64 = 2.0;
const CLEAR: f64 = 1.5;
/// A road that runs along another for more rings is no branch of it.
const LONGEST_FORK: usize = 100;

/// Adds a ribbon to those that it may end on.
pub(super) fn add<'a>(ribbons: &mut Vec<Ribbon<'a>>, mut ribbon: Ribbon<'a>) {
    for end in (0..2).filter(|_| !ribbon.is_closed) {
        for (number, parent) in ribbons.iter_mut().enumerate() {
            let tip = end * (ribbon.rings.len() - 1);
            if goes_on_from(&mut ribbon.rings[tip], parent) {
                break;
            }
            let mut inwards = ribbon.rings.clone();
            if end == 1 {
                inwards.reverse();
            }
            let Some((cut, side, rings)) = leaving(&inwards, parent) else {
                continue;
            };
            let count = ribbon.rings.len();
            ribbon
                .rings
                .drain([0..cut, count - cut..count][end].clone());
            open(parent, side, &rings);
            ribbon.mouths[end] = Some(Mouth {
                ribbon: number,
                side,
                rings,
            });
            break;
        }
    }
    ribbons.push(ribbon);
}

/// If a ring is about where an open road ends, it takes that end's shape.
fn goes_on_from(tip: &mut Ring, other: &Ribbon) -> bool {
    let ends = [0, other.rings.len() - 1].map(|it| other.rings[it]);
    for end in ends.into_iter().filter(|_| !other.is_closed) {
        for order in [[0, 1], [1, 0]] {
            let rims = order.map(|it| end.rims[it]);
            if (0..2).all(|it| rims[it].distance(tip.rims[it]) < MEETING) {
                (tip.rims, tip.edges) = (rims, order.map(|it| end.edges[it]));
                return true;
            }
        }
    }
    false
}

/// The parent's ring beside a point, and how far the point is beyond its left and right rim.
fn beside(parent: &Ribbon, point: DVec3) -> (usize, [f64; 2]) {
    let away = |index: usize| parent.rings[index].centre().distance_squared(point);
    let indices = 0..parent.rings.len() - usize::from(parent.is_closed);
    let nearest = indices
        .map(|it| (away(it), it))
        .min_by(|a, b| a.0.total_cmp(&b.0));
    let index = nearest.map_or(0, |it| it.1);
    let ring = &parent.rings[index];
    let left = (point - ring.centre()).dot(ring.half().normalize_or_zero());
    (index, [left, -left].map(|it| it - ring.half().length()))
}

/// For rings that start on a parent: how many lie on it, and the side and rings where they leave.
fn leaving(rings: &[Ring], parent: &Ribbon) -> Option<(usize, usize, Vec<usize>)> {
    let (root, _) = beside(parent, rings[0].centre());
    let (way, on) = (
        rings[0].centre() - parent.rings[root].centre(),
        &parent.rings[root],
    );
    if way.length() > on.half().length() + MEETING || way.dot(on.up).abs() > MEETING {
        return None;
    }
    let mut places = Vec::new();
    let side = rings[..rings.len() - 1]
        .iter()
        .take(LONGEST_FORK)
        .find_map(|ring| {
            let rims = ring.rims.map(|it| beside(parent, it));
            places.push(rims);
            (0..2).find(|&side| rims.iter().all(|it| it.1[side] > CLEAR))
        })?;
    let leaves = [0, 1].map(|rim| {
        let inside = places.iter().rfind(|it| it[rim].1[side] <= 0.0);
        inside.unwrap_or(&places[0])[rim].0
    });
    let count = parent.rings.len() - usize::from(parent.is_closed);
    let (mut first, mut last) = (leaves[0].min(leaves[1]), leaves[0].max(leaves[1]));
    if parent.is_closed && last - first > count / 2 {
        (first, last) = (last, first + count);
    }
    last = last.max(first + 1);
    let spanned = (first..=last).map(|it| it % count);
    (parent.is_closed || last < count).then(|| (places.len() - 1, side, spanned.collect()))
}

/// As in the map, a mouth has no wall, and is open to the sky.
fn open(parent: &mut Ribbon, side: usize, rings: &[usize]) {
    for &index in &rings[..rings.len() - 1] {
        let ring = &mut parent.rings[index];
        ring.profile.walls[side] = false;
        if ring.is_tunnel() {
            ring.profile.structure = Structure::Ground;
        }
    }
    for index in [rings[0], rings[rings.len() - 1]] {
        parent.rings[index].is_fixed = true;
    }
}
