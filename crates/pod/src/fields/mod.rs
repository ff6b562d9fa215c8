//! The table of fields: for each kind of thing, what its fields are and how each is stored.

mod get;
mod set;

use chicane_scene::{Certainty, Field, FieldType, Id, Kind};

use crate::{bytes::ONE, index::Record};

/// A place in a record, in bytes from the start of its head or of one of its parts.
#[derive(Clone, Copy, PartialEq)]
enum At {
    Head(usize),
    Part(usize, usize),
}

/// How a field is stored.
#[derive(Clone, Copy, PartialEq)]
enum Store {
    /// A word: a whole number, a truth, or the index of a choice.
    Word(At),
    /// The same in some bits of a word.
    Bits(At, u32),
    /// The number of another thing, and the stored number of the first of those.
    Names(At, Kind, i32),
    /// As many 16.16 numbers as the field's type has.
    Fixed(At),
    /// Four bytes.
    Bytes(At),
    Text(At),
    /// A whole number, as text.
    Digits(At),
    /// A count, and that many items of so many words.
    List(At, usize),
    /// A count, and that many 16.16 numbers.
    FixedList(At),
    /// These bits of a face's flags.
    Flags(u32),
    Page,
    Uv,
    Colour,
    Shading,
    Reflection,
    Corners,
    Normal,
    Broken,
    Name,
    Position,
    Rotation,
    Heading,
    Owner,
    Actions,
    Sees,
    Scenery,
    VertexLight,
    FaceCount,
    VertexCount,
    BoundsMin,
    BoundsMax,
}

/// The fields of one kind of thing, and how each is stored.
pub(crate) struct Table {
    pub fields: &'static [Field],
    stores: &'static [Store],
}

impl Table {
    fn find(&self, name: &str) -> Option<(&'static Field, Store)> {
        let mut rows = self.fields.iter().zip(self.stores.iter().copied());
        rows.find(|(field, _)| field.name == name)
    }
}

impl At {
    /// Where it lies, if this record has it.
    fn of(self, record: &Record) -> Option<usize> {
        match self {
            Self::Head(offset) => Some(record.start + offset).filter(|&at| at < record.head),
            Self::Part(part, offset) => {
                (record.parts[part] > 0).then(|| record.parts[part] + offset)
            }
        }
    }
}

/// The thing of a kind that a field of `owner` names by a number.
fn named(owner: Id, kind: Kind, number: u32) -> Id {
    let (way, level) = (
        owner.direction().unwrap_or_default(),
        owner.level().unwrap_or_default(),
    );
    match kind {
        Kind::Model => Id::Model(number),
        Kind::Clip => Id::Clip(number),
        Kind::Plane => Id::Plane(way, number),
        _ => Id::Node(way, level, number),
    }
}

const LEAST: f64 = i32::MIN as f64 / ONE;
const MOST: f64 = i32::MAX as f64 / ONE;
const BOOL: FieldType = FieldType::Bool;
const TEXT: FieldType = FieldType::Text;
const INDEX: FieldType = integer(0, i32::MAX as i64);
const WORD: FieldType = integer(i32::MIN as i64, i32::MAX as i64);
const SHORT: FieldType = integer(0, u16::MAX as i64);
const WORDS: FieldType = FieldType::List {
    min: i32::MIN as i64,
    max: i32::MAX as i64,
};
const FIXED: FieldType = number(LEAST, MOST);
const FIXED_LIST: FieldType = FieldType::NumberList {
    min: LEAST,
    max: MOST,
};
const VECTOR: FieldType = numbers(3);

const POSITION: Field = edit("position", VECTOR, Certainty::Confirmed, "Where it is.");
const HEADING: Field = edit(
    "heading",
    number(-360.0, 360.0),
    Certainty::Reported,
    "Degrees about z, anticlockwise from +x seen from above.",
);

const fn integer(min: i64, max: i64) -> FieldType {
    FieldType::Integer { min, max }
}

const fn integers(count: usize, max: i64) -> FieldType {
    FieldType::Integers { count, min: 0, max }
}

const fn number(min: f64, max: f64) -> FieldType {
    FieldType::Number { min, max }
}

const fn numbers(count: usize) -> FieldType {
    let (min, max) = (LEAST, MOST);
    FieldType::Numbers { count, min, max }
}

const fn edit(name: &'static str, kind: FieldType, known: Certainty, help: &'static str) -> Field {
    Field::new(name, kind, help).known(known)
}

const fn show(name: &'static str, kind: FieldType, known: Certainty, help: &'static str) -> Field {
    edit(name, kind, known, help).read_only()
}

macro_rules! table {
    ($($store:expr => $field:expr;)*) => {
        const { Table { fields: &[$($field),*], stores: &[$($store),*] } }
    };
}

mod race;
mod scenery;

/// The table for one kind of thing.
pub(crate) fn table(kind: Kind) -> Table {
    let found = scenery::table(kind).or_else(|| race::table(kind));
    found.unwrap_or(table! {})
}
