//! Profiles, the land and height maps.

use std::{collections::BTreeSet, io::Cursor};

use chicane_scene::DVec2;
use chicane_terrain::{Biome, Blueprint, GenerateError, HeightMap, Land, Pins, Profile};
use image::{DynamicImage, GrayImage, ImageFormat};

const FROZEN: &str = include_str!("../fixtures/profile-1.ron");

fn land(size: u32, seed: u64) -> Land {
    Land::new(&Profile::sized(size), seed, &Pins::default()).unwrap()
}

fn grid(land: &Land) -> impl Iterator<Item = (f64, f64)> {
    let cell = land.size() / 64.0;
    (0..64 * 64).map(move |it| (f64::from(it % 64) * cell, f64::from(it / 64) * cell))
}

fn png(picture: impl Into<DynamicImage>) -> Vec<u8> {
    let mut file = Cursor::new(Vec::new());
    (picture.into().write_to(&mut file, ImageFormat::Png)).unwrap();
    file.into_inner()
}

/// If this fails, saved maps have changed shape: keep the old generator, and add a version.
#[test]
fn version_1_of_the_land_is_frozen() {
    let mut bytes = Vec::new();
    for (profile, seed) in [(FROZEN, 1), ("()", u64::MAX)] {
        let land = Land::new(&Profile::from_ron(profile).unwrap(), seed, &Pins::default()).unwrap();
        for sample in grid(&land).map(|(x, y)| land.sample(x, y)) {
            let numbers = [sample.height, sample.sea_level, sample.temperature];
            bytes.extend(numbers.into_iter().flat_map(f64::to_le_bytes));
            bytes.extend(format!("{:?}", sample.biome).bytes());
        }
    }
    assert_eq!(Land::VERSION, 1);
    assert_eq!(
        chicane_scene::hash(&bytes),
        "11cce45b90cdbf1de4363e39834c542498f7e4c841c591043045c2d88576d877"
    );
}

#[test]
fn a_profile_reads_however_it_was_saved() {
    let profile = Profile::from_ron(FROZEN).unwrap();
    let values = Vec::from_iter(profile.ranges().into_iter().map(|it| it.1));
    let expected = [
        2048.0, 500.0, 0.21, 0.9, 1.1, 0.05, 380.0, 700.0, 7.0, 18.0, 35.0, 0.1, 25.0, 9.0,
    ];
    assert_eq!(values, expected);
    let windows = format!("\u{feff}{}", FROZEN.replace('\n', " \r\n\r\n"));
    for text in [
        windows,
        FROZEN.replace('\n', "\r"),
        ron::to_string(&profile).unwrap(),
    ] {
        assert_eq!(Profile::from_ron(&text).as_ref(), Ok(&profile));
    }
    assert_eq!(Profile::preset("Huge"), Some(Profile::default()));
}

#[test]
fn a_profile_that_cannot_work_is_refused_with_the_reason() {
    let (long, deep) = (" ".repeat(70_000), format!("(a: {}", "[".repeat(60_000)));
    for (text, reason) in [
        ("(size: 8193)", "too large"),
        ("(size: 511)", "too small"),
        ("(relief: NaN)", "no number"),
        ("(version: 2, lava: 1)", "version 2"),
        ("(lava: 1)", "lava"),
        ("", "it is empty"),
        (&long, "longer"),
        (&deep, "not a profile"),
    ] {
        let message = Profile::from_ron(text).unwrap_err().to_string();
        assert!(message.contains(reason), "{message}");
    }
    let flooded = Profile::from_ron("(size: 512, sea: 0.9)").unwrap();
    let result = Blueprint::new(&Land::new(&flooded, 0, &Pins::default()).unwrap());
    assert!(matches!(result, Err(GenerateError::AllSea { .. })));
}

#[test]
fn features_scale_with_the_size() {
    let (small, large) = (land(512, 4), land(8192, 4));
    for (x, y) in grid(&small) {
        let (a, b) = (small.sample(x, y), large.sample(16.0 * x, 16.0 * y));
        assert_eq!((16.0 * a.height, a.biome), (b.height, b.biome));
    }
}

#[test]
fn the_north_is_cold_with_a_low_sea_and_a_crater() {
    for land in (0..6).map(|seed| land(4096, seed)) {
        let (north, south) = (land.sample(2048.0, 4090.0), land.sample(2048.0, 5.0));
        assert!(north.temperature < 0.2 && south.temperature > 0.8);
        assert!(north.sea_level < south.sea_level - 5.0);
        let biomes = BTreeSet::from_iter(grid(&land).map(|(x, y)| land.sample(x, y).biome));
        assert!(biomes.len() >= 10 && biomes.contains(&Biome::Wasteland));
        let DVec2 { x, y } = land.crater().position;
        assert!(y > 2400.0 && land.crater().radius == 400.0);
        assert!(land.height(x, y - 140.0) < land.sea_level(x, y));
        assert!(land.height(x, y - 400.0) > land.height(x, y - 140.0) + 15.0);
    }
}

#[test]
fn a_height_map_brings_the_land_back() {
    let land = land(512, 2);
    let map = HeightMap::of(&land, 128);
    let file = map.to_png().unwrap();
    assert!(
        image::load_from_memory(&file)
            .unwrap()
            .as_luma16()
            .is_some()
    );
    assert_eq!(HeightMap::from_png(&file).as_ref(), Ok(&map));
    let copy = Land::with_height_map(land.profile(), 77, &Pins::default(), Some(map)).unwrap();
    for (x, y) in grid(&land).map(|(x, y)| (x + 2.0, y + 2.0)) {
        assert!((copy.height(x, y) - land.height(x, y)).abs() <= land.relief() / 65535.0);
    }
}

#[test]
fn the_top_of_a_picture_is_north_and_white_is_the_relief() {
    let file = png(GrayImage::from_raw(2, 2, vec![255, 0, 0, 0]).unwrap());
    let map = HeightMap::from_png(&file).ok();
    let land = Land::with_height_map(&Profile::sized(4096), 0, &Pins::default(), map).unwrap();
    let places = [(-9.0, 5000.0), (2048.0, 2048.0), (0.0, 0.0)];
    assert_eq!(places.map(|(x, y)| land.height(x, y)), [400.0, 100.0, 0.0]);
}

#[test]
fn what_is_no_height_map_is_refused() {
    let file = png(GrayImage::new(8, 8));
    for length in 0..file.len() - 20 {
        assert!(HeightMap::from_png(&file[..length]).is_err());
    }
    for (width, height) in [(8, 4), (1, 1)] {
        let error = HeightMap::from_png(&png(GrayImage::new(width, height))).unwrap_err();
        assert!(error.to_string().contains("square"));
    }
}
