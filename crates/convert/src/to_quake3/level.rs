//! The solid part of what the compiler is given.

use chicane_quake3::compile::{Brush, Patch, Plan, Shapes};

use super::{
    looks::Looks,
    solids::Solid,
    world::{Body, World},
};

pub(super) fn plan(world: &World, looks: &mut Looks) -> Plan {
    let mut shapes = |body: &Body| {
        let brushes = body.solids.brushes.iter().filter(|it| !it.is_air());
        let brushes = Vec::from_iter(brushes.map(|solid: &Solid| Brush {
            shape: solid.bevelled.clone(),
            shaders: solid.looks.iter().map(|&it| looks.number(it)).collect(),
            is_opaque: solid.is_opaque() && !solid.is_detail,
        }));
        let patches = body.solids.patches.iter().map(|(look, patch)| Patch {
            finish: looks.finish(*look),
            ..patch.clone()
        });
        Shapes {
            origin: body.origin,
            brushes,
            patches: patches.collect(),
            sheets: Vec::new(),
        }
    };
    Plan {
        entities: world.entities.iter().map(|it| it.1.clone()).collect(),
        world: shapes(&world.bodies[0]),
        models: world.bodies[1..].iter().map(shapes).collect(),
        shaders: looks.records(),
    }
}
