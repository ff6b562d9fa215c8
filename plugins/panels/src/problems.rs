//! What is wrong with the track. It is checked again in the background after every step.

mod findings;

use bevy::prelude::DetectChanges;
use bevy_egui::egui::{self, Align, Button, Color32, Layout, RichText, Ui};
use chicane_camera::GoTo;
use chicane_core::{Action, Background, Shape, Viewpoint, colours};
use chicane_map::Map;
use chicane_persistence::TravellingMap;
pub use findings::CheckJob;
use findings::{Finding, find};

use crate::{editor::Editor, icons, theme};

const ROW_HEIGHT: f32 = 23.0;
const LOOKING_DISTANCE: f64 = 55.0;

pub(crate) struct Problems {
    found: Option<Vec<Finding>>,
    running: Option<Background<Vec<Finding>>>,
    /// The bytes have changed since the last check began.
    stale: bool,
}

impl Default for Problems {
    fn default() -> Self {
        Self {
            found: None,
            running: None,
            stale: true,
        }
    }
}

fn sign(is_error: bool) -> (&'static str, Color32) {
    match is_error {
        true => (icons::WARNING_OCTAGON, theme::BAD),
        false => (icons::WARNING, theme::ACCENT),
    }
}

impl Problems {
    pub fn follow(&mut self, editor: &mut Editor) {
        self.stale |= editor.document.is_changed();
        if let Some(found) = Background::take_ended(&mut self.running) {
            self.found = found;
            editor.frames.request();
        }
        let is_free = self.running.is_none() && !editor.document.in_gesture();
        if is_free && std::mem::take(&mut self.stale) {
            let (content, waker) = (editor.document.content(), &editor.waker);
            self.running = Some(match Map::of(content) {
                Some(map) => Background::job(waker, CheckJob(TravellingMap(map.clone())), |it| it),
                // A game's own track takes milliseconds.
                None => {
                    let content = content.duplicate();
                    Background::run(waker, move || find(&*content))
                }
            });
        }
    }

    /// The ways that problems lead along, such as a leak's way out.
    pub fn draw_paths(&self, editor: &mut Editor) {
        let paths = self.found.iter().flatten().filter(|it| it.path.len() > 1);
        for problem in paths.filter(|_| !editor.owner.is_playing()) {
            let line = Shape::Line {
                points: problem.path.clone(),
                width: 3.0,
            };
            editor.overlay.push((line, colours::BROKEN));
        }
    }

    pub fn errors(&self) -> usize {
        let found = self.found.iter().flatten();
        found.filter(|problem| problem.is_error).count()
    }

    /// The count, for the status bar.
    pub fn tally(&self, ui: &mut Ui, editor: &mut Editor) {
        let Some(found) = &self.found else { return };
        let errors = self.errors();
        let counts = [(errors, "error"), (found.len() - errors, "warning")]
            .into_iter()
            .filter(|count| count.0 > 0);
        let words: Vec<_> = counts
            .map(|(count, word)| format!("{count} {word}{}", if count == 1 { "" } else { "s" }))
            .collect();
        let ((icon, colour), words) = match (errors, found.len()) {
            (_, 0) => ((icons::CHECK_CIRCLE, theme::GOOD), "No problems".into()),
            (0, _) => (sign(false), words.join(", ")),
            _ => (sign(true), words.join(", ")),
        };
        let button = Button::new(RichText::new(format!("{icon} {words}")).color(colour))
            .small()
            .frame_when_inactive(false);
        if ui
            .add(button)
            .on_hover_text(Action::ShowProblems.help())
            .clicked()
        {
            editor.run(Action::ShowProblems);
        }
    }

    pub fn show(&mut self, ui: &mut Ui, editor: &mut Editor) {
        let found = match &self.found {
            None => return theme::placeholder(ui, "Checking…"),
            Some(found) if found.is_empty() => {
                return theme::placeholder(ui, "The checks find nothing wrong");
            }
            Some(found) => found,
        };
        // An old list may name things by numbers that they no longer have.
        let is_current = !self.stale && self.running.is_none();
        ui.spacing_mut().item_spacing.y = 0.0;
        egui::ScrollArea::vertical().auto_shrink(false).show_rows(
            ui,
            ROW_HEIGHT,
            found.len(),
            |ui, in_sight| {
                for problem in &found[in_sight] {
                    let size = [ui.available_width(), ROW_HEIGHT].into();
                    ui.allocate_ui_with_layout(size, Layout::right_to_left(Align::Center), |ui| {
                        ui.set_height(ROW_HEIGHT);
                        if let Some((label, edit)) = &problem.fix
                            && ui
                                .add_enabled(
                                    is_current,
                                    Button::new(format!("{} Fix", icons::WRENCH)),
                                )
                                .on_hover_text(label)
                                .clicked()
                        {
                            editor.change(edit.clone(), false);
                            self.stale = true;
                        }
                        if line(ui, problem, editor.selection.contains(&problem.id)) && is_current {
                            go_to(editor, problem);
                        }
                    });
                }
            },
        );
    }
}

fn line(ui: &mut Ui, problem: &Finding, selected: bool) -> bool {
    let (icon, colour) = sign(problem.is_error);
    let words = egui::AtomExt::atom_shrink(problem.message.as_str(), true);
    let parts = (
        RichText::new(icon).color(colour),
        RichText::new(problem.id.to_string()).weak(),
        words,
        egui::Atom::grow(),
    );
    let response = ui.add_sized(
        [ui.available_width(), ROW_HEIGHT - 2.0],
        Button::selectable(selected, parts).truncate(),
    );
    response
        .on_hover_text(format!(
            "{}\n{}. Click to go there.",
            problem.message, problem.rule
        ))
        .clicked()
}

fn go_to(editor: &mut Editor, problem: &Finding) {
    editor.selection.click(Some(problem.id), false);
    let now = editor.view.viewpoint;
    let pitch_radians = now
        .pitch_radians
        .max(if now.orthographic { f64::MIN } else { 0.5 });
    let tile = editor.scene.brick(problem.id);
    let distance = tile.map_or(
        LOOKING_DISTANCE * editor.scene.units_per_metre().sqrt(),
        |(track, _)| track.set.size.x * 4.0,
    );
    let near = |focus| {
        GoTo(Viewpoint {
            focus,
            distance,
            pitch_radians,
            ..now
        })
    };
    editor.camera.go_to.write_batch(problem.at.map(near));
}
