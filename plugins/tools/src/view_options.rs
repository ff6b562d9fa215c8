//! The commands that change how the scene is shown.

use bevy::prelude::*;
use chicane_core::{Action, CurrentScene, Selection, View, ViewMode, ViewOptions};
use chicane_scene::{Collision, Direction, Id, Level, Ray};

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
    (ViewMode::Visibility, Action::ShowVisibility),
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

/// Selecting a part of the race, as the outliner can, brings its direction and level into view.
/// What is then put out of view is no longer selected, so that Delete cannot take it unseen.
pub(crate) fn reveal_selection(
    mut selection: ResMut<Selection>,
    scene: Res<CurrentScene>,
    mut options: ResMut<ViewOptions>,
) {
    let Some(&last) = selection.last().filter(|_| selection.is_changed()) else {
        let is_put_away = |id: &Id| {
            scene.markers.contains_key(id)
                && (id
                    .direction()
                    .is_some_and(|way| way != options.direction || !options.race)
                    || id.level().is_some_and(|level| level != options.level))
        };
        if options.is_changed() && selection.iter().any(is_put_away) {
            selection.retain(|id| !is_put_away(id));
        }
        return;
    };
    let mut shown = *options;
    shown.fog |= matches!(last, Id::Fog | Id::Environment);
    shown.route = scene.route_of(last).unwrap_or(shown.route);
    if !scene.is_map()
        && scene.markers.contains_key(&last)
        && !matches!(last, Id::Sound(_) | Id::Animation(_))
    {
        shown.race = true;
        shown.direction = last.direction().unwrap_or(shown.direction);
        if !selection
            .iter()
            .rev()
            .any(|id| id.level() == Some(shown.level))
        {
            shown.level = last.level().unwrap_or(shown.level);
        }
    }
    options.set_if_neq(shown);
}

pub(crate) fn run_actions(
    mut actions: MessageReader<Action>,
    (scene, view, pivot): (Res<CurrentScene>, Res<View>, Res<Pivot>),
    mut options: ResMut<ViewOptions>,
) {
    for &action in actions.read() {
        match action {
            Action::ToggleFiltering => options.filtered ^= true,
            Action::ToggleFog => options.fog ^= true,
            Action::ToggleGrid => options.grid ^= true,
            Action::TogglePlay => options.playing ^= true,
            Action::ToggleRace => options.race ^= true,
            Action::SwitchDirection => {
                options.direction = Direction::ALL[(options.direction as usize + 1) % 2]
            }
            Action::NextLevel => {
                (options.race, options.level) = (true, Level::ALL[(options.level as usize + 1) % 3])
            }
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
