//! Pulling the sides of a block and the edges of a road, each along its own line.

use bevy::{math::DVec3, prelude::*};
use chicane_core::{CurrentScene, EditRequest, Hover, Overlay, Selection, Shape, View, colours};
use chicane_persistence::OpenDocument;
use chicane_scene::{Edit, Id, Scene};

use crate::{
    Gizmo, Tool, ToolSettings,
    gesture::{DRAG_THRESHOLD_PIXELS, Gesture, Hand},
    tidy,
};

/// A side or an edge being pulled, measured from where it began.
pub(crate) struct Pull {
    id: Id,
    from: DVec3,
    direction: DVec3,
    view: View,
    pressed: Vec2,
    distance: Option<f64>,
}

/// The handle of the road that an edge belongs to.
fn handle_of_edge(id: Id) -> Id {
    match id {
        Id::Edge(piece, edge) => Id::Handle(piece, edge / 2),
        _ => id,
    }
}

fn direction_of(scene: &Scene, id: Id, upward: bool) -> Option<DVec3> {
    let marker = scene.markers.get(&id)?;
    match id {
        Id::Side(..) => Some(marker.rotation?.x_axis),
        Id::Edge(..) if upward => Some(DVec3::Z),
        Id::Edge(..) => {
            (marker.position - scene.markers.get(&handle_of_edge(id))?.position).try_normalize()
        }
        _ => None,
    }
}

pub(super) fn drag(
    mut hand: Hand,
    (tool, hover, settings): (Res<Tool>, Res<Hover>, Res<ToolSettings>),
    (scene, view): (Res<CurrentScene>, Res<View>),
    mut selection: ResMut<Selection>,
) {
    let (pointer, modifiers, held) = (hand.mouse.position, *hand.modifiers, hand.holds());
    if hand.presses()
        && (tool.selects() || *tool == Tool::Block)
        && let Some(id) = hover.id
        && let Some(direction) = direction_of(&scene, id, modifiers.shift)
    {
        let from = scene.markers[&id].position;
        hand.begin(Gesture::Pull(Box::new(Pull {
            id,
            from,
            direction,
            view: *view,
            pressed: pointer,
            distance: None,
        })));
    }
    let Gesture::Pull(pull) = &mut *hand.gesture else {
        return;
    };
    let before = pull.distance;
    if before.is_some() || pull.pressed.distance(pointer) > DRAG_THRESHOLD_PIXELS {
        // Blocks are made on the grid, so their sides stay on it unless told otherwise.
        let snap = (settings.snap || matches!(pull.id, Id::Side(..))) != modifiers.ctrl;
        let step = if snap { settings.grid } else { 0.01 };
        let gizmo = Gizmo {
            pivot: pull.from,
            view: pull.view,
        };
        let slid = gizmo.slide(pull.direction, pull.pressed, pointer);
        pull.distance = slid
            .map(|distance| (distance / step).round() * step)
            .or(before);
    }
    match pull.distance {
        Some(distance) if before != Some(distance) => {
            let by = (pull.direction * distance).map(|part| tidy(part, 9));
            let edit = Edit::Move {
                ids: vec![pull.id],
                by,
            };
            hand.request(EditRequest::Drag(settings.following(edit)));
        }
        None if !held => selection.click(Some(handle_of_edge(pull.id)), modifiers.shift),
        _ => {}
    }
    if !held {
        hand.finish();
    }
}

pub(super) fn draw(
    gesture: Res<Gesture>,
    document: Res<OpenDocument>,
    mut overlay: ResMut<Overlay>,
) {
    let Gesture::Pull(pull) = &*gesture else {
        return;
    };
    let numbers = |id, field| {
        let value = document.content().get(id, field);
        let numbers = value
            .and_then(|value| value.to_numbers())
            .unwrap_or_default();
        Vec::from_iter(
            numbers
                .into_iter()
                .map(|number| tidy(number, 2).to_string()),
        )
        .join(" × ")
    };
    let text = match pull.id {
        Id::Side(piece, _) => numbers(Id::Piece(piece), "size"),
        edge => {
            let [width, bank] = ["width", "bank"].map(|field| numbers(handle_of_edge(edge), field));
            format!("width {width}   bank {bank}°")
        }
    };
    let reach = pull.direction * pull.view.pixel_size(pull.from) * 160.0;
    let middle = pull.from + pull.direction * pull.distance.unwrap_or_default();
    let guide = Shape::Line {
        points: vec![middle - reach, middle + reach],
        width: 1.0,
    };
    overlay.extend([
        (guide, colours::HANDLE),
        (Shape::Readout { text }, Srgba::WHITE),
    ]);
}
