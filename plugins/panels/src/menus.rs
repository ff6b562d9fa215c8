//! The menu bar, made from the list of commands.

use bevy_egui::egui::{self, Ui};
use chicane_camera::GoTo;
use chicane_core::{Action, Menu};
use chicane_persistence::FileRequest;

use crate::{editor::Editor, icons};

pub(crate) fn show(ui: &mut Ui, editor: &mut Editor) {
    egui::MenuBar::new().ui(ui, |ui| {
        ui.spacing_mut().button_padding.x = 6.0;
        for &(menu, groups) in Action::MENUS {
            if !groups
                .concat()
                .into_iter()
                .any(|action| editor.suits(action))
            {
                continue;
            }
            ui.menu_button(format!("{menu:?}"), |ui| {
                ui.set_min_width(240.0);
                ui.spacing_mut().item_spacing.y = 2.0;
                let is_shown =
                    |group: &&&[Action]| group.iter().any(|&action| editor.suits(action));
                for (index, group) in Vec::from_iter(groups.iter().filter(is_shown))
                    .into_iter()
                    .enumerate()
                {
                    if index > 0 {
                        ui.separator();
                    }
                    group
                        .iter()
                        .for_each(|&action| editor.menu_item(ui, action));
                    if group.contains(&Action::Open) && !editor.files.recent.is_empty() {
                        let icon = egui::AtomExt::atom_size(icons::CLOCK, [16.0, 16.0].into());
                        ui.menu_button((icon, "Open recent"), |ui| recent_files(ui, editor));
                    }
                }
                if menu == Menu::Camera {
                    bookmarks(ui, editor);
                }
            });
        }
        ui.with_layout(egui::Layout::right_to_left(egui::Align::Center), |ui| {
            // In a narrow window, the icons stand alone.
            let is_roomy = ui.available_width() > 220.0;
            let words = |words| if is_roomy { words } else { "" };
            editor.text_button(ui, Action::TestDrive, words("Test drive"));
            if editor.scene.is_for_walking() {
                editor.text_button(ui, Action::Walk, words("On foot"));
            }
        });
    });
}

/// A line for each recent file.
pub(crate) fn recent_files(ui: &mut Ui, editor: &mut Editor) {
    for path in editor.files.recent.iter() {
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        let folder = path
            .parent()
            .and_then(|folder| folder.file_name())
            .unwrap_or_default()
            .to_string_lossy();
        let line = egui::Button::new((name, egui::RichText::new(folder).weak()))
            .frame_when_inactive(false)
            .truncate();
        if ui
            .add(line)
            .on_hover_text(path.display().to_string())
            .clicked()
        {
            editor.files.requests.write(FileRequest::Open(path.clone()));
        }
    }
}

fn bookmarks(ui: &mut Ui, editor: &mut Editor) {
    let mut removed = None;
    for (index, bookmark) in editor
        .camera
        .bookmarks
        .of(&editor.document)
        .iter()
        .enumerate()
    {
        if index == 0 {
            ui.separator();
        }
        ui.horizontal(|ui| {
            if ui
                .button(icons::TRASH)
                .on_hover_text("Remove this bookmark")
                .clicked()
            {
                removed = Some(index);
            }
            if ui.button(&bookmark.name).clicked() {
                editor.camera.go_to.write(GoTo(bookmark.viewpoint));
            }
        });
    }
    if let Some(index) = removed {
        editor
            .camera
            .bookmarks
            .of_mut(&editor.document)
            .remove(index);
    }
}
