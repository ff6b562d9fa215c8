//! The table of fields: for each kind of thing, what its fields are and how each is stored.

mod get;
mod set;

use chicane_scene::{
    Certainty::{self, Confirmed, Reported, Unknown},
    Field, FieldType, Kind,
};

use crate::{
    bytes::ONE,
    face::{Shading, flag},
    index::Light,
    scene::MAX_LIGHT,
    thing::Thing,
};

/// How a field is stored. Offsets count bytes from the start of a record of fixed size.
#[derive(Clone, Copy, PartialEq)]
enum Store {
    /// A word: a whole number, or the index of a choice.
    Word(usize),
    /// As many 16.16 numbers as the field's type has.
    Fixed(usize),
    /// Four bytes.
    Bytes(usize),
    /// These bits of a face's flags.
    Flags(u32),
    Page,
    Uv,
    Colour,
    Shading,
    Reflection,
    Corners,
    Normal,
    Name,
    Position,
    Rotation,
    Heading,
    Model,
    Owner,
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

/// Where a field of a fixed-size record lies, if the record reaches that far.
fn fixed_place(thing: Thing, offset: usize) -> Option<usize> {
    match thing {
        Thing::Light(light) => Some(light.start + offset),
        Thing::GlobalLight(header) => header.get(offset / 4),
        _ => None,
    }
}

const LEAST: f64 = i32::MIN as f64 / ONE;
const MOST: f64 = i32::MAX as f64 / ONE;
const BOOL: FieldType = FieldType::Bool;
const TEXT: FieldType = FieldType::Text;
const INDEX: FieldType = integer(0, i32::MAX as i64);
const WORD: FieldType = integer(i32::MIN as i64, i32::MAX as i64);
const FIXED: FieldType = number(LEAST, MOST);
const VECTOR: FieldType = numbers(3);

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

/// The table for one kind of thing.
pub(crate) fn table(kind: Kind) -> Table {
    match kind {
        Kind::Sector => table! {
            Store::Page => edit("page", INDEX, Confirmed,
                "The texture page of all its textured faces.");
            Store::FaceCount => show("faces", INDEX, Confirmed, "How many faces it has.");
            Store::VertexCount => show("vertices", INDEX, Confirmed, "How many vertices it has.");
            Store::BoundsMin => show("bounds_min", VECTOR, Confirmed,
                "The lowest corner of its stored box.");
            Store::BoundsMax => show("bounds_max", VECTOR, Confirmed,
                "The highest corner of its stored box.");
        },
        Kind::Face => table! {
            Store::Page => edit("page", INDEX, Confirmed,
                "Its texture page; setting one makes a coloured face textured.");
            Store::Uv => edit("uv", integers(8, 255), Confirmed,
                "The column and row on the page of each corner, from the top left.");
            Store::Colour => edit("colour", FieldType::Colour, Confirmed,
                "Its plain colour; setting one takes the texture off.");
            Store::Shading => edit("shading", FieldType::Choice(Shading::NAMES), Reported,
                "TEXTURE and TEXGOU are textured, and GOURAUD and TEXGOU blend the light.");
            Store::Flags(flag::DRAWN) => edit("drawn", BOOL, Reported,
                "Whether it shows; a face that does not can still collide.");
            Store::Flags(flag::TWO_SIDED) => edit("two_sided", BOOL, Reported,
                "Whether it shows from behind too.");
            Store::Flags(flag::SEE_THROUGH) => edit("see_through", BOOL, Reported,
                "Whether black texels are holes.");
            Store::Flags(flag::ROAD) => edit("road", BOOL, Reported, "Whether cars drive on it.");
            Store::Flags(flag::WALL) => edit("wall", BOOL, Reported, "Whether cars hit it.");
            Store::Flags(flag::SURFACE) => edit("surface", integer(0, 255), Unknown,
                "0 is normal grip; what the other numbers do is not known.");
            Store::Flags(flag::SHINY) => edit("shiny", BOOL, Reported,
                "Whether it looks like polished metal.");
            Store::Flags(flag::DETAIL) => edit("detail", integer(0, 3), Reported,
                "The least detail setting at which its texture shows.");
            Store::Reflection => edit("reflection", integer(0, 255), Unknown,
                "Perhaps the number of a mirror zone; only in BL4 and BL7.");
            Store::Corners => show("corners", integers(4, u32::MAX as i64), Confirmed,
                "Its three or four vertices, anticlockwise from the front.");
            Store::Normal => show("normal", VECTOR, Confirmed,
                "The way that it faces, or zero if it has no area.");
            Store::Name => show("name", TEXT, Reported,
                "The name of its material, which the game ignores.");
        },
        Kind::Vertex => table! {
            Store::Position => edit("position", VECTOR, Confirmed, "Where it is.");
            Store::VertexLight => edit("light", integer(0, MAX_LIGHT as i64), Confirmed,
                "Its brightness; about 64 shows a texture as painted.");
        },
        Kind::Prop => table! {
            Store::Position => edit("position", VECTOR, Confirmed, "Where its origin is.");
            Store::Heading => edit("heading", number(-360.0, 360.0), Reported,
                "Degrees about z, anticlockwise from +x seen from above.");
            Store::Model => edit("model", INDEX, Confirmed, "Which of the track's models it shows.");
            Store::Name => show("name", TEXT, Confirmed, "The name of its model.");
            Store::Rotation => show("rotation", numbers(9), Reported,
                "Its matrix as stored, taken to be row by row.");
            Store::Owner => show("sector", INDEX, Confirmed,
                "The sector that lists it, unless it belongs to the whole track.");
        },
        Kind::Light => table! {
            Store::Position => edit("position", VECTOR, Confirmed, "Where it is.");
            Store::Fixed(Light::RADIUS) => edit("radius", FIXED, Reported, "How far it reaches.");
            Store::Fixed(56) => edit("strength", FIXED, Reported, "How bright it is.");
            Store::Word(0) => edit("shape", integer(0, 2), Unknown,
                "0 is a cylinder; sources disagree on which of 1 and 2 is the cone or the sphere.");
            Store::Word(60) => edit("falloff", FieldType::Choice(&["none", "linear", "square"]),
                Confirmed, "How it fades with distance.");
            Store::Fixed(64) => edit("cone_angle", FIXED, Reported,
                "The width of its cone, in a unit that is not known.");
            Store::Rotation => show("rotation", numbers(9), Reported,
                "Its matrix as stored, taken to be row by row.");
            Store::Owner => show("sector", INDEX, Confirmed,
                "The sector that lists it, unless it belongs to the whole track.");
        },
        Kind::GlobalLight => table! {
            Store::Word(0) => edit("ambient", WORD, Reported,
                "The ambient light on cars and objects.");
            Store::Fixed(4) => edit("direction", VECTOR, Reported,
                "The direction of the main light.");
            Store::Word(16) => edit("bright_level", WORD, Reported, "The track's bright level.");
            Store::Word(20) => edit("dark_level", WORD, Reported, "The track's dark level.");
            Store::Word(24) => edit("tunnel_light", WORD, Reported,
                "The light on objects in tunnels.");
            Store::Word(28) => edit("shadow_light", WORD, Reported,
                "The light on objects in shadow.");
            Store::Bytes(32) => edit("red_limits", integers(4, 255), Reported,
                "Four limits for red; not in OEM tracks.");
            Store::Bytes(36) => edit("green_limits", integers(4, 255), Reported,
                "Four limits for green; not in OEM tracks.");
            Store::Bytes(40) => edit("blue_limits", integers(4, 255), Reported,
                "Four limits for blue; not in OEM tracks.");
        },
        _ => table! {},
    }
}
