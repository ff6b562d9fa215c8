//! The dialog that puts the track into the game's folder, and takes tracks out.

use std::path::PathBuf;

use bevy::prelude::World;
use bevy_egui::egui::{self, RichText, Ui};
use chicane_core::{Action, Notice};
use chicane_install::{Error, Game, MOST_LAPS, Options, Report, inspect, install, uninstall};

use crate::{
    dialogs::{from_right, modal},
    editor::Editor,
    file_dialogs::Purpose,
    icons, theme,
    workbench::Workbench,
};

#[derive(Default)]
pub(crate) struct Installer {
    pub folder: Option<PathBuf>,
    open: bool,
    /// `None` when the folder must be looked at again.
    game: Option<Result<Game, String>>,
    /// `None` until they are filled in from the open track.
    options: Option<Options>,
    busy: bool,
    /// The last try's error, and whether it can be overruled.
    refusal: Option<(String, bool)>,
}

impl Installer {
    pub fn run(&mut self, action: Action) {
        if action == Action::Install {
            *self = Self {
                folder: self.folder.take(),
                open: true,
                ..Self::default()
            };
        }
    }

    pub fn choose(&mut self, folder: PathBuf) {
        (self.folder, self.game, self.options, self.refusal) = (Some(folder), None, None, None);
    }

    pub fn is_open(&self) -> bool {
        self.open
    }

    /// Returns a file dialog to open, if one was asked for.
    pub fn show(
        &mut self,
        context: &egui::Context,
        editor: &mut Editor,
        errors: usize,
    ) -> Option<Purpose> {
        if self.game.is_none() {
            self.game = self
                .folder
                .as_ref()
                .map(|folder| inspect(folder).map_err(|error| error.to_string()));
        }
        let (mut wanted, mut closed) = (None, false);
        let escaped = modal(context, "Install in the game", 470.0, |ui| {
            from_right(ui, |ui| {
                wanted = ui
                    .button("Choose the game's folder…")
                    .clicked()
                    .then_some(Purpose::GameFolder);
                ui.with_layout(egui::Layout::left_to_right(egui::Align::Center), |ui| {
                    let folder = self
                        .folder
                        .as_ref()
                        .map(|folder| folder.display().to_string());
                    ui.add(egui::Label::new(folder.unwrap_or("No folder yet".into())).truncate());
                });
            });
            let game = self.game.clone();
            match &game {
                Some(Ok(game)) => self.form(ui, editor, game),
                Some(Err(error)) => _ = ui.colored_label(theme::BAD, error),
                None => _ = ui.weak(
                    "It is the folder that holds Data. Whatever is replaced there is backed up.",
                ),
            }
            if errors > 0 {
                ui.colored_label(
                    theme::ACCENT,
                    "The checks find errors in this track. Problems lists them.",
                );
            }
            from_right(ui, |ui| {
                let ready = matches!(game, Some(Ok(_))) && !self.busy;
                if ui.add_enabled(ready, theme::primary("Install")).clicked()
                    && let Some(options) = self.options.clone()
                {
                    let content = editor.document.content().duplicate();
                    self.start(editor, "Installed", move |folder| {
                        install(&*content, &folder, &options)
                    });
                }
                closed = ui.button("Close").clicked();
            });
        });
        self.open &= !closed && !escaped;
        wanted
    }

