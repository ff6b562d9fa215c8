//! Notices as toasts, and the log that keeps them.

use std::time::Duration;

use bevy::platform::time::Instant;
use bevy_egui::egui::{self, Align2, RichText, Ui};
use chicane_core::{Level, Notice};

use crate::{editor::Editor, icons, theme};

const MOST_TOASTS: usize = 3;
const MOST_LOGGED: usize = 200;

#[derive(Default)]
pub(crate) struct Notices {
    log: Vec<Notice>,
    /// Each with the time at which it goes, once it has been shown.
    toasts: Vec<(Notice, Option<Instant>)>,
}

fn line(ui: &mut Ui, notice: &Notice, selectable: bool) {
    let (icon, colour) = match notice.level {
        Level::Info => (icons::CHECK_CIRCLE, theme::GOOD),
        Level::Warning => (icons::WARNING, theme::ACCENT),
        Level::Error => (icons::WARNING_OCTAGON, theme::BAD),
    };
    // Errors are written to follow "error: " on a command line; file names keep their case.
    let (first, rest) = notice.text.split_once(' ').unwrap_or((&notice.text, ""));
    let first = if first.chars().all(char::is_alphabetic) {
        crate::field_widgets::title(first)
    } else {
        first.into()
    };
    ui.horizontal_top(|ui| {
        ui.label(RichText::new(icon).size(15.0).color(colour));
        ui.add(
            egui::Label::new(format!("{first} {rest}"))
                .wrap()
                .selectable(selectable),
        );
    });
}

impl Notices {
    pub fn push(&mut self, notice: Notice) {
        self.toasts.retain(|toast| toast.0 != notice);
        self.toasts.push((notice.clone(), None));
        self.toasts
            .drain(..self.toasts.len().saturating_sub(MOST_TOASTS));
        self.log.push(notice);
        self.log.drain(..self.log.len().saturating_sub(MOST_LOGGED));
    }

    pub fn show_log(&self, ui: &mut Ui) {
        if self.log.is_empty() {
            return theme::placeholder(ui, "No messages yet");
        }
        egui::ScrollArea::vertical()
            .auto_shrink(false)
            .stick_to_bottom(true)
            .show(ui, |ui| {
                self.log.iter().for_each(|notice| line(ui, notice, true));
            });
    }

    pub fn show_toasts(&mut self, context: &egui::Context, editor: &mut Editor) {
        let now = Instant::now();
        for (notice, expiry) in self.toasts.iter_mut().filter(|toast| toast.1.is_none()) {
            let stay = Duration::from_secs(if notice.level == Level::Info { 3 } else { 10 });
            *expiry = Some(now + stay);
            editor.waker.wake_after(stay);
        }
        self.toasts.retain(|toast| toast.1 > Some(now));
        if self.toasts.is_empty() {
            return;
        }
        let view = editor.area.rect;
        // A dialog is in the middle, and its buttons must stay in reach.
        let in_dialog = context.memory(|memory| memory.top_modal_layer().is_some());
        let corner = if view.is_empty() || in_dialog {
            context.content_rect().max
        } else {
            egui::pos2(view.max.x, view.max.y)
        };
        let above_scrubber =
            if editor.camera.fly_along.active || editor.files.unreadable.0.is_some() {
                34.0
            } else {
                0.0
            };
        let area = egui::Area::new("toasts".into())
            .order(egui::Order::Tooltip)
            .pivot(Align2::RIGHT_BOTTOM);
        area.fixed_pos(corner - egui::vec2(8.0, 8.0 + above_scrubber))
            .show(context, |ui| {
                self.toasts.retain(|(notice, _)| {
                    let toast = theme::card().inner_margin(9).show(ui, |ui| {
                        ui.set_width(320.0);
                        line(ui, notice, false);
                    });
                    !toast.response.interact(egui::Sense::CLICK).clicked()
                });
            });
    }
}
