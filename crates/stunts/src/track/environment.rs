//! The fields of a track's environment, which have the names of its keys.

use chicane_scene::{EditError, Field, FieldType, Value};

use super::write::Rewrite;
use crate::{data, layout::Layout, text};

const DIRECTION: FieldType = FieldType::Numbers {
    count: 3,
    min: -100.0,
    max: 100.0,
};

const fn colour(name: &'static str, help: &'static str) -> Field {
    Field::new(name, FieldType::Colour, help)
}

pub(super) const FIELDS: &[Field] = &[
    Field::new("sky", FieldType::Text, "The picture of the clouds."),
    Field::new("horizon", FieldType::Text, "The panorama around the track."),
    Field::new("envmap", FieldType::Text, "What shiny things mirror."),
    Field::new(
        "lightdir",
        DIRECTION,
        "The way that sunlight travels: east, up and south.",
    ),
    colour("lightcol", "The sun's light."),
    colour("ambientcol", "The light from all around."),
    colour("skycol", "The sky overhead."),
    colour("horizonskycol", "The sky at the horizon."),
    colour("fogcol", "The fog."),
    colour("envcol", "Tints the clouds and the panorama in the game."),
];

/// A key that the file lacks reads as empty, or as zeros.
pub(super) fn get(layout: &Layout, field: &str) -> Option<Value> {
    let text = layout.setting(field).map_or("", |setting| &setting.value);
    let byte = |amount: f64| (amount.clamp(0.0, 1.0) * 255.0).round();
    Some(match FIELDS.iter().find(|it| it.name == field)?.kind {
        FieldType::Text => text.into(),
        FieldType::Colour => Value::List(text::vector(text).map(byte).into()),
        _ => Value::List(text::vector(text).into()),
    })
}

/// `value` is in the field's own form.
pub(super) fn set(layout: &Layout, field: &str, value: &Value) -> Result<Rewrite, EditError> {
    let mut rewrite = Rewrite::default();
    if get(layout, field).as_ref() == Some(value) {
        return Ok(rewrite);
    }
    let text = match value {
        Value::List(numbers) => {
            let unit = if field == "lightdir" { 1.0 } else { 255.0 };
            Vec::from_iter(numbers.iter().map(|it| format!("{:.6}", it / unit))).join(",")
        }
        name => picture_name(name.to_string())?,
    };
    match layout.setting(field).filter(|it| !it.has_capitals) {
        Some(setting) => rewrite.replace(setting.span.clone(), text),
        None => {
            let line = format!("{field} = {text}{}", layout.line_end);
            rewrite.insert(layout.environment.end.span.start, line);
        }
    }
    Ok(rewrite)
}

fn picture_name(name: String) -> Result<String, EditError> {
    let refusal = |cause| EditError::Refused(format!("the name {} {cause}", text::excerpt(&name)));
    data::check_name(&name).map_err(|error| refusal(error.to_string()))?;
    if name.contains(|it: char| it.is_whitespace() || it.is_control() || it == ';') {
        let cause = "has a blank or a semicolon, which the game does not allow";
        return Err(refusal(cause.into()));
    }
    Ok(name)
}
