//! The lines that show a map's pieces, entities and routes.

use bevy::{math::DVec3, prelude::*};
use chicane_core::{InputOwner, Overlay, Selection, Shape, Sight, handle_of};
use chicane_scene::{Bounds, Id, Marker, Role, Scene};

use crate::outlines;

/// The box that a block fills, or else the box around the piece. A road shows by its handles.
pub(crate) fn piece_figure(scene: &Scene, piece: u32) -> Vec<Shape> {
    let sides = scene
        .markers
        .range(Id::Side(piece, 0)..=Id::Side(piece, u32::MAX));
    let sides = Vec::from_iter(sides.map(|(_, side)| Shape::outline(side.outline.clone(), 1.0)));
    let bounds = scene.bounds_of(Id::Piece(piece));
    if !sides.is_empty() || bounds.is_empty() || scene.markers.contains_key(&Id::Handle(piece, 0)) {
        return sides;
    }
    outlines::edges(bounds.corners(), 1.0).collect()
}

/// An entity's box or frame, the way that it faces, and its links.
pub(crate) fn entity_figure(scene: &Scene, marker: &Marker, role: Role) -> Vec<Shape> {
    let metre = scene.units_per_metre();
    let placed = |local: DVec3| marker.position + marker.rotation.unwrap_or_default() * local;
    let arrow = |from: DVec3, way: DVec3| {
        let (to, aside) = (from + way, DVec3::Z.cross(way) * 0.15);
        let barb = to - way * 0.3;
        Shape::Line {
            points: vec![from, to, barb + aside, to, barb - aside],
            width: 1.5,
        }
    };
    let is_small = scene.is_for_walking();
    let ahead = placed(DVec3::X * if is_small { 1.5 } else { 6.0 } * metre) - marker.position;
    let mut shapes = match (role, marker.size) {
        (Role::Gate, _) => vec![
            Shape::outline(marker.outline.clone(), 1.5),
            arrow(marker.position, ahead),
        ],
        (Role::Spawn, _) if is_small => vec![arrow(marker.position, ahead)],
        (Role::Spawn, _) => {
            let car = [
                (-2.4, -1.3),
                (1.2, -1.3),
                (2.4, 0.0),
                (1.2, 1.3),
                (-2.4, 1.3),
            ];
            vec![Shape::outline(
                car.map(|(x, y)| placed(DVec3::new(x, y, 0.0) * metre)),
                1.5,
            )]
        }
        (_, Some(size)) => {
            let bounds = Bounds::of([(size / -2.0).with_z(0.0), (size / 2.0).with_z(size.z)]);
            outlines::edges(bounds.corners().map(placed), 1.0).collect()
        }
        _ => Vec::new(),
    };
    if let Role::Pad(velocity) = role {
        shapes.push(arrow(marker.position, velocity * 0.25));
    }
    let linked = marker.next.iter().flat_map(|&next| scene.points_of(next));
    shapes.extend(linked.map(|to| Shape::Line {
        points: vec![marker.position, to],
        width: 1.0,
    }));
    shapes
}

/// The selected routes and, with the race's data showing, all of them.
pub(super) fn draw_routes(
    sight: Sight,
    (selection, owner): (Res<Selection>, Res<InputOwner>),
    mut overlay: ResMut<Overlay>,
) {
    for route in sight.scene.routes.iter().filter(|_| !owner.is_playing()) {
        let Some(timing) = &route.timing else {
            continue;
        };
        let selected = selection.contains(&Id::Route(timing.number));
        if !selected && !sight.options.race {
            continue;
        }
        let [red, green, blue] = timing.colour;
        let colour = Srgba::rgb_u8(red, green, blue);
        let closing = route.line.first().filter(|_| timing.is_circuit());
        let pieces = route
            .line
            .iter()
            .zip(route.line.iter().skip(1).chain(closing));
        let width = if selected { 3.0 } else { 2.0 };
        let lines = Shape::lines(&sight.view, pieces.map(|(&from, &to)| [from, to]), width);
        overlay.extend(lines.map(|line| (line, colour)));
        let gates = timing
            .start
            .iter()
            .chain(&timing.checkpoints)
            .chain(&timing.stop);
        for gate in gates.filter(|_| selected) {
            let id = Id::Entity(gate.number);
            overlay.push((
                Shape::Fill {
                    points: gate.corners.into(),
                },
                colour.with_alpha(0.25),
            ));
            let at = sight
                .scene
                .markers
                .get(&id)
                .map(|marker| handle_of(id, marker));
            overlay.extend(at.map(|at| (Shape::Sign { at, sort: "gate" }, colour)));
        }
    }
}
