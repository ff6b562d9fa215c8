//! Where light is measured: near each vertex, over the road, and in each prop.

use std::collections::BTreeMap;

use chicane_scene::{Collision, Face};
use glam::Vec3;

use crate::{
    Baked,
    gather::{Meter, Place},
    lighting::Probe,
    stage::{Part, Stage},
};

/// How far light is measured from a vertex: above its face, and in from the face's edge.
const LIFT: f32 = 0.04;
const INSET: f32 = 0.15;
/// A vertex whose edges are all longer than this stands for too much to be measured at one place.
const COARSE: f32 = 14.0;
const PROBE_HEIGHT: f32 = 1.2;
const PROBE_SPACING: f32 = 8.0;
/// A wider ground has its probes farther apart.
const PROBES_PER_SECTOR: f32 = 4096.0;

/// A sector's vertices, each with some of the drawn faces that meet there.
pub(crate) struct Vertices<'a> {
    stage: &'a Stage<'a>,
    part: &'a Part<'a>,
    faces: Vec<[Option<&'a Face>; 8]>,
}

impl<'a> Vertices<'a> {
    pub fn new(stage: &'a Stage, part: &'a Part) -> Self {
        let count = part.placement.map_or(part.mesh.positions.len(), |_| 0);
        let mut faces = vec![[None; 8]; count];
        for face in part.mesh.faces.iter().filter(|it| it.drawn && count > 0) {
            for &vertex in face.vertices() {
                if let Some(free) = faces[vertex as usize].iter_mut().find(|it| it.is_none()) {
                    *free = Some(face);
                }
            }
        }
        Self { stage, part, faces }
    }

    pub fn count(&self) -> usize {
        self.faces.len()
    }

    /// A buried vertex takes the light of the nearest part of its faces that shows.
    pub fn light(&self, vertex: usize, meter: &Meter) -> Baked {
        let faces = self.faces[vertex].iter().flatten();
        let mut places = [0.0, 0.3, 0.8, 1.7].into_iter().flat_map(|share| {
            faces
                .clone()
                .filter_map(move |face| self.place(vertex, face, share))
        });
        let Some(first) = places.clone().next() else {
            return Baked::OPEN;
        };
        let own = places.find(|&it| !meter.is_buried(it)).unwrap_or(first);
        if !self.is_coarse(vertex) {
            return meter.measure(own);
        }
        let around = faces.filter_map(|face| self.place(vertex, face, 0.55));
        let places = around.filter(|&it| !meter.is_buried(it)).chain([own]);
        Baked::mean(places.map(|it| (meter.measure(it), 1.0)))
    }

    /// A vertex on a border never is: it must match its twin in the next mesh.
    fn is_coarse(&self, vertex: usize) -> bool {
        let at = |vertex: u32| self.stage.position(self.part, vertex);
        let (mut leaving, mut arriving) = (0, 0);
        for corners in self.faces[vertex].iter().flatten().map(|it| it.vertices()) {
            let own = corners
                .iter()
                .position(|&it| it as usize == vertex)
                .unwrap_or(0);
            let [next, last] =
                [1, corners.len() - 1].map(|step| corners[(own + step) % corners.len()]);
            if at(next).distance(at(vertex as u32)) < COARSE {
                return false;
            }
            (leaving, arriving) = (leaving + u64::from(next), arriving + u64::from(last));
        }
        leaving == arriving
    }

    /// The place `share` of the way from a vertex to the middle of a face.
    fn place(&self, vertex: usize, face: &Face, share: f32) -> Option<Place> {
        let at = |corner: usize| self.stage.position(self.part, face.vertices()[corner]);
        let count = face.vertices().len();
        let flat = (at(2) - at(0))
            .cross(at(count - 1) - at(1))
            .try_normalize()?;
        let smooth = self.part.mesh.normals.get(vertex);
        let normal = smooth.map_or(flat, |&it| Vec3::from(it).normalize_or(flat));
        let corner = self.stage.position(self.part, vertex as u32);
        // Along each edge, so that a long thin face is left by its long side too.
        let own = face
            .vertices()
            .iter()
            .position(|&it| it as usize == vertex)?;
        let edges = [1, count - 1].map(|step| at((own + step) % count) - corner);
        let inwards = edges.map(|edge| {
            let share = share * if count == 3 { 0.28 } else { 0.5 };
            edge * share.max((INSET / edge.length()).min(0.25))
        });
        let point = corner + inwards[0] + inwards[1];
        // A quad that is not flat stands above the plane of its corner.
        let twist = (at(0) - at(1)).dot(flat).abs() * share.min(1.0) * 0.5;
        let lift = flat * (LIFT + twist.min(1.0) + corner.abs().max_element() * 1e-6).min(1.5);
        Some(Place {
            point: point + lift,
            normal: Some(normal),
            behind: face.two_sided.then_some(point - lift),
        })
    }
}

/// The probes over a sector's road, or the one in a prop.
pub(crate) fn probes(stage: &Stage, part: &Part, meter: &Meter) -> Vec<Probe> {
    let points = match part.placement {
        Some(_) => {
            let middle = Vec3::from(part.extent.min + part.extent.max) / 2.0;
            vec![middle.with_z(middle.z.min(part.extent.min.z + PROBE_HEIGHT) + LIFT)]
        }
        None => over_road(stage, part),
    };
    let places = points.into_iter().filter(|point| point.is_finite());
    let places = places.map(|point| Place {
        point,
        normal: None,
        behind: None,
    });
    let probe = |place: Place| Probe {
        position: place.point,
        light: meter.measure(place),
    };
    places
        .filter(|&it| !meter.is_buried(it))
        .map(probe)
        .collect()
}

fn over_road(stage: &Stage, part: &Part) -> Vec<Vec3> {
    let road = part
        .mesh
        .faces
        .iter()
        .filter(|face| face.collision == Collision::Road);
    let triangles = Vec::from_iter(road.flat_map(|face| {
        let at = |corner: usize| stage.position(part, face.corners[corner]);
        face.triangles().iter().map(move |it| it.map(at))
    }));
    let area = |&[a, b, c]: &[Vec3; 3]| (b - a).cross(c - a).length() / 2.0;
    let total: f32 = triangles.iter().map(area).sum();
    let spacing = (total / PROBES_PER_SECTOR).sqrt().max(PROBE_SPACING);
    let mut cells = BTreeMap::new();
    for [a, b, c] in triangles {
        let steps = |edge: Vec3| ((edge.length() / spacing).ceil() as u32).clamp(1, 256);
        let (rows, columns) = (steps(b - a), steps(c - b));
        for (row, column) in (0..rows).flat_map(|row| (0..columns).map(move |it| (row, it))) {
            let (down, along) = (
                (row as f32 + 0.5) / rows as f32,
                (column as f32 + 0.5) / columns as f32,
            );
            let point = a + (b - a + (c - b) * along) * down + Vec3::Z * PROBE_HEIGHT;
            let cell = (point / Vec3::new(spacing, spacing, 4.0)).floor();
            cells.entry(cell.as_ivec3().to_array()).or_insert(point);
        }
    }
    cells.into_values().collect()
}
