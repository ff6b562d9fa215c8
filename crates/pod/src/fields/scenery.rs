//! The fields of the ground, of what stands on it and of what surrounds it.

use chicane_scene::{
    Certainty::{Confirmed, Reported, Unknown},
    Field, FieldType, Kind,
};

use super::{
    At::{Head, Part},
    BOOL, FIXED, HEADING, INDEX, POSITION, SHORT, Store, TEXT, Table, VECTOR, WORD, WORDS, edit,
    integer, integers, numbers, show,
};
use crate::{
    face::{Shading, flag},
    scene::MAX_LIGHT,
};

const ROTATION: Field = show(
    "rotation",
    numbers(9),
    Reported,
    "Its matrix as stored, taken to be row by row.",
);
const SECTOR: Field = edit(
    "sector",
    integer(-1, i32::MAX as i64),
    Confirmed,
    "The sector that lists it, or -1 for the whole track. Setting it renumbers things.",
);

pub(super) fn table(kind: Kind) -> Option<Table> {
    Some(match kind {
        Kind::Sector => table! {
            Store::Page => edit("page", INDEX, Confirmed,
                "The texture page of all its textured faces.");
            Store::Sees => edit("sees", FieldType::List { min: 0, max: i32::MAX as i64 }, Confirmed,
                "The sectors that are drawn while a car is in this one.");
            Store::Scenery => edit("scenery", BOOL, Unknown,
                "Whether it has no visibility list, which probably means that cars pass through it.");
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
            Store::Broken => show("broken", BOOL, Confirmed,
                "Whether it names a vertex that does not exist.");
            Store::Name => show("name", TEXT, Reported,
                "The name of its material, which the game ignores.");
        },
        Kind::Vertex => table! {
            Store::Position => POSITION;
            Store::VertexLight => edit("light", integer(0, MAX_LIGHT as i64), Confirmed,
                "Its brightness; about 64 shows a texture as painted.");
        },
        Kind::Prop => table! {
            Store::Position => edit("position", VECTOR, Confirmed, "Where its origin is.");
            Store::Heading => HEADING;
            Store::Names(Head(0), Kind::Model, 0) => edit("model", INDEX, Confirmed,
                "Which of the track's models it shows.");
            Store::Name => show("name", TEXT, Confirmed, "The name of its model.");
            Store::Rotation => ROTATION;
            Store::Owner => SECTOR;
            Store::List(Part(0, 0), 2) => show("hooks", WORDS, Unknown,
                "In pairs: the first step of a script, and a word of unknown meaning.");
        },
        Kind::Light => table! {
            Store::Position => POSITION;
            Store::Heading => HEADING;
            Store::Fixed(Head(52)) => edit("radius", FIXED, Reported, "How far it reaches.");
            Store::Fixed(Head(56)) => edit("strength", FIXED, Reported, "How bright it is.");
            Store::Word(Head(0)) => edit("shape", integer(0, 2), Unknown,
                "0 is a cylinder; sources disagree on which of 1 and 2 is the cone or the sphere.");
            Store::Word(Head(60)) => edit("falloff", FieldType::Choice(&["none", "linear", "square"]),
                Confirmed, "How it fades with distance.");
            Store::Fixed(Head(64)) => edit("cone_angle", FIXED, Reported,
                "The width of its cone, in a unit that is not known.");
            Store::Rotation => ROTATION;
            Store::Owner => SECTOR;
        },
        Kind::GlobalLight => table! {
            Store::Word(Head(0)) => edit("ambient", WORD, Reported,
                "The ambient light on cars and objects.");
            Store::Fixed(Head(4)) => edit("direction", VECTOR, Reported,
                "The direction of the main light.");
            Store::Word(Head(16)) => edit("bright_level", WORD, Reported, "The track's bright level.");
            Store::Word(Head(20)) => edit("dark_level", WORD, Reported, "The track's dark level.");
            Store::Word(Head(24)) => edit("tunnel_light", WORD, Reported,
                "The light on objects in tunnels.");
            Store::Word(Head(28)) => edit("shadow_light", WORD, Reported,
                "The light on objects in shadow.");
            Store::Bytes(Head(32)) => edit("red_limits", integers(4, 255), Reported,
                "Four limits for red; not in OEM tracks.");
            Store::Bytes(Head(36)) => edit("green_limits", integers(4, 255), Reported,
                "Four limits for green; not in OEM tracks.");
            Store::Bytes(Head(40)) => edit("blue_limits", integers(4, 255), Reported,
                "Four limits for blue; not in OEM tracks.");
        },
        Kind::Sound => table! {
            Store::Position => POSITION;
            Store::Heading => HEADING;
            Store::Word(Head(52)) => edit("number", WORD, Reported,
                "Which of the game's sounds it plays.");
            Store::Word(Head(0)) => edit("in_use", BOOL, Reported, "Whether it is switched on.");
            Store::Rotation => ROTATION;
        },
        Kind::Animation => table! {
            Store::Position => POSITION;
            Store::Heading => HEADING;
            Store::Names(Head(0), Kind::Clip, 0) => edit("clip", INDEX, Confirmed,
                "Which of the track's clips it plays.");
            Store::Name => show("name", TEXT, Confirmed, "The name of its clip.");
            Store::Bits(Head(4), 0xFFFF) => edit("trigger", SHORT, Unknown,
                "What starts it; the values are not known.");
            Store::Bits(Head(8), 0xFFFF) => edit("paused", SHORT, Unknown,
                "Perhaps whether it starts paused.");
            Store::Bits(Head(12), 0xFFFF) => edit("fixed", SHORT, Unknown,
                "Perhaps whether it stays in its place.");
            Store::Bits(Head(16), 0xFFFF) => edit("speed", SHORT, Reported,
                "How fast it plays, in a unit that is not known.");
            Store::Rotation => ROTATION;
            Store::Owner => SECTOR;
            Store::List(Part(0, 0), 2) => show("hooks", WORDS, Reported,
                "In pairs: the first step of a script, and the frame that runs it.");
        },
        Kind::Model => table! {
            Store::Text(Part(0, 0)) => edit("name", TEXT, Confirmed,
                "The name of the file that it was made from.");
            Store::Word(Part(2, 0)) => show("faces", INDEX, Confirmed, "How many faces it has.");
            Store::Fixed(Part(1, 0)) => edit("box_half_size", VECTOR, Reported,
                "Half the size of its collision box.");
            Store::Fixed(Part(1, 12)) => edit("box_radius", FIXED, Reported,
                "Half the diagonal of that box, seen from above.");
            Store::Fixed(Part(1, 16)) => edit("box_centre", VECTOR, Reported,
                "The middle of that box.");
            Store::Word(Part(1, 28)) => edit("mass", WORD, Reported,
                "How heavy it is, in a unit that is not known.");
            Store::Fixed(Part(1, 32)) => edit("inertia", VECTOR, Reported,
                "Its moments of inertia.");
            Store::Word(Part(1, 44)) => edit("resistance", WORD, Reported,
                "Its resistance, in a unit that is not known.");
            Store::Word(Part(1, 48)) => edit("friction", WORD, Reported,
                "Its friction, in a unit that is not known.");
            Store::Word(Part(1, 52)) => show("contacts", INDEX, Reported,
                "How many contact spheres it has.");
        },
        Kind::Clip => table! {
            Store::Text(Part(0, 0)) => show("name", TEXT, Confirmed,
                "The name of the file that it was made from.");
            Store::Word(Part(1, 8)) => edit("frames", INDEX, Reported, "Its length in frames.");
            Store::Word(Part(1, 4)) => show("mesh_parts", INDEX, Confirmed,
                "How many groups of meshes it has.");
            Store::Word(Part(1, 0)) => show("sprite_parts", INDEX, Confirmed,
                "How many groups of sprites it has.");
            Store::Bits(Part(2, 0), 0xFFFF) => edit("loop_first", SHORT, Confirmed,
                "The first frame of its loop; only in wrongway.ani.");
            Store::Bits(Part(2, 4), 0xFFFF) => edit("loop_last", SHORT, Confirmed,
                "The last frame of its loop; only in wrongway.ani.");
        },
        Kind::Page => table! {
            Store::FaceCount => show("faces", INDEX, Confirmed, "How many faces of sectors use it.");
            Store::Word(Part(0, 0)) => show("regions", INDEX, Confirmed,
                "How many named pictures were packed on it.");
        },
        Kind::Fog => table! {
            Store::Fixed(Head(0)) => edit("distance", FIXED, Reported,
                "How far one sees. The 3dfx build may ignore the fog and the mist.");
            Store::Word(Head(4)) => edit("strength", WORD, Reported, "How thick the fog is.");
            Store::Fixed(Head(8)) => edit("mist_height", FIXED, Reported,
                "The height of the mist on the ground.");
            Store::Word(Head(12)) => edit("mist_strength", WORD, Reported, "How thick the mist is.");
            Store::Word(Head(16)) => edit("horizon", BOOL, Confirmed,
                "Whether the picture of the horizon is drawn.");
            Store::Word(Head(20)) => edit("background", WORD, Reported,
                "The colour behind it: bits 0 to 2 each put one channel to full.");
            Store::Fixed(Part(0, 0)) => edit("horizon_start", FIXED, Reported,
                "The height at which the picture starts.");
            Store::Fixed(Part(0, 4)) => edit("horizon_end", FIXED, Reported,
                "The height at which the picture ends.");
        },
        Kind::Sky => table! {
            Store::Word(Head(0)) => edit("style", WORD, Confirmed, "The kind of sky; 0 is none.");
            Store::Fixed(Head(4)) => edit("height", FIXED, Reported, "How high the clouds are.");
            Store::Word(Head(8)) => edit("scale", WORD, Reported, "The scale of their picture.");
            Store::Word(Head(12)) => edit("shading", WORD, Reported,
                "The strength of the shading, from about -7000 to 7000.");
            Store::Word(Head(16)) => edit("shading_start", WORD, Unknown,
                "Where the shading starts, or the glow at the horizon.");
            Store::Word(Head(20)) => edit("speed", WORD, Confirmed, "How fast the clouds drift.");
            Store::Word(Part(0, 0)) => edit("sun_colour", WORD, Unknown,
                "The colour of the sun, in a coding that is not known.");
        },
        _ => return None,
    })
}
