//! The view's panel: a hole for the 3D camera, with a few controls floating in it.

use std::ops::RangeInclusive;

use bevy::math::Rect;
use bevy_egui::egui::{self, Align, Color32, DragValue, Layout, RichText, Sense, Ui, UiBuilder};
use chicane_core::{Action, ViewMode};
use chicane_scene::{Direction, Level};
use chicane_tools::VIEW_MODES;

use crate::{
    dashboard::{self, Readings},
    editor::Editor,
    field_widgets::title,
    icons, overlay, theme,
};

/// How far from the camera land shows, until the user says otherwise.
pub(crate) const LAND_RADIUS_METRES: f64 = 6000.0;
pub(crate) const LAND_RADII_METRES: RangeInclusive<f64> = 200.0..=12_000.0;

const VIEWS: [Action; 4] = [
    Action::PerspectiveView,
    Action::TopView,
    Action::FrontView,
    Action::SideView,
];

pub(crate) fn show(ui: &mut Ui, editor: &mut Editor) {
    let rect = ui.max_rect().intersect(ui.clip_rect());
    editor.area.rect = Rect::new(rect.min.x, rect.min.y, rect.max.x, rect.max.y);
    editor.area.hovered = ui
        .interact(rect, ui.id().with("view"), Sense::CLICK | Sense::DRAG)
        .hovered();
    overlay::paint(&ui.painter_at(rect), editor);

    let inside = rect.shrink(6.0);
    let row = |ui: &mut Ui, top: f32| {
        let place = egui::Rect::from_x_y_ranges(inside.x_range(), top..=top + 27.0);
        ui.new_child(
            UiBuilder::new()
                .max_rect(place)
                .layout(Layout::left_to_right(Align::Center)),
        )
    };
    if let Some(world) = editor.drive.world() {
        let readings = Readings::of_car(world, editor.drive.is_on_autopilot());
        return dashboard::show(ui, readings, inside);
    } else if let Some(walker) = editor.drive.walker() {
        let dot = Color32::from_white_alpha(170);
        ui.painter().circle(
            rect.center(),
            2.0,
            dot,
            (1.0, Color32::from_black_alpha(120)),
        );
        return dashboard::show(ui, Readings::on_foot(walker, &editor.scene), inside);
    }
    let top = &mut row(ui, inside.top());
    chip(top, |ui| view_menus(ui, editor));
    if editor.drive.last_run().is_some() {
        chip(top, |ui| {
            _ = editor.text_button(ui, Action::ToggleTrail, "Last run")
        });
    }
    if editor.can_run(Action::SetAuthorTime) {
        chip(top, |ui| {
            _ = editor.text_button(ui, Action::SetAuthorTime, "Set as the author's time")
        });
    }
    if !editor.hidden.is_empty() {
        let text = format!("Show {} hidden", editor.hidden.len());
        chip(top, |ui| _ = editor.text_button(ui, Action::ShowAll, &text));
    }
    let mut below = inside.top() + 33.0;
    if editor.options.race {
        chip(&mut row(ui, below), |ui| race_options(ui, editor));
        below += 33.0;
    }
    legend(&mut row(ui, below), editor);
    if let Some(cause) = &editor.files.unreadable.0 {
        let text = format!(
            "{} {}: {cause}",
            icons::WARNING_OCTAGON,
            editor.document.name()
        );
        chip(&mut row(ui, inside.bottom() - 27.0), |ui| {
            _ = ui.add(egui::Label::new(RichText::new(text).color(theme::BAD)).truncate())
        });
    } else if editor.camera.fly_along.active {
        chip(&mut row(ui, inside.bottom() - 27.0), |ui| {
            scrubber(ui, editor)
        });
    }
}

/// It senses the mouse, so that a click between its controls does not reach the track.
fn chip(ui: &mut Ui, contents: impl FnOnce(&mut Ui)) {
    ui.scope_builder(UiBuilder::new().sense(Sense::CLICK | Sense::DRAG), |ui| {
        ui.spacing_mut().item_spacing.x = 3.0;
        ui.visuals_mut().widgets.inactive.weak_bg_fill = Color32::TRANSPARENT;
        theme::chip().show(ui, contents);
    });
}

fn view_menus(ui: &mut Ui, editor: &mut Editor) {
    let viewpoint = editor.view.viewpoint;
    let projection = match viewpoint.axes()[2].abs().max_position() {
        _ if !viewpoint.orthographic => "Perspective",
        0 => "Side",
        1 => "Front",
        _ => "Top",
    };
    ui.menu_button(format!("{projection} {}", icons::CARET_DOWN), |ui| {
        VIEWS.map(|action| editor.menu_item(ui, action))
    });
    let mode = VIEW_MODES
        .iter()
        .find(|entry| entry.0 == editor.options.mode)
        .map_or("", |entry| entry.1.label());
    ui.menu_button(format!("{mode} {}", icons::CARET_DOWN), |ui| {
        VIEW_MODES
            .iter()
            .for_each(|entry| editor.menu_item(ui, entry.1));
        ui.separator();
        editor.menu_item(ui, Action::ToggleFiltering);
        editor.menu_item(ui, Action::ToggleFog);
    });
    editor.text_button(ui, Action::ToggleRace, "Race");
    let own = if !editor.scene.grids.is_empty() {
        Action::ToggleFaults
    } else if editor.scene.is_map() {
        Action::ToggleGrid
    } else {
        Action::TogglePlay
    };
    if editor.suits(own) {
        editor.text_button(ui, own, "");
    }
    editor.text_button(ui, Action::ToggleFlyAlong, "");
    if !editor.scene.terrains.is_empty() {
        land_radius(ui, editor);
    }
    editor.text_button(ui, Action::ToggleCut, "");
    if let Some(mut cut) = editor.options.cut {
        let height = DragValue::new(&mut cut)
            .speed(0.25)
            .max_decimals(1)
            .range(-32768.0..=32768.0)
            .prefix("above ");
        if ui
            .add(height)
            .on_hover_text("Drag, or type, the height of the cut.")
            .changed()
        {
            editor.options.cut = Some(cut);
        }
    }
}

