//! The land: one sheet over points on the road's edges, on the mesas' contours and between them.

use std::collections::HashMap;

use chicane_scene::{DVec2, DVec3};

use super::course::{Course, Ring};
use super::delaunay::triangulate;
use super::road::{EDGE, PORTAL_HEIGHT};
use crate::noise::{around, mix, noise, ramp, random};
use crate::shapes::{Look, Shapes, normal};
use crate::tiles::{SAND, SCREE, STRATA, Tile};

/// The x and y of the centre, the radius, the height of the top, and how much longer than wide it
/// is along x, in per cent. The first two bear the bridge, and the tunnel runs through the third.
#[rustfmt::skip]
const MESAS: [[i16; 5]; 18] = [
    [50, 165, 92, 55, 0], [70, -165, 92, 55, 0], [265, 335, 105, 108, 0], [200, 145, 52, 112, 15],
    [215, -180, 46, 98, 10], [-140, 230, 62, 96, 30], [335, 85, 17, 104, 0], [670, 70, 82, 146, -38],
    [385, -10, 13, 66, 0], [-385, -140, 30, 58, -20], [-380, 330, 100, 84, 35],
    [-690, -20, 66, 104, -40], [400, -380, 96, 118, 35], [-130, -520, 72, 76, 42],
    [-20, 500, 66, 128, 35], [600, -190, 18, 124, 0], [-540, 170, 15, 88, 0], [-250, 95, 14, 62, 0],
];
/// A mesa's flank: distances beyond its rim, and the share of its height there.
const FLANK: [(f64, f64); 5] = [
    (44.0, 0.0),
    (13.0, 0.22),
    (8.0, 0.58),
    (4.0, 0.7),
    (0.0, 1.0),
];
/// Half the size of the land.
const EXTENT: DVec2 = DVec2::new(920.0, 730.0);
const RIM_HEIGHT: f64 = 6.0;
/// Nearer to the road than this, only the road's own points shape the land.
const CORRIDOR: f64 = 52.0;

struct Mesa {
    centre: DVec2,
    radius: f64,
    top: f64,
    stretch: f64,
}

impl Mesa {
    fn rim(&self, way: DVec2) -> f64 {
        let place = self.centre / 256.0 + way * 0.3;
        let oval = 1.0 + self.stretch / 100.0 * (way.x * way.x - way.y * way.y);
        self.radius * oval * (1.0 + 0.4 * noise(place.x, place.y, [4, 4], 3))
    }

    /// How far a point is beyond the rim. Far away, a rough answer will do.
    fn beyond(&self, point: DVec2) -> f64 {
        let (way, distance) = (point - self.centre).normalize_and_length();
        distance
            - if distance > 2.0 * self.radius + 60.0 {
                self.radius
            } else {
                self.rim(way)
            }
    }
}

struct Land<'a> {
    course: &'a Course,
    mesas: [Mesa; MESAS.len()],
    /// The road's centres that the desert floor rises to meet.
    anchors: Vec<DVec3>,
}

