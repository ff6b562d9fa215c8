//! The fields of the race's data.

use chicane_scene::{
    Certainty::{Confirmed, Reported, Unknown},
    Field, FieldType, Kind,
};

use super::{
    At::{Head, Part},
    BOOL, FIXED, FIXED_LIST, HEADING, INDEX, POSITION, SHORT, Store, TEXT, Table, VECTOR, WORD,
    WORDS, edit, integer, numbers, show,
};

const MIDDLE: Field = edit("position", VECTOR, Confirmed, "The middle of its shape.");
const STEP: FieldType = integer(-1, i32::MAX as i64);
const RULES: &[&str] = &[
    "none",
    "least-speed",
    "top-speed",
    "stop-attacking",
    "recover",
    "pit",
    "start",
];
const USES: &[&str] = &["none", "preferred", "ignored", "additional"];
const TEMPERS: &[&str] = &["none", "passive", "defensive", "aggressive"];

pub(super) fn table(kind: Kind) -> Option<Table> {
    Some(match kind {
        Kind::RepairZone => table! {
            Store::Position => MIDDLE;
            Store::Corners => edit("corners", numbers(12), Confirmed,
                "Its four corners; not in OEM tracks, whose pits are points.");
            Store::Fixed(Head(48)) => edit("centre", VECTOR, Confirmed, "Its stored centre.");
            Store::Fixed(Head(60)) => edit("height", FIXED, Confirmed, "How high it reaches.");
            Store::Fixed(Head(64)) => edit("size", FIXED, Unknown, "A size, a delay or a speed.");
            Store::Fixed(Part(0, 0)) => edit("seconds", FIXED, Reported,
                "How long a repair takes. All zones share it.");
            Store::Word(Part(1, 0)) => edit("pit_seconds", WORD, Reported,
                "The same in OEM tracks, in whole seconds.");
        },
        Kind::Start => table! {
            Store::Position => POSITION;
            Store::Heading => HEADING;
            Store::Fixed(Head(12)) => edit("ahead", VECTOR, Confirmed, "The way that the car faces.");
            Store::Fixed(Head(24)) => edit("left", VECTOR, Reported,
                "A second axis, presumably to the car's left.");
        },
        Kind::Plane => table! {
            Store::Position => MIDDLE;
            Store::Heading => HEADING;
            Store::Corners => edit("corners", numbers(12), Confirmed,
                "Its four corners; the normal and its checkpoints follow them.");
            Store::Fixed(Head(48)) => show("normal", VECTOR, Confirmed, "The way that it faces.");
            Store::Actions => show("actions", TEXT, Reported,
                "What happens to a car that crosses along the normal, and against it.");
            Store::Word(Head(60)) => edit("step_along", STEP, Reported,
                "The first step of the script for crossing along the normal, or -1.");
            Store::Word(Head(64)) => edit("step_against", STEP, Reported,
                "The first step of the script for crossing against the normal, or -1.");
        },
        Kind::Checkpoint => table! {
            Store::Position => MIDDLE;
            Store::Fixed(Head(8)) => edit("ends", numbers(6), Reported,
                "The two ends of its line on the map.");
            Store::Names(Head(0), Kind::Plane, 0) => edit("plane", INDEX, Reported,
                "The plane that a lap must cross.");
            Store::Bits(Head(4), 0xFFFF) => edit("along", BOOL, Reported,
                "Whether the race crosses that plane along its normal.");
            Store::Bits(Head(4), 0xFFFF_0000) => edit("distance", SHORT, Reported,
                "How far it is to the next checkpoint.");
        },
        Kind::Times => table! {
            Store::Word(Head(0)) => edit("has_lap", BOOL, Confirmed,
                "Whether the lap times are set.");
            Store::Fixed(Head(4)) => edit("least_lap", FIXED, Unknown,
                "The least time for a lap; perhaps unused.");
            Store::Fixed(Head(8)) => edit("average_lap", FIXED, Reported,
                "The average time for a lap.");
            Store::Word(Head(12)) => edit("has_splits", BOOL, Confirmed,
                "Whether the split times are set.");
            Store::Fixed(Head(16)) => edit("least_splits", numbers(5), Unknown,
                "The least time for each split; perhaps unused.");
            Store::Fixed(Head(36)) => edit("average_splits", numbers(5), Reported,
                "The average time for each split.");
        },
        Kind::Point => table! {
            Store::Position => POSITION;
        },
        Kind::Line => table! {
            Store::Owner => show("stretch", INDEX, Reported,
                "The stretch of the lap that it is one way through.");
            Store::Word(Head(8)) => edit("first", INDEX, Confirmed, "The number of its first point.");
            Store::Bits(Head(4), 0xFFFF) => edit("points", SHORT, Confirmed,
                "How many points it runs through.");
            Store::Bits(Head(0), 0xFFFF) => edit("skill", SHORT, Reported,
                "The skill of the drivers who take it.");
            Store::Bits(Head(12), 0xF) => edit("rule", FieldType::Choice(RULES), Reported,
                "What drivers must do on it.");
            Store::Bits(Head(12), 0xFFFF_0000) => edit("parameter", SHORT, Reported,
                "The rule's number, such as the speed.");
            Store::Bits(Head(12), 0xFF00) => edit("duration", integer(0, 255), Reported,
                "How long the rule lasts.");
            Store::Bits(Head(12), 0x30) => edit("graph_use", FieldType::Choice(USES), Reported,
                "How the route graph counts it.");
            Store::Bits(Head(12), 0x40) => edit("short_cut", BOOL, Reported,
                "Whether it is a short cut.");
            Store::Bits(Head(12), 0x80) => edit("off", BOOL, Reported, "Whether it is switched off.");
        },
        Kind::Node => table! {
            Store::Position => POSITION;
            Store::Fixed(Head(12)) => edit("distance", FIXED, Reported,
                "The distance still to drive in the lap.");
            Store::Word(Head(16)) => edit("branch", STEP, Reported,
                "The branch that it is on, or -1; not in OEM tracks.");
            Store::List(Part(0, 0), 1) => edit("leaving", WORDS, Reported,
                "The arcs that leave it, as stored: probably counted from 1.");
            Store::List(Part(1, 0), 1) => edit("arriving", WORDS, Reported,
                "The arcs that arrive at it, likewise.");
            Store::Fixed(Part(2, 0)) => edit("lap_length", FIXED, Confirmed,
                "The length of the lap. All nodes of a graph share it.");
        },
        Kind::Arc => table! {
            Store::Names(Head(0), Kind::Node, 1) => edit("from", INDEX, Reported,
                "The node that it leaves.");
            Store::Names(Head(4), Kind::Node, 1) => edit("to", INDEX, Reported,
                "The node that it arrives at.");
            Store::List(Part(0, 0), 1) => edit("lines", WORDS, Unknown,
                "Its racing lines, as stored; how they are numbered is not known.");
            Store::Word(Part(1, 0)) => edit("measured_line", WORD, Unknown,
                "The line that its distances are measured on.");
            Store::FixedList(Part(1, 4)) => show("distances", FIXED_LIST, Reported,
                "The distances along that line.");
        },
        Kind::Rival => table! {
            Store::Text(Part(0, 0)) => edit("name", TEXT, Confirmed, "The driver's name.");
            Store::Word(Part(1, 0)) => edit("skill", WORD, Reported, "How well the driver drives.");
            Store::Word(Part(1, 4)) => edit("temper", FieldType::Choice(TEMPERS), Reported,
                "How the driver treats other cars.");
            Store::Digits(Part(1, 8)) => edit("car", INDEX, Confirmed, "The number of the car.");
            Store::List(Part(2, 0), 3) => edit("attacks", WORDS, Reported,
                "In threes: the kind of attack, the situation, and its chance in per cent.");
        },
        _ => return None,
    })
}