    fn form(&mut self, ui: &mut Ui, editor: &mut Editor, game: &Game) {
        let is_listed = |name: &str| {
            game.listed
                .iter()
                .any(|track| track.name.eq_ignore_ascii_case(name))
        };
        let options = self.options.get_or_insert_with(|| {
            let mut options = Options::default();
            (options.name, options.source) =
                (editor.track_name().to_uppercase(), editor.document.name());
            options.add = !is_listed(&options.name) && !game.listed.is_empty();
            options
        });
        let variants: Vec<_> = game.variants.iter().map(ToString::to_string).collect();
        if !variants.is_empty() {
            ui.weak(format!(
                "The game there reads {}, and lists {} tracks.",
                variants.join(" and "),
                game.listed.len()
            ));
        }
        game.warnings
            .iter()
            .for_each(|warning| _ = ui.colored_label(theme::ACCENT, warning));
        ui.horizontal(|ui| {
            ui.radio_value(&mut options.add, false, "Replace a track");
            ui.radio_value(&mut options.add, true, "Add it to the game's list");
        });
        egui::Grid::new("options")
            .min_col_width(110.0)
            .spacing([8.0, 6.0])
            .show(ui, |ui| {
                ui.label("File name");
                ui.horizontal(|ui| {
                    ui.add(egui::TextEdit::singleline(&mut options.name).desired_width(120.0));
                    if options.add {
                        ui.weak("2 to 8 letters or digits");
                        return;
                    }
                    ui.menu_button(format!("The game's tracks {}", icons::CARET_DOWN), |ui| {
                        egui::ScrollArea::vertical().show(ui, |ui| {
                            let listed = game.listed.iter().map(|track| &track.name);
                            for name in
                                listed.chain(game.files.iter().filter(|name| !is_listed(name)))
                            {
                                ui.selectable_value(&mut options.name, name.clone(), name);
                            }
                        });
                    });
                });
                ui.end_row();
                if options.add {
                    let mut title = options.title.take().unwrap_or_default();
                    ui.label("Name in the menu");
                    ui.add(egui::TextEdit::singleline(&mut title).hint_text(&options.name));
                    options.title = Some(title).filter(|title| !title.is_empty());
                    ui.end_row();
                    ui.label("Laps");
                    let usual = game.listed.first().map_or(3, |track| track.laps);
                    ui.add(
                        egui::DragValue::new(options.laps.get_or_insert(usual))
                            .range(1..=MOST_LAPS),
                    );
                    ui.end_row();
                }
            });
        if let Some((error, can_be_forced)) = &self.refusal {
            ui.colored_label(theme::BAD, error);
            if *can_be_forced {
                ui.checkbox(&mut options.force, "Go ahead all the same");
            }
        }
        let force = options.force;
        if !game.installed.is_empty() {
            ui.separator();
        }
        egui::ScrollArea::vertical()
            .max_height(110.0)
            .show(ui, |ui| {
                for track in &game.installed {
                    from_right(ui, |ui| {
                        if ui
                            .add_enabled(!self.busy, egui::Button::new("Uninstall"))
                            .clicked()
                        {
                            let name = track.name.clone();
                            self.start(editor, "Uninstalled", move |folder| {
                                uninstall(&name, &folder, force)
                            });
                        }
                        ui.with_layout(egui::Layout::left_to_right(egui::Align::Center), |ui| {
                            ui.label(RichText::new(icons::CHECK_CIRCLE).color(theme::GOOD));
                            ui.strong(&track.name);
                            ui.weak(format!("installed from {}", track.source));
                        });
                    });
                }
            });
    }

    fn start(
        &mut self,
        editor: &mut Editor,
        done: &'static str,
        work: impl FnOnce(PathBuf) -> Result<Report, Error> + Send + Sync + 'static,
    ) {
        let Some(folder) = self.folder.clone() else {
            return;
        };
        self.busy = true;
        editor
            .files
            .errands
            .write("Changing the game's folder", move |_| {
                let result = work(folder);
                move |world: &mut World| {
                    let installer = &mut world.resource_mut::<Workbench>().into_inner().installer;
                    (installer.busy, installer.game) = (false, None);
                    installer.refusal = result
                        .as_ref()
                        .err()
                        .map(|error| (error.to_string(), error.can_be_forced()));
                    match result {
                        Ok(report) => {
                            installer
                                .options
                                .iter_mut()
                                .for_each(|options| options.force = false);
                            world.write_message(Notice::info(format!("{done} {}", report.name)));
                            world.write_message_batch(
                                report.warnings.into_iter().map(Notice::warning),
                            );
                        }
                        Err(error) if !installer.open => {
                            _ = world.write_message(Notice::error(error))
                        }
                        Err(_) => {}
                    }
                }
            });
    }
}
