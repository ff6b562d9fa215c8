//! The commands that change how the scene is shown.

use bevy::prelude::*;
use chicane_core::{Action, CurrentScene, View, ViewMode, ViewOptions};
use chicane_scene::{Collision, Ray};

use crate::{BrushKind, Pivot, Tool, ToolSettings};

/// Above a car, and below a tunnel's roof.
const CUT_CLEARANCE: f64 = 6.0;

/// Each view mode, with the command that picks it.
pub const VIEW_MODES: &[(ViewMode, Action)] = &[
    (ViewMode::Textured, Action::ShowTextured),
    (ViewMode::Wireframe, Action::ShowWireframe),
    (ViewMode::Sectors, Action::ShowSectors),
    (ViewMode::Surfaces, Action::ShowSurfaces),
    (ViewMode::Light, Action::ShowLight),
    (ViewMode::Walls, Action::ShowWalls),
];

/// Shows the shape of the ground while it is being shaped.
pub(crate) fn show_relief(
    tool: Res<Tool>,
    settings: Res<ToolSettings>,
    mut options: ResMut<ViewOptions>,
) {
    let shaping = *tool == Tool::Brush && settings.brush.kind != BrushKind::Light;
    if options.relief != shaping {
        options.relief = shaping;
    }
}

pub(crate) fn run_actions(
    mut actions: MessageReader<Action>,
    (scene, view, pivot): (Res<CurrentScene>, Res<View>, Res<Pivot>),
    mut options: ResMut<ViewOptions>,
) {
    for &action in actions.read() {
        match action {
            Action::ToggleFiltering => options.filtered ^= true,
            Action::ToggleCut if options.cut.is_some() => options.cut = None,
            Action::ToggleCut => {
                // The lowest road at the selection or the focus, so that a roof there comes off.
                let place = pivot.0.unwrap_or(view.viewpoint.focus);
                let from_below = Ray {
                    origin: place.with_z(scene.picker.bounds().min.z - 1.0),
                    direction: bevy::math::DVec3::Z,
                };
                let road = scene.picker.cast(&scene, from_below, |hit| {
                    hit.face.collision == Collision::Road
                });
                options.cut =
                    Some((road.map_or(place.z, |road| road.point.z) + CUT_CLEARANCE).round());
            }
            _ => {
                if let Some(mode) = crate::chosen(VIEW_MODES, action) {
                    options.mode = mode;
                }
            }
        }
    }
}
