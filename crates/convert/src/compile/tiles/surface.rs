//! Triangles that share their vertices, while they are merged and split.

use std::collections::HashMap;

use chicane_scene::{DVec2, DVec3};
use glam::DMat4;

use crate::compile::{
    polygon::{Corner, Key, LEAST_AREA, Look, Polygon, area_vector, plain_uv},
    skin::Skins,
};

/// Two triangles make a quad if their normals agree this well.
const FLAT: f64 = 0.997;

/// How much a face matters.
#[derive(Clone, Copy)]
pub(super) struct Care {
    pub weight: f64,
    /// How far it may ever move, along each axis.
    pub tolerance: Option<DVec3>,
}

#[derive(Clone, Copy)]
pub(super) struct Triangle {
    pub vertices: [usize; 3],
    pub corners: [Corner; 3],
    pub look: Look,
    pub care: Care,
    /// As it was at first.
    pub normal: DVec3,
}

#[derive(Default)]
pub(super) struct Vertex {
    pub position: DVec3,
    pub triangles: Vec<usize>,
    /// How much of their tolerance its faces have used.
    pub strayed: f64,
}

#[derive(Default)]
pub(super) struct Surface {
    pub vertices: Vec<Vertex>,
    /// `None` for one that is gone.
    pub triangles: Vec<Option<Triangle>>,
    pub count: usize,
    /// For each vertex, the planes that it stands for, once any has been moved.
    pub quadrics: Vec<DMat4>,
    known: HashMap<Key, usize>,
}

/// A game's models meet only to within a few millimetres.
pub(super) fn weld_key(point: DVec3) -> Key {
    (point * 128.0).round().as_ivec3().to_array()
}

/// What takes one place on a repeating picture to another, if they show the same.
pub(super) fn whole_repeats(from: DVec2, to: DVec2) -> Option<DVec2> {
    Some((to - from).round()).filter(|it| it.abs_diff_eq(to - from, 0.004))
}

impl Triangle {
    pub fn corner_of(&self, vertex: usize) -> Option<usize> {
        self.vertices.iter().position(|&it| it == vertex)
    }

    pub fn positions(&self) -> [DVec3; 3] {
        self.corners.map(|it| it.position)
    }

    /// Its normal, as long as its area.
    pub fn area(&self) -> DVec3 {
        area_vector(&self.corners)
    }

    /// How much of each corner makes the point of its plane that is nearest to another.
    pub fn shares(&self, point: DVec3) -> [f64; 3] {
        let ([a, b, c], area) = (self.positions(), self.area());
        [(b, c), (c, a), (a, b)]
            .map(|(from, to)| (from - point).cross(to - point).dot(area) / (2.0 * area.dot(area)))
    }
}

impl Surface {
    pub fn add(&mut self, face: &Polygon, care: Care) {
        for pair in face.corners[1..].windows(2) {
            let mut corners = [face.corners[0], pair[0], pair[1]];
            let vertices = corners.map(|it| self.vertex_at(it.position));
            for (corner, vertex) in corners.iter_mut().zip(vertices) {
                corner.position = self.vertices[vertex].position;
            }
            let area = area_vector(&corners);
            if area.length() > LEAST_AREA {
                self.insert(Triangle {
                    vertices,
                    corners,
                    look: face.look,
                    care,
                    normal: area.normalize(),
                });
            }
        }
    }

    pub fn vertex_at(&mut self, position: DVec3) -> usize {
        *self.known.entry(weld_key(position)).or_insert_with(|| {
            self.vertices.push(Vertex {
                position,
                ..Vertex::default()
            });
            self.vertices.len() - 1
        })
    }

    pub fn insert(&mut self, triangle: Triangle) -> usize {
        for vertex in triangle.vertices {
            self.vertices[vertex].triangles.push(self.triangles.len());
        }
        self.triangles.push(Some(triangle));
        self.count += 1;
        self.triangles.len() - 1
    }

