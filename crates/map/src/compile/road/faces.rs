//! Gathers a road's faces. Each is both seen and solid, so the two layers cannot disagree.

use chicane_collision::Triangles;
use chicane_scene::{DVec2, DVec3, Face, Mesh, Surface};

use super::{coat::Coat, rings::Ring};
use crate::compile::skin::{Corner, finished, solid};

/// How many of the latest vertices a face may share. Strips are added one at a time.
const RECENT: usize = 12;

pub(super) struct Faces {
    mesh: Mesh,
    triangles: Vec<([u32; 3], Surface)>,
    /// Twice the area of the smallest triangle that is kept.
    least_area: f64,
}

/// A line across the road at one ring, from a point to one on its right as seen from its front,
/// with how many repeats across the road each is.
pub(super) type Rung = [(DVec3, f64); 2];

impl Faces {
    pub fn new(metre: f64) -> Self {
        Self {
            mesh: Mesh::default(),
            triangles: Vec::new(),
            least_area: 1e-5 * metre * metre,
        }
    }

    pub fn finish(self) -> (Mesh, Triangles) {
        let (positions, triangles) = (self.mesh.positions.clone(), self.triangles);
        (
            finished(self.mesh),
            Triangles {
                positions,
                triangles,
            },
        )
    }

    /// Adds a convex polygon. Without road or wall among `flags`, its slope decides.
    pub fn polygon(&mut self, corners: &[Corner], face: Face, flags: Surface) {
        let Some(&first) = corners.first() else {
            return;
        };
        let least = self.least_area * self.least_area;
        let normal = |next: usize| {
            let [b, c] =
                [corners.get(next)?, corners.get(next + 1)?].map(|it| it.position - first.position);
            (b.cross(c).length_squared() > least).then(|| b.cross(c).normalize())
        };
        let mut next = 1;
        while next + 1 < corners.len() {
            if let Some(own) = normal(next) {
                // Two triangles make a quad unless they fold over each other.
                let is_quad = normal(next + 1).is_some_and(|other| other.dot(own) > 0.5);
                let (mut part, others) = ([first; 4], 2 + usize::from(is_quad));
                part[1..=others].copy_from_slice(&corners[next..next + others]);
                self.face(&part[..=others], own, solid(face, flags.on_slope(own.z)));
                next += usize::from(is_quad);
            }
            next += 1;
        }
    }

    fn face(&mut self, corners: &[Corner], normal: DVec3, mut face: Face) {
        let least = corners
            .iter()
            .fold(DVec2::MAX, |least, it| least.min(it.uv));
        let origin = (least + 1e-9).floor();
        face.corner_count = corners.len() as u8;
        for (index, corner) in corners.iter().enumerate() {
            let normal = corner.normal.normalize_or(normal).as_vec3().to_array();
            face.corners[index] = self.vertex(corner.position, normal);
            face.uv[index] = (corner.uv - origin).max(DVec2::ZERO).as_vec2().to_array();
        }
        let triangles = face.triangles().iter();
        (self.triangles).extend(triangles.map(|it| (it.map(|it| face.corners[it]), face.flags)));
        self.mesh.faces.push(face);
    }

    fn vertex(&mut self, position: DVec3, normal: [f32; 3]) -> u32 {
        let Mesh {
            positions, normals, ..
        } = &mut self.mesh;
        let mut recent = (0..positions.len()).rev().take(RECENT);
        let found = recent.find(|&it| positions[it] == position && normals[it] == normal);
        found.unwrap_or_else(|| {
            positions.push(position);
            normals.push(normal);
            positions.len() - 1
        }) as u32
    }

    /// Adds the quad between two rungs, with its picture's x along the road. `is_mirrored` takes
    /// them from right to left, for a profile that was drawn for the other side.
    pub fn band(
        &mut self,
        rings: &[Ring],
        rungs: [Rung; 2],
        is_mirrored: bool,
        coat: &Coat,
        flags: Surface,
    ) {
        let rungs = rungs.map(|[a, b]| if is_mirrored { [b, a] } else { [a, b] });
        let ways = rungs.map(|[a, b]| b.0 - a.0);
        // The picture must not read backwards, whichever way is down on it.
        let [[a, b], [c, d]] = rungs;
        let sign = 1.0_f64.copysign(b.1 - a.1 + d.1 - c.1);
        let corners = [(0, 0), (0, 1), (1, 1), (1, 0)].map(|(ring, end): (usize, usize)| {
            let way = if ways[ring] == DVec3::ZERO {
                ways[1 - ring]
            } else {
                ways[ring]
            };
            let (position, across) = rungs[ring][end];
            Corner {
                position,
                normal: way.cross(rings[ring].ahead),
                uv: DVec2::new(sign * coat.along(&rings[ring]), across),
            }
        });
        self.polygon(&corners, coat.face, flags);
    }

    /// Adds a flat, convex, upright face, in either order, whose front is towards `facing`.
    pub fn cap(&mut self, outline: &[DVec3], facing: DVec3, coat: &Coat) {
        let right = DVec3::Z.cross(facing).normalize_or_zero();
        let places = || outline.iter().map(|it| DVec2::new(it.dot(right), -it.z));
        let least = places().fold(DVec2::MAX, DVec2::min);
        let size = (places().fold(DVec2::MIN, DVec2::max) - least).max(DVec2::splat(1e-9));
        let repeats = size.map(|length| coat.over(length));
        let edges = outline
            .windows(2)
            .map(|it| (it[0] - outline[0]).cross(it[1] - outline[0]));
        let normal: DVec3 = edges.sum();
        let sign = 1.0_f64.copysign(normal.dot(facing));
        let corners = outline
            .iter()
            .zip(places())
            .map(|(&position, place)| Corner {
                position,
                normal: normal * sign,
                uv: (place - least) / size * repeats,
            });
        let mut corners = Vec::from_iter(corners);
        if sign < 0.0 {
            corners.reverse();
        }
        self.polygon(&corners, coat.face, Surface::WALL);
    }
}
