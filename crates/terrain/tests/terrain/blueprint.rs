//! Cities, roads and the preview.

use std::collections::BTreeSet;

use chicane_scene::DVec2;
use chicane_terrain::{
    Biome, Blueprint, HeightMap, Land, Pins, Profile, Road, Structure, Tier, preview,
};

use crate::promises;

fn pins(crater: Option<[f64; 2]>, cities: &[(usize, [f64; 2])]) -> Pins {
    let mut pins = Pins::default();
    pins.crater = crater.map(DVec2::from);
    pins.cities = cities.iter().map(|it| (it.0, it.1.into())).collect();
    pins
}

/// Land of 1024 m with a relief of 100 m and the sea at 20 m, whose heights `height` gives.
fn drawn(fields: &str, pins: &Pins, height: impl Fn(f64, f64) -> f64 + Sync) -> Land {
    let profile = Profile::from_ron(&format!("(size: 1024, towns: 3, {fields})")).unwrap();
    let map = HeightMap::from_fn(256, |at| height(1024.0 * at.x, 1024.0 * at.y) / 100.0);
    Land::with_height_map(&profile, 0, pins, Some(map)).unwrap()
}

#[track_caller]
fn checked(land: &Land) -> Blueprint {
    let blueprint = Blueprint::new(land).unwrap();
    let name = (land.size(), land.seed());
    assert_eq!(promises::check(land, &blueprint), Ok(()), "{name:?}");
    blueprint
}

fn has(road: &Road, structure: Structure) -> bool {
    road.points.iter().any(|it| it.structure == structure)
}

#[test]
fn every_preset_keeps_the_promises() {
    let mut roads = Vec::new();
    for (seed, name) in (0..).zip(Profile::preset_names()) {
        let land = Land::new(&Profile::preset(name).unwrap(), seed, &Pins::default()).unwrap();
        roads.extend(checked(&land).roads);
    }
    assert_eq!(BTreeSet::from_iter(roads.iter().map(|it| it.tier)).len(), 4);
    roads.retain(|it| it.tier == Tier::Highway);
    assert!(roads.iter().any(|it| has(it, Structure::Bridge)));
    assert!(roads.iter().any(|it| has(it, Structure::Tunnel)));
}

#[test]
fn the_smallest_land_keeps_them_with_roads_of_full_size() {
    for seed in 0..4 {
        checked(&Land::new(&Profile::sized(512), seed, &Pins::default()).unwrap());
    }
}

#[test]
fn lesser_roads_cope_with_a_climb_a_town_in_the_way_and_a_crowded_junction() {
    for (name, seed) in [("small", 7), ("medium", 0), ("large", 145)] {
        checked(&Land::new(&Profile::preset(name).unwrap(), seed, &Pins::default()).unwrap());
    }
}

#[test]
fn the_number_of_threads_changes_nothing() {
    let [one, three] = [1, 3].map(|threads| {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build();
        pool.unwrap().install(|| {
            let land = Land::new(&Profile::sized(768), 5, &Pins::default()).unwrap();
            let blueprint = Blueprint::new(&land).unwrap();
            let picture = preview(&land, &blueprint, 100).rgba;
            (blueprint.cities, blueprint.roads, picture)
        })
    });
    assert!(one == three);
}

/// A plain whose coast runs along x = 100, x = 920, y = 100 and y = 720.
fn plain(x: f64, y: f64) -> f64 {
    match (100.0..920.0).contains(&x) && (100.0..720.0).contains(&y) {
        true => 28.0,
        false => 5.0,
    }
}

/// A plain south of y = 400, with an arm to the north that is west of x = 300.
fn elbow(x: f64, y: f64) -> f64 {
    match y < 400.0 || (x < 300.0 && y < 920.0) {
        true => 28.0,
        false => 5.0,
    }
}

fn capitol(fields: &str, impact: [f64; 2], height: fn(f64, f64) -> f64) -> (DVec2, Biome) {
    let land = drawn(fields, &pins(Some(impact), &[]), height);
    let place = checked(&land).cities[0].position.truncate();
    (place, land.sample(place.x, place.y).biome)
}

#[test]
fn the_capitol_is_first_in_wasteland_on_the_coast() {
    let (place, biome) = capitol("", [512.0, 480.0], plain);
    assert!(biome == Biome::Wasteland && place.y > 630.0, "{place}");
}

