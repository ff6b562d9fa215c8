//! Raise, smooth, flatten and paint light.

use chicane_pod::{Track, Variant};
use chicane_scene::{Area, Content, DVec3, Edit, Id};

use crate::common::*;

/// A brush on the bump in the road, where two sectors meet under the overpass.
fn on_the_bump() -> Area {
    Area::around(DVec3::new(90.0, 0.0, 4.0), 35.0)
}

/// The heights of the tunnel's section at the seam, on which both sectors must agree.
fn seam(track: &Track) -> [f64; 5] {
    [0, 1, 2, 3, 4].map(|point| {
        let here = position(track, Id::Vertex(1, point));
        assert_eq!(position(track, Id::Vertex(0, 15 + point)), here);
        here.z
    })
}

fn overpass_stays(track: &Track) -> bool {
    let positions = &track.read_scene().sectors[2].positions;
    positions.iter().all(|position| position.z == 55.0)
}

#[test]
fn raising_lifts_the_roof_with_the_road_and_leaves_the_overpass() {
    let area = on_the_bump();
    let raised = edited(&track(), &Edit::Raise { area, height: 6.0 });
    let [edge, middle, _, roof, _] = seam(&raised);
    let t: f64 = 10.0 / 35.0;
    assert!((edge - 4.0 - 6.0 * (1.0 - 3.0 * t * t + 2.0 * t * t * t)).abs() < 1e-5);
    assert_eq!((middle, roof), (10.0, edge + 10.0));
    assert!(overpass_stays(&raised));

    let area = Area { z: None, ..area };
    assert!(!overpass_stays(&edited(
        &track(),
        &Edit::Raise { area, height: 6.0 }
    )));
    assert!(refusal(&track(), &Edit::Raise { area, height: 4e4 }).contains("out of range"));
}

#[test]
fn a_brush_finds_a_sector_whose_stored_bounds_are_wrong() {
    let bounds = find(&words(&[
        80 << 16,
        -40 << 16,
        55 << 16,
        100 << 16,
        20 << 16,
    ]));
    let track = Track::read(&spliced(bounds, 24, &[0; 24]), None).unwrap();
    let area = Area::column(100.0, 20.0, 5.0);
    let raised = edited(&track, &Edit::Raise { area, height: 1.0 });
    assert_eq!(
        numbers(&raised, Id::Sector(2), "bounds_max"),
        [100.0, 20.0, 56.0]
    );
}

#[test]
fn smoothing_and_flattening_keep_the_tunnel_its_height() {
    let (area, strength, height) = (on_the_bump(), 0.5, -2.0);
    let flatten = Edit::Flatten {
        area,
        height,
        strength,
    };
    // BL7 has no flags to tell the road by.
    for variant in [Variant::Bl4, Variant::Bl7] {
        for (edit, heights) in [
            (Edit::Smooth { area, strength }, 0.0..1.5),
            (flatten.clone(), -2.0..-1.99),
        ] {
            let after = edited(&open(variant), &Edit::All(vec![edit; 20]));
            let [left, middle, right, right_roof, left_roof] = seam(&after);
            assert!(heights.contains(&middle), "{middle} is not in {heights:?}");
            assert_eq!([left_roof - left, right_roof - right], [10.0; 2]);
            assert_eq!(position(&after, Id::Vertex(0, 6)).z, 0.0);
            assert!(overpass_stays(&after));
            assert_no_new_cracks(&track(), &after);
        }
    }
}

#[test]
fn smoothing_leaves_level_ground_alone() {
    let area = Area::around(DVec3::ZERO, 35.0);
    assert!(
        track()
            .plan(&Edit::Smooth {
                area,
                strength: 1.0
            })
            .unwrap()
            .is_empty()
    );
}

#[test]
fn painted_light_fades_outwards_and_stays_in_range() {
    let area = on_the_bump();
    for (amount, expected) in [
        (20.0, [84.0, 84.0, 80.0]),
        (-1e9, [0.0; 3]),
        (1e9, [127.0; 3]),
    ] {
        let painted = edited(&track(), &Edit::PaintLight { area, amount });
        let light = |id| numbers(&painted, id, "light")[0];
        assert_eq!(
            [Id::Vertex(0, 16), Id::Vertex(1, 1), Id::Vertex(1, 0)].map(light),
            expected
        );
        assert_eq!([Id::Vertex(0, 0), Id::Vertex(2, 2)].map(light), [64.0; 2]);
    }
}
