//! POD tracks as maps, and back.

use std::{collections::BTreeSet, fs, sync::Arc};

use chicane_convert::{export, to_map};
use chicane_map::package;
use chicane_pod::{Track, Variant};
use chicane_scene::{Content, Kind, Scene};

use crate::build::*;

/// The map is lapped, and so is the track that it compiles to.
fn assert_round_trip(track: &Track) {
    let (before, map) = (track.read_scene(), to_map(track).unwrap().map);
    let seconds = lap(&before, 0);
    assert!((lap(&map.read_scene(), 0) / seconds - 1.0).abs() < 0.05);
    let (_, again, after) = compiled(map.source(), Variant::Bl4);
    assert_clean(&again, &after);
    for way in 0..2 {
        assert!((lap(&after, way) / seconds - 1.0).abs() < 0.15);
    }
    let surfaces = |scene: &Scene| {
        let faces = scene.sectors.iter().flat_map(|it| &it.faces);
        BTreeSet::from_iter(faces.map(|it| (it.collision as u8, it.surface, it.drawn)))
    };
    assert_eq!(surfaces(&after), surfaces(&before));
    assert!(faces(&after).abs_diff(faces(&before)) < faces(&before) / 10);
    for kind in [
        Kind::Page,
        Kind::Prop,
        Kind::Light,
        Kind::RepairZone,
        Kind::Sound,
    ] {
        assert_eq!(again.ids(kind).len(), track.ids(kind).len(), "{kind:?}");
    }
}

#[test]
fn a_track_becomes_a_map_and_a_track_again() {
    let mut source = EIGHT.clone();
    let grass = source.materials.get_mut(&material("grass").unwrap());
    Arc::make_mut(grass.unwrap()).name = "grass, surface 9".into();
    let (_, track, scene) = compiled(&source, Variant::Bl4);
    assert!(
        scene
            .sectors
            .iter()
            .flat_map(|it| &it.faces)
            .any(|it| it.surface == 9)
    );
    assert_round_trip(&track);

    let exported = export(&track, "a.Chicane".as_ref()).unwrap();
    assert!(exported.lost.join("").contains("rivals"));
    let map = package::unpack(&exported.files[0].1).unwrap();
    assert_eq!(map.source().identity.name, "FIGUREOF");
    assert_eq!(map.source().routes[&0].checkpoints.len(), 3);
}

#[test]
#[ignore = "needs CHICANE_SAMPLES"]
fn every_sample_becomes_a_map_that_compiles() {
    let mut count = 0;
    for entry in fs::read_dir(variable("CHICANE_SAMPLES").join("pod")).unwrap() {
        let path = entry.unwrap().path();
        let Ok(track) = Track::read(&fs::read(&path).unwrap(), None) else {
            continue;
        };
        match path.ends_with("EIGHT.BL4") {
            true => assert_round_trip(&track),
            false => {
                assert!(faces(&compiled(to_map(&track).unwrap().map.source(), Variant::Bl4).2) > 0)
            }
        }
        count += 1;
    }
    assert!(count >= 12);
}
