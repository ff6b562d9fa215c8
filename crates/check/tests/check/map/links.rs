use std::sync::Arc;

use super::*;

const RULE: &str = "dangling-link";
const SIZE: DVec3 = DVec3::ONE;

#[test]
fn an_entity_that_links_to_nothing() {
    let (id, at) = (Id::Entity(1), DVec3::ZERO);
    let trigger = Purpose::Trigger {
        size: SIZE,
        by: Activation::Shot,
        targets: vec![77, 0],
    };
    let broken = yard().standing(trigger, at);
    let problem = broken.has(RULE, Error, id, "`targets` names entity:77");
    let mended = broken.edit(problem.fix.unwrap().edit);
    assert_eq!(mended.0.source().entities[&1].purpose.links(), [0]);
    let teleporter = |to| yard().standing(Purpose::Teleporter { size: SIZE, to }, at);
    let fix = teleporter(Some(9))
        .has(RULE, Error, id, "entity:9")
        .fix
        .unwrap();
    (teleporter(Some(9)).edit(fix.edit)).has(RULE, Warning, id, "leads nowhere");
    let prop = Purpose::Prop {
        model: 4,
        scale: 1.0,
    };
    yard().standing(prop, at).mends(RULE, Error, id, "model:4");
}

#[test]
fn a_route_whose_gate_is_gone() {
    let broken = circuit().changed(|source| _ = source.entities.remove(&2));
    broken.mends(RULE, Error, ROUTE, "`checkpoints` names entity:2");
}

#[test]
fn a_piece_that_links_to_nothing() {
    let with = |change: fn(&mut Piece, &mut Road)| {
        circuit().changed(|source| {
            let piece = Arc::make_mut(source.pieces.get_mut(&0).unwrap());
            let mut road = piece.road().unwrap().clone();
            change(piece, &mut road);
            piece.shape = Shape::Road(road);
        })
    };
    with(|_, road| road.joins = Some(5)).mends(RULE, Error, ROAD, "a road piece:5");
    with(|_, road| road.kerb_material = Some(3)).mends(RULE, Error, ROAD, "material:3");
    with(|piece, _| piece.group = Some(2)).mends(RULE, Error, ROAD, "group:2");
    (yard().with(Shape::Mesh(Placed::default()))).mends(RULE, Error, Id::Piece(1), "model:0");
}

#[test]
fn a_file_that_is_missing_or_does_not_decode() {
    let material = Material {
        normal_picture: Some("bumps.png".into()),
        ..Material::default()
    };
    let missing = yard().changed(|source| _ = source.add_material(material));
    (missing.clone()).mends(RULE, Error, Id::Material(0), "the file \"bumps.png\"");
    let file = Arc::from(&b"\x89PNG\r\n\x1a\n and no more"[..]);
    let damaged = missing.changed(|source| _ = source.files.insert("bumps.png".into(), file));
    damaged.mends("bad-picture", Error, Id::Material(0), "damaged");
    let silent = yard().changed(|source| source.environment.music = Some("a.ogg".into()));
    silent.mends(RULE, Error, Id::Environment, "a.ogg");
    let shapeless = yard().changed(|source| _ = source.add_model(Model::default()));
    shapeless.has(RULE, Error, Id::Model(0), "`geometry`");
}

#[test]
fn an_entity_shaped_by_a_model_that_the_level_lacks() {
    let frozen = include_bytes!("../../../../map/tests/map/fixtures/version-3-game.chicane");
    let level = Subject(chicane_map::package::unpack(frozen).unwrap());
    let broken = level.changed(|source| {
        let entity = Arc::make_mut(source.entities.get_mut(&9).unwrap());
        entity.inline.as_mut().unwrap().model = 7;
    });
    broken.mends(RULE, Error, Id::Entity(9), "the model *7");
}
