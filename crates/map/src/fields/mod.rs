//! The tables of fields. A kind's table is the union over its sorts, and a thing has the rows whose
//! value it can show.

/// A row for a value that lies in one place of a record, which a pattern finds.
macro_rules! stored {
    ($name:ident: $kind:expr, $help:literal) => {
        Row::new(
            Field::new(stringify!($name), $kind, $help),
            |it| Some(it.$name.show($kind)),
            |it, value| it.$name.store(value),
        )
    };
    ($name:ident in $place:pat, $kind:expr, $help:literal) => {
        Row::new(
            Field::new(stringify!($name), $kind, $help),
            |it| match it {
                $place => Some($name.show($kind)),
                #[allow(unreachable_patterns)]
                _ => None,
            },
            |it, value| match it {
                $place => $name.store(value),
                #[allow(unreachable_patterns)]
                _ => Ok(()),
            },
        )
    };
}

mod brush;
mod entity;
mod land;
mod looks;
mod piece;
mod read;
mod route;
mod stored;
mod whole;
pub(crate) mod words;

use std::ops::RangeInclusive;

use chicane_scene::{Field, FieldType, Value};
pub(crate) use piece::SIDE_SURFACE;
pub(crate) use read::{choices, get, sorts_of, table};
pub(crate) use stored::Stored;

use crate::source::limits;

/// The extensions of pictures.
pub(crate) const PICTURES: &[&str] = &["png", "jpg", "jpeg", "tga"];
/// The extensions of sounds and music.
pub(crate) const SOUNDS: &[&str] = &["ogg", "wav", "flac", "mp3"];

const POSITION: FieldType = numbers(3, limits::COORDINATE);
const ANGLES: FieldType = numbers(3, limits::ANGLE);
const SIZE: FieldType = numbers(3, limits::LENGTH);
const LENGTH: FieldType = number(limits::LENGTH);
const SHARE: FieldType = number(limits::SHARE);
const STRENGTH: FieldType = number(limits::STRENGTH);
const PICTURE: FieldType = FieldType::File(PICTURES);
const SURFACE: FieldType = FieldType::Flags(chicane_scene::Surface::WORDS);
const POINTS: FieldType = FieldType::NumberList {
    min: *limits::COORDINATE.start(),
    max: *limits::COORDINATE.end(),
};

const fn number(range: RangeInclusive<f64>) -> FieldType {
    let (min, max) = (*range.start(), *range.end());
    FieldType::Number { min, max }
}

const fn numbers(count: usize, range: RangeInclusive<f64>) -> FieldType {
    let (min, max) = (*range.start(), *range.end());
    FieldType::Numbers { count, min, max }
}

const fn integer(range: RangeInclusive<f64>) -> FieldType {
    let (min, max) = (*range.start() as i64, *range.end() as i64);
    FieldType::Integer { min, max }
}

/// Stores a value that its field has accepted. Links in it are ids, and files exist.
type Setter<T> = fn(&mut T, &Value) -> Result<(), String>;

/// One field of a record.
pub(crate) struct Row<T> {
    pub field: Field,
    /// `None` if this sort lacks the field.
    pub get: fn(&T) -> Option<Value>,
    pub set: Setter<T>,
}

impl<T> Row<T> {
    const fn new(field: Field, get: fn(&T) -> Option<Value>, set: Setter<T>) -> Self {
        Self { field, get, set }
    }
}

/// A record with a table of fields.
pub(crate) trait Fields: Sized + 'static {
    const ROWS: &[Row<Self>];

    fn row(name: &str) -> Option<&'static Row<Self>> {
        Self::ROWS.iter().find(|row| row.field.name == name)
    }

    fn value(&self, name: &str) -> Option<Value> {
        (Self::row(name)?.get)(self)
    }
}
