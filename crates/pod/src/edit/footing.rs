//! Finds the ground that a point stands on. Everything here is in stored integers.

use std::cell::OnceCell;

use chicane_scene::Bounds;
use glam::{DVec2, DVec3, I64Vec3, IVec2, IVec3};

use crate::{
    Track,
    bytes::{self, ONE},
    face::flag,
    index::Sector,
};

/// How deep a thing may have sunk into the ground that it stands on, in the document's units.
pub(super) const SUNK: f64 = 2.0;
/// A face whose normal rises less than this is a wall.
const LEAST_UPWARD: f64 = 0.05;
/// A point on a shared edge must not slip between its two faces.
const SLACK: f64 = 1e-9;

/// The sectors that reach into a box, seen from above.
pub(super) struct Ground<'a> {
    stream: &'a [u8],
    /// A sector's triangles are found when a point first falls within it.
    sectors: Vec<(u32, &'a Sector, OnceCell<Vec<Triangle>>)>,
}

struct Triangle {
    vertices: [u32; 3],
    corners: [IVec3; 3],
    min: IVec2,
    max: IVec2,
    is_road: bool,
}

/// A place on a triangle of the ground.
#[derive(Clone, Copy)]
pub(super) struct Footing {
    pub sector: u32,
    pub vertices: [u32; 3],
    pub corners: [IVec3; 3],
    pub is_road: bool,
    /// How far along the edges from the first corner to the other two.
    along: DVec2,
}

impl Footing {
    /// The same place on the triangle with these corners. It depends on nothing else, so the
    /// steps of a stroke add up to exactly their sum.
    pub fn on(&self, corners: [IVec3; 3]) -> I64Vec3 {
        let [a, b, c] = corners.map(|corner| corner.as_dvec3());
        let offset = (b - a) * self.along.x + (c - a) * self.along.y;
        (a + offset.round()).as_i64vec3()
    }
}

/// Whether two boxes meet, seen from above.
pub(super) fn overlaps(one: Bounds, other: Bounds) -> bool {
    let reaches = |min: DVec3, max: DVec3| min.x <= max.x && min.y <= max.y;
    reaches(one.min, other.max) && reaches(other.min, one.max)
}

impl<'a> Ground<'a> {
    pub fn within(track: &'a Track, bounds: Bounds) -> Self {
        let sectors = (0..).zip(&track.index.sectors);
        let near = sectors.filter(|(_, sector)| overlaps(sector.bounds, bounds));
        Self {
            stream: &track.stream,
            sectors: near
                .map(|(number, it)| (number, it, OnceCell::new()))
                .collect(),
        }
    }

    /// The ground nearest to a point, from `above` over it to `below` under it in the document's
    /// units. With `road_first`, any road in that range wins.
    pub fn under(
        &self,
        point: IVec3,
        [above, below]: [f64; 2],
        road_first: bool,
    ) -> Option<Footing> {
        let (spot, flat) = (Bounds::of([bytes::to_units(point)]), point.truncate());
        let mut best = ((true, f64::INFINITY), None);
        for (number, sector, triangles) in &self.sectors {
            if !overlaps(sector.bounds, spot) {
                continue;
            }
            let triangles = triangles.get_or_init(|| self.triangles(sector)).iter();
            for triangle in
                triangles.filter(|it| it.min.cmple(flat).all() && it.max.cmpge(flat).all())
            {
                let [a, b, c] = triangle.corners.map(|corner| corner.truncate().as_dvec2());
                let (ab, ac, offset) = (b - a, c - a, flat.as_dvec2() - a);
                let along = DVec2::new(offset.perp_dot(ac), ab.perp_dot(offset)) / ab.perp_dot(ac);
                if along.min_element() < -SLACK || along.element_sum() > 1.0 + SLACK {
                    continue;
                }
                let footing = Footing {
                    sector: *number,
                    vertices: triangle.vertices,
                    corners: triangle.corners,
                    is_road: triangle.is_road,
                    along,
                };
                let drop = (i64::from(point.z) - footing.on(footing.corners).z) as f64 / ONE;
                let cost = (road_first && !triangle.is_road, drop.abs());
                if (-above..=below).contains(&drop) && cost < best.0 {
                    best = (cost, Some(footing));
                }
            }
        }
        best.1
    }

    /// The triangles that show or collide, and have an upper side.
    fn triangles(&self, sector: &Sector) -> Vec<Triangle> {
        let points: Vec<_> = sector.mesh.points(self.stream).collect();
        let mut triangles = Vec::with_capacity(2 * sector.mesh.face_count());
        for face in sector.mesh.whole_faces(self.stream) {
            let flags = face.flags().unwrap_or(flag::DRAWN);
            if flags & (flag::DRAWN | flag::ROAD) == 0 {
                continue;
            }
            let [a, b, c, d] = face.corners;
            for vertices in [[a, b, c], [a, c, d]]
                .into_iter()
                .take(face.corner_count - 2)
            {
                let corners = vertices.map(|vertex| points[vertex as usize]);
                let [a, b, c] = corners.map(|corner| corner.as_dvec3());
                let normal = (b - a).cross(c - a);
                let rise = if flags & flag::TWO_SIDED == 0 {
                    normal.z
                } else {
                    normal.z.abs()
                };
                if rise > LEAST_UPWARD * normal.length() {
                    let [a, b, c] = corners.map(IVec3::truncate);
                    triangles.push(Triangle {
                        vertices,
                        corners,
                        min: a.min(b).min(c),
                        max: a.max(b).max(c),
                        is_road: flags & flag::ROAD != 0,
                    });
                }
            }
        }
        triangles
    }
}

impl Track {
    /// The sector whose ground is under a point, or else the one whose box is nearest.
    pub(super) fn sector_at(&self, point: IVec3) -> Option<u32> {
        let place = bytes::to_units(point);
        let ground = Ground::within(self, Bounds::of([place]));
        let under = ground.under(point, [SUNK, f64::INFINITY], false);
        under.map(|footing| footing.sector).or_else(|| {
            let gap = |bounds: Bounds| {
                (bounds.min - place)
                    .max(place - bounds.max)
                    .max(DVec3::ZERO)
            };
            let gaps = self.index.sectors.iter().map(|it| gap(it.bounds).length());
            let nearest = (0..)
                .zip(gaps)
                .min_by(|one, other| one.1.total_cmp(&other.1));
            nearest.map(|(number, _)| number)
        })
    }
}
