//! The command palette.

use bevy_egui::egui::{self, Key, Modifiers};
use chicane_core::Action;

use crate::{editor::Editor, theme};

const MOST_SHOWN: usize = 10;

#[derive(Default)]
pub(crate) struct Palette {
    open: bool,
    search: String,
    chosen: usize,
}

/// The commands that hold every word: first by the start of the name, then the name, then the help.
fn matching(search: &str) -> Vec<Action> {
    let search = search.trim().to_lowercase();
    let holds = |text: &str| search.split_whitespace().all(|word| text.contains(word));
    let rank = |action: &Action| {
        let label = action.label().to_lowercase();
        let fits = [
            label == search,
            label.starts_with(&search),
            holds(&label),
            holds(&format!("{label} {}", action.help().to_lowercase())),
        ];
        fits.iter().position(|&fits| fits)
    };
    let mut found: Vec<Action> = Action::ALL
        .iter()
        .copied()
        .filter(|action| rank(action).is_some())
        .collect();
    found.sort_by_key(rank);
    found
}

impl Palette {
    pub fn run(&mut self, action: Action) {
        if action == Action::Palette {
            *self = Self {
                open: true,
                ..Self::default()
            };
        }
    }

    /// True while it has the keys.
    pub fn show(&mut self, context: &egui::Context, editor: &mut Editor) -> bool {
        if !self.open {
            return false;
        }
        let pressed = |key| context.input_mut(|input| input.consume_key(Modifiers::NONE, key));
        let (down, up, enter) = (
            pressed(Key::ArrowDown),
            pressed(Key::ArrowUp),
            pressed(Key::Enter),
        );
        let id = egui::Id::new("palette");
        let area = egui::Modal::default_area(id).anchor(egui::Align2::CENTER_TOP, [0.0, 70.0]);
        let mut picked = None;
        let modal = egui::Modal::new(id)
            .area(area)
            .frame(theme::card().inner_margin(8))
            .show(context, |ui| {
                ui.set_width(440.0);
                let field = egui::TextEdit::singleline(&mut self.search)
                    .hint_text("Type a command")
                    .margin(6)
                    .desired_width(f32::INFINITY);
                let field = ui.add(field);
                field.request_focus();
                let mut found = matching(&self.search);
                found.retain(|&action| editor.suits(action));
                let chosen = if field.changed() {
                    0
                } else {
                    self.chosen + usize::from(down)
                };
                self.chosen = chosen
                    .saturating_sub(usize::from(up))
                    .min(found.len().saturating_sub(1));
                for (index, &action) in found
                    .iter()
                    .enumerate()
                    .skip(self.chosen.saturating_sub(MOST_SHOWN - 1))
                    .take(MOST_SHOWN)
                {
                    let is_chosen = index == self.chosen;
                    let line = editor
                        .menu_line(action)
                        .selected(is_chosen)
                        .frame_when_inactive(is_chosen)
                        .min_size([440.0, 24.0].into());
                    if ui.add_enabled(editor.can_run(action), line).clicked()
                        || (enter && is_chosen)
                    {
                        picked = Some(action);
                    }
                }
                ui.separator();
                ui.weak(
                    found
                        .get(self.chosen)
                        .map_or("No command has that name.", |action| action.help()),
                );
            });
        self.open = picked.is_none() && !modal.should_close();
        picked.into_iter().for_each(|action| editor.run(action));
        true
    }
}
