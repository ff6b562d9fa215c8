//! Faces that stand alone, in metres, while they are cut and sorted.

use std::collections::HashMap;

use chicane_scene::{Bounds, Collision, DVec2, DVec3, Face, Mesh};

use super::skin::Skins;

/// A face with less area than this, in square metres, has no normal to speak of.
pub(super) const LEAST_AREA: f64 = 1e-6;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Corner {
    pub position: DVec3,
    pub normal: DVec3,
    /// In repeats of its picture.
    pub uv: DVec2,
}

/// All that a face is but its shape.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Look {
    /// An index into [`Skins`]; `None` for an invisible face.
    pub skin: Option<usize>,
    pub two_sided: bool,
    pub see_through: bool,
    pub collision: Collision,
    pub surface: u8,
}

/// A convex face.
#[derive(Clone, Debug)]
pub(super) struct Polygon {
    pub corners: Vec<Corner>,
    pub look: Look,
}

/// A position, to a thousandth of a metre.
pub(super) type Key = [i32; 3];

pub(super) fn key(point: DVec3) -> Key {
    (point * 1024.0).round().as_ivec3().to_array()
}

impl Corner {
    pub fn towards(self, other: Self, share: f64) -> Self {
        Self {
            position: self.position.lerp(other.position, share),
            normal: self.normal.lerp(other.normal, share),
            uv: self.uv.lerp(other.uv, share),
        }
    }
}

/// A polygon's normal, as long as its area.
pub(super) fn area_vector(corners: &[Corner]) -> DVec3 {
    let from_first = |corner: &Corner| corner.position - corners[0].position;
    let fan = corners[1..].windows(2);
    fan.map(|it| from_first(&it[0]).cross(from_first(&it[1])))
        .sum::<DVec3>()
        / 2.0
}

impl Polygon {
    pub fn positions(&self) -> impl Iterator<Item = DVec3> + Clone {
        self.corners.iter().map(|corner| corner.position)
    }

    pub fn edges(&self) -> impl Iterator<Item = [Corner; 2]> + Clone {
        let count = self.corners.len();
        (0..count).map(move |it| [self.corners[it], self.corners[(it + 1) % count]])
    }

    pub fn centre(&self) -> DVec3 {
        self.positions().sum::<DVec3>() / self.corners.len() as f64
    }

    pub fn bounds(&self) -> Bounds {
        Bounds::of(self.positions())
    }

    pub fn normal(&self) -> DVec3 {
        area_vector(&self.corners).normalize_or_zero()
    }

    pub fn area(&self) -> f64 {
        area_vector(&self.corners).length()
    }

    /// The least and greatest of its texture coordinates.
    pub fn uv_range(&self) -> [DVec2; 2] {
        let widen = |[low, high]: [DVec2; 2], it: &Corner| [low.min(it.uv), high.max(it.uv)];
        self.corners.iter().fold([DVec2::MAX, DVec2::MIN], widen)
    }

    /// Itself, or two triangles if it is a quad with a dent.
    fn convex(self) -> Vec<Self> {
        let (normal, count) = (self.normal(), self.corners.len());
        let three =
            |from: usize, steps: [usize; 3]| steps.map(|it| self.corners[(from + it) % count]);
        let is_dent = |&at: &usize| area_vector(&three(at, [3, 0, 1])).dot(normal) < -LEAST_AREA;
        let Some(dent) = (0..count).filter(|_| count == 4).find(is_dent) else {
            return vec![self];
        };
        let half = |steps| Self {
            corners: three(dent, steps).into(),
            look: self.look,
        };
        vec![half([0, 1, 2]), half([0, 2, 3])]
    }
}

/// The faces of a mesh that show or collide. `place` moves a vertex, and `turn` a normal.
pub(super) fn of_mesh(
    mesh: &Mesh,
    skins: &mut Skins,
    place: impl Fn(DVec3) -> DVec3,
    turn: impl Fn(DVec3) -> DVec3,
) -> Vec<Polygon> {
    let mut polygons = Vec::new();
    for face in mesh
        .faces
        .iter()
        .filter(|it| it.drawn || it.collision != Collision::None)
    {
        let corner = |(&vertex, uv): (&u32, [f32; 2])| {
            let normal = mesh.normals.get(vertex as usize).unwrap_or(&[0.0; 3]);
            Corner {
                position: place(mesh.positions[vertex as usize]),
                normal: turn(normal.map(f64::from).into()),
                uv: uv.map(f64::from).into(),
            }
        };
        let mut corners = Vec::from_iter(face.vertices().iter().zip(face.uv).map(corner));
        corners.dedup_by_key(|corner| corner.position);
        if corners.len() == 4 && corners[0].position == corners[3].position {
            corners.pop();
        }
        if corners.len() < 3 || area_vector(&corners).length() < LEAST_AREA {
            continue;
        }
        let (flat, look) = (area_vector(&corners).normalize(), skins.look(face));
        for corner in &mut corners {
            corner.normal = corner.normal.normalize_or(flat);
            if look.skin.is_none_or(|skin| !skins.list[skin].has_picture()) {
                corner.uv = plain_uv(corner.position, flat);
            }
        }
        polygons.extend(Polygon { corners, look }.convex());
    }
    polygons
}

/// A face of one colour is cut as if it had a picture, so that it has vertices to hold its light.
pub(super) fn plain_uv(position: DVec3, normal: DVec3) -> DVec2 {
    const METRES: f64 = 16.0;
    let axis = normal.abs().max_position();
    DVec2::new(position[(axis + 1) % 3], position[(axis + 2) % 3]) / METRES
}

/// Triangles and quads as a mesh to bake, with a face for each in the same order.
pub(super) fn to_mesh<'a>(polygons: impl IntoIterator<Item = &'a Polygon>) -> Mesh {
    let (mut mesh, mut known) = (Mesh::default(), HashMap::new());
    for Polygon { corners, look } in polygons {
        let mut face = Face::default();
        (face.corner_count, face.drawn) = (corners.len() as u8, look.skin.is_some());
        (face.two_sided, face.see_through) = (look.two_sided, look.see_through);
        for (vertex, corner) in face.corners.iter_mut().zip(corners) {
            let normal = corner.normal.normalize_or(DVec3::Z);
            let entry = known.entry((key(corner.position), key(normal / 64.0)));
            *vertex = *entry.or_insert_with(|| {
                mesh.positions.push(corner.position);
                mesh.normals.push(normal.as_vec3().into());
                mesh.positions.len() as u32 - 1
            });
        }
        mesh.faces.push(face);
    }
    mesh.bounds = Bounds::of(mesh.positions.iter().copied());
    mesh
}
