//! Roads: a [`Spline`] through the handles, cut into rings, with a profile swept along them.

mod family;
mod junction;
mod laying;
mod span;
mod spline;

use chicane_collision::{Contents, Part, Solid, Triangles};
use chicane_scene::{Bounds, DVec3, Face, Id, Marker, Paint, Surface};
pub(crate) use family::{Family, road_of};
pub use family::{MOST_ANCESTORS, ancestors};
pub use spline::{Spline, Station};

use super::Compiled;
use crate::source::{Road, Source};

/// How far the carriageway lies above its handles, so that it does not flicker against the ground
/// that they were clicked on.
pub const LIFT_METRES: f64 = 0.05;
/// The width of a kerb.
pub const KERB_METRES: f64 = 1.2;
const WALL_THICKNESS_METRES: f64 = 0.5;
/// The way to the left side (0) and to the right side (1), along [`Station::left`].
const SIGNS: [f64; 2] = [1.0, -1.0];

pub(super) fn compile(source: &Source, number: u32, road: &Road, _branches: &[u32]) -> Compiled {
    let Some(spline) = Spline::of(source, number) else {
        return Compiled::default();
    };
    let mut compiled = Compiled::default();
    let (mesh, mut solid) = (&mut compiled.mesh, Triangles::default());
    let count = (spline.length() / (8.0 * spline.metre)).clamp(1.0, 4096.0) as u32;
    for ring in 0..=count {
        let station = spline.at(spline.length() * f64::from(ring) / f64::from(count));
        let lift = DVec3::Z * LIFT_METRES * spline.metre;
        mesh.positions.extend(station.edges().map(|it| it + lift));
        mesh.normals.extend([station.up.as_vec3().to_array(); 2]);
        mesh.light.extend([1.0; 2]);
    }
    for ring in 0..count {
        let mut face = Face::default();
        (face.corners, face.corner_count) = ([0, 1, 3, 2].map(|it| 2 * ring + it), 4);
        face.uv = [[0.0, 1.0], [1.0, 1.0], [1.0, 0.0], [0.0, 0.0]];
        face.paint = road.material.map_or(Paint::Missing, Paint::Material);
        (face.smooth, face.drawn, face.flags) = (true, true, Surface::ROAD);
        face.collision = face.flags.collision();
        let triangles = face.triangles().iter();
        (solid.triangles).extend(triangles.map(|it| (it.map(|it| face.corners[it]), face.flags)));
        mesh.faces.push(face);
    }
    mesh.bounds = Bounds::of(mesh.positions.iter().copied());
    solid.positions = mesh.positions.clone();
    compiled.collision.push(Part {
        piece: number,
        contents: Contents::Solid,
        solid: Solid::Triangles(solid),
    });
    compiled.handles = markers(&spline, number);
    compiled
}

/// Each handle, and the two edges at it.
fn markers(spline: &Spline, piece: u32) -> Vec<(Id, Marker)> {
    let count = spline.handles.len() as u32;
    let markers = (0..count).flat_map(|index| {
        let station = spline.at(spline.distance_of(index.into()));
        let marker = |position| {
            let mut marker = Marker::default();
            (marker.position, marker.rotation) = (position, Some(station.rotation()));
            marker
        };
        let mut handle = marker(station.position);
        if index + 1 < count || spline.is_closed() {
            handle.next.push(Id::Handle(piece, (index + 1) % count));
        }
        let [left, right] = station.edges().map(marker);
        [
            (Id::Handle(piece, index), handle),
            (Id::Edge(piece, 2 * index), left),
            (Id::Edge(piece, 2 * index + 1), right),
        ]
    });
    markers.collect()
}
