use chicane_map::source::Contents;
use chicane_scene::{Kind, Surface};
use quake_entities::Body;

use super::*;

const SOURCE: &str = include_str!("../../../../tests/fixtures/yard.map");

fn source(text: &str) -> Document {
    open(&[("yard.map", text.as_bytes()), ("yard.pk3", YARD)]).unwrap()
}

#[test]
fn a_source_becomes_pieces_with_their_entities() {
    let mut yard = source(SOURCE);
    assert_eq!(yard.losses(), [""; 0]);
    let sorts = |kind| {
        Vec::from_iter(
            yard.content()
                .ids(kind)
                .into_iter()
                .map(|it| yard.content().sort(it)),
        )
    };
    assert_eq!(
        sorts(Kind::Piece),
        ["brush", "patch", "brush", "brush", "brush"]
    );
    assert_eq!(sorts(Kind::Entity), ["spawn", "gate", "gate", "light"]);
    let all = map(&yard).source();
    let brush = |number: u32| all.pieces[&number].brush().unwrap();
    assert!(brush(2).detail && brush(2).sides[0].surface == Surface::SLICK);
    assert_eq!(
        (brush(3).entity, brush(3).contents),
        (Some(1), Contents::Trigger)
    );
    assert_eq!((all.pieces[&2].group, all.rules.gravity), (Some(0), 20.0));
    assert_eq!(brush(0).shape().volume(), 1024.0 * 512.0 * 16.0);
    // The picture is 8 × 4 pixels, at half a unit each.
    let place = brush(0).sides[5]
        .axes(all)
        .map(|it| it.dot(DVec3::new(8.0, 8.0, 0.0).extend(1.0)));
    assert!((place[0] - 2.0).abs() + (place[1] + 4.0).abs() < 1e-9);

    shift(&mut yard, Id::Entity(1), DVec3::X * 12.0);
    assert_eq!(map(&yard).source().pieces[&3].position(), DVec3::X * -300.0);
    let game = game(&yard);
    assert_eq!(game.list[2].body, Body::Pieces(vec![3]));
    let (world, light) = (&game.list[0].entity, &game.list[4]);
    assert_eq!(
        ["message", "gravity"].map(|it| world.get(it).unwrap()),
        ["The yard", "640"]
    );
    assert!(light.for_compiler && light.entity.get("light") == Some("400"));
}

#[test]
fn a_brush_that_encloses_nothing_is_named() {
    let flat = source(&SOURCE.replace(" -16 )", " 0 )"));
    assert!(flat.losses()[0].contains("brush 0 of entity 0"));
    assert_eq!(map(&flat).source().pieces.len(), 4);
}

#[test]
fn patches_that_stand_for_millions_of_triangles_are_refused() {
    let column = |x: u32| {
        let point = |y: u32| format!("( {x} {y} {} 0 0 ) ", (x + y) % 2 * 9000);
        format!("( {} )", String::from_iter((0..31).map(point)))
    };
    let points = Vec::from_iter((0..31).map(column)).join("\n");
    let patch = format!("{{ patchDef2 {{ a/b ( 31 31 0 0 0 ) ( {points} ) }} }}\n");
    let text = format!("{{ \"classname\" \"worldspawn\"\n{}}}", patch.repeat(20));
    let error = open(&[("wild.map", text.as_bytes())])
        .unwrap_err()
        .to_string();
    assert!(error.contains("triangles in its patches"), "{error}");
}
