//! pk3 archives, with the BSP, entities, shaders and pictures in them.

#![no_main]

use chicane_collision::trace::{Query, Tracer};
use chicane_convert::from_quake3::from_bsp;
use chicane_fuzz::{Dice, exercise, mutate, target};
use chicane_quake3::pk3::Files;

target!(mutate::archive, run);

fn run(input: &[u8]) {
    let mut files = Files::default();
    files.add_bytes("input.pk3", input).ok();
    let bsp = |name| files.read(&format!("maps/{name}.bsp")).ok()?;
    let imported = files.maps().into_iter().find_map(bsp);
    let Some(Ok(mut imported)) = imported.map(|it| from_bsp("input", it.into(), &files)) else {
        return;
    };
    let (tracer, mut dice) = (
        Tracer::new(&imported.map.hull().unwrap()).unwrap(),
        Dice::new(input),
    );
    for _ in 0..8 {
        let [start, end] = [(); 2].map(|()| [(); 3].map(|()| dice.below(1024) as f32 - 512.0));
        let (maxs, model) = (
            [dice.below(3) as f32 * 15.0; 3],
            dice.below(tracer.model_count()) as u32,
        );
        tracer.trace(&Query {
            start,
            end,
            mins: maxs.map(|it| -it),
            maxs,
            mask: !0,
            model,
        });
        tracer.contents(start, model);
    }
    exercise(&mut imported.map, input);
}
