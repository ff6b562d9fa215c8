//! The road with its kerbs and barriers, the tunnel and the bridge.

use chicane_pod::draft::Light;
use chicane_scene::DVec3;

use super::course::{Course, Ring};
use crate::shapes::{Look, Shapes};
use crate::tiles::*;

/// From the centre line to the outer foot of the barrier, where the land begins.
pub const EDGE: f64 = 16.0;
pub const PORTAL_HEIGHT: f64 = 21.0;

/// A place on a ring: to the side of the centre line, and above the road.
type Place = (f64, f64);
const KERB_FOOT: Place = (12.0, 0.0);
const BARRIER_FOOT: Place = (14.5, 0.0);
const BARRIER_TOP: Place = (14.9, 1.5);
/// One side of the tunnel, from the floor to the crown.
const VAULT: [Place; 5] = [
    BARRIER_FOOT,
    BARRIER_TOP,
    (14.9, 7.0),
    (10.0, 11.5),
    (0.0, 12.5),
];

/// Returns the tunnel's lamps.
pub fn build(course: &Course, shapes: &mut Shapes) -> Vec<Light> {
    for index in 0..course.rings.len() {
        asphalt(course, index, shapes);
        for side in [1.0, -1.0] {
            roadside(course, index, side, shapes);
        }
    }
    let (first, last) = (*course.tunnel.start(), *course.tunnel.end());
    for (outer, inner, way) in [(first, first + 1, 1.0), (last, last - 1, -1.0)] {
        portal(course.ring(outer), course.ring(inner), way, shapes);
    }
    arches(course, shapes);
    let lamp = |index: usize| {
        let ring = course.ring(index);
        for left in [6.0, -6.0] {
            let (middle, half) = (ring.at(left, 11.5), ring.ahead * 3.0);
            shapes.beam(
                middle - half,
                middle + half,
                0.9,
                &Look::colour(0xFFE8B0).glowing(),
            );
        }
        Light {
            position: ring.at(0.0, 7.0),
            radius: 27.0,
            strength: 1.4,
        }
    };
    (first + 2..last).step_by(4).map(lamp).collect()
}

fn asphalt(course: &Course, index: usize, shapes: &mut Shapes) {
    let (near, far) = (course.ring(index), course.ring(index + 1));
    let tile = match course.off_start(index) {
        0 => START_LINE,
        1..=4 => GRID,
        _ if near.bend.abs() > 0.007 => SKID_MARKS,
        _ => ASPHALT,
    };
    for lane in [0.0, 0.25, 0.5, 0.75] {
        let [left, right] = [lane, lane + 0.25].map(|share| KERB_FOOT.0 * (1.0 - 2.0 * share));
        let mut corners = [
            near.at(left, 0.0),
            near.at(right, 0.0),
            far.at(right, 0.0),
            far.at(left, 0.0),
        ];
        let mut from = lane;
        // The grid beyond the line is for the reverse race.
        if (1..=4).contains(&index) {
            corners.rotate_left(2);
            from = 0.75 - lane;
        }
        shapes.add(
            &corners,
            &Look::part(tile, from, from + 0.25).road(0).blended("road"),
        );
    }
}

fn roadside(course: &Course, index: usize, side: f64, shapes: &mut Shapes) {
    let (near, far) = (course.ring(index), course.ring(index + 1));
    let within =
        |span: &std::ops::RangeInclusive<usize>| span.contains(&index) && index != *span.end();
    // A strip that faces the road if `to` is above `from`, and the sky if it is further out.
    let mut strip = |from: Place, to: Place, look: Look| {
        let (a, b) = if side > 0.0 { (near, far) } else { (far, near) };
        let corners = [(a, from), (b, from), (b, to), (a, to)];
        shapes.add(
            &corners.map(|(ring, (out, up))| ring.at(out * side, up)),
            &look,
        );
    };
    let kerb = if near.bend.abs() > 0.003 || course.off_start(index) < 14 {
        KERB
    } else {
        SHOULDER
    };
    strip(
        KERB_FOOT,
        BARRIER_FOOT,
        Look::tile(kerb).road(1).blended("road"),
    );
    let barrier = if near.bend * side < -0.007 {
        HAZARD
    } else {
        BARRIER
    };
    strip(
        BARRIER_FOOT,
        BARRIER_TOP,
        Look::tile(barrier).wall().blended("barrier"),
    );

    if within(&course.tunnel) {
        for (pair, tile) in VAULT[1..]
            .windows(2)
            .zip([TUNNEL_WALL, TUNNEL_ROOF, TUNNEL_ROOF])
        {
            strip(pair[0], pair[1], Look::tile(tile).wall().blended("tunnel"));
        }
        return;
    }
    strip(
        BARRIER_TOP,
        (EDGE, 0.0),
        Look::tile(CONCRETE).wall().blended("barrier's back"),
    );
    if within(&course.bridge) {
        strip((EDGE, 0.0), (EDGE, -3.0), Look::tile(BARRIER));
        strip(
            (EDGE, -3.0),
            (0.0, -4.0),
            Look::tile(TUNNEL_ROOF).blended("deck"),
        );
        strip((EDGE, -9.0), (EDGE, -3.0), Look::tile(TRUSS).cutout());
        let mut unseen = Look::default().wall();
        unseen.face.hidden = true;
        strip(BARRIER_TOP, (BARRIER_TOP.0, 9.0), unseen);
    } else if near.bend * side < -0.007 || (side > 0.0 && course.off_start(index) < 6) {
        strip(
            BARRIER_TOP,
            (BARRIER_TOP.0, 6.0),
            Look::tile(FENCE).cutout().wall(),
        );
    }
}

