//! The race's data as a mesh of ribbons, for a picture that has no panels to draw it over.

use bevy::color::ColorToPacked;
use chicane_core::{Viewpoint, colours, handle_of};
use chicane_scene::{Bounds, DVec3, Direction, Face, Id, Level, Mesh, Paint, Scene};

/// Half a ribbon's width, for each unit of distance from the eye.
const HALF_WIDTH: f64 = 0.002;
/// The length of the stroke that shows which way a start slot faces.
const SLOT_LENGTH: f64 = 4.0;

/// Keeps a route clear of the road that it lies on.
const LIFT_METRES: f64 = 0.5;

/// The lines, graph, planes, checkpoints, grid and repair zones of one race; or a map's routes.
pub fn mesh(scene: &Scene, way: Direction, level: Level, viewpoint: Viewpoint) -> Mesh {
    let mut mesh = Mesh::default();
    for (&id, marker) in &scene.markers {
        let of_race = id.direction() == Some(way) && id.level().is_none_or(|own| own == level);
        if !of_race && !matches!(id, Id::RepairZone(_)) {
            continue;
        }
        let here = handle_of(id, marker);
        let place = |&next: &Id| Some(handle_of(next, scene.markers.get(&next)?));
        let mut pieces = Vec::from_iter(marker.next.iter().filter_map(place).map(|to| (here, to)));
        let corners = marker.outline.iter().copied();
        pieces.extend(corners.clone().zip(corners.cycle().skip(1)));
        if let (Id::Start(..), Some(turn)) = (id, marker.rotation) {
            pieces.push((here, here + turn.x_axis * SLOT_LENGTH));
        }
        let paint = Paint::Colour(colours::of(id).to_u8_array_no_alpha());
        for (from, to) in pieces {
            add_ribbon(&mut mesh, [from, to], paint, viewpoint);
        }
    }
    for route in &scene.routes {
        let Some(timing) = &route.timing else {
            continue;
        };
        let gates = timing
            .start
            .iter()
            .chain(&timing.checkpoints)
            .chain(&timing.stop);
        let frames = gates.map(|gate| (&gate.corners[..], true));
        for (points, closed) in frames.chain([(&route.line[..], timing.is_circuit())]) {
            let onward = points
                .iter()
                .skip(1)
                .chain(points.first().filter(|_| closed));
            for (&from, &to) in points.iter().zip(onward) {
                let lift = DVec3::Z * LIFT_METRES * scene.units_per_metre();
                add_ribbon(
                    &mut mesh,
                    [from + lift, to + lift],
                    Paint::Colour(timing.colour),
                    viewpoint,
                );
            }
        }
    }
    mesh.bounds = Bounds::of(mesh.positions.iter().copied());
    mesh
}

/// It faces the eye, and is about as wide on the picture at any distance.
fn add_ribbon(mesh: &mut Mesh, [from, to]: [DVec3; 2], paint: Paint, viewpoint: Viewpoint) {
    let side = |end: DVec3| {
        let sight = match viewpoint.orthographic {
            true => viewpoint.axes()[2] * viewpoint.distance,
            false => end - viewpoint.eye(),
        };
        (to - from).cross(sight).normalize_or_zero() * sight.length() * HALF_WIDTH
    };
    let mut face = Face::default();
    face.corners = [0, 1, 2, 3].map(|corner| mesh.positions.len() as u32 + corner);
    (face.corner_count, face.paint) = (4, paint);
    (face.drawn, face.two_sided) = (true, true);
    mesh.faces.push(face);
    let (near, far) = (side(from), side(to));
    mesh.positions
        .extend([from - near, from + near, to + far, to - far]);
    mesh.light.extend([1.0; 4]);
}
