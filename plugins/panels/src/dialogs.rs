//! Questions, the offer of recovered work, and reports.

use std::{path::PathBuf, time::SystemTime};

use bevy_egui::egui::{self, Align, Layout, RichText, Ui};
use chicane_core::Action;
use chicane_document::file_name;
use chicane_persistence::{Answer, FileRequest, Question};

use crate::{editor::Editor, props::Donor, theme, tiles::options::Resizing};

pub(crate) struct Dialogs {
    recovery: Offer,
    /// The offer whose Discard has been clicked once.
    discarding: Option<usize>,
    pub report: Option<Report>,
    pub donor: Option<Donor>,
    resizing: Option<Resizing>,
}

/// Text to read, and perhaps to copy.
pub(crate) struct Report {
    pub title: &'static str,
    pub summary: String,
    pub text: String,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Offer {
    Closed,
    IfAny,
    Open,
}

impl Default for Dialogs {
    fn default() -> Self {
        Self {
            recovery: Offer::IfAny,
            discarding: None,
            report: None,
            donor: None,
            resizing: None,
        }
    }
}

/// True if Esc was pressed.
pub(crate) fn modal(
    context: &egui::Context,
    title: &str,
    width: f32,
    contents: impl FnOnce(&mut Ui),
) -> bool {
    let modal = egui::Modal::new(egui::Id::new(title))
        .frame(theme::card())
        .show(context, |ui| {
            ui.set_width(width.min(context.content_rect().width() - 60.0));
            ui.spacing_mut().item_spacing.y = 8.0;
            ui.spacing_mut().button_padding = [12.0, 5.0].into();
            ui.heading(title);
            contents(ui);
        });
    modal.is_top_modal && context.input(|input| input.key_pressed(egui::Key::Escape))
}

pub(crate) fn from_right(ui: &mut Ui, contents: impl FnOnce(&mut Ui)) {
    ui.allocate_ui_with_layout(
        [ui.available_width(), 28.0].into(),
        Layout::right_to_left(Align::Center),
        contents,
    );
}

fn entered(ui: &Ui) -> bool {
    ui.input(|input| input.key_pressed(egui::Key::Enter))
        && ui.memory(|memory| memory.focused().is_none())
}

impl Dialogs {
    pub fn run(&mut self, action: Action) {
        match action {
            Action::RecoverWork => self.recovery = Offer::Open,
            Action::ResizeGrid => self.resizing = Some(Resizing::default()),
            _ => {}
        }
    }

    pub fn show_report(&mut self, report: &chicane_document::Report) {
        self.report = Some(Report {
            title: "Verification",
            summary: report.summary(),
            text: report.to_string(),
        });
    }

    /// True while a dialog has the keys.
    pub fn show(&mut self, context: &egui::Context, editor: &mut Editor) -> bool {
        if self.recovery == Offer::IfAny && editor.files.recovery.offers().is_empty() {
            self.recovery = Offer::Closed;
        }
        if let Some(question) = editor.files.prompt.0.clone() {
            ask(context, editor, question);
        } else if self.recovery != Offer::Closed {
            self.offer_recovery(context, editor);
        } else if self.report.is_some() {
            self.report.take_if(|shown| report(context, shown));
        } else if self.donor.is_some() {
            self.donor.take_if(|donor| donor.show(context, editor));
        } else if self.resizing.is_some() {
            self.resizing.take_if(|it| it.show(context, editor));
        } else {
            return false;
        }
        true
    }

    fn offer_recovery(&mut self, context: &egui::Context, editor: &mut Editor) {
        let (offers, mut request, mut later) = (editor.files.recovery.offers(), None, false);
        later |= modal(context, "Recover unsaved work", 480.0, |ui| {
            ui.label(if offers.is_empty() {
                "There is none."
            } else {
                "Chicane stopped before this work was saved."
            });
            egui::ScrollArea::vertical()
                .max_height(280.0)
                .show(ui, |ui| {
                    for (index, work) in offers.iter().enumerate() {
                        from_right(ui, |ui| {
                            if ui.add(theme::primary("Recover")).clicked()
                                || (index == 0 && entered(ui))
                            {
                                request = Some(FileRequest::Recover(index));
                            }
                            let sure = self.discarding == Some(index);
                            if ui
                                .button(if sure {
                                    RichText::new("Really discard").color(theme::BAD)
                                } else {
                                    "Discard".into()
                                })
                                .clicked()
                            {
                                self.discarding = (!sure).then_some(index);
                                request = sure.then_some(FileRequest::DiscardRecovery(index));
                            }
                            ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                                let name = ui.strong(work.name());
                                work.path()
                                    .map(|path| name.on_hover_text(path.display().to_string()));
                                let steps = if work.steps() == 1 { "step" } else { "steps" };
                                ui.weak(format!(
                                    "{} {steps}, {}",
                                    work.steps(),
                                    age(work.modified())
                                ));
                            });
                        });
                    }
                });
            from_right(ui, |ui| {
                later = ui
                    .button(if offers.is_empty() {
                        "Close"
                    } else {
                        "Not now"
                    })
                    .clicked()
            });
        });
        if later || matches!(request, Some(FileRequest::Recover(_))) {
            (self.recovery, self.discarding) = (Offer::Closed, None);
        }
        editor.files.requests.write_batch(request);
    }
}

