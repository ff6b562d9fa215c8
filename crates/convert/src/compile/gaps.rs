//! Where two separate pieces of ground end near each other, a border between sectors would make the
//! gap look like a seam that has come apart. This keeps both sides in one sector. A gap
//! that matters is the map's own, and is found by checking the map.

use std::collections::HashMap;

use chicane_scene::{Bounds, Collision, DVec3, Hierarchy};

use super::{
    ground::Ground,
    polygon::{Polygon, key},
};

/// How far apart two edges may be and still seem to belong together, in metres: in general, and
/// if they look like one edge that was moved.
const NEAR: f64 = 9.0;
const NEAR_FOR_TWINS: f64 = 33.0;
/// Faces that are kept together span no more than this.
const WIDEST: f64 = 300.0;

/// The point that each face is sorted by: its centre, or that of a face that it stays with.
pub(super) fn anchors(polygons: &[Polygon], ground: &Ground) -> Vec<DVec3> {
    let edges = open_edges(polygons);
    let tree = Hierarchy::new(edges.iter().map(|it| Bounds::of(it.1)));
    let centres = Vec::from_iter(polygons.iter().map(Polygon::centre));
    let mut leaders = Vec::from_iter(0..polygons.len());
    let mut spans = Vec::from_iter(centres.iter().map(|&it| Bounds::of([it])));
    for &(face, edge) in &edges {
        let middle = edge[0].midpoint(edge[1]);
        for other in tree.touching(Bounds::of([
            middle - NEAR_FOR_TWINS,
            middle + NEAR_FOR_TWINS,
        ])) {
            let (other, facing) = edges[other as usize];
            if !is_gap(edge, facing, ground) {
                continue;
            }
            let [one, other] = [face, other].map(|it| leader(&mut leaders, it));
            let both = spans[one].union(spans[other]);
            if both.size().max_element() <= WIDEST {
                (leaders[other], spans[one]) = (one, both);
            }
        }
    }
    (0..polygons.len())
        .map(|it| centres[leader(&mut leaders, it)])
        .collect()
}

pub(super) fn leader(leaders: &mut [usize], mut face: usize) -> usize {
    while leaders[face] != face {
        leaders[face] = leaders[leaders[face]];
        face = leaders[face];
    }
    face
}

/// The edges of road faces that no other face has.
fn open_edges(polygons: &[Polygon]) -> Vec<(usize, [DVec3; 2])> {
    let edges = polygons.iter().enumerate().flat_map(|(face, polygon)| {
        polygon
            .edges()
            .map(move |edge| (face, edge.map(|it| it.position)))
    });
    let name = |edge: [DVec3; 2]| {
        let [a, b] = edge.map(key);
        [a.min(b), a.max(b)]
    };
    let mut uses = HashMap::<_, u32>::new();
    edges
        .clone()
        .for_each(|it| *uses.entry(name(it.1)).or_default() += 1);
    let road = edges.filter(|it| polygons[it.0].look.collision == Collision::Road);
    road.filter(|it| uses[&name(it.1)] == 1).collect()
}

/// Whether two edges run opposite ways with a little room, and no road, between them.
fn is_gap([a, b]: [DVec3; 2], [c, d]: [DVec3; 2], ground: &Ground) -> bool {
    let heading = |span: DVec3| span.truncate().normalize_or_zero();
    let middle = a.midpoint(b);
    let share = ((middle - c).dot(d - c) / c.distance_squared(d)).clamp(0.0, 1.0);
    let are_twins = key(b - a) == key(c - d) || key(a) == key(d) || key(b) == key(c);
    let widest = if are_twins { NEAR_FOR_TWINS } else { NEAR };
    let across = c.lerp(d, share);
    let width = middle.distance(across);
    heading(b - a).dot(heading(d - c)) < -0.7
        && (0.01..widest).contains(&width)
        && ground
            .road_at(middle.midpoint(across), width / 8.0)
            .is_none()
}