impl Land<'_> {
    fn height(&self, point: DVec2) -> f64 {
        let (mut sum, mut total, mut nearest) = (0.0, 4e-9, f64::MAX);
        for anchor in &self.anchors {
            let squared = anchor.truncate().distance_squared(point);
            let weight = 1.0 / ((squared + 900.0) * (squared + 900.0));
            (sum, total, nearest) = (
                sum + anchor.z * weight,
                total + weight,
                nearest.min(squared),
            );
        }
        let dunes = 8.0 + 30.0 * noise(point.x / 2048.0, point.y / 2048.0, [16, 16], 2);
        let floor = sum / total + dunes * ramp(20.0, 170.0, nearest.sqrt());
        let floor = mix(
            floor,
            RIM_HEIGHT,
            ramp(0.78, 1.02, (point / EXTENT).length()),
        );
        let lifted = |mesa: &Mesa| {
            let beyond = mesa.beyond(point);
            let rise = |pair: &[(f64, f64)]| {
                let share = (pair[0].0 - beyond) / (pair[0].0 - pair[1].0);
                (pair[1].1 - pair[0].1) * share.clamp(0.0, 1.0)
            };
            mix(
                floor,
                mesa.top + 0.12 * dunes,
                FLANK.windows(2).map(rise).sum(),
            )
        };
        self.mesas.iter().map(lifted).fold(floor, f64::max)
    }

    /// The level distance to the nearest of the chosen rings.
    fn clearance(&self, point: DVec2, chosen: impl Fn(&Ring) -> bool) -> f64 {
        let rings = self.course.rings.iter().filter(|ring| chosen(ring));
        let distances = rings.map(|ring| ring.centre.truncate().distance_squared(point));
        distances.fold(f64::MAX, f64::min).sqrt()
    }

    /// Points beside the road. Those that border a hole for the road come with their ring.
    fn roadside(&self, ring: &Ring, left: f64) -> Option<(DVec3, Option<usize>)> {
        let Course { tunnel, bridge, .. } = self.course;
        let depth = |span: &std::ops::RangeInclusive<usize>| {
            ring.index
                .saturating_sub(*span.start())
                .min(span.end().saturating_sub(ring.index))
        };
        let (point, edge) = (
            ring.at(left, 0.0).truncate(),
            ring.at(EDGE.copysign(left), 0.0).z,
        );
        let (natural, is_edge) = (self.height(point), left.abs() == EDGE);
        let height = match (depth(tunnel), depth(bridge)) {
            (0, 0) => mix(edge, natural, ramp(EDGE + 4.0, 46.0, left.abs())),
            (1, _) if is_edge => edge + PORTAL_HEIGHT - 1.0,
            (_, 0) => return Some((point.extend(natural.max(edge + PORTAL_HEIGHT)), None)),
            (_, depth) => {
                let clear = self.clearance(point, |other| other.index.abs_diff(ring.index) > 20);
                let height = natural.min(edge - 12.0 * depth as f64);
                return (clear > CORRIDOR).then_some((point.extend(height), None));
            }
        };
        Some((point.extend(height), is_edge.then_some(ring.index)))
    }

    /// Points away from the road.
    fn open_country(&self) -> Vec<DVec2> {
        let mut points = Vec::new();
        for (index, mesa) in self.mesas.iter().enumerate() {
            let count = 8 + mesa.radius as usize / 4;
            for way in (0..count)
                .map(|step| around((step as f64 + 0.5 * random(step, index)) / count as f64))
            {
                let contours =
                    FLANK.map(|(beyond, _)| mesa.centre + way * (mesa.rim(way) + beyond));
                let taller = || self.mesas.iter().filter(|other| other.top > mesa.top);
                points.extend(
                    contours
                        .iter()
                        .filter(|&&at| taller().all(|other| other.beyond(at) > 18.0)),
                );
            }
        }
        for (column, row) in (0..44).flat_map(|column| (0..36).map(move |row| (column, row))) {
            let jitter = DVec2::new(random(column, row), random(row, column + 50)) * 0.5;
            let point = (DVec2::new(column as f64, row as f64) + jitter) * 45.0 - EXTENT;
            let on_flank = |mesa: &Mesa| (-10.0..58.0).contains(&mesa.beyond(point));
            if (point / EXTENT).length() < 0.97 && !self.mesas.iter().any(on_flank) {
                points.push(point);
            }
        }
        points.retain(|&point| self.clearance(point, |_| true) > CORRIDOR);
        points
    }
}