fn age(time: SystemTime) -> String {
    match chicane_disk::now()
        .duration_since(time)
        .unwrap_or_default()
        .as_secs()
        / 60
    {
        0..2 => "just now".into(),
        minutes @ 2..120 => format!("{minutes} minutes ago"),
        minutes @ 120..2880 => format!("{} hours ago", minutes / 60),
        minutes => format!("{} days ago", minutes / 1440),
    }
}

fn ask(context: &egui::Context, editor: &mut Editor, question: Question) {
    let name = editor.document.name();
    // The first answer is the one that Enter gives, and it never loses anything.
    let (title, text, answers): (_, _, &[(&str, Answer)]) = match question {
        Question::SaveFirst => (
            "Save your changes?",
            format!("{name} has changes that are not saved."),
            &[
                ("Save", Answer::Yes),
                ("Cancel", Answer::Cancel),
                ("Discard changes", Answer::No),
            ],
        ),
        Question::LoadOutsideChange => (
            "The file has changed",
            format!(
                "Another program changed {name}, and you have unsaved edits here. If you load the file, Undo brings your edits back."
            ),
            &[
                ("Keep my edits", Answer::No),
                ("Load the file", Answer::Yes),
            ],
        ),
        Question::Overwrite => (
            "Save over the changed file?",
            format!(
                "Another program changed {name} after it was opened. If you save over it, that version is kept only as a backup beside it."
            ),
            &[
                ("Save as…", Answer::No),
                ("Cancel", Answer::Cancel),
                ("Save over it", Answer::Yes),
            ],
        ),
        Question::WrongBase(words) => (
            "This mod is for another track",
            format!("{words} Its edits may land in the wrong places."),
            &[("Cancel", Answer::Cancel), ("Apply it anyway", Answer::Yes)],
        ),
        Question::WhichMap(archive, maps) => {
            let text = format!("{} holds {} maps.", file_name(&archive), maps.len());
            let open = |map: String| (map.clone(), FileRequest::OpenMap(archive.clone(), map));
            return choose(
                context,
                editor,
                "Which map?",
                &text,
                maps.into_iter().map(open).collect(),
            );
        }
        Question::WhichFile(files) => {
            let text = format!("{} of these files can be opened.", files.len());
            let open = |file: PathBuf| (file_name(&file), FileRequest::Open(file));
            return choose(
                context,
                editor,
                "Which file?",
                &text,
                files.into_iter().map(open).collect(),
            );
        }
        _ => return,
    };
    let mut chosen = None;
    let escaped = modal(context, title, 400.0, |ui| {
        ui.label(text);
        from_right(ui, |ui| {
            for (index, (text, answer)) in answers.iter().enumerate() {
                let button = if index == 0 {
                    theme::primary(text)
                } else {
                    egui::Button::new(*text)
                };
                if ui.add(button).clicked() || (index == 0 && entered(ui)) {
                    chosen = Some(answer.clone());
                }
            }
        });
    });
    editor
        .files
        .answers
        .write_batch(chosen.or(escaped.then_some(Answer::Cancel)));
}

fn choose(
    context: &egui::Context,
    editor: &mut Editor,
    title: &str,
    text: &str,
    offers: Vec<(String, FileRequest)>,
) {
    let (mut chosen, mut closed) = (None, false);
    let escaped = modal(context, title, 460.0, |ui| {
        ui.label(text);
        let list = egui::ScrollArea::vertical().max_height(context.content_rect().height() * 0.5);
        list.show(ui, |ui| {
            ui.spacing_mut().item_spacing.y = 4.0;
            ui.columns(3, |columns| {
                for (column, offers) in columns
                    .iter_mut()
                    .zip(offers.chunks(offers.len().div_ceil(3).max(1)))
                {
                    for (name, request) in offers {
                        if column.add(egui::Button::new(name).truncate()).clicked() {
                            chosen = Some(request.clone());
                        }
                    }
                }
            })
        });
        from_right(ui, |ui| closed = ui.button("Cancel").clicked());
    });
    if escaped || closed || chosen.is_some() {
        editor.files.answers.write(Answer::Cancel);
        editor.files.requests.write_batch(chosen);
    }
}

/// True once it is closed.
fn report(context: &egui::Context, report: &Report) -> bool {
    let (mut closed, mut text) = (false, report.text.as_str());
    let escaped = modal(context, report.title, 720.0, |ui| {
        ui.label(&report.summary);
        egui::ScrollArea::vertical()
            .max_height(context.content_rect().height() * 0.55)
            .show(ui, |ui| {
                ui.add(
                    egui::TextEdit::multiline(&mut text)
                        .font(egui::TextStyle::Monospace)
                        .desired_width(f32::INFINITY),
                );
            });
        from_right(ui, |ui| {
            closed = ui.add(theme::primary("Close")).clicked();
            if ui.button("Copy the report").clicked() {
                context.copy_text(text.to_owned());
            }
        });
    });
    closed || escaped
}
