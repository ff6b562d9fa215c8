//! The desktop's file dialog. It is drawn by egui, so it needs no desktop portal.

use std::path::{Path, PathBuf};

use bevy_egui::egui;
use egui_file_dialog::{DialogState, FileDialog, Filter};

use super::Pick;
use crate::{editor::Editor, theme};

pub(super) fn build(
    title: &str,
    pick: Pick,
    context: &egui::Context,
    editor: &Editor,
) -> FileDialog {
    let known = editor
        .document
        .path()
        .or(editor.files.recent.first().map(PathBuf::as_path));
    let room = context.content_rect().size() - egui::vec2(60.0, 110.0);
    let mut dialog = FileDialog::new()
        .anchor(egui::Align2::CENTER_CENTER, [0.0, 0.0])
        .default_size(room.min([720.0, 420.0].into()));
    if let Some(folder) = known
        .and_then(Path::parent)
        .filter(|folder| chicane_disk::is_dir(folder))
    {
        dialog = dialog.initial_directory(folder.into());
    }
    dialog = dialog.title(title);
    match pick {
        Pick::File(name, extensions) => {
            let is_wanted = move |path: &Path| {
                path.extension().is_some_and(|found| {
                    extensions
                        .iter()
                        .any(|known| found.eq_ignore_ascii_case(known))
                })
            };
            dialog = dialog
                .add_file_filter(name, Filter::new(is_wanted))
                .default_file_filter(name);
            dialog.pick_file();
        }
        Pick::Name(name) => {
            dialog = dialog.default_file_name(&name);
            dialog.save_file();
        }
        Pick::Folder => dialog.pick_directory(),
    }
    dialog
}

/// Once it has closed, the path that was chosen, if any.
pub(super) fn show(dialog: &mut FileDialog, context: &egui::Context) -> Option<Option<PathBuf>> {
    // It writes the chosen file's name in the selection's fill, which is too dark for words.
    let fill = |colour| context.all_styles_mut(|style| style.visuals.selection.bg_fill = colour);
    fill(theme::CHOSEN.lerp_to_gamma(theme::ACCENT, 0.4));
    let is_open = *dialog.update(context).state() == DialogState::Open;
    fill(theme::CHOSEN);
    (!is_open).then(|| dialog.take_picked())
}
