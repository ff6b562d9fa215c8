//! The faces of a mesh as shapes for the physics.

use std::collections::BTreeSet;

use chicane_scene::{Face, Mesh, Surface};
use rapier3d::prelude::*;

use crate::ground::felt;

/// A shape for each surface.
pub type Shapes = Vec<(Surface, SharedShape)>;

/// The faces that collide. `points` are the mesh's vertices, in the physics.
pub fn by_surface(mesh: &Mesh, points: &[Vector]) -> Shapes {
    let surfaces = mesh.faces.iter().filter_map(|it| felt(it, it.collision));
    let shape = |surface: Surface| {
        let is_alike = |face: &Face| felt(face, face.collision) == Some(surface);
        Some((surface, of_faces(mesh, points, is_alike)?))
    };
    let surfaces = BTreeSet::from_iter(surfaces).into_iter();
    surfaces.filter_map(shape).collect()
}

/// `None` if none of the wanted faces has an area.
fn of_faces(
    mesh: &Mesh,
    points: &[Vector],
    is_wanted: impl Fn(&Face) -> bool,
) -> Option<SharedShape> {
    let faces = mesh.faces.iter().filter(|face| is_wanted(face));
    let triangles = faces
        .flat_map(|face| (face.triangles().iter()).map(|it| it.map(|corner| face.corners[corner])));
    let has_area = |corners: &[u32; 3]| {
        let [a, b, c] = corners.map(|it| points[it as usize]);
        (b - a).cross(c - a).length_squared() > 1e-10
    };
    SharedShape::trimesh(points.to_vec(), triangles.filter(has_area).collect()).ok()
}

/// The triangles of a shape whose boxes touch a box.
pub fn triangles_in<'a>(shape: &'a SharedShape, area: &'a Aabb) -> impl Iterator<Item = Triangle> {
    let mesh = shape.as_trimesh().into_iter();
    mesh.flat_map(|mesh| mesh.bvh().intersect_aabb(area).map(|it| mesh.triangle(it)))
}