pub fn build(course: &Course, shapes: &mut Shapes) {
    let mesas = MESAS.map(|mesa| mesa.map(f64::from));
    let mesas = mesas.map(|[x, y, radius, top, stretch]| Mesa {
        centre: DVec2::new(x, y),
        radius,
        top,
        stretch,
    });
    let on_floor = |ring: &&Ring| {
        !course.bridge.contains(&ring.index)
            && mesas
                .iter()
                .all(|mesa| mesa.beyond(ring.centre.truncate()) > 0.0)
    };
    let anchors = course
        .rings
        .iter()
        .filter(on_floor)
        .map(|ring| ring.centre)
        .collect();
    let land = Land {
        course,
        mesas,
        anchors,
    };

    let mut points = Vec::new();
    for ring in &course.rings {
        let offsets = [
            EDGE,
            [27.0, 42.0][ring.index % 2] + 4.0 * random(ring.index, 7),
        ];
        let lefts = offsets.into_iter().flat_map(|offset| [offset, -offset]);
        points.extend(lefts.filter_map(|left| land.roadside(ring, left)));
    }
    let country = land.open_country().into_iter();
    points.extend(country.map(|point| (point.extend(land.height(point)), None)));
    points.extend((0..100).map(|step| {
        (
            (around(f64::from(step) / 100.0) * EXTENT).extend(RIM_HEIGHT),
            None,
        )
    }));

    let mut triangles = triangulate(points.iter().map(|point| point.0.truncate()));
    triangles.retain(|corners| corners.iter().any(|&corner| points[corner].1.is_none()));
    let positions = Vec::from_iter(points.iter().map(|point| point.0));
    for face in pair_up(&triangles, &positions) {
        let corners = Vec::from_iter(face.iter().map(|&corner| positions[corner]));
        shapes.add(&corners, &look(&corners));
    }
}

/// The tile for a slope, and its surface number if it can be driven on.
fn cover(normal: DVec3) -> (Tile, Option<u8>) {
    match normal.z {
        ..0.72 => (STRATA, None),
        ..0.9 => (SCREE, Some(3)),
        _ => (SAND, Some(2)),
    }
}

fn look(corners: &[DVec3]) -> Look {
    let normal = normal(corners);
    let (tile, surface) = cover(normal);
    let along = DVec3::Z.cross(normal).normalize_or_zero();
    let texel = |corner: &DVec3| match surface {
        Some(_) => corner.truncate() * 1.6,
        None => DVec2::new(corner.dot(along), -corner.z) * 1.6,
    };
    let look = Look::ground(tile, &Vec::from_iter(corners.iter().map(texel)));
    match surface {
        Some(surface) => look.road(surface).blended("ground"),
        None => look.wall().blended("rock"),
    }
}

/// Joins neighbours into convex quads where they are alike, as stock tracks are mostly quads.
fn pair_up(triangles: &[[usize; 3]], positions: &[DVec3]) -> Vec<Vec<usize>> {
    let turns = |&[a, b, c]: &[usize; 3]| [[a, b, c], [b, c, a], [c, a, b]];
    let mut across = HashMap::new();
    for (index, triangle) in triangles.iter().enumerate() {
        across.extend(turns(triangle).map(|[from, to, third]| ((to, from), (index, third))));
    }
    let facing = |corners: [usize; 3]| normal(&corners.map(|corner| positions[corner]));
    let (mut used, mut faces) = (vec![false; triangles.len()], Vec::new());
    for (index, triangle) in triangles.iter().enumerate() {
        if std::mem::replace(&mut used[index], true) {
            continue;
        }
        let quad = turns(triangle).into_iter().find_map(|[a, b, c]| {
            let &(other, d) = across.get(&(c, a))?;
            let (mine, theirs) = (facing([a, b, c]), facing([a, c, d]));
            let alike = mine.dot(theirs) > 0.96 && cover(mine).1 == cover(theirs).1;
            let convex = facing([b, c, d]).dot(mine) > 0.8 && facing([d, a, b]).dot(mine) > 0.8;
            (alike && convex && !std::mem::replace(&mut used[other], true))
                .then(|| vec![a, b, c, d])
        });
        faces.push(quad.unwrap_or_else(|| triangle.to_vec()));
    }
    faces
}
