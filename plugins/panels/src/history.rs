//! The steps of the history. A click jumps to one.

use bevy_egui::egui::{self, Button, RichText, Ui};
use chicane_core::EditRequest;

use crate::{editor::Editor, icons, theme};

pub(crate) fn show(ui: &mut Ui, editor: &mut Editor) {
    let history = editor.document.history();
    let (position, height) = (history.position(), ui.spacing().interact_size.y);
    let moved = ui.data_mut(|data| std::mem::replace(data.get_temp_mut_or(ui.id(), 0), position))
        != position;
    ui.spacing_mut().item_spacing.y = 0.0;
    egui::ScrollArea::vertical().auto_shrink(false).show_rows(
        ui,
        height,
        history.steps().len() + 1,
        |ui, in_sight| {
            if moved {
                let corner = ui.cursor().min
                    + egui::vec2(0.0, (position as f32 - in_sight.start as f32) * height);
                ui.scroll_to_rect(
                    egui::Rect::from_min_size(corner, [1.0, height].into()),
                    None,
                );
            }
            for step in in_sight {
                let label = RichText::new(
                    step.checked_sub(1)
                        .map_or("Opened", |index| history.steps()[index].label()),
                );
                let label = if step > position {
                    label.weak().italics()
                } else {
                    label
                };
                let saved =
                    history.saved_position() == Some(step) && editor.document.path().is_some();
                let mark = RichText::new(if saved {
                    format!("{} saved", icons::FLOPPY_DISK)
                } else {
                    String::new()
                });
                let line = Button::selectable(step == position, label)
                    .right_text(mark.color(theme::GOOD))
                    .truncate();
                if ui.add_sized([ui.available_width(), height], line).clicked() {
                    editor.requests.write(EditRequest::JumpTo(step));
                }
            }
        },
    );
}
