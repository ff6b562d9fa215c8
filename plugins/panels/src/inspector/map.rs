//! The rows of the inspector that only a map's things have.

use bevy_egui::egui::Ui;
use chicane_core::Action;
use chicane_scene::{Edit, Id, Kind};

use super::{Row, labelled};
use crate::{
    editor::Editor,
    file_dialogs::Purpose,
    icons,
    link_widgets::{self, Choice},
};

/// What one would do next with a thing of a map.
pub(super) fn shortcuts(ui: &mut Ui, editor: &mut Editor, id: Id, sort: &str) {
    match (id, sort) {
        (Id::Handle(piece, _) | Id::Side(piece, _), _) => {
            ui.horizontal_wrapped(|ui| {
                if ui
                    .button(format!("{}  Whole piece", icons::ARROW_UP))
                    .clicked()
                {
                    editor.selection.click(Some(Id::Piece(piece)), false);
                }
                if id.kind() == Kind::Handle && editor.scene.contains(Id::Edge(piece, 0)) {
                    editor.text_button(ui, Action::InsertPoint, "Insert after");
                }
            });
        }
        (Id::Tile(grid, ..), _) if editor.scene.is_map() => {
            let whole = ui.button(format!("{}  Whole grid", icons::ARROW_UP));
            if whole.clicked() {
                editor.selection.click(Some(Id::Piece(grid)), false);
            }
        }
        (_, "tiles") => {
            ui.horizontal_wrapped(|ui| {
                editor.text_button(ui, Action::ResizeGrid, "Resize…");
                editor.text_button(ui, Action::LoadTileSet, "Load a set…");
                editor.text_button(ui, Action::SaveTileSet, "Save its set…");
            });
        }
        (_, "terrain") => {
            ui.horizontal_wrapped(|ui| {
                editor.text_button(ui, Action::GenerateWorld, "Open in the generator…");
                editor.text_button(ui, Action::ExportHeightMap, "Export the height map…");
            });
        }
        (Id::Piece(_), "road") => {
            _ = editor.text_button(ui, Action::AddRoute, "Add a route along it")
        }
        (Id::Route(_), _) if editor.scene.is_for_walking() => {
            _ = editor.text_button(ui, Action::WalkFromSpawn, "Run it")
        }
        (Id::Route(_), _) => _ = editor.text_button(ui, Action::DriveFromGrid, "Drive it"),
        (Id::Group(_), _) => {
            ui.horizontal_wrapped(|ui| {
                editor.text_button(ui, Action::Ungroup, "Ungroup");
                editor.text_button(ui, Action::SaveAssembly, "Save as an assembly…");
            });
        }
        _ => {}
    }
}

pub(super) fn show_link(
    ui: &mut Ui,
    editor: &mut Editor,
    ids: &[Id],
    row: &Row,
) -> Option<Purpose> {
    let (field, value) = (row.field, row.value.as_ref()?);
    let control =
        |ui: &mut Ui| link_widgets::control(ui, field.kind, value, row.mixed != 0, &row.choices);
    match labelled(ui, field, control)? {
        Choice::Value(value) => {
            editor.change(Edit::set(ids.iter().copied(), field.name, value), false)
        }
        Choice::Visit(id) => editor.selection.click(id.parse().ok(), false),
        Choice::Browse(extensions) => return Some(Purpose::Attach(ids[0], field.name, extensions)),
    }
    None
}
