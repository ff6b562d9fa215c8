use chicane_scene::Edit;

use super::*;

const MIDDLE: DVec2 = DVec2::splat(500.0);

fn after(strokes: &[Stroke]) -> World {
    untouched().with_strokes(strokes).unwrap()
}

#[test]
fn raising_and_flattening_follow_the_brush_weight() {
    let (land, half_way) = (untouched(), MIDDLE + DVec2::X * 20.0);
    let raised = after(&[raise(500.0, 500.0, 40.0, 8.0)]);
    for (x, rise) in [(0.0, 8.0), (20.0, 4.0), (40.0, 0.0)] {
        let point = MIDDLE + DVec2::X * x;
        assert_eq!(raised.height(point), land.height(point) + rise);
    }
    let flat = after(&[flatten(500.0, 500.0, 40.0, 200.0)]);
    assert!((flat.height(MIDDLE) - 200.0).abs() < 1e-9);
    assert!((flat.height(half_way) - (land.height(half_way) + 200.0) / 2.0).abs() < 1e-9);

    let area = Area::around(MIDDLE.extend(land.height(MIDDLE) + 31.0), 40.0);
    let overhead = Stroke::of(&Edit::Raise { area, height: 8.0 }).unwrap();
    assert_eq!(after(&[overhead]).height(MIDDLE), land.height(MIDDLE));
}

#[test]
fn smoothing_wears_down_a_bump_and_leaves_a_plain() {
    let mut strokes = vec![flatten(500.0, 500.0, 900.0, PLAIN); 6];
    strokes.push(smooth(500.0, 500.0, 40.0));
    assert!((after(&strokes).height(MIDDLE + 7.0) - PLAIN).abs() < 1e-6);
    strokes.push(raise(500.0, 500.0, 15.0, 10.0));
    let (mut world, mut last) = (after(&strokes), PLAIN + 10.0);
    for _ in 0..60 {
        strokes.push(smooth(500.0, 500.0, 40.0));
        world = world.with_strokes(&strokes).unwrap();
        assert!((PLAIN..last).contains(&world.height(MIDDLE)));
        last = world.height(MIDDLE);
    }
    assert!(last < PLAIN + 1.0, "{last}");
    assert_eq!(after(&strokes).height(MIDDLE), last);
}

#[test]
fn strokes_are_read_as_they_were_first_written() {
    let text = r#"["raise 1 2 3 4","smooth 1 2 3 1","flatten 1 2 3 4 1"]"#;
    let strokes = vec![
        raise(1.0, 2.0, 3.0, 4.0),
        smooth(1.0, 2.0, 3.0),
        flatten(1.0, 2.0, 3.0, 4.0),
    ];
    assert_eq!(ron::from_str::<Vec<Stroke>>(text).unwrap(), strokes);
    assert_eq!(ron::to_string(&strokes).unwrap(), text);
}

#[test]
fn a_bad_stroke_is_refused_by_its_number() {
    let strokes = [smooth(1.0, 2.0, 3.0), smooth(1.0, 2.0, 0.0)];
    let refusal = untouched().with_strokes(&strokes).err().unwrap();
    let expected = "stroke 1: the radius must be above 0, not 0";
    assert_eq!(refusal.to_string(), expected);
    let tower = after(&[raise(500.0, 500.0, 9.0, 1e4); 3]);
    assert_eq!(tower.height(MIDDLE), 1e4);
}