    pub fn remove(&mut self, index: usize) -> Option<Triangle> {
        let triangle = self.triangles[index].take()?;
        for vertex in triangle.vertices {
            self.vertices[vertex].triangles.retain(|&it| it != index);
        }
        self.count -= 1;
        Some(triangle)
    }

    pub fn all(&self) -> impl Iterator<Item = (usize, &Triangle)> {
        let triangles = self.triangles.iter().enumerate();
        triangles.filter_map(|(index, it)| Some((index, it.as_ref()?)))
    }

    pub fn around(&self, vertex: usize) -> impl Iterator<Item = (usize, &Triangle)> + Clone {
        let indices = self.vertices[vertex].triangles.iter();
        indices.filter_map(|&index| Some((index, self.triangles[index].as_ref()?)))
    }

    pub fn along(&self, [a, b]: [usize; 2]) -> impl Iterator<Item = (usize, &Triangle)> + Clone {
        self.around(a).filter(move |it| it.1.vertices.contains(&b))
    }

    /// Its faces, with as many triangles paired into quads as readily can be.
    pub fn polygons(&self, skins: &Skins) -> Vec<Polygon> {
        let has_picture = |look: Look| look.skin.is_some_and(|it| skins.list[it].has_picture());
        let mut pairs = Vec::new();
        for (index, one) in self.all() {
            for side in 0..3 {
                let ends = [side, (side + 1) % 3].map(|it| one.vertices[it]);
                for (other, second) in self.along(ends).filter(|it| it.0 > index) {
                    let quad = quad(one, side, second, has_picture(one.look));
                    pairs.extend(quad.map(|corners| (index, other, corners)));
                }
            }
        }
        // The longer the diagonal is beside the other, the likelier they were one quad.
        let fit = |[a, b, c, d]: &[Corner; 4]| {
            b.position.distance(d.position) / a.position.distance(c.position)
        };
        pairs.sort_by(|a, b| fit(&a.2).total_cmp(&fit(&b.2)));
        let mut faces = Vec::from_iter(self.triangles.iter().map(|triangle| {
            triangle.map(|it| Polygon {
                corners: it.corners.into(),
                look: it.look,
            })
        }));
        let is_single =
            |face: &Option<Polygon>| face.as_ref().is_some_and(|it| it.corners.len() == 3);
        for (one, other, corners) in pairs {
            if is_single(&faces[one]) && is_single(&faces[other]) {
                let corners = corners.into();
                faces[one] = faces[other].take().map(|it| Polygon { corners, ..it });
            }
        }
        let mut faces = Vec::from_iter(faces.into_iter().flatten());
        for face in faces.iter_mut().filter(|it| !has_picture(it.look)) {
            let normal = face.normal();
            (face.corners.iter_mut()).for_each(|it| it.uv = plain_uv(it.position, normal));
        }
        faces
    }
}

/// The convex quad that two triangles make across a side of the first, which stays its diagonal.
fn quad(one: &Triangle, side: usize, other: &Triangle, has_picture: bool) -> Option<[Corner; 4]> {
    let [a, b, c] = [0, 1, 2].map(|it| one.corners[(side + it) % 3]);
    let first = other.corner_of(one.vertices[(side + 1) % 3])?;
    let [other_b, other_a, mut d] = [0, 1, 2].map(|it| other.corners[(first + it) % 3]);
    let normal = one.area().normalize();
    if one.look != other.look
        || a.position != other_a.position
        || normal.dot(other.area().normalize()) < FLAT
    {
        return None;
    }
    if has_picture {
        let shift = whole_repeats(other_a.uv, a.uv);
        d.uv += shift.filter(|_| shift == whole_repeats(other_b.uv, b.uv))?;
    }
    let is_convex = |three: [Corner; 3]| area_vector(&three).dot(normal) > LEAST_AREA;
    (is_convex([c, a, d]) && is_convex([d, b, c])).then_some([a, d, b, c])
}
