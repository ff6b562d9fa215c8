//! Bends the end of a lesser road into the road that it joins, as a map's junctions need.

use chicane_scene::DVec2;

use super::{Limits, Road, RoadPoint, Structure, curve::Curve, grade::Anchor, survey::least};

/// The most points of the two roads together that the bend may take.
const MOST_POINTS: usize = 40;
/// The bend is this much wider than the tightest turn.
const TURN_MARGIN: f64 = 1.35;
const STEPS: u32 = 24;
/// A road keeps its parent's height until there is this much room between their edges.
const SHARED_METRES: f64 = 8.0;

/// `path` leads away from point `at` of `parent`. Returns it with the shortest gentle bend out of
/// the parent at its start, and the heights that it must have there.
pub(super) fn merge(
    path: &Curve,
    parent: &Road,
    at: usize,
    limits: Limits,
) -> Option<(Curve, Anchor)> {
    let count = parent.points.len() as isize;
    let point = |offset: isize| {
        let index = at as isize + offset;
        let is_on_it = parent.closed || (0..count).contains(&index);
        is_on_it.then(|| &parent.points[index.rem_euclid(count) as usize])
    };
    let place = |offset: isize| Some(point(offset)?.position.truncate());
    let width = parent.points[at].width;
    let radius = (TURN_MARGIN * limits.turn_radius).max(0.8 * width);
    let shares = (2..=MOST_POINTS).flat_map(|total| (1..total).map(move |it| (it, total - it)));
    let mut ways = shares.flat_map(|(back, on)| [1, -1].map(|sense| (back as isize, on, sense)));
    let curve = ways.find_map(|(back, on, sense)| {
        let is_open = |it| point(it * sense).is_some_and(|it| it.structure != Structure::Tunnel);
        let (start, rest) = (-back * sense, path.points.get(on..)?);
        let leaves = (place(start + sense)? - place(start - sense)?).normalize();
        let (start, end) = (place(start)?, *rest.first()?);
        let chord = (end - start).try_normalize()?;
        let arrives = match rest.get(1) {
            Some(next) => (*next - path.points[on - 1]).normalize(),
            None => chord * (2.0 * chord.dot(leaves)) - leaves,
        };
        let mut curve = bend([start, end], [leaves, arrives]);
        if !(-back - 1..=0).all(is_open) || !curve.is_gentle(radius) {
            return None;
        }
        curve.points.extend(&rest[1..]);
        curve.space_evenly();
        curve.is_gentle(limits.turn_radius).then_some(curve)
    })?;
    let near = Vec::from_iter((-(MOST_POINTS as isize)..=MOST_POINTS as isize).filter_map(point));
    let room = (width + limits.width) / 2.0 + SHARED_METRES;
    let shared = curve
        .points
        .iter()
        .map_while(|&it| height_beside(&near, it, room));
    let mut heights = Vec::from_iter(shared);
    // Exactly the parent's, since that is how the two are known to meet.
    *heights.first_mut()? = near
        .iter()
        .find(|it| it.position.truncate() == curve.points[0])?
        .position
        .z;
    Some((curve, Anchor { heights }))
}

/// A cubic between two points and directions, whose arms are as long as a circle's.
fn bend([start, end]: [DVec2; 2], ways: [DVec2; 2]) -> Curve {
    let chord = end - start;
    let [leaves, arrives] = ways.map(|way| {
        way * (2.0 * chord.length() / (3.0 * (1.0 + way.dot(chord.normalize()).max(0.0))))
    });
    let points = (0..STEPS).map(|step| {
        let t = f64::from(step) / f64::from(STEPS);
        let s = 1.0 - t;
        start
            + leaves * (3.0 * s * s * t)
            + (chord - arrives) * (3.0 * s * t * t)
            + chord * (t * t * t)
    });
    Curve {
        points: points.chain([end]).collect(),
        closed: false,
    }
}

/// The height of a road where it is nearest to a place, if that is within `room`.
fn height_beside(road: &[&RoadPoint], place: DVec2, room: f64) -> Option<f64> {
    let nearest = road.windows(2).map(|pair| {
        let (from, way) = (pair[0].position, pair[1].position - pair[0].position);
        let share = (place - from.truncate()).dot(way.truncate()) / way.truncate().length_squared();
        from + way * share.clamp(0.0, 1.0)
    });
    let nearest = least(nearest, |it| it.truncate().distance(place))?;
    (nearest.truncate().distance(place) < room).then_some(nearest.z)
}
