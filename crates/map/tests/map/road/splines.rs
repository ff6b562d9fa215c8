use chicane_scene::Id;

use super::*;

#[test]
fn four_clicks_in_a_square_make_a_circle() {
    let spline = spline(round(100.0));
    assert!((spline.length() - 628.3).abs() < 0.5);
    for step in 0..100 {
        let station = spline.at(f64::from(step) * 7.0);
        assert!((station.position.length() - 100.0).abs() < 0.1);
        assert!(station.left.dot(station.position) < -99.0, "{station:?}");
    }
}

#[test]
fn handles_in_a_row_make_a_straight_before_a_bend() {
    let row = [[0.0; 3], [100.0, 0.0, 0.0], [200.0, 0.0, 0.0]];
    let bend = [[250.0, 20.0, 0.0], [270.0, 70.0, 0.0]];
    let spline = spline(open(&[&row[..], &bend].concat()));
    assert!((0..200).all(|it| spline.at(it.into()).position.y.abs() < 0.3));
}

#[test]
fn height_width_and_bank_stay_between_their_handles() {
    let mut road = open(&[0.0, 90.0, 100.0, 300.0, 320.0].map(|x| [x, x * x / 500.0, 0.0]));
    for (handle, level) in road.handles.iter_mut().zip([0.0, 0.1, 9.0, 10.0, 10.0]) {
        (handle.position.z, handle.width, handle.bank) = (level, 10.0 + level, level);
    }
    let (spline, mut before) = (spline(road), [0.0; 3]);
    for step in 0..=500 {
        let station = spline.at(step.into());
        let now = [station.position.z, station.width - 10.0, station.bank];
        assert!((0..3).all(|it| (before[it] - 1e-9..=10.0).contains(&now[it])));
        before = now;
    }
    assert_eq!(before, [10.0; 3]);
}

#[test]
fn distances_places_and_nearest_points_agree() {
    let spline = spline(eight(10.0));
    for step in 1..60 {
        let distance = spline.length() * f64::from(step) / 60.0;
        let station = spline.at(distance);
        assert!((spline.distance_of(spline.place_of(distance)) - distance).abs() < 1e-9);
        assert!((spline.nearest(station.position + station.left * 3.0) - distance).abs() < 0.01);
        let moved = station
            .position
            .distance(spline.at(distance + 1.0).position);
        assert!((moved - 1.0).abs() < 0.1, "{moved}");
    }
}

#[test]
fn markers_stand_on_the_handles_and_their_banked_edges() {
    let mut road = round(100.0);
    road.handles[0].bank = 30.0;
    let markers = compiled(&source_of([road])).remove(0).handles;
    let marker = |id| &markers.iter().find(|it| it.0 == id).unwrap().1;
    assert_eq!(markers.len(), 12);
    assert_eq!(marker(Id::Handle(0, 1)).position, DVec3::X * 100.0);
    assert_eq!(marker(Id::Handle(0, 3)).next, [Id::Handle(0, 0)]);
    let ahead = marker(Id::Handle(0, 0)).rotation.unwrap().x_axis;
    assert!(ahead.abs_diff_eq(DVec3::X, 1e-9));
    let [left, right] = [0, 1].map(|side| marker(Id::Edge(0, side)).position);
    assert!(left.y > right.y && (right.z - 4.5).abs() < 1e-9 && (left.z + 4.5).abs() < 1e-9);
}
