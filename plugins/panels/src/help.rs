//! The welcome card, and the table of keys.

use std::fmt::Write;

use bevy_egui::egui::{self, RichText, Ui};
use chicane_core::{Action, Notice, Settings};

use crate::{editor::Editor, icons, layout::Workspace, menus, theme};

pub(crate) struct Help {
    welcome: bool,
    keys: bool,
    documents_opened: u32,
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
    pub fn new(welcome: bool) -> Self {
        Self {
            welcome,
            keys: false,
            documents_opened: 0,
        }
    }

    pub fn run(&mut self, action: Action) {
        match action {
            Action::Welcome => self.welcome ^= true,
            Action::ShowKeys => self.keys = true,
            Action::Cancel => (self.welcome, self.keys) = (false, false),
            _ => {}
        }
    }

    pub fn document_opened(&mut self) {
        self.documents_opened += 1;
        self.welcome &= self.documents_opened == 1;
    }

    pub fn show(
        &mut self,
        context: &egui::Context,
        editor: &mut Editor,
        workspace: &mut Workspace,
    ) {
        if self.welcome && !editor.area.rect.is_empty() {
            workspace.welcomed = true;
            let corner = egui::pos2(editor.area.rect.min.x + 8.0, editor.area.rect.max.y - 8.0);
            egui::Area::new("welcome".into())
                .pivot(egui::Align2::LEFT_BOTTOM)
                .fixed_pos(corner)
                .show(context, |ui| {
                    theme::card().show(ui, |ui| self.welcome(ui, editor, workspace));
                });
        }
        let window = egui::Window::new("Keys")
            .collapsible(false)
            .default_size([430.0, 440.0])
            .default_pos([300.0, 90.0]);
        window
            .open(&mut self.keys)
            .show(context, |ui| keys(ui, editor));
    }

    fn welcome(&mut self, ui: &mut Ui, editor: &mut Editor, workspace: &mut Workspace) {
        ui.set_width(372.0);
        ui.horizontal(|ui| {
            ui.label(
                RichText::new("Welcome to Chicane")
                    .heading()
                    .color(theme::ACCENT),
            );
            ui.with_layout(egui::Layout::right_to_left(egui::Align::Center), |ui| {
                self.welcome &= !ui
                    .button(icons::X)
                    .on_hover_text(format!(
                        "Close. {} brings it back.",
                        editor.key(Action::Welcome)
                    ))
                    .clicked();
                ui.checkbox(
                    &mut workspace.welcome,
                    RichText::new("Show at start").small().weak(),
                );
            });
        });
        let key = |action| editor.key(action);
        let hints = [
            (
                "Look",
                "Middle drag or Alt+drag orbits; the wheel zooms.".to_owned(),
            ),
            (
                "Fly",
                "Hold the right button, and steer with W A S D.".to_owned(),
            ),
            (
                "Move",
                format!(
                    "Click a prop and drag its arrows. {} turns it.",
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
                    "{} undoes, {} saves, {} finds the rest.",
                    key(Action::Undo),
                    key(Action::Save),
                    key(Action::Palette)
                ),
            ),
        ];
        egui::Grid::new("hints")
            .min_row_height(16.0)
            .show(ui, |ui| {
                for (verb, how) in hints {
                    ui.weak(verb);
                    ui.label(how);
                    ui.end_row();
                }
            });
        ui.add_space(4.0);
        ui.horizontal(|ui| {
            editor.text_button(ui, Action::Open, "Open a track…");
            editor.text_button(ui, Action::OpenDemo, "Demo circuit");
            editor.text_button(ui, Action::NewTrack, "New");
        });
        if !editor.files.recent.is_empty() {
            ui.separator();
            ui.weak("Recent");
            menus::recent_files(ui, editor, 4);
        }
    }
}

fn keys(ui: &mut Ui, editor: &mut Editor) {
    if let Some(path) = Settings::path(&editor.files.folder) {
        ui.label(
            "To change a key, edit this file. It is read again when you come back to the window.",
        );
        ui.add(
            egui::Label::new(RichText::new(path.display().to_string()).monospace())
                .selectable(true),
        );
        if !path.exists() && ui.button("Create the file").clicked() {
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
