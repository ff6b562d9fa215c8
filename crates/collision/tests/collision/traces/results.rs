use chicane_collision::trace::{Hull, Placement, Query, contents};
use glam::Vec3;

use super::{add_brush, plane, player, point, rooted, tracer, yard};

#[test]
fn a_move_stops_an_eighth_short_of_a_brush_and_names_the_side() {
    let yard = tracer(&yard());
    for (query, rest) in [(point as fn(_, _) -> _, -63.875), (player, -39.875)] {
        let trace = yard.trace(&query([-64.0, -64.0, 0.0], [-64.0, -64.0, -128.0]));
        assert_eq!((trace.end[2], trace.fraction), (rest, rest / -128.0));
        assert_eq!(trace.plane, plane([0.0, 0.0, 1.0], -64.0));
        assert_eq!((trace.surface, trace.contents), (6, contents::SOLID));
        assert!(!trace.start_solid && !trace.all_solid);
    }
}

#[test]
fn a_move_may_leave_a_brush_but_not_stay_in_it() {
    let yard = tracer(&yard());
    let out = yard.trace(&point([-9.0, 0.0, -70.0], [-9.0, 0.0, -10.0]));
    assert_eq!(
        (out.start_solid, out.all_solid, out.fraction),
        (true, false, 1.0)
    );
    let within = yard.trace(&point([-9.0, 0.0, -70.0], [9.0, 0.0, -70.0]));
    assert_eq!((within.all_solid, within.end), (true, [-9.0, 0.0, -70.0]));
}

#[test]
fn a_box_that_touches_is_inside_and_has_no_margin() {
    let yard = tracer(&yard());
    let is_inside = |at| yard.trace(&player(at, at)).all_solid;
    assert!(is_inside([-64.0, -64.0, -40.0]) && !is_inside([-64.0, -64.0, -39.99]));
    assert!(is_inside([64.0, 64.0, 87.0]) && !is_inside([64.0, 64.0, 89.0]));
}

#[test]
fn the_mask_picks_what_is_met_and_contents_add_up() {
    let yard = tracer(&yard());
    let dive = point([-200.0, -200.0, 64.0], [-200.0, -200.0, -192.0]);
    assert_eq!(yard.trace(&dive).end[2], -63.875);
    assert_eq!(
        yard.trace(&Query {
            mask: contents::LIQUID,
            ..dive
        })
        .end[2],
        0.125
    );
    for model in [0, 1] {
        let at = |z| yard.contents([-200.0, -200.0, z], model);
        let (water, solid) = (contents::WATER, contents::SOLID);
        assert_eq!(
            [1.0, 0.0, -70.0, -75.0].map(at),
            [0, water, water | solid, solid]
        );
    }
}

#[test]
fn a_patch_is_met_from_its_front_only() {
    let (yard, above, below) = (tracer(&yard()), [60.0, 60.0, 200.0], [60.0, 60.0, -20.0]);
    let down = yard.trace(&point(above, below));
    assert!(
        (60.0..64.0).contains(&down.end[2]) && down.plane.normal[2] > 0.7,
        "{down:?}"
    );
    assert_eq!(down.surface, 0x40);
    let on_crest = yard.trace(&player(above, below));
    assert!((on_crest.end[2] - 88.125).abs() < 0.01, "{on_crest:?}");
    assert_eq!(yard.trace(&point(below, above)).fraction, 1.0);
    assert_eq!(yard.contents([64.0; 3], 0), 0);
}

#[test]
fn a_tie_goes_to_the_brush_that_its_leaf_lists_first() {
    let mut hull = Hull::default();
    for contents in [1, 3] {
        add_brush(&mut hull, [[0.0; 3], [8.0; 3]], &[], contents);
    }
    let (mut hull, query) = (rooted(hull), point([4.0, 4.0, 20.0], [4.0; 3]));
    assert_eq!(tracer(&hull).trace(&query).contents, 1);
    hull.leaf_brushes.reverse();
    assert_eq!(tracer(&hull).trace(&query).contents, 3);
}

#[test]
fn a_placed_model_is_met_where_it_stands() {
    let mut hull = Hull::default();
    add_brush(&mut hull, [[0.0, -8.0, -4.0], [64.0, 8.0, 4.0]], &[], 1);
    let (beam, origin) = (tracer(&rooted(hull)), Vec3::new(1000.0, 2000.0, 500.0));
    // Which way its far end comes to face.
    for (angles, way) in [
        ([0.0; 3], Vec3::X),
        ([0.0, 90.0, 0.0], Vec3::Y),
        ([90.0, 0.0, 0.0], Vec3::NEG_Z),
        ([0.0, 180.0, 45.0], Vec3::NEG_X),
    ] {
        let placement = Placement {
            origin: origin.into(),
            angles,
        };
        let query = point((origin + way * 200.0).into(), origin.into());
        let trace = beam.trace_placed(&Query { model: 1, ..query }, &placement);
        assert!(
            Vec3::from(trace.end).distance(origin + way * 64.125) < 0.01,
            "{trace:?}"
        );
        assert!(Vec3::from(trace.plane.normal).distance(way) < 1e-6);
        assert_eq!(trace.plane.distance, 64.0);
    }
    // A roll of 90° turns its left side up.
    let rolled = Placement {
        origin: [0.0; 3],
        angles: [0.0, 0.0, 90.0],
    };
    let query = Query {
        model: 1,
        ..point([9.0, 0.0, 50.0], [9.0, 0.0, 0.0])
    };
    assert_eq!(beam.trace_placed(&query, &rolled).surface, 4);
}

#[test]
fn a_model_that_does_not_exist_is_empty() {
    let (yard, inside) = (tracer(&yard()), [0.0, 0.0, -70.0]);
    assert_eq!(
        yard.trace(&Query {
            model: 2,
            ..point(inside, inside)
        })
        .fraction,
        1.0
    );
    assert_eq!((yard.contents(inside, 2), yard.model_count()), (0, 2));
}

#[test]
fn threads_share_a_tracer() {
    let yard = tracer(&yard());
    let drop = |x: u8| yard.trace(&player([x.into(), 60.0, 200.0], [x.into(), 60.0, -200.0]));
    let all = || Vec::from_iter((0..200).map(drop));
    std::thread::scope(|scope| {
        for thread in [(); 4].map(|()| scope.spawn(all)) {
            assert_eq!(thread.join().unwrap(), all());
        }
    });
}
