//! The fields of routes.

use chicane_scene::{
    FieldType::{Bool, Colour, Link, Links, Text},
    Kind, Medals,
};

use super::*;
use crate::source::{Checkpoint, Route};

const ENTITY: FieldType = Link(Kind::Entity);
const GATES: FieldType = Links(Kind::Entity);
const TIME: FieldType = number(limits::AMOUNT);

macro_rules! medal {
    ($name:ident) => {
        Route {
            medals: Medals { $name, .. },
            ..
        }
    };
}

#[rustfmt::skip]
impl Fields for Route {
    const ROWS: &[Row<Self>] = &[
        stored!(name: Text, "Its name."),
        stored!(colour: Colour, "The colour that it is shown in."),
        stored!(spawn: ENTITY, "The spawn that it begins at. With none, the nearest to its start."),
        stored!(start: ENTITY, "The gate that starts the clock."),
        stored!(stop: ENTITY, "The gate that stops it. A circuit's is its start."),
        Row::new(
            Field::new("checkpoints", GATES, "The gates between them, in order."),
            |route| gates(route, |_| true),
            set_checkpoints,
        ),
        Row::new(
            Field::new("optional", GATES, "The checkpoints that may be missed."),
            |route| gates(route, |it| !it.required),
            |route, value| mark(route, value, |it, is_listed| it.required = !is_listed),
        ),
        Row::new(
            Field::new("stages", GATES, "The checkpoints that end a stage."),
            |route| gates(route, |it| it.ends_stage),
            |route, value| mark(route, value, |it, is_listed| it.ends_stage = is_listed),
        ),
        stored!(cancels: GATES, "The gates that end a run with no time."),
        stored!(in_order: Bool, "Whether the checkpoints must be passed in order."),
        stored!(tier: integer(limits::COUNT), "How hard it is, from 1."),
        stored!(finished in medal!(finished), TIME, "The most seconds that count as finishing; 0 for any."),
        stored!(bronze in medal!(bronze), TIME, "The most seconds for bronze; 0 for no such medal."),
        stored!(silver in medal!(silver), TIME, "The most seconds for silver; 0 for no such medal."),
        stored!(gold in medal!(gold), TIME, "The most seconds for gold; 0 for no such medal."),
        stored!(author in medal!(author), TIME, "The author's time in seconds; 0 for none."),
        stored!(line: POINTS, "The x, y and z of each point of the way to drive it. With none, that is found along the roads."),
        stored!(keys: Text, "What else a game knows of it, as key = value with commas between."),
    ];
}

fn gates(route: &Route, is_listed: fn(&Checkpoint) -> bool) -> Option<Value> {
    let listed = route.checkpoints.iter().filter(|it| is_listed(it));
    Some(Vec::from_iter(listed.map(|it| it.gate)).show(GATES))
}

fn listed(value: &Value) -> Result<Vec<u32>, String> {
    let mut gates = Vec::new();
    gates.store(value).map(|()| gates)
}

/// A gate that stays a checkpoint stays as optional as it was.
fn set_checkpoints(route: &mut Route, value: &Value) -> Result<(), String> {
    let checkpoint = |gate| {
        let known = route.checkpoints.iter().find(|it| it.gate == gate);
        known.copied().unwrap_or(Checkpoint::at(gate))
    };
    route.checkpoints = listed(value)?.into_iter().map(checkpoint).collect();
    Ok(())
}

fn mark(route: &mut Route, value: &Value, set: fn(&mut Checkpoint, bool)) -> Result<(), String> {
    let gates = listed(value)?;
    let is_checkpoint = |gate: u32| route.checkpoints.iter().any(|it| it.gate == gate);
    if let Some(gate) = gates.iter().find(|&&gate| !is_checkpoint(gate)) {
        return Err(format!("entity:{gate} is not one of its checkpoints"));
    }
    for checkpoint in &mut route.checkpoints {
        set(checkpoint, gates.contains(&checkpoint.gate));
    }
    Ok(())
}
