//! The curves that are made of rings about z.

use chicane_scene::{Bounds, DVec2, DVec3, sin_cos_degrees};

use super::{
    LATTICE_PER_METRE,
    column::{Columns, Point, Sheet},
    extruded::plan,
};

/// The thickest that a corkscrew's deck is, in steps.
const DECK: f64 = LATTICE_PER_METRE / 2.0;

fn direction(step: f64, slices: u32) -> DVec2 {
    let (sin, cos) = sin_cos_degrees(90.0 * step / f64::from(slices));
    DVec2::new(cos, sin)
}

/// A closed ring, whose last point is its first. `share` is of the box's width.
fn ring(size: DVec3, slices: u32, share: f64, height: f64, first_step: f64) -> Vec<Point> {
    let plan = size.truncate();
    let point = |step: u32| {
        let unit = direction(f64::from(step % (4 * slices)) + first_step, slices) * share;
        let place = ((unit + 1.0) * plan / 2.0).round();
        // Only the ends of the rim's axes touch the box, so that the corners have some room.
        let inside = place.min(plan - 1.0).max(DVec2::ONE);
        let place = DVec2::select(unit.abs().cmpeq(DVec2::ONE), place, inside);
        let height = if height > 0.0 { height.max(1.0) } else { 0.0 };
        Point::from(place.extend(height.round()))
    };
    (0..=4 * slices).map(point).collect()
}

/// How far along a ring each of its points is, in plan.
fn distances(ring: &[Point]) -> Vec<f64> {
    let mut along = vec![0.0];
    for (index, pair) in ring.windows(2).enumerate() {
        along.push(along[index] + (pair[1].position - pair[0].position).truncate().length());
    }
    along
}

/// Makes a ring the top of a round wall, and returns its length.
fn wall(ring: &mut [Point], sheet: Sheet) -> f64 {
    let along = distances(ring);
    // Seen from within, a ring runs to the left.
    let sign = if sheet == Sheet::Inner { -1.0 } else { 1.0 };
    for (point, along) in ring.iter_mut().zip(&along) {
        point.wall = Some((sheet, along * sign));
    }
    along[along.len() - 1]
}

/// The triangles between rings, which go outwards. The first may be a single point.
fn bands(rings: &[Vec<Point>], is_closed_at_the_middle: bool) -> Vec<Vec<Point>> {
    let mut tops = Vec::new();
    for (band, pair) in rings.windows(2).enumerate() {
        for (inner, outer) in pair[0].windows(2).zip(pair[1].windows(2)) {
            tops.push(vec![inner[0], outer[0], outer[1]]);
            if band > 0 || !is_closed_at_the_middle {
                tops.push(vec![inner[0], outer[1], inner[1]]);
            }
        }
    }
    tops
}

/// The triangles between a ring and the corners of the box, at the ring's height.
fn corners(size: DVec3, ring: &[Point]) -> Vec<Vec<DVec3>> {
    let (corners, slices) = (plan(size, ring[0].position.z), ring.len() / 4);
    let fan = |(step, edge): (usize, &[Point])| {
        vec![corners[step / slices], edge[1].position, edge[0].position]
    };
    ring.windows(2).enumerate().map(fan).collect()
}

fn hollow(size: DVec3, rings: &[Vec<Point>], hole: f64) -> Columns {
    let deck = corners(size, &rings[rings.len() - 1]).into_iter();
    let (floor, slices) = (plan(size, 0.0), rings[0].len() / 4);
    let between = (0..4).map(|at| {
        vec![
            floor[(at + 3) % 4],
            floor[at],
            rings[0][at * slices].position,
        ]
    });
    Columns {
        running: bands(rings, hole == 0.0),
        level: Vec::from_iter(deck.map(|top| top.into_iter().map(Point::from).collect())),
        thickness: None,
        underside: match hole == 0.0 {
            true => vec![floor.to_vec()],
            false => between.chain(corners(size, &rings[0])).collect(),
        },
    }
}

pub fn bowl(size: DVec3, slices: u32) -> Columns {
    let radius = (size.x + size.y) / 4.0;
    let (mut arc, mut last) = (0.0, DVec2::ZERO);
    let rings = (0..=slices).map(|index| {
        let [cos, share] = direction(f64::from(index), slices).to_array();
        let profile = DVec2::new(share * radius, (1.0 - cos) * size.z);
        (arc, last) = (arc + profile.distance(last), profile);
        // Each ring is turned by half a slice from the next, which keeps the triangles even.
        let first_step = f64::from(slices - index) / 2.0;
        let mut ring = ring(size, slices, share, profile.y, first_step);
        // The picture is pressed in from above, with its true length down every slope.
        let stretch = arc / profile.x.max(1e-9);
        for point in &mut ring {
            point.uv = (point.position - size / 2.0).truncate() * DVec2::new(stretch, -stretch);
        }
        ring
    });
    hollow(size, &Vec::from_iter(rings), 0.0)
}

