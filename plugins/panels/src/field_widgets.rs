//! The control for each type of field.

use std::ops::RangeInclusive;

use bevy_egui::egui::{self, DragValue, Ui};
use chicane_core::colours;
use chicane_scene::{FieldType, Value};

use crate::theme;

const MIXED: &str = "mixed";

/// What the user did to a field.
pub(crate) struct Entry {
    /// The new value; for a list, its one new number.
    pub value: Value,
    /// Which number of a list.
    pub part: Option<usize>,
    /// Whether the button is still down, so that more will follow.
    pub dragging: bool,
}

/// `see_through` as "See through".
pub(crate) fn title(name: &str) -> String {
    if name == "uv" {
        return name.to_uppercase();
    }
    let mut letters = name.chars().map(|letter| {
        if matches!(letter, '_' | '-') {
            ' '
        } else {
            letter
        }
    });
    letters
        .next()
        .into_iter()
        .flat_map(char::to_uppercase)
        .chain(letters)
        .collect()
}

fn rounded(number: f64) -> String {
    // Adding 0 turns -0 into 0.
    ((number * 1000.0).round() / 1000.0 + 0.0).to_string()
}

/// A value that cannot be changed, in words.
pub(crate) fn words(value: &Value, mixed: bool) -> String {
    match (value, value.to_numbers()) {
        _ if mixed => MIXED.into(),
        (Value::Text(_), _) | (_, None) => value.to_string(),
        (_, Some(numbers)) => numbers
            .into_iter()
            .map(rounded)
            .collect::<Vec<_>>()
            .join(", "),
    }
}

/// Draws the control. Bit n of `mixed` is set when the things differ in number n of a list, or
/// bit 0 in the whole value.
pub(crate) fn control(ui: &mut Ui, kind: FieldType, value: &Value, mixed: u32) -> Option<Entry> {
    let whole = |value: Value, dragging| Entry {
        value,
        part: None,
        dragging,
    };
    let span = |min: i64, max: i64| min as f64..=max as f64;
    let width = ui.available_width();
    match (kind, value) {
        (FieldType::Bool, &Value::Bool(mut on)) => {
            let checkbox = egui::Checkbox::without_text(&mut on).indeterminate(mixed != 0);
            ui.add(checkbox)
                .changed()
                .then(|| whole((on || mixed != 0).into(), false))
        }
        (FieldType::Integer { min, max }, &Value::Number(now)) => {
            number(ui, now, span(min, max), true, mixed != 0, width)
        }
        (FieldType::Number { min, max }, &Value::Number(now)) => {
            number(ui, now, min..=max, false, mixed != 0, width)
        }
        (FieldType::Integers { min, max, .. }, Value::List(now)) => {
            numbers(ui, now, span(min, max), true, mixed)
        }
        (FieldType::Numbers { min, max, .. }, Value::List(now)) => {
            numbers(ui, now, min..=max, false, mixed)
        }
        (FieldType::Choice(choices), _) => {
            let chosen = choose(
                ui,
                &words(value, mixed != 0),
                choices.iter().map(ToString::to_string),
            )?;
            Some(whole(choices[chosen].into(), false))
        }
        (FieldType::Colour, Value::List(now)) => {
            let mut colour =
                [0, 1, 2].map(|channel| now.get(channel).map_or(0, |&level| level as u8));
            let changed = ui.color_edit_button_srgb(&mut colour).changed();
            ui.weak(if mixed == 0 {
                format!("#{:02x}{:02x}{:02x}", colour[0], colour[1], colour[2])
            } else {
                MIXED.into()
            });
            changed.then(|| {
                whole(
                    Value::List(colour.map(f64::from).into()),
                    ui.input(|input| input.pointer.primary_down()),
                )
            })
        }
        // Any other value can be typed as it would be on the command line.
        _ => text(ui, words(value, mixed != 0)).map(|typed| whole(Value::Text(typed), false)),
    }
}

/// Returns what was typed, once it is entered.
fn text(ui: &mut Ui, shown: String) -> Option<String> {
    let id = ui.id().with("typed");
    let mut typed = ui
        .data_mut(|data| data.remove_temp(id))
        .unwrap_or_else(|| shown.clone());
    let response = ui.add(egui::TextEdit::singleline(&mut typed).desired_width(f32::INFINITY));
    if response.has_focus() {
        ui.data_mut(|data| data.insert_temp(id, typed.clone()));
    }
    let escaped = ui.input(|input| input.key_pressed(egui::Key::Escape));
    let entered = response.lost_focus() && !escaped && typed != shown;
    response.on_hover_text(shown);
    entered.then_some(typed)
}

