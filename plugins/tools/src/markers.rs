//! Draws the race's data, and the handles of all that has no shape of its own.

use bevy::{math::DVec3, prelude::*};
use chicane_core::{InputOwner, Overlay, Shape, Sight, colours, handle_of};
use chicane_scene::{Id, Marker};

/// Half a car's length and width, for the slots of the grid.
const SLOT: [f64; 2] = [2.4, 1.3];

/// How much of its colour the race's data keeps behind a wall or a hill.
const BEHIND: f32 = 0.3;
/// Past this, lines are not tested against the faces, which would slow the frame.
const MOST_TESTED_PIECES: usize = 1000;

fn colour_of(id: Id) -> Srgba {
    match id {
        Id::Point(..) => colours::LINE,
        Id::Node(..) => colours::GRAPH,
        Id::Plane(..) => colours::PLANE,
        Id::Checkpoint(..) | Id::Start(..) => colours::FLAG,
        Id::RepairZone(_) => colours::REPAIR,
        _ => colours::PLACED,
    }
}

/// What a thing is picked by.
pub(crate) fn handle(id: Id, at: DVec3, radius: f32) -> Shape {
    match id {
        Id::Point(..) | Id::Start(..) | Id::Vertex(..) => Shape::Dot { at, radius },
        _ => Shape::Badge {
            at,
            kind: id.kind(),
        },
    }
}

/// A marker's own lines.
pub(crate) fn figure(id: Id, marker: &Marker, colour: Srgba, overlay: &mut Overlay) {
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
    if *owner == InputOwner::Drive {
        return;
    }
    let markers = &sight.scene.markers;
    for (is_graph, colour, width) in [
        (true, colours::GRAPH.with_alpha(0.7), 1.0),
        (false, colours::LINE, 2.0),
    ] {
        let linked = sight
            .markers()
            .filter(|(id, _)| matches!(id, Id::Node(..)) == is_graph);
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
        let behind = sight.is_behind_a_face(at + DVec3::Z);
        let colour = colour_of(id).with_alpha(if behind && id.direction().is_some() {
            BEHIND
        } else {
            1.0
        });
        if let Some(marker) = markers.get(&id) {
            figure(id, marker, colour, &mut overlay);
        }
        let radius = (0.7 / sight.view.pixel_size(at)).clamp(1.5, 4.0) as f32;
        overlay.push((handle(id, at, radius), colour));
    }
}
