//! An imported level keeps its BSP.

use std::sync::{Arc, LazyLock};

use chicane_convert::ExportError;
use chicane_map::source::{Checkpoint, Route};

use super::*;

/// With bytes after its lumps, as other compilers leave them.
static LEVEL: LazyLock<Vec<u8>> = LazyLock::new(|| {
    let mut source = floor();
    for step in (0..8).map(f64::from) {
        add_box(
            &mut source,
            [step * 60.0 - 250.0, 90.0, 0.0],
            [step * 60.0 - 220.0, 150.0, 40.0],
        );
    }
    [&exported(&source, "test.bsp").files[0].1, &b"a banner"[..]].concat()
});

fn add_route(source: &mut Source) -> u32 {
    let (width, height) = (200.0, 100.0);
    let [start, stop] = [50.0, 200.0].map(|x| {
        Some(add_entity(
            source,
            [x, 0.0, 0.0],
            Purpose::Gate { width, height },
        ))
    });
    source.add_route(Route {
        start,
        stop,
        ..Route::default()
    })
}

#[test]
fn unedited_it_goes_byte_for_byte_whatever_its_looks() {
    let mut source = imported(&LEVEL);
    for material in source.materials.values_mut() {
        Arc::make_mut(material).colour = [200, 30, 30];
    }
    let (colour, radius, strength) = ([255; 3], 100.0, 1.0);
    let lamp = add_entity(
        &mut source,
        [0.0; 3],
        Purpose::Light {
            colour,
            radius,
            strength,
        },
    );
    assert!(exported(&source, "other.bsp").files[0].1 == *LEVEL);
    let packed = exported(&source, "other.pk3");
    assert!(
        archive(&packed.files[0].1)
            .read("maps/other.bsp")
            .unwrap()
            .unwrap()
            == *LEVEL
    );
    assert_says(&packed.lost, &["baked light", &format!("entity:{lamp}")]);
    let refusal = export(&Map::new(&source).unwrap(), "other.map".as_ref());
    assert!(matches!(refusal, Err(ExportError::LevelAsSource)));
}

#[test]
fn timers_are_added_after_all_that_it_has() {
    let (mut source, old) = (imported(&LEVEL), Bsp::read(&LEVEL).unwrap());
    let route = add_route(&mut source);
    let gate = source.routes[&route].start.unwrap();
    Arc::make_mut(source.routes.get_mut(&route).unwrap()).checkpoints = vec![Checkpoint::at(gate)];
    let exported = exported(&source, "test.bsp");
    assert_says(&exported.lost, &["route:0", "checkpoints"]);
    let new = Bsp::read(&exported.files[0].1).unwrap();
    assert!(new.nodes == old.nodes && new.leaves == old.leaves && new.surfaces == old.surfaces);
    assert!(new.lightmaps == old.lightmaps && new.light_grid == old.light_grid);
    assert!(new.planes.starts_with(&old.planes) && new.brushes.starts_with(&old.brushes));
    assert!(new.models.starts_with(&old.models) && new.models.len() == old.models.len() + 2);
    let (start, triggers) = (
        &of_class(&new, "ut_jumpstart")[0],
        of_class(&new, "trigger_multiple"),
    );
    let trigger = triggers
        .iter()
        .find(|it| it.get("target") == start.get("targetname"));
    let model = trigger.unwrap().get("model").unwrap()[1..].parse().unwrap();
    assert_ne!(
        Tracer::new(&new.hull())
            .unwrap()
            .contents([50.0, 0.0, 50.0], model),
        0
    );
}

#[test]
fn an_added_piece_is_solid_and_lit_and_the_rest_traces_as_before() {
    let (mut source, old) = (imported(&LEVEL), Bsp::read(&LEVEL).unwrap());
    add_route(&mut source);
    let mut pool = block([-200.0, -200.0, 0.0], [200.0, -100.0, 64.0]);
    pool.contents = chicane_map::source::Contents::Trigger;
    source.add_piece(Shape::Box(pool).into());
    let triggered = Tracer::new(&compiled(&source).hull()).unwrap();
    for (query, trace) in traces(&old.hull(), 1, 2000) {
        if query.mask & contents::TRIGGER == 0 {
            assert_same_bits(&triggered.trace(&query), &trace);
        }
    }

    add_box(&mut source, [-200.0, -200.0, 0.0], [200.0, -100.0, 64.0]);
    let new = compiled(&source);
    assert!(new.nodes == old.nodes && new.lightmaps.starts_with(&old.lightmaps));
    let down = ray([0.0, -150.0, 100.0], [0.0, -150.0, 0.0]);
    assert_eq!(
        Tracer::new(&new.hull()).unwrap().trace(&down).end[2],
        64.125
    );
    assert!(new.hull() == hull(&source));
    let added = &new.models[0].surfaces.of(&new.surfaces)[old.surfaces.len()..];
    let top = added.iter().find(|it| it.normal[2] == 1.0).unwrap();
    assert!(
        top.vertices
            .of(&new.vertices)
            .iter()
            .all(|it| it.color[1] > 50)
    );
}

#[test]
fn a_model_that_the_level_lacks_is_not_handed_to_the_game() {
    let frozen = include_bytes!("../../../map/tests/map/fixtures/version-3-game.chicane");
    let mut source = chicane_map::package::unpack(frozen)
        .unwrap()
        .source()
        .clone();
    let entity = Arc::make_mut(source.entities.get_mut(&9).unwrap());
    entity.inline.as_mut().unwrap().model = 7;
    let refusal = export(&Map::new(&source).unwrap(), "test.bsp".as_ref()).unwrap_err();
    assert_says(&[refusal.to_string()], &["entity:9", "*7"]);
}
