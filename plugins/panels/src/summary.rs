//! What the inspector shows with nothing selected: the document itself, and how to start.

use bevy_egui::egui::{self, Ui};
use chicane_core::Action;
use chicane_scene::{Kind, Mesh};

use crate::{
    editor::Editor,
    field_widgets::title,
    help, icons,
    inspector::{LABEL_WIDTH, heading},
    theme,
};

/// Counted when the document changes, and not in each frame.
#[derive(Default)]
pub(crate) struct Summary(Vec<(&'static str, String)>);

impl Summary {
    pub fn of(editor: &Editor) -> Self {
        let (scene, content) = (&editor.scene, editor.document.content());
        let total =
            |count: fn(&Mesh) -> usize| scene.sectors.iter().map(count).sum::<usize>().to_string();
        let count = |kind| content.ids(kind).len().to_string();
        let faces = ("Faces", total(|mesh| mesh.faces.len()));
        let grids = scene.grids.values();
        let sizes = grids.map(|it| {
            (
                "Grid",
                format!("{} × {}", it.grid.columns(), it.grid.rows()),
            )
        });
        let mut rows = match scene.is_map() {
            _ if scene.only_tiles => vec![
                ("Format", content.format()),
                ("Routes", scene.routes.len().to_string()),
            ],
            true if !scene.grids.is_empty() => vec![
                ("Pieces", count(Kind::Piece)),
                ("Entities", count(Kind::Entity)),
            ],
            true => vec![
                ("Pieces", count(Kind::Piece)),
                ("Entities", count(Kind::Entity)),
                ("Routes", count(Kind::Route)),
                faces,
            ],
            false => vec![
                ("Format", content.format()),
                ("Sectors", scene.sectors.len().to_string()),
                faces,
                ("Vertices", total(|mesh| mesh.positions.len())),
                ("Props", scene.props.len().to_string()),
                ("Lights", scene.lights.len().to_string()),
                ("Pages", scene.pages.to_string()),
            ],
        };
        rows.extend(sizes);
        if !scene.grids.is_empty() {
            let tiles: usize = scene
                .grids
                .values()
                .map(|it| it.grid.bricks().count())
                .sum();
            rows.push(("Tiles", tiles.to_string()));
            rows.push(("Broken boundaries", editor.tiles.faults.count().to_string()));
        }
        Self(rows)
    }

    pub fn show(&self, ui: &mut Ui, editor: &mut Editor) {
        heading(ui, icons::FLAG_CHECKERED, &editor.document.name());
        let grid = egui::Grid::new("summary")
            .min_col_width(LABEL_WIDTH)
            .min_row_height(16.0);
        grid.show(ui, |ui| {
            for (name, value) in &self.0 {
                ui.weak(*name);
                ui.label(value);
                ui.end_row();
            }
        });
        for warning in editor.document.content().warnings() {
            ui.colored_label(theme::ACCENT, format!("{} {warning}", icons::WARNING));
        }
        if editor.scene.is_lit() {
            ui.horizontal_wrapped(|ui| {
                let whole = [Kind::Map, Kind::Rules, Kind::Environment];
                for id in whole
                    .map(|kind| editor.document.content().ids(kind))
                    .concat()
                {
                    if ui
                        .button(title(id.kind().name()))
                        .on_hover_text("Show its fields")
                        .clicked()
                    {
                        editor.selection.click(Some(id), false);
                    }
                }
            });
        }
        ui.separator();
        heading(ui, icons::of(Action::Welcome), Action::Welcome.label());
        help::getting_started(ui, editor);
    }
}
