//! The controls of a map's fields that choose among things: links, flags and files.

use bevy_egui::egui::{self, Align, Layout, PopupCloseBehavior, Ui};
use chicane_scene::{FieldType, Value};

use crate::{field_widgets::title, icons};

const NONE: &str = "none";

/// What the user did to such a field.
pub(crate) enum Choice {
    Value(Value),
    /// Asked to see the thing that it links to.
    Visit(String),
    /// Asked for a file from the disk, with one of these extensions.
    Browse(&'static [&'static str]),
}

/// Whether [`control`] draws fields of this type.
pub(crate) fn takes(kind: FieldType) -> bool {
    use FieldType::{File, Flags, Link, Links};
    matches!(kind, File(_) | Flags(_) | Link(_) | Links(_))
}

/// `choices` are the values that it may take, each with its name.
pub(crate) fn control(
    ui: &mut Ui,
    kind: FieldType,
    value: &Value,
    mixed: bool,
    choices: &[(Value, String)],
) -> Option<Choice> {
    let options: Vec<(String, String)> = match kind {
        FieldType::Flags(words) => words
            .iter()
            .map(|&word| (word.into(), title(word)))
            .collect(),
        _ => choices
            .iter()
            .map(|(value, name)| (value.to_string(), name.clone()))
            .collect(),
    };
    let text = value.to_string();
    let now = text
        .split(',')
        .map(str::trim)
        .filter(|word| !["", NONE].contains(word));
    let now = Vec::from_iter(now);
    let name = |word: &&str| {
        let known = options.iter().find(|option| option.0 == *word);
        known.map_or_else(|| word.to_string(), |option| option.1.clone())
    };
    let shown = match now[..] {
        _ if mixed => "mixed".into(),
        [] => NONE.into(),
        _ => Vec::from_iter(now.iter().map(name)).join(", "),
    };
    let mut choice = None;
    ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
        ui.spacing_mut().item_spacing.x = 2.0;
        ui.spacing_mut().button_padding.x = 4.0;
        match (kind, &now[..]) {
            (FieldType::File(extensions), _)
                if ui
                    .button(icons::FOLDER_OPEN)
                    .on_hover_text("Bring a file into the map")
                    .clicked() =>
            {
                choice = Some(Choice::Browse(extensions));
            }
            (FieldType::Link(_), &[id])
                if !mixed
                    && ui
                        .button(icons::ARROW_RIGHT)
                        .on_hover_text("Select it")
                        .clicked() =>
            {
                choice = Some(Choice::Visit(id.into()));
            }
            _ => {}
        }
        let several = matches!(kind, FieldType::Flags(_) | FieldType::Links(_));
        let closing = if several {
            PopupCloseBehavior::CloseOnClickOutside
        } else {
            PopupCloseBehavior::CloseOnClick
        };
        let list = egui::ComboBox::from_id_salt("link")
            .width(ui.available_width())
            .height(360.0);
        let list = list
            .truncate()
            .close_behavior(closing)
            .selected_text(&shown);
        let picked = list.show_ui(ui, |ui| {
            if several {
                any_of(ui, &options, &now)
            } else {
                one_of(ui, &options, &now)
            }
        });
        picked.response.on_hover_text(&shown);
        choice = choice.take().or(picked
            .inner
            .flatten()
            .map(|text| Choice::Value(Value::Text(text))));
    });
    choice
}

fn one_of(ui: &mut Ui, options: &[(String, String)], now: &[&str]) -> Option<String> {
    let none = (NONE.to_owned(), NONE.to_owned());
    let all = [&none]
        .into_iter()
        .chain(options.iter().filter(|option| option.0 != NONE));
    let current = now.first().copied().unwrap_or(NONE);
    let clicked = all.filter(|(value, name)| ui.selectable_label(value == current, name).clicked());
    clicked.last().map(|option| option.0.clone())
}

/// What is ticked keeps its order, since a route's checkpoints are passed in it.
fn any_of(ui: &mut Ui, options: &[(String, String)], now: &[&str]) -> Option<String> {
    let mut changed = None;
    for (value, name) in options.iter().filter(|option| option.0 != NONE) {
        let mut ticked = now.contains(&value.as_str());
        if ui.checkbox(&mut ticked, name).changed() {
            let others = now.iter().copied().filter(|word| word != value);
            changed =
                Some(Vec::from_iter(others.chain(ticked.then_some(value.as_str()))).join(", "));
        }
    }
    changed
}