fn land_radius(ui: &mut Ui, editor: &mut Editor) {
    let mut radius = (editor.options.land_radius_metres).unwrap_or(LAND_RADIUS_METRES);
    let control = DragValue::new(&mut radius)
        .speed(20.0)
        .max_decimals(0)
        .range(LAND_RADII_METRES)
        .prefix(format!("{} ", icons::of_sort("terrain")))
        .suffix(" m");
    let help = "How far from the camera land is shown. Drag, or type. Less draws faster.";
    if ui.add(control).on_hover_text(help).changed() {
        editor.options.land_radius_metres = Some(radius);
    }
}

fn race_options(ui: &mut Ui, editor: &mut Editor) {
    let mut options = *editor.options;
    for direction in Direction::ALL {
        ui.selectable_value(&mut options.direction, direction, title(direction.name()));
    }
    ui.separator();
    if editor.scene.is_lit() {
        for (index, route) in editor.scene.routes.iter().enumerate() {
            ui.selectable_value(&mut options.route, index, &route.name);
        }
        if editor.scene.is_map() {
            editor.text_button(ui, Action::AddRoute, "Add a route");
        }
    } else {
        for level in Level::ALL {
            ui.selectable_value(&mut options.level, level, title(level.name()));
        }
        ui.separator();
        editor.text_button(ui, Action::ToggleAllLevels, "Edit all levels");
    }
    if options != *editor.options {
        *editor.options = options;
    }
}

fn legend(ui: &mut Ui, editor: &Editor) {
    let viewer = editor
        .selection
        .first_sector()
        .and_then(|sector| editor.scene.sectors.get(sector as usize));
    let entries: &[([u8; 3], &str)] = match editor.options.mode {
        ViewMode::Visibility => match viewer.map(|mesh| &mesh.sees) {
            None => &[([77, 82, 97], "Select a sector to see what is drawn from it")],
            Some(None) => &[([77, 82, 97], "This sector is scenery, and has no list")],
            Some(_) => &[(
                [77, 82, 97],
                "Not drawn from the selected sector. Ctrl+click adds or drops one",
            )],
        },
        ViewMode::Surfaces => &[
            ([77, 184, 107], "Road"),
            ([90, 140, 245], "Road with other grip"),
            ([230, 92, 71], "Wall"),
            ([128, 128, 128], "No collision"),
        ],
        ViewMode::Walls => &[([255, 64, 166], "Hatched faces are not drawn in the game")],
        _ => return,
    };
    chip(ui, |ui| {
        for &([red, green, blue], text) in entries {
            let (swatch, _) = ui.allocate_exact_size([14.0, 14.0].into(), Sense::hover());
            ui.painter()
                .rect_filled(swatch.shrink(1.0), 2, Color32::from_rgb(red, green, blue));
            ui.label(RichText::new(text).small());
            ui.add_space(4.0);
        }
    });
}

fn scrubber(ui: &mut Ui, editor: &mut Editor) {
    let mut state = *editor.camera.fly_along;
    let (icon, help) = if state.playing {
        (icons::PAUSE, "Pause")
    } else {
        (icons::PLAY, "Play")
    };
    state.playing ^= ui.button(icon).on_hover_text(help).clicked();
    let routes = editor
        .scene
        .routes
        .iter()
        .enumerate()
        .filter(|(_, route)| route.line.len() > 1);
    for (index, route) in routes {
        ui.selectable_value(&mut state.route, index, &route.name);
    }
    ui.spacing_mut().slider_width = (ui.available_width() - 125.0).max(40.0);
    if ui
        .add(
            egui::Slider::new(&mut state.lap, 0.0..=1.0)
                .show_value(false)
                .smart_aim(false),
        )
        .dragged()
    {
        state.playing = false;
    }
    let speed = DragValue::new(&mut state.units_per_second)
        .range(5.0..=1000.0)
        .max_decimals(0)
        .prefix("speed ");
    ui.add(speed).on_hover_text("Units a second");
    state.active &= !ui
        .button(icons::X)
        .on_hover_text("Leave the fly-along")
        .clicked();
    if state != *editor.camera.fly_along {
        *editor.camera.fly_along = state;
        editor.frames.request();
    }
}
