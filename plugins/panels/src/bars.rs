//! The tool bar and the status bar.

use std::ops::RangeInclusive;

use bevy_egui::egui::{self, Align, DragValue, Layout, Ui};
use chicane_core::{Action, InputOwner};
use chicane_tools::{BLOCKS, BrushKind, BrushSettings, SELECT_BY, Tool};

use crate::{editor::Editor, field_widgets::title, icons, problems::Problems, tiles};

pub(crate) fn tools(ui: &mut Ui, editor: &mut Editor) {
    egui::ScrollArea::horizontal().show(ui, |ui| {
        ui.horizontal(|ui| {
            ui.set_height(26.0);
            ui.spacing_mut().item_spacing.x = 3.0;
            group(
                ui,
                editor,
                [Action::Open, Action::Save, Action::Undo, Action::Redo],
            );
            group(
                ui,
                editor,
                Tool::ALL
                    .iter()
                    .map(|entry| entry.1)
                    .chain([Action::AddProp]),
            );
            match *editor.tool {
                Tool::Brush => brush_options(ui, editor),
                Tool::Stamp => {
                    ui.label(format!("Adding: {}", editor.stamp.name(&editor.scene)));
                    let panel = if editor.scene.is_map() {
                        "the library"
                    } else {
                        "Props"
                    };
                    ui.weak(format!("  Click in the view. Choose another in {panel}."));
                }
                Tool::Road => {
                    number(
                        ui,
                        "Width",
                        &mut editor.tools.road_width,
                        2.0..=2000.0,
                        "The width of a new road.",
                    );
                    rule(ui);
                    editor.text_button(ui, Action::ToggleSnap, "Snap");
                    grid_step(ui, editor);
                }
                tool if tool.builds_tiles() => tiles::options::show(ui, editor),
                Tool::Block => block_options(ui, editor),
                tool if tool.selects() => selection_options(ui, editor),
                _ => {
                    let region = editor
                        .swatch
                        .region
                        .map(|region| format!(", from {} to {}", region.min, region.max));
                    ui.label(format!(
                        "Page {}{}",
                        editor.swatch.page,
                        region.unwrap_or_default()
                    ));
                    ui.weak("  Choose another in Textures, or with the eyedropper.");
                }
            }
        });
    });
}

pub(crate) fn rule(ui: &mut Ui) {
    ui.add(egui::Separator::default().spacing(12.0));
}

fn group(ui: &mut Ui, editor: &mut Editor, actions: impl IntoIterator<Item = Action>) {
    for action in actions {
        if editor.suits(action) {
            editor.icon_button(ui, action);
        }
    }
    rule(ui);
}

fn number(ui: &mut Ui, label: &str, value: &mut f64, range: RangeInclusive<f64>, help: &str) {
    ui.add_space(5.0);
    ui.weak(label).on_hover_text(help);
    let speed = *value * 0.01;
    ui.add(
        DragValue::new(value)
            .range(range)
            .speed(speed)
            .min_decimals(0)
            .max_decimals(2),
    )
    .on_hover_text(help);
}

fn grid_step(ui: &mut Ui, editor: &mut Editor) {
    let help = "The step of a snapped move, and of a nudge.";
    number(ui, "Grid", &mut editor.tools.grid, 0.01..=1000.0, help);
}

fn block_options(ui: &mut Ui, editor: &mut Editor) {
    for &(sort, action) in BLOCKS {
        editor.command(ui, action, egui::Button::new(title(sort)));
    }
    rule(ui);
    grid_step(ui, editor);
    if editor.is_on(Action::BoxTool) {
        number(
            ui,
            "Height",
            &mut editor.tools.box_height,
            0.1..=10_000.0,
            "The height of a new box.",
        );
    }
}

