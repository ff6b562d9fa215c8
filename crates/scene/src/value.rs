//! What a field holds, and how that is typed and written.

use std::fmt;

use glam::DVec3;
use serde::{Deserialize, Serialize, Serializer};

/// The value of a [`Field`](crate::Field). An `f64` holds every 32-bit integer and 16.16 number exactly.
#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(untagged)]
#[non_exhaustive]
#[allow(missing_docs)]
pub enum Value {
    Bool(bool),
    Number(f64),
    List(Vec<f64>),
    Text(String),
}

impl Value {
    /// The number or numbers that this holds or spells.
    pub fn to_numbers(&self) -> Option<Vec<f64>> {
        let parse = |word: &str| match word.to_lowercase().strip_prefix("0x") {
            Some(digits) => u32::from_str_radix(digits, 16).ok().map(f64::from),
            None => word.parse().ok(),
        };
        match self {
            Self::Bool(_) => None,
            Self::Number(number) => Some(vec![*number]),
            Self::List(numbers) => Some(numbers.clone()),
            Self::Text(text) => {
                let words = text.split([',', ' ', '[', ']', '(', ')']);
                words.filter(|word| !word.is_empty()).map(parse).collect()
            }
        }
    }
}

impl fmt::Display for Value {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Bool(value) => value.fmt(out),
            Self::Number(number) => number.fmt(out),
            Self::List(numbers) => out.write_str(
                &numbers
                    .iter()
                    .map(f64::to_string)
                    .collect::<Vec<_>>()
                    .join(","),
            ),
            Self::Text(text) => out.write_str(text),
        }
    }
}

/// Whole numbers are written with no fraction, so that a script can index with a page.
impl Serialize for Value {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        match self {
            Self::Bool(value) => out.serialize_bool(*value),
            Self::Number(number) if *number as i64 as f64 == *number => {
                out.serialize_i64(*number as i64)
            }
            Self::Number(number) => out.serialize_f64(*number),
            Self::List(numbers) => out.collect_seq(numbers.iter().copied().map(Self::Number)),
            Self::Text(text) => out.serialize_str(text),
        }
    }
}

impl From<bool> for Value {
    fn from(value: bool) -> Self {
        Self::Bool(value)
    }
}

impl From<f64> for Value {
    fn from(number: f64) -> Self {
        Self::Number(number)
    }
}

impl From<u32> for Value {
    fn from(number: u32) -> Self {
        Self::Number(number.into())
    }
}

impl From<DVec3> for Value {
    fn from(vector: DVec3) -> Self {
        Self::List(vector.to_array().into())
    }
}

impl From<&str> for Value {
    fn from(text: &str) -> Self {
        Self::Text(text.to_owned())
    }
}