/// Chooses an index by the name of what it stands for.
pub(crate) fn named_index(ui: &mut Ui, names: &[&str], now: f64, mixed: bool) -> Option<Entry> {
    let line = |index: usize| format!("{index}  {}", names.get(index).unwrap_or(&"missing"));
    let shown = if mixed {
        MIXED.into()
    } else {
        line(now as usize)
    };
    let chosen = choose(ui, &shown, (0..names.len()).map(line))?;
    Some(Entry {
        value: (chosen as u32).into(),
        part: None,
        dragging: false,
    })
}

/// A choice among names, which is stored as the name.
pub(crate) fn named(ui: &mut Ui, names: &[&str], now: &str, mixed: bool) -> Option<Entry> {
    let shown = if mixed { MIXED } else { now };
    let chosen = choose(ui, shown, names.iter().map(|&name| name.into()))?;
    Some(Entry {
        value: Value::Text(names[chosen].into()),
        part: None,
        dragging: false,
    })
}

fn choose(ui: &mut Ui, shown: &str, choices: impl Iterator<Item = String>) -> Option<usize> {
    let list = egui::ComboBox::from_id_salt("choice")
        .width(ui.available_width())
        .truncate();
    let clicked = |ui: &mut Ui| {
        let clicks = choices
            .enumerate()
            .filter(|(_, choice)| ui.selectable_label(choice == shown, choice).clicked());
        clicks.last().map(|(index, _)| index)
    };
    list.selected_text(shown).show_ui(ui, clicked).inner?
}

fn number(
    ui: &mut Ui,
    mut now: f64,
    range: RangeInclusive<f64>,
    whole: bool,
    mixed: bool,
    width: f32,
) -> Option<Entry> {
    let shown = match now {
        _ if mixed => MIXED.to_owned(),
        // Three to a line leaves room for six letters.
        _ if width < 56.0 => rounded((now * 10.0).round() / 10.0),
        _ => rounded(now),
    };
    let before = now;
    let typed = std::cell::Cell::new(None);
    // Leaving the text as it was must not round the stored number to the digits shown.
    let parse = |text: &str| {
        let number = text
            .trim()
            .replace(',', ".")
            .parse::<f64>()
            .ok()
            .filter(|number| number.is_finite() && text != shown);
        typed.set(number);
        number
    };
    let control = DragValue::new(&mut now)
        .range(range.clone())
        .clamp_existing_to_range(false)
        .update_while_editing(false)
        .speed(0.1)
        .max_decimals(if whole { 0 } else { 3 })
        .custom_formatter(|_, _| shown.clone())
        .custom_parser(parse);
    let response = ui.add_sized([width, ui.spacing().interact_size.y], control);
    // A typed number is passed on as it is, so that one out of range is refused in words.
    let entered = typed
        .get()
        .or((now != before).then(|| now.clamp(*range.start(), *range.end())))?;
    Some(Entry {
        value: entered.into(),
        part: None,
        dragging: response.dragged(),
    })
}

fn numbers(
    ui: &mut Ui,
    now: &[f64],
    range: RangeInclusive<f64>,
    whole: bool,
    mixed: u32,
) -> Option<Entry> {
    // A point has a line for each axis, a list of points a line for each, and others go in pairs.
    let is_point = now.len() == 3;
    let columns = match now.len() {
        3 => 1,
        count if count % 3 == 0 => 3,
        _ => 2,
    };
    let mut entry = None;
    ui.vertical(|ui| {
        ui.spacing_mut().item_spacing = [3.0, 2.0].into();
        if columns == 3 {
            ui.spacing_mut().button_padding.x = 1.0;
            ui.style_mut().drag_value_text_style = egui::TextStyle::Small;
        }
        for (line, numbers) in now.chunks(columns).enumerate() {
            ui.horizontal(|ui| {
                if is_point {
                    let colour =
                        theme::colour(colours::AXES[line]).lerp_to_gamma(egui::Color32::WHITE, 0.3);
                    ui.label(
                        egui::RichText::new(["x", "y", "z"][line])
                            .monospace()
                            .color(colour),
                    );
                }
                let width = (ui.available_width() + 3.0) / columns as f32 - 3.0;
                for (part, &value) in (line * columns..).zip(numbers) {
                    let found = number(
                        ui,
                        value,
                        range.clone(),
                        whole,
                        mixed >> part & 1 != 0,
                        width,
                    );
                    entry = entry.take().or(found.map(|found| Entry {
                        part: Some(part),
                        ..found
                    }));
                }
            });
        }
    });
    entry
}
