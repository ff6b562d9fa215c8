//! The fields of `map`, `rules`, `environment` and groups.

use chicane_scene::FieldType::{Colour, File, Text};

use super::{stored::WEATHER, *};
use crate::source::{Environment, Group, Identity, Rules};

pub(super) const HASH: Field = Field::new(
    "hash",
    Text,
    "Stands for its collision, rules and gameplay. Looks, names and dates do not change it.",
)
.read_only();

pub(super) const MEMBERS: Field =
    Field::new("members", Text, "The pieces and entities in it.").read_only();

#[rustfmt::skip]
impl Fields for Identity {
    const ROWS: &[Row<Self>] = &[
        stored!(name: Text, "What the map is called."),
        stored!(authors: Text, "Who made it, with commas between."),
        stored!(version: Text, "The map's own version, such as 1.2."),
        stored!(created: Text, "When it was begun, as 2031-05-17."),
        stored!(updated: Text, "When it was last changed, as 2031-05-17."),
        stored!(licence: Text, "The terms on which others may use it."),
        stored!(credits: Text, "Whose work it builds on."),
        stored!(description: Text, "What players should know about it."),
        stored!(tags: Text, "Words to find it by, with commas between."),
        stored!(previews: PICTURE, "Pictures of it, with commas between. Attaching one adds it."),
        stored!(video: File(&["webm", "mp4"]), "A video of it."),
        stored!(metres_per_unit: number(limits::SCALE), "How long its unit is. Setting it changes no coordinate."),
        stored!(keys: Text, "What else a game knows of its world, as key = value with commas between."),
    ];
}

#[rustfmt::skip]
impl Fields for Rules {
    const ROWS: &[Row<Self>] = &[
        stored!(laps: integer(limits::COUNT), "How many laps a race has."),
        stored!(gravity: STRENGTH, "In metres a second squared."),
        stored!(settings: Text, "A game's own settings, as name = value with commas between. A value is true, false, a whole number, a number or text."),
        stored!(moves: Text, "The moves that the map needs, such as wall jump, with commas between."),
        stored!(allowed: Text, "What players may do, such as respawn, with commas between."),
    ];
}

#[rustfmt::skip]
impl Fields for Environment {
    const ROWS: &[Row<Self>] = &[
        stored!(time_of_day: number(limits::HOUR), "The hour. It moves the sun, and tints it and the sky."),
        stored!(noon_direction: number(limits::ANGLE), "The way to the sun at noon, in degrees anticlockwise from +x."),
        stored!(sun_colour: Colour, "The sun's colour at noon."),
        stored!(sun_strength: STRENGTH, "1 is a usual sun."),
        stored!(sky_colour: Colour, "The sky's colour overhead, at noon."),
        stored!(fog_colour: Colour, "The colour of the horizon and the fog, at noon."),
        stored!(fog_distance: number(limits::AMOUNT), "How far one sees, in metres; 0 for no fog."),
        stored!(cloud: SHARE, "How much of the sky is cloud."),
        stored!(weather: WEATHER, "What the sky does."),
        stored!(sky_picture: PICTURE, "Repeats across a ceiling far above, in place of the sky's colour and cloud."),
        stored!(horizon_picture: PICTURE, "Runs once around the horizon, and is clear where the sky shows."),
        stored!(music: File(SOUNDS), "What plays everywhere."),
    ];
}

impl Fields for Group {
    const ROWS: &[Row<Self>] = &[stored!(name: Text, "Its name.")];
}
