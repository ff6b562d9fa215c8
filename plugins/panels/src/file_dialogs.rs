//! Choosing files and folders. The dialog is drawn by egui, so it needs no desktop portal.

use std::path::{Path, PathBuf};

use bevy_egui::egui;
use chicane_core::{Action, SavePicture};
use chicane_document::EXTENSIONS;
use chicane_persistence::{Answer, FileRequest, Question};
use egui_file_dialog::{DialogState, FileDialog, Filter};

use crate::editor::Editor;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Purpose {
    Open,
    Save,
    Picture,
    Verify,
}

#[derive(Default)]
pub(crate) struct FileDialogs {
    wanted: Option<Purpose>,
    open: Option<(Purpose, FileDialog)>,
}

fn is_track(path: &Path) -> bool {
    path.extension().is_some_and(|extension| {
        EXTENSIONS
            .iter()
            .any(|known| extension.eq_ignore_ascii_case(known))
    })
}

fn build(purpose: Purpose, context: &egui::Context, editor: &Editor) -> FileDialog {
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
        .filter(|folder| folder.is_dir())
    {
        dialog = dialog.initial_directory(folder.into());
    }
    // The game takes names of at most eight letters.
    let untitled = PathBuf::from("MYTRACK").with_extension(editor.document.extension());
    let name = editor
        .document
        .path()
        .and_then(Path::file_name)
        .map_or(untitled, PathBuf::from);
    dialog = match purpose {
        Purpose::Open => dialog
            .title("Open a track")
            .add_file_filter("Tracks", Filter::new(is_track))
            .default_file_filter("Tracks"),
        Purpose::Save => dialog
            .title("Save the track")
            .default_file_name(&name.to_string_lossy()),
        Purpose::Picture => dialog
            .title("Save a picture")
            .default_file_name(&name.with_extension("png").to_string_lossy()),
        Purpose::Verify => dialog.title("Verify the tracks in a folder"),
    };
    match purpose {
        Purpose::Open => dialog.pick_file(),
        Purpose::Save | Purpose::Picture => dialog.save_file(),
        Purpose::Verify => dialog.pick_directory(),
    }
    dialog
}

/// Adds the extension to a name that was typed without one, unless that would replace a file
/// which the dialog has not asked about.
fn completed(path: PathBuf, extension: &str) -> PathBuf {
    Some(path.with_extension(extension))
        .filter(|longer| path.extension().is_none() && !longer.exists())
        .unwrap_or(path)
}

impl FileDialogs {
    pub fn run(&mut self, action: Action) {
        match action {
            Action::Open => self.wanted = Some(Purpose::Open),
            Action::SavePicture => self.wanted = Some(Purpose::Picture),
            Action::VerifyFolder => self.wanted = Some(Purpose::Verify),
            _ => {}
        }
    }

    /// True while a dialog has the keys.
    pub fn show(&mut self, context: &egui::Context, editor: &mut Editor) -> bool {
        let question = editor.files.prompt.0;
        let saving = question == Some(Question::SavePath);
        self.open.take_if(|(purpose, _)| {
            if *purpose == Purpose::Save {
                !saving
            } else {
                question.is_some()
            }
        });
        if let Some(purpose) = self
            .wanted
            .take()
            .or(saving.then_some(Purpose::Save))
            .filter(|_| self.open.is_none())
        {
            self.open = Some((purpose, build(purpose, context, editor)));
        }
        let Some((purpose, dialog)) = &mut self.open else {
            return false;
        };
        if *dialog.update(context).state() == DialogState::Open {
            return true;
        }
        let files = &mut editor.files;
        match (*purpose, dialog.take_picked()) {
            (Purpose::Open, Some(path)) => _ = files.requests.write(FileRequest::Open(path)),
            (Purpose::Verify, Some(path)) => _ = files.requests.write(FileRequest::Verify(path)),
            (Purpose::Save, path) => {
                let path = path.map(|path| completed(path, editor.document.extension()));
                files
                    .answers
                    .write(path.map_or(Answer::Cancel, Answer::Path));
            }
            (Purpose::Picture, Some(path)) => {
                let size = (editor.view.rect.size() * 2.0).as_uvec2();
                files.pictures.write(SavePicture {
                    viewpoint: editor.view.viewpoint,
                    size,
                    path: completed(path, "png"),
                });
            }
            (_, None) => {}
        }
        self.open = None;
        editor.frames.request();
        true
    }
}
