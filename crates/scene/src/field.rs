//! The table of fields. Each kind of thing lists its fields once, and that list drives the
//! inspector, `--list` and `--set`.

use std::fmt;

use crate::{Kind, Value};

/// One named value of a thing.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Field {
    /// The name in `--set` and in JSON, in `snake_case`.
    pub name: &'static str,
    /// Its type and range.
    pub kind: FieldType,
    /// How well its meaning is known.
    pub certainty: Certainty,
    /// False for a value that is derived, or only shown.
    pub writable: bool,
    /// One sentence for a tooltip.
    pub help: &'static str,
}

/// The type and range of a [`Field`]. Ranges include both ends.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
#[allow(missing_docs)]
pub enum FieldType {
    /// [`Value::Bool`].
    Bool,
    /// A whole [`Value::Number`].
    Integer { min: i64, max: i64 },
    /// [`Value::Number`].
    Number { min: f64, max: f64 },
    /// A [`Value::List`] of `count` whole numbers.
    Integers { count: usize, min: i64, max: i64 },
    /// A [`Value::List`] of `count` numbers.
    Numbers { count: usize, min: f64, max: f64 },
    /// A [`Value::List`] of whole numbers, of any length.
    List { min: i64, max: i64 },
    /// A [`Value::List`] of numbers, of any length.
    NumberList { min: f64, max: f64 },
    /// [`Value::Text`], one of these words. A stored value with no word reads as a number.
    Choice(&'static [&'static str]),
    /// A [`Value::List`] of red, green and blue, each from 0 to 255.
    Colour,
    /// [`Value::Text`].
    Text,
    /// [`Value::Text`]: any of these words, with commas between.
    Flags(&'static [&'static str]),
    /// [`Value::Text`]: the id of a thing of this kind, or `none`. A name is taken for its id.
    Link(Kind),
    /// [`Value::Text`]: ids of this kind, with commas between.
    Links(Kind),
    /// [`Value::Text`]: the name of a file in the document, or `none`.
    /// [`Edit::Attach`](crate::Edit::Attach) brings in a file with one of these extensions.
    File(&'static [&'static str]),
}

/// How well a field's meaning is known.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Certainty {
    /// Several sources agree, or it was measured.
    Confirmed,
    /// One source says so, or it is inferred.
    Reported,
    /// Nobody knows, or the sources disagree.
    Unknown,
}

impl Field {
    /// A writable field whose meaning is confirmed.
    pub const fn new(name: &'static str, kind: FieldType, help: &'static str) -> Self {
        Self {
            name,
            kind,
            certainty: Certainty::Confirmed,
            writable: true,
            help,
        }
    }

    /// The same field, known this well.
    pub const fn known(mut self, certainty: Certainty) -> Self {
        self.certainty = certainty;
        self
    }

    /// The same field, only for reading.
    pub const fn read_only(mut self) -> Self {
        self.writable = false;
        self
    }
}

