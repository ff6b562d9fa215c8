//! On models that the test makes.

use chicane_scene::tiles::{Boundary, Cell, Side, TileRole};
use chicane_tiles::{
    land::{self, Earthwork},
    road,
};

use super::{apply, breaks, build, finish, named, workshop};

#[test]
fn a_tile_is_known_by_its_shape_and_the_plainest_roads_come_first() {
    let track = workshop::track();
    let tiles = track.tiles().set.tiles.iter();
    let kinds = Vec::from_iter(tiles.map(|it| format!("{} {}", it.name, it.kind)));
    assert_eq!(
        kinds.join(", "),
        "lane straight, bend corner, sweep-a wide-corner, sweep-b wide-corner, \
         sweep-c wide-corner, hill-lane slope, kicker ramp, span bridge, gate start, \
         legs support, bank land, lawn land, knoll land, pond water, hut scenery, nonsense scenery"
    );
}

#[test]
fn land_ways_and_penalties_are_measured() {
    let track = workshop::track();
    let set = &track.tiles().set;
    let tile = |name| set.tile(set.find(name).unwrap());
    assert_eq!(tile("knoll").land.unwrap().corners, [1, 0, 0, 0].map(Some));
    assert!(tile("pond").land.unwrap().water && !tile("hut").land.unwrap().water);
    assert_eq!(
        (tile("span").land, tile("legs").role),
        (None, TileRole::Support)
    );

    let way = &tile("hill-lane").ways[0];
    let top = Boundary::new(Cell::new(0, 0, 1), Side::North);
    assert_eq!(way.ends, [Boundary::new(Cell::ZERO, Side::South), top]);
    assert_eq!(way.path, [[0., -30., 0.].into(), [0., 30., 18.].into()]);
    assert_eq!(way.width, 12.0);
    assert_eq!(
        [tile("lane"), tile("hill-lane")].map(|it| it.penalty_seconds),
        [6.0, 6.3]
    );
}

#[test]
fn a_wide_corner_is_completed_and_its_middle_is_on_the_road() {
    let mut track = workshop::track();
    build(&mut track, "sweep-a");
    let places = ["sweep-c", "sweep-b"].map(|it| named(&track, it).next().unwrap().cell);
    assert_eq!(places, [Cell::new(6, 4, 0), Cell::new(5, 4, 0)]);
    let end = road::cursors(track.tiles())[0].end;
    assert_eq!(end, Boundary::new(places[1], Side::West));
    finish(&mut track);
}

#[test]
fn a_bridge_grows_its_pillars() {
    let mut track = workshop::track();
    build(&mut track, "kicker:up span");
    assert_eq!(
        Vec::from_iter(named(&track, "legs").map(|it| it.cell)),
        [Cell::new(6, 4, 0)]
    );
    assert_eq!(breaks(&track), []);
    finish(&mut track);
}

#[test]
fn a_jump_leaves_a_gap_that_the_game_crosses() {
    for (landing, name) in [("leap+kicker:down", "kicker"), ("drop+lane", "lane")] {
        let mut track = workshop::track();
        build(&mut track, &format!("kicker:up {landing}"));
        assert!(named(&track, "lawn").any(|it| it.cell == Cell::new(6, 4, 0)));
        assert!(named(&track, name).any(|it| it.cell == Cell::new(6, 3, 0)));
        assert_eq!(road::cursors(track.tiles())[0].end.cell, Cell::new(6, 3, 0));
        finish(&mut track);
    }
}

#[test]
fn raised_land_gets_slopes_and_a_road_climbs_it() {
    let mut track = workshop::track();
    let hill = land::reshape(track.tiles(), &[(6, 5), (7, 5)], Earthwork::Raise).unwrap();
    apply(&mut track, &hill);
    assert_eq!(
        ["bank", "knoll"].map(|it| named(&track, it).count()),
        [2, 4]
    );
    let cursor = road::cursors(track.tiles())[0];
    assert!(road::extend(track.tiles(), cursor, "lane").is_err());
    assert!(road::extend(track.tiles(), cursor, "span").is_err());
    build(&mut track, "hill-lane:up");
    finish(&mut track);
}