fn selection_options(ui: &mut Ui, editor: &mut Editor) {
    if editor.scene.only_tiles {
        let turns = [Action::QuarterTurnLeft, Action::QuarterTurnRight];
        let clipboard = [
            Action::Copy,
            Action::Paste,
            Action::Duplicate,
            Action::Delete,
        ];
        group(ui, editor, turns.into_iter().chain(clipboard));
        editor.text_button(ui, Action::ResizeGrid, "Resize…");
        return;
    }
    if editor.scene.is_map() {
        group(
            ui,
            editor,
            [
                Action::Duplicate,
                Action::Group,
                Action::Ungroup,
                Action::Delete,
            ],
        );
    } else {
        for (&(_, action), text) in SELECT_BY
            .iter()
            .zip(["Sectors", "Faces", "Vertices", "Things"])
        {
            editor.text_button(ui, action, text);
        }
        rule(ui);
    }
    editor.text_button(ui, Action::ToggleSnap, "Snap");
    grid_step(ui, editor);
    number(
        ui,
        "Angle",
        &mut editor.tools.angle_degrees,
        0.1..=180.0,
        "The step of a snapped turn, in degrees.",
    );
    rule(ui);
    editor.text_button(ui, Action::DropToGround, "Drop");
    editor.text_button(ui, Action::ToggleFollow, "Follow");
}

fn brush_options(ui: &mut Ui, editor: &mut Editor) {
    for &(kind, action) in BrushKind::ALL {
        // With icons too, the bar would not fit a window of 1280.
        if editor.suits(action) {
            editor.command(ui, action, egui::Button::new(format!("{kind:?}")));
        }
    }
    rule(ui);
    let brush = &mut editor.tools.brush;
    number(
        ui,
        "Radius",
        &mut brush.radius,
        BrushSettings::RADII,
        "How wide the brush is.",
    );
    number(
        ui,
        "Strength",
        &mut brush.strength,
        0.1..=100.0,
        "How fast it works: when raising, units a second.",
    );
    let reach = "Full effect this far above and below the ground, and none at twice that. \
                 A tunnel's roof follows its floor, and an overpass stays.";
    number(ui, "Reach", &mut brush.reach, 0.5..=2000.0, reach);
    rule(ui);
    editor.text_button(ui, Action::ToggleFollow, "Follow");
    if editor.scene.is_map() {
        ui.weak(match editor.scene.terrains.is_empty() {
            true => "  It moves the handles of roads.",
            false => "  It shapes the land; roads stay.",
        });
        return;
    }
    editor.text_button(ui, Action::ToggleSubdivide, "Subdivide");
    if editor.tools.brush.subdivide {
        number(
            ui,
            "Edge",
            &mut editor.tools.brush.edge,
            1.0..=200.0,
            "The longest edge that is left under the brush.",
        );
    }
}

pub(crate) fn status(ui: &mut Ui, editor: &mut Editor, problems: &Problems) {
    ui.allocate_ui_with_layout(
        [ui.available_width(), 21.0].into(),
        Layout::right_to_left(Align::Center),
        |ui| {
            problems.tally(ui, editor);
            whereabouts(ui, editor);
            ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                for (input, effect) in editor.hint.0 {
                    // Hints that do not fit are left out whole.
                    if ui.available_width() < 7.0 * (input.len() + effect.len() + 2) as f32 {
                        break;
                    }
                    ui.strong(*input);
                    ui.weak(*effect);
                    ui.add_space(8.0);
                }
            });
        },
    );
}

fn whereabouts(ui: &mut Ui, editor: &mut Editor) {
    if let Some((label, progress)) = editor.files.task.slow() {
        let cancel = ui.button("Cancel").clicked();
        ui.add(
            egui::ProgressBar::new(progress.fraction())
                .desired_width(160.0)
                .text(progress.stage()),
        );
        ui.label(label);
        if cancel {
            editor.files.task.cancel();
        }
    } else if *editor.owner == InputOwner::Fly {
        let (eye, speed) = (
            editor.view.viewpoint.eye(),
            editor.camera.fly.units_per_second,
        );
        ui.weak(format!(
            "speed {speed:.0}     {:.1}, {:.1}, {:.1}",
            eye.x, eye.y, eye.z
        ));
    } else {
        if let Some(hit) = editor.hover.hit {
            ui.weak(format!(
                "{:.1}, {:.1}, {:.1}",
                hit.point.x, hit.point.y, hit.point.z
            ));
        }
        if let Some(id) = editor.hover.id {
            ui.label(id.to_string());
            if let Some((track, brick)) = editor.scene.brick(id) {
                ui.label(&track.tile(brick).title);
            }
        }
        if editor.baking.is_due() && !editor.document.in_gesture() {
            ui.weak(format!("{} Baking light", icons::SUN));
        }
    }
}
