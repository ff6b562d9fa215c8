//! The hints for a first-time user, and the table of keys.

use std::fmt::Write;

use bevy_egui::egui::{self, RichText, Ui};
use chicane_core::{Action, Notice, Settings};

use crate::{editor::Editor, menus, theme};

#[derive(Default)]
pub(crate) struct Help {
    welcome: bool,
    keys: bool,
}

fn keys_of(settings: &Settings, action: Action, separator: &str) -> String {
    settings
        .keys(action)
        .map(ToString::to_string)
        .collect::<Vec<_>>()
        .join(separator)
}

/// Every command with its default keys, as the Markdown tables of the manual.
pub fn key_table() -> String {
    let (settings, mut text) = (Settings::default(), String::new());
    for (menu, groups) in Action::MENUS {
        let _ = write!(
            text,
            "\n### {menu:?}\n\n| Command | Keys | Does | Name in settings |\n|---|---|---|---|\n"
        );
        for &action in groups.iter().copied().flatten() {
            let keys = format!("`{}`", keys_of(&settings, action, "`, `"))
                .replace("``", "")
                .replace("Cmd+", "Ctrl+");
            let _ = writeln!(
                text,
                "| {} | {keys} | {} | `{action:?}` |",
                action.label(),
                action.help()
            );
        }
    }
    text
}

impl Help {
    pub fn run(&mut self, action: Action) {
        match action {
            Action::Welcome => self.welcome ^= true,
            Action::ShowKeys => self.keys = true,
            Action::Cancel => *self = Self::default(),
            _ => {}
        }
    }

    pub fn show(&mut self, context: &egui::Context, editor: &mut Editor) {
        let window = |title| {
            egui::Window::new(title)
                .collapsible(false)
                .default_pos([300.0, 110.0])
        };
        window("Getting started")
            .default_width(330.0)
            .resizable(false)
            .open(&mut self.welcome)
            .show(context, |ui| getting_started(ui, editor));
        window("Keys")
            .default_size([430.0, 440.0])
            .open(&mut self.keys)
            .show(context, |ui| keys(ui, editor));
    }
}

/// A few hints, and the ways to open a track.
pub(crate) fn getting_started(ui: &mut Ui, editor: &mut Editor) {
    let key = |action| editor.key(action);
    let build = [
        (
            "Road",
            format!(
                "Press {}, click a few points, then the first again.",
                key(Action::RoadTool)
            ),
        ),
        (
            "Shape",
            "Click a road or box, and drag its dots.".to_owned(),
        ),
        (
            "Race",
            format!(
                "{} drives it, and {} exports it for POD.",
                key(Action::TestDrive),
                key(Action::Export)
            ),
        ),
    ];
    let hints = [
        (
            "Look",
            "Middle drag or Alt+drag orbits. The wheel zooms.".to_owned(),
        ),
        (
            "Fly",
            "Hold the right button, and steer with W A S D.".to_owned(),
        ),
        (
            "Move",
            format!(
                "Click a prop, and drag its arrows. {} turns it.",
                key(Action::TurnTool)
            ),
        ),
        (
            "Shape",
            format!(
                "Press {}, then drag on the road to raise it.",
                key(Action::BrushTool)
            ),
        ),
        (
            "Keep",
            format!(
                "{} undoes and {} saves. {} finds the rest.",
                key(Action::Undo),
                key(Action::Save),
                key(Action::Palette)
            ),
        ),
    ];
    let mut hints = Vec::from(hints);
    if !editor.scene.grids.is_empty() {
        let road = format!(
            "Press {}, and click tiles in the palette. {} closes the circuit.",
            key(Action::TileRoadTool),
            key(Action::CloseCircuit)
        );
        let more = format!(
            "{} places any tile anywhere, and {} shapes the land.",
            key(Action::BrickTool),
            key(Action::LandTool)
        );
        let [.., race] = build;
        hints.splice(2..4, [("Road", road), ("Build", more), race]);
    } else if editor.scene.is_for_walking() {
        let time = "Add gates, select them in order, and add a route.".to_owned();
        let run = format!(
            "{} walks it, and {} exports a pk3.",
            key(Action::Walk),
            key(Action::Export)
        );
        hints.splice(2..4, [("Time", time), ("Run", run)]);
    } else if !editor.scene.terrains.is_empty() {
        let road = "Click a road and drag its dots. The land is carved to fit.".to_owned();
        let land = format!("Press {}, then drag to shape it.", key(Action::BrushTool));
        let [.., race] = build;
        hints.splice(2..4, [("Road", road), ("Land", land), race]);
    } else if editor.scene.is_map() {
        hints.splice(2..4, build);
    }
    for (verb, how) in hints {
        ui.horizontal_top(|ui| {
            let verb = ui.colored_label(theme::ACCENT, verb);
            ui.add_space((42.0 - verb.rect.width()).max(0.0));
            ui.add(egui::Label::new(how).wrap());
        });
    }
    ui.add_space(6.0);
    ui.horizontal_wrapped(|ui| {
        editor.text_button(ui, Action::Open, "Open…");
        editor.text_button(ui, Action::NewMap, "New map");
        editor.text_button(ui, Action::NewTiles, "New tile track");
        editor.text_button(ui, Action::GenerateWorld, "Generate a world…");
        editor.text_button(ui, Action::OpenDemoMap, "Demo map");
        editor.text_button(ui, Action::OpenDemo, "Demo track");
    });
    if !editor.files.recent.is_empty() {
        ui.add_space(6.0);
        ui.weak("Recent files");
        menus::recent_files(ui, editor);
    }
}

fn keys(ui: &mut Ui, editor: &mut Editor) {
    if let Some(path) =
        Settings::path(&editor.files.folder).filter(|_| editor.files.access.0.is_none())
    {
        ui.label(
            "To change a key, edit this file. It is read again when you come back to the window.",
        );
        ui.add(
            egui::Label::new(RichText::new(path.display().to_string()).monospace())
                .selectable(true),
        );
        if !chicane_disk::exists(&path) && ui.button("Create the file").clicked() {
            editor.notices.write(match Settings::write_template(&path) {
                Ok(()) => Notice::info(format!("Created {}", path.display())),
                Err(error) => Notice::error(format!("Cannot write {}: {error}", path.display())),
            });
        }
        ui.separator();
    }
    egui::ScrollArea::vertical()
        .auto_shrink(false)
        .show(ui, |ui| {
            egui::Grid::new("keys")
                .striped(true)
                .min_col_width(200.0)
                .show(ui, |ui| {
                    for &action in Action::ALL
                        .iter()
                        .filter(|&&action| editor.settings.keys(action).next().is_some())
                    {
                        ui.label(action.label()).on_hover_text(action.help());
                        ui.strong(keys_of(&editor.settings, action, "  or  "));
                        ui.end_row();
                    }
                });
        });
}
