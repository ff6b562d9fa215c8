//! Sky boxes and leaks.

use chicane_collision::trace::surface;
use chicane_map::source::{Brush, Setting};
use chicane_scene::{Bounds, Content, Id};

use super::*;

/// A room that brings its own hull, with a pillar in it and a hole in the +x wall.
fn room(hole: f64) -> Source {
    let mut source = floor();
    (source.rules.settings).insert("sealed".into(), Setting::Bool(true));
    for (min, max) in [
        ([-256.0, -256.0, 128.0], [256.0, 256.0, 144.0]),
        ([-256.0, -272.0, 0.0], [256.0, -256.0, 128.0]),
        ([-256.0, 256.0, 0.0], [256.0, 272.0, 128.0]),
        ([-272.0, -256.0, 0.0], [-256.0, 256.0, 128.0]),
        ([256.0, -256.0, 0.0], [272.0, 100.0, 128.0]),
        ([256.0, 100.0 + hole, 0.0], [272.0, 256.0, 128.0]),
        ([100.0, -50.0, 0.0], [150.0, 180.0, 128.0]),
    ] {
        add_box(&mut source, min, max);
    }
    source
}

fn leak(source: &Source) -> Option<chicane_convert::Leak> {
    chicane_convert::leak(&Map::new(source).unwrap())
}

#[test]
fn an_open_map_gets_a_sky_box_and_says_so() {
    let exported = exported(&floor(), "test.bsp");
    assert_says(&exported.lost, &["sky box"]);
    assert!(exported.warnings.is_empty() && exported.files.len() == 1 && leak(&floor()).is_none());
    let bsp = Bsp::read(&exported.files[0].1).unwrap();
    let tracer = Tracer::new(&bsp.hull()).unwrap();
    for end in [
        [9e3, 0.0, 9.0],
        [0.0, -9e3, 9.0],
        [0.0, 0.0, 9e3],
        [9e3, 0.0, -2e3],
    ] {
        assert_ne!(
            tracer.trace(&ray([0.0, 0.0, 99.0], end)).surface & surface::SKY,
            0
        );
    }
    assert_eq!(of_class(&bsp, "trigger_hurt").len(), 1);
}

#[test]
fn a_sealed_map_gets_no_sky_and_its_outside_is_not_drawn() {
    let exported = exported(&room(0.0), "test.bsp");
    assert!(exported.warnings.is_empty() && exported.files.len() == 1);
    let bsp = Bsp::read(&exported.files[0].1).unwrap();
    assert_eq!((bsp.brushes.len(), bsp.models.len()), (8, 1));
    let is_inside =
        |[x, y, z]: [f32; 3]| x.abs().max(y.abs()) <= 256.0 && (0.0..=128.0).contains(&z);
    assert!(!bsp.vertices.is_empty() && bsp.vertices.iter().all(|it| is_inside(it.position)));
}

#[test]
fn a_leak_is_drawn_from_the_entity_through_the_hole() {
    let source = room(1.0);
    let leak = leak(&source).unwrap();
    assert_eq!(leak.entity, Id::Entity(0));
    assert!(leak.path[0].length() < 32.0 && leak.path.last().unwrap().abs().max_element() >= 272.0);
    let tracer = Tracer::new(&hull(&source)).unwrap();
    for leg in leak.path.windows(2) {
        let [start, end] = [leg[0], leg[1]].map(|it| it.as_vec3());
        let points = (0..=400).map(|it| start.lerp(end, it as f32 / 400.0));
        assert!(
            points
                .map(|it| tracer.contents(it.into(), 0))
                .all(|it| it == 0),
            "{leg:?}"
        );
    }

    for file in ["a.map", "a.bsp"] {
        let exported = exported(&source, file);
        assert_says(&exported.warnings, &["leaks", "a.lin", "entity:0"]);
        let (path, text) = exported.files.last().unwrap();
        let text = String::from_utf8_lossy(text);
        assert_eq!(path.to_str(), Some("a.lin"));
        assert_eq!(text.lines().next(), Some("0 0 25"));
        assert_eq!(text.lines().count(), leak.path.len());
    }
    let map = Map::new(&source).unwrap();
    let problems = chicane_check::check(&map, &map.read_scene());
    assert!(
        problems
            .iter()
            .any(|it| it.rule == "leak" && it.path == leak.path)
    );
}

#[test]
fn only_a_brush_that_is_no_detail_stops_a_leak() {
    for detail in [false, true] {
        let mut source = room(32.0);
        let bounds = Bounds::of([
            DVec3::new(250.0, 90.0, 0.0),
            DVec3::new(260.0, 140.0, 128.0),
        ]);
        let plug = Brush::filling(bounds, None);
        source.add_piece(Shape::Brush(Brush { detail, ..plug }).into());
        assert_eq!(leak(&source).is_some(), detail);
    }
}

#[test]
fn an_entity_outside_leaks_and_one_in_a_wall_does_not() {
    for (x, leaks) in [(120.0, false), (400.0, true)] {
        let mut source = room(0.0);
        let stray = add_entity(&mut source, [x, 0.0, 0.0], Purpose::Spawn);
        assert_eq!(
            leak(&source).map(|it| it.entity),
            leaks.then_some(Id::Entity(stray))
        );
    }
}
