//! Lines of sight.

use chicane_scene::{DVec3, Mesh};

use crate::occluders::{Occluders, Ray, sort};

/// Says what can be seen from where. See-through faces and the backs of faces hide nothing.
pub struct Sight(Occluders);

impl Sight {
    /// Among the drawn faces of these meshes.
    pub fn new(meshes: &[Mesh]) -> Self {
        Self(Occluders::new(meshes.iter().flat_map(|mesh| {
            let opaque = mesh.faces.iter().filter(|it| it.drawn && !it.see_through);
            opaque.flat_map(|face| {
                let at = |corner: usize| mesh.positions[face.corners[corner] as usize].as_vec3();
                let sort = u8::from(face.two_sided) * sort::SHEET;
                face.triangles().iter().map(move |it| (it.map(at), sort))
            })
        })))
    }

    /// Whether `target` can be seen from `eye`.
    pub fn is_clear(&self, eye: DVec3, target: DVec3) -> bool {
        self.0.hide(eye.as_vec3(), &[ray(eye, target)]) == 0
    }
}

fn ray(eye: DVec3, target: DVec3) -> Ray {
    Ray {
        way: (target - eye).as_vec3(),
        reach: 1.0,
    }
}
