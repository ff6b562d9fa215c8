//! Choosing files in a browser: with its own pickers, or by naming a download.

use std::path::{Path, PathBuf};

use bevy_egui::egui::{self, Ui};
use chicane_core::Background;
use chicane_persistence::{Choice, Page};

use super::{Pick, Purpose};
use crate::{
    dialogs::{from_right, modal},
    editor::Editor,
    theme,
};

/// What an export can be, in rows.
const FORMATS: &[(&str, &[&str])] = &[
    ("POD", &["BL3", "BL4", "BL6", "BL7", "BL8", "BL9"]),
    ("Quake 3", &["pk3", "bsp", "map"]),
    ("Meshes", &["glb", "gltf", "obj"]),
    ("Map", &["chicane"]),
];

pub(super) enum Asking {
    Name { title: &'static str, name: String },
    Page(Option<Background<PathBuf>>),
}

/// Whether the editor goes on reading or writing the file.
fn is_kept(purpose: Purpose) -> bool {
    matches!(
        purpose,
        Purpose::Save | Purpose::ExportPage(_) | Purpose::SaveTileSet
    )
}

pub(super) fn is_in_place(page: &dyn Page, purpose: Purpose) -> bool {
    is_kept(purpose) && page.writes_in_place()
}

impl Asking {
    pub fn new(
        page: &dyn Page,
        purpose: Purpose,
        title: &'static str,
        pick: Pick,
        editor: &Editor,
    ) -> Self {
        let choice = match (purpose, pick) {
            (Purpose::Open, _) => Choice::Document,
            (Purpose::ChooseData | Purpose::NewStuntsTrack, _) => Choice::Data,
            (Purpose::FindTextures, _) => Choice::Archives,
            (Purpose::Unpack, _) => Choice::Download(editor.track_name()),
            (_, Pick::Folder) => Choice::Folder,
            (_, Pick::File(_, extensions)) => Choice::File(extensions),
            (_, Pick::Name(name)) if is_in_place(page, purpose) => Choice::Place(name),
            (Purpose::Export, Pick::Name(name)) => {
                return Self::Name {
                    title: "Export",
                    name,
                };
            }
            (_, Pick::Name(name)) => return Self::Name { title, name },
        };
        Self::page(page, choice, editor)
    }

    fn page(page: &dyn Page, choice: Choice, editor: &Editor) -> Self {
        Self::Page(Some(Background::ask(&editor.waker, |reply| {
            page.choose(choice, reply)
        })))
    }

    /// Once it has ended, the path that was chosen, if any.
    pub fn show(
        &mut self,
        context: &egui::Context,
        purpose: Purpose,
        editor: &mut Editor,
    ) -> Option<Option<PathBuf>> {
        let (title, name) = match self {
            Self::Page(reply) => return Background::take_ended(reply),
            Self::Name { title, name } => (*title, name),
        };
        let (mut agreed, mut cancelled) = (false, false);
        cancelled |= modal(context, title, 400.0, |ui| {
            let field = egui::TextEdit::singleline(name).desired_width(f32::INFINITY);
            let field = ui.add(field.margin(egui::Margin::symmetric(6, 4)));
            if ui.memory(|memory| memory.focused().is_none()) {
                field.request_focus();
            }
            if purpose == Purpose::Export {
                formats(ui, name);
            }
            let is_name = !name.contains(['/', '\\']) && name.contains(char::is_alphanumeric);
            from_right(ui, |ui| {
                let download = ui.add_enabled(is_name, theme::primary("Download"));
                let download =
                    download.on_disabled_hover_text("A name needs a letter, and no slash");
                let entered = ui.input(|input| input.key_pressed(egui::Key::Enter));
                agreed = download.clicked() || (is_name && entered && field.has_focus());
                cancelled = ui.button("Cancel").clicked();
            });
        });
        if agreed && let Some(page) = &editor.files.access.0 {
            let choice = match is_kept(purpose) {
                true => Choice::KeptDownload,
                false => Choice::Download,
            };
            *self = Self::page(&**page, choice(name.trim().into()), editor);
        }
        cancelled.then_some(None)
    }
}

fn formats(ui: &mut Ui, name: &mut String) {
    ui.scope(|ui| {
        ui.spacing_mut().button_padding = [7.0, 3.0].into();
        egui::Grid::new("formats")
            .spacing([12.0, 4.0])
            .show(ui, |ui| {
                for (family, extensions) in FORMATS {
                    ui.weak(*family);
                    ui.horizontal(|ui| {
                        for extension in *extensions {
                            let now = Path::new(name).extension();
                            let is_now = now.is_some_and(|it| it.eq_ignore_ascii_case(extension));
                            if ui
                                .add(egui::Button::new(*extension).selected(is_now))
                                .clicked()
                            {
                                *name = Path::new(name)
                                    .with_extension(extension)
                                    .display()
                                    .to_string();
                            }
                        }
                    });
                    ui.end_row();
                }
            });
    });
}
