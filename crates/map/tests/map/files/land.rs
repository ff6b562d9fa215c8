//! The frozen map of version 3, which has land, and records of land that are refused.

use chicane_map::package::*;
use chicane_scene::{Bounds, Collision, DVec2};

use super::{folder::fixture, *};

fn frozen_file(name: &str) -> Vec<u8> {
    let folder = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/map/fixtures/");
    std::fs::read(format!("{folder}{name}")).unwrap()
}

#[test]
fn version_3_opens_whole_and_keeps_its_content_hash() {
    let packed = frozen_file("version-3.chicane");
    let (map, manifest) = (unpack(&packed).unwrap(), read_manifest(&*packed).unwrap());
    assert_eq!((manifest.version, map.warnings()), (3, vec![]));
    assert_eq!(
        (map.hash(), source_hash(&map)),
        (manifest.hash, manifest.index.hash)
    );
    let files = fixture("version-3");
    assert!(from_folder(files.clone()).unwrap().buffers() == map.buffers());
    assert!(
        files
            == to_folder(&map)
                .into_iter()
                .map(|it| (it.0, it.1.into()))
                .collect()
    );
}

/// The hash covers only the inputs, so this is what keeps their meaning.
#[test]
fn its_land_keeps_its_shape() {
    let map = unpack(&frozen_file("version-3.chicane")).unwrap();
    let mut found = String::new();
    for (piece, west) in [(0, 100.0), (2, 1100.0)] {
        let land = map.terrain(piece).unwrap();
        for y in [180.0, 250.0, 256.0, 270.0, 330.0] {
            let row = (0..9).map(|it| land.height(DVec2::new(west + 40.0 * f64::from(it), y)));
            found.extend(row.map(|height| format!("{:10.5}", height.unwrap())));
            found += "\n";
        }
    }
    let land = map.terrain(0).unwrap();
    let city = land.mesh(land.chunks_over(Bounds::of([DVec3::new(200.0, 330.0, 0.0)]), 0)[0]);
    let solid = city
        .faces
        .iter()
        .filter(|it| it.collision != Collision::None);
    let (count, top) = (solid.count(), city.bounds.max.z);
    found += &format!("{count} solid faces in the city, up to {top:.5}\n");
    let expected = String::from_utf8(frozen_file("version-3-heights.txt")).unwrap();
    assert!(found == expected.replace('\r', ""), "it is now:\n{found}");
}

fn with_land(fields: &str) -> Result<Map, MapError> {
    let piece = format!("(shape: Terrain({fields}))");
    let buffers = [("next.ron", "(piece: 1)"), ("pieces/0.ron", &piece)];
    Map::from_buffers(buffers.map(|it| (it.0.into(), it.1.as_bytes().into())))
}

#[test]
fn land_that_cannot_work_is_refused_with_the_reason() {
    let strokes = |text: &str, count| format!("strokes: [{}]", format!("{text:?},").repeat(count));
    for (fields, words) in [
        (
            "generator: 2, rivers: 5".into(),
            "version 2 of the generator",
        ),
        ("profile: (size: 100000)".into(), "size is 100000"),
        ("profile: (relief: NaN)".into(), "relief is NaN"),
        ("position: (inf, 0, 0)".into(), "position"),
        ("pins: (crater: (-1, 0))".into(), "the crater"),
        ("cities: [(radius: 1e9)]".into(), "a city's radius"),
        ("materials: {\"moss\": 0}".into(), "no cover moss"),
        (strokes("dig 1 2 3 4", 1), "is not a stroke"),
        (strokes("raise 1 2 3 4 5", 1), "is not a stroke"),
        (strokes("raise 1 NaN 3 4", 1), "stroke 0: NaN"),
        (strokes("raise 1 2 1e30 4", 1), "radius is beyond"),
        (strokes("smooth 1 2 3 7", 1), "stroke 0"),
        (strokes("raise 1 2 3 4", 10_001), "at most 10000 strokes"),
        (strokes("smooth 1 2 3 1", 2100), "too many strokes"),
    ] {
        assert_refused(with_land(&fields), &["pieces/0.ron", words]);
    }
    assert!(with_land(&strokes(" Flatten  1 2 3 4 1 AT 5 6 ", 1)).is_ok());
}

#[test]
fn a_height_map_that_is_missing_is_reported() {
    let map = with_land("height_map: \"gone.png\"").unwrap();
    assert!(map.warnings()[0].contains("gone.png cannot be read"));
    assert!(map.terrain(0).unwrap().height(DVec2::splat(4000.0)) > Some(0.0));
}