impl FieldType {
    /// `value` in this type's own form, or `None` if it has another type or is out of range.
    /// Text is read as people type it: `yes`, `0x1F`, `1, 2, 3`, `#ff8000`.
    pub fn accept(self, value: &Value) -> Option<Value> {
        let within = |count: usize, min: f64, max: f64, whole: bool| {
            let fits =
                |number: &f64| (min..=max).contains(number) && (!whole || number.fract() == 0.0);
            value
                .to_numbers()
                .filter(|list| list.len() == count && list.iter().all(fits))
        };
        let single = |list: Vec<f64>| list.first().copied().map(Value::Number);
        match (self, value) {
            (Self::Bool, Value::Bool(_)) | (Self::Text, Value::Text(_)) => Some(value.clone()),
            (Self::Text, _) => None,
            (Self::Link(_) | Self::Links(_) | Self::File(_), _) => {
                Some(value.to_string().trim().into())
            }
            (Self::Flags(words), _) => {
                let text = value.to_string().to_lowercase().replace(['-', ' '], "_");
                let given = text.split([',', '|']).map(|word| word.trim_matches('_'));
                let given: Vec<_> = given.filter(|word| !["", "none"].contains(word)).collect();
                let known = words.iter().copied().filter(|word| given.contains(word));
                let all_known = given.iter().all(|word| words.contains(word));
                all_known.then(|| Value::Text(Vec::from_iter(known).join(", ")))
            }
            (Self::Bool, _) => match value.to_string().trim().to_lowercase().as_str() {
                "true" | "yes" | "on" | "1" => Some(Value::Bool(true)),
                "false" | "no" | "off" | "0" => Some(Value::Bool(false)),
                _ => None,
            },
            (Self::Integer { min, max }, _) => single(within(1, min as f64, max as f64, true)?),
            (Self::Number { min, max }, _) => single(within(1, min, max, false)?),
            (Self::Integers { count, min, max }, _) => {
                within(count, min as f64, max as f64, true).map(Value::List)
            }
            (Self::Numbers { count, min, max }, _) => {
                within(count, min, max, false).map(Value::List)
            }
            (Self::List { min, max }, _) => {
                let count = value.to_numbers()?.len();
                within(count, min as f64, max as f64, true).map(Value::List)
            }
            (Self::NumberList { min, max }, _) => {
                within(value.to_numbers()?.len(), min, max, false).map(Value::List)
            }
            (Self::Choice(words), _) => {
                let text = value.to_string();
                let word = words
                    .iter()
                    .find(|word| word.eq_ignore_ascii_case(text.trim()))?;
                Some((*word).into())
            }
            (Self::Colour, Value::Text(text)) if text.starts_with('#') => {
                let digits = text.get(1..).filter(|digits| digits.len() == 6)?;
                let [_, channels @ ..] = u32::from_str_radix(digits, 16).ok()?.to_be_bytes();
                Some(Value::List(channels.map(f64::from).into()))
            }
            (Self::Colour, _) => within(3, 0.0, 255.0, true).map(Value::List),
        }
    }
}

impl fmt::Display for FieldType {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Bool => write!(out, "true or false"),
            Self::Integer { min, max } => write!(out, "a whole number from {min} to {max}"),
            Self::Number { min, max } => write!(out, "a number from {min} to {max}"),
            Self::Integers { count, min, max } => {
                write!(
                    out,
                    "{count} whole numbers from {min} to {max}, with commas between"
                )
            }
            Self::Numbers { count, min, max } => {
                write!(
                    out,
                    "{count} numbers from {min} to {max}, with commas between"
                )
            }
            Self::NumberList { min, max } => {
                write!(out, "numbers from {min} to {max}, with commas between")
            }
            Self::List { min, max } => {
                write!(
                    out,
                    "whole numbers from {min} to {max}, with commas between"
                )
            }
            Self::Choice(words) => write!(out, "one of {}", words.join(", ")),
            Self::Colour => write!(out, "a colour, as #rrggbb or R,G,B"),
            Self::Text => write!(out, "text"),
            Self::Flags(words) => write!(out, "any of {}, with commas between", words.join(", ")),
            Self::Link(kind) => write!(out, "an id like {}, or none", kind.example()),
            Self::Links(kind) => write!(out, "ids like {}, with commas between", kind.example()),
            Self::File(_) => write!(out, "the name of a file in the map, or none"),
        }
    }
}

#[cfg(test)]
mod tests {
    use glam::DVec3;

    use super::*;

    #[test]
    fn typed_text_becomes_the_fields_own_type() {
        let byte = FieldType::Integer { min: 0, max: 255 };
        let point = FieldType::Numbers {
            count: 3,
            min: -9.0,
            max: 9.0,
        };
        assert_eq!(byte.accept(&"0x1F".into()), Some(31.0.into()));
        assert_eq!(FieldType::Bool.accept(&"Yes".into()), Some(true.into()));
        assert_eq!(
            point.accept(&"1, -2.5 3".into()),
            Some(DVec3::new(1.0, -2.5, 3.0).into())
        );
        assert_eq!(
            FieldType::Choice(&["flat"]).accept(&"FLAT".into()),
            Some("flat".into())
        );
        assert_eq!(
            FieldType::Colour.accept(&"#ff8000".into()),
            Some(Value::List(vec![255.0, 128.0, 0.0]))
        );
    }

    #[test]
    fn wrong_types_and_ranges_are_refused() {
        let byte = FieldType::Integer { min: 0, max: 255 };
        for text in ["256", "-1", "1.5", "NaN", "1,2", "", "many"] {
            assert_eq!(byte.accept(&text.into()), None, "{text}");
        }
        assert_eq!(FieldType::Colour.accept(&"#fé00".into()), None);
    }
}
