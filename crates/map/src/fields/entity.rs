//! The fields of entities.

use chicane_scene::{
    FieldType::{Colour, File, Link, Links, Text},
    Kind,
};

use super::{stored::ACTIVATION, *};
use crate::source::{Entity, Purpose};

/// The pattern of an entity of one of these sorts, which binds one of its values.
macro_rules! of {
    ($name:ident: $($sort:ident)*) => {
        Entity { purpose: $(Purpose::$sort { $name, .. })|*, .. }
    };
}

#[rustfmt::skip]
impl Fields for Entity {
    const ROWS: &[Row<Self>] = &[
        stored!(name: Text, "Its name, which may be empty."),
        stored!(position: POSITION, "Where it stands; for a box or gate, the middle of its underside."),
        stored!(angles: ANGLES, "Its turn about x, then y, then z, in degrees. Its own +x is ahead."),
        stored!(size in of!(size: Trigger Teleporter Pad RepairZone Secret SoundZone), SIZE, "The box that it fills."),
        stored!(width in of!(width: Gate), LENGTH, "How wide the gate is."),
        stored!(height in of!(height: Gate), LENGTH, "How high the gate is."),
        stored!(by in of!(by: Trigger), ACTIVATION, "What sets the trigger off."),
        stored!(targets in of!(targets: Trigger Other), Links(Kind::Entity), "The entities that the trigger sets off."),
        stored!(to in of!(to: Teleporter), Link(Kind::Entity), "The entity that the teleporter leads to."),
        stored!(velocity in of!(velocity: Pad), POSITION, "How the pad throws, along its own axes, in units a second."),
        stored!(model in of!(model: Prop), Link(Kind::Model), "The prop's model."),
        stored!(scale in of!(scale: Prop), number(limits::SCALE), "1 is the model's own size."),
        stored!(colour in of!(colour: Light), Colour, "The light's colour."),
        stored!(radius in of!(radius: Light), LENGTH, "How far the light reaches."),
        stored!(strength in of!(strength: Light), STRENGTH, "How bright the light is at its middle."),
        stored!(item in of!(item: Bonus), Text, "What the bonus gives, in a game's own word."),
        stored!(amount in of!(amount: Bonus), number(limits::COORDINATE), "How much of it."),
        stored!(sound in of!(sound: SoundZone), File(SOUNDS), "What plays in the zone."),
        stored!(volume in of!(volume: SoundZone), SHARE, "How loudly."),
        stored!(class in of!(class: Other), Text, "What a game calls its sort."),
        Row::new(
            Field::new("inline_model", integer(0.0..=u32::MAX as f64), "The model of the level that is its exact shape, or 0. Turning or sizing a trigger or gate makes a plain box of it.").read_only(),
            |entity| {
                let of_other = matches!(entity.purpose, Purpose::Other { .. }).then_some(0);
                entity.inline.map(|it| it.model).or(of_other).map(Value::from)
            },
            |_, _| Ok(()),
        ),
        stored!(keys: Text, "What else a game knows of it, as key = value with commas between."),
        stored!(group: Link(Kind::Group), "The group that it is in."),
    ];
}
