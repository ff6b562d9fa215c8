use chicane_collision::Solid;
use chicane_map::{
    compile::road::{LIFT_METRES, MOST_RINGS},
    source::{Material, Sides, Structure},
};
use chicane_scene::{Collision, Paint, Surface};
use proptest::{prelude::*, test_runner::RngSeed};

use super::*;

const SIDES: [Sides; 4] = [Sides::Neither, Sides::Left, Sides::Right, Sides::Both];
const STRUCTURES: [Structure; 4] = [
    Structure::Ground,
    Structure::Bridge,
    Structure::Tunnel,
    Structure::Floating,
];

/// About 2.5 km, with bends of all sorts.
fn circuit() -> Road {
    let plan = [
        [0, 0],
        [200, 0],
        [400, 0],
        [500, 50],
        [510, 150],
        [430, 210],
        [330, 180],
        [260, 230],
        [300, 330],
        [420, 380],
        [430, 470],
        [300, 510],
        [100, 480],
        [20, 400],
        [60, 300],
        [10, 220],
        [-110, 210],
        [-170, 120],
        [-120, 20],
    ];
    closed(&plan.map(|[x, y]| [x.into(), y.into(), 0.0]))
}

/// Every structure, with and without walls, above the floor.
fn varied() -> Road {
    let mut road = eight(12.0);
    road.floor = -5.0;
    for (index, handle) in road.handles.iter_mut().enumerate() {
        (handle.kerbs, handle.walls) = (SIDES[index / 2 % 4], SIDES[index % 3 + 1]);
        handle.structure = STRUCTURES[[0, 2, 0, 0, 1, 1, 1, 3, 2, 0][index]];
        handle.bank = [0.0, 0.0, -8.0, -12.0, -8.0, 0.0, 0.0, 8.0, 12.0, 8.0][index];
    }
    road
}

fn coated(mut road: Road, size: [f64; 2]) -> Source {
    let Road {
        material,
        kerb_material,
        wall_material,
        structure_material,
        bank_material,
        ..
    } = &mut road;
    for slot in [
        material,
        kerb_material,
        wall_material,
        structure_material,
        bank_material,
    ] {
        *slot = Some(0);
    }
    let mut source = source_of([road]);
    source.add_material(Material {
        size,
        ..Material::default()
    });
    source
}

#[test]
fn a_circuit_is_cheap_and_no_face_crosses_a_repeat() {
    assert!((2300.0..2700.0).contains(&spline(circuit()).length()));
    for size in [16.0, 24.0, 50.0] {
        let mesh = compiled(&coated(circuit(), [size; 2])).remove(0).mesh;
        assert!(mesh.faces.len() < 2200, "{}", mesh.faces.len());
        for face in &mesh.faces {
            assert_eq!((face.corner_count, face.paint), (4, Paint::Material(0)));
            assert!(
                face.uv
                    .as_flattened()
                    .iter()
                    .all(|it| (0.0..=1.0).contains(it)),
                "{face:?}"
            );
        }
    }
}

#[test]
fn what_is_solid_is_what_is_seen_whatever_the_materials() {
    let plain = compiled(&source_of([varied()])).remove(0);
    assert_eq!(
        compiled(&coated(varied(), [3.0, 7.0]))[0].collision,
        plain.collision
    );
    let Solid::Triangles(solid) = &plain.collision[0].solid else {
        panic!("a road is made of triangles");
    };
    let corners = |corners: [u32; 3]| corners.map(|it| solid.positions[it as usize]);
    let solid = solid.triangles.iter().map(|it| (it.1, corners(it.0)));
    assert!(solid.eq(triangles(&plain.mesh).map(|(face, corners)| (face.flags, corners))));
}

#[test]
fn from_the_road_and_from_outside_only_the_fronts_of_faces_show() {
    let mut road = varied();
    road.closed = false;
    let (spline, mesh) = (
        spline(road.clone()),
        compiled(&source_of([road])).remove(0).mesh,
    );
    let (triangles, mut seen) = (Vec::from_iter(triangles(&mesh)), 0);
    for step in 0..400 {
        let station = spline.at(f64::from(step) * 2.31 + 0.5);
        let (near, turn) = (station.position + station.up, f64::from(step));
        let way = DVec3::new(turn.cos(), turn.sin(), (turn * 2.7).sin() * 0.3);
        let far = (near + way * 70.0)
            .with_z(turn * 1.7 % 30.0 - 4.0)
            .with_y(110.0 * way.y.signum());
        for (from, to) in [(near, near + way * 15.0), (far, near - DVec3::Z * 2.0)] {
            let first = hits(&triangles, from, to)
                .into_iter()
                .min_by(|a, b| a.0.total_cmp(&b.0));
            seen += usize::from(first.is_some());
            assert!(
                first.is_none_or(|it| it.2.dot(to - from) < 0.0),
                "{from} to {to}"
            );
        }
    }
    assert!(seen > 500, "{seen}");
    for (face, [a, b, c]) in triangles {
        let normal = (b - a).cross(c - a).normalize().as_vec3();
        let agrees = |&it: &u32| normal.dot(mesh.normals[it as usize].into()) > 0.8;
        assert!(face.vertices().iter().all(agrees), "{a} {b} {c}");
    }
}

