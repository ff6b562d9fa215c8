use chicane_collision::{open_edges, wrong_strips};

use super::*;

#[test]
fn a_missing_face_leaves_open_edges_and_a_split_one_does_not() {
    let mut polygons = cuboid([0.0; 3], [4.0; 3]).polygons();
    polygons.pop();
    assert_eq!(open_edges(&polygons, 1e-6).len(), 4);
    let half = |x: f64| {
        cuboid([x, 0.0, 0.0], [x + 2.0, 4.0, 4.0])
            .polygons()
            .remove(5)
    };
    polygons.push(half(0.0));
    let open = open_edges(&polygons, 1e-6);
    assert_eq!(
        open.iter().map(|it| it[0].distance(it[1])).sum::<f64>(),
        12.0
    );
    assert!(open.concat().iter().all(|it| it.x >= 2.0 && it.z == 4.0));
    polygons.push(half(2.0));
    assert!(open_edges(&polygons, 1e-6).is_empty());
}

#[test]
fn a_clip_that_is_proud_sunk_or_absent_is_found_and_a_wall_is_not() {
    let visible = [[DVec3::ZERO, DVec3::X * 4.0, DVec3::Y * 4.0]];
    let heights = |max: [f64; 3]| {
        let strips = wrong_strips(&visible, &[&cuboid([0.0, 0.0, -3.0], max)], 0.01, 0.5);
        Vec::from_iter(strips.iter().map(|strip| strip.height))
    };
    assert_eq!(heights([4.0, 4.0, 0.0]), []);
    assert_eq!(heights([4.0, 4.0, 0.25]), [Some(0.25)]);
    assert_eq!(heights([4.0, 4.0, -0.25]), [Some(-0.25)]);
    assert_eq!(heights([2.0, 4.0, 0.0]), [None]);
    assert_eq!(heights([4.0, 4.0, 3.0]), []);
}
