//! Dragging out boxes, ramps and curves on the grid.

use bevy::{math::DVec3, prelude::*};
use chicane_core::{
    Action, EditRequest, Hover, InputOwner, Modifiers, Mouse, Overlay, Shape, Sight, ViewArea,
    colours,
};
use chicane_scene::{Edit, Id};

use super::settled;
use crate::{
    Tool, ToolSettings,
    gesture::{DRAG_THRESHOLD_PIXELS, Gesture, Hand},
    tidy,
};

/// Each sort of piece that is dragged out, with the command that picks it.
pub const BLOCKS: &[(&str, Action)] = &[
    ("box", Action::BoxTool),
    ("ramp", Action::AddRamp),
    ("quarter-pipe", Action::AddQuarterPipe),
    ("bowl", Action::AddBowl),
    ("cylinder", Action::AddCylinder),
    ("funnel", Action::AddFunnel),
    ("corkscrew", Action::AddCorkscrew),
    ("sine-wave", Action::AddSineWave),
];

/// What [`Tool::Block`] drags out.
#[derive(Resource, Clone, Copy, Debug, PartialEq, Eq)]
pub struct BlockSort(pub &'static str);

impl Default for BlockSort {
    fn default() -> Self {
        Self(BLOCKS[0].0)
    }
}

/// A drag from one corner of a piece's underside.
pub(crate) struct Footprint {
    corner: DVec3,
    pressed: Vec2,
    /// The opposite corner, once the pointer has moved.
    opposite: Option<DVec3>,
}

impl BlockSort {
    /// Its size along its own axes, and its turn about z. What rises does so the way of the drag.
    fn fit(self, drag: DVec3, settings: &ToolSettings) -> (DVec3, f64) {
        let extent = drag.abs().max(DVec3::splat(settings.grid));
        let has_way = matches!(self.0, "ramp" | "quarter-pipe" | "sine-wave");
        let (length, width, degrees) = match (has_way, extent.x >= extent.y) {
            (false, _) => (extent.x, extent.y, 0.0),
            (_, true) => (extent.x, extent.y, if drag.x < 0.0 { 180.0 } else { 0.0 }),
            (_, false) => (extent.y, extent.x, 90f64.copysign(drag.y)),
        };
        let across = length.min(width);
        let height = match self.0 {
            "box" => return (DVec3::new(length, width, settings.box_height), degrees),
            "ramp" => length / 5.0,
            "sine-wave" => length / 10.0,
            "quarter-pipe" => length,
            "bowl" | "funnel" => across / 3.0,
            _ => across / 2.0,
        };
        let height = tidy((height / settings.grid).round().max(1.0) * settings.grid, 9);
        (DVec3::new(length, width, height), degrees)
    }

    fn edit(self, from: DVec3, to: DVec3, settings: &ToolSettings) -> Edit {
        let (size, degrees) = self.fit(to - from, settings);
        let fields = [
            ("size", size.map(|part| tidy(part, 9)).into()),
            ("angles", (DVec3::Z * degrees).into()),
        ];
        Edit::create(self.0, from.midpoint(to).map(|part| tidy(part, 9)), fields)
    }
}

fn corner_at(sight: &Sight, settings: &ToolSettings, pointer: Vec2, ctrl: bool) -> Option<DVec3> {
    Some(settled(sight.ground(pointer, |_| true)?.0, settings, !ctrl))
}

pub(super) fn drag(
    mut hand: Hand,
    (tool, sort, settings): (Res<Tool>, Res<BlockSort>, Res<ToolSettings>),
    sight: Sight,
) {
    let (pointer, ctrl, held) = (hand.mouse.position, hand.modifiers.ctrl, hand.holds());
    if *tool == Tool::Block
        && hand.presses()
        && let Some(corner) = corner_at(&sight, &settings, pointer, ctrl)
    {
        hand.begin(Gesture::Block(Footprint {
            corner,
            pressed: pointer,
            opposite: None,
        }));
    }
    let Gesture::Block(footprint) = &mut *hand.gesture else {
        return;
    };
    let (corner, before) = (footprint.corner, footprint.opposite);
    if (before.is_some() || footprint.pressed.distance(pointer) > DRAG_THRESHOLD_PIXELS)
        && let Some(point) = sight.view.ray(pointer).on_plane(corner, DVec3::Z)
    {
        let reach = (settled(point, &settings, !ctrl) - corner).with_z(0.0);
        // A side of no length would put the corners between the grid's lines.
        let reach = reach.map(|part| part.abs().max(settings.grid).copysign(part));
        footprint.opposite = Some(corner + reach.with_z(0.0));
    }
    match footprint.opposite {
        Some(opposite) if before != Some(opposite) => {
            hand.request(EditRequest::Drag(sort.edit(corner, opposite, &settings)));
        }
        // A click makes one of the usual size.
        None if !held => hand.request(EditRequest::Drag(Edit::create(sort.0, corner, []))),
        _ => {}
    }
    if !held {
        hand.finish();
    }
}

pub(super) fn draw(
    (tool, sort, settings, gesture): (Res<Tool>, Res<BlockSort>, Res<ToolSettings>, Res<Gesture>),
    (mouse, modifiers, area, owner): (Res<Mouse>, Res<Modifiers>, Res<ViewArea>, Res<InputOwner>),
    (sight, hover): (Sight, Res<Hover>),
    mut overlay: ResMut<Overlay>,
) {
    if let Gesture::Block(Footprint {
        corner,
        opposite: Some(opposite),
        ..
    }) = *gesture
    {
        let DVec3 { x, y, z } = sort
            .fit(opposite - corner, &settings)
            .0
            .map(|part| tidy(part, 2));
        overlay.push((
            Shape::Readout {
                text: format!("{x} × {y} × {z}"),
            },
            Srgba::WHITE,
        ));
    } else if *tool == Tool::Block
        && area.hovered
        && *owner == InputOwner::Nobody
        && !matches!(hover.id, Some(Id::Side(..)))
        && let Some(at) = corner_at(&sight, &settings, mouse.position, modifiers.ctrl)
    {
        let arm = sight.view.pixel_size(at) * 14.0;
        for axis in [DVec3::X, DVec3::Y] {
            let points = vec![at - axis * arm, at + axis * arm];
            overlay.push((Shape::Line { points, width: 1.5 }, colours::HOVERED));
        }
    }
}
