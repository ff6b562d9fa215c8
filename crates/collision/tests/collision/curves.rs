use std::f64::consts::PI;

use chicane_collision::{Built, Curve, Form, Form::*, open_edges, wrong_strips};
use proptest::{prelude::*, test_runner::RngSeed};

use super::*;

const FORMS: [Form; 6] = [QuarterPipe, Bowl, Cylinder, Funnel, Corkscrew, SineWave];
const SIZE: DVec3 = DVec3::new(512.0, 512.0, 256.0);

fn usual(form: Form, clip: bool) -> Curve {
    Curve {
        form,
        clip,
        ..Curve::default()
    }
}

fn outlines(built: &Built) -> Vec<Vec<DVec3>> {
    let corners = built.facets.iter().map(|facet| facet.corners.iter());
    Vec::from_iter(corners.map(|corners| corners.map(|it| it.position).collect()))
}

fn triangles(built: &Built) -> Vec<[DVec3; 3]> {
    let fan = |it: Vec<DVec3>| (2..it.len()).map(move |at| [it[0], it[at - 1], it[at]]);
    outlines(built).into_iter().flat_map(fan).collect()
}

fn volume(built: &Built) -> f64 {
    built.brushes.iter().map(Brush::volume).sum()
}

#[track_caller]
fn assert_sound(curve: Curve, size: DVec3) {
    let [plain, clipped] = [false, true].map(|clip| Curve { clip, ..curve }.build(size));
    let is_whole = |point: &DVec3| point.round() == *point;
    for brush in plain.brushes.iter().chain(&clipped.brushes) {
        assert_eq!(brush.validate(), Ok(()), "{brush:?}");
        assert!(brush.sides.iter().flat_map(|it| &it.points).all(is_whole));
        let Bounds { min, max } = brush.bounds();
        assert!(min.min_element() > -1e-3 && (max - size).max_element() < 1e-3);
    }
    let outlines = outlines(&plain);
    assert_eq!(
        Bounds::of(outlines.concat()),
        Bounds::of([DVec3::ZERO, size])
    );
    assert_eq!(open_edges(&outlines, 1e-6), [[DVec3::ZERO; 2]; 0]);
    let triangles = triangles(&plain);
    let enclosed: f64 = triangles.iter().map(|[a, b, c]| a.dot(b.cross(*c))).sum();
    assert!((enclosed / 6.0 / volume(&plain) - 1.0).abs() < 1e-4);
    assert_eq!(plain.facets, clipped.facets);
    for built in [plain, clipped] {
        let brushes = Vec::from_iter(&built.brushes);
        assert_eq!(wrong_strips(&triangles, &brushes, 1e-3, 1e9), []);
    }
}

#[test]
fn each_form_is_sound_and_has_the_volume_of_its_shape() {
    let ring = PI / 4.0 * (1.0 - 0.4 * 0.4);
    let funnel = 1.0 - PI / 4.0 + PI / 2.0 * 0.6 * (2.0 / 3.0 - 0.6 / 4.0);
    let shares = [
        1.0 - PI / 4.0,
        1.0 - PI / 6.0,
        ring,
        funnel,
        ring / 16.0,
        0.5,
    ];
    for (form, share) in FORMS.into_iter().zip(shares) {
        assert_sound(usual(form, false), SIZE);
        let found = volume(&usual(form, false).build(SIZE)) / SIZE.element_product();
        assert!((found / share - 1.0).abs() < 0.05, "{form:?}: {found}");
    }
}

#[test]
fn slices_count_for_a_quarter_circle() {
    let counts = FORMS.map(|form| usual(form, false).build(SIZE).brushes.len());
    assert_eq!(counts, [6, 24 * 12, 24, 24 * 13, 24 * 6, 24]);
}

#[test]
fn clip_brushes_bury_the_seams_of_a_concave_face() {
    for form in [QuarterPipe, Bowl, Cylinder] {
        let [plain, clipped] = [false, true].map(|clip| usual(form, clip).build(SIZE));
        let (mut seams, mut buried) = (0, 0);
        for (plain, clip) in plain.brushes.iter().zip(&clipped.brushes) {
            let running = plain
                .sides
                .iter()
                .position(|it| it.surface == Surface::ROAD);
            let Some(face) = running.map(|at| plain.polygons().remove(at)) else {
                continue;
            };
            let middle = face.iter().sum::<DVec3>() / face.len() as f64;
            for (a, b) in face.iter().zip(face.iter().cycle().skip(1)) {
                let beyond = middle.lerp(a.midpoint(*b), 1.2);
                let is_inner = beyond.min_element() > 0.0 && beyond.cmplt(SIZE).all();
                seams += u32::from(is_inner);
                buried += u32::from(is_inner && clip.contains(beyond, 1e-6));
            }
        }
        assert!(
            seams > 0 && buried * 10 >= seams * 9,
            "{form:?}: {buried} of {seams}"
        );
    }
}

#[test]
fn numbers_that_make_no_sense_still_make_a_solid() {
    for form in FORMS {
        for (turns, hole) in [(0.0, -1.0), (f64::NAN, f64::NAN), (1e9, 1e9)] {
            let curve = Curve {
                form,
                slices: 0,
                turns,
                hole,
                clip: false,
            };
            assert_sound(curve, SIZE);
        }
        assert_eq!(usual(form, true).build(DVec3::NAN), Built::default());
        assert_sound(
            Curve {
                slices: u32::MAX,
                ..usual(form, false)
            },
            DVec3::splat(24.0),
        );
    }
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 96,
        rng_seed: RngSeed::Fixed(5),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn any_curve_is_closed_whole_and_matched_by_its_clip(
        form in 0..6_usize,
        slices in 1..7_u32,
        turns in -2.5..2.5_f64,
        hole in prop_oneof![Just(0.0), 0.0..1.0],
        size in prop::array::uniform3(prop_oneof![1..12_u32, 12..200_u32, 200..4000_u32]),
    ) {
        let curve = Curve { form: FORMS[form], slices, turns, hole, clip: false };
        assert_sound(curve, size.map(f64::from).into());
    }
}