pub fn funnel(size: DVec3, slices: u32, hole: f64) -> Columns {
    let radius = (size.x + size.y) / 4.0;
    let girth = std::f64::consts::PI * radius * (1.0 + hole);
    let (mut arc, mut last) = (0.0, DVec2::new(hole * radius, 0.0));
    let rings = (0..=slices).rev().map(|index| {
        let inwards = f64::from(index) / f64::from(slices);
        let share = 1.0 - (1.0 - hole) * inwards;
        let profile = DVec2::new(share * radius, (1.0 - inwards * inwards) * size.z);
        (arc, last) = (arc + profile.distance(last), profile);
        let mut ring = ring(size, slices, share, profile.y, 0.0);
        for (step, point) in (0..).zip(&mut ring) {
            point.uv = DVec2::new(-girth * f64::from(step) / f64::from(4 * slices), -arc);
            point.girth = Some(girth);
        }
        ring
    });
    hollow(size, &Vec::from_iter(rings), hole)
}

pub fn cylinder(size: DVec3, slices: u32, hole: f64) -> Columns {
    let [inner, outer] = [(hole, Sheet::Inner), (1.0, Sheet::Outer)].map(|(share, sheet)| {
        let mut ring = ring(size, slices, share, size.z, 0.0);
        let girth = wall(&mut ring, sheet);
        ring.iter_mut().for_each(|it| it.girth = Some(girth));
        ring
    });
    let slice = |(inner, outer): (&[Point], &[Point])| {
        let corners = [inner[0], outer[0], outer[1], inner[1]];
        corners[..if hole == 0.0 { 3 } else { 4 }].to_vec()
    };
    Columns {
        level: inner.windows(2).zip(outer.windows(2)).map(slice).collect(),
        ..Columns::default()
    }
}

pub fn corkscrew(size: DVec3, slices: u32, turns: f64, hole: f64) -> Columns {
    let way = turns.signum();
    // Each turn needs a step for its deck and some above it.
    let turns = turns.abs().min((size.z / 4.0).max(0.75));
    let steps = turns * 4.0 * f64::from(slices);
    let whole = (0..(steps.round() as u32).max(1)).map(f64::from);
    let mut angles = Vec::from_iter(whole.chain([steps]));
    if way < 0.0 {
        // Rings run anticlockwise, so this one runs down.
        angles.reverse();
    }
    let unit = |step: f64, share: f64| (direction(step * way, slices) * share).extend(0.0);
    // Less than a turn still fills the box.
    let edges = angles
        .iter()
        .flat_map(|&it| [unit(it, hole), unit(it, 1.0)]);
    let swept = Bounds::of(edges);
    // A twisted deck is a saw of triangles, whose teeth are smaller in narrow lanes.
    let lanes = (slices / 2).clamp(1, 4);
    let rings = (0..=lanes).map(|lane| {
        let share = hole + (1.0 - hole) * f64::from(lane) / f64::from(lanes);
        let point = |&step: &f64| {
            let place = (unit(step, share) - swept.min) / swept.size() * size;
            let height = (step / steps * size.z).max(step.ceil().min(1.0));
            Point::from(place.with_z(height).round())
        };
        Vec::from_iter(angles.iter().map(point))
    });
    let mut rings = Vec::from_iter(rings);
    let last = lanes as usize;
    let [inner, outer] = [0, last].map(|lane| distances(&rings[lane]));
    let width = rings[0][0].position.distance(rings[last][0].position);
    for (lane, ring) in (0..).zip(&mut rings) {
        for (step, point) in ring.iter_mut().enumerate() {
            let along = (inner[step] + outer[step]) / 2.0;
            point.uv = DVec2::new(width * f64::from(lane) / f64::from(lanes), -along);
        }
    }
    wall(&mut rings[0], Sheet::Inner);
    wall(&mut rings[last], Sheet::Outer);
    Columns {
        running: bands(&rings, false),
        thickness: Some((size.z / turns.max(1.0) / 4.0).floor().clamp(1.0, DECK)),
        ..Columns::default()
    }
}