/// A concrete block around the tunnel's end. It fills the hole that the land leaves there.
fn portal(outer: &Ring, inner: &Ring, way: f64, shapes: &mut Shapes) {
    let concrete = Look::tile(CONCRETE).wall();
    let (wide, high) = (EDGE + 3.0, PORTAL_HEIGHT);
    let frame = [
        (wide, -4.0),
        (wide, 1.5),
        (wide, 8.5),
        (wide, high),
        (0.0, high),
    ];
    for (ring, way) in [(outer, way), (inner, -way)] {
        for (side, step) in [1.0, -1.0]
            .into_iter()
            .flat_map(|side| (0..4).map(move |step| (side, step)))
        {
            let mut places = [frame[step], VAULT[step], VAULT[step + 1], frame[step + 1]];
            if side < 0.0 {
                places.reverse();
            }
            let mut look = Look::tile(if step == 1 { HAZARD } else { CONCRETE }).wall();
            if step != 1 {
                let [left, top, ..] = CONCRETE.area.map(|edge| edge as f64);
                look.face.uv = places.map(|(out, up)| {
                    [left + out * 6.6, top + (high - up) * 5.0].map(|at| at as u8)
                });
            }
            shapes.add(
                &places.map(|(out, up)| ring.at(out * side * way, up)),
                &look,
            );
        }
    }
    let outline = [(wide, -4.0), (wide, high), (-wide, high), (-wide, -4.0)];
    let [front, back] =
        [outer, inner].map(|ring| outline.map(|(left, up)| ring.at(left * way, up)));
    for side in 0..3 {
        shapes.add(
            &[back[side], front[side], front[side + 1], back[side + 1]],
            &concrete,
        );
    }
    let board = [(13.0, 13.7), (-13.0, 13.7), (-13.0, 20.0), (13.0, 20.0)];
    let board = board.map(|(left, up)| outer.at(left * way, up) - outer.ahead * way * 0.5);
    shapes.add(&board, &Look::tile(MESA).glowing());
}

/// Two steel arches that spring from the canyon's walls, with the deck hung between them.
fn arches(course: &Course, shapes: &mut Shapes) {
    let (first, last) = (*course.bridge.start(), *course.bridge.end());
    let (steel, cable) = (Look::colour(TEAL), Look::colour(WHITE));
    let rise = |index: usize| {
        let share = 2.0 * (index - first) as f64 / (last - first) as f64 - 1.0;
        36.0 - 66.0 * share * share
    };
    let rib = |index: usize, left: f64| course.ring(index).at(left, rise(index));
    for index in first..last {
        for left in [EDGE + 1.6, -EDGE - 1.6] {
            let (from, to) = (rib(index, left), rib(index + 1, left));
            let overlap = (to - from).normalize() * 0.3;
            shapes.beam(from - overlap, to + overlap, 3.0, &steel);
            if index > first {
                shapes.beam(course.ring(index).at(left * 0.92, -2.0), from, 0.7, &cable);
            }
        }
        if rise(index) > 16.0 {
            shapes.beam(rib(index, EDGE + 1.0), rib(index, -EDGE - 1.0), 1.6, &steel);
        }
    }
    let middle = (first + last) as f64 / 2.0;
    for way in [1.0, -1.0] {
        let corners = [(-1.3, -8.5), (1.3, -8.5), (1.3, 1.2), (-1.3, 1.2)];
        let at = |(along, up): (f64, f64)| -> DVec3 {
            course.at(middle + along * way, -way * (EDGE + 1.3), up)
        };
        shapes.add(&corners.map(at), &Look::tile(NOVA).glowing());
    }
}
