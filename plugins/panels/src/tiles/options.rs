//! The tool bar's options in the three modes of tiles, and the dialog that resizes a grid.

use bevy_egui::egui::{self, DragValue, Ui};
use chicane_core::Action;
use chicane_scene::{Edit, tiles::Grid};
use chicane_tools::{EARTHWORKS, Landscaping, Tool};

use crate::{
    bars::rule,
    dialogs::{from_right, modal},
    editor::Editor,
    icons,
};

pub(crate) fn show(ui: &mut Ui, editor: &mut Editor) {
    match *editor.tool {
        Tool::TileRoad => {
            editor.text_button(ui, Action::CloseCircuit, Action::CloseCircuit.label());
            editor.text_button(ui, Action::SwitchBranch, Action::SwitchBranch.label());
        }
        Tool::Brick => held(ui, editor),
        _ => {
            for &(work, action) in EARTHWORKS {
                editor.text_button(ui, action, &format!("{work:?}"));
            }
            ui.weak(" Size");
            let size = DragValue::new(&mut editor.tiles.landscaping.size).speed(0.05);
            ui.add(size.range(1..=Landscaping::LARGEST))
                .on_hover_text("How many corners wide each click is.");
        }
    }
    rule(ui);
    editor.text_button(ui, Action::ResizeGrid, "Resize…");
}

fn held(ui: &mut Ui, editor: &mut Editor) {
    let track = editor.tiles.active.of(&editor.scene);
    let held = &mut *editor.tiles.held;
    ui.label(track.map(|track| held.title(track)).unwrap_or_default());
    ui.add_space(5.0);
    for (icon, turn, help) in [
        (icons::ARROW_COUNTER_CLOCKWISE, 1, "Turn it left"),
        (icons::ARROW_CLOCKWISE, 3, "Turn it right"),
    ] {
        if ui.button(icon).on_hover_text(help).clicked() {
            held.rotation = (held.rotation + turn) % 4;
        }
    }
    ui.weak(" Above the land");
    let lift = DragValue::new(&mut held.lift).speed(0.05);
    ui.add(lift.range(-Grid::MAX_HEIGHT..=Grid::MAX_HEIGHT))
        .on_hover_text("In steps of a tile's height. The wheel sets it too.");
}

/// The columns or rows to add on the west, east, north and south.
#[derive(Default)]
pub(crate) struct Resizing([i32; 4]);

impl Resizing {
    /// True once it is to close.
    pub fn show(&mut self, context: &egui::Context, editor: &mut Editor) -> bool {
        let Some(track) = editor.tiles.active.of(&editor.scene) else {
            return true;
        };
        let (grid, columns, rows) = (track.number, track.grid.columns(), track.grid.rows());
        let mut done = false;
        let escaped = modal(context, "Resize the grid", 330.0, |ui| {
            ui.label("How many to add on each side. A negative number takes them away, with their tiles.");
            egui::Grid::new("sides").min_col_width(52.0).show(ui, |ui| {
                let names = ["West", "East", "North", "South"];
                for (index, (name, count)) in names.into_iter().zip(&mut self.0).enumerate() {
                    ui.weak(name);
                    ui.add(
                        DragValue::new(count)
                            .speed(0.1)
                            .range(-Grid::MAX_SIDE..=Grid::MAX_SIDE),
                    );
                    if index % 2 == 1 {
                        ui.end_row();
                    }
                }
            });
            let [west, east, north, south] = self.0;
            let (new_columns, new_rows) = (columns + west + east, rows + north + south);
            ui.label(format!(
                "From {columns} × {rows} to {new_columns} × {new_rows}"
            ));
            from_right(ui, |ui| {
                let is_change = self.0 != [0; 4] && new_columns.min(new_rows) > 0;
                if ui
                    .add_enabled(is_change, egui::Button::new("Resize"))
                    .clicked()
                {
                    let resize = Edit::ResizeGrid {
                        grid,
                        west,
                        east,
                        north,
                        south,
                    };
                    editor.change(resize, false);
                    done = true;
                }
                done |= ui.button("Cancel").clicked();
            });
        });
        done || escaped
    }
}