#[test]
fn the_carriageway_follows_the_spline_just_above_it_and_has_its_surface() {
    let mut road = varied();
    road.handles[3].surface = Surface::ICY;
    let (spline, mesh) = (
        spline(road.clone()),
        compiled(&source_of([road])).remove(0).mesh,
    );
    let triangles = Vec::from_iter(triangles(&mesh));
    for step in 0..300 {
        let station = spline.at(f64::from(step) * 3.3 + 0.1);
        let point = station.position + station.left * (f64::from(step % 9 - 4) * 2.1 + 0.01);
        let found = hits(&triangles, point + DVec3::Z * 3.0, point - DVec3::Z * 0.3);
        let [(depth, face, _)] = found[..] else {
            panic!("{} faces at {point}", found.len());
        };
        assert!(
            (3.0 - depth - LIFT_METRES).abs() < 0.1,
            "{depth} at {point}"
        );
        assert_eq!(face.collision, Collision::Road);
        assert_eq!(face.surface, if station.handle == 3 { 3 } else { 0 });
    }
    let flat = compiled(&source_of([round(50.0)])).remove(0).mesh;
    assert!(
        super::triangles(&flat).all(|(_, corners)| corners.iter().any(|it| it.z >= LIFT_METRES))
    );
}

#[test]
fn supports_reach_the_floor_but_keep_off_the_road_below() {
    let mut road = eight(12.0);
    road.floor = -1.0;
    road.handles
        .iter_mut()
        .for_each(|it| it.structure = Structure::Bridge);
    let (spline, mesh) = (
        spline(road.clone()),
        compiled(&source_of([road])).remove(0).mesh,
    );
    let feet = Vec::from_iter(mesh.positions.iter().filter(|it| it.z == -1.0));
    assert!(feet.len() > 100);
    for foot in feet {
        let below = spline.at(spline.nearest(*foot)).position;
        assert!(
            below.z > 0.5 || below.distance(*foot) > 11.0 || foot.length() > 100.0,
            "{foot}"
        );
    }
}

#[test]
fn a_road_in_small_units_is_the_same_road() {
    let (mut road, metres) = (varied(), compiled(&source_of([varied()])).remove(0).mesh);
    road.floor *= 32.0;
    for handle in &mut road.handles {
        (handle.position, handle.width) = (handle.position * 32.0, handle.width * 32.0);
    }
    let mut source = source_of([road]);
    source.identity.metres_per_unit = 1.0 / 32.0;
    let small = compiled(&source).remove(0).mesh;
    assert_eq!(small.faces, metres.faces);
    assert_eq!(small.bounds.size(), metres.bounds.size() * 32.0);
}

#[test]
fn a_huge_road_is_coarse() {
    let faces = compiled(&source_of([round(1e7)]))[0].mesh.faces.len();
    assert!((1000..=9 * MOST_RINGS).contains(&faces), "{faces}");
}

fn any_road() -> impl Strategy<Value = Road> {
    // So few places that handles often coincide, double back, or stand above each other.
    let handle = (
        [0..3_u8, 0..3, 0..2],
        0..3_u8,
        -1..=1_i8,
        [0..4_usize, 0..4, 0..4],
    );
    let handle = handle.prop_map(
        |([x, y, z], width, bank, [kerbs, walls, structure])| Handle {
            position: DVec3::new(x.into(), y.into(), z.into()) * 30.0,
            width: f64::from(width) * 12.0,
            bank: f64::from(bank) * 90.0,
            kerbs: SIDES[kerbs],
            walls: SIDES[walls],
            structure: STRUCTURES[structure],
            ..Handle::default()
        },
    );
    let link = || prop::option::of(0..4_u32);
    let parts = (
        prop::collection::vec(handle, 0..5),
        any::<bool>(),
        link(),
        link(),
    );
    parts.prop_map(|(handles, closed, forks_from, joins)| Road {
        handles,
        closed,
        forks_from,
        joins,
        ..Road::default()
    })
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 100,
        rng_seed: RngSeed::Fixed(5),
        failure_persistence: None,
        max_shrink_iters: 100,
        ..ProptestConfig::default()
    })]

    #[test]
    fn any_tangle_of_roads_compiles_to_finite_numbers(roads in prop::collection::vec(any_road(), 3)) {
        for Compiled { mesh, handles, .. } in compiled(&source_of(roads)) {
            prop_assert!(mesh.positions.iter().all(|it| it.is_finite()));
            prop_assert!(mesh.normals.as_flattened().iter().all(|it| it.is_finite()));
            prop_assert!(mesh.faces.iter().flat_map(|it| it.uv).flatten().all(f32::is_finite));
            for (_, marker) in handles {
                prop_assert!(marker.position.is_finite());
                prop_assert!((marker.rotation.unwrap().determinant() - 1.0).abs() < 1e-6);
            }
        }
    }
}
