//! Cuts faces where their pictures repeat. A corner that a cut puts on an edge goes into every
//! face on that edge, so no T-junction is made.

use std::collections::HashMap;

use chicane_scene::DVec3;

use super::{
    polygon::{Corner, Key, LEAST_AREA, Polygon, area_vector, key},
    repeats::{self, Repeat, SLACK},
};

/// Corners on an edge that are nearer than this many metres become one.
const TOGETHER: f64 = 0.002;

/// Triangles and quads that cover the same, each within the copies that its skin has on a page.
/// About `spare` are added at most.
pub(super) fn split(
    mut polygons: Vec<Polygon>,
    skins: usize,
    spare: usize,
) -> (Vec<Polygon>, Vec<Repeat>) {
    let repeats = repeats::choose(&polygons, skins, spare);
    let mut on_edges = HashMap::<[Key; 2], Vec<DVec3>>::new();
    for polygon in &mut polygons {
        let Some(skin) = polygon.look.skin else {
            continue;
        };
        polygon
            .corners
            .iter_mut()
            .for_each(|it| it.uv /= repeats[skin].stretch);
        for axis in 0..2 {
            for line in lines(polygon, &repeats, axis) {
                for edge in polygon.edges() {
                    if let Some(corner) = crossing(edge, axis, line) {
                        on_edges
                            .entry(edge_key(edge))
                            .or_default()
                            .push(corner.position);
                    }
                }
            }
        }
    }
    let mut faces = Vec::with_capacity(polygons.len());
    for polygon in polygons {
        let [columns, rows] = [0, 1].map(|axis| lines(&polygon, &repeats, axis));
        let outline = polygon.edges().flat_map(|edge| {
            let points = on_edges.get(&edge_key(edge));
            with_corners(edge, points.map_or(&[], Vec::as_slice))
        });
        let cells = slices(outline.collect(), 0, &columns).into_iter();
        for corners in cells.flat_map(|it| slices(it, 1, &rows)).flat_map(quads) {
            let mut face = Polygon {
                corners,
                look: polygon.look,
            };
            let whole_repeats = (face.uv_range()[0] + SLACK).floor();
            face.corners
                .iter_mut()
                .for_each(|it| it.uv -= whole_repeats);
            faces.push(face);
        }
    }
    (faces, repeats)
}

fn lines(polygon: &Polygon, repeats: &[Repeat], axis: usize) -> Vec<f64> {
    let Some(skin) = polygon.look.skin else {
        return Vec::new();
    };
    let ([low, high], copies) = (polygon.uv_range(), repeats[skin].copies[axis]);
    let cuts = repeats::cuts(low[axis], high[axis], copies);
    cuts.map(|line| line as f64 * copies).collect()
}

fn edge_key(edge: [Corner; 2]) -> [Key; 2] {
    let [a, b] = edge.map(|corner| key(corner.position));
    [a.min(b), a.max(b)]
}

fn crossing([a, b]: [Corner; 2], axis: usize, line: f64) -> Option<Corner> {
    let (from, to) = (a.uv[axis] - line, b.uv[axis] - line);
    // From the same end in both neighbours, which then get the same bits.
    (from.min(to) < -SLACK && from.max(to) > SLACK).then(|| match from < to {
        true => a.towards(b, from / (from - to)),
        false => b.towards(a, to / (to - from)),
    })
}

/// An edge's first corner, and then one at each of these points on it.
fn with_corners([a, b]: [Corner; 2], points: &[DVec3]) -> Vec<Corner> {
    let mut shares = Vec::new();
    for &position in points {
        let others = shares.iter().map(|it: &(f64, DVec3)| it.1);
        if others
            .chain([a.position, b.position])
            .all(|it| it.distance(position) > TOGETHER)
        {
            shares.push((
                a.position.distance(position) / a.position.distance(b.position),
                position,
            ));
        }
    }
    shares.sort_by(|one, other| one.0.total_cmp(&other.0));
    let corner = |(share, position)| Corner {
        position,
        ..a.towards(b, share)
    };
    [a].into_iter()
        .chain(shares.into_iter().map(corner))
        .collect()
}

/// The parts of a convex polygon between rising values of one texture coordinate.
fn slices(mut rest: Vec<Corner>, axis: usize, lines: &[f64]) -> Vec<Vec<Corner>> {
    let mut parts = Vec::new();
    for &line in lines {
        let (mut low, mut high) = (Vec::new(), Vec::new());
        for (&a, &b) in rest.iter().zip(rest.iter().cycle().skip(1)) {
            let between = crossing([a, b], axis, line);
            low.extend(
                (a.uv[axis] <= line + SLACK)
                    .then_some(a)
                    .into_iter()
                    .chain(between),
            );
            high.extend(
                (a.uv[axis] >= line - SLACK)
                    .then_some(a)
                    .into_iter()
                    .chain(between),
            );
        }
        parts.push(low);
        rest = high;
    }
    parts.push(rest);
    parts.retain(|part| part.len() >= 3);
    parts
}

/// A convex polygon as quads and triangles that use all its corners, even those on a straight edge.
fn quads(mut rest: Vec<Corner>) -> Vec<Vec<Corner>> {
    let normal = area_vector(&rest).normalize_or_zero();
    let area = |corners: &[Corner]| area_vector(corners).dot(normal);
    let mut faces = Vec::new();
    while rest.len() > 4 {
        let (count, whole) = (rest.len(), area(&rest));
        let ear =
            |first: usize, size| Vec::from_iter((0..size).map(|it| rest[(first + it) % count]));
        let least = LEAST_AREA.max(whole * 1e-5);
        let shortest = |size: usize| {
            let fits = |&first: &usize| (least..whole - least).contains(&area(&ear(first, size)));
            let chord = |first: usize| {
                rest[first]
                    .position
                    .distance(rest[(first + size - 1) % count].position)
            };
            let first = (0..count)
                .filter(fits)
                .min_by(|&a, &b| chord(a).total_cmp(&chord(b)));
            Some((first?, size))
        };
        let (first, size) = shortest(4).or_else(|| shortest(3)).unwrap_or((0, 4));
        faces.push(ear(first, size));
        rest.rotate_left(first);
        rest.drain(1..size - 1);
    }
    faces.push(rest);
    faces.retain(|face| area(face) >= LEAST_AREA);
    // A quad is drawn as ABC and ACD, and both should have an area.
    for quad in faces.iter_mut().filter(|face| face.len() == 4) {
        if area(&quad[..3]).min(area(&[quad[0], quad[2], quad[3]])) < area(quad) * 1e-3 {
            quad.rotate_left(1);
        }
    }
    faces
}