#[test]
fn the_capitol_is_second_in_wasteland_inland() {
    let (place, biome) = capitol("wasteland_radius: 560", [512.0, 410.0], plain);
    assert_eq!(biome, Biome::Wasteland);
    assert!((200.0..620.0).contains(&place.y), "{place}");
}

#[test]
fn the_capitol_is_third_at_the_valid_point_nearest_to_the_impact() {
    let (place, biome) = capitol("wasteland_radius: 0", [450.0, 800.0], elbow);
    assert_ne!(biome, Biome::Wasteland);
    assert!(place.distance([300.0, 800.0].into()) < 30.0, "{place}");
}

#[test]
fn the_capitol_is_last_due_south_and_never_on_an_island() {
    let with_islet = |x, y| match DVec2::new(x, y).distance([750.0, 830.0].into()) < 60.0 {
        true => 28.0,
        false => elbow(x, y),
    };
    let (place, _) = capitol("", [750.0, 980.0], with_islet);
    assert!(place.distance([750.0, 400.0].into()) < 20.0, "{place}");
}

#[test]
fn a_ridge_is_bored_and_a_strait_is_bridged() {
    let hubs = [
        (0, [250.0, 750.0]),
        (1, [250.0, 250.0]),
        (2, [600.0, 500.0]),
    ];
    let pins = pins(
        Some([0.0, 1024.0]),
        &[&hubs[..], &[(3, [930.0, 500.0])]].concat(),
    );
    let land = drawn("", &pins, |x, y| match x {
        780.0..840.0 => 5.0,
        _ => 28.0 + (60.0 - (x - 430.0).abs()).max(0.0) + y / 200.0,
    });
    let roads = checked(&land).roads;
    assert!(has(&roads[0], Structure::Tunnel) && !has(&roads[0], Structure::Bridge));
    assert!(has(&roads[1], Structure::Bridge));
}

#[test]
fn pinned_cities_stay_even_in_a_line() {
    let cities = [
        (0, [251.5, 403.0]),
        (1, [760.0, 403.0]),
        (2, [500.0, 403.0]),
        (4, [333.0, 150.0]),
    ];
    let land = drawn("", &pins(None, &cities), plain);
    let blueprint = checked(&land);
    for (number, place) in cities {
        assert_eq!(blueprint.cities[number].position.truncate(), place.into());
    }
    assert_eq!(
        Blueprint::without_roads(&land).unwrap().cities,
        blueprint.cities
    );
}

#[test]
fn a_bad_pin_is_refused_with_the_reason() {
    for (cities, reason) in [
        (&[(1, [50.0, 50.0])][..], "in the sea"),
        (&[(1, [f64::NAN, 50.0])], "from 0 to 1024"),
        (&[(6, [500.0, 500.0])], "from 0 to 5"),
        (&[(0, [500.0, 950.0])], "mainland"),
        (&[(1, [500.0, 500.0]), (2, [505.0, 500.0])], "too near"),
    ] {
        let height = |x, y| if y > 900.0 { 28.0 } else { plain(x, y) };
        let error = Blueprint::new(&drawn("", &pins(None, cities), height)).unwrap_err();
        assert!(error.to_string().contains(reason), "{error}");
    }
}

#[test]
fn the_preview_has_north_at_the_top_and_shows_what_is_there() {
    let land = drawn("", &Pins::default(), elbow);
    let blueprint = checked(&land);
    let picture = preview(&land, &blueprint, 256);
    let colour = |at: DVec2| {
        let index = (255 - at.y as usize / 4) * 256 + at.x as usize / 4;
        <[u8; 3]>::try_from(&picture.rgba[4 * index..][..3]).unwrap()
    };
    let [red, green, blue] = colour([900.0, 650.0].into());
    assert!(blue > green && green > red);
    assert_eq!(
        colour(blueprint.cities[0].position.truncate()),
        [190, 40, 200]
    );
    let highway = &blueprint.highway().unwrap().points;
    let is_red = |[red, green, _]: [u8; 3]| red > 180 && green < 80;
    let drawn = (highway.iter()).filter(|it| is_red(colour(it.position.truncate())));
    assert!(drawn.count() > highway.len() * 3 / 4);
}
