//! Draws the race's data, and the handles of all that has no shape of its own.

use bevy::{math::DVec3, prelude::*};
use chicane_core::{
    CurrentScene, InputOwner, Overlay, Selection, Shape, Sight, colours, handle_of,
};
use chicane_persistence::OpenDocument;
use chicane_scene::{Direction, Id, Level, Marker, Role, Scene, Value};

use crate::map;

/// Half a car's length and width, for the slots of the grid.
const SLOT: [f64; 2] = [2.4, 1.3];

/// How much of its colour the race's data keeps behind a wall or a hill.
const BEHIND: f32 = 0.3;
/// Past this, lines are not tested against the faces, which would slow the frame.
const MOST_TESTED_PIECES: usize = 1000;

/// What a thing is picked by.
pub(crate) fn handle(scene: &Scene, id: Id, at: DVec3, radius: f32) -> Shape {
    match scene.markers.get(&id).and_then(|marker| marker.role) {
        // A game's own entities come by the hundred.
        Some(Role::Other) => {
            return Shape::Dot {
                at,
                radius: radius.max(3.0),
            };
        }
        Some(Role::Spawn) if scene.is_for_walking() => return Shape::Sign { at, sort: "player" },
        Some(role) => {
            return Shape::Sign {
                at,
                sort: role.name(),
            };
        }
        None => {}
    }
    match id {
        Id::Handle(..) => Shape::Dot {
            at,
            radius: radius.max(4.5) + 1.0,
        },
        Id::Side(..) => Shape::Dot {
            at,
            radius: radius.max(4.5),
        },
        Id::Edge(..) => Shape::Dot {
            at,
            radius: radius.max(3.0),
        },
        Id::Point(..) | Id::Start(..) | Id::Vertex(..) => Shape::Dot { at, radius },
        _ => Shape::Badge {
            at,
            kind: id.kind(),
        },
    }
}

/// A marker's own lines.
pub(crate) fn figure(scene: &Scene, id: Id, marker: &Marker, colour: Srgba, overlay: &mut Overlay) {
    if let Some(role) = marker.role {
        let shapes = map::entity_figure(scene, marker, role).into_iter();
        return overlay.extend(shapes.map(|shape| (shape, colour)));
    }
    // The net between a patch's control points.
    if let Id::Handle(piece, _) = id
        && !scene.markers.contains_key(&Id::Edge(piece, 0))
    {
        let ends = marker.next.iter().flat_map(|&next| scene.points_of(next));
        let lines = ends.map(|end| Shape::Line {
            points: vec![marker.position, end],
            width: 1.0,
        });
        overlay.extend(lines.map(|line| (line, colour.with_alpha(0.5))));
    }
    let turn = marker.rotation.unwrap_or_default();
    let local = |x: f64, y: f64| marker.position + turn * DVec3::new(x, y, 0.0);
    let [length, width] = SLOT;
    let outline = match id {
        Id::Start(..) => [
            (-1.0, -1.0),
            (0.5, -1.0),
            (1.0, 0.0),
            (0.5, 1.0),
            (-1.0, 1.0),
        ]
        .map(|(x, y)| local(x * length, y * width))
        .into(),
        Id::Node(..) => vec![marker.position, handle_of(id, marker)],
        Id::Edge(piece, edge) => scene
            .points_of(Id::Handle(piece, edge / 2))
            .chain([marker.position])
            .collect(),
        _ => marker.outline.clone(),
    };
    if outline.len() > 2 {
        overlay.push((
            Shape::Fill {
                points: outline.clone(),
            },
            colour.with_alpha(colour.alpha * 0.14),
        ));
    }
    if !outline.is_empty() {
        overlay.push((Shape::outline(outline, 1.5), colour));
    }
    if let Id::Plane(..) = id {
        overlay.push((
            Shape::Line {
                points: vec![marker.position, local(6.0, 0.0)],
                width: 1.5,
            },
            colour,
        ));
    }
}

pub(crate) fn draw(sight: Sight, owner: Res<InputOwner>, mut overlay: ResMut<Overlay>) {
    if owner.is_playing() {
        return;
    }
    let markers = &sight.scene.markers;
    for (is_graph, colour, width) in [
        (true, colours::GRAPH.with_alpha(0.7), 1.0),
        (false, colours::LINE, 2.0),
    ] {
        let linked = sight
            .markers()
            .filter(|(id, _)| id.direction().is_some() && matches!(id, Id::Node(..)) == is_graph);
        let pieces = linked.flat_map(|(id, from)| {
            let to =
                move |&next: &Id| Some([handle_of(id, from), handle_of(next, markers.get(&next)?)]);
            from.next.iter().filter_map(to)
        });
        let (hidden, clear): (Vec<_>, Vec<_>) = pieces.enumerate().partition(|(index, ends)| {
            *index < MOST_TESTED_PIECES && sight.is_behind_a_face(ends[1] + DVec3::Z)
        });
        for (pieces, colour) in [(hidden, colour.with_alpha(BEHIND)), (clear, colour)] {
            let pieces = pieces.into_iter().map(|piece| piece.1);
            overlay.extend(Shape::lines(&sight.view, pieces, width).map(|line| (line, colour)));
        }
    }
    // Far ones first, so that near ones cover them.
    for (id, at, _) in sight.handles().into_iter().rev() {
        let behind = id.direction().is_some() && sight.is_behind_a_face(at + DVec3::Z);
        let role = markers.get(&id).and_then(|marker| marker.role);
        let colour = role
            .map_or(colours::of(id), colours::of_role)
            .with_alpha(if behind { BEHIND } else { 1.0 });
        // A side shows its outline only when it is hovered or selected.
        if let Some(marker) = markers.get(&id).filter(|_| !matches!(id, Id::Side(..))) {
            figure(&sight.scene, id, marker, colour, &mut overlay);
        }
        let radius = (0.7 / sight.view.pixel_size(at)).clamp(1.5, 4.0) as f32;
        overlay.push((handle(&sight.scene, id, at, radius), colour));
    }
}

/// A racing line or an arc has no handle, so the way that it runs shows what is selected.
pub(crate) fn draw_selected_ways(
    (document, scene): (Res<OpenDocument>, Res<CurrentScene>),
    selection: Res<Selection>,
    mut overlay: ResMut<Overlay>,
) {
    let first = Id::Line(Direction::Forward, Level::Easy, 0);
    for &id in selection.range(first..) {
        let number = |field| match document.content().get(id, field) {
            Some(Value::Number(number)) => number as u32,
            _ => 0,
        };
        let stops: Vec<_> = match id {
            Id::Line(way, level, _) => {
                let (first, count) = (number("first"), number("points"));
                let points = first..first.saturating_add(count);
                points.map(|point| Id::Point(way, level, point)).collect()
            }
            Id::Arc(way, level, _) => ["from", "to"]
                .map(|end| Id::Node(way, level, number(end)))
                .into(),
            _ => continue,
        };
        let place = |id| Some(handle_of(id, scene.markers.get(&id)?));
        let points = stops.into_iter().filter_map(place).collect();
        overlay.push((Shape::Line { points, width: 3.5 }, colours::SELECTED));
    }
}
