//! Faces with any number of corners, and the mesh that they end up in.

use std::collections::HashMap;

use chicane_scene::{Bounds, Collision, DVec2, DVec3, Face, Mesh, Surface};

use super::{Solid, outline, snapped};

#[derive(Clone, Copy, Debug)]
pub(super) struct Corner {
    pub position: DVec3,
    pub normal: DVec3,
    pub uv: DVec2,
    pub light: f32,
}

/// A face whose corners run anticlockwise from the front.
#[derive(Clone, Debug)]
pub(super) struct Patch {
    pub corners: Vec<Corner>,
    /// All but its corners.
    pub face: Face,
    pub solid: Solid,
}

impl Corner {
    pub fn towards(self, other: Self, share: f64) -> Self {
        Self {
            position: self.position + (other.position - self.position) * share,
            normal: self.normal + (other.normal - self.normal) * share,
            uv: self.uv + (other.uv - self.uv) * share,
            light: self.light + (other.light - self.light) * share as f32,
        }
    }
}

impl Patch {
    pub fn outline(&self) -> Vec<DVec3> {
        self.corners.iter().map(|it| it.position).collect()
    }

    fn with(&self, corners: Vec<Corner>) -> Self {
        Self { corners, ..*self }
    }

    /// The part that is no further than `limit` along `direction`.
    pub fn up_to(&self, direction: DVec3, limit: f64) -> Self {
        let mut kept = Vec::new();
        for (a, b) in outline::edges(&self.corners) {
            let [from, to] = [a, b].map(|it| it.position.dot(direction) - limit);
            kept.extend((from <= 0.0).then_some(a));
            kept.extend((from * to < 0.0).then(|| a.towards(b, from / (from - to))));
        }
        self.with(kept)
    }

    /// What is left once `cuts` are taken away, seen from above. Only a face that looks up is cut.
    pub fn without(&self, cuts: &[Vec<DVec3>]) -> Vec<Self> {
        let whole = self.outline();
        if outline::area(&whole).z < 1e-6 {
            return vec![self.clone()];
        }
        let left = outline::subtract(&whole, cuts).into_iter();
        left.map(|part| self.with(part.into_iter().map(|it| self.corner_at(it)).collect()))
            .collect()
    }

    /// The corner that it has over a point.
    fn corner_at(&self, point: DVec3) -> Corner {
        let first = self.corners[0];
        let in_triangle = |pair: &[Corner]| {
            let [a, b, p] = [pair[0].position, pair[1].position, point]
                .map(|it| (it - first.position).truncate());
            let [of_a, of_b] = [p.perp_dot(b), a.perp_dot(p)].map(|it| it / a.perp_dot(b));
            let between = pair[0].towards(pair[1], of_b / (of_a + of_b).max(1e-12));
            (of_a.min(of_b), first.towards(between, of_a + of_b))
        };
        let found = self.corners[1..].windows(2).map(in_triangle);
        let best = found
            .filter(|it| it.1.position.is_finite())
            .max_by(|a, b| a.0.total_cmp(&b.0));
        best.map_or(first, |it| it.1)
    }

    /// Gives it a corner at each of these points that lies on an edge, so that no crack opens.
    pub fn stitch(&mut self, points: &[DVec3]) {
        let mut corners = Vec::new();
        for (a, b) in outline::edges(&self.corners) {
            let (from, to) = (a.position, b.position);
            let share = |point: &DVec3| {
                let share = outline::share_along(from.truncate(), to.truncate(), point.truncate())?;
                ((from.lerp(to, share).z - point.z).abs() < 1e-6).then_some(share)
            };
            let mut shares = Vec::from_iter(points.iter().filter_map(share));
            shares.sort_by(f64::total_cmp);
            corners.push(a);
            corners.extend(shares.into_iter().map(|share| a.towards(b, share)));
        }
        self.corners = corners;
    }

    /// Swaps east and west.
    pub fn mirror(&mut self) {
        self.corners.reverse();
        for corner in &mut self.corners {
            (corner.position.x, corner.normal.x) = (-corner.position.x, -corner.normal.x);
        }
    }

    /// Its face, with what it does to a car.
    fn touched(&self, up: f64) -> Face {
        let mut face = self.face;
        let grip = face.flags - Surface::ROAD - Surface::WALL;
        face.flags = match self.solid {
            Solid::No => Surface::empty(),
            Solid::Road => grip | Surface::ROAD,
            Solid::Wall => grip | Surface::WALL,
            Solid::BySlope => face.flags.on_slope(up),
        };
        face.collision = match self.solid {
            Solid::No => Collision::None,
            _ => face.flags.collision(),
        };
        face
    }
}

/// The mesh of some patches. Those with no area are left out, and so are those that neither show
/// nor stop anything.
pub(super) fn mesh_of(patches: Vec<Patch>) -> Mesh {
    let mut mesh = Mesh::default();
    let mut numbers = HashMap::new();
    for mut patch in patches {
        let corners = &mut patch.corners;
        corners.dedup_by_key(|it| snapped(it.position));
        if corners.len() > 1
            && snapped(corners[0].position) == snapped(corners[corners.len() - 1].position)
        {
            corners.pop();
        }
        let points = patch.outline();
        let Some(normal) = outline::area(&points).try_normalize() else {
            continue;
        };
        let face = patch.touched(normal.z);
        if !face.drawn && face.collision == Collision::None {
            continue;
        }
        // Land that meets a road on a slope is not flat, but it is always a sheet seen from above.
        let seen_along = if normal.z > 0.5 { DVec3::Z } else { normal };
        let (right, up) = seen_along.any_orthonormal_pair();
        let flat = Vec::from_iter(
            points
                .iter()
                .map(|it| DVec2::new(it.dot(right), it.dot(up))),
        );
        for piece in outline::fill(&flat) {
            let mut face = face;
            face.corner_count = piece.len() as u8;
            for (index, corner) in piece.into_iter().map(|it| patch.corners[it]).enumerate() {
                let position = snapped(corner.position);
                let normal = snapped(corner.normal.normalize_or(normal))
                    .as_vec3()
                    .to_array();
                let key = (
                    position.to_array().map(f64::to_bits),
                    normal.map(f32::to_bits),
                    corner.light.to_bits(),
                );
                face.uv[index] = corner.uv.as_vec2().to_array();
                face.corners[index] = *numbers.entry(key).or_insert_with(|| {
                    mesh.positions.push(position);
                    mesh.normals.push(normal);
                    mesh.light.push(corner.light);
                    mesh.positions.len() as u32 - 1
                });
            }
            mesh.faces.push(face);
        }
    }
    mesh.bounds = Bounds::of(mesh.positions.iter().copied());
    mesh
}
