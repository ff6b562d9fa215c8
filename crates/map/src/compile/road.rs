//! Roads: a [`Spline`] through the handles, cut into rings, with a profile swept along them.

mod coat;
mod deck;
mod faces;
mod family;
mod footprint;
mod junction;
mod laying;
mod overlap;
mod plan;
mod rings;
mod sides;
mod span;
mod spline;
mod supports;
mod tunnel;

use chicane_collision::{Contents, Part, Solid};
use chicane_scene::{Id, Marker};
use chicane_terrain::sizes::{self, WALL_THICKNESS_METRES};
use faces::Faces;
pub(crate) use family::MOST_ANCESTORS;
pub use family::ancestors;
pub(crate) use family::{Family, Kept, road_of};
use plan::Plan;
pub use rings::MOST_RINGS;
pub use spline::{Spline, Station};

use super::{Compiled, terrain::Ground};
use crate::source::Road;

/// How far the carriageway lies above its handles, so that it does not flicker against the ground
/// that they were clicked on.
pub const LIFT_METRES: f64 = 0.05;
/// The width of a kerb.
pub const KERB_METRES: f64 = sizes::KERB_METRES;
/// The height of a wall.
pub const WALL_METRES: f64 = 1.3;
/// The way to the left side (0) and to the right side (1), along [`Station::left`].
const SIGNS: [f64; 2] = [1.0, -1.0];

/// `lands` are the map's, before any road has carved them.
pub(crate) fn compile(
    family: &mut Family,
    number: u32,
    road: &Road,
    branches: &[u32],
    lands: &[&Ground],
) -> Compiled {
    let mut compiled = Compiled::default();
    if let Some(spline) = family.spline(number) {
        compiled.handles = markers(&spline, number);
    }
    if let Some(plan) = Plan::new(family, number, road, branches, lands) {
        let mut faces = Faces::new(plan.metre);
        deck::build(&plan, &mut faces);
        let roofed = tunnel::build(&plan, &mut faces);
        sides::build(&plan, &mut faces, &roofed);
        supports::build(&plan, &mut faces);
        let (mesh, triangles) = faces.finish();
        compiled.mesh = mesh;
        compiled.collision.push(Part {
            piece: number,
            contents: Contents::Solid,
            solid: Solid::Triangles(triangles),
        });
    }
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
