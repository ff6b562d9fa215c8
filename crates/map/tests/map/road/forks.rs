use chicane_map::source::{Sides, Structure};
use chicane_scene::Collision;

use super::*;

/// Sweeps both carriageways: there is one floor everywhere, with no step and nothing across it.
fn assert_drivable(source: &Source) {
    let pieces = compiled(source);
    let triangles = Vec::from_iter(pieces.iter().flat_map(|it| triangles(&it.mesh)));
    for &piece in source.pieces.keys() {
        let spline = Spline::of(source, piece).unwrap();
        let place = |distance: f64, lane: f64| {
            let station = spline.at(distance.min(spline.length() - 0.01));
            station.position + station.left * (station.width * lane)
        };
        for start in (0..(spline.length() / 30.0) as u32).map(|it| f64::from(it) * 30.0 + 0.013) {
            let is_near =
                |corners: &[DVec3; 3]| corners[0].distance(place(start + 15.0, 0.0)) < 60.0;
            let near = Vec::from_iter(triangles.iter().copied().filter(|it| is_near(&it.1)));
            for lane in [-0.46, -0.21, 0.03, 0.27, 0.46] {
                let mut before = None;
                for step in 0..=30 {
                    let point = place(start + f64::from(step), lane);
                    let found = hits(&near, point + DVec3::Z * 3.0, point - DVec3::Z * 0.5);
                    let [(depth, face, _)] = found[..] else {
                        panic!("piece {piece} has {} faces at {point}", found.len());
                    };
                    assert_eq!(face.collision, Collision::Road, "{point}");
                    let body = point + DVec3::Z * 0.6;
                    if let Some((last, behind)) = before.replace((depth, body)) {
                        assert!((depth - last).abs() < 0.05, "a step at {point}");
                        assert!(hits(&near, behind, body).is_empty(), "a wall at {point}");
                    }
                }
            }
        }
    }
}

/// A car that heads for the side of either road, anywhere, meets the front of a wall.
fn assert_fenced(source: &Source) {
    let pieces = compiled(source);
    let all = Vec::from_iter(pieces.iter().flat_map(|it| triangles(&it.mesh)));
    let walls = Vec::from_iter(
        all.into_iter()
            .filter(|it| it.0.collision == Collision::Wall),
    );
    for &piece in source.pieces.keys() {
        let spline = Spline::of(source, piece).unwrap();
        for step in 0..spline.length() as u32 {
            let station = spline.at(f64::from(step) + 0.37);
            let from = station.position + station.up * 0.7;
            for way in [station.left, -station.left] {
                let found = hits(&walls, from, from + way * 40.0).into_iter();
                let first = found.min_by(|a, b| a.0.total_cmp(&b.0));
                assert!(
                    first.is_some_and(|it| it.2.dot(way) < 0.0),
                    "a gap beside {from}"
                );
            }
        }
    }
}

fn outside() -> Road {
    bypass(&[
        [5.0, -104.0, 0.0],
        [130.0, -100.0, 0.0],
        [180.0, 0.0, 0.0],
        [130.0, 100.0, 0.0],
        [0.0, 100.0, 0.0],
    ])
}

#[test]
fn a_branch_is_laid_on_its_parent() {
    let mut parent = round(100.0);
    (parent.handles[0].bank, parent.handles[1].position.z) = (12.0, 8.0);
    let source = source_of([parent, outside()]);
    let [parent, branch] = [0, 1].map(|it| Spline::of(&source, it).unwrap());
    for own in [branch.at(0.0), branch.at(branch.length())] {
        let under = parent.at(parent.nearest(own.position));
        assert!(
            own.position.distance(under.position) < 0.02,
            "{own:?} {under:?}"
        );
        assert!(own.ahead.dot(under.ahead) > 0.9999 && (own.bank - under.bank).abs() < 0.1);
    }
}

#[test]
fn a_fork_and_a_join_have_one_floor_and_an_unbroken_wall() {
    let source = source_of([round(100.0), outside()]);
    assert_drivable(&source);
    assert_fenced(&source);
}

#[test]
fn so_do_those_of_a_narrow_branch_that_runs_backwards_off_a_banked_bridge() {
    let mut parent = round(150.0);
    for (handle, [height, bank]) in
        parent
            .handles
            .iter_mut()
            .zip([[8.0, 10.0], [14.0, 4.0], [10.0, -5.0], [6.0, 0.0]])
    {
        (handle.position.z, handle.bank, handle.structure) = (height, bank, Structure::Bridge);
    }
    let mut branch = bypass(&[
        [-60.0, 134.0, 9.0],
        [30.0, 90.0, 6.0],
        [50.0, 0.0, 4.0],
        [30.0, -90.0, 6.0],
        [-60.0, -137.0, 7.0],
    ]);
    for handle in &mut branch.handles {
        (handle.width, handle.kerbs) = (11.0, Sides::Left);
    }
    let source = source_of([parent, branch]);
    assert_drivable(&source);
    assert_fenced(&source);
}

#[test]
fn a_tunnel_opens_for_a_branch_and_a_road_may_go_on_from_anothers_end() {
    let mut parent = open(&[[0.0; 3], [300.0, 0.0, 0.0]]);
    parent.handles[0].structure = Structure::Tunnel;
    let fork = |points: &[[f64; 3]]| Road {
        forks_from: Some(0),
        ..open(points)
    };
    let side = fork(&[[60.0, 0.0, 0.0], [150.0, 40.0, 3.0], [200.0, 120.0, 6.0]]);
    let onward = fork(&[[305.0, 1.0, 0.0], [400.0, -30.0, 0.0]]);
    let source = source_of([parent, side, onward]);
    assert_drivable(&source);
}

#[test]
fn chains_and_cycles_of_forks_end() {
    let roads = (0..40_u32).map(|index| {
        let x = f64::from(index) * 10.0;
        Road {
            forks_from: Some((index + 39) % 40),
            joins: Some(index / 2),
            ..open(&[[x, 0.0, 0.0], [x + 30.0, 20.0, 0.0]])
        }
    });
    assert!(
        compiled(&source_of(roads))
            .iter()
            .all(|it| !it.handles.is_empty())
    );

    let mut halves =
        [100.0, -100.0].map(|x| bypass(&[[0.0, -x, 0.0], [x, 0.0, 0.0], [0.0, x, 0.0]]));
    (halves[0].forks_from, halves[0].joins) = (Some(1), Some(1));
    assert_drivable(&source_of(halves));
}

#[test]
fn an_embankment_stays_closed_under_a_bridge_that_joins_it() {
    let (mut parent, mut branch) = (round(100.0), outside());
    (parent.floor, branch.floor) = (-8.0, -8.0);
    branch.handles[3].structure = Structure::Floating;
    let pieces = compiled(&source_of([parent, branch]));
    let triangles = Vec::from_iter(triangles(&pieces[0].mesh));
    for degrees in 0..360 {
        let (y, x) = (f64::from(degrees) + 0.3).to_radians().sin_cos();
        let [from, to] = [130.0, 100.0].map(|radius| DVec3::new(x * radius, y * radius, -4.0));
        // In the south it is the branch's own embankment that closes the side.
        assert!(y < 0.0 || hits(&triangles, from, to).len() == 1, "{from}");
    }
}

#[test]
fn the_embankment_of_a_very_high_road_stays_near_it() {
    let mut road = round(100.0);
    road.floor = -5000.0;
    let bounds = compiled(&source_of([road]))[0].mesh.bounds;
    assert!(
        bounds.min.z == -5000.0 && bounds.max.x < 270.0,
        "{bounds:?}"
    );
}
