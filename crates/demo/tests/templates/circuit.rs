//! The demo's land was shaped to its road, and must still fit when roads compile differently.

use chicane_map::compile::road::{Spline, Station};
use chicane_scene::{DVec3, Hit, Id, Picker, Ray};

use super::*;

const CIRCUIT: u32 = 0;
const PIT_LANE: u32 = 1;
const LAND: u32 = 2;

static PICKER: LazyLock<Picker> = LazyLock::new(|| Picker::new(&SCENE));

/// The piece that a ray meets first, and how far away it is. From above, that must face it.
fn cast(origin: DVec3, direction: DVec3) -> Option<(u32, f64)> {
    let is_face = |hit: &Hit| matches!(hit.id, Id::Face(..)) && hit.face.drawn;
    let hit = PICKER.cast(&SCENE, Ray { origin, direction }, is_face)?;
    let Id::Face(piece, _) = hit.id else {
        return None;
    };
    let is_back = !hit.front && direction == DVec3::NEG_Z;
    assert!(!is_back, "the back of {} shows from {origin}", hit.id);
    Some((piece, hit.distance))
}

fn stations(road: u32) -> impl Iterator<Item = Station> {
    let spline = Spline::of(MAP.source(), road).unwrap();
    (0..spline.length() as u32 / 2).map(move |step| spline.at(f64::from(step) * 2.0 + 0.3))
}

#[test]
fn it_is_made_of_every_family_of_pieces() {
    let source = MAP.source();
    for sort in ["road", "box", "ramp", "cylinder", "quarter-pipe", "mesh"] {
        assert!(source.pieces.values().any(|it| it.sort() == sort), "{sort}");
    }
    let lane = source.pieces[&PIT_LANE].road().unwrap();
    assert_eq!([lane.forks_from, lane.joins], [Some(CIRCUIT); 2]);
    assert!(source.files.contains_key(&source.identity.previews[0]));
}

#[test]
fn nothing_pokes_through_the_roads_or_hangs_low_over_them() {
    for station in stations(CIRCUIT).chain(stations(PIT_LANE)) {
        for share in [-0.45, -0.2, 0.0, 0.2, 0.45] {
            let above = station.position + station.left * share * station.width + station.up * 3.0;
            let (piece, depth) = cast(above, -station.up).unwrap();
            assert!(
                piece != LAND && (2.7..3.2).contains(&depth),
                "piece {piece} at {above}"
            );
            let ahead = cast(above, station.ahead);
            assert!(
                share != 0.0 || ahead.is_none_or(|it| it.1 > 2.0),
                "blocked at {above}"
            );
        }
    }
}

#[test]
fn the_land_has_no_holes() {
    for (x, y) in (-80..80).flat_map(|x| (-60..60).map(move |y| (x, y))) {
        let above = DVec3::new(f64::from(x) * 8.01, f64::from(y) * 8.03, 500.0);
        assert!(cast(above, DVec3::NEG_Z).is_some(), "a hole under {above}");
    }
}

#[test]
fn the_road_passes_through_a_hill_and_under_itself() {
    let (mut buried, mut bridged) = (0, 0);
    for Station { position, .. } in stations(CIRCUIT) {
        let (piece, depth) = cast(position.with_z(500.0), DVec3::NEG_Z).unwrap();
        buried += usize::from(piece == LAND && 500.0 - depth > position.z + 25.0);
        let over = cast(position + DVec3::Z, DVec3::Z);
        bridged += usize::from(over.is_some_and(|it| it.0 == CIRCUIT && it.1 > 25.0));
    }
    assert!(buried >= 25 && bridged >= 4, "{buried} and {bridged}");
}
