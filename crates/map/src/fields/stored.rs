//! The types that records hold, as the values of fields.

use std::collections::BTreeMap;

use chicane_scene::{Blend, DVec3, FieldType, Id, Surface, Value, Weather};

use super::words;
use crate::source::{Activation, Contents, Form, Keys, Setting, Sides, Structure};

pub(crate) trait Stored {
    fn show(&self, kind: FieldType) -> Value;
    /// Takes a value that its field has accepted.
    fn store(&mut self, value: &Value) -> Result<(), String>;
}

/// The numbers of a value, or of the ids in it.
fn numbers(value: &Value) -> Vec<f64> {
    match value {
        Value::Text(text) => (text.split(','))
            .filter_map(|id| id.parse::<Id>().ok()?.index().map(f64::from))
            .collect(),
        _ => Vec::from_iter(value.to_numbers().into_iter().flatten().map(|it| it + 0.0)),
    }
}

fn array<const COUNT: usize>(value: &Value) -> Result<[f64; COUNT], String> {
    (numbers(value).try_into()).map_err(|_| format!("it cannot be {value}"))
}

fn links(numbers: &[u32], kind: FieldType) -> Value {
    let (FieldType::Link(of) | FieldType::Links(of)) = kind else {
        return Value::Number(numbers.first().copied().unwrap_or_default().into());
    };
    let ids = numbers.iter().map(|it| format!("{}:{it}", of.name()));
    match (numbers, kind) {
        ([], FieldType::Link(_)) => "none".into(),
        _ => Value::Text(Vec::from_iter(ids).join(", ")),
    }
}

macro_rules! types {
    ($($type:ty: |$it:ident, $kind:pat_param| $show:expr, |$value:ident| $store:expr;)*) => {$(
        impl Stored for $type {
            fn show(&self, $kind: FieldType) -> Value {
                let $it = self;
                $show
            }

            fn store(&mut self, $value: &Value) -> Result<(), String> {
                *self = $store;
                Ok(())
            }
        }
    )*};
}

types! {
    bool: |it, _| (*it).into(), |value| *value == Value::Bool(true);
    f64: |it, _| (*it).into(), |value| array::<1>(value)?[0];
    u32: |it, kind| links(&[*it], kind), |value| array::<1>(value)?[0] as u32;
    String: |it, _| it.as_str().into(), |value| value.to_string();
    DVec3: |it, _| (*it).into(), |value| array::<3>(value)?.into();
    [f64; 2]: |it, _| Value::List(it.into()), |value| array(value)?;
    [u8; 3]: |it, _| Value::List(it.map(f64::from).into()), |value| array(value)?.map(|it| it as u8);
    Option<f64>: |it, _| it.unwrap_or(0.0).into(),
        |value| Some(array::<1>(value)?[0]).filter(|&time| time > 0.0);
    Option<u32>: |it, kind| links(it.as_slice(), kind),
        |value| numbers(value).first().map(|&it| it as u32);
    Vec<u32>: |it, kind| links(it, kind),
        |value| numbers(value).into_iter().map(|it| it as u32).collect();
    Option<String>: |it, _| it.as_deref().unwrap_or("none").into(),
        |value| Some(value.to_string()).filter(|name| !name.is_empty());
    Vec<String>: |it, _| Value::Text(words::join(it)), |value| words::split(&value.to_string());
    BTreeMap<String, Setting>: |it, _| Value::Text(words::join_settings(it)),
        |value| words::split_settings(&value.to_string())?;
    Keys: |it, _| Value::Text(words::join_keys(it)), |value| words::split_keys(&value.to_string())?;
    Surface: |it, _| Value::Text(Vec::from_iter(it.words()).join(", ")),
        |value| value.to_string().split(", ").filter_map(Surface::from_word).collect();
    Vec<DVec3>: |it, _| Value::List(it.iter().flat_map(DVec3::to_array).collect()),
        |value| match numbers(value).as_chunks::<3>() {
            (points, []) => points.iter().copied().map(DVec3::from).collect(),
            _ => return Err("each point needs three numbers: x, y and z".into()),
        };
}

/// Gives each variant of an enum its word.
macro_rules! choices {
    ($($name:ident $type:ident: $($variant:ident $word:literal),*;)*) => {$(
        pub(super) const $name: FieldType = FieldType::Choice(&[$($word),*]);

        types! {
            $type: |it, _| {
                let all = [$(($type::$variant, $word)),*];
                all.into_iter().find(|known| known.0 == *it).map_or("other", |it| it.1).into()
            }, |value| match value.to_string().as_str() {
                $($word => $type::$variant,)*
                other => return Err(format!("it cannot be {other}")),
            };
        }
    )*};
}

choices! {
    SIDES Sides: Neither "neither", Left "left", Right "right", Both "both";
    STRUCTURE Structure: Ground "ground", Bridge "bridge", Tunnel "tunnel", Floating "floating";
    ACTIVATION Activation: Touched "touched", Shot "shot";
    BLEND Blend: Opaque "opaque", Alpha "alpha", Add "add", Multiply "multiply";
    WEATHER Weather: Clear "clear", Overcast "overcast", Rain "rain", Snow "snow";
    CONTENTS Contents: Solid "solid", PlayerClip "player_clip", Water "water", Slime "slime",
        Lava "lava", Trigger "trigger";
    FORM Form: QuarterPipe "quarter-pipe", Bowl "bowl", Cylinder "cylinder", Funnel "funnel",
        Corkscrew "corkscrew", SineWave "sine-wave";
}
