//! What lies along the road from side to side: carriageway, kerbs and a deck's underside.

use chicane_scene::{DVec2, DVec3, Face, Surface};

use super::{LIFT_METRES, SIGNS, faces::Faces, plan::Plan, rings::Ring};
use crate::{
    compile::skin::Corner,
    source::{Handle, Structure},
};

const DEPTH_METRES: f64 = 1.0;

pub(super) fn has_deck(handle: &Handle) -> bool {
    matches!(handle.structure, Structure::Bridge | Structure::Floating)
}

/// The left and right edge of a deck's underside.
pub(super) fn underside(ring: &Ring, metre: f64) -> [DVec3; 2] {
    ring.rims.map(|rim| rim - ring.up * (DEPTH_METRES * metre))
}

/// Where a wall or verge meets the embankment or the deck's side.
pub(super) fn foot(ring: &Ring, side: usize, metre: f64) -> DVec3 {
    ring.rims[side] + ring.shoulders[side] - DVec3::Z * (LIFT_METRES * metre)
}

pub(super) fn build(plan: &Plan, faces: &mut Faces) {
    let driven = |ring: &Ring| (plan.after(ring).surface | Surface::ROAD) - Surface::WALL;
    carriageway(plan, faces, driven);
    for side in 0..2 {
        for pair in plan.rings.all.windows(2) {
            let order = [
                [(0, 1), (0, 0), (1, 0), (1, 1)],
                [(0, 0), (0, 1), (1, 1), (1, 0)],
            ];
            let corners = order[side].map(|(ring, outer): (usize, usize)| Corner {
                position: [pair[ring].edges, pair[ring].rims][outer][side],
                normal: pair[ring].up,
                uv: DVec2::new(outer as f64, -plan.kerb.along(&pair[ring])),
            });
            add(
                plan,
                faces,
                (pair, 1 + side),
                corners,
                plan.kerb.face,
                driven(&pair[0]),
            );
        }
    }
    undersides(plan, faces);
    for (end, inwards) in SIGNS.into_iter().enumerate() {
        let is_laid = plan.spline.junctions.iter().any(|it| it.end == end);
        if !is_laid && !plan.spline.is_closed() {
            let ring = plan.rings.at(plan.rings.length() * end as f64);
            let [left, right] = [0, 1].map(|side| foot(&ring, side, plan.metre));
            let lip = [left, ring.rims[0], ring.rims[1], right];
            faces.cap(&lip, ring.ahead * -inwards, &plan.structure);
        }
    }
}

fn carriageway(plan: &Plan, faces: &mut Faces, flags: impl Fn(&Ring) -> Surface) {
    let rings = &plan.rings.all;
    let wanted = Vec::from_iter(rings.windows(2).map(|it| it[0].columns(&it[1], plan.metre)));
    // Both sides of a ring use all of its vertices, so that no crack shows.
    let (count, is_closed) = (wanted.len(), plan.spline.is_closed());
    let at_ring = |ring: usize| match is_closed {
        true => wanted[(ring + count - 1) % count].max(wanted[ring % count]),
        false => wanted[ring.saturating_sub(1)].max(wanted[ring.min(count - 1)]),
    };
    for (index, pair) in rings.windows(2).enumerate() {
        let own = [at_ring(index), at_ring(index + 1)];
        let columns = own[0].max(own[1]);
        for column in 0..columns {
            let corners = [(0, 0), (0, 1), (1, 1), (1, 0)].map(|(ring, right): (usize, usize)| {
                let line = ((column + right) * own[ring] + columns / 2) / columns;
                let (share, [left, right]) = (line as f64 / own[ring] as f64, pair[ring].edges);
                Corner {
                    position: if share == 1.0 {
                        right
                    } else {
                        left + (right - left) * share
                    },
                    normal: pair[ring].up,
                    uv: DVec2::new(share, -plan.carriageway.along(&pair[ring])),
                }
            });
            add(
                plan,
                faces,
                (pair, 0),
                corners,
                plan.carriageway.face,
                flags(&pair[0]),
            );
        }
    }
}

fn undersides(plan: &Plan, faces: &mut Faces) {
    let (runs, coat) = (plan.runs(has_deck, []), &plan.structure);
    for &run in &runs {
        let rings = plan.rings.between(run);
        for pair in rings.windows(2) {
            let corners = [(0, 1), (0, 0), (1, 0), (1, 1)].map(|(ring, side): (usize, usize)| {
                let line = underside(&pair[ring], plan.metre);
                let across = coat.over(line[0].distance(line[1])) * (1 - side) as f64;
                Corner {
                    position: line[side],
                    normal: -pair[ring].up,
                    uv: DVec2::new(coat.along(&pair[ring]), across),
                }
            });
            add(plan, faces, (pair, 3), corners, coat.face, Surface::WALL);
        }
        for end in (0..2).filter(|&end| plan.is_open(&runs, run, end)) {
            let ring = &rings[end * (rings.len() - 1)];
            let [left, right] = underside(ring, plan.metre);
            let [first, last] = [0, 1].map(|side| foot(ring, side, plan.metre));
            faces.cap(&[first, left, right, last], ring.ahead * -SIGNS[end], coat);
        }
    }
}

/// Adds a quad between two rings, less what other roads cut out of its layer.
fn add(
    plan: &Plan,
    faces: &mut Faces,
    (pair, layer): (&[Ring], usize),
    corners: [Corner; 4],
    face: Face,
    flags: Surface,
) {
    let near = plan.overlaps.iter().filter(|overlap| {
        let [from, to] = overlap.range;
        let mut laps = plan.rings.laps();
        laps.any(|lap| pair[0].distance + lap < to && from < pair[1].distance + lap)
    });
    let mut cuts = near.filter_map(|it| it.cuts[layer].as_ref()).peekable();
    if cuts.peek().is_none() {
        return faces.polygon(&corners, face, flags);
    }
    for part in cuts.fold(vec![corners.to_vec()], |parts, cut| cut.cut(parts)) {
        faces.polygon(&part, face, flags);
    }
}
